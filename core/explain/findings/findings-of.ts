import { formatPath } from '../../fieldpath/path.ts';
import { findMistakes } from '../../release/mistakes.ts';
import { type Analysis, situationOf } from '../facts/analyse.ts';
import type { Situation } from '../facts/situation.ts';
import type { Finding, Topic } from '../report.ts';
import { findAtomic, findEqualValues, findSelfConflict } from './conflict-causes.ts';
import { findDeleted, findReset } from './deleted.ts';
import type { DetailedFinding, FindingCheck } from './finding.ts';
import { findKept, findLeftBehind, findRestored, findStringData } from './kept.ts';
import { findDuplicates, findReordered, findRestart } from './lists.ts';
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
import { findRefusals } from './refusal.ts';
import { findMigration, findTaken, findToolHabits } from './takeover.ts';
import { findUncertain } from './uncertain.ts';

/** Every check, the most harmful first. To add a finding, write a check and list it here. */
const CHECKS: readonly FindingCheck[] = [
  findRefusals,
  findReset,
  findDeleted,
  findLostToVersion,
  findAtomic,
  findStringData,
  findKept,
  findLeftBehind,
  findRestored,
  findNulls,
  findIgnored,
  findIgnoredRewrite,
  findUnknownDropped,
  findDuplicates,
  findSelfConflict,
  findEqualValues,
  findToolHabits,
  findReordered,
  findUncertain,
  findRestart,
  findMigration,
  findTaken,
  findRespelled,
  findOwnedButAbsent,
];

const SEVERITIES = ['error', 'warning', 'note'];
const known = new WeakMap<Situation, readonly DetailedFinding[]>();

export function findingsIn(situation: Situation): readonly DetailedFinding[] {
  const found = known.get(situation) ?? worstFirst(CHECKS.flatMap((check) => check(situation)));
  known.set(situation, found);
  return found;
}

export function worstFirst<Item extends Pick<DetailedFinding, 'severity'>>(items: readonly Item[]): Item[] {
  return items.toSorted((left, right) => SEVERITIES.indexOf(left.severity) - SEVERITIES.indexOf(right.severity));
}

/** All findings of a step, worst first. A mistake in the input that allows no prediction leaves only the mistakes. */
export function findingsOf(
  analysis: Analysis,
  step: number,
): { findings: DetailedFinding[]; blocker: DetailedFinding | undefined } {
  const { findings, blocker } = checkInput(analysis, step);
  const predicted = blocker ? [] : [...findingsIn(situationOf(analysis, step)), ...comparePastedError(analysis, step)];
  return { findings: worstFirst([...findings, ...predicted]), blocker };
}

export function findingTopic({ code, paths, goal }: DetailedFinding): Topic | undefined {
  return goal && `${code}:${formatPath(paths[0] ?? [])}`;
}

export function toFinding(finding: DetailedFinding): Finding {
  const { code, severity, title, detail, at } = finding;
  const topic = findingTopic(finding);
  return { code, severity, title, detail, ...(at && { at }), ...(topic && { topic }) };
}

interface InputCheck {
  findings: DetailedFinding[];
  /** The mistake that allows no prediction. */
  blocker: DetailedFinding | undefined;
}

export function checkInput({ scenario, start }: Analysis, step: number): InputCheck {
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
