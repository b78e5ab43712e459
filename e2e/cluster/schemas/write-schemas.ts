// Records one Kubernetes version. Without arguments, that of the server in KUBEBUILDER_ASSETS. For a version whose
// server is not at hand: `npm run schemas -- 1.38 FOLDER`, with a folder of its published OpenAPI v3 documents.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type CatalogFacts, factsAbout } from '../../../core/cluster/builtin/catalog.ts';
import { baseOf, changesOf } from '../../../core/cluster/builtin/catalog-changes.ts';
import { factsOf } from '../../../core/cluster/builtin/kinds.ts';
import { withOpenApi } from '../../../core/cluster/builtin/openapi.ts';
import { VERSIONS } from '../../../core/cluster/versions.ts';
import { isMap, type Value } from '../../../core/value/value.ts';
import { versionOfServer } from '../connect.ts';
import { discoverKinds, idOf, seedOf, stableIdOf } from '../served-kinds.ts';
import { startCluster } from '../start-cluster.ts';
import { AUDIT_FLAGS, decodingOracle, emptyStruct, probeDecoding } from './probe-decoding.ts';
import { probeWrites } from './probe-writes.ts';
import { readOpenApi } from './read-openapi.ts';

const FILE = new URL('../../../core/cluster/builtin/catalog.generated.json', import.meta.url);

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

/** One kind or struct a line, so that a new version makes a readable diff. */
function print(value: Value, depth: number): string {
  if (depth === 0 || !isMap(value)) return JSON.stringify(value);
  const lines = Object.entries(value).map(([key, child]) => `"${key}":${print(child, depth - 1)}`);
  return `{\n${lines.join(',\n')}}`;
}

const [named, folder] = process.argv.slice(2);
const [version, facts] = named && folder ? [named, readPublished(named, folder)] : await askServer();
if (!VERSIONS.includes(version)) throw new Error(`Add ${version} to VERSIONS in core/cluster/versions.ts first.`);
// As JSON, which leaves out what is undefined.
const recorded = JSON.parse(JSON.stringify(factsAbout(Object.keys(facts.kinds), facts)));
const changes = changesOf((each) => (each === version ? recorded : factsOf(each)));
writeFileSync(FILE, `${print(changes, 3)}\n`);
// Validation is probed along the catalog that was just written, which only a new process reads.
if (!folder) process.exitCode = (await once(fork(new URL('write-validation.ts', import.meta.url)), 'exit'))[0];
