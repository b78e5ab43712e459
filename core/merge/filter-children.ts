import { type FieldSet, isMember } from '../fieldpath/field-set.ts';
import { fieldElement, isKeyedItem, type PathElement } from '../fieldpath/path.ts';
import { type ListType, type MapType, type Type, UNTYPED } from '../schema/type.ts';
import {
  copyMap,
  type DraftMap,
  getKey,
  isList,
  isMap,
  keysOf,
  recordKeys,
  setKey,
  type Value,
  type ValueList,
  type ValueMap,
} from '../value/value.ts';
import { indexList } from './index-list.ts';

/** One field or item. The object is reused between calls. */
export interface Child {
  element: PathElement;
  type: Type;
  value: Value;
  /** A field that the schema names, as opposed to a map's key or a list's item. */
  declared: boolean;
  duplicated: boolean;
  /** The same child in the counterpart, if it has it. It is null there if it is duplicated. */
  counterpart: Value | undefined;
}

/** Gives the child's new value, or `undefined` to drop it. */
type Filter = (child: Child) => Value | undefined;

/** Rebuilds a granular map or list. What loses its last child becomes null, as on the server. No change gives `value`. */
export function filterChildren(type: Type, value: Value, counterpart: Value | undefined, filter: Filter): Value {
  if (isMap(value) && type.map?.atomic === false) return filterMap(type.map, value, counterpart, filter);
  if (isList(value) && type.list?.atomic === false) return filterList(type.list, value, counterpart, filter);
  return value;
}

function blankChild(type: Type): Child {
  return { element: '', type, value: null, declared: false, duplicated: false, counterpart: undefined };
}

function filterMap(type: MapType, map: ValueMap, counterpart: Value | undefined, filter: Filter): Value {
  const child = blankChild(UNTYPED);
  const other = isMap(counterpart) ? counterpart : undefined;
  const keptKeys: string[] = [];
  let kept: DraftMap | undefined;
  for (const key of keysOf(map)) {
    const field = type.fields.get(key);
    child.element = field?.element ?? fieldElement(key);
    child.type = field?.type ?? type.rest ?? UNTYPED;
    child.value = map[key] as Value;
    child.declared = field !== undefined;
    child.counterpart = other && getKey(other, key);
    const result = filter(child);
    if (result !== child.value) kept ??= copyMap(map, keptKeys);
    if (result === undefined) continue;
    keptKeys.push(key);
    if (kept) setKey(kept, key, result);
  }
  if (!kept) return map;
  return recordKeys(kept, keptKeys).length === 0 ? null : kept;
}

function filterList(type: ListType, list: ValueList, counterpart: Value | undefined, filter: Filter): Value {
  const { elements, duplicates } = indexList(type, list);
  const otherList = isList(counterpart) ? counterpart : undefined;
  const other = otherList && indexList(type, otherList);
  const child = blankChild(type.item);
  const kept: Value[] = [];
  let changed = false;
  for (let position = 0; position < list.length; position++) {
    child.element = elements[position] as PathElement;
    child.value = list[position] as Value;
    child.duplicated = duplicates?.has(child.element) ?? false;
    const otherPosition = other?.positions.get(child.element);
    if (otherPosition === undefined) child.counterpart = undefined;
    else child.counterpart = other?.duplicates?.has(child.element) ? null : otherList?.[otherPosition];
    const result = filter(child);
    changed ||= result !== child.value;
    if (result !== undefined) kept.push(result);
  }
  if (!changed) return list;
  return kept.length === 0 ? null : kept;
}

/** The part of a value that a set names, as a manifest: list items keep their keys. Null when there is none. */
export function extract(type: Type, value: Value, fields: FieldSet): Value {
  if (!fields) return null;
  return filterChildren(type, value, undefined, (child) => {
    const claim = fields[child.element];
    if (!claim) return undefined;
    if (child.duplicated) return child.value;
    const keys = isKeyedItem(child.element) ? (type.list?.keys ?? []) : [];
    const part =
      extract(child.type, child.value, claim) ??
      (child.value && emptyLike(child.value, isMember(claim) || keys.length > 0));
    if (keys.length === 0 || !isMap(child.value) || !isMap(part)) return part;
    return { ...Object.fromEntries(Object.entries(child.value).filter(([key]) => keys.includes(key))), ...part };
  });
}

function emptyLike(value: Value, claimed: boolean): Value | undefined {
  if (!claimed) return undefined;
  return isMap(value) ? {} : [];
}
