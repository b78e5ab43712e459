import { execFile } from 'node:child_process';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, inject, test } from 'vitest';
import { ownerId } from '../../core/cluster/managed-fields.ts';
import { withMetadata } from '../../core/cluster/system-metadata.ts';
import { causeIn, configMap, PROBLEMS, release } from '../../core/explain/explain.fixture.ts';
import { explainScenario } from '../../core/explain/explain-scenario.ts';
import { analyse } from '../../core/explain/facts/analyse.ts';
import { toolBehind } from '../../core/explain/remedies/candidate.ts';
import { runScenario, traceScenario } from '../../core/scenario/run.ts';
import { apply, step } from '../../core/scenario/story.fixture.ts';
import { printJson } from '../../core/text/print-json.ts';
import { readValue } from '../../core/text/read-value.ts';
import { withIn } from '../../core/value/nested.ts';
import type { Value, ValueMap } from '../../core/value/value.ts';
import { patchesOf, storedText } from '../../core/view/patch-view.ts';
import { connect, established } from './connect.ts';
import { RemoteObject } from './histories/remote-object.ts';

const client = connect(inject('kubeconfig'));
const env = {
  PATH: [process.env.KUBEBUILDER_ASSETS, process.env.PATH].filter(Boolean).join(delimiter),
  KUBECONFIG: client.kubeconfig,
  KUBECACHEDIR: join(dirname(client.kubeconfig), 'cache'),
};
const shell = (script) => promisify(execFile)('sh', ['-c', script], { env });

const VOLATILE = ['uid', 'resourceVersion', 'generation', 'creationTimestamp', 'managedFields'];
const without = (object, keys) => withMetadata(object, Object.fromEntries(keys.map((key) => [key, undefined])));
const ownersOf = (entries = []) => Object.fromEntries(entries.map((entry) => [ownerId(entry), entry.fieldsV1]));

/** The failed release, put on the server with the owners that it was saved with. */
function savedRelease(force) {
  const live = readValue(release().live);
  const owners = [{ op: 'replace', path: '/metadata/managedFields', value: live.metadata.managedFields }];
  const [upgrade] = release({ force }).steps;
  return {
    steps: [
      step('create')('helm', without(live, [...VOLATILE, 'namespace'])),
      step('json-patch')('test', owners),
      upgrade,
    ],
  };
}

const awkward = (text) => ({ ...configMap(''), data: { a: text, long: text.repeat(500) } });
const CASES = [
  ...PROBLEMS,
  { name: 'the failed release', scenario: savedRelease(false) },
  { name: 'the forced release', scenario: savedRelease(true) },
  {
    name: 'awkward text',
    scenario: { steps: [apply('a', awkward('plain')), apply("it's $(false)", awkward("'\nEOF\n$HOME `x` \\"))] },
  },
];

function subjectOf({ crds, steps }) {
  const seed = readValue(steps[0].body);
  const { apiVersion, kind } = seed;
  const plural = crds?.[0].spec.names.plural ?? `${kind.toLowerCase()}s`;
  return { versions: [{ apiVersion, kind, plural, namespaced: kind !== 'ClusterRole', seed }] };
}

/** Plays the steps before `index` on the server, and checks a command that is offered for the object as it then is. */
async function tryOffer(scenario, index, choose) {
  const subject = subjectOf(scenario);
  const remote = new RemoteObject(client, subject);
  let [{ apiVersion }] = subject.versions;
  let live: ValueMap | undefined;
  try {
    for (const { body, ...earlier } of scenario.steps.slice(0, index)) {
      const value = readValue(body);
      if (earlier.subresource !== 'scale') apiVersion = value.apiVersion ?? earlier.apiVersion ?? apiVersion;
      live = (await remote.send({ ...earlier, apiVersion, body: value })).after ?? live;
    }
    const pasted = {
      version: 1,
      crds: scenario.crds,
      live: live && withMetadata(live, { managedFields: live.metadata.managedFields ?? [] }),
      steps: [scenario.steps[index]],
    };
    const offers = offersFor(pasted);
    const offer = choose(offers);
    if (!offer) return offers.length;
    await shell(offer.command);
    const stored = await getStored(addressOf(offer.object));
    expect(without(stored, VOLATILE), offer.command).toEqual(without(offer.object, VOLATILE));
    if (offer.managedFields)
      expect(ownersOf(stored.metadata.managedFields), offer.command).toEqual(ownersOf(offer.managedFields));
    return offers.length;
  } finally {
    await remote.remove();
  }
}

/** Every distinct command, with the object that its preview promises. */
function offersFor(pasted) {
  const [explained] = explainScenario(pasted).steps;
  const offers = [explained, ...explained.findings]
    .flatMap(({ remedies }) => remedies.filter(({ command }) => command))
    .map(({ command, withheld, scenario }) => {
      // A command that stops short sends only the added steps.
      const { object, managedFields } = runScenario(scenario).steps.at(withheld ? -2 : -1);
      return { command, object, managedFields };
    });
  const analysis = analyse(pasted);
  const command = patchesOf(analysis, 1).command?.text;
  if (command) offers.push({ command, object: readValue(storedText(analysis, 1, 'merged').text) });
  return [...new Map(offers.map((offer) => [offer.command, offer])).values()];
}

test.each(CASES)('the commands for $name do what their previews say', async ({ scenario }) => {
  const crd = scenario.crds?.[0];
  const definition = new RemoteObject(client, { ...subjectOf(scenario), crd });
  // The harness watches for this column to tell when the server has taken a CRD in.
  const columns = [{ name: 'revision-0', type: 'string', jsonPath: '.kind' }];
  if (crd)
    await definition.define({
      ...crd,
      spec: {
        ...crd.spec,
        versions: crd.spec.versions.map((version) => withIn(version, ['additionalPrinterColumns'], columns)),
      },
    });
  let tried = 0;
  for (const index of scenario.steps.keys()) {
    for (let [next, count] = [0, 1]; next < count; next++) {
      count = await tryOffer(scenario, index, (offers) => offers[next]);
      tried += Number(next < count);
    }
  }
  await definition.remove();
  expect(tried).toBeGreaterThan(0);
});

const CAUSES = [
  'chart-looks-up-secret',
  'default-of-a-new-version',
  'empty-copy-shadows-secret',
  'leaving-deletes-the-rules',
  'long-value-hides-loss',
  'manual-edit-survives',
  'operator-adds-empty-values',
  'platform-rewrites-selector',
  'stored-version-dropped',
  'their-items-hold-an-old-flag',
  'two-nameless-errors',
].flatMap((name) => causeIn(name).flatMap((scenario) => (scenario.live ? { name, scenario } : [])));

async function kubectl(args: readonly string[], input?: Value): Promise<string> {
  const { failed, stdout, stderr } = await client.kubectl(args, input === undefined ? '' : printJson(input));
  if (failed) throw new Error(stderr);
  return stdout;
}

async function getStored(address) {
  return readValue(await kubectl(['get', address, '-o', 'json', '--show-managed-fields']));
}

function addressOf({ apiVersion, kind, metadata }) {
  const [group, version] = apiVersion.split('/');
  return `${version ? `${kind}.${version}.${group}` : kind}/${metadata.name}`;
}

/** Puts a saved object on the server, with its status and its owners. */
async function restore(saved) {
  const { status, metadata } = saved;
  // A patch in another version than the owners' own could make the server drop them.
  const address = addressOf({ ...saved, apiVersion: metadata.managedFields[0].apiVersion });
  const patch = (body, ...flags) => kubectl(['patch', address, '--type=json', '--patch', printJson(body), ...flags]);
  await kubectl(['create', '--validate=false', '-f', '-'], without(saved, VOLATILE));
  if (saved.kind === 'CustomResourceDefinition') await established(client, metadata.name);
  if (status && Object.keys(status).length > 0)
    await patch([{ op: 'add', path: '/status', value: status }], '--subresource=status');
  // kubectl has rewritten the last-applied annotation.
  await patch([{ op: 'add', path: '/metadata/annotations', value: metadata.annotations ?? {} }]);
  await patch([{ op: 'replace', path: '/metadata/managedFields', value: metadata.managedFields }]);
}

test.each(CAUSES)('the recommended fix for $name works', async ({ scenario: original }) => {
  // The harness writes only to the default namespace.
  const scenario = JSON.parse(JSON.stringify(original).replace(/\bshop\b/g, 'default'));
  const saved = readValue(scenario.live);
  const [{ apiVersion, kind }, address] = [saved, addressOf(saved)];
  const crds = (scenario.crds ?? []).map(readValue);
  for (const crd of crds) {
    await kubectl(['create', '-f', '-'], crd);
    await established(client, crd.metadata.name);
  }
  try {
    await restore(saved);
    const [explained] = explainScenario({ ...scenario, live: await getStored(address) }).steps;
    const remedy = [explained, ...explained.findings]
      .flatMap(({ remedies }) => remedies)
      .find(({ recommended }) => recommended);
    const { step, resource, writes, result } = traceScenario(remedy.scenario).steps.at(-1);
    if (remedy.command) await shell(remedy.command);
    // A tool's own step is not in the command, so its requests are sent for it.
    const remote = new RemoteObject(client, {
      versions: [{ apiVersion, kind, plural: resource.plural, namespaced: resource.namespaced, seed: saved }],
    });
    for (const { request } of toolBehind(step) ? writes : [])
      expect((await remote.send({ ...request, op: request.verb })).refusal).toBeUndefined();
    const stored = await getStored(address);
    expect(without(stored, VOLATILE)).toEqual(without(result.object, VOLATILE));
    expect(ownersOf(stored.metadata.managedFields)).toEqual(ownersOf(result.managedFields));
  } finally {
    await kubectl(['delete', address, '--ignore-not-found']);
    for (const crd of crds) await kubectl(['delete', `crd/${crd.metadata.name}`]);
  }
});
