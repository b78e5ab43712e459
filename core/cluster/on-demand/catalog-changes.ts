import { equal } from '../../value/compare.ts';
import { type DraftMap, isMap, type Value, type ValueMap } from '../../value/value.ts';
import { DEFAULT_VERSION, minorOf } from '../versions.ts';

/** Changes are a JSON merge patch, but for this in place of null, which a catalog needs as a value. */
const REMOVED = '<removed>';

/** A version's changes are to its neighbour on the way to the default version. That one's are to the first catalog. */
export function baseOf(version: string): string | undefined {
  const step = Math.sign(minorOf(DEFAULT_VERSION) - minorOf(version));
  return step === 0 ? undefined : `1.${minorOf(version) + step}`;
}

export function withChanges(base: ValueMap, changes: ValueMap): ValueMap {
  const changed: DraftMap = { ...base };
  for (const key in changes) {
    const [before, change] = [base[key], changes[key] as Value];
    if (change === REMOVED) delete changed[key];
    else changed[key] = isMap(before) && isMap(change) ? withChanges(before, change) : change;
  }
  return changed;
}

export function changesFrom(base: ValueMap, changed: ValueMap): ValueMap {
  const changes: DraftMap = {};
  for (const key in { ...changed, ...base }) {
    const [before, after = REMOVED] = [base[key], changed[key]];
    if (!equal(before, after)) changes[key] = isMap(before) && isMap(after) ? changesFrom(before, after) : after;
  }
  return changes;
}
