import { childType, type Delta, nameItems } from '../explain/facts/overlay.ts';
import { isOwnedWhole } from '../explain/facts/ownership.ts';
import { showValue } from '../explain/phrases.ts';
import type { FieldTable, LineMark } from '../explain/report.ts';
import { type FieldNode, type FieldSet, isMember, LEAF } from '../fieldpath/field-set.ts';
import { fieldElement, formatElement, type Path, type PathElement } from '../fieldpath/path.ts';
import type { Type } from '../schema/type.ts';
import { childPosition, type Lines } from '../text/position.ts';
import { isList, isMap, type Value } from '../value/value.ts';

/** What one owner of the legend holds. */
interface Claim {
  owner: number;
  fields: FieldNode;
}

/** A value, and all that is known about it. */
interface Place {
  type: Type;
  value: Value;
  /** Absent within an alias, or within a value that stands on one line. */
  lines: Lines | undefined;
  field: number;
  claims: readonly Claim[];
  /** Fields that nobody can own. `true`: a field without owners is not called unowned. */
  untracked: FieldSet | true;
  delta: Delta | undefined;
  duplicate: LineMark['duplicate'];
}

interface Marking extends Omit<Place, 'field' | 'duplicate'> {
  lineCount: number;
  numbers: FieldNumbers;
  /** What findings and conflicts add, by field. */
  remarks: ReadonlyMap<number, LineMark>;
}

export interface MarkedLines {
  fields: Int32Array;
  marks: (LineMark | undefined)[];
  /** By owner, with the unowned under -1. An atomic value counts as one field, and so do the copies of a duplicate. */
  counts: Map<number, number>;
}

const NO_MARK: LineMark = {};
const SPARE: LineMark = { note: 'extra copy' };

/** Gives every line its innermost field, and that field's mark. */
export function markLines({ lineCount, numbers, remarks, ...root }: Marking): MarkedLines {
  const marked: MarkedLines = {
    fields: new Int32Array(lineCount).fill(-1),
    marks: Array(lineCount),
    counts: new Map(),
  };
  // Most lines have owners and nothing else, and share their mark.
  const plainMarks = new Map<string, LineMark>();

  function withOwners(mark: LineMark, owners: readonly number[] | undefined): LineMark {
    if (!owners) return mark;
    if (mark !== NO_MARK) return { ...mark, owners };
    const key = owners.join();
    if (!plainMarks.has(key)) plainMarks.set(key, { owners });
    return plainMarks.get(key) as LineMark;
  }

  /**
   * `inherited` holds for everything in the parent, which is `sealed` if it is owned as one or removed. `heading` is
   * what the values that start on this same line want said on it.
   */
  function visit(place: Place, inherited: LineMark, sealed: boolean, heading: LineMark | undefined): LineMark {
    const { lines, field, duplicate } = place;
    const children = childrenOf(place, numbers);
    const [shared, head] = ownMarks(place, inherited, heading, place.delta?.spare ? SPARE : remarks.get(field));
    const open = !sealed && shared.change !== 'removed';
    const whole = open && (children.length === 0 || !!duplicate || isOwnedWhole(place.type, place.value));
    const owners = open ? ownersOf(place, whole) : undefined;
    if (whole && owners && (duplicate?.position ?? 1) === 1) {
      for (const owner of owners.length > 0 ? owners : [-1])
        marked.counts.set(owner, (marked.counts.get(owner) ?? 0) + 1);
    }
    const body = withOwners(shared, owners);
    const spread = lines !== undefined && lines.lastLine > lines.line;
    let mark = head ? { ...body, ...head } : body;
    if (lines) {
      marked.fields.fill(field, lines.line, lines.lastLine + 1);
      marked.marks.fill(body, lines.line + 1, lines.lastLine + 1);
      marked.marks[lines.line] = mark;
    }
    for (const child of children) {
      if (!spread) child.lines = undefined;
      const inner = visit(
        child,
        whole ? body : shared,
        whole || !open,
        child.lines?.line === lines?.line ? head : undefined,
      );
      if (!spread) mark = absorb(mark, inner);
    }
    if (lines && !spread) marked.marks[lines.line] = mark;
    return mark;
  }

  const inherited = root.delta?.change ? { change: root.delta.change.kind } : NO_MARK;
  for (const child of childrenOf({ ...root, field: ROOT, duplicate: undefined }, numbers))
    visit(child, inherited, false, undefined);
  return marked;
}

/** What is said on every line of a value, and what only on its first. */
function ownMarks(
  place: Place,
  inherited: LineMark,
  heading: LineMark | undefined,
  remark: LineMark | undefined,
): [LineMark, LineMark | undefined] {
  const { duplicate, delta, untracked } = place;
  const change = untracked === LEAF ? undefined : delta?.change;
  if (!remark && !change && !duplicate) return [inherited, heading];
  const { note, error, ...lasting } = remark ?? NO_MARK;
  const shared: LineMark = {
    ...inherited,
    ...lasting,
    ...(duplicate && { duplicate }),
    ...(change && { change: change.kind }),
  };
  const head: LineMark = { ...(note && { note }), ...(error && { error }), ...heading };
  if (change?.kind === 'changed') head.was = showValue(change.from);
  if (duplicate) head.duplicate = { ...duplicate, first: true };
  return [change?.kind === 'removed' ? { change: 'removed' } : shared, head];
}

function ownersOf({ claims, untracked }: Place, whole: boolean): number[] | undefined {
  const owners = claims.filter(({ fields }) => whole || isMember(fields)).map(({ owner }) => owner);
  return owners.length > 0 || (whole && !untracked) ? owners : undefined;
}

/** A line that holds several fields says what is true of any of them. */
function absorb(mark: LineMark, inner: LineMark): LineMark {
  const owners = inner.owners && [...new Set([...(mark.owners ?? []), ...inner.owners])];
  return mark === inner ? mark : { ...inner, ...mark, ...(owners && { owners }) };
}

function childrenOf(place: Place, numbers: FieldNumbers): Place[] {
  const { type, value, lines, field, claims, untracked, delta } = place;
  if (!isMap(value) && !isList(value)) return [];
  const child = (key: string | number, element: PathElement, childValue: Value): Place => ({
    type: childType(type, key),
    value: childValue,
    lines: lines && childPosition(lines, key),
    field: numbers.child(field, element),
    claims: claims
      .filter(({ fields }) => fields[element])
      .map(({ owner, fields }) => ({ owner, fields: fields[element] as FieldNode })),
    untracked: untracked === true || untracked?.[element],
    delta: delta?.children?.get(key),
    duplicate: undefined,
  });
  if (isMap(value)) return Object.keys(value).map((key) => child(key, fieldElement(key), value[key] ?? null));
  const { elements, duplicates } = delta?.items ?? nameItems(type, value);
  const items = value.map((item, position) => child(position, elements[position] as PathElement, item));
  const groups = new Map([...(duplicates?.keys() ?? [])].map((element): [PathElement, Place[]] => [element, []]));
  items.forEach((item, position) => {
    if (item.delta?.change?.kind !== 'removed') groups.get(elements[position] as PathElement)?.push(item);
  });
  for (const [element, copies] of groups) {
    const key = formatElement(element).slice(1, -1);
    for (const [index, copy] of copies.entries())
      copy.duplicate = { key, position: index + 1, count: copies.length, first: false };
  }
  return items;
}

export const ROOT = -1;

/** Gives each field one number for all three panes, as it is first met. */
export class FieldNumbers {
  readonly #parents: number[] = [];
  readonly #elements: PathElement[] = [];
  readonly #children = new Map<number, Map<PathElement, number>>();

  child(parent: number, element: PathElement): number {
    let siblings = this.#children.get(parent);
    if (!siblings) {
      siblings = new Map();
      this.#children.set(parent, siblings);
    }
    let field = siblings.get(element);
    if (field === undefined) {
      field = this.#parents.push(parent) - 1;
      this.#elements.push(element);
      siblings.set(element, field);
    }
    return field;
  }

  of(path: Path): number {
    return path.reduce((parent, element) => this.child(parent, element), ROOT);
  }

  table(): FieldTable {
    return { parents: Int32Array.from(this.#parents), elements: this.#elements };
  }
}
