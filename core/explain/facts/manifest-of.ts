import type { FieldSet } from '../../fieldpath/field-set.ts';
import { extract } from '../../merge/filter-children.ts';
import { getIn, mapIn } from '../../value/nested.ts';
import { isMap, type Value, type ValueMap } from '../../value/value.ts';
import type { OwnedValue } from './ownership.ts';
import type { Situation } from './situation.ts';

/** Makes a fragment of an object a manifest, by saying which object it is for. */
export function withIdentity(object: Value | undefined, fragment: Value): ValueMap {
  const pick = (from: Value | undefined, ...keys: string[]): ValueMap =>
    Object.fromEntries(
      keys.flatMap((key) => (getIn(from, [key]) === undefined ? [] : [[key, getIn(from, [key]) ?? null]])),
    );
  const metadata = { ...pick(mapIn(object, 'metadata'), 'name', 'namespace'), ...mapIn(fragment, 'metadata') };
  const head = { ...pick(object, 'apiVersion', 'kind'), metadata };
  return { ...head, ...(isMap(fragment) && fragment), ...head };
}

/** The manifest that claims just these fields, with the values that they have. */
export function manifestOf({ resource }: Situation, { type, value = null }: OwnedValue, fields: FieldSet): Value {
  const fragment = extract(type, value, fields);
  return resource ? withIdentity(value, fragment) : (fragment ?? {});
}
