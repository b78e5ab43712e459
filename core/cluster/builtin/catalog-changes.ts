import { equal } from '../../value/compare.ts';
import { type DraftMap, isMap, type Value, type ValueMap } from '../../value/value.ts';
import { DEFAULT_VERSION, minorOf, VERSIONS } from '../versions.ts';
import type { CatalogFacts } from './catalog.ts';

/**
 * The facts of every version, each as changes to its neighbour on the way to the default version. Changes are a JSON
 * merge patch, but for `REMOVED` in place of null, which a catalog needs as a value.
 */
export type CatalogChanges = Readonly<Record<string, ValueMap>>;

const REMOVED = '<removed>';
const NO_FACTS: CatalogFacts = { kinds: {}, structs: {} };

export function baseOf(version: string): string | undefined {
  const step = Math.sign(minorOf(DEFAULT_VERSION) - minorOf(version));
  return step === 0 ? undefined : `1.${minorOf(version) + step}`;
}

/** `known` is what the default version's changes are to. */
export function factsIn(changes: CatalogChanges, version: string, known = NO_FACTS): CatalogFacts {
  const base = baseOf(version);
  return withChanges(base ? factsIn(changes, base, known) : known, changes[version] ?? {});
}

export function changesOf(factsOf: (version: string) => CatalogFacts, known = NO_FACTS): CatalogChanges {
  const changes = VERSIONS.map((version) => {
    const base = baseOf(version);
    return [version, changesFrom(base ? factsOf(base) : known, factsOf(version))];
  });
  return Object.fromEntries(changes);
}

/** What does not change keeps its identity. */
export function withChanges<T extends object>(base: T, changes: object): T {
  const changed = { ...base } as DraftMap;
  for (const [key, change] of Object.entries(changes)) {
    const before = changed[key];
    if (change === REMOVED) delete changed[key];
    else changed[key] = isMap(before) && isMap(change) ? withChanges(before, change) : change;
  }
  return changed as T;
}

function changesFrom(base: object, changed: object): ValueMap {
  const changes: DraftMap = {};
  for (const key in { ...changed, ...base }) {
    const [before, after = REMOVED] = [base, changed].map((side): Value | undefined => (side as ValueMap)[key]);
    if (!equal(before, after)) changes[key] = isMap(before) && isMap(after) ? changesFrom(before, after) : after;
  }
  return changes;
}
