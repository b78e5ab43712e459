import {
  type Entry,
  MANAGED_FIELDS,
  ownerId,
  withManagedFields,
  withoutManagedFields,
} from '../cluster/managed-fields.ts';
import { refusingConflicts } from '../explain/conflicts.ts';
import type { Delta } from '../explain/facts/overlay.ts';
import { defaultsAmong, type OwnedValue, ownersOf, partsOf } from '../explain/facts/ownership.ts';
import type { Situation } from '../explain/facts/situation.ts';
import { type Remark, remarksOn } from '../explain/findings/finding.ts';
import { labelOwner } from '../explain/name-owners.ts';
import type { LineMark, MarkedDocument, NamedOwner } from '../explain/report.ts';
import { difference, type FieldSet, union } from '../fieldpath/field-set.ts';
import { fieldPath, type Path } from '../fieldpath/path.ts';
import { fieldsOf } from '../merge/fields-of.ts';
import { UNTRACKED, withoutUntracked } from '../server/ledger.ts';
import type { Lines } from '../text/position.ts';
import { printYamlLines } from '../text/print-yaml.ts';
import { readDocuments } from '../text/read-value.ts';
import { getIn } from '../value/nested.ts';
import { isMap, type Value } from '../value/value.ts';
import { type FieldNumbers, type MarkedLines, markLines } from './mark-lines.ts';

/** A pane's text, and the value that it stands for. */
interface Source {
  text: string;
  value?: Value;
  positions?: Lines;
}

export function typedSource(text: string): Source {
  const { documents, error } = readDocuments(text);
  const [document] = error || documents.length > 1 ? [] : documents;
  return { text, value: document?.value, positions: document?.positions };
}

export function printedSource(value: Value | undefined, entries: readonly Entry[] = [], keepOrder = false): Source {
  if (value === undefined) return { text: '' };
  const whole = isMap(value) ? withManagedFields(value, entries) : value;
  return { ...printYamlLines(whole, { keepOrder }), value: whole };
}

export interface PaneInput {
  source: Source;
  /** Its value is not used: the source has that. */
  side: OwnedValue;
  /** Whether a field without owners is to be called unowned. */
  showsUnowned: boolean;
  isKubernetes: boolean;
  delta?: Delta;
  /** For a JSON Patch: the field that each operation is about. */
  targets?: readonly Path[];
  remarks: readonly Remark[];
}

export interface MarkedPane {
  document: MarkedDocument;
  counts: MarkedLines['counts'];
}

export function markPane(input: PaneInput, owners: readonly NamedOwner[], numbers: FieldNumbers): MarkedPane {
  const { source, side, showsUnowned, isKubernetes, delta } = input;
  const { text, value = null, positions } = source;
  const legend = new Map(owners.map(({ id }, index) => [id, index]));
  const claims = side.entries
    .flatMap((entry) => (entry.fields ? { owner: legend.get(ownerId(entry)) ?? 0, fields: entry.fields } : []))
    .sort((left, right) => left.owner - right.owner);
  const remarks = new Map<number, LineMark>();
  // Where two remarks say the same thing of a field, the earlier one counts.
  for (const { path, mark } of input.remarks)
    remarks.set(numbers.of(path), { ...mark, ...remarks.get(numbers.of(path)) });
  const hasRecord = isKubernetes && isMap(value) && getIn(value, MANAGED_FIELDS) !== undefined;
  const untracked = showsUnowned ? (isKubernetes ? UNTRACKED : undefined) : true;
  const object = hasRecord ? withoutManagedFields(value) : value;
  const lineCount = text.split(/\r\n?|\n/).length;
  const { fields, marks, counts } = markLines({
    type: side.type,
    value: object,
    lines: positions,
    lineCount,
    numbers,
    claims,
    untracked,
    delta,
    remarks,
  });

  input.targets?.forEach((path, index) => {
    const operation = positions?.items?.[index];
    if (operation) fields.fill(numbers.of(path), operation.line, operation.lastLine + 1);
  });
  const metadata = positions?.entries?.get('metadata');
  const record = hasRecord ? metadata?.entries?.get('managedFields') : undefined;
  const folded = record && record.lastLine > record.line ? { first: record.line, last: record.lastLine } : undefined;
  if (record && (folded || record.line !== metadata?.line)) {
    const field = numbers.of(fieldPath(...MANAGED_FIELDS));
    fields.fill(field, record.line, record.lastLine + 1);
    marks.fill(remarks.get(field), record.line, record.lastLine + 1);
  }
  return {
    document: { text, lineFields: fields, ...inColumns(marks), ...(folded && { managedFields: folded }) },
    counts,
  };
}

/** Equal marks are sent once. */
function inColumns(marks: MarkedLines['marks']): Pick<MarkedDocument, 'lineMarks' | 'marks'> {
  const indexes = new Map<LineMark | string | undefined, number>([
    [undefined, -1],
    ['{}', -1],
  ]);
  const distinct: LineMark[] = [];
  const lineMarks = Int32Array.from(marks, (mark) => {
    if (mark && !indexes.has(mark)) {
      const content = JSON.stringify(mark);
      if (!indexes.has(content)) indexes.set(content, distinct.push(mark) - 1);
      indexes.set(mark, indexes.get(content) ?? -1);
    }
    return indexes.get(mark) ?? -1;
  });
  return { lineMarks, marks: distinct };
}

/** What the panes say beside the findings' own remarks: conflicts and defaults. */
export function baseRemarks(situation: Situation, legend: ReadonlyMap<string, number>): Remark[] {
  const { conflicts, resource, live, merged, shows } = situation;
  const refusing = refusingConflicts(situation).map(({ at }) => at);
  const defaults = (side: OwnedValue): Path[] => (resource ? defaultsAmong(resource, side, unownedIn(side)) : []);
  return [
    ...(['live', 'applied', 'merged'] as const).flatMap((pane) => remarksOn(pane, refusing, { conflict: true })),
    // The manifest has one item where the live object may have several copies, which are owned as one.
    ...refusing.flatMap((at) =>
      remarksOn('applied', [at], { owners: ownersOf(live, at).map((entry) => legend.get(ownerId(entry)) ?? 0) }),
    ),
    ...(shows === 'refused' ? [] : conflicts).flatMap(({ at, owner }) =>
      remarksOn('merged', [at], { note: `taken from ${labelOwner(owner)}` }),
    ),
    ...(shows === 'nothing'
      ? remarksOn('live', defaults(live), { note: 'default' })
      : remarksOn('merged', defaults(merged), { note: 'default' })),
  ];
}

function unownedIn({ type, value, entries }: OwnedValue): Path[] {
  if (entries.length === 0) return [];
  const owned = entries.reduce<FieldSet>((all, { fields }) => union(all, fields), undefined);
  return partsOf(withoutUntracked(difference(fieldsOf(type, value ?? null), owned)), () => true);
}
