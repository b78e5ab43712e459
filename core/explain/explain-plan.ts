import type { PlannedObject } from '../release/plan.ts';
import { groupsOf } from '../value/group-by.ts';
import { describeEffects, realChanges } from './effects.ts';
import { type Analysis, analyse, decisiveStep, objectOf, situationOf } from './facts/analyse.ts';
import type { Situation } from './facts/situation.ts';
import type { DetailedFinding } from './findings/finding.ts';
import { toFinding, warningsIn } from './findings/findings-of.ts';
import { LOST_WITH } from './findings/impact.ts';
import { count, fullStop, sentences } from './phrases.ts';
import { type Finding, HARMS, type Harm, type Verdict } from './report.ts';
import { type IgnoreFinding, isHarm, runsAsHook, verdictAt } from './verdict.ts';

/** What becomes of an object, worst first, with its words in the summary line. */
const FATES = {
  unknown: 'without a prediction',
  refused: 'refused',
  deleted: 'deleted',
  recreated: 'recreated',
  created: 'created',
  changed: 'changed',
  relabelled: 'with only new version labels',
  kept: 'no longer in the release but kept',
  skipped: 'skipped',
  unchanged: 'unchanged',
  live: 'live only',
} as const;

export type ObjectFate = keyof typeof FATES;

/** One line of a release's overview. */
export interface ObjectNews {
  kind: string;
  namespace: string;
  name: string;
  fate: ObjectFate;
  /** The step that the verdict is about. Unless one is chosen, it is the first that is refused, or else the last. */
  step: number;
  verdict: Verdict;
  /** Its worst news in a few words. Like changes have the same words. */
  news: string;
  managers: readonly string[];
  /** Its findings of severity `warning`, including that the release deletes it, and the error that it was not read. */
  warnings: readonly Finding[];
}

export interface PlanExplanation {
  /** Its sentence is the summary line. */
  verdict: Verdict;
  counts: Record<ObjectFate, number>;
  /** Worst first. `objects` are indexes into the plan. */
  groups: readonly { fate: ObjectFate; harm: Harm; news: string; objects: readonly number[] }[];
}

/** The worst that happens to one object of a plan. */
export function explainObject(
  planned: PlannedObject,
  analysis: Analysis = analyse(planned.scenario),
  { ignores, step: chosen }: { ignores?: IgnoreFinding; step?: number } = {},
): ObjectNews {
  const { kind = '', namespace = '', name = '' } = planned.identity ?? objectOf(analysis);
  const { start, traces } = analysis;
  const step = chosen ?? decisiveStep(analysis);
  const owners = [...(start.stored?.entries ?? []), ...(traces.at(-1)?.after.stored?.entries ?? [])];
  const managers = [...new Set(owners.map(({ manager }) => manager))];
  const { fate, why = '' } = planned;
  const outcome =
    fate === 'kept' || fate === 'deleted'
      ? tellParting(fate, kind, why, ignores)
      : fate === 'missing'
        ? tellUnread(analysis, step, why, ignores)
        : tellStep(analysis, step, ignores);
  return { kind, namespace, name: name || planned.label, step, managers, ...outcome };
}

type ObjectOutcome = Pick<ObjectNews, 'fate' | 'verdict' | 'news' | 'warnings'>;

/** An object that has left the release. */
function tellParting(fate: 'kept' | 'deleted', kind: string, why: string, ignores?: IgnoreFinding): ObjectOutcome {
  if (fate === 'kept')
    return { fate, verdict: { kind: 'ok', harm: 'changed', sentence: why }, news: why, warnings: [] };
  const news = 'The release deletes it';
  const finding: Finding = {
    code: 'object-deleted',
    severity: 'warning',
    title: news,
    detail: sentences(why, LOST_WITH[kind]),
    paths: [],
  };
  const warnings = ignores?.(finding.code) ? [] : [finding];
  const verdict: Verdict = {
    kind: 'ok',
    harm: warnings[0] ? 'harmful' : 'changed',
    sentence: sentences('Deleted.', why),
  };
  return { fate, verdict, news, warnings };
}

/** An object that exists, and whose live copy is missing. A pasted error may still say what is wrong with it. */
function tellUnread(analysis: Analysis, step: number, why: string, ignores?: IgnoreFinding): ObjectOutcome {
  const finding: Finding = {
    code: 'unread',
    severity: 'error',
    title: 'Its live copy was not read',
    detail: why,
    paths: [],
  };
  if (ignores?.(finding.code)) {
    const verdict: Verdict = { kind: 'ok', harm: 'none', sentence: sentences('Skipped.', why) };
    return { fate: 'skipped', verdict, news: 'Not read, and ignored', warnings: [] };
  }
  const told = analysis.scenario.error ? verdictAt(analysis, step, ignores) : undefined;
  const sentence = told?.kind === 'unknown' ? told.sentence : sentences('No prediction.', why);
  return {
    fate: 'unknown',
    verdict: { kind: 'unknown', harm: 'unknown', sentence },
    news: sentence,
    warnings: [finding],
  };
}

function tellStep(analysis: Analysis, step: number, ignores?: IgnoreFinding): ObjectOutcome {
  const verdict = verdictAt(analysis, step, ignores);
  if (verdict.kind === 'unknown') return { fate: 'unknown', verdict, news: verdict.sentence, warnings: [] };
  const situation = situationOf(analysis, step);
  const warnings = warningsIn(situation).filter(({ severity, code }) => severity === 'warning' && !ignores?.(code));
  return { verdict, ...tellNews(situation, verdict, warnings), warnings: warnings.map(toFinding) };
}

function tellNews(
  situation: Situation,
  verdict: Verdict,
  warnings: readonly DetailedFinding[],
): Pick<ObjectNews, 'fate' | 'news'> {
  const { trace, live } = situation;
  const worst = warnings.find(isHarm)?.title;
  if (!trace) return { fate: 'live', news: 'Nothing is sent to it' };
  if (verdict.harm === 'refused') return { fate: 'refused', news: verdict.sentence.replace(/^\w+[:.] /, '') };
  if (trace.skipped) return { fate: 'skipped', news: worst ?? trace.skipped };
  if (runsAsHook(situation)) return { fate: 'recreated', news: worst ?? 'A hook, which runs on every release' };
  if (trace.recreated) return { fate: 'recreated', news: worst ?? trace.recreated };
  if (live.value === undefined) return { fate: 'created', news: worst ?? 'New' };
  if (verdict.harm === 'relabelled') return { fate: 'relabelled', news: 'Only version labels change' };
  if (realChanges(situation).length === 0) return { fate: 'unchanged', news: worst ?? 'Unchanged' };
  return { fate: 'changed', news: worst ?? `Would ${describeEffects(situation)}` };
}

/** A release at a glance: how many objects meet each fate, and like news together, worst first. */
export function explainPlan(objects: readonly ObjectNews[]): PlanExplanation {
  const fates = Object.keys(FATES) as ObjectFate[];
  const counts = Object.fromEntries(fates.map((fate) => [fate, 0])) as Record<ObjectFate, number>;
  for (const { fate } of objects) counts[fate]++;
  const groups = groupsOf(objects.entries(), ([, { fate, verdict, news }]) => `${fate} ${verdict.harm} ${news}`)
    .map((group) => {
      const [[, { fate, verdict, news }]] = group;
      return { fate, harm: verdict.harm, news, objects: group.map(([index]) => index) };
    })
    .sort(
      (left, right) =>
        HARMS.indexOf(left.harm) - HARMS.indexOf(right.harm) || fates.indexOf(left.fate) - fates.indexOf(right.fate),
    );
  const warned = objects.filter(({ verdict }) => verdict.harm === 'harmful').length;
  const tally = fates.flatMap((fate) => (counts[fate] > 0 ? `${counts[fate]} ${FATES[fate]}` : []));
  const sentence = sentences(
    fullStop(`${count(objects.length, 'object')}${tally.length > 0 ? ': ' : ''}${tally.join(', ')}`),
    warned > 0 && `${warned} with a warning.`,
  );
  const worst = objects[groups[0]?.objects[0] ?? 0]?.verdict ?? { kind: 'unknown', harm: 'unknown' };
  const kind = worst.kind === 'ownership' && counts.live < objects.length ? 'ok' : worst.kind;
  return { verdict: { kind, harm: worst.harm, sentence }, counts, groups };
}
