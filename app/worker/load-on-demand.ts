// The core never waits. So the worker fetches what the first example does not need before it runs anything else.

import { loadClusterData } from '#on-demand';
import { loadValueRules } from '#value-rules';
import type { Scenario } from '../../core/scenario/scenario.ts';
import type * as Deferred from './deferred.ts';

let loaded: typeof Deferred | undefined;

export function deferred(): typeof Deferred {
  if (!loaded) throw new Error('The first example needs a module that deferred.ts lists.');
  return loaded;
}

export async function loadRestOfCore(): Promise<void> {
  if (!loaded) [loaded] = await Promise.all([import('./deferred.ts'), loadClusterData()]);
}

/** CEL and RE2, if a CRD of these scenarios has a use for them. */
export function loadRulesFor(scenarios: readonly Scenario[]): Promise<void> {
  const holders = scenarios.flatMap((scenario) => [scenario, ...scenario.steps]);
  return loadValueRules([...new Set(holders.flatMap((holder) => ('crds' in holder && holder.crds) || []))]);
}
