import { type PatchRule, type Type, typeOfKey } from '../schema/type.ts';
import { goText } from '../value/go-format.ts';
import { getIn } from '../value/nested.ts';
import { isList, isMap, type Value, type ValueList } from '../value/value.ts';
import { PatchError } from './patched-object.ts';

export const DIRECTIVE = '$patch';
export const RETAIN_KEYS = '$retainKeys';
export const SET_ORDER = '$setElementOrder/';
export const DELETE_VALUES = '$deleteFromPrimitiveList/';

export function directiveOf(value: Value): Value | undefined {
  return getIn(value, [DIRECTIVE]);
}

/** What identifies a list item in a strategic patch: one key, even where server-side apply uses several. */
export function identityOf(item: Value, mergeKey: string | undefined): Value {
  const identity = mergeKey === undefined ? item : getIn(item, [mergeKey]);
  if (identity === undefined)
    throw new PatchError(`map: ${goText(item)} does not contain declared merge key: ${mergeKey}`);
  return identity;
}

/** Where each identity first stands. */
export function positionsOf(list: ValueList, mergeKey: string | undefined): Map<Value, number> {
  return new Map(list.map((item, position): [Value, number] => [identityOf(item, mergeKey), position]).reverse());
}

/** For a value with nothing to merge into: maps that carry `$patch` are dropped. */
export function withoutDirectives(value: Value): Value | undefined {
  if (isList(value)) return value.map(withoutDirectives).filter((item) => item !== undefined);
  if (!isMap(value)) return value;
  if (directiveOf(value) !== undefined) return undefined;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, child]) => {
      const kept = withoutDirectives(child);
      return kept === undefined ? [] : [[key, kept]];
    }),
  );
}

/** Lists are merged only if all their items are of one JSON type. */
export function checkItemTypes(...lists: ValueList[]): void {
  const types = new Set(lists.flat(1).map((item) => (item === null ? 'null' : isList(item) ? 'list' : typeof item)));
  if (types.size > 1) throw new PatchError(`list element types are not identical: ${goText(lists)}`);
}

export interface PatchedField {
  type: Type | undefined;
  rule: PatchRule;
}

export function patchedField(parent: Type | undefined, key: string): PatchedField {
  const map = parent?.map;
  return { type: map && typeOfKey(map, key), rule: map?.fields.get(key)?.patch ?? {} };
}

/** Two lists under a key of a map cannot be merged, since only a struct's field can say how. */
export function checkListIsField(parent: Type | undefined): void {
  const held = parent?.map?.rest;
  if (held?.list && !held.map && !parent?.inferred)
    throw new PatchError('merging an object in json but data type is not struct, instead is: map');
}

/** A stable sort by where each item's identity first stands in `order`. */
export function sortLike(items: ValueList, order: ValueList, mergeKey: string | undefined): Value[] {
  const positions = positionsOf(order, mergeKey);
  const rank = (item: Value): number => positions.get(identityOf(item, mergeKey)) ?? -1;
  return items.toSorted((left, right) => rank(left) - rank(right));
}

/**
 * Items that the patch names take its order, and the others keep the live order. One of the others goes before a named
 * item only if it stood before it in the live list.
 */
export function arrange(items: ValueList, order: ValueList, live: ValueList, mergeKey: string | undefined): Value[] {
  const wanted = positionsOf(order, mergeKey);
  const livePositions = positionsOf(live, mergeKey);
  const isNamed = (item: Value): boolean => wanted.has(identityOf(item, mergeKey));
  const livePosition = (item: Value): number => livePositions.get(identityOf(item, mergeKey)) ?? Number.NaN;
  const others = sortLike(
    items.filter((item) => !isNamed(item)),
    live,
    mergeKey,
  );
  const arranged: Value[] = [];
  let next = 0;
  for (const item of sortLike(items.filter(isNamed), order, mergeKey)) {
    while (next < others.length && livePosition(others[next] as Value) < livePosition(item))
      arranged.push(others[next++] as Value);
    arranged.push(item);
  }
  return arranged.concat(others.slice(next));
}

/** A patch's items must stand in the order that its own `$setElementOrder` gives. */
export function checkOrder(patch: ValueList, order: ValueList, mergeKey: string | undefined): void {
  if (order.length === 0) return;
  const identities = order.map((item) => identityOf(item, mergeKey));
  let next = 0;
  for (const item of patch) {
    if (directiveOf(item) !== undefined) continue;
    next = identities.indexOf(identityOf(item, mergeKey), next) + 1;
    if (next === 0)
      throw new PatchError(
        `The order in patch list:\n${goText(patch)}\n doesn't match $setElementOrder list:\n${goText(order)}\n`,
      );
  }
}
