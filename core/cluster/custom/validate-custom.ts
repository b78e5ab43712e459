import { type CrdSchema, schemaOfKey } from '../../schema/crd-schema.ts';
import { equal } from '../../value/compare.ts';
import { toGoJson } from '../../value/json.ts';
import { getIn, type Location } from '../../value/nested.ts';
import { getKey, isList, isMap, type Value, type ValueMap } from '../../value/value.ts';
import { decodeObjectMeta } from '../builtin/resources.ts';
import { type Cause, fieldError, formatBadValue, formatLocation, Refusal } from '../refusal.ts';
import type { PendingWrite } from '../resource.ts';
import { validateMetadata } from '../validate-metadata.ts';

/** Types, required fields and duplicates. What was already wrong, and is left as it was, does not stop a write. */
export function validateCustom(schema: CrdSchema, { object, old, subresource }: PendingWrite): Cause[] {
  const shape = subresource
    ? checkShape(schema.properties.get('status'), object.status, old?.status ?? null, ['status']).map(namedWithinStatus)
    : [...checkShape(schema, object, old, []), ...checkDeclared(checkEmbedded, schema, object)];
  const duplicates = checkDeclared(secondCopies, schema, object);
  return duplicates.length > 0 && old && checkDeclared(secondCopies, schema, old).length > 0
    ? shape
    : [...shape, ...duplicates];
}

function checkShape(
  schema: CrdSchema | undefined,
  value: Value | undefined,
  old: Value | undefined,
  location: Location,
): Cause[] {
  if (!schema || value === undefined || (value === null && schema.nullable)) return [];
  if (equal(value, old) && checkDeclared(itemsWithoutKeys, schema, value).length === 0) return [];
  const expected = schema.intOrString ? ['integer', 'string'] : schema.type ? [schema.type] : [];
  const actual = jsonType(value);
  if (expected.length > 0 && !expected.includes(actual) && !(actual === 'integer' && schema.type === 'number')) {
    const problem = `Invalid value: "${actual}": ${formatLocation(location)} in body must be of type ${expected}: "${actual}"`;
    return [fieldError('wrong-type', location, problem)];
  }
  if (isList(value)) {
    const oldItems = new Map(
      schema.listType === 'map' && isList(old)
        ? old.filter((item) => hasKeys(schema, item)).map((item) => [toGoJson(keyOf(schema, item)), item])
        : [],
    );
    return value.flatMap((item, position) =>
      checkShape(schema.items, item, oldItems.get(toGoJson(oldItems.size > 0 ? keyOf(schema, item) : null)), [
        ...location,
        position,
      ]),
    );
  }
  if (!isMap(value)) return [];
  return [
    ...Object.entries(value).flatMap(([key, child]) =>
      schema.embedsResource && key === 'metadata'
        ? []
        : checkShape(schemaOfKey(schema, key), child, getIn(old, [key]), [...location, key]),
    ),
    ...schema.required
      .filter((key) => getKey(value, key) === undefined)
      .map((key) => fieldError('required', [...location, key], 'Required value')),
  ];
}

/** The server cannot pair such an item with its old self, so nothing around it counts as left alone. */
function itemsWithoutKeys(schema: CrdSchema, list: Value, location: Location): Cause[] {
  const isPaired = schema.listType !== 'map' || !isList(list) || list.every((item) => hasKeys(schema, item));
  return isPaired ? [] : [fieldError('missing-key', location, '')];
}

function hasKeys({ listKeys }: CrdSchema, item: Value): boolean {
  return listKeys.every((key) => typeof (getIn(item, [key]) ?? null) !== 'object');
}

/** The status is checked as a document of its own. */
function namedWithinStatus(cause: Cause): Cause {
  return { ...cause, message: cause.message.replace(/(: "\w+": )status\.?/, '$1') };
}

function jsonType(value: Value): string {
  if (value === null) return 'null';
  if (isList(value)) return 'array';
  return typeof value === 'bigint' || Number.isSafeInteger(value) ? 'integer' : typeof value;
}

function keyOf({ listType, listKeys }: CrdSchema, item: Value): Value {
  if (listType === 'set') return item;
  return Object.fromEntries(Object.entries(isMap(item) ? item : {}).filter(([key]) => listKeys.includes(key)));
}

function secondCopies(schema: CrdSchema, list: Value, location: Location): Cause[] {
  if (!isList(list) || (schema.listType !== 'set' && schema.listType !== 'map')) return [];
  const seen = new Map<string, number[]>();
  return list.flatMap((item, position) => {
    const key = formatBadValue(keyOf(schema, item));
    const copies = seen.get(key) ?? [];
    seen.set(key, copies);
    if (copies.push(position) !== 2) return [];
    return [
      fieldError('duplicate-value', [...location, position], `Duplicate value: ${key}`, [
        [...location, copies[0] as number],
      ]),
    ];
  });
}

type Check = (schema: CrdSchema, value: Value, location: Location) => Cause[];

/** Runs a check on everything that the schema declares. These messages print the keys of maps in brackets. */
export function checkDeclared(
  check: Check,
  schema: CrdSchema | undefined,
  value: Value,
  location: Location = [],
  path = '',
): Cause[] {
  if (!schema || typeof value !== 'object' || value === null) return [];
  const own = check(schema, value, location).map((cause) => ({
    ...cause,
    message: path + cause.message.slice(formatLocation(location).length),
  }));
  const below = isList(value)
    ? value.flatMap((item, index) =>
        checkDeclared(check, schema.items, item, [...location, index], `${path}[${index}]`),
      )
    : Object.entries(value).flatMap(([key, child]) => {
        const step = schema.properties.has(key) ? `${path && '.'}${key}` : `[${key}]`;
        return checkDeclared(check, schemaOfKey(schema, key), child, [...location, key], path + step);
      });
  return own.concat(below);
}

const TYPE_META = ['apiVersion', 'kind'];

/** The server reads the head of each embedded resource with the request, before it looks for the object. */
export function refuseUnreadableEmbedded(schema: CrdSchema, object: ValueMap): void {
  const [cause] = checkDeclared(unreadableHead, schema, object);
  if (cause) throw new Refusal(cause.message, [{ ...cause, within: 'body' }]);
}

export function checkEmbedded(schema: CrdSchema, value: Value, location: Location): Cause[] {
  if (!isEmbedded(schema, value, location)) return [];
  const missing = TYPE_META.filter((key) => value[key] === undefined || value[key] === '').map((key) =>
    fieldError(
      'required',
      [...location, key],
      value[key] === '' ? 'Invalid value: "": must not be empty' : 'Required value',
    ),
  );
  return [
    ...missing,
    ...unreadableHead(schema, value, location),
    ...validateMetadata(value.metadata, [...location, 'metadata']),
  ];
}

function isEmbedded(schema: CrdSchema, value: Value, location: Location): value is ValueMap {
  return schema.embedsResource && location.length > 0 && isMap(value);
}

function unreadableHead(schema: CrdSchema, value: Value, location: Location): Cause[] {
  if (!isEmbedded(schema, value, location)) return [];
  return [...TYPE_META, 'metadata'].flatMap((key) => {
    const given = value[key];
    if (given === undefined) return [];
    const problem = key === 'metadata' ? metadataProblem(given) : typeof given !== 'string' && 'must be a string';
    return problem
      ? [fieldError('wrong-type', [...location, key], `Invalid value: ${formatBadValue(given)}: ${problem}`)]
      : [];
  });
}

function metadataProblem(metadata: Value): string | undefined {
  try {
    decodeObjectMeta(metadata);
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}
