import type { FieldFacts, StructFacts } from '../../../core/cluster/builtin/catalog.ts';
import type { Value } from '../../../core/value/value.ts';
import type { Client } from '../connect.ts';
import { idOf, rootOf, type ServedKind } from '../served-kinds.ts';

export interface Shapes {
  structs: Record<string, StructFacts>;
  /** The allowed values of each `Struct.field` that has such a list. */
  enums: Map<string, string[]>;
  /** The fields that each struct's schema calls required. */
  required: Map<string, string[]>;
}

export interface OpenApi extends Shapes {
  /** The struct of each `apiVersion kind`. */
  roots: Map<string, string>;
  /** The fields whose declared default is a zero value, as it is for every Go field that is not a pointer. */
  zeroes: Map<FieldFacts, Value>;
}

interface Schema {
  $ref?: string;
  allOf?: Schema[];
  type?: string;
  format?: string;
  enum?: string[];
  required?: string[];
  default?: Value;
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema;
  'x-kubernetes-group-version-kind'?: { group: string; version: string; kind: string }[];
  'x-kubernetes-list-type'?: string;
  'x-kubernetes-list-map-keys'?: string[];
  'x-kubernetes-map-type'?: string;
  'x-kubernetes-patch-strategy'?: string;
  'x-kubernetes-patch-merge-key'?: string;
}

/** Go types that read and write their own JSON. */
const OPAQUE = /\.(Quantity|IntOrString|Time|MicroTime|RawExtension|FieldsV1|JSON|JSONSchemaPropsOr\w+)$/;

/** The structs that the given kinds reach, with what the server's OpenAPI documents say of them. */
export async function readOpenApi({ request }: Client, kinds: readonly ServedKind[]): Promise<OpenApi> {
  const schemas: Record<string, Schema> = {};
  for (const apiVersion of new Set(kinds.map((kind) => kind.apiVersion))) {
    const { body } = await request('GET', `/openapi/v3${rootOf(apiVersion)}`);
    Object.assign(schemas, (body as { components: { schemas: Value } }).components.schemas);
  }
  const api: OpenApi = { structs: {}, roots: new Map(), enums: new Map(), required: new Map(), zeroes: new Map() };

  function structNamed(fullName: string): string {
    const name = shortName(fullName, Object.keys(schemas));
    if (OPAQUE.test(fullName) || api.structs[name]) return name;
    const { properties = {}, required = [], 'x-kubernetes-map-type': mapType } = schemas[fullName] ?? {};
    const struct: StructFacts = { atomic: mapType === 'atomic' || undefined, fields: {} };
    api.structs[name] = struct;
    api.required.set(name, required);
    for (const [field, schema] of Object.entries(properties)) {
      const facts = { type: typeOf(schema), ...mergeFacts(schema) };
      struct.fields[field] = facts;
      if (/^(""|0|false|{})$/.test(JSON.stringify(schema.default))) api.zeroes.set(facts, schema.default ?? null);
      const allowed = (schema.items ?? schema).enum;
      if (allowed) api.enums.set(`${name}.${field}`, allowed);
    }
    return name;
  }

  function typeOf(schema: Schema): string {
    const reference = referenceOf(schema);
    if (reference) return structNamed(reference);
    if (schema.items) return `[]${typeOf(schema.items)}`;
    if (schema.additionalProperties) return `{}${typeOf(schema.additionalProperties)}`;
    return (
      { byte: 'bytes', double: 'float64', boolean: 'bool' }[schema.format ?? `${schema.type}`] ??
      schema.format ??
      'string'
    );
  }

  const wanted = new Set([...kinds.map(idOf), 'autoscaling/v1 Scale']);
  for (const [fullName, schema] of Object.entries(schemas)) {
    for (const { group, version, kind } of schema['x-kubernetes-group-version-kind'] ?? []) {
      const id = `${group && `${group}/`}${version} ${kind}`;
      if (wanted.has(id)) api.roots.set(id, structNamed(fullName));
    }
  }
  for (const schema of Object.values(schemas).flatMap(({ properties = {} }) => Object.values(properties))) {
    const item = schema.items && referenceOf(schema.items);
    for (const key of (item && mergeFacts(schema).keys) || []) {
      const field = api.structs[shortName(`${item}`, Object.keys(schemas))]?.fields[key];
      if (field) field.keyDefault = schemas[`${item}`]?.properties?.[key]?.default;
    }
  }
  return api;
}

function referenceOf(schema: Schema): string | undefined {
  return (schema.allOf?.[0] ?? schema).$ref?.split('/').at(-1);
}

function shortName(fullName: string, all: readonly string[]): string {
  const parts = fullName.split('.');
  const ambiguous = all.some((other) => other !== fullName && other.endsWith(`.${parts.at(-1)}`));
  return parts.slice(ambiguous ? -3 : -1).join('.');
}

/** Without a list type, the server falls back on the strategic merge patch's markers. */
function mergeFacts(schema: Schema): Omit<FieldFacts, 'type'> {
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
