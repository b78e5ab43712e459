import { getIn, type Location, mapIn, withIn } from '../../value/nested.ts';
import type { Value, ValueMap } from '../../value/value.ts';
import type { PendingWrite, Prepared, Unknown } from '../resource.ts';
import { forEachStruct, type KindFacts } from './catalog.ts';
import { decodeStruct } from './decode.ts';
import { sameMeaning } from './rules/checks.ts';
import { RULES } from './rules/index.ts';
import type { Gate } from './rules/rules.ts';
import { Site, stepsOf } from './site.ts';

export function prepare(facts: KindFacts, write: PendingWrite): Prepared {
  const rules = RULES[facts.struct];
  let object = dropGatedFields(facts.struct, resetOtherHalf(facts, write), write.old);
  const adjust = write.subresource ? rules?.prepareStatus : rules?.prepare;
  object = adjust?.({ ...write, object, sent: write.object }) ?? object;
  const allocated = rules?.allocated?.({ ...write, object, sent: write.object }) ?? [];
  const unknowns = allocated.map((location): Unknown => ({ location, reason: 'allocated' }));
  return {
    object: withIn(
      object,
      ['metadata', 'generation'],
      nextGeneration(facts, rules?.generationCountsDropped ? write : { ...write, object }),
    ),
    unknowns,
  };
}

/** A write to the main resource cannot change the status, nor a write to the status the rest. */
function resetOtherHalf(
  { struct, status, untracked }: KindFacts,
  { object, old, subresource }: PendingWrite,
): ValueMap {
  if (!status || (!subresource && !untracked?.includes('status'))) return object;
  if (!subresource) return withIn(object, ['status'], (old ?? decodeStruct(struct, {})).status);
  const frozen = [['spec'], ...status.frozenMetadata.map((key) => ['metadata', key])];
  return frozen.reduce((result, location) => withIn(result, location, getIn(old, location)), object);
}

/** What is behind a feature gate that is off is dropped, unless the stored object already uses it. */
function dropGatedFields(struct: string, object: ValueMap, old: ValueMap | undefined): ValueMap {
  const found = findGated(struct, object);
  const inUse = new Set(found.length > 0 && old ? findGated(struct, old).map(({ gate }) => gate) : []);
  return found.reduceRight((result, { gate, location }) => {
    if (inUse.has(gate)) return result;
    return location.length === 0
      ? close(gate, result)
      : withIn(result, location, close(gate, mapIn(result, ...location) ?? {}));
  }, object);
}

function close(gate: Gate, value: ValueMap): ValueMap {
  return typeof gate === 'string' ? withIn(value, stepsOf(gate), undefined) : gate(value);
}

function findGated(root: string, object: ValueMap): { gate: Gate; location: Location }[] {
  const found: { gate: Gate; location: Location }[] = [];
  const search = (struct: string, value: ValueMap, location: Location): void => {
    for (const gate of RULES[struct]?.gated ?? []) if (close(gate, value) !== value) found.push({ gate, location });
    forEachStruct(struct, value, (inner, held, steps) => search(inner, held, [...location, ...steps]));
  };
  search(root, object, []);
  return found;
}

function nextGeneration(facts: KindFacts, write: PendingWrite): Value | undefined {
  const { object, old, subresource } = write;
  const generation = getIn(old ?? object, ['metadata', 'generation']);
  if (!old) return facts.countsGenerations ? 1 : generation;
  const { raisesGeneration: alsoCounts, keepsGeneration } = RULES[facts.struct] ?? {};
  if (subresource || keepsGeneration || !(facts.countsGenerations || alsoCounts)) return generation;
  const content = Object.keys({ ...old, ...object }).filter((key) => key !== 'metadata' && key !== 'status');
  const same = content.every((key) => sameMeaning(object[key], old[key]));
  return same && !alsoCounts?.(new Site({ ...write, causes: [] }, object, []))
    ? generation
    : Number(generation ?? 0) + 1;
}
