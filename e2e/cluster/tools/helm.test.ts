import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { recognise } from '../../../core/clients/recognise.ts';
import { toGoJson } from '../../../core/value/json.ts';
import { withIn } from '../../../core/value/nested.ts';
import { connect, versionOfServer } from '../connect.ts';
import { Dice } from '../histories/dice.ts';
import { SEED } from '../histories/settings.ts';
import { HELM3, HELM4, runProgram } from './programs.ts';
import { APPLY, objectMaker } from './random-objects.ts';
import { predict, ToolTally } from './tool-tally.ts';

const RELEASES = Number(process.env.RELEASES ?? 4);
const OBJECTS = 20;
/** An adoption, a conflict and a refusal behind it each take one. */
const MOST_ATTEMPTS = 5;

const CLIENT_SIDE = { helm: HELM3, flags: [], op: 'helm-upgrade' };
const CLIENT_SIDE_4 = { helm: HELM4, flags: ['--server-side=false'], op: 'helm-upgrade' };
const SERVER_SIDE = { helm: HELM4, flags: ['--server-side=true'], op: 'helm-upgrade-server-side' };
/** How a release is installed, and how it is upgraded. */
const MOVES = [
  [CLIENT_SIDE, CLIENT_SIDE],
  [CLIENT_SIDE, SERVER_SIDE],
  [SERVER_SIDE, SERVER_SIDE],
  [CLIENT_SIDE, CLIENT_SIDE_4],
];

const client = connect(inject('kubeconfig'));

function helm(mode, name, objects, ...flags) {
  const chart = mkdtempSync(join(dirname(client.kubeconfig), 'chart-'));
  mkdirSync(join(chart, 'templates'));
  writeFileSync(join(chart, 'Chart.yaml'), 'apiVersion: v2\nname: random\nversion: 1.0.0\n');
  for (const { name, manifest } of objects) writeFileSync(join(chart, `templates/${name}.yaml`), toGoJson(manifest));
  return runProgram(client, mode.helm, ['upgrade', '--install', name, chart, ...mode.flags, ...flags]).finally(() =>
    rmSync(chart, { recursive: true }),
  );
}

/** What Helm's error says about one object, without Helm's own words around the server's. */
function refusalOf(stderr, { object, trace }) {
  const errors = stderr.slice(stderr.indexOf('Error: UPGRADE FAILED: ')).trim().split(' && ');
  return (
    errors
      // Helm does not name an object for which it cannot make a patch.
      .find(
        (error) =>
          error.includes(object.name) || (trace.refusal && !trace.main && error.endsWith(trace.refusal.message)),
      )
      ?.replace(/^Error: UPGRADE FAILED: (unable to continue with update: )?/i, '')
      .replace(
        /^(cannot patch "\S+" with kind \w+|(conflict occurred while applying|server-side apply failed for) object .*?, Kind=\w+): /,
        '',
      )
  );
}

async function playRelease(makeObject, version, tally, index) {
  const dice = new Dice(`${SEED} helm ${index}`);
  const [installed, upgraded] = MOVES[index % MOVES.length];
  const objects = Array.from({ length: OBJECTS }, (_, number) =>
    makeObject(new Dice(`${SEED} helm ${index} ${number}`)),
  );
  const each = (some, action) => Promise.all(some.map(action));
  const [fresh, stranger, hook, ...others] = objects;
  const name = `release-${fresh.name}`;

  await each(objects, (object) => object.edit(6));
  const install = await helm(installed, name, others);
  expect(install.stderr).not.toMatch(/^Error: /m);
  const deployed = new Map(others.map((object) => [object, object.manifest]));
  const lives = await each(others, async (object) => ({ live: await object.read(), manifest: object.manifest }));
  for (const found of recognise(lives))
    expect(found).toMatchObject({ op: installed.op, manager: 'helm', partOf: { name } });

  // Someone else has made an object that the chart comes to have.
  if (dice.chance(0.5))
    await client.request('PATCH', `${stranger.path}?fieldManager=someone`, stranger.manifest, APPLY);
  await each(others, (object) => object.drift(4));
  await each([stranger, ...others], (object) => object.edit(4));
  // Helm would wait for a Job to end. A hook that runs first is compared whatever becomes of the rest.
  const hooks = hook.manifest.kind === 'Job' ? [] : [hook];
  hook.manifest = withIn(hook.manifest, ['metadata', 'annotations', 'helm.sh/hook'], 'pre-upgrade');
  await client.request('PATCH', `${hook.path}?fieldManager=someone`, hook.manifest, APPLY);
  const chart = [fresh, stranger, ...hooks, ...others];

  const earlier = tally.differences.length;
  let force = false;
  for (let attempt = 1; ; attempt++) {
    const sender = { op: upgraded.op, manager: 'helm', force, partOf: { name, namespace: 'default' } };
    const predictions = await each(chart, async (object) =>
      predict(object, await object.read(), version, { ...sender, previous: deployed.get(object) ?? '' }),
    );
    const { failed, stderr } = await helm(upgraded, name, chart, ...(force ? ['--force-conflicts'] : []));
    tally.count('upgrades');
    // The ownership check stops the upgrade before any write.
    const stopped = predictions.filter(({ trace }) => trace.refusal?.causes[0]?.code === 'not-in-release');
    const refused = [];
    for (const prediction of stopped.length > 0 ? stopped : predictions) {
      const refusal = failed ? refusalOf(stderr, prediction) : undefined;
      await tally.compare(prediction, refusal);
      if (refusal) refused.push(prediction);
    }
    if (!failed || tally.differences.length > earlier) return;
    expect(refused, stderr).not.toEqual([]);
    if (attempt === MOST_ATTEMPTS) return tally.giveUp(refused[0]);
    for (const prediction of refused) {
      const step = await tally.followRemedy(client, prediction);
      force ||= step?.force === true;
      // With no remedy, the object is made anew.
      if (!step) await client.request('DELETE', `${prediction.object.path}?propagationPolicy=Background`);
    }
  }
}

test(`real Helm upgrades go as predicted, and the remedies lead through (SEED=${SEED})`, { timeout: 0 }, async () => {
  const version = await versionOfServer(client);
  const tally = new ToolTally();
  let makeObject = await objectMaker(client, new Dice(`${SEED} helm crd`));
  for (let index = 0; index < RELEASES; index++) {
    if (index % 10 === 9) makeObject = await objectMaker(client, new Dice(`${SEED} helm crd ${index}`));
    await playRelease(makeObject, version, tally, index);
    tally.count('releases');
  }
  console.log(tally.summary());
  expect(tally.differences).toHaveLength(0);
  expect(tally.countOf('discarded')).toBeLessThan(tally.countOf('objects') / 20);
});
