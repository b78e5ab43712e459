// Records one Kubernetes version. Without arguments, that of the server in KUBEBUILDER_ASSETS. For a version whose
// server is not at hand: `npm run schemas -- 1.38 FOLDER`, with a folder of its published OpenAPI v3 documents.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type CatalogFacts, innermostType, type KindFacts } from '../../../core/cluster/builtin/catalog.ts';
import { baseOf, changesFrom } from '../../../core/cluster/on-demand/catalog-changes.ts';
import { factsOf, withOpenApi } from '../../../core/cluster/on-demand/contents.ts';
import { DEFAULT_VERSION, VERSIONS } from '../../../core/cluster/versions.ts';
import { isMap, type Value, type ValueMap } from '../../../core/value/value.ts';
import { versionOfServer } from '../connect.ts';
import { discoverKinds, idOf, seedOf, stableIdOf } from '../served-kinds.ts';
import { startCluster } from '../start-cluster.ts';
import { AUDIT_FLAGS, decodingOracle, emptyStruct, probeDecoding } from './probe-decoding.ts';
import { probeWrites } from './probe-writes.ts';
import { readOpenApi } from './read-openapi.ts';

const CLUSTER = new URL('../../../core/cluster/', import.meta.url);
/** What the page needs for its first result. */
const FIRST_KIND = 'apps/v1 Deployment';

async function askServer(): Promise<[string, CatalogFacts]> {
  const cluster = await startCluster(AUDIT_FLAGS);
  try {
    const kinds = await discoverKinds(cluster);
    const stable = kinds.filter((kind) => idOf(kind) === stableIdOf(kind));
    const api = await readOpenApi(cluster, kinds);
    const facts: CatalogFacts = { kinds: {}, structs: api.structs };
    const oracle = decodingOracle(cluster);
    for (const [serial, kind] of kinds.entries())
      facts.kinds[idOf(kind)] = await probeWrites(cluster, api, kind, seedOf(kind, serial));
    await probeDecoding(api, stable, oracle);
    for (const kind of Object.values(facts.kinds)) kind.empty = emptyStruct(api, kind.struct);
    return [await versionOfServer(cluster), facts];
  } finally {
    await cluster.stop();
  }
}

/** Alpha and beta API versions are published too, but a server does not serve them by default. */
function readPublished(version: string, folder: string): CatalogFacts {
  const documents = readdirSync(folder)
    .filter((name) => /_v\d+_openapi\.json$/.test(name))
    .map((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')));
  return documents.reduce(withOpenApi, factsOf(`${baseOf(version)}`));
}

/** Some kinds, and the structs that they and the `scale` subresource reach. */
function partFor(kinds: Record<string, KindFacts>, { structs }: CatalogFacts): ValueMap {
  const reached = new Set(['Scale', ...Object.values(kinds).map(({ struct }) => struct)]);
  for (const name of reached)
    for (const { type } of Object.values(structs[name]?.fields ?? {})) reached.add(innermostType(type));
  const part = { kinds, structs: Object.fromEntries(Object.entries(structs).filter(([name]) => reached.has(name))) };
  return JSON.parse(JSON.stringify(part));
}

/** One kind or struct a line, so that a new version makes a readable diff. */
function print(value: Value, depth: number): string {
  if (depth === 0 || !isMap(value)) return JSON.stringify(value);
  const lines = Object.entries(value).map(([key, child]) => `"${key}":${print(child, depth - 1)}`);
  return `{\n${lines.join(',\n')}}`;
}

const [named, folder] = process.argv.slice(2);
const [version, facts] = named && folder ? [named, readPublished(named, folder)] : await askServer();
if (!VERSIONS.includes(version)) throw new Error(`Add ${version} to VERSIONS in core/cluster/versions.ts first.`);
const latest = (wanted: string): CatalogFacts => (wanted === version ? facts : factsOf(wanted));
const whole = (wanted: string): ValueMap => partFor(latest(wanted).kinds, latest(wanted));
const first = partFor(
  { [FIRST_KIND]: latest(DEFAULT_VERSION).kinds[FIRST_KIND] as KindFacts },
  latest(DEFAULT_VERSION),
);
const changes = VERSIONS.map((each) => {
  const base = baseOf(each);
  return [each, changesFrom(base ? whole(base) : first, whole(each))];
});
writeFileSync(new URL('builtin/catalog.generated.json', CLUSTER), `${print(first, 2)}\n`);
writeFileSync(new URL('on-demand/catalog.generated.json', CLUSTER), `${print(Object.fromEntries(changes), 3)}\n`);
// Validation is probed along the catalog that was just written, which only a new process reads.
if (!folder) process.exitCode = (await once(fork(new URL('write-validation.ts', import.meta.url)), 'exit'))[0];
