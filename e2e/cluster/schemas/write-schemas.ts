import { writeFileSync } from 'node:fs';
import type { CatalogFacts, KindFacts } from '../../../core/cluster/builtin/catalog.ts';
import { stringIn } from '../../../core/value/nested.ts';
import { discoverKinds, idOf, seedOf } from '../served-kinds.ts';
import { startCluster } from '../start-cluster.ts';
import { AUDIT_FLAGS, decodingOracle } from './decoding-oracle.ts';
import { emptyStruct, probeDecoding } from './probe-decoding.ts';
import { probeRequired } from './probe-required.ts';
import { probeWrites } from './probe-writes.ts';
import { readOpenApi } from './read-openapi.ts';

const TARGET = new URL('../../../core/cluster/builtin/catalog.generated.json', import.meta.url);

/** One entry a line, so that a new version makes a readable diff. */
function print({ version, kinds, structs, checks }: CatalogFacts): string {
  const lines = (table: object): string =>
    Object.entries(table)
      .map(([key, value]) => `${Array.isArray(table) ? '' : `"${key}":`}${JSON.stringify(value)}`)
      .join(',\n');
  return `{"version":"${version}",\n"kinds":{\n${lines(kinds)}},\n"structs":{\n${lines(structs)}},\n"checks":[\n${lines(checks)}]}\n`;
}

const cluster = await startCluster(AUDIT_FLAGS);
try {
  const kinds = await discoverKinds(cluster);
  const api = await readOpenApi(cluster, kinds);
  const version = `1.${stringIn((await cluster.request('GET', '/version')).body, 'minor')}`;
  const catalog: CatalogFacts = { version, kinds: {}, structs: api.structs, checks: [] };
  const oracle = decodingOracle(cluster);
  for (const [serial, kind] of kinds.entries())
    catalog.kinds[idOf(kind)] = await probeWrites(cluster, api, kind, seedOf(kind, serial));
  await probeDecoding(api, kinds, oracle);
  for (const [serial, kind] of kinds.entries()) {
    const facts = catalog.kinds[idOf(kind)] as KindFacts;
    facts.empty = emptyStruct(api, facts.struct);
    facts.checks = await probeRequired(cluster, api, kind, seedOf(kind, serial), catalog.checks);
  }
  writeFileSync(TARGET, print(catalog));
} finally {
  await cluster.stop();
}
