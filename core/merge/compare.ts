import { type DraftNode, type FieldSet, finishNode, LEAF } from '../fieldpath/field-set.ts';
import { fieldElement, type PathElement } from '../fieldpath/path.ts';
import { type ListType, type MapType, type Shape, shapeOf, type Type, typeOfKey, UNTYPED } from '../schema/type.ts';
import { equal } from '../value/compare.ts';
import {
  getKey,
  isEmptyMap,
  isList,
  isMap,
  keysOf,
  type Value,
  type ValueList,
  type ValueMap,
} from '../value/value.ts';
import { wholeValue } from './fields-of.ts';
import { indexList } from './index-list.ts';

export interface Comparison {
  /** Added or modified. Reordering a keyed list or a set changes nothing. */
  changed: FieldSet;
  removed: FieldSet;
}

interface Draft {
  changed: DraftNode | undefined;
  removed: DraftNode | undefined;
}

const MODIFIED: Comparison = { changed: LEAF, removed: undefined };

export function compare(type: Type, before: Value, after: Value): Comparison {
  return compareChildren(type, before, after) ?? { changed: undefined, removed: undefined };
}

function compareValues(type: Type, before: Value | undefined, after: Value | undefined): Comparison | undefined {
  if (before === after) return undefined;
  if (before === undefined) return { changed: wholeValue(type, after as Value), removed: undefined };
  if (after === undefined) return { changed: undefined, removed: wholeValue(type, before) };
  const below = compareChildren(type, before, after);
  const shape = shapeOf(type, after);
  const shapeBefore = shapeOf(type, before);
  const whole =
    isLeaf(type, shape, before, after) || (shapeBefore !== shape && isLeaf(type, shapeBefore, before, after));
  if (!whole || equal(before, after)) return below;
  return below ? { changed: finishNode(below.changed, true), removed: below.removed } : MODIFIED;
}

/** Two different values are compared whole where there is nothing to look into. */
function isLeaf(type: Type, shape: Shape, before: Value, after: Value): boolean {
  if (shape === 'scalar' || type[shape]?.atomic) return true;
  if (shape === 'list') return asList(before).length === 0 && asList(after).length === 0;
  return !(isMap(before) && isMap(after)) && isEmptyMap(asMap(before)) && isEmptyMap(asMap(after));
}

const NO_KEYS: ValueMap = {};
const NO_ITEMS: ValueList = [];
const asMap = (value: Value): ValueMap => (isMap(value) ? value : NO_KEYS);
const asList = (value: Value): ValueList => (isList(value) ? value : NO_ITEMS);

function compareChildren(type: Type, before: Value, after: Value): Draft | undefined {
  let draft: Draft | undefined;
  if (type.map?.atomic === false) draft = compareMaps(type.map, asMap(before), asMap(after));
  if (type.list?.atomic === false) draft = compareLists(type.list, asList(before), asList(after), draft);
  return draft;
}

function note(
  draft: Draft = { changed: undefined, removed: undefined },
  element: PathElement,
  found: Comparison,
): Draft {
  if (found.changed) {
    draft.changed ??= {};
    draft.changed[element] = found.changed;
  }
  if (found.removed) {
    draft.removed ??= {};
    draft.removed[element] = found.removed;
  }
  return draft;
}

function compareMaps(type: MapType, before: ValueMap, after: ValueMap): Draft | undefined {
  let draft: Draft | undefined;
  let unmatched = 0;
  for (const key of keysOf(after)) {
    const old = getKey(before, key);
    if (old !== undefined) unmatched--;
    if (old === after[key]) continue;
    const found = compareValues(typeOfKey(type, key) ?? UNTYPED, old, after[key]);
    if (found) draft = note(draft, fieldElement(key), found);
  }
  const keys = keysOf(before);
  if (unmatched + keys.length === 0) return draft;
  for (const key of keys) {
    if (getKey(after, key) !== undefined) continue;
    const removed = wholeValue(typeOfKey(type, key) ?? UNTYPED, before[key] as Value);
    draft = note(draft, fieldElement(key), { changed: undefined, removed });
  }
  return draft;
}

function compareLists(
  type: ListType,
  before: ValueList,
  after: ValueList,
  start: Draft | undefined,
): Draft | undefined {
  const old = indexList(type, before);
  const now = indexList(type, after);
  let draft = start;

  function compareItem(element: PathElement, oldPosition: number | undefined, position: number | undefined): void {
    const oldItem = oldPosition === undefined ? undefined : before[oldPosition];
    const item = position === undefined ? undefined : after[position];
    const oldGroup = old.duplicates?.get(element)?.map((copy) => before[copy] as Value);
    const group = now.duplicates?.get(element)?.map((copy) => after[copy] as Value);
    let found: Comparison | undefined;
    if (oldGroup && group) found = equal(oldGroup, group) ? undefined : MODIFIED;
    // Copies are one opaque value, unrelated to a single item with the same key.
    else if (oldGroup) found = { changed: compareValues(type.item, undefined, item)?.changed, removed: LEAF };
    else if (group) found = { changed: LEAF, removed: compareValues(type.item, oldItem, undefined)?.removed };
    else found = compareValues(type.item, oldItem, item);
    if (found) draft = note(draft, element, found);
  }

  now.positions.forEach((position, element) => {
    compareItem(element, old.positions.get(element), position);
  });
  old.positions.forEach((position, element) => {
    if (!now.positions.has(element)) compareItem(element, position, undefined);
  });
  return draft;
}
