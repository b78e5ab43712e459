import type { Pane } from '../explain/report.ts';
import { INVISIBLE, printJson } from '../text/print-json.ts';
import { printScalar } from '../text/print-yaml.ts';
import { isList, type Value } from '../value/value.ts';
import { isSpread, lineage, pathOf, type Slot, subjectOf } from './align.ts';
import { type Cell, PANES, type Row, type TextMasker } from './layout.ts';
import { isText } from './pair-up.ts';

/** A row holds this many characters of a value. Its story has the rest. */
export const LONGEST_IN_ROW = 240;

export interface Printing {
  lines: readonly Slot[];
  /** The level of indentation that is printed at the left edge. */
  margin: number;
  masker: TextMasker;
  /** The pane in which the server filled in a slot's value, if it did. */
  defaultedIn: (slot: Slot) => Pane | undefined;
  /** A longer value is cut down to the part that differs. */
  longestValue: number;
}

/** A line's text and marks, in all three panes. */
export function printRow(slot: Slot, printing: Printing): Row {
  const subject = subjectOf(slot);
  const within = lineage(slot);
  const change = slot.change ?? subject.change;
  const row: Row = { kind: 'row', line: slot.line, path: pathOf(subject), ...(change && { change }) };
  if (within.some(({ remarks }) => remarks?.conflict)) row.conflict = true;
  if (within.some(({ copy }) => copy)) row.duplicate = true;

  const values = PANES.map((pane) => printValue(slot, slot[pane], printing.masker));
  for (const [position, pane] of PANES.entries()) {
    const value = values[position];
    const remark = remarkOn(slot, pane, printing);
    if (value === undefined) {
      const leavesNote = pane === 'merged' ? slot.change === 'removed' : describeOperations(slot, pane);
      if (leavesNote) row[pane] = { text: '', valueStart: 0, ...remark };
      continue;
    }
    // Live is compared with Merged if it changes without a conflict, and else with Applied. Those are compared with Live.
    const counterpart = values[pane !== 'live' ? 0 : row.conflict || !slot.change ? 1 : 2];
    const other = pane === 'merged' ? slot.change && counterpart : (counterpart ?? (row.conflict && ''));
    const differs = value && typeof other === 'string' && other !== value ? differingStretch(value, other) : undefined;
    const head = printHead(slot, pane, printing) + (value && slot.role === 'key' ? ' ' : '');
    const owners = pane === 'applied' ? undefined : slot[`${pane}Owners`];
    const shown = excerpt(value, differs, printing.longestValue);
    row[pane] = {
      text: head + shown.text,
      valueStart: head.length,
      ...(shown.differs && { differs: [head.length + shown.differs[0], head.length + shown.differs[1]] }),
      ...(owners && { owners }),
      ...remark,
    };
  }
  return row;
}

/** The indentation, the dash and the key. */
function printHead(slot: Slot, pane: Pane, { lines, margin, masker }: Printing): string {
  const { role, parent, depth } = slot;
  const indent = (levels: number): string => '  '.repeat(Math.max(0, levels - margin));
  if (role !== 'key') return indent(depth) + (role === 'item' ? '- ' : '');
  let opensItem = parent?.role === 'item' && lines[parent.line] !== parent;
  for (let line = parent?.line ?? 0; opensItem && line < slot.line; line++)
    opensItem = lines[line]?.[pane] === undefined;
  const lead = opensItem && depth > margin ? `${indent(depth - 1)}- ` : indent(depth);
  return `${lead}${printScalar(masker.text(slot.name))}:`;
}

function printValue({ role }: Slot, value: Value | undefined, masker: TextMasker): string | undefined {
  if (value === undefined) return undefined;
  if (role === 'text')
    return INVISIBLE.test((value as string).replaceAll('\t', '')) ? printJson(value) : (value as string);
  if (isText(value)) return value.endsWith('\n') ? '|' : '|-';
  if (typeof value === 'object' && value !== null) return isSpread(value) ? '' : isList(value) ? '[]' : '{}';
  return printScalar(maskScalar(value, masker));
}

/** A number or boolean keeps its type, unless it is masked. */
export function maskScalar<Scalar extends Value>(value: Scalar, masker: TextMasker): Scalar | string {
  const masked = masker.text(String(value));
  return masked === String(value) ? value : masked;
}

function remarkOn(slot: Slot, pane: Pane, { masker, defaultedIn }: Printing): Partial<Cell> {
  const subject = subjectOf(slot);
  const { note, error, unknown } = { ...slot.remarks?.[pane], ...subject.remarks?.[pane] };
  const words =
    describeOperations(slot, pane) ??
    describeCopy(subject, pane) ??
    note ??
    (defaultedIn(slot) === pane ? 'default' : describeChange(subject, pane));
  const byTool = lineage(slot).some(({ remarks }) => remarks?.[pane]?.byTool);
  return {
    ...(words && { note: masker.sentence(words) }),
    ...(error && { error: masker.sentence(error) }),
    ...(unknown && { unknown }),
    ...(byTool && { byTool }),
  };
}

function describeOperations(slot: Slot, pane: Pane): string | undefined {
  if (pane !== 'applied') return undefined;
  const operations = [...new Set([slot, subjectOf(slot)])].flatMap(({ operations }) => operations ?? []);
  operations.sort((left, right) => left.index - right.index);
  return operations.map(({ words }) => words).join(', ') || undefined;
}

/** Which copy of a duplicate this is or, in Merged, what becomes of it. */
function describeCopy(slot: Slot, pane: Pane): string | undefined {
  if (!slot.copy) return undefined;
  const { live = 0, merged = 0, [pane]: count = 0 } = slot.copy.counts;
  if (slot[pane] === undefined) return `copy ${slot.copy.position} removed`;
  if (pane === 'merged' && merged === 1 && live > 1) return `replaces ${live} copies`;
  return count > 1 ? `copy ${Math.min(slot.copy.position, count)} of ${count}` : undefined;
}

function describeChange({ change, parent }: Slot, pane: Pane): string | undefined {
  if (pane !== 'merged' || change === parent?.change) return undefined;
  return change === 'removed' ? 'removed' : change === 'reordered' ? 'moved' : undefined;
}

type Stretch = readonly [start: number, end: number];

/** A character of a word, in scripts that use spaces. Surrogates count too, so that no pair is split. */
const WORD = /[\p{Script=Latin}\p{Script=Cyrillic}\p{N}\p{Cs}]/u;
/** A word longer than this is data, such as a hash, and only the characters that differ are marked. */
const LONGEST_WORD = 24;

/** The part of `text` between what it shares with `other` at the start and at the end, widened to whole words. */
function differingStretch(text: string, other: string): Stretch {
  const shorter = Math.min(text.length, other.length);
  let [head, tail] = [0, 0];
  while (head < shorter && text[head] === other[head]) head++;
  while (head + tail < shorter && text.at(-1 - tail) === other.at(-1 - tail)) tail++;
  let [start, end] = [head, text.length - tail];
  while (head - start < LONGEST_WORD && WORD.test(text.charAt(start - 1))) start--;
  while (end - (text.length - tail) < LONGEST_WORD && WORD.test(text.charAt(end))) end++;
  return [start, end];
}

/** At most `longest` characters of a value, from just before the part that differs. */
function excerpt(value: string, differs: Stretch | undefined, longest: number): { text: string; differs?: Stretch } {
  if (value.length <= longest) return { text: value, differs };
  const start = Math.max(0, Math.min((differs?.[0] ?? 0) - longest / 4, value.length - longest));
  const lead = start > 0 ? '…' : '';
  const text = lead + value.slice(start, start + longest) + (start + longest < value.length ? '…' : '');
  const shift = (offset: number): number => Math.min(offset - start, longest) + lead.length;
  return { text, differs: differs && [shift(differs[0]), shift(differs[1])] };
}
