/** A JSON value. An integer past 2^53 is a bigint. Values are never changed once built, so they share structure. */
export type Value = Scalar | ValueList | ValueMap;
export type Scalar = null | boolean | number | bigint | string;
export type ValueList = readonly Value[];
export interface ValueMap {
  readonly [key: string]: Value;
}
/** A map that is still being built. */
export type DraftMap = Record<string, Value>;

export function isList(value: Value | undefined): value is ValueList {
  return Array.isArray(value);
}

export function isMap(value: Value | undefined): value is ValueMap {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isEmptyMap(map: ValueMap): boolean {
  for (const _ in map) return false;
  return true;
}

/** Reads a key that a user chose: `constructor` and `__proto__` are ordinary keys. */
export function getKey(map: ValueMap, key: string): Value | undefined {
  const value = map[key];
  // Everything that a plain object inherits is a function, except its prototype.
  if (typeof value === 'function' || (key === '__proto__' && !Object.hasOwn(map, key))) return undefined;
  return value;
}

/** Writes a key that a user chose. */
export function setKey(draft: DraftMap, key: string, value: Value): void {
  if (key !== '__proto__') draft[key] = value;
  else Object.defineProperty(draft, key, { value, enumerable: true, writable: true, configurable: true });
}

// Engines keep a large map as a hash table, and sort its keys anew each time they are listed. That costs several
// times more than looking every key up, so the keys of large maps are listed once.
export const LARGE = 128;
const largeMaps = new WeakMap<ValueMap, readonly string[]>();

export function keysOf(map: ValueMap): readonly string[] {
  return largeMaps.get(map) ?? recordKeys(map, Object.keys(map));
}

/** For a map that comes from outside, and so may have changed since it was last seen. */
export function rereadKeys(map: ValueMap): readonly string[] {
  largeMaps.delete(map);
  return keysOf(map);
}

/** For a finished map whose keys are known. */
export function recordKeys(map: ValueMap, keys: readonly string[]): readonly string[] {
  if (keys.length >= LARGE) largeMaps.set(map, keys);
  return keys;
}

export function copyMap(map: ValueMap, keys = keysOf(map)): DraftMap {
  const copy: DraftMap = {};
  for (const key of keys) setKey(copy, key, map[key] as Value);
  return copy;
}

/** A map with each value replaced, or dropped for `undefined`. No change gives `map` itself. */
export function mapValues(map: ValueMap, replace: (value: Value, key: string) => Value | undefined): ValueMap {
  let copy: DraftMap | undefined;
  for (const key in map) {
    const value = map[key] as Value;
    const replaced = replace(value, key);
    if (replaced === value) continue;
    copy ??= { ...map };
    if (replaced === undefined) delete copy[key];
    else setKey(copy, key, replaced);
  }
  return copy ?? map;
}

/** A list with each item replaced. No change gives `list` itself. */
export function mapItems(list: ValueList, replace: (item: Value, position: number) => Value): ValueList {
  const replaced = list.map(replace);
  return replaced.every((item, position) => item === list[position]) ? list : replaced;
}
