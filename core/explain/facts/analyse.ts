import { runStep, type StepTrace } from '../../scenario/run.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import { startWorld, type World } from '../../scenario/world.ts';
import { equal } from '../../value/compare.ts';
import { stringIn } from '../../value/nested.ts';
import type { Value } from '../../value/value.ts';
import { type Situation, situationAfter, situationAt } from './situation.ts';

/** A scenario that has been run. Everything else in this folder reads one, and runs no step of it again. */
export interface Analysis {
  scenario: Scenario;
  start: World;
  traces: readonly StepTrace[];
  /** The managers of the release that it is part of, by colour. */
  managers: readonly string[];
}

/** With the analysis of the scenario before an edit, the steps that precede the edit are not run again. */
export function analyse(scenario: Scenario, previous?: Analysis, managers: readonly string[] = []): Analysis {
  const sameStart =
    previous &&
    (['live', 'crds', 'schema', 'cluster'] as const).every((key) => same(scenario[key], previous.scenario[key]));
  const start = sameStart ? previous.start : startWorld(scenario);
  const traces: StepTrace[] = [];
  for (const step of scenario.steps) {
    const before = traces.at(-1)?.after ?? start;
    const known = previous?.traces[traces.length];
    traces.push(known?.before === before && same(known.step, step) ? known : runStep(before, step));
  }
  return { scenario, start, traces, managers };
}

function same(left: unknown, right: unknown): boolean {
  return equal(left as Value, right as Value);
}

/** Steps count from 1. Step 0 is the live object alone, and so is a step whose body is still blank. */
export function situationOf({ start, traces }: Analysis, step: number): Situation {
  const trace = traces[step - 1];
  const typed = trace && 'body' in trace.step ? trace.step.body : undefined;
  const isBlank = typeof typed === 'string' && trace?.body === null && !start.bareType;
  return trace && !isBlank ? situationAfter(trace) : situationAt(trace?.before ?? start);
}

/** The step that an object's verdict or a pasted error is about: the first that is refused, or else the last. */
export function decisiveStep({ traces }: Analysis): number {
  return traces.findIndex(({ result }) => result.outcome !== 'ok') + 1 || traces.length;
}

/** The object that a scenario is about, as far as its live object and manifests say. */
export function objectOf({ start, traces }: Analysis): { kind?: string; name?: string; namespace?: string } {
  const objects = [start.stored?.object, ...traces.map(({ body }) => body)];
  const first = (...location: string[]): string | undefined =>
    objects.map((object) => stringIn(object, ...location)).find(Boolean);
  return { kind: first('kind'), name: first('metadata', 'name'), namespace: first('metadata', 'namespace') };
}
