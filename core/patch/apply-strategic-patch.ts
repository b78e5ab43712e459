import { type PatchRule, type Type, UNTYPED_ATOMIC } from '../schema/type.ts';
import { goText } from '../value/go-format.ts';
import {
  type DraftMap,
  getKey,
  isList,
  isMap,
  setKey,
  type Value,
  type ValueList,
  type ValueMap,
} from '../value/value.ts';
import { withoutNulls } from './merge-patch.ts';
import { PatchError } from './patched-object.ts';
import {
  arrange,
  checkItemTypes,
  checkOrder,
  DELETE_VALUES,
  DIRECTIVE,
  directiveOf,
  identityOf,
  type PatchedField,
  patchedField,
  positionsOf,
  RETAIN_KEYS,
  SET_ORDER,
  withoutDirectives,
} from './strategic-directives.ts';

/** Follows `mergeMap` in apimachinery's pkg/util/strategicpatch/patch.go. */
export function applyStrategicPatch(type: Type | undefined, target: ValueMap, patch: ValueMap): ValueMap {
  const { [DIRECTIVE]: directive, ...content } = patch;
  if (directive === 'replace') return content;
  if (directive === 'delete') return {};
  if (directive !== undefined) throw unknownDirective(patch);
  const patched = retainedKeys(target, patch);
  const put = (key: string, value: Value | undefined): void => {
    if (value === undefined) delete patched[key];
    else setKey(patched, key, value);
  };
  // Deleting values comes last, so that the order directive still sees the whole live list.
  const keys = Object.keys(patch).sort(
    (left, right) => Number(left.startsWith(DELETE_VALUES)) - Number(right.startsWith(DELETE_VALUES)),
  );
  for (const key of keys) {
    const value = patch[key] as Value;
    if (key === RETAIN_KEYS || getKey(patch, SET_ORDER + key) !== undefined) continue;
    if (key.startsWith(SET_ORDER)) {
      const name = key.slice(SET_ORDER.length);
      put(name, patchInOrder(patchedField(type, name), getKey(patched, name), getKey(patch, name), value));
    } else if (key.startsWith(DELETE_VALUES)) {
      const name = key.slice(DELETE_VALUES.length);
      const live = getKey(patched, name);
      if (isList(live) && isList(value))
        put(
          name,
          live.filter((item) => !value.includes(item)),
        );
    } else {
      const live = getKey(patched, key);
      const merges = (isMap(live) && isMap(value)) || (isList(live) && isList(value));
      if (merges && type === UNTYPED_ATOMIC)
        throw new PatchError(`unable to find api field in struct RawExtension for the json field "${key}"`);
      put(key, patchValue(patchedField(type, key), live, value));
    }
  }
  return patched;
}

function retainedKeys(target: ValueMap, patch: ValueMap): DraftMap {
  const retained = patch[RETAIN_KEYS];
  if (retained === undefined) return { ...target };
  const written = Object.keys(patch).filter((key) => patch[key] !== null && !key.startsWith('$'));
  if (!isList(retained) || written.some((key) => !retained.includes(key)))
    throw new PatchError('invalid patch format of retainKeys');
  return Object.fromEntries(Object.entries(target).filter(([key]) => retained.includes(key)));
}

function patchValue({ type, rule }: PatchedField, live: Value | undefined, patch: Value): Value | undefined {
  if (patch === null) return undefined;
  if (isMap(live) && isMap(patch)) return rule.replace ? patch : applyStrategicPatch(type, live, patch);
  if (isList(live) && isList(patch)) return rule.merge ? patchList(type, rule, live, patch).arranged : patch;
  return withoutDirectives(withoutNulls(patch));
}

function patchInOrder(
  { type, rule }: PatchedField,
  live: Value | undefined,
  patch: Value | undefined,
  order: Value,
): Value | undefined {
  const [liveItems, patchItems, orderItems] = [expectList(live), expectList(patch), expectList(order)];
  checkOrder(patchItems, orderItems, rule.mergeKey);
  if (live === undefined && patch === undefined) return undefined;
  if (liveItems.length + patchItems.length === 0) throw new PatchError('no elements in any of the given slices');
  if (live === undefined) return arrange(withoutDirectives(patchItems) as ValueList, orderItems, [], rule.mergeKey);
  if (patch === undefined || !rule.merge)
    return arrange(expectList(patch ?? live), orderItems, liveItems, rule.mergeKey);
  const { appended, arranged } = patchList(type, rule, liveItems, patchItems);
  // On the server, new items that fill the places of deleted ones count as having stood there.
  return arrange(arranged, orderItems, appended.slice(0, liveItems.length), rule.mergeKey);
}

function expectList(value: Value = []): ValueList {
  if (!isList(value)) throw new PatchError(`expected a slice, but received a ${isMap(value) ? 'map' : goText(value)}`);
  return value;
}

/** An item patches the first live item with its key, and a deletion removes every one. */
function patchList(
  type: Type | undefined,
  { mergeKey }: PatchRule,
  live: ValueList,
  patch: ValueList,
): { appended: ValueList; arranged: ValueList } {
  checkItemTypes(live, patch);
  if (mergeKey === undefined)
    return { appended: live, arranged: arrange([...new Set([...live, ...patch])], patch, live, undefined) };
  const unknown = patch.find((item) => ![undefined, 'delete', 'replace'].some((known) => known === directiveOf(item)));
  if (unknown)
    throw directiveOf(unknown) === 'merge'
      ? new PatchError('merging lists cannot yet be specified in the patch')
      : unknownDirective(unknown);
  const items = patch.filter((item) => directiveOf(item) === undefined);
  if (patch.some((item) => directiveOf(item) === 'replace'))
    return { appended: live, arranged: arrange(items, [], items, mergeKey) };
  const deleted = positionsOf(
    patch.filter((item) => directiveOf(item) === 'delete'),
    mergeKey,
  );
  const kept = live.filter((item) => !deleted.has(identityOf(item, mergeKey)));
  const appended = mergeByKey(kept, items, mergeKey, (target, item) =>
    applyStrategicPatch(type?.list?.item, target, item),
  );
  return { appended, arranged: arrange(appended, items, kept, mergeKey) };
}

/** Each item is merged into the first one with its key, or else appended. */
export function mergeByKey(
  base: ValueList,
  items: ValueList,
  mergeKey: string,
  mergeItem: (target: ValueMap, item: ValueMap) => Value,
): Value[] {
  const merged = [...base];
  const positions = positionsOf(base, mergeKey);
  for (const item of items) {
    const identity = identityOf(item, mergeKey);
    const position = positions.get(identity);
    if (position === undefined) positions.set(identity, merged.push(item) - 1);
    else merged[position] = mergeItem(merged[position] as ValueMap, item as ValueMap);
  }
  return merged;
}

function unknownDirective(map: Value): PatchError {
  return new PatchError(`unknown patch type: ${goText(directiveOf(map) ?? null)} in map: ${goText(map)}`);
}
