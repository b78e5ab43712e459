import { expect, onTestFinished, test } from 'vitest';
import { clusterOf, findResource } from '../../core/cluster/cluster.ts';
import { Refusal } from '../../core/cluster/refusal.ts';
import { versionOfServer } from './connect.ts';
import { firstDifference } from './histories/compare-answers.ts';
import { Dice } from './histories/dice.ts';
import { mutate } from './histories/mutate.ts';
import { readVocabulary, sizeOf } from './histories/random-value.ts';
import { SEED } from './histories/settings.ts';
import { AUDIT_FLAGS, decodingOracle } from './schemas/probe-decoding.ts';
import { readOpenApi } from './schemas/read-openapi.ts';
import { discoverKinds, idOf, seedOf } from './served-kinds.ts';
import { startCluster } from './start-cluster.ts';

const OBJECTS_PER_KIND = Number(process.env.OBJECTS ?? 10);

// These objects need not be valid, so they reach defaults that no history does.
test(`random objects of every kind are read and defaulted as the server does (SEED=${SEED})`, async () => {
  const cluster = await startCluster(AUDIT_FLAGS);
  onTestFinished(cluster.stop);
  const kinds = await discoverKinds(cluster);
  const shapes = await readOpenApi(cluster, kinds);
  const oracle = decodingOracle(cluster);
  const maker = { dice: new Dice(SEED), shapes, vocabulary: readVocabulary(cluster.server) };
  const modelled = clusterOf(await versionOfServer(cluster));
  const differences = [];

  for (const kind of kinds) {
    const struct = shapes.roots.get(idOf(kind));
    const { versions, hub, convert } = findResource(modelled, kind.kind, undefined, kind);
    // The audit log shows a request after the round trip through the version in which its kind is held.
    const decode = (object) => {
      const decoded = versions.get(kind.apiVersion).decode(object);
      return hub ? convert(convert(decoded, hub.apiVersion), kind.apiVersion) : decoded;
    };
    for (let count = 0; count < OBJECTS_PER_KIND; count++) {
      let object = seedOf(kind, 1);
      const changes = maker.dice.below(10 + 2 * Math.sqrt(sizeOf(shapes, struct)));
      for (let change = 0; change < changes; change++) object = mutate(maker, struct, object, change % 4 === 0);
      const difference = firstDifference(
        await oracle(kind, object),
        readable(() => decode(object)),
        '',
      );
      // A device taint, which is behind a feature gate, defaults to the server's clock.
      if (difference && !difference.includes('.timeAdded'))
        differences.push(`${idOf(kind)} ${difference}\nsent: ${JSON.stringify(object)}`);
    }
  }
  expect(differences).toEqual([]);
});

function readable(decode) {
  try {
    return decode();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}
