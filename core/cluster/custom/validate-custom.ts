import { type CrdSchema, schemaOfKey } from '../../schema/crd-schema.ts';
import { goText, goTypeName } from '../../value/go-format.ts';
import { getIn, type Location, stringIn } from '../../value/nested.ts';
import { isList, isMap, type Value, type ValueMap } from '../../value/value.ts';
import { decodeObjectMeta } from '../builtin/resources.ts';
import { formatProblems, groupVersionProblems, kindProblems } from '../formats.ts';
import { type Cause, type CauseCode, fieldError, formatBadValue, formatLocation, Refusal } from '../refusal.ts';
import type { PendingWrite, Unknown } from '../resource.ts';
import { validateMetadata } from '../validate-metadata.ts';
import { checkRules, hasRules } from './check-rules.ts';
import { SchemaChecker } from './check-schema.ts';
import { Paired } from './paired.ts';

const SKIPPED =
  'some validation rules were not checked because the object was invalid; correct the existing errors to complete validation';

/** All that a CRD can ask of an object, as in apiextensions-apiserver's pkg/registry/customresource/strategy.go. */
export function validateCustom(
  schema: CrdSchema,
  scale: ValueMap | undefined,
  { cluster, object, old, subresource }: PendingWrite,
  unknowns: Unknown[],
): Cause[] {
  const ratchets = cluster.isOn('CRDValidationRatcheting') && (!subresource || cluster.minor >= 33);
  const root = new Paired(schema, object, old, ratchets);
  // A status is held against its schema as a document of its own, and none counts as null.
  const status = subresource && new Paired(schema, object, old && { status: null, ...old }, ratchets).under('status');
  const checker = new SchemaChecker(cluster.minor, unknowns, subresource ? 1 : 0);
  const duplicates = checkDeclared(secondCopies, schema, object);
  const checked = subresource ? status : root;
  const breaches = checked?.schema ? checker.check(checked.schema, checked) : [];
  const embedded = subresource ? [] : checkDeclared(checkEmbedded(cluster.minor), schema, object);
  const name = old ? undefined : stringIn(object, 'metadata', 'name');
  const causes = [
    ...(name ? formatProblems('subdomain', name) : []).map((problem) =>
      fieldError('malformed', ['metadata', 'name'], `Invalid value: ${formatBadValue(name ?? '')}: ${problem}`),
    ),
    ...(subresource && cluster.minor < 31 ? breaches.map(relativeToStatus) : breaches),
    ...checkScale(scale, object, subresource ? ['status'] : ['spec', 'status']),
    ...embedded,
    // A list that already had duplicates does not stop a write.
    ...(duplicates.length > 0 && old && checkDeclared(secondCopies, schema, old).length > 0 ? [] : duplicates),
  ];
  if (!hasRules(schema)) return causes;
  if (
    breaches.some(({ blocksRules }) => blocksRules) ||
    embedded.some(({ location }) => isAbsentTypeMeta(object, location))
  ) {
    const message = `<nil>: Invalid value: ${cluster.minor >= 34 ? 'null' : '"null"'}: ${SKIPPED}`;
    return [...causes, { ...(causes[0] as Cause), message, related: undefined }];
  }
  return [...causes, ...checkRules(root, cluster.minor, unknowns)];
}

function isAbsentTypeMeta(object: ValueMap, location: Location): boolean {
  return (
    TYPE_META.includes(`${location.at(-1)}`) &&
    getIn(object, location) === undefined &&
    !location.includes('ownerReferences')
  );
}

function checkScale(scale: ValueMap | undefined, object: ValueMap, sides: readonly string[]): Cause[] {
  return sides.flatMap((side): Cause[] => {
    const path = stringIn(scale, `${side}ReplicasPath`) ?? '';
    const keys = path.split('.').slice(1);
    // Go's accessor stops at the first value on the way that is no map.
    const depth = keys.findIndex(
      (_, index) => index === keys.length - 1 || !isMap(getIn(object, keys.slice(0, index + 1))),
    );
    const location = keys.slice(0, depth + 1);
    const [value, isLast] = [getIn(object, location), depth === keys.length - 1];
    if (!path || value === undefined || (value === null && !isLast)) return [];
    const complain = (code: CauseCode, shown: Value, problem: string): Cause[] => [
      { code, message: `${path}: Invalid value: ${shown}: ${problem}`, within: 'result', location },
    ];
    if (!isLast || goTypeName(value) !== 'int64') {
      const [reached, expected] = isLast
        ? [path, 'int64']
        : [`.${keys.slice(0, depth + 2).join('.')}`, 'map[string]interface{}'];
      return complain(
        'wrong-type',
        0,
        `${reached} accessor error: ${goText(value)} is of the type ${goTypeName(value)}, expected ${expected}`,
      );
    }
    if (Number(value) < 0) return complain('out-of-range', value, 'should be a non-negative integer');
    return Number(value) < 2 ** 31
      ? []
      : complain('out-of-range', value, `should be less than or equal to ${2 ** 31 - 1}`);
  });
}

function keyOf({ listType, listKeys }: CrdSchema, item: Value): Value {
  if (listType === 'set') return item;
  return Object.fromEntries(Object.entries(isMap(item) ? item : {}).filter(([key]) => listKeys.includes(key)));
}

function secondCopies(schema: CrdSchema, list: Value, location: Location): Cause[] {
  if (!isList(list) || (schema.listType !== 'set' && schema.listType !== 'map')) return [];
  const stray = schema.listType === 'map' ? list.findIndex((item) => item !== null && !isMap(item)) : -1;
  if (stray !== -1) {
    const problem = `Invalid value: ${formatBadValue(list[stray] ?? null)}: must be an object for an array of list-type map`;
    return [fieldError('wrong-type', [...location, stray], problem)];
  }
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

type DeclaredCheck = (schema: CrdSchema, value: Value, location: Location) => Cause[];

/** Runs a check on everything that the schema declares. These messages print the keys of maps in brackets. */
function checkDeclared(
  check: DeclaredCheck,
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

/** Before 1.31, the path in a complaint about a status starts below `status` (customresource/validator.go). */
function relativeToStatus(cause: Cause): Cause {
  return { ...cause, message: cause.message.replace(/^status\.?/, '').replace(/^:/, '<nil>:') };
}

/** The server reads the head of each embedded resource with the request, before it looks for the object. */
export function refuseUnreadableEmbedded(schema: CrdSchema, object: ValueMap): void {
  const [cause] = checkDeclared(unreadableHead, schema, object);
  if (cause) throw new Refusal(cause.message, [{ ...cause, within: 'body' }]);
}

const checkEmbedded =
  (minor: number): DeclaredCheck =>
  (schema, value, location) => {
    if (!isEmbedded(schema, value, location)) return [];
    const missing = TYPE_META.filter((key) => value[key] === undefined || value[key] === '').map((key) =>
      fieldError(
        'required',
        [...location, key],
        value[key] === ''
          ? 'Invalid value: "": must not be empty'
          : `Required value${minor < 34 ? ': must not be empty' : ''}`,
      ),
    );
    return [
      ...missing,
      ...malformedHead(value, location),
      ...unreadableHead(schema, value, location),
      ...validateMetadata(value.metadata, [...location, 'metadata'], minor),
    ];
  };

function malformedHead(embedded: ValueMap, location: Location): Cause[] {
  const [apiVersion = '', kind = ''] = TYPE_META.map((key) => stringIn(embedded, key));
  const problems = { apiVersion: groupVersionProblems(apiVersion), kind: kind ? kindProblems(kind) : [] };
  return Object.entries(problems).flatMap(([key, found]) =>
    found.map((problem) =>
      fieldError('malformed', [...location, key], `Invalid value: ${formatBadValue(embedded[key] ?? '')}: ${problem}`),
    ),
  );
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
