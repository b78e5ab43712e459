import { isMap, mapValues, type Value, type ValueMap } from '../../value/value.ts';
import { groupOf } from '../identity.ts';
import { type CatalogFacts, type FieldFacts, innermostType, type KindFacts, type StructFacts } from './catalog.ts';

/** What `/openapi/v2` or a path below `/openapi/v3` serves, as far as it is read here. */
export interface OpenApiDocument {
  paths?: Record<string, { patch?: { 'x-kubernetes-group-version-kind'?: GroupVersionKind } }>;
  components?: { schemas?: OpenApiSchemas };
  definitions?: OpenApiSchemas;
}

export type OpenApiSchemas = Record<string, OpenApiSchema>;

export interface OpenApiSchema {
  $ref?: string;
  allOf?: OpenApiSchema[];
  type?: string;
  format?: string;
  enum?: string[];
  required?: string[];
  default?: Value;
  items?: OpenApiSchema;
  properties?: OpenApiSchemas;
  additionalProperties?: OpenApiSchema;
  'x-kubernetes-group-version-kind'?: GroupVersionKind[];
  'x-kubernetes-list-type'?: string;
  'x-kubernetes-list-map-keys'?: string[];
  'x-kubernetes-map-type'?: string;
  'x-kubernetes-patch-strategy'?: string;
  'x-kubernetes-patch-merge-key'?: string;
}

interface GroupVersionKind {
  group: string;
  version: string;
  kind: string;
}

/** Go types that read and write their own JSON. */
const OPAQUE = /\.(Quantity|IntOrString|Time|MicroTime|RawExtension|FieldsV1|JSON|JSONSchemaPropsOr\w+)$/;
const SCALE = 'autoscaling/v1 Scale';
const SCALARS: Record<string, string> = {
  byte: 'bytes',
  int32: 'int32',
  integer: 'int64',
  number: 'float64',
  boolean: 'bool',
  string: 'string',
};

const idOf = ({ group, version, kind }: GroupVersionKind): string => `${group && `${group}/`}${version} ${kind}`;
const schemasOf = (document: OpenApiDocument): OpenApiSchemas =>
  document.components?.schemas ?? document.definitions ?? {};
const itemOf = (schema: OpenApiSchema): OpenApiSchema | undefined => schema.items ?? schema.additionalProperties;
const lastName = (name: string): string | undefined => name.split('.').at(-1);

/** The named schema that a field holds, through any lists and maps. */
function referenceOf(schema: OpenApiSchema): string | undefined {
  const item = itemOf(schema);
  return item ? referenceOf(item) : (schema.allOf?.[0] ?? schema).$ref?.split('/').at(-1);
}

/** The name of each kind's schema, by `apiVersion kind`. */
function rootsOf(schemas: OpenApiSchemas): Map<string, string> {
  return new Map(
    Object.entries(schemas).flatMap(([name, schema]) =>
      (schema['x-kubernetes-group-version-kind'] ?? []).map((kind) => [idOf(kind), name] as const),
    ),
  );
}

export interface ReadStructs {
  structs: Record<string, StructFacts>;
  /** The struct of each `apiVersion kind`. */
  roots: Map<string, string>;
  /** The schema of each struct. */
  sources: Map<string, OpenApiSchema>;
}

/** The structs that some kinds reach, and how their fields merge. Rules go by name, so `known` structs keep theirs. */
export function readStructs(schemas: OpenApiSchemas, ids: readonly string[], known: CatalogFacts): ReadStructs {
  const read: ReadStructs = { structs: {}, roots: new Map(), sources: new Map() };
  const names = new Map<string, string>();

  function adoptName(fullName: string | undefined, name: string | undefined): void {
    if (!fullName || !name || names.has(fullName) || lastName(fullName) !== lastName(name)) return;
    names.set(fullName, name);
    for (const [key, schema] of Object.entries(schemas[fullName]?.properties ?? {}))
      adoptName(referenceOf(schema), innermostType(known.structs[name]?.fields[key]?.type ?? ''));
  }

  function structNamed(fullName: string): string {
    const short = `${lastName(fullName)}`;
    if (OPAQUE.test(fullName)) return short;
    const isTaken = known.structs[short] ?? read.structs[short];
    const name = names.get(fullName) ?? (isTaken ? fullName.split('.').slice(-3).join('.') : short);
    names.set(fullName, name);
    if (read.structs[name]) return name;
    const source = schemas[fullName] ?? {};
    const struct: StructFacts = { atomic: source['x-kubernetes-map-type'] === 'atomic' || undefined, fields: {} };
    read.structs[name] = struct;
    read.sources.set(name, source);
    for (const [key, schema] of Object.entries(source.properties ?? {}))
      struct.fields[key] = { type: typeOf(schema), ...mergeFacts(schema) };
    return name;
  }

  function typeOf(schema: OpenApiSchema): string {
    const item = itemOf(schema);
    if (item) return (schema.items ? '[]' : '{}') + typeOf(item);
    const reference = referenceOf(schema);
    return reference ? structNamed(reference) : (SCALARS[`${schema.format}`] ?? SCALARS[`${schema.type}`] ?? 'JSON');
  }

  const roots = [...rootsOf(schemas)].filter(([id]) => ids.includes(id));
  for (const [id, fullName] of roots)
    adoptName(fullName, known.kinds[id]?.struct ?? (id === SCALE ? 'Scale' : undefined));
  for (const [id, fullName] of roots) read.roots.set(id, structNamed(fullName));
  for (const { type, keys = [] } of Object.values(read.structs).flatMap(({ fields }) => Object.values(fields))) {
    for (const key of keys) {
      const field = read.structs[innermostType(type)]?.fields[key];
      if (field) field.keyDefault = read.sources.get(innermostType(type))?.properties?.[key]?.default;
    }
  }
  return read;
}

/** Without a list type, the server falls back on the strategic merge patch's markers (kube-openapi's schemaconv). */
function mergeFacts(schema: OpenApiSchema): Omit<FieldFacts, 'type'> {
  const { 'x-kubernetes-patch-merge-key': mergeKey, 'x-kubernetes-map-type': mapType } = schema;
  const strategies = schema['x-kubernetes-patch-strategy']?.split(',') ?? [];
  const listType = schema['x-kubernetes-list-type'];
  const merges = listType ? listType !== 'atomic' : strategies.includes('merge');
  const keys = listType ? schema['x-kubernetes-list-map-keys'] : mergeKey && [mergeKey];
  const patch = { ...Object.fromEntries(strategies.map((strategy) => [strategy, true])), mergeKey };
  return {
    keys: merges ? (keys || []).toSorted() : undefined,
    atomic: mapType ? mapType === 'atomic' : undefined,
    patch: strategies.length > 0 || mergeKey ? patch : undefined,
  };
}

/** The path of one object of each kind that can be patched, by `apiVersion kind`. */
function objectPaths({ paths = {} }: OpenApiDocument): Map<string, string> {
  return new Map(
    Object.entries(paths).flatMap(([path, operations]) => {
      const kind = operations?.patch?.['x-kubernetes-group-version-kind'];
      return kind && path.endsWith('/{name}') ? [[idOf(kind), path] as const] : [];
    }),
  );
}

/**
 * `known` with a document's kinds and fields. A document does not say how a value is decoded, so that stays as it is
 * known, and for what is new it follows Kubernetes' API conventions.
 */
export function withOpenApi(known: CatalogFacts, document: OpenApiDocument): CatalogFacts {
  const paths = objectPaths(document);
  const { structs, roots, sources } = readStructs(schemasOf(document), [...paths.keys()], known);
  for (const [name, { fields }] of Object.entries(structs)) {
    const { properties = {}, required = [] } = sources.get(name) ?? {};
    for (const [key, field] of Object.entries(fields)) {
      const before = known.structs[name]?.fields[key];
      if (before?.type.replace('MilliQuantity', 'Quantity') === field.type) {
        const { type, keepsZero, absent, keyDefault } = before;
        Object.assign(field, { type, keepsZero, absent, keyDefault: field.keyDefault ?? keyDefault });
      } else Object.assign(field, conventionalDecoding(field.type, properties[key]?.default, required.includes(key)));
    }
  }
  const kinds = { ...known.kinds };
  for (const [id, struct] of roots) {
    const path = paths.get(id) as string;
    const has = (subresource: string): true | undefined =>
      `${path}/${subresource}` in (document.paths ?? {}) || undefined;
    // How a kind converts between its versions is not in the document, so a new version stands alone.
    if (!kinds[id]) for (const other in known.kinds) if (isSameKind(other, id)) delete kinds[other];
    const conventional = conventionalKind(struct, structs, path, has);
    const { status, untracked, empty } = conventional;
    const before = kinds[id];
    kinds[id] = !before ? conventional : status && !before.status ? { ...before, status, untracked, empty } : before;
  }
  return { kinds, structs: { ...known.structs, ...structs } };
}

function isSameKind(left: string, right: string): boolean {
  return groupOf(left) === groupOf(right) && left.split(' ')[1] === right.split(' ')[1];
}

/** An optional number or boolean is a pointer, which keeps a zero value. A required field is always written. */
function conventionalDecoding(type: string, fallback: Value | undefined, isRequired: boolean): Partial<FieldFacts> {
  if (type !== innermostType(type)) return isRequired ? { keepsZero: true, absent: null } : {};
  return {
    absent: fallback,
    keepsZero: /^(int|float|bool)/.test(type) || (type === 'string' && fallback !== undefined) || undefined,
  };
}

function conventionalKind(
  struct: string,
  structs: Record<string, StructFacts>,
  path: string,
  has: (subresource: string) => true | undefined,
): KindFacts {
  const emptyOf = (name: string): ValueMap =>
    Object.fromEntries(
      Object.entries(structs[name]?.fields ?? {})
        .filter(([, { absent }]) => isMap(absent) || (absent !== undefined && !absent))
        .map(([key, { type, absent = null }]) => [key, isMap(absent) ? emptyOf(type) : absent]),
    );
  return {
    struct,
    plural: `${path.split('/').at(-2)}`,
    namespaced: path.includes('/{namespace}/') || undefined,
    scale: has('scale'),
    countsGenerations: 'spec' in (structs[struct]?.fields ?? {}) || undefined,
    untracked: has('status') && ['status'],
    status: has('status') && { untracked: ['spec'], frozenMetadata: [] },
    empty: emptyOf(struct),
  };
}

/**
 * The part of a document that one kind needs, without descriptions. There is none for a custom resource, whose schema
 * is spelled out in place: its other versions and their conversion are only in its CRD.
 */
export function trimOpenApi(whole: ValueMap, apiVersion: string, kind: string): ValueMap | undefined {
  const document = whole as OpenApiDocument;
  const schemas = schemasOf(document);
  const id = `${apiVersion} ${kind}`;
  const path = objectPaths(document).get(id);
  const root = path && rootsOf(schemas).get(id);
  if (!path || !root || Object.values(schemas[root]?.properties ?? {}).some(isSpelledOut)) return undefined;
  const reached = new Set([root]);
  for (const name of reached)
    for (const schema of Object.values(schemas[name]?.properties ?? {})) reached.add(referenceOf(schema) ?? root);
  const patch = {
    'x-kubernetes-group-version-kind': document.paths?.[path]?.patch?.['x-kubernetes-group-version-kind'],
  };
  const subresources = ['status', 'scale'].map((name) => `${path}/${name}`).filter((it) => document.paths?.[it]);
  return withoutDescriptions({
    openapi: '3.0.0',
    paths: Object.fromEntries([[path, { patch }], ...subresources.map((it) => [it, {}])]),
    components: { schemas: Object.fromEntries([...reached].map((name) => [name, (schemas[name] ?? {}) as Value])) },
  }) as ValueMap;
}

function isSpelledOut(schema: OpenApiSchema): boolean {
  const item = itemOf(schema);
  return item ? isSpelledOut(item) : schema.type === 'object';
}

/** A field that is named `description` holds a map, and stays. */
function withoutDescriptions(value: Value): Value {
  if (!isMap(value)) return value;
  return mapValues(value, (child, key) =>
    key === 'description' && !isMap(child) ? undefined : withoutDescriptions(child),
  );
}
