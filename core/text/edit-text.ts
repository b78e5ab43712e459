import { equal } from '../value/compare.ts';
import { getIn, type Location } from '../value/nested.ts';
import type { Value } from '../value/value.ts';
import { applyEdits, branchAt, type Edit, type EditTree, editTree } from './edit-value.ts';
import { type ParsedDocument, parseDocuments } from './parse-documents.ts';
import { childPosition, endOfLine, type Position, startOfLine } from './position.ts';
import { printJson } from './print-json.ts';
import { printAfresh } from './print-yaml.ts';
import { readDocument } from './read-value.ts';

/**
 * Edits the one document of a text, keeping its comments and layout. The result is read back, so it always has the
 * edited value: at worst, more is printed afresh than was edited. Throws `UnreadableText`.
 */
export function editText(text: string, edits: readonly Edit[]): string {
  const document = readDocument(text);
  const tree = editTree(edits);
  const wanted = applyEdits(document?.value, tree);
  if (equal(wanted, document?.value)) return text;
  if (!document) return printAfresh(wanted ?? null);
  return (
    trySplices(text, document, tree, wanted) ??
    trySplices(text, document, withSharingUndone(document, tree), wanted) ??
    text.slice(0, document.positions.start) + printAfresh(wanted ?? null, document.isJson)
  );
}

/** `editText` for a scenario's `live` or `body`, which is a value or its text. */
export function editValueOrText(valueOrText: Value, edits: readonly Edit[]): Value {
  return typeof valueOrText === 'string'
    ? editText(valueOrText, edits)
    : (applyEdits(valueOrText, editTree(edits)) ?? null);
}

function trySplices(
  text: string,
  document: ParsedDocument,
  tree: EditTree,
  wanted: Value | undefined,
): string | undefined {
  const splices = planSplices(text, document.positions, document.value, tree);
  if (!splices) return undefined;
  const lineBreak = text.includes('\r\n') ? '\r\n' : '\n';
  const edited = applySplices(
    text,
    splices.map((splice) => ({ ...splice, text: splice.text.replaceAll('\n', lineBreak) })),
  );
  const { documents, error } = parseDocuments(edited);
  return !error && equal(documents[0]?.value, wanted) ? edited : undefined;
}

/** An edit under an anchor would reach its aliases, and one to a repeated or merged key would uncover another. */
function withSharingUndone(document: ParsedDocument, tree: EditTree): EditTree {
  function rewrite(location: Location): void {
    branchAt(tree, location).replacement ??= { value: getIn(document.value, location) };
  }
  function visit(position: Position, location: Location): void {
    if (position.style === 'alias' || position.entries?.has('<<')) rewrite(location);
    else
      for (const [key, child] of position.entries ?? position.items?.entries() ?? []) visit(child, [...location, key]);
  }
  visit(document.positions, []);
  for (const { location } of document.repeatedKeys) rewrite(location.slice(0, -1));
  return tree;
}

/** Replaces a range of text. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** A splice within another's range is dropped. Insertions at one offset keep their order. */
export function applySplices(text: string, splices: readonly Splice[]): string {
  let result = '';
  let copied = 0;
  for (const splice of splices.toSorted((left, right) => left.start - right.start || left.end - right.end)) {
    if (splice.end < copied || (splice.end === copied && splice.start < copied)) continue;
    result += text.slice(copied, splice.start) + splice.text;
    copied = splice.end;
  }
  return result + text.slice(copied);
}

type Addition = [key: string | number, value: Value];

/** The smallest changes to the text that make the edits, or undefined where the root has to be printed afresh. */
function planSplices(text: string, root: Position, rootValue: Value, edits: EditTree): Splice[] | undefined {
  const splices: Splice[] = [];
  const lead = ({ start }: Position): string => text.slice(startOfLine(text, start), start).replace('\ufeff', '');

  function indented(printed: string, position: Position): string {
    return printed.replace(/\n(?!\n|$)/g, () => `\n${lead(position).replace(/[^\t]/g, ' ')}`);
  }

  /** Edits within a collection that is written out. False, with nothing done, where that cannot give the result. */
  function editWithin(position: Position, value: Value | undefined, { replacement, children }: EditTree): boolean {
    const siblings = position.items ?? [...(position.entries?.values() ?? [])];
    const removed = new Set<Position>();
    const additions: Addition[] = [];
    const changes: (() => void)[] = [];
    for (const [key, tree] of children) {
      const [child, old] = [childPosition(position, key), getIn(value, [key])];
      const edited = applyEdits(old, tree);
      if (child && edited === undefined) removed.add(child);
      else if (child) changes.push(() => editWithin(child, old, tree) || replace(child, position, edited ?? null));
      else if (edited !== undefined && !equal(old, edited)) additions.push([key, edited]);
    }
    if (replacement || removed.size === siblings.length) return false;
    if (additions.some(([key]) => (typeof key === 'number') !== Boolean(position.items))) return false;
    for (const change of changes) change();
    removeAndAdd(
      position,
      siblings.toSorted((left, right) => left.start - right.start),
      removed,
      additions,
    );
    return true;
  }

  function removeAndAdd(parent: Position, siblings: Position[], removed: Set<Position>, additions: Addition[]): void {
    const isFlow = parent.style === 'flow';
    const firstKept = siblings.findIndex((sibling) => !removed.has(sibling));
    const sharesLine = removed.size > 0 && (isFlow || lead(siblings[0] as Position).trim() !== '');
    for (const [index, sibling] of siblings.entries()) {
      if (!removed.has(sibling)) continue;
      if (index < firstKept && sharesLine) cutUpTo(sibling, siblings[index + 1] as Position);
      else if (isFlow) cut((siblings[index - 1] as Position).end, sibling.end);
      else if (index < firstKept) cut(startOfLine(text, sibling.start), text.indexOf('\n', sibling.end) + 1);
      else cut(endOfLine(text, startOfLine(text, startOfLine(text, sibling.start) - 1)), endOfLine(text, sibling.end));
    }
    const last = siblings.findLast((sibling) => !removed.has(sibling)) as Position;
    const at = isFlow ? last.end : endOfLine(text, last.end);
    for (const [key, value] of additions) {
      const printed = isFlow ? flowEntry(key, value, last.line > parent.line) : `\n${blockEntry(key, value)}`;
      splices.push({ start: at, end: at, text: indented(printed, last) });
    }
  }

  /** The next key moves up beside the dash. Where a comment stands above that key, the comment does. */
  function cutUpTo(removed: Position, next: Position): void {
    const lineEnd = endOfLine(text, removed.end);
    const hasComment = text.slice(lineEnd, next.start).includes('#');
    cut(removed.start, hasComment ? text.indexOf('#', lineEnd) : next.start);
  }

  function cut(start: number, end: number): void {
    splices.push({ start, end, text: '' });
  }

  function replace(position: Position, parent: Position, value: Value): void {
    const { valueStart, afterMark, end } = position;
    if (parent.style === 'flow') {
      const printed = flowValue(value, position.line > parent.line);
      splices.push({ start: valueStart, end, text: indented(printed, position) });
    } else if (position.style === 'quoted' && typeof value === 'string' && !value.includes('\n')) {
      splices.push({ start: valueStart, end, text: printJson(value) });
    } else {
      const printed = parent.items ? blockEntry(0, value).slice(1) : blockEntry('k', value).slice(2);
      // A comment after the old value stays on the first line, where no block scalar can swallow it.
      const lineEnd = endOfLine(text, end);
      const commented = printed.replace(/\n|$/, (lineBreak) => text.slice(end, lineEnd) + lineBreak);
      splices.push({ start: afterMark, end: lineEnd, text: indented(commented, position) });
    }
  }

  return editWithin(root, rootValue, edits) ? splices : undefined;
}

function blockEntry(key: string | number, value: Value): string {
  return printAfresh(typeof key === 'number' ? [value] : { [key]: value }).slice(0, -1);
}

function flowEntry(key: string | number, value: Value, onOwnLine: boolean): string {
  return `,${onOwnLine ? '\n' : ' '}${typeof key === 'number' ? '' : `${printJson(key)}: `}${flowValue(value, onOwnLine)}`;
}

function flowValue(value: Value, onOwnLine: boolean): string {
  return printJson(value, onOwnLine ? 2 : 0);
}
