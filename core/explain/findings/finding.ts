import type { Entry } from '../../cluster/managed-fields.ts';
import type { Cause } from '../../cluster/refusal.ts';
import type { Path } from '../../fieldpath/path.ts';
import type { Situation } from '../facts/situation.ts';
import type { Finding, LineMark, Pane } from '../report.ts';

/** A finding, with what is needed to mark it and to try remedies on it. */
export interface DetailedFinding extends Omit<Finding, 'field' | 'topic'> {
  /** The fields that it is about. The first is where the finding leads. */
  paths: readonly Path[];
  /** The owners that stand in the way. */
  owners?: readonly Entry[];
  causes?: readonly Cause[];
  remarks?: readonly Remark[];
  /** What a remedy must achieve. Without it, none is looked for. */
  goal?: RemedyGoal;
  /** What is lost if a forced preview becomes real, for remedies to repeat. */
  loss?: string;
  /** What to do when no remedy works. */
  otherwise?: string;
}

/**
 * `accepted`: the server no longer objects to the fields. `gone`: they end up absent. `unchanged`: they keep their live
 * values. `cleared`: the step no longer has this finding. `preview`: the remedy only shows what would happen.
 */
export type RemedyGoal = 'accepted' | 'gone' | 'unchanged' | 'cleared' | 'preview';

export interface Remark {
  pane: Pane;
  path: Path;
  mark: LineMark;
}

export type FindingCheck = (situation: Situation) => DetailedFinding[];

export function remarksOn(pane: Pane, paths: readonly Path[], mark: LineMark): Remark[] {
  return paths.map((path) => ({ pane, path, mark }));
}
