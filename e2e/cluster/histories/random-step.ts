import type { WriteOp } from '../../../core/clients/ops.ts';
import { withMetadata } from '../../../core/cluster/system-metadata.ts';
import type { WriteStep } from '../../../core/scenario/scenario.ts';
import { listIn, mapIn, stringIn, withIn } from '../../../core/value/nested.ts';
import { isMap, type Value, type ValueMap } from '../../../core/value/value.ts';
import type { Dice } from './dice.ts';
import { mutate } from './mutate.ts';
import { excerpt, randomJsonPatch } from './random-patches.ts';
import type { Maker } from './random-value.ts';
import type { SubjectVersion } from './subject.ts';

/** What a writer knows when it makes its next step. */
export interface Situation {
  maker: Maker;
  version: SubjectVersion;
  /** As the server gives it in that version. */
  live: ValueMap | undefined;
  /** A valid manifest to start from. */
  start: ValueMap;
  /** The last accepted manifest of each writer, by `manifestKey`. */
  manifests: ReadonlyMap<string, ValueMap>;
}

const OPS: [number, WriteOp][] = [
  [38, 'apply'],
  [14, 'update'],
  [11, 'merge-patch'],
  [9, 'json-patch'],
  [13, 'strategic-patch'],
  [4, 'kubectl-apply'],
  [4, 'kubectl-apply-server-side'],
  [0.3, 'create'],
];
const FIRST_OPS: [number, WriteOp][] = [
  [8, 'apply'],
  [6, 'create'],
  [3, 'kubectl-apply'],
  [1, 'kubectl-apply-server-side'],
  [1, 'update'],
];
const MANAGERS = ['one', 'one', 'two', 'two', 'three', 'kubectl'];

export function manifestKey({ manager, subresource, apiVersion, op }: Omit<WriteStep, 'body'>): string {
  return `${op.startsWith('kubectl') ? 'file' : manager} ${subresource} ${apiVersion}`;
}

export function randomStep(situation: Situation): WriteStep {
  const {
    maker: { dice },
    version,
    live,
  } = situation;
  const drawn = dice.weighted(live ? OPS : FIRST_OPS);
  // A custom resource refuses every strategic patch.
  const op = drawn === 'strategic-patch' && version.kind === 'Widget' && dice.chance(0.9) ? 'apply' : drawn;
  const usual = { 'kubectl-apply': 'kubectl-client-side-apply', 'kubectl-apply-server-side': 'kubectl' }[op as string];
  const viaSubresource = live && !usual && op !== 'create' && version.subresources.length > 0 && dice.chance(0.3);
  const head = {
    op,
    manager: usual && dice.chance(0.8) ? usual : dice.pick(MANAGERS),
    apiVersion: version.apiVersion,
    ...((op === 'apply' || op === 'kubectl-apply-server-side') && dice.chance(0.45) && { force: true }),
    ...(viaSubresource && {
      subresource: dice.pick([...version.subresources, version.subresources[0]]) as 'status' | 'scale',
    }),
  };
  return { ...head, body: head.subresource === 'scale' ? scaleBody(situation, op) : randomBody(situation, head) };
}

function randomBody({ maker, version, live, start, manifests }: Situation, head: Omit<WriteStep, 'body'>): Value {
  const { dice } = maker;
  const { op, subresource } = head;
  const edit = (object: ValueMap): ValueMap =>
    Array.from({ length: dice.pick([0, 1, 1, 1, 1, 2, 2, 3]) }).reduce<ValueMap>(
      (edited) => mutate(maker, version.struct, edited, subresource === 'status'),
      object,
    );
  if (!live || op === 'create') return dice.chance(0.7) ? start : edit(start);
  const before = withMetadata(live, { uid: undefined, resourceVersion: undefined, managedFields: undefined });
  const { apiVersion, kind } = version;
  const named = (body: ValueMap): ValueMap =>
    withMetadata({ ...body, apiVersion, kind }, { name: stringIn(live, 'metadata', 'name') });
  const meddled = (body: ValueMap): ValueMap =>
    dice.chance(0.1) ? withMetadata(body, randomMeddling(dice, live)) : body;

  if (op === 'update') return meddled(edit(dice.chance(0.85) ? before : start));
  if (op === 'json-patch') return randomJsonPatch(dice, before, meddled(edit(before)));
  if (op === 'merge-patch' || op === 'strategic-patch')
    return meddled(excerpt(maker, op, version.struct, before, edit(before)));
  const own = manifests.get(manifestKey(head));
  const manifest = dice.weighted<() => ValueMap>([
    [own ? 10 : 0, () => edit(own ?? {})],
    [subresource ? 0.5 : own ? 1.5 : 4, () => edit(start)],
    [op === 'apply' ? (own ? 2 : 8) : 1, () => excerpt(maker, 'apply', version.struct, before, edit(before))],
    [0.8, () => edit(before)],
    [0.4, () => ({})],
  ])();
  return named(dice.chance(0.08) && op === 'apply' ? meddled(manifest) : manifest);
}

/** Metadata that a careful client would leave alone: a stale version, or `managedFields` reset or rewritten. */
function randomMeddling(dice: Dice, live: ValueMap): Record<string, Value> {
  const entries = (listIn(live, 'metadata', 'managedFields') ?? []).filter(isMap);
  const alter = (key: string, value: () => Value | undefined): Value =>
    entries.map((entry) => (dice.chance(0.6) ? withIn(entry, [key], value()) : entry));
  const crowd = (): Value[] =>
    dice.several(7, 11, (index) => ({
      manager: `writer-${index}`,
      operation: 'Update',
      apiVersion: `${live.apiVersion}`,
      time: `2020-01-0${1 + dice.below(9)}T00:00:00Z`,
      fieldsType: 'FieldsV1',
      fieldsV1: { 'f:metadata': { 'f:labels': { [`f:crowd-${index}`]: {} } } },
    }));
  if (dice.chance(0.15)) return { resourceVersion: '1' };
  const managedFields = dice.pick<() => Value>([
    () => [],
    () => [{}],
    () => null,
    () => entries,
    () => entries.filter(() => dice.chance(0.6)),
    () => [...entries, ...crowd()],
    () => alter('manager', () => dice.pick([...MANAGERS, 'kubectl-client-side-apply', 'before-first-apply'])),
    () => alter('operation', () => dice.pick(['Apply', 'Update'])),
    () => entries.map((entry) => ({ ...entry, time: '2020-01-01T00:00:00Z' })),
    () => alter('time', () => dice.pick([undefined, '2020-01-01T00:00:00Z', '2021-01-01T00:00:00Z'])),
    () => alter('apiVersion', () => `${live.apiVersion}`.replace(/v\d+$/, 'v1beta1')),
    () => alter(dice.pick(['fieldsType', 'operation', 'apiVersion', 'fieldsV1']), () => undefined),
  ])();
  return { managedFields };
}

function scaleBody({ maker: { dice }, live }: Situation, op: WriteOp): Value {
  const replicas = dice.pick([0, 1, 2, 3, mapIn(live, 'spec')?.replicas ?? 1]);
  if (op === 'json-patch') return [{ op: dice.pick(['add', 'replace']), path: '/spec/replicas', value: replicas }];
  const spec = dice.weighted<ValueMap>([
    [12, { spec: { replicas } }],
    [1, { spec: {} }],
    [1, {}],
  ]);
  if (op.endsWith('patch')) return spec;
  return {
    apiVersion: 'autoscaling/v1',
    kind: 'Scale',
    metadata: { name: `${stringIn(live, 'metadata', 'name')}` },
    ...spec,
  };
}
