import { equal } from '../value/compare.ts';
import { type DraftMap, getKey, isEmptyMap, isList, isMap, setKey, type Value, type ValueMap } from '../value/value.ts';

/** RFC 7386: maps merge, null removes, and anything else replaces. */
export function applyMergePatch(target: Value | undefined, patch: Value): Value {
  if (!isMap(patch) || !isMap(target)) return withoutNulls(patch);
  const patched: DraftMap = { ...target };
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete patched[key];
    else setKey(patched, key, applyMergePatch(getKey(target, key), value));
  }
  return patched;
}

/** Drops every key whose value is null, at any depth. */
export function withoutNulls(value: Value): Value {
  if (isList(value)) return value.map(withoutNulls);
  if (!isMap(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, child]) => (child === null ? [] : [[key, withoutNulls(child)]])),
  );
}

/** What `kubectl apply` sends for a custom resource. Lists are replaced whole: `CreateThreeWayJSONMergePatch`. */
export function threeWayMergePatch(last: Value | undefined, manifest: ValueMap, live: Value | undefined): ValueMap {
  const before = isMap(last) ? last : {};
  const patch: DraftMap = {};
  for (const key of Object.keys(before)) if (getKey(manifest, key) === undefined) setKey(patch, key, null);
  for (const [key, value] of Object.entries(manifest)) {
    const old = getKey(before, key);
    const current = isMap(live) ? getKey(live, key) : undefined;
    if (value === null) {
      if (old !== null) setKey(patch, key, null);
    } else if (isMap(value)) {
      const below = threeWayMergePatch(old, value, current);
      if (!isEmptyMap(below) || (isEmptyMap(value) && !isMap(current))) setKey(patch, key, below);
    } else if (!equal(current, value)) setKey(patch, key, withoutNulls(value));
  }
  return patch;
}

/** What Helm sends for a custom resource: the change from one manifest to the next, blind to the live object. */
export function twoWayMergePatch(last: ValueMap, manifest: ValueMap): ValueMap {
  const patch: DraftMap = {};
  for (const key of Object.keys(last)) if (getKey(manifest, key) === undefined) setKey(patch, key, null);
  for (const [key, value] of Object.entries(manifest)) {
    const old = getKey(last, key);
    if (!equal(old, value)) setKey(patch, key, isMap(old) && isMap(value) ? twoWayMergePatch(old, value) : value);
  }
  return patch;
}
