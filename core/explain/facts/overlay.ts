import {
  fieldElement,
  fieldName,
  indexElement,
  isField,
  isIndex,
  type Path,
  type PathElement,
} from '../../fieldpath/path.ts';
import { indexList, type ListIndex } from '../../merge/index-list.ts';
import { alignLists } from '../../patch/align-lists.ts';
import { type Type, typeOfKey, UNTYPED } from '../../schema/type.ts';
import { equal } from '../../value/compare.ts';
import { toGoJson } from '../../value/json.ts';
import { stringIn } from '../../value/nested.ts';
import {
  copyMap,
  type DraftMap,
  getKey,
  isList,
  isMap,
  keysOf,
  setKey,
  type Value,
  type ValueList,
  type ValueMap,
} from '../../value/value.ts';
import type { ChangeKind } from '../report.ts';

/** An added or removed subtree is one change. Items of an atomic list are named by position. */
export interface Change {
  path: Path;
  kind: ChangeKind;
  from?: Value;
  to?: Value;
}

/** The changes at and below one position of an overlay. */
export interface Delta {
  change?: Change;
  children?: Map<string | number, Delta>;
  /** For a list, since removed items stand among its own. */
  items?: ItemNames;
  /** A removed copy of an item that is still there. */
  spare?: boolean;
}

interface ItemNames {
  elements: readonly PathElement[];
  duplicates: ListIndex['duplicates'];
}

/** The new value, with what was removed put back where it stood. */
export interface Overlay {
  value: Value;
  delta?: Delta;
}

export function childType(type: Type, key: string | number): Type {
  return (typeof key === 'number' ? type.list?.item : type.map && typeOfKey(type.map, key)) ?? UNTYPED;
}

export function nameItems(type: Type, list: ValueList): ItemNames {
  if (type.list?.atomic === false) return indexList(type.list, list);
  return { elements: list.map((_, position) => indexElement(position)), duplicates: undefined };
}

export function overlay(type: Type, from: Value | undefined, to: Value | undefined, path: Path = []): Overlay {
  if (to === undefined)
    return { value: from ?? null, delta: from === to ? undefined : { change: { path, kind: 'removed', from } } };
  if (from === undefined) return { value: to, delta: { change: { path, kind: 'added', to } } };
  if (from !== to && isMap(from) && isMap(to)) return overlayMaps(type, from, to, path);
  if (equal(from, to)) return { value: to };
  if (isList(from) && isList(to)) return overlayLists(type, from, to, path);
  // The server stores some emptied lists as null.
  if (isList(from) && from.length > 0 && to === null) return overlayLists(type, from, [], path);
  return { value: to, delta: { change: { path, kind: 'changed', from, to } } };
}

/** Whether a value says nothing: it is absent, null or empty, or holds only such values. */
export function isBlank(value: Value | undefined): boolean {
  return (
    value === undefined ||
    value === null ||
    value === '' ||
    (typeof value === 'object' && Object.values(value).every(isBlank))
  );
}

/** Where an empty value is a statement: an empty selector matches everything. */
const MEANT_WHEN_EMPTY = /selector$|^emptyDir$/i;

/** An empty value that comes or goes inside an atomic list, as when an operator writes the list back from its own types. */
export function isVoid({ path, kind, from, to }: Change): boolean {
  const last = path.at(-1) ?? '';
  const isInside = isField(last) && path.some((element) => isIndex(element));
  return isInside && kind !== 'reordered' && isBlank(from) && isBlank(to) && !MEANT_WHEN_EMPTY.test(fieldName(last));
}

export function changesOf(delta: Delta | undefined, changes: Change[] = []): Change[] {
  if (delta?.change) changes.push(delta.change);
  for (const child of delta?.children?.values() ?? []) changesOf(child, changes);
  return changes;
}

function overlayMaps(type: Type, before: ValueMap, after: ValueMap, path: Path): Overlay {
  const children = new Map<string, Delta>();
  let value: DraftMap | undefined;
  for (const key of keysOf(before).concat(keysOf(after).filter((key) => getKey(before, key) === undefined))) {
    const [from, to] = [getKey(before, key), getKey(after, key)];
    if (from === to) continue;
    const child = overlay(childType(type, key), from, to, [...path, fieldElement(key)]);
    if (child.delta) children.set(key, child.delta);
    if (child.value === to) continue;
    value ??= copyMap(after);
    setKey(value, key, child.value);
  }
  return children.size > 0 ? { value: value ?? after, delta: { children } } : { value: after };
}

function overlayLists(type: Type, before: ValueList, after: ValueList, path: Path): Overlay {
  const [old, now] = [nameItems(type, before), nameItems(type, after)];
  const keyed = type.list?.atomic === false;
  const identify = (list: ValueList, { elements }: ItemNames): string[] =>
    list.map((item, position) => {
      const element = elements[position] as PathElement;
      if (!keyed) return labelOf(item) ?? toGoJson(item);
      return old.duplicates?.has(element) || now.duplicates?.has(element) ? toGoJson(item) : element;
    });
  const anonymous = !keyed && before.length === after.length && after.every((item) => isMap(item) && !labelOf(item));
  const survivors = new Set(old.duplicates && now.elements);
  const children = new Map<number, Delta>();
  const elements: PathElement[] = [];
  const value = alignLists(identify(before, old), identify(after, now), anonymous).map((pairing, position) => {
    const element = (now.elements[pairing.after ?? -1] ?? old.elements[pairing.before ?? -1]) as PathElement;
    const itemPath = [...path, element];
    const item = overlay(childType(type, 0), before[pairing.before ?? -1], after[pairing.after ?? -1], itemPath);
    const delta: Delta | undefined = pairing.moved
      ? { ...item.delta, change: { path: itemPath, kind: 'reordered' } }
      : item.delta;
    if (delta && keyed && pairing.after === undefined) delta.spare = survivors.has(element);
    if (delta) children.set(position, delta);
    elements.push(element);
    return item.value;
  });
  return { value, delta: { children, items: { elements, duplicates: now.duplicates } } };
}

/** The items of an atomic list have no identity to the server. A reader knows them by one of these. */
export function labelOf(item: Value | undefined): string | undefined {
  if (typeof item === 'string') return /^-[^=\s]+=/.exec(item)?.[0];
  return stringIn(item, 'name') ?? stringIn(item, 'type') ?? stringIn(item, 'key');
}
