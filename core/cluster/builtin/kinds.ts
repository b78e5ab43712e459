// All that is known of the built-in kinds. The page's build puts a module in its place that loads one kind at a time.

import generated from './catalog.generated.json' with { type: 'json' };
import type { CatalogFacts } from './catalog.ts';
import { type CatalogChanges, factsIn } from './catalog-changes.ts';
import probed from './probed.generated.json' with { type: 'json' };
import type { Probed } from './probed.ts';
import * as tables from './rules/index.ts';
import type { RuleTable } from './rules/rules.ts';

export const CHANGES = generated as unknown as CatalogChanges;
export const PROBED = probed as Probed;
export const RULES: RuleTable = Object.assign({}, ...Object.values(tables));

/** The `apiVersion kind` of every kind that some version has. */
export const ALL_KINDS = [...new Set(Object.values(CHANGES).flatMap(({ kinds }) => Object.keys(kinds ?? {})))];

export function factsOf(version: string): CatalogFacts {
  return factsIn(CHANGES, version);
}
