import { type Analysis, analyse } from '../../core/explain/facts/analyse.ts';
import type { TypedScenario } from '../store/workspace.ts';
import type { Request } from './protocol.ts';

// The worker's copy of the page's scenarios, and the last analysis of each.
const scenarios: TypedScenario[] = [];
const analyses: (Analysis | undefined)[] = [];

export function updateMirror({ scenarioCount, changed }: Request): void {
  scenarios.length = scenarioCount;
  analyses.length = scenarioCount;
  for (const [index, scenario] of changed) scenarios[index] = scenario;
}

export function allScenarios(): readonly TypedScenario[] {
  return scenarios;
}

export function scenarioAt(object: number): TypedScenario {
  return scenarios[object] as TypedScenario;
}

/** Reruns only the steps that changed since the last time. */
export function analysisOf(object: number): Analysis {
  const previous = analyses[object];
  if (previous?.scenario === scenarioAt(object)) return previous;
  analyses[object] = analyse(scenarioAt(object), previous);
  return analyses[object];
}
