import { OPS } from '../clients/ops.ts';
import { ownerId } from '../cluster/managed-fields.ts';
import { describeConflict, refusingConflicts } from '../explain/conflicts.ts';
import { describeChange } from '../explain/effects.ts';
import { type Analysis, situationOf } from '../explain/facts/analyse.ts';
import { ownedValue, type Situation, situationAt } from '../explain/facts/situation.ts';
import { findingsOf, toFinding } from '../explain/findings/findings-of.ts';
import { distinguishOwners } from '../explain/name-owners.ts';
import type { Pane, StepView } from '../explain/report.ts';
import { verdictOn } from '../explain/verdict.ts';
import type { Path } from '../fieldpath/path.ts';
import { pathAt } from '../merge/locate.ts';
import { fromPointer } from '../patch/diff-json-patch.ts';
import { typeOfStored } from '../scenario/run.ts';
import { readValue } from '../text/read-value.ts';
import { UnreadableText } from '../text/text-error.ts';
import { listIn, stringIn } from '../value/nested.ts';
import type { Value } from '../value/value.ts';
import { FieldNumbers } from './mark-lines.ts';
import { baseRemarks, type MarkedPane, markPane, type PaneInput, printedSource, typedSource } from './panes.ts';

/** All that the page paints for one step. Steps count from 1, and 0 is the live object alone. */
export function viewStep(analysis: Analysis, step: number): StepView {
  const { findings, blocker } = findingsOf(analysis, step);
  const situation = blocker
    ? situationAt(analysis.traces[step - 1]?.before ?? analysis.start)
    : situationOf(analysis, step);
  const { live, merged, conflicts, trace } = situation;
  const owners = distinguishOwners(analysis, [
    ...live.entries,
    ...conflicts.map(({ owner }) => owner),
    ...merged.entries,
  ]);
  const legend = new Map(owners.map(({ id }, index) => [id, index]));
  const numbers = new FieldNumbers();
  const remarks = [
    ...findings.flatMap((finding) => finding.remarks ?? []),
    ...(blocker ? [] : baseRemarks(situation, legend)),
  ];
  const inputs = paneInputs(analysis, step, situation);
  const mark = (pane: Pane): MarkedPane => {
    const showsUnowned = pane !== 'applied' && (!blocker || live.entries.length > 0);
    const input = {
      ...inputs[pane],
      showsUnowned,
      isKubernetes: !analysis.start.bareType,
      remarks: remarks.filter((remark) => remark.pane === pane),
    };
    return markPane(input, owners, numbers);
  };
  const [left, middle, right] = [mark('live'), mark('applied'), mark('merged')];
  const counted = (owner: number): Record<'live' | 'merged', number> => ({
    live: left.counts.get(owner) ?? 0,
    merged: right.counts.get(owner) ?? 0,
  });
  const typed = analysis.scenario.steps[step - 1];
  const unreadable =
    blocker && [analysis.scenario.live, typed && 'body' in typed ? typed.body : undefined].some(isUnreadable);
  return {
    verdict: verdictOn(situation, blocker),
    owners: owners.map((owner, index) => ({ ...owner, fieldCount: counted(index) })),
    unowned: counted(-1),
    panes: { live: left.document, applied: middle.document, merged: right.document },
    mergedShows: situation.shows,
    conflicts: refusingConflicts(situation).map((conflict) => ({
      ...describeConflict(situation, conflict),
      field: numbers.of(conflict.at),
      owner: legend.get(ownerId(conflict.owner)) ?? 0,
    })),
    changes: situation.changes.map((change) => ({ ...describeChange(change), field: numbers.of(change.path) })),
    findings: findings.map((finding) => ({
      ...toFinding(finding),
      ...(finding.paths[0] && { field: numbers.of(finding.paths[0]) }),
    })),
    fields: numbers.table(),
    ...(trace && trace.result.outcome !== 'ok' && { serverMessage: trace.result.message }),
    ...(unreadable && { unreadable }),
  };
}

function paneInputs(
  { scenario, start, traces }: Analysis,
  step: number,
  situation: Situation,
): Record<Pane, Pick<PaneInput, 'source' | 'side' | 'delta' | 'targets'>> {
  const { resource, type, live, merged, overlay, shows, preview } = situation;
  const trace = traces[step - 1];
  const body = trace && 'body' in trace.step ? trace.step.body : undefined;
  // A bare schema has no place for `managedFields`.
  const recorded = (world: Analysis['start'] | undefined): NonNullable<Analysis['start']['stored']>['entries'] =>
    start.bareType ? [] : (world?.stored?.entries ?? []);
  const pasted = step <= 1 && typeof scenario.live === 'string' ? typedSource(scenario.live) : undefined;
  const operations = trace && OPS[trace.step.op].body === 'operations' ? listIn(trace.body) : undefined;
  return {
    live: pasted
      ? { source: pasted, side: ownedValue(resource, typeOfStored(start), start.stored?.object, live.entries) }
      : { source: printedSource(live.value, recorded(trace?.before ?? start)), side: live },
    applied: {
      source: typeof body === 'string' ? typedSource(body) : printedSource(body, [], true),
      side: { type, value: undefined, entries: live.entries },
      targets: operations?.map((operation) => targetOf(situation, operation)),
    },
    merged: {
      source: printedSource(
        shows === 'nothing' ? undefined : overlay.value,
        shows === 'refused' ? [] : recorded(preview?.after),
      ),
      side: merged,
      delta: overlay.delta,
    },
  };
}

function targetOf({ type, live, merged }: Situation, operation: Value): Path {
  const object = stringIn(operation, 'op') === 'add' ? (merged.value ?? live.value) : live.value;
  return pathAt(type, object, fromPointer(stringIn(operation, 'path') ?? '', object));
}

function isUnreadable(valueOrText: Value | undefined): boolean {
  try {
    readValue(valueOrText);
    return false;
  } catch (error) {
    return error instanceof UnreadableText;
  }
}
