import { OPS } from '../clients/ops.ts';
import { ownerId } from '../cluster/managed-fields.ts';
import { type Analysis, situationOf } from '../explain/facts/analyse.ts';
import { defaultsAmong, type OwnedValue } from '../explain/facts/ownership.ts';
import { pathKey } from '../explain/facts/paths.ts';
import { type Situation, situationAt } from '../explain/facts/situation.ts';
import { findingsOf } from '../explain/findings/findings-of.ts';
import { distinguishOwners } from '../explain/name-owners.ts';
import type { Pane } from '../explain/report.ts';
import { UNTRACKED } from '../server/ledger.ts';
import { valueIfReadable } from '../text/read-value.ts';
import { isList, isMap, type Value } from '../value/value.ts';
import { type Alignment, align, type LegendEntry, pathOf, type Slot } from './align.ts';
import type { Layout, TextMasker } from './layout.ts';
import { followPatch, placeOperations } from './place-operations.ts';
import { remarksOf } from './remarks.ts';

/** One step with all its lines in place, before any is folded or printed. */
export interface AlignedStep extends Alignment, Pick<Layout, 'owners' | 'mergedShows' | 'filled'> {
  /** A body that has no place among the object's fields. */
  aside: Value | undefined;
  defaultedIn: (slot: Slot) => Pane | undefined;
}

export const UNMASKED: TextMasker = { text: String, sentence: String };

/** Unfolding, searching and selecting all ask about the same step again. */
const latest = new WeakMap<Analysis, { step: number; masker: TextMasker; aligned: AlignedStep }>();

export function alignStep(analysis: Analysis, step: number, masker = UNMASKED): AlignedStep {
  const known = latest.get(analysis);
  const aligned = known?.step === step && known.masker === masker ? known.aligned : alignAnew(analysis, step, masker);
  latest.set(analysis, { step, masker, aligned });
  return aligned;
}

function alignAnew(analysis: Analysis, step: number, masker: TextMasker): AlignedStep {
  const { findings, blocker } = findingsOf(analysis, step);
  const trace = analysis.traces[step - 1];
  // A mistake allows no prediction, but the inputs can still be seen side by side.
  const situation = blocker ? situationAt(trace?.before ?? analysis.start) : situationOf(analysis, step);
  const { live, merged, conflicts, shows } = situation;
  const { manifest } = situationOf(analysis, step);
  const body = trace && 'body' in trace.step ? valueIfReadable(trace.step.body) : undefined;
  const isJsonPatch = trace && OPS[trace.step.op].body === 'operations';
  // A patch that fails has no result to stand beside, and one to /scale is about another object.
  const hasRows = isJsonPatch && merged.value !== undefined && situation.step?.subresource !== 'scale';
  const patch = hasRows && isMap(live.value) && isList(body) ? followPatch(live.value, body, masker) : undefined;
  const applied = manifest.value ?? patch?.patched ?? (blocker && !isJsonPatch && isMap(body) ? body : undefined);

  const named = distinguishOwners(analysis, [
    ...live.entries,
    ...conflicts.map(({ owner }) => owner),
    ...merged.entries,
  ]);
  const legend = new Map(named.map(({ id }, index) => [id, index]));
  const entriesOf = ({ entries }: OwnedValue): LegendEntry[] =>
    entries
      .flatMap((entry) => (entry.fields ? { owner: legend.get(ownerId(entry)) ?? 0, fields: entry.fields } : []))
      .sort((left, right) => left.owner - right.owner);
  const isKubernetes = !analysis.start.bareType;
  const alignment = align({
    type: live.value === undefined ? manifest.type : situation.type,
    live: live.value,
    applied,
    merged: merged.value,
    entries: { live: entriesOf(live), merged: entriesOf(merged) },
    untracked: isKubernetes ? UNTRACKED : undefined,
    ownersKnown: !blocker || live.entries.length > 0,
    remarks: remarksOf(situation, findings),
    leadingKeys: isKubernetes ? ['apiVersion', 'kind', 'metadata'] : [],
    masker,
  });
  const { fieldCounts } = alignment;
  return {
    ...alignment,
    news: patch ? placeOperations(patch, alignment) : alignment.news,
    owners: named.map((owner, index) => ({
      ...owner,
      fieldCount: { live: fieldCounts.live[index] ?? 0, merged: fieldCounts.merged[index] ?? 0 },
    })),
    mergedShows: shows,
    filled: { live: live.value !== undefined, applied: applied !== undefined, merged: merged.value !== undefined },
    aside: applied === undefined ? (body ?? undefined) : undefined,
    defaultedIn: defaultFinder(situation, alignment.lines),
  };
}

/** Finding the defaults means decoding the whole object again, so it waits until an unowned line is printed. */
function defaultFinder(situation: Situation, lines: readonly Slot[]): AlignedStep['defaultedIn'] {
  const pane = situation.shows === 'nothing' ? 'live' : 'merged';
  const isUnowned = (slot: Slot): boolean => slot.role === 'key' && slot[`${pane}Owners`]?.length === 0;
  let defaults: Set<string> | undefined;
  return (slot) => {
    if (!isUnowned(slot) || situation[pane].entries.length === 0) return undefined;
    defaults ??= new Set(
      defaultsAmong(situation.resource, situation[pane], lines.filter(isUnowned).map(pathOf)).map(pathKey),
    );
    return defaults.has(pathKey(pathOf(slot))) ? pane : undefined;
  };
}
