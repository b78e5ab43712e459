import type { PathElement } from '../fieldpath/path.ts';
import { type ListType, type MapType, shapeOf, type Type, typeOfKey, UNTYPED } from '../schema/type.ts';
import { equal } from '../value/compare.ts';
import {
  copyMap,
  type DraftMap,
  getKey,
  isEmptyMap,
  isList,
  isMap,
  keysOf,
  recordKeys,
  setKey,
  type Value,
  type ValueList,
  type ValueMap,
} from '../value/value.ts';
import { indexList, type ListIndex, recordIndex } from './index-list.ts';

/** Lays a valid manifest over a live value. Whatever does not change is the live value itself. */
export function merge(type: Type, live: Value | undefined, applied: Value): Value {
  if (typeof live !== 'object' || live === null) return applied;
  const shape = shapeOf(type, applied);
  // A granular map or list is never emptied by a merge, not even by null.
  if (shape === 'map' && type.map?.atomic === false && isMap(live)) {
    if (isMap(applied)) return mergeMaps(type.map, live, applied);
    if (!isEmptyMap(live)) return live;
  }
  if (shape === 'list' && type.list?.atomic === false && isList(live) && live.length > 0) {
    return isList(applied) ? mergeLists(type.list, live, applied) : live;
  }
  return equal(live, applied) ? live : applied;
}

function mergeMaps(type: MapType, live: ValueMap, applied: ValueMap): ValueMap {
  let merged: DraftMap | undefined;
  let added: string[] | undefined;
  for (const key of keysOf(applied)) {
    const before = getKey(live, key);
    const wanted = applied[key] as Value;
    if (before === wanted) continue;
    const child = merge(typeOfKey(type, key) ?? UNTYPED, before, wanted);
    if (child === before) continue;
    merged ??= copyMap(live);
    setKey(merged, key, child);
    if (before !== undefined) continue;
    added ??= [];
    added.push(key);
  }
  if (merged) recordKeys(merged, added ? keysOf(live).concat(added) : keysOf(live));
  return merged ?? live;
}

/**
 * The manifest's items stand in the manifest's order. An item that only the live list has stays in front of the shared
 * item that it preceded. An applied item replaces every copy of a duplicate, and inherits from none.
 */
function mergeLists(type: ListType, live: ValueList, applied: ValueList): ValueList {
  const liveIndex = indexList(type, live);
  const appliedIndex = indexList(type, applied);
  const shared = sharedPositions(liveIndex, appliedIndex);
  const items: Value[] = [];
  const elements: PathElement[] = [];
  let cursor = 0;
  let anchor = 0;

  /** Copies live-only items up to `target` or, without one, up to any item of the manifest. */
  function copyLiveUpTo(target: PathElement | undefined): void {
    for (; cursor < live.length; cursor++) {
      const element = liveIndex.elements[cursor] as PathElement;
      if (element === target) return;
      if (!appliedIndex.positions.has(element)) {
        items.push(live[cursor] as Value);
        elements.push(element);
      } else if (target === undefined) return;
    }
  }

  for (let position = 0; position < applied.length; position++) {
    const element = appliedIndex.elements[position] as PathElement;
    while (anchor < applied.length && (anchor < position || shared[anchor] === undefined)) anchor++;
    copyLiveUpTo(appliedIndex.elements[anchor]);
    if (anchor === position || anchor === applied.length) cursor++;
    const livePosition = liveIndex.duplicates?.has(element) ? undefined : shared[position];
    items.push(
      merge(type.item, livePosition === undefined ? undefined : live[livePosition], applied[position] as Value),
    );
    elements.push(element);
  }
  for (; cursor < live.length; cursor++) copyLiveUpTo(undefined);

  if (items.length === live.length && items.every((item, position) => item === live[position])) return live;
  recordIndex(type, items, elements);
  return items;
}

function sharedPositions(live: ListIndex, applied: ListIndex): (number | undefined)[] {
  return applied.elements.map((element) => live.positions.get(element));
}
