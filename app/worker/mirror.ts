import { type Analysis, analyse } from '../../core/explain/facts/analyse.ts';
import { type Plan, type PlannedObject, plan } from '../../core/release/plan.ts';
import { BLANK_RELEASE, type Release } from '../../core/release/release.ts';
import type { Scenario } from '../../core/scenario/scenario.ts';
import { equal } from '../../core/value/compare.ts';
import { type Delta, withDelta } from './delta.ts';

// The worker's copy of the page's release, its plan once that has been asked for, and the last analysis of each object.
let release: Release<string> = BLANK_RELEASE;
let planned: Plan | undefined;
const analyses: (Analysis | undefined)[] = [];

export function updateMirror(delta: Delta | undefined): void {
  if (!delta) return;
  release = withDelta(release, delta);
  planned = undefined;
  analyses.length = release.objects.length;
}

export function forgetAnswers(): void {
  planned = undefined;
  analyses.fill(undefined);
}

export function currentRelease(): Release<string> {
  return release;
}

export function currentPlan(): Plan {
  planned ??= plan(release);
  return planned;
}

export function allScenarios(): Scenario[] {
  return currentPlan().objects.map(({ scenario }) => scenario);
}

export function plannedAt(object: number): PlannedObject {
  return currentPlan().objects[object] as PlannedObject;
}

export function scenarioAt(object: number): Scenario {
  return plannedAt(object).scenario;
}

/** Reruns only the steps that changed since the last time. */
export function analysisOf(object: number): Analysis {
  const previous = analyses[object];
  const { managers } = currentPlan();
  if (previous?.scenario === scenarioAt(object) && equal(previous.managers, managers)) return previous;
  analyses[object] = analyse(scenarioAt(object), previous, managers);
  return analyses[object];
}
