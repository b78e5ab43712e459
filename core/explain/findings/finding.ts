import type { Entry } from '../../cluster/managed-fields.ts';
import type { Cause } from '../../cluster/refusal.ts';
import type { Path } from '../../fieldpath/path.ts';
import type { Situation } from '../facts/situation.ts';
import type { Finding, Pane } from '../report.ts';

/** A finding, with what is needed to mark it and to try remedies on it. */
export interface DetailedFinding extends Omit<Finding, 'topic'> {
  /** The owners that stand in the way. */
  owners?: readonly Entry[];
  causes?: readonly Cause[];
  remarks?: readonly Remark[];
  /** What a remedy must achieve. Without it, none is looked for. */
  goal?: RemedyGoal;
  /** The verdict of an accepted step repeats it. */
  inVerdict?: boolean;
  /** It limits what was checked. These words follow "Accepted,". */
  doubt?: string;
  /** What is lost if a forced preview becomes real, for remedies to repeat. */
  loss?: string;
  /** What to do when no remedy works. */
  otherwise?: string;
}

/**
 * `accepted`: the server no longer objects to the fields. `gone`: they end up absent, or at their defaults.
 * `unchanged`: they keep their live values. `cleared`: the step no longer has this finding.
 */
export type RemedyGoal = 'accepted' | 'gone' | 'unchanged' | 'cleared';

export interface Remark {
  pane: Pane;
  path: Path;
  mark: FieldMark;
}

/** What a finding has to say at a field. */
export interface FieldMark {
  /** A few words for the end of the line, such as "replaces 2 copies". */
  note?: string;
  /** A refusal's cause, in plain words. */
  error?: string;
  /** What cannot be known here, or is inferred. */
  uncertain?: string;
  /** The pasted error names the field. */
  named?: boolean;
}

export type FindingCheck = (situation: Situation) => DetailedFinding | DetailedFinding[] | undefined;

export function runChecks(checks: readonly FindingCheck[], situation: Situation): DetailedFinding[] {
  return checks.flatMap((check) => check(situation) ?? []);
}

/** How many fields a finding names where each one counts. Its `paths` has them all. */
export const MOST_NAMED = 40;

export function remarksOn(pane: Pane, paths: readonly Path[], mark: FieldMark): Remark[] {
  return paths.map((path) => ({ pane, path, mark }));
}
