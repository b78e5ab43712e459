import { isWrite } from '../../clients/ops.ts';
import type { Path } from '../../fieldpath/path.ts';
import { runStep, type StepTrace } from '../../scenario/run.ts';
import type { WriteStep } from '../../scenario/scenario.ts';
import { editValueOrText } from '../../text/edit-text.ts';
import { equal } from '../../value/compare.ts';
import { groupsOf } from '../../value/group-by.ts';
import { isList, type Value } from '../../value/value.ts';
import { isDisputed } from '../facts/disputes.ts';
import { copiesIn, defaultsAmong, valueIn } from '../facts/ownership.ts';
import { pathKey, pathsIn } from '../facts/paths.ts';
import { refusingConflicts, type Situation, situationAfter } from '../facts/situation.ts';
import { findingsIn, findRefusals } from '../findings/findings-of.ts';
import { describeCopy } from '../findings/refusal-wording.ts';
import { nameField, nameFields, quoteValue } from '../name-fields.ts';
import { agree, listOf } from '../phrases.ts';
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
  const traces = run(candidate, situation);
  const after = traces && situationAfter(traces.at(-1) as StepTrace);
  const works =
    after &&
    isNoWorse(situation, after) &&
    reachesGoal(finding, situation, after) &&
    (candidate.keeps ?? []).every((path) => isUnchanged(situation, after, path));
  return works ? { candidate, traces, after } : undefined;
}

/** Nothing where the candidate would do nothing, or one of its added steps is refused. */
function run(candidate: Candidate, situation: WriteSituation): StepTrace[] | undefined {
  const { before = [], edits = [], change, recreates } = candidate;
  const { step: original, trace, preview } = situation;
  const body = edits.length > 0 ? editValueOrText(original.body, edits) : original.body;
  const step: WriteStep = { ...original, ...change, body };
  const isSame = (other: unknown): boolean => equal(step as unknown as Value, other as Value);
  if (before.some((added) => isWrite(added) && isList(added.body) && added.body.length === 0)) return undefined;
  if (before.length === 0 && !recreates) {
    if (isSame(original)) return undefined;
    if (preview && isSame(preview.step)) return [preview];
  }
  const traces: StepTrace[] = [];
  const start = recreates ? { ...trace.before, stored: undefined } : trace.before;
  for (const next of [...before, step]) {
    const previous = traces.at(-1);
    if (previous && previous.result.outcome !== 'ok') return undefined;
    traces.push(runStep(previous?.after ?? start, next));
  }
  return traces;
}

/** A remedy may bring no new conflict or refusal, unless the body could not be merged before and so hid them. */
function isNoWorse(before: Situation, after: Situation): boolean {
  if (before.trace?.refusal && before.merged.value === undefined) return true;

  const refusals = new Set(findRefusals(before).map(({ code }) => code));
  const stillAccepted = before.trace?.result.outcome !== 'ok' || after.trace?.result.outcome === 'ok';
  return (
    stillAccepted &&
    refusingConflicts(after).every(({ at }) => isDisputed(before, at)) &&
    findRefusals(after).every(({ code }) => refusals.has(code))
  );
}

export function isUnchanged(before: Situation, after: Situation, path: Path): boolean {
  return equal(copiesIn(after.merged, path), copiesIn(before.live, path));
}

function reachesGoal({ goal, code, paths, causes }: SolvableFinding, before: Situation, after: Situation): boolean {
  const about = new Set(paths.map(pathKey));
  if (goal === 'accepted' && causes)
    return findRefusals(after).every((refusal) => refusal.code !== code && refusal.code !== 'other');
  if (goal === 'accepted')
    return !after.trace?.refusal && !refusingConflicts(after).some(({ at }) => about.has(pathKey(at)));
  if (after.refusal) return false;
  if (goal === 'unchanged') return paths.every((path) => isUnchanged(before, after, path));
  if (goal === 'cleared')
    return !findingsIn(after).some(
      (found) => found.code === code && found.paths.some((path) => about.has(pathKey(path))),
    );
  const remaining = paths.filter((path) => valueIn(after.merged, path) !== undefined);
  return (
    !remaining.some((path) => isUnchanged(before, after, path)) &&
    defaultsAmong(after.resource, after.merged, remaining).length === remaining.length
  );
}

interface FieldFate {
  path: Path;
  now: readonly Value[];
  kind: 'same' | 'gone' | 'collapsed' | 'yours' | 'other';
}

/** What becomes of the finding's fields: "`replicas` stays `4`". */
export function describeOutcome(
  { candidate, after }: RemedyTrial,
  { paths, causes, goal }: SolvableFinding,
  { live, merged }: WriteSituation,
): string {
  if (causes && after.shows !== 'result') return ['That cause is gone', candidate.outcome ?? []].flat().join('; ');
  if (goal === 'cleared' && equal(merged.value, after.merged.value)) return 'The stored object is the same';
  const fates = paths.map((path): FieldFate => {
    const [was, now] = [copiesIn(live, path), copiesIn(after.merged, path)];
    const changed = now.length < was.length ? 'collapsed' : equal(now, copiesIn(merged, path)) ? 'yours' : 'other';
    return { path, now, kind: equal(was, now) ? 'same' : now.length === 0 ? 'gone' : changed };
  });
  const worthTelling = causes ? fates.filter(({ kind }) => kind === 'gone') : fates;
  const told = candidate.outcome ? [candidate.outcome] : groupsOf(worthTelling, ({ kind }) => kind).map(describeFates);
  return [...(causes ? ['The step is accepted'] : []), ...told].join('; ');
}

function describeFates(fates: readonly [FieldFate, ...FieldFate[]]): string {
  const [{ kind }] = fates;
  const subject = nameFields(pathsIn(fates));
  if (kind === 'gone') return `${subject} ${agree(fates, 'is', 'are')} deleted`;
  if (kind === 'collapsed')
    return fates.length > 1
      ? `one copy each of ${subject} is left`
      : `${subject} is left once, as ${describeCopy(fates[0].now[0])}`;
  const isShort = ({ now }: FieldFate): boolean =>
    now.length < 2 && typeof now[0] !== 'object' && !/\n./.test(`${now[0]}`);
  if (fates.length < 3 && fates.every(isShort)) {
    const tell = ({ path, now }: FieldFate): string =>
      `${nameField(path)} ${kind === 'same' ? 'stays' : 'becomes'} ${now.length > 0 ? quoteValue(now[0]) : 'unset'}`;
    return listOf(fates, tell);
  }
  const ends = {
    same: agree(fates, 'keeps its live value', 'keep their live values'),
    yours: agree(fates, 'takes your value', 'take your values'),
    other: `${agree(fates, 'has', 'have')} both your items and theirs`,
  };
  return `${subject} ${ends[kind]}`;
}
