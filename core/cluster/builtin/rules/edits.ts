import { equal } from '../../../value/compare.ts';
import { getIn, listIn, withIn } from '../../../value/nested.ts';
import { isEmptyMap, isMap, mapItems, type Value, type ValueMap } from '../../../value/value.ts';
import { stepsOf } from '../site.ts';
import type { Assignments } from './rules.ts';

export function read(value: Value | undefined, path: string): Value | undefined {
  return getIn(value, stepsOf(path));
}

export function structsAt(value: Value | undefined, path: string): readonly ValueMap[] {
  return listIn(value, ...stepsOf(path))?.filter(isMap) ?? [];
}

/** Sets or removes fields. What does not change keeps its identity. */
export function assign(value: ValueMap, changes: Assignments): ValueMap {
  let result = value;
  for (const path in changes) {
    const steps = stepsOf(path);
    if (!equal(getIn(result, steps), changes[path])) result = withIn(result, steps, changes[path]);
  }
  return result;
}

/** Sets the fields that have no value. */
export function fill(value: ValueMap, defaults: Assignments): ValueMap {
  let result = value;
  for (const path in defaults)
    if (read(result, path) === undefined) result = withIn(result, stepsOf(path), defaults[path]);
  return result;
}

export function editEach(value: ValueMap, path: string, change: (item: ValueMap) => ValueMap): ValueMap {
  const items = structsAt(value, path);
  const changed = mapItems(items, (item) => change(item as ValueMap));
  return changed === items ? value : withIn(value, stepsOf(path), changed);
}

/** Maps laid over each other, the later ones winning. An empty result is no value. */
export function overlay(...maps: (Value | undefined)[]): ValueMap | undefined {
  const result: ValueMap = Object.fromEntries(maps.filter(isMap).flatMap((map) => Object.entries(map)));
  return isEmptyMap(result) ? undefined : result;
}
