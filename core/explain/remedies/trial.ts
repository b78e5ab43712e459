import type { Path } from '../../fieldpath/path.ts';
import { runStep, type StepTrace } from '../../scenario/run.ts';
import type { WriteStep } from '../../scenario/scenario.ts';
import { editValueOrText } from '../../text/edit-text.ts';
import { equal } from '../../value/compare.ts';
import { groupsOf } from '../../value/group-by.ts';
import { isList, type Value } from '../../value/value.ts';
import { refusingConflicts } from '../conflicts.ts';
import { describeEffects } from '../effects.ts';
import { copiesIn, pathKey, valueIn } from '../facts/ownership.ts';
import { type Situation, situationAfter } from '../facts/situation.ts';
import { findingsIn } from '../findings/findings-of.ts';
import { findRefusals } from '../findings/refusal.ts';
import { agree, count, nameFields, quoteValue } from '../phrases.ts';
import type { Candidate, SolvableFinding, WriteSituation } from './candidate.ts';

/** A candidate that was run, and worked. */
export interface RemedyTrial {
  candidate: Candidate;
  /** The added steps, and then the step itself. */
  traces: readonly StepTrace[];
  /** Of the step itself. */
  after: Situation;
}

export function tryCandidate(
  candidate: Candidate,
  finding: SolvableFinding,
  situation: WriteSituation,
): RemedyTrial | undefined {
  const { before = [], edits = [], change } = candidate;
  const step: WriteStep = {
    ...situation.step,
    ...change,
    body: edits.length > 0 ? editValueOrText(situation.step.body, edits) : situation.step.body,
  };
  const isIdle =
    before.length === 0
      ? step.manager === situation.step.manager &&
        step.force === situation.step.force &&
        equal(step.body, situation.step.body)
      : before.some(({ body }) => isList(body) && body.length === 0);
  if (isIdle) return undefined;
  const traces: StepTrace[] = [];
  for (const next of [...before, step]) {
    const previous = traces.at(-1);
    if (previous && previous.result.outcome !== 'ok') return undefined;
    traces.push(runStep(previous?.after ?? situation.trace.before, next));
  }
  const after = situationAfter(traces.at(-1) as StepTrace);
  return isNoWorse(situation, after) && reachesGoal(finding, situation, after)
    ? { candidate, traces, after }
    : undefined;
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

function reachesGoal({ goal, code, paths, causes }: SolvableFinding, before: Situation, after: Situation): boolean {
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
    !findingsIn(after).some((found) => found.code === code && found.paths.some((path) => about.has(pathKey(path))))
  );
}

interface Fate {
  path: Path;
  was: readonly Value[];
  now: readonly Value[];
  kind: 'same' | 'gone' | 'collapsed' | 'changed';
}

/** What becomes of the finding's fields: "`replicas` stays `4`". */
export function describeOutcome(
  { after }: RemedyTrial,
  { paths, causes, goal }: SolvableFinding,
  { live, merged }: WriteSituation,
): string {
  if (causes && after.shows !== 'result') return 'That objection is gone';
  if (goal === 'preview') return `The apply would then ${describeEffects(after)}`;
  if (goal === 'cleared' && equal(merged.value, after.merged.value)) return 'The stored object is the same';
  const fates = paths.map((path): Fate => {
    const [was, now] = [copiesIn(live, path), copiesIn(after.merged, path)];
    const changed = now.length < was.length ? 'collapsed' : 'changed';
    return { path, was, now, kind: equal(was, now) ? 'same' : now.length === 0 ? 'gone' : changed };
  });
  const told = groupsOf(causes ? fates.filter(({ kind }) => kind === 'gone') : fates, ({ kind }) => kind).map(
    describeFates,
  );
  return [...(causes ? ['The step is accepted'] : []), ...told].join('; ');
}

function describeFates(fates: readonly [Fate, ...Fate[]]): string {
  const [{ was, now, kind }] = fates;
  const subject = fates.length > 2 ? count(fates.length, 'field') : nameFields(fates.map(({ path }) => path));
  if (kind === 'gone') return `${subject} ${agree(fates, 'is', 'are')} deleted`;
  if (kind === 'collapsed') return `one copy of ${subject} is left`;
  const isScalar = fates.length === 1 && [was[0], now[0]].every((value) => typeof value !== 'object');
  if (isScalar)
    return `${subject} ${kind === 'same' ? 'stays' : 'becomes'} ${now.length > 0 ? quoteValue(now[0]) : 'unset'}`;
  return `${subject} ${kind === 'same' ? agree(fates, 'stays as it is', 'stay as they are') : agree(fates, 'takes your value', 'take your values')}`;
}
