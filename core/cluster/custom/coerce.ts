import { type CrdSchema, schemaOfKey } from '../../schema/crd-schema.ts';
import { getIn, type Location } from '../../value/nested.ts';
import { getKey, isList, isMap, mapItems, mapValues, type Value } from '../../value/value.ts';
import { decodeObjectMeta } from '../builtin/resources.ts';

/** Drops unknown fields and nulls that the schema does not allow, and reads the metadata of every object in it. */
export function pruneCustom(schema: CrdSchema | undefined, value: Value, insideOpenList = false): Value {
  const open = insideOpenList || (schema?.preservesUnknown ?? false);
  if (open && !schema) return value;
  if (isList(value)) return mapItems(value, (item) => pruneCustom(schema?.items, item, open));
  if (!isMap(value)) return value;
  return mapValues(value, (child, key) => {
    if (schema?.embedsResource && key === 'metadata')
      return isMap(child) || child === null ? decodeObjectMeta(child ?? {}) : child;
    if (schema?.embedsResource && (key === 'apiVersion' || key === 'kind'))
      return typeof child === 'string' ? child : undefined;
    const childSchema = schema && schemaOfKey(schema, key);
    if (!childSchema && !schema?.additional) return open ? child : undefined;
    if (child === null && childSchema && !childSchema.nullable && childSchema.default === undefined) return undefined;
    return pruneCustom(childSchema, child);
  });
}

/** A default fills a missing field, and replaces a null that the schema does not allow. */
export function defaultCustom(schema: CrdSchema | undefined, given: Value): Value {
  if (!schema) return given;
  const value = given === null && !schema.nullable ? (schema.default ?? null) : given;
  if (isList(value)) return mapItems(value, (item) => defaultCustom(schema.items, item));
  if (!isMap(value)) return value;
  let filled = value;
  for (const [key, { default: fallback }] of schema.properties) {
    if (fallback !== undefined && getKey(value, key) === undefined) filled = { ...filled, [key]: fallback };
  }
  return mapValues(filled, (child, key) => defaultCustom(schemaOfKey(schema, key), child));
}

/** The keys that pruning removed. Nulls and metadata's zero values are dropped too, but are not unknown. */
export function prunedKeys(sent: Value, kept: Value, location: Location): Location[] {
  const keys = sent === kept ? [] : isList(sent) ? [...sent.keys()] : isMap(sent) ? Object.keys(sent) : [];
  return keys.flatMap((key) => {
    const [before = null, after] = [getIn(sent, [key]), getIn(kept, [key])];
    if (before === null || key === 'metadata') return [];
    return after === undefined ? [[...location, key]] : prunedKeys(before, after, [...location, key]);
  });
}
