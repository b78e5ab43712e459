import { isWrite, OPS } from '../../clients/ops.ts';
import { describeConflict } from '../../explain/conflicts.ts';
import { explainObject, explainPlan, type ObjectNews } from '../../explain/explain-plan.ts';
import { type Analysis, analyse, situationOf } from '../../explain/facts/analyse.ts';
import { refusingConflicts } from '../../explain/facts/situation.ts';
import { findingsOf, toFinding } from '../../explain/findings/findings-of.ts';
import { quoteValue } from '../../explain/name-fields.ts';
import { labelOwner } from '../../explain/name-owners.ts';
import { code, count, fullStop, listOf, sentences } from '../../explain/phrases.ts';
import type { ConflictReport, Finding, Harm, Verdict } from '../../explain/report.ts';
import { type IgnoreFinding, verdictAt } from '../../explain/verdict.ts';
import type { Plan, PlannedObject } from '../../release/plan.ts';
import { missesOf } from '../../scenario/expectations.ts';
import { groupsOf } from '../../value/group-by.ts';
import {
  type FixOptions,
  fixesForFinding,
  fixesForRelease,
  fixesForStep,
  type ReportedFix,
  type ReportedFixes,
} from './fixes.ts';

// What is worth saying about a release, chosen and masked once. The terminal and Markdown only lay it out.

/** One object of a plan, run. */
export interface JudgedObject {
  planned: PlannedObject;
  analysis: Analysis;
  news: ObjectNews;
  /** A sentence for each way in which a step is not as its `expect` says. */
  misses: readonly string[];
  /** The step states its outcome, and has it. A refusal is then no failure. */
  isExpected: boolean;
  ignores?: IgnoreFinding;
}

export interface ReleaseReport extends ReportedFixes {
  /** Worst first. Objects to which nothing of note happens are only counted in the summary. */
  sections: readonly ReportSection[];
  summary: Verdict;
}

/** Objects with like news. */
export interface ReportSection {
  /** Indexes into the plan. */
  objects: readonly number[];
  harm: Harm;
  title: string;
  /** For a lone object, one for each step. */
  verdicts: readonly { step?: string; sentence: string; harm: Harm }[];
  /** The object that the rest is about, where there are several. */
  example?: string;
  conflicts: readonly (Omit<ConflictReport, 'topic'> & { owner: string })[];
  moreConflicts: number;
  serverMessage?: string;
  findings: readonly ReportedFinding[];
  misses: readonly string[];
}

export interface ReportedFinding extends Pick<Finding, 'code' | 'severity' | 'title' | 'detail' | 'at'> {
  fixes: readonly ReportedFix[];
}

/** The plan's own lines go into the summary. Its version is told only beside news. */
export type ReportOptions = FixOptions & Partial<Pick<Plan, 'recognised' | 'versionReason' | 'problems'>>;

const MOST_NAMES = 20;
const MOST_CAVEATS = 3;
const MOST_CONFLICTS = 20;
const MOST_MESSAGE_LINES = 20;
/** Each fix costs several runs. */
const MOST_FIXED_FINDINGS = 5;

export function judgeObject(
  planned: PlannedObject,
  { ignores, step = planned.scenario.steps.length }: { ignores?: IgnoreFinding; step?: number } = {},
  analysis = analyse(planned.scenario),
): JudgedObject {
  const news = explainObject(planned, analysis, { ignores, step });
  const misses = analysis.traces.flatMap((trace, index) =>
    missesOf(trace).map(
      ({ what, expected, actual }) =>
        `Step ${index + 1}, ${what}: expected ${quoteValue(expected)}, but it is ${quoteValue(actual)}.`,
    ),
  );
  const judged = planned.scenario.steps[step - 1];
  const isExpected = isWrite(judged) && judged.expect?.outcome !== undefined && misses.length === 0;
  return { planned, analysis, news, misses, isExpected: isExpected && news.fate !== 'unknown', ignores };
}

export function reportOn(objects: readonly JudgedObject[], options: ReportOptions): ReleaseReport {
  const { masker, recognised, versionReason, problems = [] } = options;
  const { verdict, groups } = explainPlan(objects.map(({ news }) => news));
  const at = (index: number): JudgedObject => objects[index] as JudgedObject;
  const isLone = objects.length === 1;
  // Objects with the same worst news may still differ in their other warnings.
  const likeness = ({ misses, news }: JudgedObject): string =>
    [...misses, ...news.warnings.map(({ title }) => title)].join();
  const alike = groups.flatMap((group) =>
    groupsOf(
      group.objects.filter((index) => hasNews(at(index), isLone)),
      (index) => likeness(at(index)),
    ),
  );
  const refused = objects.map(({ news, isExpected, analysis }) =>
    news.fate === 'refused' && !isExpected ? analysis : undefined,
  );
  const caveats = problems.slice(0, MOST_CAVEATS).map(({ message }) => masker.sentence(message));
  return {
    sections: alike.map((indexes) => sectionOn(indexes, indexes.map(at), isLone, options)),
    ...(isLone && refused[0]
      ? fixesForStep(refused[0], at(0).news.step, options)
      : fixesForRelease(refused, (indexes) => nameObjects(indexes.map(at), 3), options)),
    // What was recognised names only managers and fields.
    summary: {
      ...verdict,
      sentence: sentences(
        verdict.sentence,
        tellExpectations(objects),
        recognised,
        alike.length > 0 && versionReason,
        ...caveats,
      ),
    },
  };
}

function hasNews(object: JudgedObject, isLone: boolean): boolean {
  const { news, misses, isExpected, analysis } = object;
  if (misses.length > 0) return true;
  if (isExpected) return false;
  if (news.warnings.length > 0 || (news.verdict.harm !== 'none' && news.verdict.harm !== 'relabelled')) return true;
  // Whoever asks about one object wants its notes too.
  return isLone && (news.fate !== 'unchanged' || analysis.traces.length > 1 || findingsFor(object, true).length > 0);
}

function tellExpectations(objects: readonly JudgedObject[]): string | false {
  const misses = objects.reduce((sum, object) => sum + object.misses.length, 0);
  if (misses > 0) return `${count(misses, 'expectation is', 'expectations are')} not met.`;
  const states = ({ planned }: JudgedObject): boolean =>
    planned.scenario.steps.some((step) => isWrite(step) && step.expect);
  return objects.some(states) && 'Every expectation is met.';
}

function sectionOn(indexes: number[], alike: JudgedObject[], isLone: boolean, options: ReportOptions): ReportSection {
  const { masker, everyFix } = options;
  const object = alike[0] as JudgedObject;
  const { planned, analysis, news } = object;
  const situation = situationOf(analysis, news.step);
  const { kind, harm, sentence } = news.verdict;
  const conflicts = kind === 'conflict' ? refusingConflicts(situation) : [];
  const findings = findingsFor(object, isLone);
  const message = kind === 'rejected' ? situation.trace?.refusal?.message : undefined;
  // What a finding below says in the same words is not said twice.
  const unsaid = findings
    .filter(({ severity }) => severity === 'warning' || (severity === 'error' && kind === 'rejected'))
    .flatMap(({ title, detail }) => [fullStop(title), ...detail.split('\n')])
    .reduce((rest, said) => rest.replace(said, '').trim(), alike.length > 1 ? fullStop(news.news) : sentence);
  const verdict = unsaid || fullStop(sentence.split(/\W/, 1)[0] ?? '');
  const isDetailed = conflicts.length > 0 || findings.some(({ paths }) => paths.length > 0);
  const maskAll = (lines?: readonly string[]): string[] | undefined => lines?.map(masker.text);
  return {
    objects: indexes,
    harm,
    title: masker.sentence(nameObjects(alike, MOST_NAMES)),
    verdicts: isLone ? verdictsOfSteps(object, options) : [{ harm, sentence: masker.sentence(verdict) }],
    ...(alike.length > 1 && isDetailed && { example: masker.sentence(planned.label) }),
    conflicts: conflicts.slice(0, MOST_CONFLICTS).map((conflict) => {
      const { path, live, yours, lost, gained, story } = describeConflict(situation, conflict);
      return {
        path: masker.text(path),
        owner: labelOwner(conflict.owner),
        live: masker.text(live),
        yours: masker.text(yours),
        lost: maskAll(lost),
        gained: maskAll(gained),
        story: masker.sentence(story),
      };
    }),
    moreConflicts: Math.max(0, conflicts.length - MOST_CONFLICTS),
    serverMessage: message && masker.sentence(message.split('\n', MOST_MESSAGE_LINES).join('\n')),
    findings: findings.map(({ code, severity, title, detail, at, topic }, rank) => {
      // The fixes for a refusal's causes are those of the whole step, and come before any other.
      const isWanted = everyFix ? severity !== 'error' : severity === 'warning' && kind === 'ok';
      const isFixed = isLone && topic && isWanted && rank < MOST_FIXED_FINDINGS;
      const fixes = isFixed ? fixesForFinding(analysis, news.step, topic, options) : [];
      return { code, severity, title: masker.sentence(title), detail: masker.sentence(detail), at, fixes };
    }),
    misses: object.misses.map(masker.sentence),
  };
}

/** A kind is named once for each run of its objects: "Service shop/web, shop/cache and Secret shop/web". */
function nameObjects(objects: readonly JudgedObject[], most: number): string {
  const names = objects.map(({ planned: { label }, news: { kind } }, index) =>
    kind === objects[index - 1]?.news.kind && label.startsWith(`${kind} `) ? label.slice(kind.length + 1) : label,
  );
  return listOf(names, String, most);
}

/** Worst first, without those that are ignored. */
export function findingsFor(
  { planned, analysis, news, ignores }: JudgedObject,
  withNotes: boolean,
): readonly Finding[] {
  // The scenario of such an object does not show what happens to it.
  if (planned.fate === 'deleted' || planned.fate === 'kept' || (planned.fate === 'missing' && !planned.scenario.error))
    return news.warnings;
  if (!withNotes && news.verdict.kind === 'ok') return news.warnings;
  const { findings } = findingsOf(analysis, news.step);
  return findings.filter(({ severity, code }) => (withNotes || severity !== 'note') && !ignores?.(code)).map(toFinding);
}

function verdictsOfSteps(
  { planned, analysis, news, ignores }: JudgedObject,
  { masker, recognised }: ReportOptions,
): ReportSection['verdicts'] {
  const steps = planned.scenario.steps.slice(0, news.step);
  // The summary says how a release is sent.
  if (steps.length <= (recognised ? 1 : 0))
    return [{ harm: news.verdict.harm, sentence: masker.sentence(news.verdict.sentence) }];
  return steps.map((step, index) => {
    const { harm, sentence } = index === steps.length - 1 ? news.verdict : verdictAt(analysis, index + 1, ignores);
    const writer = isWrite(step) ? ` as ${code(step.manager)}${step.force ? ', forced' : ''}` : '';
    const label = `${steps.length > 1 ? `${index + 1}. ` : ''}${OPS[step.op].label}${writer}`;
    return { step: masker.sentence(label), harm, sentence: masker.sentence(sentence) };
  });
}
