import type { FieldFacts, StructFacts } from '../../../core/cluster/builtin/catalog.ts';
import { factsOf } from '../../../core/cluster/builtin/kinds.ts';
import { type OpenApiDocument, type OpenApiSchemas, readStructs } from '../../../core/cluster/builtin/openapi.ts';
import { DEFAULT_VERSION } from '../../../core/cluster/versions.ts';
import type { Value } from '../../../core/value/value.ts';
import type { Client } from '../connect.ts';
import { idOf, rootOf, type ServedKind, stableIdOf } from '../served-kinds.ts';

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

/** The structs that the given kinds reach, with what the server's OpenAPI documents say of them. */
export async function readOpenApi({ request }: Client, kinds: readonly ServedKind[]): Promise<OpenApi> {
  const schemas: OpenApiSchemas = {};
  for (const apiVersion of new Set(kinds.map((kind) => kind.apiVersion))) {
    const { body } = await request('GET', `/openapi/v3${rootOf(apiVersion)}`);
    Object.assign(schemas, (body as OpenApiDocument).components?.schemas);
  }
  const ids = [...kinds.map(stableIdOf), 'autoscaling/v1 Scale'];
  const { structs, roots, sources } = readStructs(schemas, ids, factsOf(DEFAULT_VERSION));
  for (const kind of kinds) roots.set(idOf(kind), `${roots.get(stableIdOf(kind))}`);
  const api: OpenApi = { structs, roots, enums: new Map(), required: new Map(), zeroes: new Map() };
  for (const [name, { properties = {}, required = [] }] of sources) {
    api.required.set(name, required);
    for (const [key, schema] of Object.entries(properties)) {
      const field = structs[name]?.fields[key] as FieldFacts;
      if (/^(""|0|false|{})$/.test(JSON.stringify(schema.default))) api.zeroes.set(field, schema.default ?? null);
      const allowed = (schema.items ?? schema).enum;
      if (allowed) api.enums.set(`${name}.${key}`, allowed);
    }
  }
  return api;
}
