// Compares what a tool really did to an object with the prediction, and follows the remedy for a refusal.

import { writeEntries } from '../../../core/cluster/managed-fields.ts';
import { analyse } from '../../../core/explain/facts/analyse.ts';
import { remediesFor } from '../../../core/explain/remedies/remedies-for.ts';
import { type StepTrace, traceScenario } from '../../../core/scenario/run.ts';
import { type Scenario, scenarioValue, type WriteStep } from '../../../core/scenario/scenario.ts';
import { formatSeconds } from '../../../core/scenario/world.ts';
import { readValue } from '../../../core/text/read-value.ts';
import { toGoJson } from '../../../core/value/json.ts';
import { mapIn } from '../../../core/value/nested.ts';
import type { ValueMap } from '../../../core/value/value.ts';
import type { Client } from '../connect.ts';
import { type Comparison, compareAnswers } from '../histories/compare-answers.ts';
import { runProgram } from './programs.ts';
import type { RandomObject } from './random-objects.ts';

/** What the core says before the tool runs. */
export interface Prediction {
  object: RandomObject;
  scenario: Scenario & { steps: readonly [WriteStep] };
  trace: StepTrace;
}

const now = (): string => formatSeconds(Math.floor(Date.now() / 1000));

export function predict(
  object: RandomObject,
  live: ValueMap | undefined,
  version: string,
  sender: Omit<WriteStep, 'body'>,
): Prediction {
  const step = { ...sender, time: now(), body: object.manifest };
  const scenario = {
    version: 1,
    cluster: { version },
    crds: object.crds,
    ...(live && { live }),
    steps: [step],
  } as const;
  return { object, scenario, trace: traceScenario(scenario).steps[0] as StepTrace };
}

/** A refused step may have changed the object too, so the object is compared in any case. */
function compareWith(
  { step, result, after }: StepTrace,
  real: ValueMap | undefined,
  refusal: string | undefined,
): Comparison {
  const answer = refusal === undefined ? undefined : compareAnswers({ step, refusal }, result);
  if (answer?.kind === 'different' || answer?.kind === 'discarded') return answer;
  if (Boolean(real) !== Boolean(after.stored))
    return { kind: 'different', detail: `the object ${real ? 'exists' : 'is gone'}` };
  const left = {
    outcome: 'ok',
    object: after.stored?.object ?? null,
    managedFields: writeEntries(after.stored?.entries ?? []),
  } as const;
  const state = compareAnswers({ step, after: real, straddled: true }, answer ? left : result);
  return state.kind === 'different' ? state : (answer ?? state);
}

export class ToolTally {
  readonly differences: string[] = [];
  private readonly followed = new WeakMap<RandomObject, string[]>();
  private readonly counts = new Map<string, number>();

  count(what: string): void {
    this.counts.set(what, this.countOf(what) + 1);
  }

  countOf(what: string): number {
    return this.counts.get(what) ?? 0;
  }

  /** `refusal` is the server's or the tool's message about this object. */
  async compare({ object, scenario, trace }: Prediction, refusal: string | undefined): Promise<void> {
    const real = await object.read();
    const first = compareWith(trace, real, refusal);
    // A tool runs for seconds, and the second of a write decides the order of entries, and so whether it is idle.
    const atEnd = (): StepTrace =>
      traceScenario({ ...scenario, steps: [{ ...scenario.steps[0], time: now() }] }).steps[0] as StepTrace;
    const { kind, detail } =
      first.kind === 'different' ? compareWith({ ...atEnd(), step: trace.step }, real, refusal) : first;
    this.count('objects');
    this.count(kind);
    if (trace.takenOver.length > 0) this.count('with a takeover');
    if (trace.recreated) this.count('recreated');
    if (kind === 'different') this.differences.push(`${detail}\n\n${toGoJson(scenarioValue(scenario))}`);
    const [{ previous, ...step }] = scenario.steps;
    if (previous && kind !== 'discarded') {
      const guessed = traceScenario({ ...scenario, steps: [step] }).steps[0] as StepTrace;
      const isRight = compareWith(guessed, real, refusal).kind !== 'different';
      const isMarked = guessed.unknowns.some(
        ({ reason }) => reason === 'previous-manifest' || reason === 'terraform-state',
      );
      this.count(`without \`previous\`, ${isRight ? 'right' : isMarked ? 'wrong and marked unknown' : 'wrong'}`);
    }
  }

  /** Runs the recommended remedy's patches and makes its edit. Gives the step as the remedy has it sent. */
  async followRemedy(client: Client, { object, scenario }: Prediction): Promise<WriteStep | undefined> {
    // The refused run may have changed the object.
    const current = { ...scenario, live: (await object.read()) ?? '' };
    // One that takes two runs of the tool cannot be followed for one object of a release.
    const isOneRun = ({ steps }: Scenario): boolean =>
      steps.filter(({ op }) => op === scenario.steps[0].op).length <= 1;
    const remedy = remediesFor(analyse(current), 1, 'all').remedies.find(
      (one) => one.accepted && isOneRun(one.scenario),
    );
    this.count(`remedy ${remedy?.code ?? 'none'}`);
    this.followed.set(object, [
      ...(this.followed.get(object) ?? []),
      `${remedy?.code}: ${toGoJson(scenarioValue(current))}`,
    ]);
    if (!remedy) return undefined;
    const run = remedy.command ? await runProgram(client, 'sh', ['-c', remedy.command]) : undefined;
    if (run?.failed) this.differences.push(`The remedy fails: ${run.stderr}\n${remedy.command}`);
    const step = remedy.scenario.steps[(remedy.scenario.view?.step ?? 1) - 1] as WriteStep;
    object.manifest = mapIn(readValue(step.body)) ?? object.manifest;
    return step;
  }

  /** Records that an object is still refused after the remedies that were followed for it. */
  giveUp({ object }: Prediction): void {
    this.differences.push(['The remedies do not lead through.', ...(this.followed.get(object) ?? [])].join('\n'));
  }

  summary(): string {
    return [...this.counts]
      .map(([what, count]) => `${what}: ${count}`)
      .sort()
      .concat(this.differences.slice(0, 10))
      .join('\n');
  }
}
