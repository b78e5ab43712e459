import type { Analysis } from '../explain/facts/analyse.ts';
import { findingsOf } from '../explain/findings/findings-of.ts';
import { childPosition, type Position } from '../text/position.ts';
import { readDocuments } from '../text/read-value.ts';
import { isList, type Value } from '../value/value.ts';
import { lineage, type Slot, subjectOf } from './align.ts';
import { alignStep } from './align-step.ts';

/** What an editor shows on one line of the text as typed, counted from 0. */
export interface TypedMark {
  line: number;
  /** The same field's line in the layout. */
  row?: number;
  /** The colour of the field's first owner. */
  colour?: number;
  conflict?: boolean;
  /** A mistake in the text, or why the value is refused. */
  mistake?: { severity: 'error' | 'warning'; text: string };
}

/** In a longer object, only the news is marked. */
const MOST_LINES = 3000;

export function typedMarks(analysis: Analysis, step: number, pane: 'live' | 'applied', text: string): TypedMark[] {
  const mistakes = findingsOf(analysis, step).findings.flatMap(({ at, severity, title }) =>
    at?.pane === pane && severity !== 'note' ? { line: at.line, mistake: { severity, text: title } } : [],
  );
  const { lines, news, owners } = alignStep(analysis, step);
  const root = readDocuments(text).documents[0]?.positions;
  const positions = new Map<Slot, Position | undefined>();
  const indexes = new Map<Slot, Map<Value | undefined, number>>();

  const operationAt = (slot: Slot): number | undefined =>
    pane === 'applied' ? (slot.operations ?? subjectOf(slot).operations)?.[0]?.index : undefined;
  const isWritten = (slot: Slot): boolean => slot[pane] !== undefined || operationAt(slot) !== undefined;

  function positionOf(slot: Slot): Position | undefined {
    const { parent, role, name } = slot;
    if (!parent) return root;
    const operation = operationAt(slot);
    if (operation !== undefined) return root && childPosition(root, operation);
    if (positions.has(slot)) return positions.get(slot);
    const list = parent[pane];
    if (isList(list) && !indexes.has(parent)) indexes.set(parent, new Map(list.map((item, index) => [item, index])));
    const above = positionOf(parent);
    const key = role === 'key' ? name : indexes.get(parent)?.get(slot[pane]);
    positions.set(slot, above && key !== undefined ? childPosition(above, key) : undefined);
    return positions.get(slot);
  }

  const slots =
    lines.length <= MOST_LINES ? lines : news.slice(0, MOST_LINES).map(({ slot }) => lines[slot.line] as Slot);
  const fields = slots.flatMap((slot): TypedMark | [] => {
    const error = slot.remarks?.[pane]?.error ?? subjectOf(slot).remarks?.[pane]?.error;
    // A field that the text lacks, such as a required one, is marked where it would belong.
    const written = [slot, error && slot.parent].find((each) => each && isWritten(each));
    const position = written && positionOf(written);
    if (!position) return [];
    return {
      line: position.line,
      row: slot.line,
      colour: pane === 'live' ? owners[slot.liveOwners?.[0] ?? -1]?.colour : undefined,
      conflict: lineage(slot).some(({ remarks }) => remarks?.conflict),
      mistake: error === undefined ? undefined : { severity: 'error', text: error },
    };
  });
  return [...mistakes, ...fields];
}
