import { formatPath } from '../../fieldpath/path.ts';
import { findMistakes } from '../../release/mistakes.ts';
import { type Analysis, situationOf } from '../facts/analyse.ts';
import { remembered } from '../facts/remembered.ts';
import { perSituation } from '../facts/situation.ts';
import type { Finding, Topic } from '../report.ts';
import { findAtomic, findEqualValues, findLostLines, findSelfConflict } from './conflict-causes.ts';
import { findDeleted, findReset } from './deleted.ts';
import type { DetailedFinding, FindingCheck } from './finding.ts';
import { runChecks } from './finding.ts';
import { findRecreated, findRemovedParts, findRestart, findScaledDown } from './impact.ts';
import { findKept, findNotLetGo, findStringData } from './kept.ts';
import { findDuplicatesChanged, findDuplicatesKept, findReordered } from './lists.ts';
import {
  findIgnored,
  findIgnoredRewrite,
  findLostToVersion,
  findNulls,
  findOwnedButAbsent,
  findRespelled,
  findUnknownDropped,
} from './not-stored.ts';
import { comparePastedError } from './pasted-error.ts';
import { explainRefusal } from './refusal.ts';
import { findStillThere } from './still-there.ts';
import { findMigration, findTaken, findWritesAgain } from './takeover.ts';
import { findNewerFields, findUncertain } from './uncertain.ts';

export const findRefusals = perSituation((situation) =>
  situation.refusal ? explainRefusal(situation.refusal, situation) : [],
);

/** The checks that the verdict needs, the most harmful first. To add a finding, write a check and list it. */
const VERDICT_CHECKS: readonly FindingCheck[] = [
  findRefusals,
  findRecreated,
  findScaledDown,
  findReset,
  findRemovedParts,
  findDeleted,
  findLostToVersion,
  findAtomic,
  findLostLines,
  findWritesAgain,
  findStringData,
  findKept,
  findStillThere,
  findNotLetGo,
  findNulls,
  findIgnored,
  findIgnoredRewrite,
  findUnknownDropped,
  findDuplicatesChanged,
  findSelfConflict,
  findEqualValues,
  findReordered,
  findUncertain,
  findNewerFields,
];

/** The checks that give only notes. */
const NOTE_CHECKS: readonly FindingCheck[] = [
  findDuplicatesKept,
  findRestart,
  findMigration,
  findTaken,
  findRespelled,
  findOwnedButAbsent,
];

/** The findings that bear on the verdict, worst first: every error and warning, and a few notes. */
export const warningsIn = perSituation((situation) => {
  // What becomes of single fields is beside the point where the whole object goes.
  const checks = situation.trace?.recreated ? [findRefusals, findRecreated, findUncertain] : VERDICT_CHECKS;
  return worstFirst(runChecks(checks, situation));
});

export const findingsIn = perSituation((situation) => [
  ...warningsIn(situation),
  ...runChecks(situation.trace?.recreated ? [] : NOTE_CHECKS, situation),
]);

const SEVERITIES = ['error', 'warning', 'note'];

function worstFirst(findings: readonly DetailedFinding[]): DetailedFinding[] {
  return findings.toSorted((left, right) => SEVERITIES.indexOf(left.severity) - SEVERITIES.indexOf(right.severity));
}

/** All findings of a step, worst first. A mistake in the input that allows no prediction leaves only the mistakes. */
export function findingsOf(
  analysis: Analysis,
  step: number,
): { findings: DetailedFinding[]; blocker: DetailedFinding | undefined } {
  const { findings, blocker } = checkInput(analysis, step);
  const pasted = analysis.scenario.error && !blocker ? comparePastedError(analysis, step) : [];
  const predicted = blocker ? [] : [...findingsIn(situationOf(analysis, step)), ...pasted];
  return { findings: worstFirst([...findings, ...predicted]), blocker };
}

export function findingTopic({ code, paths, goal }: DetailedFinding): Topic | undefined {
  return goal && `${code}:${formatPath(paths[0] ?? [])}`;
}

export function toFinding(finding: DetailedFinding): Finding {
  const { code, severity, title, detail, paths, at } = finding;
  const topic = findingTopic(finding);
  return { code, severity, title, detail, paths, ...(at && { at }), ...(topic && { topic }) };
}

interface InputCheck {
  findings: DetailedFinding[];
  /** The mistake that allows no prediction. */
  blocker: DetailedFinding | undefined;
}

const inputChecksOf = remembered<Analysis, InputCheck[]>(() => []);

export function checkInput(analysis: Analysis, step: number): InputCheck {
  const checks = inputChecksOf(analysis);
  checks[step] ??= findInputMistakes(analysis, step);
  return checks[step];
}

function findInputMistakes({ scenario, start }: Analysis, step: number): InputCheck {
  const mistakes = findMistakes(scenario, step);
  const findings = mistakes.map(({ blocks: _, ...mistake }): DetailedFinding => ({ ...mistake, paths: [] }));
  const blocker = findings[mistakes.findIndex(({ blocks }) => blocks)];
  if (blocker || !start.unusable) return { findings, blocker };
  const unusable: DetailedFinding = {
    code: 'unusable',
    severity: 'error',
    title: 'The live object or its schema cannot be read',
    detail: start.unusable,
    paths: [],
  };
  return { findings: [unusable, ...findings], blocker: unusable };
}
