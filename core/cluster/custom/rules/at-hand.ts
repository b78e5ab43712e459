// `#value-rules` for the library and the tests. The page has on-demand.ts in its place.

import type { Value } from '../../../value/value.ts';
import { evaluate } from './cel.ts';
import { formatTest, matches } from './formats.ts';

const RULES = { evaluate, formatTest, matches };

/** What checking a CRD's patterns, formats and CEL rules needs, unless it has yet to be loaded. */
export function valueRules(): typeof RULES | undefined {
  return RULES;
}

export async function loadValueRules(_crds: readonly Value[]): Promise<void> {}
