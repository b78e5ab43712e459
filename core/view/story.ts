import { conflictTopic } from '../explain/conflicts.ts';
import { explainField } from '../explain/explain-field.ts';
import { type Analysis, situationOf } from '../explain/facts/analyse.ts';
import { startsWith } from '../explain/facts/paths.ts';
import { refusingConflicts } from '../explain/facts/situation.ts';
import { findingsOf, toFinding } from '../explain/findings/findings-of.ts';
import type { FieldView, Pane, Topic } from '../explain/report.ts';
import type { Path } from '../fieldpath/path.ts';
import { equal } from '../value/compare.ts';
import { type Slot, slotsAt } from './align.ts';
import { type AlignedStep, alignStep, UNMASKED } from './align-step.ts';
import { type Cell, PANES } from './layout.ts';
import { LONGEST_IN_ROW, printRow } from './print-row.ts';

/** All that is said at a selected row. */
export interface Story extends Omit<FieldView, 'values'> {
  /** Empty where the panes agree, and the row holds all of the value. */
  values: readonly StoryValue[];
  /** What cannot be known about it here. */
  unknown?: string;
  /** Asking for this topic gives its remedies. */
  topic?: Topic;
}

/** The field in one pane. Of a long value, only the lines that differ. */
export interface StoryValue {
  pane: Pane;
  lines: readonly (Cell & { line: number })[];
  /** How many more lines differ. */
  more: number;
}

const WHOLE_UP_TO = 6;
const MOST_LINES = 30;
const LONGEST_VALUE = 20_000;

export function storyOf(analysis: Analysis, step: number, selected: Path): Story {
  const { findings, blocker } = findingsOf(analysis, step);
  const aligned = alignStep(analysis, step);
  // A field that is missing has no row, so its story is told at the row that lacks it.
  const isMissing = (about: Path): boolean =>
    about.length === selected.length + 1 && startsWith(about, selected) && slotsAt(aligned.lines, about).length === 0;
  const path =
    findings.flatMap(({ severity, paths }) => (severity === 'error' ? paths : [])).find(isMissing) ?? selected;
  const covers = (about: Path): boolean => about.length > 0 && startsWith(path, about);
  const conflict = blocker ? undefined : refusingConflicts(situationOf(analysis, step)).find(({ at }) => covers(at));
  const topics = findings.filter(({ paths }) => paths.some(covers)).map((finding) => toFinding(finding).topic);
  const remarks = findings.flatMap((finding) => finding.remarks ?? []);
  return {
    ...explainField(analysis, step, path),
    values: valuesAt(aligned, path, conflict ? 'applied' : 'merged'),
    unknown: remarks.find((remark) => remark.mark.uncertain && covers(remark.path))?.mark.uncertain,
    topic: conflict ? conflictTopic(conflict.owner) : topics.find(Boolean),
  };
}

/** The field's lines in Live and in `other`, if they differ or are too long for a row. */
function valuesAt({ lines, filled }: AlignedStep, path: Path, other: Pane): StoryValue[] {
  const slots = slotsAt(lines, path);
  const all = slots.flatMap(({ line, end }) => lines.slice(line, end));
  const differs = (slot: Slot): boolean =>
    filled.live &&
    filled[other] &&
    (slot.end > slot.line + 1 ? slot.change !== undefined : !equal(slot.live, slot[other]));
  const isCut = (slot: Slot): boolean =>
    slot.end === slot.line + 1 &&
    PANES.some((pane) => typeof slot[pane] === 'string' && slot[pane].length > LONGEST_IN_ROW);
  const telling = all.filter((slot) => differs(slot) || (all.length <= 2 && isCut(slot)));
  if (telling.length === 0) return [];

  const chosen = all.length <= WHOLE_UP_TO ? all : telling;
  const margin = slots[0]?.depth ?? 0;
  const printing = { lines, margin, masker: UNMASKED, defaultedIn: () => undefined, longestValue: LONGEST_VALUE };
  const panes = telling.some(differs)
    ? (['live', other] as const)
    : PANES.filter((pane) => telling[0]?.[pane]).slice(0, 1);
  return panes.map((pane) => {
    const present = chosen.filter((slot) => slot[pane] !== undefined);
    const printed = present.slice(0, MOST_LINES).map((slot) => {
      const cell = printRow(slot, printing)[pane] as Cell;
      const whole = differs(slot) ? ([cell.text.search(/\S|$/), cell.text.length] as const) : undefined;
      return { ...cell, line: slot.line, differs: cell.differs ?? whole };
    });
    return { pane, lines: printed, more: present.length - printed.length };
  });
}
