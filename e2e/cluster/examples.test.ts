import { readdirSync, readFileSync } from 'node:fs';
import { expect, inject, test } from 'vitest';
import { OPS } from '../../core/clients/ops.ts';
import { runScenario, traceScenario } from '../../core/scenario/run.ts';
import { story } from '../../core/scenario/story.fixture.ts';
import { readValue } from '../../core/text/read-value.ts';
import { withIn } from '../../core/value/nested.ts';
import { connect } from './connect.ts';
import { playHistory } from './histories/play-history.ts';

const client = connect(inject('kubeconfig'));
const read = (path) => readFileSync(path, 'utf8');
const example = (name) => readValue(read(`public/examples/${name}.yaml`));
const names = readdirSync('public/examples').flatMap((file) => (file.endsWith('.yaml') ? [file.slice(0, -5)] : []));

/** The harness watches for this column to tell when the server has taken a CRD in. */
const withRevision = (crd, revision) =>
  withIn(
    readValue(crd),
    ['spec', 'versions', 0, 'additionalPrinterColumns'],
    [{ name: `revision-${revision}`, type: 'string', jsonPath: '.kind' }],
  );

/** Only kubectl is run here. Another tool's step is replayed as the requests that it sends. */
function asRequests(scenario) {
  const steps = traceScenario(scenario).steps.flatMap(({ step, writes }) =>
    (OPS[step.op].tool ?? 'kubectl') === 'kubectl'
      ? [step]
      : writes.map(({ request: { verb, manager, force, body } }) => ({ op: verb, manager, force, body })),
  );
  return { ...scenario, steps };
}

async function playOnServer({ crds, steps }) {
  const seed = readValue(steps[0].body);
  const { apiVersion, kind } = seed;
  const version = { apiVersion, kind, plural: `${kind.toLowerCase()}s`, namespaced: true, seed };
  const sent = steps.map((step, index) =>
    step.crds
      ? { ...step, crds: [withRevision(step.crds[0], index)] }
      : { ...step, apiVersion, body: readValue(step.body) },
  );
  const subject = { versions: [version], crd: crds && withRevision(crds[0], 0) };
  return playHistory(client, subject, async (_, earlier) => sent[earlier.length]);
}

test.each(names.filter((name) => !example(name).live && !example(name).schema))(
  '%s goes as on the server',
  async (name) => {
    const scenario = asRequests(example(name));
    const judged = await playOnServer(scenario);
    expect(judged.map(({ verdict }) => verdict)).toEqual(
      runScenario(scenario).steps.map(({ outcome }) => ({ kind: outcome })),
    );
  },
);

test.each(names.filter((name) => example(name).schema))(
  '%s goes as it does in a container on the server',
  async (name) => {
    const scenario = example(name);
    const steps = scenario.steps.map((step, index) => {
      const containers = [{ name: 'app', image: 'app', ...readValue(step.body) }];
      const body = { apiVersion: 'v1', kind: 'PodTemplate', metadata: { name }, template: { spec: { containers } } };
      return { ...step, op: index === 0 ? 'create' : step.op, body };
    });
    const { after } = (await playOnServer({ steps })).at(-1).observation;
    const { object, managedFields } = story(scenario.steps, { schema: scenario.schema });
    const envOwners = (entries, inContainer) =>
      Object.fromEntries(entries.map(({ manager, fieldsV1 }) => [manager, inContainer(fieldsV1)['f:env']]));
    expect(object.env).toEqual(after.template.spec.containers[0].env);
    expect(envOwners(managedFields, (fields) => fields)).toEqual(
      envOwners(
        after.metadata.managedFields,
        (fields) => fields['f:template']['f:spec']['f:containers']['k:{"name":"app"}'],
      ),
    );
  },
);

test.each(names.filter((name) => example(name).live))('%s gives the error that the server gave', (name) => {
  expect(read('e2e/inputs/error-helm.txt')).toContain(runScenario(example(name)).steps[0].message);
});
