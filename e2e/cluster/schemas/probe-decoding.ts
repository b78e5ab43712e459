import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { type FieldFacts, innermostType } from '../../../core/cluster/builtin/catalog.ts';
import { equal } from '../../../core/value/compare.ts';
import { parseJson } from '../../../core/value/json.ts';
import { getIn, type Location, mapIn, stringIn } from '../../../core/value/nested.ts';
import { isMap, type Value, type ValueMap } from '../../../core/value/value.ts';
import { onPanic } from '../connect.ts';
import { collectionOf, idOf, type ServedKind } from '../served-kinds.ts';
import type { RunningCluster } from '../start-cluster.ts';
import type { OpenApi } from './read-openapi.ts';
import { sampleOf, stepsInto, wrap, zeroOf } from './samples.ts';

/** The object as the server read it, or nothing if it could not. */
type DecodingOracle = (kind: ServedKind, object: ValueMap) => Promise<ValueMap | undefined>;

export const AUDIT_FLAGS = [
  '--audit-log-path=-',
  `--audit-policy-file=${fileURLToPath(new URL('audit-policy.yaml', import.meta.url))}`,
];

/**
 * The audit log shows a request's object after decoding and defaulting, and before validation, so it answers for
 * objects that are not valid too. The cluster must have been started with `AUDIT_FLAGS`.
 */
export function decodingOracle({ output, request }: RunningCluster): DecodingOracle {
  const events = new EventEmitter();
  createInterface({ input: output }).on('line', (line) => {
    const event = parseJson(line);
    events.emit(`${stringIn(event, 'auditID')}`, mapIn(event, 'requestObject'));
  });
  return async (kind, object) => {
    const id = randomUUID();
    const logged = once(events, id);
    const body = { ...object, apiVersion: kind.apiVersion, kind: kind.kind };
    // The decoded object is logged even if its validation panics.
    await request('POST', `${collectionOf(kind)}?dryRun=All`, body, { 'audit-id': id }).catch(onPanic(undefined));
    return (await logged)[0];
  };
}

type Ask = (value: ValueMap) => Promise<ValueMap | undefined>;

/**
 * Fills in `keepsZero` and `absent`, and marks the quantities that are rounded. Each struct is tried under every field
 * that holds it. A default counts as constant only if neither the place nor any sibling changes it.
 */
export async function probeDecoding(api: OpenApi, kinds: readonly ServedKind[], oracle: DecodingOracle): Promise<void> {
  const whenAbsent = new Map<FieldFacts, (Value | undefined)[]>();
  const entered = new Set<FieldFacts>();

  function note(struct: string, sent: ValueMap, read: ValueMap | undefined): void {
    for (const [key, field] of Object.entries(api.structs[struct]?.fields ?? {}))
      if (read && !(key in sent)) whenAbsent.set(field, [...(whenAbsent.get(field) ?? []), read[key]]);
  }

  async function probeStruct(name: string, ask: Ask): Promise<void> {
    const fields = Object.entries(api.structs[name]?.fields ?? {});
    const full = Object.fromEntries(fields.map(([key, { type }]) => [key, sampleOf(type)]));
    const choices = fields.flatMap(([key, { type }]) =>
      (api.enums.get(`${name}.${key}`) ?? []).map((choice) => ({ [key]: wrap(type, choice) })),
    );
    const allButOne = fields.map(([left]) => Object.fromEntries(Object.entries(full).filter(([key]) => key !== left)));
    for (const sent of [{}, ...choices, ...allButOne]) note(name, sent, await ask(sent));
    for (const [key, field] of fields) {
      const zero = zeroOf(field.type);
      if (zero !== undefined && equal((await ask({ [key]: zero }))?.[key], zero)) field.keepsZero = true;
      if (field.type === '{}Quantity' && getIn(await ask({ [key]: { a: '1u' } }), [key, 'a']) === '1m')
        field.type = '{}MilliQuantity';
    }
    for (const [key, field] of fields) {
      const inner = innermostType(field.type);
      if (!api.structs[inner] || entered.has(field)) continue;
      entered.add(field);
      const location: Location = [key, ...stepsInto(field.type)];
      for (const choice of choices)
        note(inner, {}, mapIn(await ask({ ...choice, [key]: wrap(field.type, {}) }), ...location));
      await probeStruct(inner, async (value) => mapIn(await ask({ [key]: wrap(field.type, value) }), ...location));
    }
  }

  for (const kind of kinds) await probeStruct(`${api.roots.get(idOf(kind))}`, (value) => oracle(kind, value));
  for (const [field, seen] of whenAbsent) field.absent = constantOf(seen, field.type, field.type in api.structs);
  for (const field of whenAbsent.keys()) if (isMap(field.absent) && !api.zeroes.has(field)) field.keepsZero = true;
  for (const root of kinds.map((kind) => api.structs[`${api.roots.get(idOf(kind))}`]?.fields))
    for (const field of [root?.apiVersion, root?.kind]) delete field?.absent;
}

/** Where the outcome varies, a rule in the core decides, and starts from Go's zero value if that is ever written. */
function constantOf(seen: readonly (Value | undefined)[], type: string, isStruct: boolean): Value | undefined {
  if (seen.includes(undefined) || (type === 'Time' && seen[0] !== null)) return undefined;
  if (isStruct && seen.every(isMap)) return {};
  return seen.every((value) => equal(value, seen[0])) ? seen[0] : seen.find((value) => !value);
}

/** The empty Go struct, which a create is compared with. Call it after `probeDecoding`. */
export function emptyStruct(api: OpenApi, name: string): ValueMap {
  const written = Object.entries(api.structs[name]?.fields ?? {}).flatMap(([key, field]) => {
    const zero = field.absent === null ? null : api.zeroes.get(field);
    if (zero === undefined || field.absent === undefined) return [];
    return [[key, isMap(zero) ? emptyStruct(api, field.type) : zero]];
  });
  return Object.fromEntries(written);
}
