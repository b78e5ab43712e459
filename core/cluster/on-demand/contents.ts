import type { ValueMap } from '../../value/value.ts';
import { type CatalogFacts, FIRST_FACTS } from '../builtin/catalog.ts';
import generated from './catalog.generated.json' with { type: 'json' };
import { baseOf, withChanges } from './catalog-changes.ts';

export { OTHER_PROBED, OTHER_RULES } from '../builtin/rules/other-kinds.ts';
export { trimOpenApi, withOpenApi } from './openapi.ts';

const CHANGES = generated as unknown as Record<string, ValueMap>;

export function factsOf(version: string): CatalogFacts {
  const base = baseOf(version);
  const facts = base ? factsOf(base) : FIRST_FACTS;
  return withChanges(facts as unknown as ValueMap, CHANGES[version] ?? {}) as unknown as CatalogFacts;
}

/** The `apiVersion kind` of every kind that some version has. */
export const ALL_KINDS = [FIRST_FACTS, ...Object.values(CHANGES)].flatMap(({ kinds }) => Object.keys(kinds ?? {}));
