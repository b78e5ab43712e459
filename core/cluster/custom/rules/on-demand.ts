// `#value-rules` where the CEL library and RE2 are too large to load for input that has no use for them.

import { isList, isMap, type Value } from '../../../value/value.ts';
import type * as AtHand from './at-hand.ts';

let loaded: typeof AtHand | undefined;

export function valueRules(): ReturnType<typeof AtHand.valueRules> {
  return loaded?.valueRules();
}

/** To be awaited before a run with these CRDs, each a value or its text. */
export async function loadValueRules(crds: readonly Value[]): Promise<void> {
  if (!loaded && crds.some(needsRules)) loaded = await import('./at-hand.ts');
}

function needsRules(crd: Value): boolean {
  if (typeof crd === 'string') return /\b(?:x-kubernetes-validations|pattern|format)["']?\s*:/.test(crd);
  if (isList(crd)) return crd.some(needsRules);
  return isMap(crd) && Object.entries(crd).some(([key, child]) => needsRules(`${key}:`) || needsRules(child));
}
