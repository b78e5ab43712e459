import { readFileSync } from 'node:fs';
import { load } from 'js-yaml';
import { mapIn } from '../../core/value/nested.ts';
import type { ValueMap } from '../../core/value/value.ts';
import type { Client } from './connect.ts';

/** One version of a kind that the server can patch. */
export interface ServedKind {
  apiVersion: string;
  kind: string;
  plural: string;
  namespaced: boolean;
  subresources: readonly string[];
}

interface Discovered {
  name: string;
  kind: string;
  namespaced: boolean;
  verbs: string[];
}

const SEEDS = load(readFileSync(new URL('seeds.yaml', import.meta.url), 'utf8')) as ValueMap;

export function idOf({ apiVersion, kind }: ServedKind): string {
  return `${apiVersion} ${kind}`;
}

/** The only beta kinds that a server here serves by default are flow control's, which have the fields of `v1`. */
export function stableIdOf(kind: ServedKind): string {
  return idOf(kind).replace(/beta\d+ /, ' ');
}

export function rootOf(apiVersion: string): string {
  return apiVersion === 'v1' ? '/api/v1' : `/apis/${apiVersion}`;
}

/** The path of a kind's collection, in the namespace `default`. */
export function collectionOf({ apiVersion, namespaced, plural }: ServedKind): string {
  return `${rootOf(apiVersion)}${namespaced ? '/namespaces/default' : ''}/${plural}`;
}

/** The built-in kinds, each group's preferred version first. */
export async function discoverKinds({ request }: Client): Promise<ServedKind[]> {
  const { groups } = (await request('GET', '/apis')).body as { groups: { versions: { groupVersion: string }[] }[] };
  const named = groups.flatMap(({ versions }) => versions.map(({ groupVersion }) => groupVersion));
  const kinds: ServedKind[] = [];
  for (const apiVersion of ['v1', ...named.filter((name) => /^(\w+|.*\.k8s\.io)\//.test(name))]) {
    const { resources } = (await request('GET', rootOf(apiVersion))).body as unknown as { resources: Discovered[] };
    const patchable = resources.filter(({ verbs }) => verbs.includes('patch'));
    for (const { name, kind, namespaced } of patchable.filter((resource) => !resource.name.includes('/'))) {
      const subresources = ['status', 'scale'].filter((part) => patchable.some((it) => it.name === `${name}/${part}`));
      kinds.push({ apiVersion, kind, plural: name, namespaced, subresources });
    }
  }
  return kinds;
}

/** A small valid object. Objects with different serial numbers have different names. */
export function seedOf(served: ServedKind, serial: number): ValueMap {
  const seed = mapIn(SEEDS, 'kinds', stableIdOf(served));
  if (!seed) throw new Error(`seeds.yaml has no ${idOf(served)}.`);
  const text = JSON.stringify({
    apiVersion: served.apiVersion,
    kind: served.kind,
    metadata: { name: 'NAME' },
    ...seed,
  });
  const address = `198.18.${(serial >> 8) & 255}.${serial & 255}`;
  return JSON.parse(text.replaceAll('NAME', `object-${serial}`).replace('ADDRESS', address));
}
