import { existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { recognise } from '../../../core/clients/recognise.ts';
import { toGoJson } from '../../../core/value/json.ts';
import { connect, versionOfServer } from '../connect.ts';
import { Dice } from '../histories/dice.ts';
import { SEED } from '../histories/settings.ts';
import { runProgram, TOFU, TOFU_PLUGINS } from './programs.ts';
import { objectMaker } from './random-objects.ts';
import { predict, ToolTally } from './tool-tally.ts';

const OBJECTS = Number(process.env.RESOURCES ?? 12);

const client = connect(inject('kubeconfig'));
const folder = mkdtempSync(join(dirname(client.kubeconfig), 'tofu-'));

/** Applies the objects' manifests, and gives the errors by the name of their object. */
async function tofuApply(objects, forced = new Set()) {
  const resources = objects.map((object) => [
    object.name,
    { manifest: `\${jsondecode(file("${object.name}.json"))}`, field_manager: { force_conflicts: forced.has(object) } },
  ]);
  for (const { name, manifest } of objects) writeFileSync(join(folder, `${name}.json`), toGoJson(manifest));
  const configuration = {
    terraform: { required_providers: { kubernetes: { source: 'registry.terraform.io/hashicorp/kubernetes' } } },
    provider: { kubernetes: { config_path: client.kubeconfig } },
    resource: { kubernetes_manifest: Object.fromEntries(resources) },
  };
  writeFileSync(join(folder, 'main.tf.json'), JSON.stringify(configuration));
  if (!existsSync(join(folder, '.terraform')))
    await runProgram(client, TOFU, ['init', `-plugin-dir=${TOFU_PLUGINS}`], folder);
  const { stdout } = await runProgram(client, TOFU, ['apply', '-auto-approve', '-json'], folder);
  const lines = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const errors = lines.flatMap(({ diagnostic }) => (diagnostic?.severity === 'error' ? [diagnostic] : []));
  const isPlanned = errors.length === 0 || lines.some(({ type }) => type === 'apply_start');
  const about = ({ name }) => errors.filter((error) => (error.address ?? error.detail).includes(name));
  return { isPlanned, errors, about };
}

/** The provider cannot plan some valid manifests, and then applies nothing. Those objects leave the round. */
async function applyWhatPlans(objects, tally, forced) {
  for (;;) {
    const run = await tofuApply(objects, forced);
    if (run.isPlanned) return run;
    const unplanned = objects.filter((object) => run.about(object).length > 0);
    expect(unplanned, JSON.stringify(run.errors)).not.toEqual([]);
    await leave(objects, unplanned, tally);
  }
}

async function leave(objects, leaving, tally) {
  for (const object of leaving) {
    objects.splice(objects.indexOf(object), 1);
    tally.count('left the round');
  }
  const addresses = leaving.map(({ name }) => `kubernetes_manifest.${name}`);
  if (leaving.length > 0) await runProgram(client, TOFU, ['state', 'rm', ...addresses], folder);
}

/** The server's message among the provider's errors. It quotes a conflict. */
function refusalIn(errors) {
  const quoted = errors.map(({ detail }) => /following conflict: (".*")/.exec(detail)?.[1]).find(Boolean);
  // The provider also fails when the server respells a value, but by then the apply has gone through.
  const other = errors.find(({ summary }) => !summary.startsWith('Provider produced inconsistent result'));
  return quoted ? JSON.parse(quoted) : other?.detail;
}

test(`real OpenTofu applies go as predicted, and the remedies lead through (SEED=${SEED})`, {
  timeout: 0,
}, async () => {
  const version = await versionOfServer(client);
  const tally = new ToolTally();
  const makeObject = await objectMaker(client, new Dice(`${SEED} tofu crd`));
  const objects = Array.from({ length: OBJECTS }, (_, index) => makeObject(new Dice(`${SEED} tofu ${index}`)));
  const each = (action) => Promise.all(objects.map(action));
  // The provider fails on most nulls and empty values.
  const isPlain = (manifest) => !/null|""|\[\]|\{\}/.test(toGoJson({ ...manifest, spec: { a: 1, ...manifest.spec } }));

  await each((object) => object.edit(6, isPlain));
  const install = await applyWhatPlans(objects, tally);
  await leave(
    objects,
    objects.filter((object) => install.about(object).length > 0),
    tally,
  );
  const lives = await each(async (object) => ({ live: await object.read(), manifest: object.manifest }));
  for (const found of recognise(lives)) expect(found).toMatchObject({ op: 'terraform-apply', manager: 'Terraform' });
  const deployed = new Map(objects.map((object) => [object, object.manifest]));
  await each((object) => object.drift(3));
  await each((object) => object.edit(3, isPlain));

  const forced = new Set();
  for (let attempt = 1, pending = true; pending && tally.differences.length === 0; attempt++) {
    expect(attempt, 'The remedies do not lead through.').toBeLessThan(4);
    const predictions = await each(async (object) => {
      const sender = {
        op: 'terraform-apply',
        manager: 'Terraform',
        force: forced.has(object),
        previous: deployed.get(object),
      };
      return predict(object, await object.read(), version, sender);
    });
    const run = await applyWhatPlans(objects, tally, forced);
    tally.count('applies');
    const stuck = [];
    pending = false;
    for (const prediction of predictions.filter(({ object }) => objects.includes(object))) {
      const { object } = prediction;
      const refusal = refusalIn(run.about(object));
      await tally.compare(prediction, refusal);
      const step = refusal && (await tally.followRemedy(client, prediction));
      if (step?.force) forced.add(object);
      if (step) pending = true;
      else if (run.about(object).length > 0) stuck.push(object);
      else deployed.set(object, object.manifest);
    }
    await leave(objects, stuck, tally);
  }
  console.log(tally.summary());
  expect(tally.differences).toHaveLength(0);
  expect(tally.countOf('objects')).toBeGreaterThan(OBJECTS / 2);
});
