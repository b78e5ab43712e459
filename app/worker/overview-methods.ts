// What the page asks about all the objects of a release together.

import { clusterOf } from '../../core/cluster/cluster.ts';
import { Refusal } from '../../core/cluster/refusal.ts';
import { explainObject, explainPlan, type ObjectFate, type ObjectNews } from '../../core/explain/explain-plan.ts';
import type { PlanRemedies } from '../../core/explain/remedies/remedies-for-plan.ts';
import type { Verdict } from '../../core/explain/report.ts';
import type { PlannedObject } from '../../core/release/plan.ts';
import { CONCERNS } from '../../core/survey/concerns.ts';
import { describeSurvey, type Survey, type SurveyedObject, surveyObject, surveyOf } from '../../core/survey/survey.ts';
import { valueIfReadable } from '../../core/text/read-value.ts';
import { groupBy } from '../../core/value/group-by.ts';
import { analysisOf, currentPlan, currentRelease } from './mirror.ts';

export type ListedObject = Pick<ObjectNews, 'kind' | 'namespace' | 'name' | 'step' | 'managers'>;

/** Objects with the same news. */
export interface ObjectGroup extends Pick<Verdict, 'kind' | 'harm'> {
  title: string;
  news: string;
  /** Nothing in it needs a look. */
  folded: boolean;
  items: readonly { object: number; note?: string }[];
}

export interface ReleaseOverview {
  verdict: Verdict;
  objects: readonly ListedObject[];
  /** Worst first. */
  groups: readonly ObjectGroup[];
  /** Present if nothing is sent to any object. */
  survey?: SurveyView;
}

export interface SurveyView extends Pick<Survey, 'kinds' | 'managers'> {
  /** The managers by colour. */
  palette: readonly string[];
}

const TITLES: Record<ObjectFate, string> = {
  unknown: 'No prediction',
  refused: 'Refused',
  deleted: 'Deleted',
  recreated: 'Recreated',
  created: 'Created',
  changed: 'Changed',
  relabelled: 'Relabelled',
  kept: 'Kept',
  skipped: 'Skipped',
  unchanged: 'Unchanged',
  live: 'Live only',
};

/** A click or a keystroke waits for no more than one such slice of a large release. */
const SLICE_MS = 25;

// The plan keeps the very same object for as long as nothing that it depends on has changed.
const explained = new WeakMap<PlannedObject, ObjectNews>();
const surveyed = new WeakMap<PlannedObject, SurveyedObject>();

/** Works for one slice, and gives the number of objects that are done until that is all of them. */
export function overview(_: undefined): ReleaseOverview | number {
  const isSurvey = currentPlan().objects.every(({ fate }) => fate === 'live-only');
  return isSurvey
    ? inSlices(surveyed, surveyPlanned, surveyOverview)
    : inSlices(explained, (planned, index) => explainObject(planned, analysisOf(index)), planOverview);
}

function inSlices<Each>(
  known: WeakMap<PlannedObject, Each>,
  work: (planned: PlannedObject, index: number) => Each,
  finish: (all: Each[]) => ReleaseOverview,
): ReleaseOverview | number {
  const until = performance.now() + SLICE_MS;
  const { objects } = currentPlan();
  for (const [index, planned] of objects.entries()) {
    if (known.has(planned)) continue;
    known.set(planned, work(planned, index));
    if (performance.now() > until) return index + 1;
  }
  return finish(objects.map((planned) => known.get(planned) as Each));
}

function planOverview(all: ObjectNews[]): ReleaseOverview {
  const { verdict, groups } = explainPlan(all);
  return {
    verdict,
    objects: all.map(({ kind, namespace, name, step, managers }) => ({ kind, namespace, name, step, managers })),
    groups: groups.map(({ fate, harm, news, objects }) => ({
      kind: (all[objects[0] ?? 0] as ObjectNews).verdict.kind,
      harm,
      title: TITLES[fate],
      // The title has said so.
      news: news.replace(/^(?:No prediction|Unchanged|New)(?:[:.] |$)/, ''),
      folded: (harm === 'relabelled' || harm === 'none') && objects.length > 1,
      items: objects.map((object) => ({ object })),
    })),
  };
}

function surveyPlanned({ scenario: { live, crds = [], cluster }, label }: PlannedObject): SurveyedObject {
  const schemas = crds.map((crd) => valueIfReadable(crd) ?? null);
  try {
    return surveyObject(clusterOf(cluster?.version, schemas), valueIfReadable(live) ?? null);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // It stays in the list, and its panes show the mistake.
    return { group: '', kind: 'Unreadable', namespace: '', name: label, managers: [], concerns: [] };
  }
}

function surveyOverview(all: SurveyedObject[]): ReleaseOverview {
  const survey = surveyOf(all, { crds: currentRelease().crds.map((crd) => valueIfReadable(crd) ?? null) });
  const concerns = [...groupBy(survey.concerns, ({ code }) => code)].map(
    ([code, alike]): ObjectGroup => ({
      kind: 'ok',
      harm: 'harmful',
      title: CONCERNS[code].title,
      news: CONCERNS[code].detail,
      folded: false,
      items: alike.map(({ object, sentence }) => ({ object, note: sentence })),
    }),
  );
  const outcome = { kind: 'ownership', harm: 'none' } as const;
  const items = all.map(({ managers }, object) => ({
    object,
    note: managers.map(({ manager }) => manager).join(', '),
  }));
  return {
    verdict: { ...outcome, sentence: describeSurvey(survey) },
    objects: all.map(({ kind, namespace, name, managers }) => {
      return { kind, namespace, name, step: 0, managers: managers.map(({ manager }) => manager) };
    }),
    groups: [...concerns, { ...outcome, title: 'Objects', news: '', folded: false, items }],
    survey: { kinds: survey.kinds, managers: survey.managers, palette: currentPlan().managers },
  };
}

export async function planOfFixes(_: undefined): Promise<PlanRemedies> {
  const { remediesForPlan } = await import('../../core/explain/remedies/remedies-for-plan.ts');
  const isRefused = (planned: PlannedObject): boolean => explained.get(planned)?.fate === 'refused';
  return remediesForPlan(
    currentPlan().objects.map((planned, index) => (isRefused(planned) ? analysisOf(index) : undefined)),
  );
}
