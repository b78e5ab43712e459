import type { KindFacts } from '../../../core/cluster/builtin/catalog.ts';
import { getIn, listIn, mapIn, stringIn } from '../../../core/value/nested.ts';
import type { Value, ValueMap } from '../../../core/value/value.ts';
import type { Client } from '../connect.ts';
import { collectionOf, idOf, type ServedKind } from '../served-kinds.ts';
import type { OpenApi } from './read-openapi.ts';

const METADATA: ValueMap = {
  labels: { probe: 'a' },
  annotations: { probe: 'a' },
  finalizers: ['example.com/probe'],
  ownerReferences: [{ apiVersion: 'v1', kind: 'Pod', name: 'a', uid: 'probe' }],
};

/** What a kind does with a write, learned from dry runs. Leaves `seed` stored. */
export async function probeWrites(
  { request }: Client,
  api: OpenApi,
  kind: ServedKind,
  seed: ValueMap,
): Promise<KindFacts> {
  const name = `${stringIn(seed, 'metadata', 'name')}`;
  const path = `${collectionOf(kind)}/${name}`;
  const put = await request('PUT', `${path}?dryRun=All`, seed);
  const created = await request('POST', collectionOf(kind), seed);
  if (created.status !== 201) throw new Error(`The seed of ${idOf(kind)}: ${stringIn(created.body, 'message')}`);

  async function tryApply(suffix: string): Promise<{ untracked: string[]; frozenMetadata: string[] }> {
    const body = { spec: {}, ...seed, metadata: { name, ...METADATA }, status: {} };
    const query = '?dryRun=All&fieldManager=probe&force=true';
    const reply = await request('PATCH', path + suffix + query, body, {
      'content-type': 'application/apply-patch+yaml',
    });
    if (reply.status !== 200) throw new Error(`Probing ${idOf(kind)}: ${stringIn(reply.body, 'message')}`);
    const entry = listIn(reply.body, 'metadata', 'managedFields')?.find((it) => getIn(it, ['manager']) === 'probe');
    const owns = (dotted: string): Value | undefined =>
      mapIn(entry, 'fieldsV1', ...dotted.split('.').map((key) => `f:${key}`));
    const metadata = owns('metadata') ? Object.keys(METADATA).map((key) => `metadata.${key}`) : ['metadata'];
    return {
      untracked: ['spec', 'status', ...metadata].filter((dotted) => !owns(dotted)),
      frozenMetadata: Object.keys(METADATA).filter(
        (key) => !JSON.stringify(getIn(reply.body, ['metadata', key]) ?? null).includes('probe'),
      ),
    };
  }

  const hasStatus = kind.subresources.includes('status');
  return {
    struct: `${api.roots.get(idOf(kind))}`,
    plural: kind.plural,
    namespaced: kind.namespaced || undefined,
    scale: kind.subresources.includes('scale') || undefined,
    createsOnUpdate: put.status === 201 || undefined,
    countsGenerations: getIn(created.body, ['metadata', 'generation']) === 1 || undefined,
    untracked: hasStatus ? (await tryApply('')).untracked : undefined,
    status: hasStatus ? await tryApply('/status') : undefined,
  };
}
