import { type FieldSet, setOf, withoutSubtrees } from '../../fieldpath/field-set.ts';
import { fieldPath } from '../../fieldpath/path.ts';
import { declareField, type Field, type Type, UNTYPED, UNTYPED_ATOMIC } from '../../schema/type.ts';
import { withIn } from '../../value/nested.ts';
import type { Value, ValueMap } from '../../value/value.ts';
import type { Resource, ResourceVersion } from '../resource.ts';
import { asCompared } from './as-compared.ts';
import { catalog, type FieldFacts, type KindFacts } from './catalog.ts';
import { decodeStruct } from './decode.ts';
import { prepare } from './prepare.ts';
import { sameMeaning } from './rules/checks.ts';
import { RULES } from './rules/index.ts';
import { validate } from './validate.ts';

const SCALE: KindFacts = { struct: 'Scale', plural: 'scales', namespaced: true };
const REPLICAS = { specReplicas: ['spec', 'replicas'], statusReplicas: ['status', 'replicas'] };
const resources = new Map<string, Resource>();
let scale: Resource | undefined;

export function builtinResource(group: string, kind: string): Resource | undefined {
  const id = `${group} ${kind}`;
  const known = resources.get(id);
  if (known) return known;
  const versions = Object.entries(catalog.kinds)
    .filter(([key]) => key.replace(/\/?v\d+ /, ' ') === id)
    .map(([key, facts]): [string, KindFacts] => [key.slice(0, key.indexOf(' ')), facts]);
  if (versions.length > 0) resources.set(id, buildResource(group, kind, versions));
  return resources.get(id);
}

export function isBuiltinGroup(group: string): boolean {
  return Object.keys(catalog.kinds).some((id) => id.startsWith(`${group}/`));
}

export function scaleResource(): Resource {
  scale ??= buildResource('autoscaling', 'Scale', [['autoscaling/v1', SCALE]]);
  return scale;
}

export function objectMetaType(): Type {
  return structType('ObjectMeta');
}

export function decodeObjectMeta(metadata: Value): ValueMap {
  return decodeStruct('ObjectMeta', metadata);
}

function buildResource(group: string, kind: string, versions: [string, KindFacts][]): Resource {
  const factsOf = new Map(versions);
  const { plural, namespaced = false, createsOnUpdate } = versions[0]?.[1] ?? SCALE;
  const [hubVersion = ''] = factsOf.keys();
  // The server compares what comes back from the version in which it stores the kind.
  const viaHub = (object: ValueMap): ValueMap => convert(convert(object, hubVersion), `${object.apiVersion}`);
  const built = new Map(
    versions.map(([apiVersion, facts]) => [apiVersion, buildVersion(apiVersion, kind, facts, viaHub)]),
  );
  const structIn = (apiVersion: string): string => `${factsOf.get(apiVersion)?.struct}`;
  function convert(object: ValueMap, apiVersion: string): ValueMap {
    const convertFrom = RULES[structIn(apiVersion)]?.convertFrom;
    // A fragment may have lost its `apiVersion`.
    const from = object.apiVersion ?? versions.find(([other]) => other !== apiVersion)?.[0];
    const source = catalog.kinds[`${from} ${kind}`]?.struct;
    if (!convertFrom || !source || object.apiVersion === apiVersion) return withIn(object, ['apiVersion'], apiVersion);
    const converted = convertFrom(decodeStruct(source, object, 'fragment'));
    return { ...decodeStruct(structIn(apiVersion), converted, 'fragment'), apiVersion, kind };
  }
  return {
    group,
    kind,
    plural,
    namespaced,
    createsOnUpdate,
    origin: 'built-in',
    versions: built,
    hub: built.size > 1 ? built.get(hubVersion) : undefined,
    convert,
  };
}

function buildVersion(
  apiVersion: string,
  kind: string,
  facts: KindFacts,
  viaHub: (object: ValueMap) => ValueMap,
): ResourceVersion {
  const setOfDotted = (paths: string[] = []): FieldSet => setOf(paths.map((path) => fieldPath(...path.split('.'))));
  const type = structType(facts.struct);
  const storage = RULES[facts.struct]?.storedAsJson ? 'request' : 'storage';
  const untracked = setOfDotted(facts.untracked);
  const untrackedByStatus = setOfDotted([
    ...(facts.status?.untracked ?? []),
    ...(RULES[facts.struct]?.statusNeverOwns ?? []),
  ]);
  return {
    apiVersion,
    served: true,
    type,
    hasStatus: facts.status !== undefined,
    scale: facts.scale ? REPLICAS : undefined,
    empty: { apiVersion, kind, ...facts.empty },
    decode: (object, stored) => decodeStruct(facts.struct, object, stored ? storage : 'request'),
    asCompared: (requested, decoded) => asCompared(type, requested, viaHub(decoded)) as ValueMap,
    sameMeaning,
    withHidden: RULES[facts.struct]?.withHidden,
    tracked: (fields, subresource) => withoutSubtrees(fields, subresource ? untrackedByStatus : untracked),
    prepare: (write) => prepare(facts, write),
    validate: (write) => validate(facts, write),
  };
}

const STRING: Type = { scalar: 'string' };
const NUMERIC: Type = { scalar: 'numeric' };
const ANY_SCALAR: Type = { scalar: 'untyped' };

/** As the server's schema converter reads them. Any other type that is not a struct is untyped. */
const LEAVES: Record<string, Type> = {
  string: STRING,
  bytes: STRING,
  int32: NUMERIC,
  int64: NUMERIC,
  float64: NUMERIC,
  bool: { scalar: 'boolean' },
  Quantity: ANY_SCALAR,
  MilliQuantity: ANY_SCALAR,
  Time: ANY_SCALAR,
  MicroTime: ANY_SCALAR,
  RawExtension: UNTYPED_ATOMIC,
  FieldsV1: { map: UNTYPED.map },
};

const built = new Map<string, Type>();

/** The merge type of a struct, built on first use. */
export function structType(name: string): Type {
  const known = built.get(name);
  if (known) return known;
  const struct = catalog.structs[name];
  if (!struct) return LEAVES[name] ?? UNTYPED;
  const declared = Object.entries(struct.fields);
  const fields = new Map<string, Field>();
  const map = { fields, rest: undefined, atomic: struct.atomic ?? false };
  const type: Type = { name, map: declared.length > 0 ? map : { ...map, rest: UNTYPED, fieldless: true } };
  built.set(name, type);
  for (const [key, facts] of declared)
    fields.set(key, declareField(key, fieldType(facts), facts.keyDefault, facts.patch));
  return type;
}

function fieldType({ type, keys, atomic }: FieldFacts): Type {
  if (type.startsWith('[]'))
    return { list: { item: fieldType({ type: type.slice(2) }), atomic: !keys, keys: keys ?? [] } };
  if (type.startsWith('{}'))
    return { map: { fields: new Map(), rest: fieldType({ type: type.slice(2) }), atomic: atomic ?? false } };
  const named = structType(type);
  return atomic === undefined || !named.map ? named : { ...named, map: { ...named.map, atomic } };
}
