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
import { getKey, isList, isMap, keysOf, type Value, type ValueList, type ValueMap } from '../../value/value.ts';
import type { ChangeKind } from '../report.ts';

/** An added or removed subtree is one change. Items of an atomic list are named by position. */
export interface Change {
  path: Path;
  kind: ChangeKind;
  from?: Value;
  to?: Value;
}

interface ItemNames {
  elements: readonly PathElement[];
  duplicates: ListIndex['duplicates'];
}

export function childType(type: Type, key: string | number): Type {
  return (typeof key === 'number' ? type.list?.item : type.map && typeOfKey(type.map, key)) ?? UNTYPED;
}

export function nameItems(type: Type, list: ValueList): ItemNames {
  if (type.list?.atomic === false) return indexList(type.list, list);
  return { elements: list.map((_, position) => indexElement(position)), duplicates: undefined };
}

/** In the order of the document. `path` is where the two values stand. */
export function changesFrom(type: Type, from: Value | undefined, to: Value | undefined, path: Path = []): Change[] {
  const changes: Change[] = [];
  compare(type, from, to, path, changes);
  return changes;
}

function compare(type: Type, from: Value | undefined, to: Value | undefined, path: Path, changes: Change[]): void {
  if (from === to) return;
  if (to === undefined) changes.push({ path, kind: 'removed', from });
  else if (from === undefined) changes.push({ path, kind: 'added', to });
  else if (isMap(from) && isMap(to)) compareMaps(type, from, to, path, changes);
  else if (equal(from, to)) return;
  // The server stores some emptied lists as null.
  else if (isList(from) && (isList(to) || (to === null && from.length > 0)))
    compareLists(type, from, to ?? [], path, changes);
  else changes.push({ path, kind: 'changed', from, to });
}

function compareMaps(type: Type, before: ValueMap, after: ValueMap, path: Path, changes: Change[]): void {
  for (const key of keysOf(before).concat(keysOf(after).filter((key) => getKey(before, key) === undefined))) {
    const [from, to] = [getKey(before, key), getKey(after, key)];
    if (from !== to) compare(childType(type, key), from, to, [...path, fieldElement(key)], changes);
  }
}

function compareLists(type: Type, before: ValueList, after: ValueList, path: Path, changes: Change[]): void {
  const [old, now] = [nameItems(type, before), nameItems(type, after)];
  const keyed = type.list?.atomic === false;
  const identify = (list: ValueList, { elements }: ItemNames): string[] =>
    list.map((item, position) => {
      const element = elements[position] as PathElement;
      if (!keyed) return labelOf(item) ?? toGoJson(item);
      return old.duplicates?.has(element) || now.duplicates?.has(element) ? toGoJson(item) : element;
    });
  const [oldIds, ids] = [identify(before, old), identify(after, now)];
  const anonymous = !keyed && after.every((item) => isMap(item) && !labelOf(item));
  if (anonymous) identifyRevised(before, after, oldIds, ids);
  for (const pairing of alignLists(oldIds, ids, anonymous && before.length === after.length)) {
    const [from, to] = [before[pairing.before ?? -1], after[pairing.after ?? -1]];
    if (!pairing.moved && equal(from, to)) continue;
    const item = [...path, (now.elements[pairing.after ?? -1] ?? old.elements[pairing.before ?? -1]) as PathElement];
    if (pairing.moved) changes.push({ path: item, kind: 'reordered' });
    compare(childType(type, 0), from, to, item, changes);
  }
}

/** Each new item is compared with each old one, so longer lists are left as they are. */
const MOST_COMPARED = 100;

/** Gives a nameless item the identity of the old one that it revises, such as a rule that has gained a verb. */
function identifyRevised(before: ValueList, after: ValueList, oldIds: readonly string[], ids: string[]): void {
  if (Math.max(before.length, after.length) > MOST_COMPARED) return;
  for (const [position, id] of ids.entries()) {
    if (oldIds.includes(id)) continue;
    const old = oldIds.findIndex((oldId, index) => !ids.includes(oldId) && isRevision(before[index], after[position]));
    ids[position] = oldIds[old] ?? id;
  }
}

/** Whether two maps differ only in their lists, and those have most items in common. */
function isRevision(from: Value | undefined, to: Value | undefined): boolean {
  if (!isMap(from) || !isMap(to)) return false;
  let [common, total] = [0, 0];
  for (const key of new Set([...keysOf(from), ...keysOf(to)])) {
    const [old = [], now = []] = [getKey(from, key), getKey(to, key)];
    if (isList(old) && isList(now)) {
      const items = new Set(old.map((item) => toGoJson(item)));
      common += now.filter((item) => items.has(toGoJson(item))).length;
      total += Math.max(old.length, now.length);
    } else if (!equal(old, now)) return false;
  }
  return 2 * common > total;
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
  const isInside = isField(last) && path.some(isIndex);
  return isInside && kind !== 'reordered' && isBlank(from) && isBlank(to) && !MEANT_WHEN_EMPTY.test(fieldName(last));
}

/** The items of an atomic list have no identity to the server. A reader knows them by one of these. */
export function labelOf(item: Value | undefined): string | undefined {
  if (typeof item === 'string') return /^-[^=\s]+=/.exec(item)?.[0];
  return stringIn(item, 'name') ?? stringIn(item, 'type') ?? stringIn(item, 'key');
}
