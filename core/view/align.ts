import { childType } from '../explain/facts/changes.ts';
import { isOwnedWhole } from '../explain/facts/ownership.ts';
import type { ChangeKind } from '../explain/report.ts';
import { childElements, type FieldNode, type FieldSet, isMember, LEAF } from '../fieldpath/field-set.ts';
import { fieldElement, type Path, type PathElement } from '../fieldpath/path.ts';
import type { Type } from '../schema/type.ts';
import { equal } from '../value/compare.ts';
import { groupBy } from '../value/group-by.ts';
import { isEmptyMap, isList, isMap, type Value } from '../value/value.ts';
import type { TextMasker } from './layout.ts';
import { isText, type PairedItem, pairItems, pairKeys, pairLines, type Trio, valueUnder } from './pair-up.ts';
import type { RemarkTree } from './remarks.ts';

// One walk over Live, Applied and Merged together. It numbers the lines and finds the news, and prints nothing.

/** A key, a list item or a line of text, in all three panes. */
export interface Slot extends Trio {
  parent: Slot | undefined;
  role: 'root' | 'key' | 'item' | 'text';
  /** For a key, its name. */
  name: string;
  element: PathElement;
  /** In levels of indentation, of its key or dash. */
  depth: number;
  /** Its lines run from `line` up to `end`. A map in a list has no line of its own, and starts on its first key's. */
  line: number;
  end: number;
  liveOwners: Owners;
  mergedOwners: Owners;
  change: ChangeKind | undefined;
  copy: PairedItem['copy'];
  remarks: RemarkTree | undefined;
  /** Those of a JSON Patch that name it, each with its position in the patch. */
  operations?: readonly { index: number; words: string }[];
}

/** Indexes into the legend. Equal lists are the same array. */
type Owners = readonly number[] | undefined;

/** An owner, as an index into the legend, with its fields at and below a slot. */
export interface LegendEntry {
  owner: number;
  fields: FieldNode;
}

export interface ThreeValues extends Trio {
  type: Type;
  entries: Record<'live' | 'merged', readonly LegendEntry[]>;
  /** Fields that nobody can own, and whose changes are no news. */
  untracked: FieldSet;
  /** Whether a field without owners is known to be unowned. */
  ownersKnown: boolean;
  remarks: RemarkTree;
  /** The keys that come first at the top level. */
  leadingKeys: readonly string[];
  masker: TextMasker;
}

/** A slot that stays unfolded. The kind `owners` is for a field whose owners change while its value stays. */
export interface News {
  slot: Slot;
  kind: 'conflict' | 'change' | 'owners';
}

export interface Alignment {
  lines: readonly Slot[];
  /** In the order of their lines. */
  news: readonly News[];
  /** By owner. */
  fieldCounts: Record<'live' | 'merged', number[]>;
}

/** What the walk knows of a slot beyond the slot itself. */
interface Context {
  type: Type;
  live: readonly LegendEntry[];
  merged: readonly LegendEntry[];
  untracked: FieldSet;
  /** It lies inside an atomic value or a duplicate, and has that one's owners. */
  sealed: boolean;
  /** Its changes are no news. */
  quiet: boolean;
  leadingKeys: readonly string[];
}

const NONE: readonly never[] = [];
/** In the items of a list without keys, these keys are printed first. */
const LABELS = ['name'];

export function align(comparison: ThreeValues): Alignment {
  const { masker, ownersKnown } = comparison;
  const lines: Slot[] = [];
  const news: News[] = [];
  const fieldCounts: Alignment['fieldCounts'] = { live: [], merged: [] };
  const interned = new Map<number | string, readonly number[]>();
  const compares = comparison.merged !== undefined;

  function ownersIn(pane: 'live' | 'merged', slot: Slot, context: Context, whole: boolean): Owners {
    if (slot[pane] === undefined) return undefined;
    if (context.sealed) return pane === 'live' ? slot.parent?.liveOwners : slot.parent?.mergedOwners;
    const entries = whole ? context[pane] : context[pane].filter(({ fields }) => isMember(fields));
    if (entries.length === 0) return whole && ownersKnown && !context.untracked ? NONE : undefined;
    if (whole && (slot.copy?.position ?? 1) === 1)
      for (const { owner } of entries) fieldCounts[pane][owner] = (fieldCounts[pane][owner] ?? 0) + 1;
    const key = entries.length === 1 ? (entries[0] as LegendEntry).owner : entries.map(({ owner }) => owner).join();
    const owners = interned.get(key) ?? entries.map(({ owner }) => owner);
    interned.set(key, owners);
    return owners;
  }

  function visit(slot: Slot, context: Context): void {
    const { live, applied, merged, parent } = slot;
    const stored = merged === undefined ? live : merged;
    const whole = !!slot.copy || !isSpread(stored) || isOwnedWhole(context.type, stored);
    slot.liveOwners = ownersIn('live', slot, context, whole);
    slot.mergedOwners = ownersIn('merged', slot, context, whole);
    const hasText = slot.role !== 'text' && (isText(live) || isText(applied) || isText(merged));
    // A text is masked whole, since a masker may not know its single lines.
    if (hasText) Object.assign(slot, { live: masked(live), applied: masked(applied), merged: masked(merged) });
    if (compares && context.untracked !== LEAF)
      slot.change ??= changeOf(live, merged, isText(slot.live) && isText(slot.merged));

    context.quiet ||= slot.remarks?.quiet === true;
    const { quiet } = context;
    const changes = slot.change !== undefined && slot.change !== parent?.change && !quiet;
    const kind = slot.remarks?.news ?? (changes || slot.copy ? 'change' : undefined);
    const { liveOwners, mergedOwners } = slot;
    const changesHands = whole && !context.sealed && liveOwners && mergedOwners && liveOwners !== mergedOwners;
    if (parent && (kind || (changesHands && !quiet))) news.push({ slot, kind: kind ?? 'owners' });

    if (hasOwnLine(slot)) lines.push(slot);
    context.sealed ||= whole;
    visitChildren(slot, context, hasText);
    slot.end = lines.length;
  }

  function masked(value: Value | undefined): Value | undefined {
    return isText(value) ? masker.text(value) : value;
  }

  function visitChildren(parent: Slot, context: Context, hasText: boolean): void {
    const { live, applied, merged } = parent;
    const { type } = context;
    if (isMap(live) || isMap(applied) || isMap(merged)) {
      for (const name of pairKeys(parent, context.leadingKeys)) {
        const values = {
          live: valueUnder(live, name),
          applied: valueUnder(applied, name),
          merged: valueUnder(merged, name),
        };
        visitChild(slotIn(parent, 'key', fieldElement(name), values, name), context, childType(type, name), NONE);
      }
    }
    if (isList(live) || isList(applied) || isList(merged)) {
      const keys = type.list?.keys.length ? (type.list.declaredKeys ?? type.list.keys) : LABELS;
      for (const item of pairItems(type, parent)) {
        const slot = slotIn(parent, 'item', item.element, item);
        slot.copy = item.copy;
        if (item.moved) slot.change = 'reordered';
        visitChild(slot, context, childType(type, 0), keys);
      }
    }
    if (hasText)
      for (const line of pairLines(parent)) visitChild(slotIn(parent, 'text', '', line), context, type, NONE);
  }

  function visitChild(slot: Slot, outer: Context, type: Type, leadingKeys: readonly string[]): void {
    const { element } = slot;
    visit(slot, {
      type,
      live: entriesBelow(outer.live, element),
      merged: entriesBelow(outer.merged, element),
      untracked: outer.untracked === LEAF ? LEAF : outer.untracked?.[element],
      sealed: outer.sealed,
      quiet: outer.quiet,
      leadingKeys,
    });
  }

  function slotIn(parent: Slot | undefined, role: Slot['role'], element: PathElement, values: Trio, name = ''): Slot {
    return {
      parent,
      role,
      name,
      element,
      // As in kubectl's YAML, a list's dashes stand under its key.
      depth: parent ? parent.depth + (role === 'item' && parent.role === 'key' ? 0 : 1) : -1,
      line: lines.length,
      end: 0,
      live: values.live,
      applied: values.applied,
      merged: values.merged,
      liveOwners: undefined,
      mergedOwners: undefined,
      change: undefined,
      copy: undefined,
      remarks: parent ? parent.remarks?.children?.get(element) : comparison.remarks,
    };
  }

  const { type, entries, untracked, leadingKeys } = comparison;
  if ([comparison.live, comparison.applied, comparison.merged].some((value) => value !== undefined))
    visit(slotIn(undefined, 'root', '', comparison), {
      type,
      ...entries,
      untracked,
      sealed: false,
      quiet: false,
      leadingKeys,
    });
  return { lines, news, fieldCounts };
}

/** Whether a map or list has lines below its key. */
export function isSpread(value: Value | undefined): boolean {
  return isList(value) ? value.length > 0 : isMap(value) && !isEmptyMap(value);
}

function hasOwnLine({ role, live, applied, merged }: Slot): boolean {
  if (role === 'key' || role === 'text') return true;
  const needsLine = (value: Value | undefined): boolean =>
    value !== undefined && (!isSpread(value) || (role === 'item' && isList(value)));
  return needsLine(live) || needsLine(applied) || needsLine(merged);
}

/** What happens on a slot's own line. What happens below it is told by the lines there. */
function changeOf(live: Value | undefined, merged: Value | undefined, inLines: boolean): ChangeKind | undefined {
  if (live === merged) return undefined;
  if (live === undefined) return 'added';
  if (merged === undefined) return 'removed';
  if (inLines) return (live as string).endsWith('\n') === (merged as string).endsWith('\n') ? undefined : 'changed';
  const sameShape = isSpread(live) && isSpread(merged) && isList(live) === isList(merged);
  return sameShape || equal(live, merged) ? undefined : 'changed';
}

/** With more owners than this, asking each of them about each child would be quadratic. */
const FEW_OWNERS = 8;

const entryIndexes = new WeakMap<readonly LegendEntry[], Map<PathElement, LegendEntry[]>>();

function entriesBelow(entries: readonly LegendEntry[], element: PathElement): readonly LegendEntry[] {
  if (entries.length > FEW_OWNERS) return (entryIndexes.get(entries) ?? indexEntries(entries)).get(element) ?? NONE;
  let below: readonly LegendEntry[] = NONE;
  for (const { owner, fields } of entries) {
    const child = fields[element];
    if (child) below = below === NONE ? [{ owner, fields: child }] : [...below, { owner, fields: child }];
  }
  return below;
}

function indexEntries(entries: readonly LegendEntry[]): Map<PathElement, LegendEntry[]> {
  const below = entries.flatMap(({ owner, fields }) =>
    childElements(fields).map((element) => ({ element, owner, fields: fields[element] as FieldNode })),
  );
  const index = groupBy(below, ({ element }) => element);
  entryIndexes.set(entries, index);
  return index;
}

/** The slot, and those that it lies in, from the top level down. */
export function lineage(slot: Slot | undefined): Slot[] {
  const slots: Slot[] = [];
  for (let at = slot; at?.parent; at = at.parent) slots.unshift(at);
  return slots;
}

export function pathOf(slot: Slot): Path {
  return lineage(slot).flatMap(({ role, element }) => (role === 'text' ? [] : element));
}

/** The list item that starts on a slot's line, or else the slot itself. */
export function subjectOf(slot: Slot): Slot {
  return slot.parent?.role === 'item' && slot.parent.line === slot.line ? slot.parent : slot;
}

export function rootOf([first]: readonly Slot[]): Slot | undefined {
  return lineage(first)[0]?.parent ?? first;
}

/** The slots of a field: one, or the copies of a duplicate. */
export function slotsAt(lines: readonly Slot[], path: Path): Slot[] {
  let slots = [rootOf(lines) ?? []].flat();
  for (const element of path)
    slots = slots.flatMap((slot) => childrenOf(lines, slot).filter((child) => child.element === element));
  return slots;
}

export function childrenOf(lines: readonly Slot[], parent: Slot): Slot[] {
  const children: Slot[] = [];
  for (let line = parent.line + Number(lines[parent.line] === parent); line < parent.end; ) {
    const first = lines[line] as Slot;
    const child = first.parent === parent ? first : (first.parent as Slot);
    children.push(child);
    line = child.end;
  }
  return children;
}
