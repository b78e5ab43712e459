import { dirname, resolve } from 'node:path';
import type { Plugin } from 'vite';
import { type CatalogFacts, factsAbout } from '../../core/cluster/builtin/catalog.ts';
import { changesOf } from '../../core/cluster/builtin/catalog-changes.ts';
import { ALL_KINDS, factsOf, PROBED } from '../../core/cluster/builtin/kinds.ts';
import type { Probed } from '../../core/cluster/builtin/probed.ts';
import * as tables from '../../core/cluster/builtin/rules/index.ts';
import { DEFAULT_VERSION, minorOf, VERSIONS } from '../../core/cluster/versions.ts';
import { type KindsPart, kindIn } from '../worker/kinds-on-demand.ts';

/** Most input holds one, and every other workload shares its pod template. It comes with the first chunk. */
const FIRST_KIND = 'apps/v1 Deployment';

const KINDS = resolve('core/cluster/builtin/kinds.ts');
const STAND_IN = '\0kinds';
const PART = '\0kind:';

/** A part before its rules are imported. */
type Slice = Omit<KindsPart, 'RULES'> & { tables: string[] };

const firstFacts = factsAbout([FIRST_KIND], factsOf(DEFAULT_VERSION));

export const IDS_BY_VERSION = Object.fromEntries(
  VERSIONS.map((version) => [version, Object.keys(factsOf(version).kinds)]),
);

export const FIRST_SLICE: Slice = {
  CHANGES: changesOf((version) => (version === DEFAULT_VERSION ? firstFacts : factsBesideFirst([], version))),
  PROBED: probedAbout([`${firstFacts.kinds[FIRST_KIND]?.struct}`], [minorOf(DEFAULT_VERSION)]),
  tables: tablesFor([firstFacts]),
};

export function sliceOf(kind: string): Slice {
  const ids = ALL_KINDS.filter((id) => kindIn(id) === kind);
  const facts = VERSIONS.map((version) => factsAbout(ids, factsOf(version)));
  const roots = facts.flatMap(({ kinds }) => Object.values(kinds).map(({ struct }) => struct));
  return {
    CHANGES: changesOf((version) => factsBesideFirst(ids, version), firstFacts),
    PROBED: probedAbout(roots, VERSIONS.map(minorOf), FIRST_SLICE.PROBED),
    tables: tablesFor(facts).filter((table) => !FIRST_SLICE.tables.includes(table)),
  };
}

/** Puts worker/kinds-on-demand.ts in the place of the core's kinds.ts, with a chunk for each kind. */
export function splitKinds(): Plugin {
  return {
    name: 'split-kinds',
    enforce: 'pre',
    resolveId(source, importer) {
      if (source.startsWith(PART)) return source;
      return importer && source.startsWith('.') && resolve(dirname(importer), source) === KINDS ? STAND_IN : undefined;
    },
    load(id) {
      if (id.startsWith(PART)) return sourceOf(id === PART ? FIRST_SLICE : sliceOf(id.slice(PART.length)));
      if (id !== STAND_IN) return;
      const loaderOf = (part: string): string => `() => import(${JSON.stringify(part)})`;
      const parts = [...new Set(ALL_KINDS.map(kindIn))].map((kind) => `${kind}: ${loaderOf(PART + kind)}`);
      return `
        import * as first from ${JSON.stringify(PART)};
        import { kindsOnDemand } from ${JSON.stringify(resolve('app/worker/kinds-on-demand.ts'))};
        export const { ALL_KINDS, PROBED, RULES, factsOf } =
          kindsOnDemand(${JSON.stringify(IDS_BY_VERSION)}, first, { ${parts} }, ${loaderOf(KINDS)});`;
    },
  };
}

/** The first facts, with those that some kinds need in a version laid over them. */
function factsBesideFirst(ids: readonly string[], version: string): CatalogFacts {
  const { kinds, structs } = factsAbout(ids, factsOf(version));
  return { kinds, structs: { ...firstFacts.structs, ...structs } };
}

/** The places at and below some structs, and their formats, but for those that are `known`. */
function probedAbout(structs: readonly string[], minors: readonly number[], known?: Probed): Probed {
  const pick = <T>(table: Record<string, T>, isWanted: (name: string) => boolean): Record<string, T> =>
    Object.fromEntries(Object.entries(table).filter(([name]) => isWanted(name)));
  const roots = Object.entries(PROBED.roots)
    .filter(([minor]) => minors.includes(Number(minor)))
    .map(([minor, byStruct]) => [minor, pick(byStruct, (struct) => structs.includes(struct))] as const);
  const reached = new Set(roots.flatMap(([, byStruct]) => Object.values(byStruct)));
  for (const name of reached) for (const below of Object.values(PROBED.places[name]?.below ?? {})) reached.add(below);
  const places = pick(PROBED.places, (name) => reached.has(name) && !known?.places[name]);
  const used = Object.values(places).flatMap(({ values = [] }) => values.map(({ format }) => format));
  const formats = pick(PROBED.formats, (name) => used.includes(name) && !known?.formats[name]);
  return { roots: Object.fromEntries(roots), places, formats };
}

function tablesFor(facts: readonly CatalogFacts[]): string[] {
  const structs = facts.flatMap((each) => Object.keys(each.structs));
  return Object.entries(tables).flatMap(([name, table]) => (structs.some((struct) => struct in table) ? name : []));
}

function sourceOf({ CHANGES, PROBED, tables }: Slice): string {
  return `
    import { ${tables} } from ${JSON.stringify(resolve(KINDS, '../rules/index.ts'))};
    export const CHANGES = ${JSON.stringify(CHANGES)};
    export const PROBED = ${JSON.stringify(PROBED)};
    export const RULES = { ${tables.map((table) => `...${table}`)} };`;
}
