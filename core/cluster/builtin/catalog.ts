import type { PatchRule } from '../../schema/type.ts';
import type { Location } from '../../value/nested.ts';
import { isList, isMap, type Value, type ValueMap } from '../../value/value.ts';
import { groupOf } from '../identity.ts';
import { DEFAULT_VERSION, minorOf } from '../versions.ts';
import { factsOf } from './kinds.ts';

/** What `npm run schemas` learned about one version. */
export interface CatalogFacts {
  /** By `apiVersion kind`, a kind's preferred version first. In the page, reading one loads it, so list only the keys. */
  kinds: Record<string, KindFacts>;
  /** By Go name, with group and version in front where the name alone is ambiguous. */
  structs: Record<string, StructFacts>;
}

export interface KindFacts {
  struct: string;
  plural: string;
  /** The empty Go struct, without defaults. */
  empty?: ValueMap;
  namespaced?: boolean;
  scale?: boolean;
  createsOnUpdate?: boolean;
  countsGenerations?: boolean;
  /** Dotted paths that a write to the main resource never owns. */
  untracked?: string[];
  /** The status subresource: what a write to it never owns, and the metadata that it cannot change. */
  status?: { untracked: string[]; frozenMetadata: string[] };
}

export interface StructFacts {
  atomic?: boolean;
  fields: Record<string, FieldFacts>;
}

export interface FieldFacts {
  /** A struct or a scalar, after any `[]` (list of) and `{}` (map of). */
  type: string;
  /** Of a list that merges. A set has an empty list of keys. */
  keys?: string[];
  /** Of a map or a struct, where the field decides. */
  atomic?: boolean;
  /** Stands in for a list key that an item leaves out. */
  keyDefault?: Value;
  patch?: PatchRule;
  /** Whether `""`, `0`, `false`, or an empty list or map, survives. For a struct with `absent`: it is a default. */
  keepsZero?: boolean;
  /** What the server writes when the field is left out: a constant default, or Go's zero value. */
  absent?: Value;
}

type Visit = (struct: string, value: ValueMap, steps: Location) => void;

/** The built-in kinds of one Kubernetes version. */
export class Catalog {
  readonly minor: number;
  readonly kinds: CatalogFacts['kinds'];
  readonly structs: CatalogFacts['structs'];

  constructor(version: string, { kinds, structs }: CatalogFacts) {
    this.minor = minorOf(version);
    this.kinds = kinds;
    this.structs = structs;
  }

  /** By `apiVersion`, the preferred one first. */
  versionsOf(group: string, kind: string): [string, KindFacts][] {
    const ids = Object.keys(this.kinds).filter((id) => id.endsWith(` ${kind}`) && groupOf(id) === group);
    return ids.map((id) => [id.slice(0, id.indexOf(' ')), this.kinds[id] as KindFacts]);
  }

  fieldsOf(struct: string): Record<string, FieldFacts> {
    return this.structs[struct]?.fields ?? {};
  }

  /** Calls `visit` on each struct directly below a struct, through any lists and maps. The first step is the field. */
  forEachStruct(struct: string, value: ValueMap, visit: Visit): void {
    for (const key in value) {
      const type = typeof value[key] === 'object' ? this.fieldsOf(struct)[key]?.type : undefined;
      if (type && this.structs[innermostType(type)]) descend(type, value[key], [key], visit);
    }
  }
}

const catalogs = new Map<string, Catalog>();

export function catalogOf(version = DEFAULT_VERSION): Catalog {
  const catalog = catalogs.get(version) ?? new Catalog(version, factsOf(version));
  catalogs.set(version, catalog);
  return catalog;
}

/** Builds what a name stands for in a catalog, on first use. */
export function perCatalog<T>(
  build: (catalog: Catalog, name: string, built: Map<string, T>) => T,
): (catalog: Catalog, name: string) => T {
  const caches = new WeakMap<Catalog, Map<string, T>>();
  return (catalog, name) => {
    if (!caches.has(catalog)) caches.set(catalog, new Map());
    const cache = caches.get(catalog) as Map<string, T>;
    if (!cache.has(name)) cache.set(name, build(catalog, name, cache));
    return cache.get(name) as T;
  };
}

/** `Container` for `[]Container`. */
export function innermostType(type: string): string {
  return type.replace(/^(\[]|{})+/, '');
}

/** Some kinds, and the structs that they and the `scale` subresource reach. */
export function factsAbout(ids: readonly string[], facts: CatalogFacts): CatalogFacts {
  const kinds = Object.entries(facts.kinds).filter(([id]) => ids.includes(id));
  const reached = new Set(['Scale', ...kinds.map(([, { struct }]) => struct)]);
  for (const name of reached)
    for (const { type } of Object.values(facts.structs[name]?.fields ?? {})) reached.add(innermostType(type));
  const structs = Object.entries(facts.structs).filter(([name]) => reached.has(name));
  return { kinds: Object.fromEntries(kinds), structs: Object.fromEntries(structs) };
}

function descend(type: string, held: Value | undefined, steps: Location, visit: Visit): void {
  const inner = type.slice(2);
  if (isList(held)) for (const [index, item] of held.entries()) descend(inner, item, [...steps, index], visit);
  else if (isMap(held) && type.startsWith('{}'))
    for (const key in held) descend(inner, held[key], [...steps, key], visit);
  else if (isMap(held)) visit(type, held, steps);
}
