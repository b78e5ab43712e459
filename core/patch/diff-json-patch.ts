import { itemElement } from '../merge/index-list.ts';
import { type ListType, type Type, typeOfKey, UNTYPED } from '../schema/type.ts';
import { compareStrings, equal } from '../value/compare.ts';
import { toGoJson } from '../value/json.ts';
import { getIn, type Location } from '../value/nested.ts';
import { getKey, isList, isMap, type Value, type ValueList, type ValueMap } from '../value/value.ts';
import { alignLists, type Pairing } from './align-lists.ts';

/** A list that is shuffled more than this is replaced whole. */
const MOST_MOVES = 100;

/**
 * The JSON Patch from one value to another. A `test` guards every list position that it relies on, so on a list that
 * has changed since, it fails rather than hit the wrong item. With a type, items are matched and guarded by their keys.
 */
export function diffToJsonPatch(before: Value, after: Value, type: Type = UNTYPED): PatchOperation[] {
  return diffValues(before, after, type, '');
}

function diffValues(before: Value, after: Value, type: Type, path: string): PatchOperation[] {
  if (before === after) return [];
  if (isMap(before) && isMap(after)) return diffMaps(before, after, type, path);
  if (isList(before) && isList(after)) return diffLists(before, after, type.list ?? (UNTYPED.list as ListType), path);
  return equal(before, after) ? [] : [{ op: 'replace', path, value: after }];
}

function diffMaps(before: ValueMap, after: ValueMap, type: Type, parent: string): PatchOperation[] {
  return Object.keys({ ...before, ...after }).flatMap((key): PatchOperation[] => {
    const [was, value] = [getKey(before, key), getKey(after, key)];
    const path = parent + toPointer([key]);
    if (value === undefined) return [{ op: 'remove', path }];
    if (was === undefined) return [{ op: 'add', path, value }];
    return diffValues(was, value, (type.map && typeOfKey(type.map, key)) ?? UNTYPED, path);
  });
}

/** Items are edited where they stand, then removed from the end, then moved, then added from the start. */
function diffLists(before: ValueList, after: ValueList, type: ListType, path: string): PatchOperation[] {
  if (equal(before, after)) return [];
  const keyed = type.keys.length > 0;
  const identify = (item: Value): string => (keyed && itemElement(type, item)) || toGoJson(item);
  const [oldIds, newIds] = [before.map(identify), after.map(identify)];
  const pairings = alignLists(oldIds, newIds, !keyed);
  if (pairings.filter(({ moved }) => moved).length > MOST_MOVES) {
    return [
      { op: 'test', path, value: before },
      { op: 'replace', path, value: after },
    ];
  }
  const lastOf = new Map(oldIds.map((id, index) => [id, index]));
  const repeated = new Set(oldIds.filter((id, index) => lastOf.get(id) !== index));

  function guard(item: Value, position: number): PatchOperation[] {
    const at = `${path}/${position}`;
    const keys = repeated.has(identify(item)) ? [] : type.keys.filter((key) => getIn(item, [key]) !== undefined);
    if (keys.length === 0) return [{ op: 'test', path: at, value: item }];
    return keys.map((key) => ({ op: 'test', path: at + toPointer([key]), value: getIn(item, [key]) ?? null }));
  }

  const edits = pairings.flatMap(({ before: from, after: to }) => {
    if (from === undefined || to === undefined) return [];
    const inner = diffValues(before[from] as Value, after[to] as Value, type.item, `${path}/${from}`);
    return inner.length > 0 ? [...guard(before[from] as Value, from), ...inner] : [];
  });
  const removals = pairings
    .flatMap(({ before: from, after: to }) => (to === undefined ? [from as number] : []))
    .reverse()
    .flatMap((from): PatchOperation[] => [
      ...guard(before[from] as Value, from),
      { op: 'remove', path: `${path}/${from}` },
    ]);
  const kept = pairings.filter(({ before: from, after: to }) => from !== undefined && to !== undefined);
  const moves = planMoves(kept).flatMap(({ item, from, to }): PatchOperation[] => [
    ...guard(after[item] as Value, from),
    { op: 'move', from: `${path}/${from}`, path: `${path}/${to}` },
  ]);
  let passed = 0;
  const additions = pairings.flatMap(({ before: from, after: to }): PatchOperation[] => {
    if (to === undefined) return [];
    if (from !== undefined) {
      passed++;
      return [];
    }
    const follower = after[kept[passed]?.after ?? after.length];
    const value = after[to] as Value;
    if (follower === undefined) return [{ op: 'add', path: `${path}/-`, value }];
    return [...guard(follower, to), { op: 'add', path: `${path}/${to}`, value }];
  });
  return [...edits, ...removals, ...moves, ...additions];
}

/** Puts each moved item right behind the one that precedes it in the new order. */
function planMoves(kept: readonly Pairing[]): { item: number; from: number; to: number }[] {
  const order = kept.toSorted((left, right) => Number(left.before) - Number(right.before));
  return kept.flatMap((pairing, rank) => {
    if (!pairing.moved) return [];
    const from = order.indexOf(pairing);
    order.splice(from, 1);
    const to = order.indexOf(kept[rank - 1] as Pairing) + 1;
    order.splice(to, 0, pairing);
    return [{ item: pairing.after as number, from, to }];
  });
}

type StringMap = Readonly<Record<string, string>>;

/**
 * One operation for each key that differs, in the order of the keys, so that keys which others manage survive.
 * `prefix` is the map's JSON Pointer. A map that the live object lacks is created first; nothing in it can be removed
 * or replaced.
 */
export function diffStringMap(prefix: string, old: StringMap, next: StringMap, liveHasMap: boolean): PatchOperation[] {
  const map = prefix.replace(/\/$/, '');
  const keys = Object.keys({ ...old, ...next }).sort(compareStrings);
  const operations = keys.flatMap((key): PatchOperation[] => {
    const [was, value] = [getKey(old, key), getKey(next, key)];
    const path = map + toPointer([key]);
    if (was === value) return [];
    if (value === undefined) return liveHasMap ? [{ op: 'remove', path }] : [];
    return [{ op: was !== undefined && liveHasMap ? 'replace' : 'add', path, value }];
  });
  return liveHasMap || operations.length === 0 ? operations : [{ op: 'add', path: map, value: {} }, ...operations];
}

/** One operation of a JSON Patch. */
export type PatchOperation =
  | { op: 'add' | 'replace' | 'test'; path: string; value: Value }
  | { op: 'remove'; path: string }
  | { op: 'move'; from: string; path: string };

/** A JSON Pointer, with `~` and `/` in keys escaped. */
export function toPointer(location: Location): string {
  return location.map((key) => `/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
}

/** Whether two patches hold the same operations, in any order. */
export function samePatch(left: readonly PatchOperation[], right: readonly PatchOperation[]): boolean {
  const canonical = (patch: readonly PatchOperation[]): string => patch.map(toGoJson).sort().join();
  return canonical(left) === canonical(right);
}

/** The location that a pointer names in `root`. It need not exist, and `-` is a list's last item. */
export function fromPointer(pointer: string, root: Value | undefined): Location {
  let parent = root;
  return pointer
    .split('/')
    .slice(1)
    .map((token) => {
      const name = token.replaceAll('~1', '/').replaceAll('~0', '~');
      const key =
        isList(parent) && /^(-|\d{1,9})$/.test(token) ? Number(token.replace('-', String(parent.length - 1))) : name;
      parent = getIn(parent, [key]);
      return key;
    });
}
