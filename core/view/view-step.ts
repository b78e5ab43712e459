import { isWrite, OPS, type OpFacts } from '../clients/ops.ts';
import { type Analysis, situationOf } from '../explain/facts/analyse.ts';
import { refusingConflicts } from '../explain/facts/situation.ts';
import { findingsOf, toFinding } from '../explain/findings/findings-of.ts';
import type { Finding, Pane, Topic } from '../explain/report.ts';
import type { Path } from '../fieldpath/path.ts';
import { readDocuments } from '../text/read-value.ts';
import type { Value } from '../value/value.ts';
import { layOut } from './lay-out.ts';
import type { Layout, Unfolding } from './layout.ts';
import { nearestPresent } from './remarks.ts';

/** All that the page shows of one step before anything is asked for. */
export interface StepView {
  layout: Layout;
  /** What the step's body is. */
  sends?: OpFacts['body'];
  conflictCount: number;
  changeCount: number;
  /** Worst first. A refusal's causes and mistakes in the input are findings too. */
  findings: readonly PlacedFinding[];
  /** What a fix is recommended for: the refusal, or else the worst finding that has any. */
  topic?: Topic;
  /** The live object may exist, but is not at hand. So Merged holds only what the step would create. */
  lacksLive?: boolean;
  /** The panes whose text does not parse, as while it is half-typed. */
  unreadable: readonly Pane[];
}

export type PlacedFinding = Omit<Finding, 'paths'> & { path?: Path };

const ROWS_ON_A_LAPTOP = 20;

/** Steps count from 1, and 0 is the live object alone. */
export function viewStep(analysis: Analysis, step: number, unfolding: Unfolding = {}): StepView {
  const { findings: detailed, blocker } = findingsOf(analysis, step);
  const situation = situationOf(analysis, step);
  const findings = detailed.map((finding) => ({
    ...toFinding(finding),
    paths: undefined,
    path: finding.paths[0] && nearestPresent(situation, finding.paths[0]),
  }));
  const refused = !blocker && situation.trace && situation.trace.result.outcome !== 'ok';
  const sent = analysis.scenario.steps[step - 1];
  return {
    layout: layOut(analysis, step, { ...unfolding, screenRows: ROWS_ON_A_LAPTOP }),
    sends: sent && OPS[sent.op].body,
    conflictCount: blocker ? 0 : refusingConflicts(situation).length,
    changeCount: blocker ? 0 : situation.changes.length,
    findings,
    topic: refused ? 'all' : findings.find(({ severity, topic }) => topic && severity !== 'note')?.topic,
    unreadable: unreadablePanes(analysis, step),
  };
}

export function unreadablePanes({ scenario }: Analysis, step: number): Pane[] {
  const sent = scenario.steps[step - 1];
  const texts = { live: scenario.live, applied: sent && isWrite(sent) ? sent.body : undefined };
  return (['live', 'applied'] as const).filter((pane) => isUnreadable(texts[pane]));
}

function isUnreadable(text: Value | undefined): boolean {
  const parsed = typeof text === 'string' ? readDocuments(text) : undefined;
  return parsed !== undefined && (parsed.error !== undefined || parsed.documents.length > 1);
}
