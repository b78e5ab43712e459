import { describe, expect, test } from 'vitest';
import { clusterOf } from '../cluster/cluster.ts';
import { input } from '../release/inputs.fixture.ts';
import { runScenario } from '../scenario/run.ts';
import { apply, step, yaml } from '../scenario/story.fixture.ts';
import { readValue } from '../text/read-value.ts';
import { cleanUp } from './clean-up.ts';
import { describeSurvey, surveyObject, surveyOf } from './survey.ts';

const [create, patch, clientSide] = ['create', 'merge-patch', 'kubectl-apply'].map(step);
const settings = (data) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'settings' }, data: yaml(data) });
const survey = (...objects) => surveyOf(objects.map((object) => surveyObject(clusterOf(), object)));
const codesOf = (...objects) => survey(...objects).concerns.map(({ code }) => code);
const deployment = readValue(input('live-deployment.yaml').text);

function liveAfter(steps, start = {}) {
  const { object, managedFields, message } = runScenario({ version: 1, ...start, steps }).steps.at(-1);
  expect(message).toBeUndefined();
  return { ...object, metadata: { ...object.metadata, uid: object.metadata.uid ?? 'first', managedFields } };
}

function onRecordIn(live, apiVersion) {
  const managedFields = live.metadata.managedFields.map((entry) => ({ ...entry, apiVersion }));
  return { ...live, metadata: { ...live.metadata, managedFields } };
}

const crd = yaml(`
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Kite, plural: kites}
  versions:
  - {name: v2, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
`);
const kite = { apiVersion: 'example.com/v2', kind: 'Kite', metadata: { name: 'red' }, spec: { tail: 2 } };
const oldKite = onRecordIn(
  liveAfter([apply('helm', kite), patch('winder', 'spec: {line: 30}')], { crds: [crd] }),
  'example.com/v1',
);
const edited = liveAfter([apply('helm', settings('a: x, b: x')), patch('kubectl-edit', 'data: {b: z, debug: z}')]);

describe('the table', () => {
  test('has each manager with its objects, fields and last write', () => {
    const { managers, kinds } = survey(edited, liveAfter([apply('helm', settings('a: x, b: x, c: x'))]), deployment);
    expect(kinds).toEqual([
      { kind: 'ConfigMap', objects: 2 },
      { kind: 'Deployment', objects: 1 },
    ]);
    const helm = deployment.metadata.managedFields.find(({ manager }) => manager === 'helm');
    expect(managers[0]).toMatchObject({ manager: 'helm', objects: 3, lastWrite: helm.time });
    expect(managers[0].kinds[0]).toEqual({ kind: 'ConfigMap', fields: 4, objects: [0, 1] });
    expect(managers.find(({ manager }) => manager === 'kubectl-edit')).toMatchObject({ objects: 1, fields: 2 });
  });

  test('says how many objects have no record', () => {
    expect(describeSurvey(survey(settings('a: x'), edited))).toContain('1 object has no `managedFields`');
  });
});

describe('what deserves a look', () => {
  test('a manual edit, but only where a tool deploys', () => {
    expect(survey(edited).concerns).toMatchObject([
      { code: 'manual-edit', managers: ['kubectl-edit', 'helm'], sentence: expect.stringContaining('debug') },
    ]);
    expect(codesOf(liveAfter([create('helm', settings('a: x')), patch('kubectl-patch', 'data: {b: x}')]))).toEqual([
      'manual-edit',
    ]);
    expect(
      codesOf(liveAfter([create('kubectl-create', settings('a: x')), patch('kubectl-edit', 'data: {b: x}')])),
    ).toEqual([]);
  });

  test("neither a restart, a controller's work, nor a healthy client-side deploy", () => {
    const manifest = readValue(input('applied-deployment.yaml').text);
    const restart = 'spec: {template: {metadata: {annotations: {kubectl.kubernetes.io/restartedAt: now}}}}';
    const steps = [
      apply('helm', manifest),
      patch('kubectl-rollout', restart),
      patch('mesh-injector', 'spec: {paused: true}'),
    ];
    expect(codesOf(liveAfter(steps), liveAfter([clientSide('kubectl-client-side-apply', manifest)]))).toEqual([]);
  });

  test.each([
    clientSide('kubectl-client-side-apply', settings('a: x, old: x')),
    clientSide('pipeline', settings('a: x, old: x')),
    create('helm', settings('a: x, old: x')),
  ])('what $manager left by $op before the first server-side apply', (first) => {
    expect(survey(liveAfter([first, apply('helm', settings('a: x'))])).concerns).toMatchObject([
      { code: 'client-side-leftover', managers: [first.manager, 'helm'], sentence: expect.stringContaining('old') },
    ]);
  });

  test('two deployers, and not one under two names', () => {
    const by = (...managers) => liveAfter(managers.map((manager) => apply(manager, settings('a: x'))));
    expect(codesOf(by('helm', 'argocd-controller'), by('helm-controller', 'kustomize-controller'))).toEqual(
      Array(2).fill('two-deployers'),
    );
    expect(codesOf(by('argocd-application-controller', 'argocd-controller'), by('helm', 'sidecar-injector'))).toEqual(
      [],
    );
  });

  test('a version that is gone: of a custom resource only if its CRD says so, wherever that stands', () => {
    expect(codesOf(onRecordIn(deployment, 'extensions/v1beta1'))).toContain('gone-version');
    expect(codesOf(oldKite)).toEqual([]);
    expect(survey(oldKite, crd).concerns).toMatchObject([
      { code: 'gone-version', managers: ['helm', 'winder'], object: 0 },
    ]);
  });

  test('duplicates come last, after the edits that made them', () => {
    const { concerns } = survey(deployment);
    expect(concerns[0].code).toBe('manual-edit');
    expect(concerns.at(-1)).toMatchObject({ code: 'duplicates', sentence: expect.stringContaining('env[REGION]') });
  });
});

describe('a clean-up', () => {
  const send = (live, body, start) =>
    runScenario({ version: 1, live, ...start, steps: [step('json-patch')('kubectl-patch', body)] }).steps[0];

  test('changes no value, and says what the next apply then deletes', () => {
    const { patch: body, deletes } = cleanUp({ version: 1, live: edited }, 'kubectl-edit');
    expect(deletes).toEqual(['.data.b', '.data.debug']);
    const cleaned = liveAfter([step('json-patch')('kubectl-patch', body)], { live: edited });
    expect(cleaned.data).toEqual(edited.data);
    expect(cleaned.metadata.managedFields.map(({ manager }) => manager)).toEqual(['helm']);
    expect(liveAfter([apply('helm', settings('a: x, b: x'))], { live: cleaned }).data).toEqual({ a: 'x', b: 'x' });
  });

  test('fails if the manager has written since, or the object is another', () => {
    const { patch: body } = cleanUp({ version: 1, live: edited }, 'kubectl-edit');
    expect(send(liveAfter([patch('kubectl-edit', 'data: {more: z}')], { live: edited }), body).outcome).toBe(
      'rejected',
    );
    expect(send({ ...edited, metadata: { ...edited.metadata, uid: 'second' } }, body).outcome).toBe('rejected');
  });

  test("folds a deployer's old entry into its new one, and otherwise leaves the deployer alone", () => {
    const moved = liveAfter([create('helm', settings('a: x, old: x')), apply('helm', settings('a: x'))]);
    expect(cleanUp({ version: 1, live: moved }, 'helm').deletes).toEqual(['.data.old']);
    expect(cleanUp({ version: 1, live: edited }, 'helm')).toEqual({
      sentence: 'Left alone. `helm` deploys it.',
      deletes: [],
    });
    expect(cleanUp({ version: 1, live: edited }, 'stranger')).toBeUndefined();
  });

  test('moves every entry out of a version that is gone, so that applies work again', () => {
    const start = { version: 1, crds: [crd], live: oldKite };
    expect(runScenario({ ...start, steps: [apply('helm', kite)] }).steps[0].outcome).toBe('rejected');
    const fix = step('json-patch')('kubectl-patch', cleanUp(start, 'helm').patch);
    expect(liveAfter([fix, apply('helm', kite)], start).metadata.managedFields.map(({ manager }) => manager)).toEqual([
      'helm',
      'winder',
    ]);
    expect(cleanUp({ version: 1, live: oldKite }, 'helm').sentence).toContain('CRD was not given');
  });
});
