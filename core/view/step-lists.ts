import { ownerId } from '../cluster/managed-fields.ts';
import { describeConflict } from '../explain/conflicts.ts';
import { describeChange } from '../explain/effects.ts';
import { type Analysis, situationOf } from '../explain/facts/analyse.ts';
import { refusingConflicts } from '../explain/facts/situation.ts';
import type { Path } from '../fieldpath/path.ts';

/** A step's conflicts and changes in words. `at` leads to the row of each. */
export interface StepLists {
  conflicts: readonly (ReturnType<typeof describeConflict> & { at: Path; ownerId: string })[];
  changes: readonly (ReturnType<typeof describeChange> & { at: Path })[];
  /** The server's own words, for a conflict or a refusal. */
  serverMessage?: string;
}

export function listsOf(analysis: Analysis, step: number): StepLists {
  const situation = situationOf(analysis, step);
  const result = situation.trace?.result;
  return {
    conflicts: refusingConflicts(situation).map((conflict) => ({
      ...describeConflict(situation, conflict),
      at: conflict.at,
      ownerId: ownerId(conflict.owner),
    })),
    changes: situation.changes.map((change) => ({ ...describeChange(change), at: change.path })),
    ...(result && result.outcome !== 'ok' && { serverMessage: result.message }),
  };
}
