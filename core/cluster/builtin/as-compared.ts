import { type Type, typeOfKey } from '../../schema/type.ts';
import type { Location } from '../../value/nested.ts';
import {
  getKey,
  isEmptyMap,
  isList,
  isMap,
  mapItems,
  mapValues,
  type Value,
  type ValueMap,
} from '../../value/value.ts';
import { RULES } from './kinds.ts';
import { canonicalQuantity } from './quantity.ts';

/**
 * The object that an update is compared as. The server compares atomic lists as Go values, where an empty list or map
 * differs from none, and `0.5` from `500m`. A list with such an item counts as changed, so an extra item is added to it.
 */
export function asCompared(
  type: Type | undefined,
  requested: Value | undefined,
  decoded: Value,
  atomic = false,
): Value {
  if (!type || requested === decoded) return decoded;
  if (isMap(requested) && isMap(decoded) && type.map) {
    const { map } = type;
    const sent = asSpelled(type, requested, decoded);
    return mapValues(decoded, (child, key) =>
      asCompared(typeOfKey(map, key), getKey(sent, key), child, atomic || map.atomic),
    );
  }
  if (!isList(requested) || !isList(decoded) || !type.list) return decoded;
  const { item } = type.list;
  if (atomic || type.list.atomic)
    return requested.some((it, index) => losesSpelling(item, it, decoded[index])) ? [...decoded, null] : decoded;
  return mapItems(decoded, (it, index) => asCompared(item, requested[index], it));
}

function losesSpelling(type: Type | undefined, requested: Value, decoded: Value | undefined): boolean {
  if (!type || requested === decoded || requested === null) return false;
  if (isList(requested)) {
    const items = isList(decoded) ? decoded : [];
    return requested.length === 0
      ? decoded === undefined
      : requested.some((it, index) => losesSpelling(type.list?.item, it, items[index]));
  }
  if (!isMap(requested))
    return isQuantity(type) && canonicalQuantity(requested) !== undefined && `${requested}` !== `${decoded}`;
  if (!isMap(decoded)) return isEmptyMap(requested);
  const { map } = type;
  // A quantity that was left out is stored as a zero, which Go holds in another form.
  const isFilledZero = (key: string): boolean =>
    decoded[key] === '0' && (getKey(requested, key) ?? null) === null && isQuantity(map?.fields.get(key)?.type);
  if (Object.keys(decoded).some(isFilledZero)) return true;
  return Object.entries(asSpelled(type, requested)).some(([key, child]) =>
    losesSpelling(map && typeOfKey(map, key), child, getKey(decoded, key)),
  );
}

/** Where in a request Go holds an empty list or map, as it never does for a stored object. */
export function emptyCollections(type: Type | undefined, requested: Value | undefined, at: Location = []): Location[] {
  if (isList(requested))
    return requested.length === 0
      ? [at]
      : requested.flatMap((item, index) => emptyCollections(type?.list?.item, item, [...at, index]));
  const map = type?.map;
  if (!map || !isMap(requested) || type.scalar) return [];
  if (isEmptyMap(requested)) return type.name === undefined ? [at] : [];
  return Object.entries(asSpelled(type, requested)).flatMap(([key, child]) =>
    emptyCollections(typeOfKey(map, key), child, [...at, key]),
  );
}

function asSpelled({ name = '' }: Type, requested: ValueMap, decoded = requested): ValueMap {
  return RULES[name]?.asSpelled?.(requested, decoded) ?? requested;
}

function isQuantity(type: Type | undefined): boolean {
  return type?.scalar === 'untyped' && !type.map;
}
