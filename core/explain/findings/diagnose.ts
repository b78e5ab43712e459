import { formatPath } from '../../fieldpath/path.ts';
import { type Analysis, situationOf } from '../facts/analyse.ts';
import type { Situation } from '../facts/situation.ts';
import type { Finding, Topic } from '../report.ts';
import { findAtomic, findEqualValues, findSelfConflict } from './conflict-causes.ts';
import { findDeleted, findReset } from './deleted.ts';
import type { Check, Diagnosis } from './diagnosis.ts';
import { findDuplicates } from './duplicates.ts';
import { findKept, findLeftBehind, findRestored } from './kept.ts';
import { checkInput } from './mistakes.ts';
import { findIgnored, findNulls, findOwnedButAbsent, findRespelled, findUnknownDropped } from './not-stored.ts';
import { comparePastedError } from './pasted-error.ts';
import { findRefusals } from './refusal.ts';
import { findIgnoredRewrite, findLostToVersion } from './rewrites.ts';
import { findReordered, findRestart } from './rollout.ts';
import { findStringData } from './secret.ts';
import { findMigration, findTaken, findToolHabits } from './takeover.ts';
import { findUncertain } from './uncertain.ts';

/** Every check, the most harmful first. To add a finding, write a check and list it here. */
const CHECKS: readonly Check[] = [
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
const known = new WeakMap<Situation, readonly Diagnosis[]>();

export function diagnose(situation: Situation): readonly Diagnosis[] {
  const found = known.get(situation) ?? worstFirst(CHECKS.flatMap((check) => check(situation)));
  known.set(situation, found);
  return found;
}

export function worstFirst<Item extends Pick<Diagnosis, 'severity'>>(items: readonly Item[]): Item[] {
  return items.toSorted((left, right) => SEVERITIES.indexOf(left.severity) - SEVERITIES.indexOf(right.severity));
}

/** All findings of a step, worst first. A mistake in the input that allows no prediction leaves only the mistakes. */
export function findingsOf(
  analysis: Analysis,
  step: number,
): { diagnoses: Diagnosis[]; blocker: Diagnosis | undefined } {
  const { findings, blocker } = checkInput(analysis, step);
  const predicted = blocker ? [] : [...diagnose(situationOf(analysis, step)), ...comparePastedError(analysis, step)];
  return { diagnoses: worstFirst([...findings, ...predicted]), blocker };
}

export function findingTopic({ code, paths, goal }: Diagnosis): Topic | undefined {
  return goal && `${code}:${formatPath(paths[0] ?? [])}`;
}

export function toFinding(diagnosis: Diagnosis): Finding {
  const { code, severity, title, detail, at } = diagnosis;
  const topic = findingTopic(diagnosis);
  return { code, severity, title, detail, ...(at && { at }), ...(topic && { topic }) };
}
