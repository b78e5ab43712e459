import type { Owner } from '../cluster/managed-fields.ts';
import { formatPath } from '../fieldpath/path.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { describeConflict } from './conflicts.ts';
import { describeChange } from './effects.ts';
import { type Analysis, analyse, situationOf } from './facts/analyse.ts';
import { refusingConflicts } from './facts/situation.ts';
import { findingsOf, toFinding } from './findings/findings-of.ts';
import { remediesFor } from './remedies/remedies-for.ts';
import type { Remedies } from './remedies/remedy.ts';
import type { ChangeReport, ConflictReport, Finding, Topic, Verdict } from './report.ts';
import { verdictAt } from './verdict.ts';

/** All that is said about one step, as plain data. Its own `remedies` are for every conflict and refusal at once. */
export interface StepExplanation extends Remedies {
  verdict: Verdict;
  conflicts: readonly (ConflictReport & { owner: Owner })[];
  changes: readonly ChangeReport[];
  /** Worst first. The remedies for a refusal's causes are the step's own. */
  findings: readonly (Omit<Finding, 'paths' | 'topic'> & Remedies & { paths: readonly string[] })[];
  /** The server's own words, for a conflict or a refusal. */
  serverMessage?: string;
}

/** Explains every step, with remedies that have been tried. A scenario without steps has its live object explained. */
export function explainScenario(scenario: Scenario): { steps: StepExplanation[] } {
  const analysis = analyse(scenario);
  const numbers = scenario.steps.length > 0 ? scenario.steps.map((_, index) => index + 1) : [0];
  return { steps: numbers.map((step) => explainStep(analysis, step)) };
}

/** Remedies cost several runs each, so a step has them tried for its worst findings only. */
const MOST_TOPICS = 10;

export function explainStep(analysis: Analysis, step: number): StepExplanation {
  const { findings, blocker } = findingsOf(analysis, step);
  const situation = situationOf(analysis, step);
  const result = blocker ? undefined : situation.trace?.result;
  const tried = (topic: Topic | undefined | false): Remedies =>
    topic ? remediesFor(analysis, step, topic) : { remedies: [] };
  const conflicts = blocker ? [] : refusingConflicts(situation);
  return {
    verdict: verdictAt(analysis, step),
    conflicts: conflicts.map((conflict) => ({ ...describeConflict(situation, conflict), owner: conflict.owner })),
    changes: blocker ? [] : situation.changes.map(describeChange),
    findings: findings.map((finding, rank) => {
      const { topic, ...told } = toFinding(finding);
      return {
        ...told,
        paths: finding.paths.map(formatPath),
        ...tried(!finding.causes && rank < MOST_TOPICS && topic),
      };
    }),
    ...(result && result.outcome !== 'ok' ? { serverMessage: result.message, ...tried('all') } : { remedies: [] }),
  };
}
