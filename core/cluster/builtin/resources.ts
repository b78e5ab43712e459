import { type FieldSet, setOf, withoutSubtrees } from '../../fieldpath/field-set.ts';
import { fieldPath } from '../../fieldpath/path.ts';
import { declareField, type Field, type Type, UNTYPED, UNTYPED_ATOMIC } from '../../schema/type.ts';
import { withIn } from '../../value/nested.ts';
import type { Value, ValueMap } from '../../value/value.ts';
import type { Resource, ResourceVersion } from '../resource.ts';
import { asCompared, emptyCollections } from './as-compared.ts';
import { type Catalog, catalogOf, type FieldFacts, type KindFacts, perCatalog } from './catalog.ts';
import { decodeStruct } from './decode.ts';
import { RULES } from './kinds.ts';
import { keptOfRequest, prepare } from './prepare.ts';
import { sameMeaning } from './rules/checks.ts';
import { validate } from './validate.ts';

const SCALE: KindFacts = { struct: 'Scale', plural: 'scales', namespaced: true };
const REPLICAS = { specReplicas: ['spec', 'replicas'], statusReplicas: ['status', 'replicas'] };

const resourceOf = perCatalog((catalog, id) => {
  const [group = '', kind = ''] = id.split('/');
  const versions = catalog.versionsOf(group, kind);
  return versions.length > 0 ? buildResource(catalog, group, kind, versions) : undefined;
});

export function builtinResource(group: string, kind: string, catalog = catalogOf()): Resource | undefined {
  return resourceOf(catalog, `${group}/${kind}`);
}

/** What the `scale` subresource of any kind reads and writes. */
export const scaleResource = perCatalog((catalog, apiVersion) =>
  buildResource(catalog, 'autoscaling', 'Scale', [[apiVersion, SCALE]]),
);

/** A custom resource's metadata is the same in every Kubernetes version. */
export function objectMetaType(): Type {
  return structType(catalogOf(), 'ObjectMeta');
}

export function decodeObjectMeta(metadata: Value): ValueMap {
  return decodeStruct('ObjectMeta', metadata);
}

function buildResource(catalog: Catalog, group: string, kind: string, versions: [string, KindFacts][]): Resource {
  const factsOf = new Map(versions);
  const { plural, namespaced = false, createsOnUpdate } = versions[0]?.[1] ?? SCALE;
  const [hubVersion = ''] = factsOf.keys();
  // An update is compared after a round trip through the version in which the kind is stored.
  const viaHub = (object: ValueMap): ValueMap => convert(convert(object, hubVersion), `${object.apiVersion}`);
  const built = new Map(
    versions.map(([apiVersion, facts]) => [apiVersion, buildVersion(catalog, apiVersion, kind, facts, viaHub)]),
  );
  const structIn = (apiVersion: string): string => `${factsOf.get(apiVersion)?.struct}`;
  function convert(object: ValueMap, apiVersion: string): ValueMap {
    const convertFrom = RULES[structIn(apiVersion)]?.convertFrom;
    // A fragment may have lost its `apiVersion`.
    const from = object.apiVersion ?? versions.find(([other]) => other !== apiVersion)?.[0];
    const source = catalog.kinds[`${from} ${kind}`]?.struct;
    if (!source || object.apiVersion === apiVersion) return withIn(object, ['apiVersion'], apiVersion);
    const decoded = decodeStruct(source, object, 'fragment', catalog);
    const converted = convertFrom?.(decoded, apiVersion, catalog.minor) ?? decoded;
    const target = structIn(apiVersion);
    return {
      ...(target === source ? converted : decodeStruct(target, converted, 'fragment', catalog)),
      apiVersion,
      kind,
    };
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
  catalog: Catalog,
  apiVersion: string,
  kind: string,
  facts: KindFacts,
  viaHub: (object: ValueMap) => ValueMap,
): ResourceVersion {
  const setOfDotted = (paths: string[] = []): FieldSet => setOf(paths.map((path) => fieldPath(...path.split('.'))));
  const type = structType(catalog, facts.struct);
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
    decode: (object, stored) => decodeStruct(facts.struct, object, stored ? storage : 'request', catalog),
    asCompared: (requested, decoded) => asCompared(type, requested, viaHub(decoded)) as ValueMap,
    sameMeaning,
    emptyCollections: (write) => emptyCollections(type, keptOfRequest(facts, write)),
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
const LEAF_TYPES: Record<string, Type> = {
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

/** The merge type of a struct, which may hold itself. */
export const structType = perCatalog((catalog, name, built: Map<string, Type>): Type => {
  const struct = catalog.structs[name];
  if (!struct) return LEAF_TYPES[name] ?? UNTYPED;
  const declared = Object.entries(struct.fields);
  const fields = new Map<string, Field>();
  const map = { fields, rest: undefined, atomic: struct.atomic ?? false };
  const type: Type = { name, map: declared.length > 0 ? map : { ...map, rest: UNTYPED, fieldless: true } };
  built.set(name, type);
  for (const [key, facts] of declared)
    fields.set(key, declareField(key, fieldType(catalog, facts), facts.keyDefault, facts.patch));
  return type;
});

function fieldType(catalog: Catalog, { type, keys, atomic }: FieldFacts): Type {
  const inner = (): Type => fieldType(catalog, { type: type.slice(2) });
  if (type.startsWith('[]')) return { list: { item: inner(), atomic: !keys, keys: keys ?? [] } };
  if (type.startsWith('{}')) return { map: { fields: new Map(), rest: inner(), atomic: atomic ?? false } };
  const named = structType(catalog, type);
  return atomic === undefined || !named.map ? named : { ...named, map: { ...named.map, atomic } };
}
