import type { Type } from '../schema/type.ts';
import { equal } from '../value/compare.ts';
import { groupBy } from '../value/group-by.ts';
import { compareValues } from '../value/json.ts';
import {
  type DraftMap,
  getKey,
  isEmptyMap,
  isList,
  isMap,
  setKey,
  type Value,
  type ValueList,
  type ValueMap,
} from '../value/value.ts';
import { mergeByKey } from './apply-strategic-patch.ts';
import {
  checkItemTypes,
  checkListIsField,
  checkOrder,
  DELETE_VALUES,
  DIRECTIVE,
  directiveOf,
  identityOf,
  type PatchedField,
  patchedField,
  RETAIN_KEYS,
  SET_ORDER,
  sortLike,
} from './strategic-directives.ts';

type Wanted = 'deletions' | 'changes';

/** Deletes what the last manifest had and this one lacks, and sets what differs from live: `CreateThreeWayMergePatch`. */
export function threeWayStrategicPatch(type: Type, last: ValueMap, manifest: ValueMap, live: ValueMap): ValueMap {
  return combine(
    type,
    diffMaps(type, last, manifest, 'deletions', false),
    diffMaps(type, live, manifest, 'changes', false),
  );
}

function diffMaps(type: Type | undefined, from: ValueMap, to: ValueMap, wanted: Wanted, retainKeys: boolean): DraftMap {
  const patch: DraftMap = {};
  for (const [key, value] of Object.entries(to)) {
    const old = getKey(from, key);
    const field = patchedField(type, key);
    if (isList(old) && isList(value) && !equal(old, value)) checkListIsField(type);
    if (isMap(old) && isMap(value) && !field.rule.replace) {
      const below = diffMaps(field.type, old, value, wanted, field.rule.retainKeys ?? false);
      if (!isEmptyMap(below)) setKey(patch, key, below);
    } else if (isList(old) && isList(value) && field.rule.merge) {
      if (old.length > 0) checkItemTypes(old, value);
      const { items, deleted, order } = (field.rule.mergeKey ? diffKeyedLists : diffSets)(old, value, wanted, field);
      if (items.length > 0) setKey(patch, key, items);
      if (deleted?.length) patch[DELETE_VALUES + key] = deleted;
      if (old.length > 0 && order?.length) patch[SET_ORDER + key] = order;
    } else if (wanted === 'changes' && (isMap(value) || !equal(old, value))) setKey(patch, key, value);
  }
  const dropped = Object.keys(from).filter((key) => getKey(to, key) === undefined);
  if (wanted === 'deletions') for (const key of dropped) setKey(patch, key, null);
  if (retainKeys && (!isEmptyMap(patch) || dropped.some((key) => from[key] !== null))) {
    const retained = Object.keys(to).filter((key) => to[key] !== null);
    if (retained.length > 0) patch[RETAIN_KEYS] = retained.sort();
  }
  return patch;
}

interface ListDiff {
  items: ValueList;
  deleted?: ValueList;
  order?: ValueList;
}

function diffSets(from: ValueList, to: ValueList, wanted: Wanted): ListDiff {
  if (wanted === 'changes')
    return { items: surplus(to, from), order: equal(from.toSorted(compareValues), to) ? undefined : to };
  const deleted = surplus(from, to);
  return { items: [], deleted, order: deleted.length > 0 ? to : undefined };
}

/** The values that stand in `list` more often than in `other`. */
function surplus(list: ValueList, other: ValueList): ValueList {
  const available = groupBy(other, (item) => identityOf(item, undefined));
  return list.filter((value) => available.get(value)?.pop() === undefined);
}

/** kubectl pairs the copies of a duplicate from the last to the first. */
function diffKeyedLists(from: ValueList, to: ValueList, wanted: Wanted, { type, rule }: PatchedField): ListDiff {
  if (from.length === 0) return { items: wanted === 'changes' ? to : [] };
  const mergeKey = rule.mergeKey as string;
  const keyOnly = (item: Value): ValueMap => ({ [mergeKey]: identityOf(item, mergeKey) });
  const unpaired = groupBy(from, (item) => identityOf(item, mergeKey));
  const changed = to.toReversed().flatMap((item) => {
    const old = unpaired.get(identityOf(item, mergeKey))?.pop();
    if (old === undefined) return wanted === 'changes' ? [item] : [];
    const below = diffMaps(type?.list?.item, old as ValueMap, item as ValueMap, wanted, rule.retainKeys ?? false);
    return isEmptyMap(below) ? [] : [{ ...below, ...keyOnly(item) }];
  });
  const deleted = wanted === 'deletions' ? [...unpaired.values()].flat(1) : [];
  const items = [
    ...sortLike(changed, to, mergeKey),
    ...deleted.map((item) => ({ ...keyOnly(item), [DIRECTIVE]: 'delete' })),
  ];
  const order = to.map(keyOnly);
  return {
    items,
    order: items.length > 0 || (wanted === 'changes' && !equal(from.map(keyOnly), order)) ? order : undefined,
  };
}

function combine(type: Type | undefined, deletions: ValueMap, changes: ValueMap): ValueMap {
  const patch: DraftMap = { ...deletions };
  for (const [key, change] of Object.entries(changes)) {
    const deletion = getKey(deletions, key);
    const { type: childType, rule } = patchedField(type, key);
    const order = getKey(changes, SET_ORDER + key);
    if (isList(change) && isList(order)) checkOrder(change, order, rule.mergeKey);
    if (isMap(deletion) && isMap(change)) setKey(patch, key, combine(childType, deletion, change));
    else if (isList(deletion) && isList(change) && rule.mergeKey) {
      const items = mergeByKey(deletion, change, rule.mergeKey, (target, item) =>
        combine(childType?.list?.item, target, item),
      );
      const kept = sortLike(
        items.filter((item) => !directiveOf(item)),
        isList(order) ? order : change,
        rule.mergeKey,
      );
      setKey(patch, key, [...kept, ...items.filter(directiveOf)]);
    } else setKey(patch, key, change);
  }
  return patch;
}
