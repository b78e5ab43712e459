import { runStep } from '../../scenario/run.ts';
import type { WriteStep } from '../../scenario/scenario.ts';
import type { StepTrace } from '../../scenario/step-trace.ts';
import { editValueOrText } from '../../text/edit-text.ts';
import { equal } from '../../value/compare.ts';
import { isList } from '../../value/value.ts';
import { refusingConflicts } from '../conflicts.ts';
import { copiesIn, pathKey, valueIn } from '../facts/ownership.ts';
import { type Situation, situationAfter } from '../facts/situation.ts';
import { diagnose } from '../findings/diagnose.ts';
import { findRefusals } from '../findings/refusal.ts';
import type { Plan, Problem, Setting } from './plan.ts';

/** A plan that was run, and worked. */
export interface Trial {
  plan: Plan;
  /** The added steps, and then the step itself. */
  traces: readonly StepTrace[];
  /** Of the step itself. */
  after: Situation;
}

export function tryPlan(plan: Plan, problem: Problem, setting: Setting): Trial | undefined {
  const { before = [], edits = [], change } = plan;
  const step: WriteStep = {
    ...setting.step,
    ...change,
    body: edits.length > 0 ? editValueOrText(setting.step.body, edits) : setting.step.body,
  };
  const isIdle =
    before.length === 0
      ? step.manager === setting.step.manager &&
        step.force === setting.step.force &&
        equal(step.body, setting.step.body)
      : before.some(({ body }) => isList(body) && body.length === 0);
  if (isIdle) return undefined;
  const traces: StepTrace[] = [];
  for (const next of [...before, step]) {
    const previous = traces.at(-1);
    if (previous && previous.result.outcome !== 'ok') return undefined;
    traces.push(runStep(previous?.after ?? setting.trace.before, next));
  }
  const after = situationAfter(traces.at(-1) as StepTrace);
  return isNoWorse(setting, after) && reachesGoal(problem, setting, after) ? { plan, traces, after } : undefined;
}

/** A body that could not be merged at all may go on to meet what lay behind that. Otherwise nothing new may come up. */
function isNoWorse(before: Situation, after: Situation): boolean {
  if (before.trace?.refusal?.causes.every(({ within }) => within === 'body')) return true;
  const disputed = new Set(before.conflicts.map(({ at }) => pathKey(at)));
  const objections = new Set(findRefusals(before).map(({ code }) => code));
  const stillAccepted = before.trace?.result.outcome !== 'ok' || after.trace?.result.outcome === 'ok';
  return (
    stillAccepted &&
    refusingConflicts(after).every(({ at }) => disputed.has(pathKey(at))) &&
    findRefusals(after).every(({ code }) => objections.has(code))
  );
}

function reachesGoal({ goal, code, paths, causes }: Problem, before: Situation, after: Situation): boolean {
  const about = new Set(paths.map(pathKey));
  if (goal === 'accepted' && causes)
    return findRefusals(after).every((refusal) => refusal.code !== code && refusal.code !== 'other');
  if (goal === 'accepted')
    return !after.trace?.refusal && !refusingConflicts(after).some(({ at }) => about.has(pathKey(at)));
  if (after.refusal) return false;
  if (goal === 'gone') return paths.every((path) => valueIn(after.merged, path) === undefined);
  if (goal === 'unchanged')
    return paths.every((path) => equal(copiesIn(after.merged, path), copiesIn(before.live, path)));
  return (
    goal === 'preview' ||
    !diagnose(after).some((found) => found.code === code && found.paths.some((path) => about.has(pathKey(path))))
  );
}
