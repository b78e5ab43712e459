import { expect, inject, test } from 'vitest';
import { printYaml } from '../../core/text/print-yaml.ts';
import { connect, versionOfServer } from './connect.ts';
import { writeRecordings } from './histories/recordings.ts';
import { runRound } from './histories/run-round.ts';
import { ROUND } from './histories/settings.ts';
import { Tally } from './histories/tally.ts';

/** Of the steps compared, with one more so that a short round does not fail by chance. */
const MOST_RACED = 0.0002;

test(`the core answers random histories as the server does (SEED=${ROUND.seed})`, { timeout: 0 }, async () => {
  const client = connect(inject('kubeconfig'));
  const version = await versionOfServer(client);
  const tally = new Tally(version);
  const recordings = [];
  await runRound(client, ROUND, (played) => {
    const { label, subject, judged, shrunk } = played;
    tally.add(played);
    if (tally.differences.at(-1) !== played) {
      if (process.env.RECORD && judged.at(-1).verdict.kind !== 'different')
        recordings.push({ label, version, crd: subject.crd, judged });
      return;
    }
    const steps = judged.map(({ observation }) => observation.step);
    const { detail, scenario } = shrunk ?? { detail: judged.at(-1).verdict.detail, scenario: { version: 1, steps } };
    console.log(`A difference in ${label}: ${detail}\n\n${printYaml(JSON.parse(JSON.stringify(scenario)))}`);
  });
  console.log(tally.summary());
  expect(tally.differences.map(({ label }) => label)).toEqual([]);
  expect(tally.stepsThatWere('raced')).toBeLessThanOrEqual(1 + tally.compared * MOST_RACED);
  if (process.env.RECORD) writeRecordings(`${version}-random`, recordings);
});
