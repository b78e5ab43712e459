import type { FieldFacts } from '../../../core/cluster/builtin/catalog.ts';
import { equal } from '../../../core/value/compare.ts';
import { getIn } from '../../../core/value/nested.ts';
import {
  type DraftMap,
  getKey,
  isList,
  isMap,
  type Value,
  type ValueList,
  type ValueMap,
} from '../../../core/value/value.ts';
import type { Dice } from './dice.ts';
import { fieldsOf, type Maker } from './random-value.ts';

export type Style = 'apply' | 'merge-patch' | 'strategic-patch';

/** What changed between two maps, and by chance some of what did not, written in one of three styles. */
export function excerpt(maker: Maker, style: Style, type: string, before: ValueMap, after: ValueMap): ValueMap {
  const { dice } = maker;
  const result: DraftMap = {};
  for (const key of Object.keys({ ...before, ...after })) {
    const [old, value] = [getKey(before, key), getKey(after, key)];
    if (equal(old, value) && !dice.chance(style === 'apply' ? 0.2 : 0.05)) continue;
    const facts = type.startsWith('{}') ? { type: type.slice(2) } : (fieldsOf(maker, type)[key] ?? { type: 'JSON' });
    if (value === undefined) {
      if (style !== 'apply') result[key] = null;
    } else if (
      isMap(old) &&
      isMap(value) &&
      !(style === 'apply' && (facts.atomic ?? maker.shapes.structs[facts.type]?.atomic))
    ) {
      result[key] = excerpt(maker, style, facts.type, old, value);
    } else if (isList(old) && isList(value) && style !== 'merge-patch') {
      Object.assign(result, listExcerpt(maker, style, key, facts, old, value));
    } else result[key] = value;
  }
  if (style !== 'strategic-patch' || type === 'ObjectMeta' || 'metadata' in after) return result;
  return dice.weighted<ValueMap>([
    [50, result],
    [1.5, { ...after, $patch: 'replace' }],
    [1.5, { ...result, $retainKeys: Object.keys(after) }],
    [0.5, { $patch: 'delete' }],
  ]);
}

function listExcerpt(
  maker: Maker,
  style: Style,
  field: string,
  facts: FieldFacts,
  before: ValueList,
  after: ValueList,
): ValueMap {
  const { dice } = maker;
  const keys = style === 'apply' ? facts.keys : facts.patch?.merge && [facts.patch.mergeKey ?? []].flat();
  if (!keys) return { [field]: after };
  const keyOf = (item: Value): Value =>
    isMap(item) ? Object.fromEntries(Object.entries(item).filter(([key]) => keys.includes(key))) : item;
  const twinIn = (list: ValueList, item: Value): Value | undefined =>
    list.find((other) => equal(keyOf(other), keyOf(item)));
  const items = after.flatMap((item): Value[] => {
    const old = twinIn(before, item);
    if (equal(old, item) && !dice.chance(0.3)) return [];
    return [
      isMap(old) && isMap(item)
        ? { ...excerpt(maker, style, facts.type.slice(2), old, item), ...(keyOf(item) as ValueMap) }
        : item,
    ];
  });
  if (style === 'apply') return { [field]: items };
  if (dice.chance(0.08) && keys.length > 0) return { [field]: [...after, { $patch: 'replace' }] };
  const gone = before.filter((item) => twinIn(after, item) === undefined).map(keyOf);
  return {
    [field]: [...items, ...gone.filter(isMap).map((key) => ({ ...key, $patch: 'delete' }))],
    ...(keys.length === 0 && gone.length > 0 && { [`$deleteFromPrimitiveList/${field}`]: gone }),
    ...(dice.chance(0.3) && { [`$setElementOrder/${field}`]: after.map(keyOf) }),
  };
}

/** Operations from `before` to `after`, now and then with one more, which may well fail. */
export function randomJsonPatch(dice: Dice, before: ValueMap, after: ValueMap): Value[] {
  const operations = operationsBetween(before, after, '');
  if (!dice.chance(0.2)) return operations;
  const labels = '/metadata/labels';
  const extra = dice.pick<Value>([
    { op: 'test', path: labels, value: getIn(before, ['metadata', 'labels']) ?? null },
    { op: 'test', path: `${labels}/a`, value: 'a' },
    { op: 'copy', from: labels, path: '/metadata/annotations' },
    { op: 'move', from: `${labels}/a`, path: `${labels}/example.com~1b` },
    { op: 'remove', path: `${labels}/b` },
    { op: 'replace', path: `${labels}/c`, value: 'a' },
    { op: 'add', path: '/metadata/finalizers/-', value: 'example.com/d' },
    { op: 'remove', path: '/metadata/finalizers/-1' },
    { op: 'remove', path: '/metadata/managedFields/0' },
  ]);
  return operations.toSpliced(dice.below(operations.length + 1), 0, extra);
}

function operationsBetween(before: Value | undefined, after: Value | undefined, path: string): Value[] {
  if (equal(before, after)) return [];
  if (after === undefined) return [{ op: 'remove', path }];
  if (isMap(before) && isMap(after)) {
    return Object.keys({ ...before, ...after }).flatMap((key) =>
      operationsBetween(
        getKey(before, key),
        getKey(after, key),
        `${path}/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`,
      ),
    );
  }
  if (isList(before) && isList(after) && after.length >= before.length)
    return after.flatMap((item, index) => operationsBetween(before[index], item, `${path}/${index}`));
  return [{ op: before === undefined ? 'add' : 'replace', path, value: after }];
}
