import { childElements, type FieldNode, isMember, LEAF } from '../fieldpath/field-set.ts';
import { fieldElement, fieldName, parseElement } from '../fieldpath/path.ts';
import { compareStrings } from '../value/compare.ts';
import { isEmptyMap, isList, isMap, type Value, type ValueList, type ValueMap } from '../value/value.ts';
import { declareField, type ListType, type MapType, type Type, UNTYPED, UNTYPED_ATOMIC } from './type.ts';

/** What is known of one place in an object: the values seen there, and what each owner recorded for it. */
export interface Evidence {
  values: Value[];
  claims: Claim[];
}

export interface Claim {
  node: FieldNode;
  applied: boolean;
}

/**
 * A type that fits the evidence. `managedFields` spells out list keys and sets, and records an atomic value without its
 * parts. Where it is silent, a CRD's defaults are assumed: granular maps, atomic lists.
 */
export function inferType({ values, claims }: Evidence): Type {
  const maps = values.filter(isMap);
  const lists = values.filter(isList);
  if (maps.length + lists.length === 0) return UNTYPED;
  const atomic =
    claims.length > 0 && claims.every(({ node }) => node === LEAF) && isMap(values[0]) && !isEmptyMap(values[0]);
  return {
    scalar: 'untyped',
    list: lists.length > 0 ? inferList(lists, claims) : UNTYPED.list,
    map: atomic ? UNTYPED_ATOMIC.map : inferMap(maps, claims, new Map()),
    inferred: atomic || lists.length > 0,
  };
}

function inferMap(maps: readonly ValueMap[], claims: readonly Claim[], defaults: ReadonlyMap<string, Value>): MapType {
  const byKey = new Map<string, Evidence>();
  const evidenceFor = (key: string): Evidence => {
    if (!byKey.has(key)) byKey.set(key, { values: [], claims: [] });
    return byKey.get(key) as Evidence;
  };
  for (const map of maps) for (const [key, value] of Object.entries(map)) evidenceFor(key).values.push(value);
  for (const key of defaults.keys()) evidenceFor(key);
  for (const { node, applied } of claims) {
    for (const element of childElements(node))
      byKey.get(fieldName(element))?.claims.push({ node: node[element] as FieldNode, applied });
  }
  // An applier claims a container itself only where the schema does not name its key.
  const isUnnamed = ({ claims: below }: Evidence): boolean =>
    below.some(({ node, applied }) => applied && node !== LEAF && isMember(node));
  const all = [...byKey.values()];
  if (defaults.size === 0 && all.some(isUnnamed)) {
    const rest = inferType({
      values: all.flatMap(({ values }) => values),
      claims: all.flatMap((evidence) => evidence.claims),
    });
    return { fields: new Map(), rest, atomic: false };
  }
  const fields = new Map(
    [...byKey].map(([key, evidence]) => [key, declareField(key, inferType(evidence), defaults.get(key))]),
  );
  return { fields, rest: UNTYPED, atomic: false };
}

function inferList(lists: readonly ValueList[], claims: readonly Claim[]): ListType {
  const keys = new Set<string>();
  const defaults = new Map<string, Value>();
  const itemClaims: Claim[] = [];
  for (const { node, applied } of claims) {
    for (const element of childElements(node)) {
      const parsed = parseElement(element);
      if (parsed.kind === 'value') return { item: UNTYPED, atomic: false, keys: [] };
      if (parsed.kind !== 'key') continue;
      const item = node[element] as FieldNode;
      itemClaims.push({ node: item, applied });
      for (const [name, value] of Object.entries(parsed.key)) {
        keys.add(name);
        // A key that an applier has but never wrote is a default.
        if (applied && !item[fieldElement(name)]) defaults.set(name, value);
      }
    }
  }
  if (keys.size === 0) return { item: UNTYPED_ATOMIC, atomic: true, keys: [] };
  const item = { map: inferMap(lists.flat(1).filter(isMap), itemClaims, defaults) };
  return { item, atomic: false, keys: [...keys].sort(compareStrings) };
}
