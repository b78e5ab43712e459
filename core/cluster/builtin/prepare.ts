import { getIn, mapIn, withIn } from '../../value/nested.ts';
import type { Value, ValueMap } from '../../value/value.ts';
import { GATES } from '../gates.ts';
import type { PendingWrite, Prepared, Unknown } from '../resource.ts';
import type { KindFacts } from './catalog.ts';
import { decodeStruct } from './decode.ts';
import { dropGatedFields, type GatedField } from './gated-fields.ts';
import { RULES } from './kinds.ts';
import { sameMeaning } from './rules/checks.ts';
import { Site } from './site.ts';

/** What a kind's strategy does in `PrepareForCreate` and `PrepareForUpdate`. */
export function prepare(facts: KindFacts, write: PendingWrite): Prepared {
  const rules = RULES[facts.struct];
  // A kind's own rule may take the status of a new object from `sent`, which must then be without gated fields too.
  const gated = dropGatedFields(facts.struct, write.old ? { ...write, object: resetOtherHalf(facts, write) } : write);
  const sent = write.old ? write.object : gated.object;
  const reset = write.old ? gated.object : resetOtherHalf(facts, { ...write, object: sent });
  const adjust = write.subresource ? rules?.prepareStatus : rules?.prepare;
  const object = adjust?.({ ...write, object: reset, sent }) ?? reset;
  const allocated = rules?.allocated?.({ ...write, object, sent }) ?? [];
  const unknowns = allocated.map((location): Unknown => ({ location, reason: 'allocated' }));
  return {
    object: withIn(object, ['metadata', 'generation'], nextGeneration(facts, { ...write, object }, gated.dropped)),
    unknowns: [...unknowns, ...gated.dropped.map(needsVersion)],
  };
}

function needsVersion({ gate, location }: GatedField): Unknown {
  const { onFrom } = GATES[gate];
  return { location, reason: 'needs-version', gate, ...(onFrom && { needs: `1.${onFrom}` }) };
}

/** A write to the main resource cannot change the status, nor a write to the status the rest. */
function resetOtherHalf(
  { struct, status, untracked }: KindFacts,
  { cluster, object, old, subresource }: PendingWrite,
): ValueMap {
  if (!status || (!subresource && !untracked?.includes('status'))) return object;
  if (!subresource)
    return withIn(object, ['status'], (old ?? decodeStruct(struct, {}, 'request', cluster.catalog)).status);
  const frozen = [['spec'], ...status.frozenMetadata.map((key) => ['metadata', key])];
  return frozen.reduce((result, location) => withIn(result, location, getIn(old, location)), object);
}

/** The request without the parts that the prepared object took from the stored one. */
export function keptOfRequest(facts: KindFacts, write: PendingWrite): ValueMap {
  const reset = resetOtherHalf(facts, { ...write, object: mapIn(write.requested) ?? {} });
  const kept = dropGatedFields(facts.struct, { ...write, object: reset }).object;
  return write.object.spec === write.old?.spec ? withIn(kept, ['spec'], undefined) : kept;
}

function nextGeneration(facts: KindFacts, write: PendingWrite, dropped: readonly GatedField[]): Value | undefined {
  const { object, old, subresource } = write;
  const generation = getIn(old ?? object, ['metadata', 'generation']);
  if (!old) return facts.countsGenerations ? 1 : generation;
  const { raisesGeneration, keepsGeneration, generationCountsGated } = RULES[facts.struct] ?? {};
  if (subresource || keepsGeneration) return generation;
  const differs = (key: string): boolean =>
    key !== 'metadata' && key !== 'status' && !sameMeaning(object[key], old[key]);
  const rises =
    (facts.countsGenerations && Object.keys({ ...old, ...object }).some(differs)) ||
    (generationCountsGated && dropped.length > 0) ||
    raisesGeneration?.(new Site({ ...write, causes: [] }, object, []));
  return rises ? Number(generation ?? 0) + 1 : generation;
}
