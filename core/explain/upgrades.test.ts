// Upgrades in which the chart changes an object that someone has also edited.

import { describe, expect, test } from 'vitest';
import { runScenario } from '../scenario/run.ts';
import { apply, step } from '../scenario/story.fixture.ts';
import { analyseSteps, configMap, deployment, lastStep, object } from './explain.fixture.ts';
import { remediesForPlan } from './remedies/remedies-for-plan.ts';

const [create, patch, strategic, clientSide] = ['create', 'merge-patch', 'strategic-patch', 'kubectl-apply'].map(step);
const partOf = { name: 'shop', namespace: 'default' };
const helm = (body, previous = '', op = 'helm-upgrade-server-side') => step(op)('helm', body, { partOf, previous });
const upgrade = (old, edit, next, op = undefined) => lastStep([helm(old, '', op), edit, helm(next, old, op)]);
const warnings = ({ findings }) => findings.filter(({ severity }) => severity === 'warning');
const fixed = ({ remedies: [{ scenario }] }) => runScenario(scenario).steps.at(-1).object;

describe("the recommended fix keeps both the chart's change and the edit", () => {
  const file = (...lines) => ({ ...configMap(''), data: { file: lines.join('\n') } });

  test('in a text', () => {
    const edit = patch('kubectl-edit', file('wait 5', 'log', 'cache', 'rewrite a b', 'loop'));
    const explained = upgrade(file('wait 5', 'log', 'cache', 'loop'), edit, file('wait 9', 'log', 'cache', 'loop'));
    expect(fixed(explained).data.file).toBe('wait 9\nlog\ncache\nrewrite a b\nloop');
    expect(explained.verdict.sentence).toContain('remove 1 line');
    expect(warnings(explained)).toMatchObject([{ detail: expect.stringMatching(/lacks `rewrite a b`\.$/) }]);
  });

  test('but no line is put where its neighbours are gone', () => {
    const explained = upgrade(file('a', 'b'), patch('kubectl-edit', file('a', 'theirs', 'b')), file('c', 'd'));
    expect(explained.remedies.map(({ code }) => code)).not.toContain('keep-both');
  });

  const rule = (resource, ...verbs) => ({ apiGroups: [''], resources: [resource], verbs });
  const role = (...rules) => ({ ...object('rbac.authorization.k8s.io/v1', 'Role')(''), rules });

  test('in a list of nameless items', () => {
    const [old, next] = [rule('secrets', 'get'), rule('secrets', 'get', 'list')];
    const [theirs, added] = [rule('pods', 'delete'), rule('events', 'create')];
    const explained = upgrade(role(old), patch('kubectl-edit', role(old, theirs)), role(added, next, rule('x', 'y')));
    expect(fixed(explained).rules).toEqual([added, next, rule('x', 'y'), theirs]);
    expect(warnings(explained)).toMatchObject([{ title: 'Forcing would discard 1 item of `rules`' }]);
    expect(explained.conflicts[0].gained).toContain('verbs: list');
  });

  const flags = (list) => deployment({ container: `args: [${list}]` });

  test('where the chart drops a flag', () => {
    const explained = upgrade(
      flags('--a, --old'),
      strategic('kubectl-edit', flags('--a, --old, --theirs')),
      flags('--a'),
    );
    expect(fixed(explained).spec.template.spec.containers[0].args).toEqual(['--a', '--theirs']);
    expect(warnings(explained)[0].detail).not.toContain('--old');
  });

  test('where the edit was a client-side apply, whose annotation is not your last manifest', () => {
    const edit = clientSide('kubectl-client-side-apply', flags('--a, --theirs'), { time: '2030-01-01T00:00:00Z' });
    const explained = lastStep([apply('me', flags('--a')), edit, apply('me', flags('--a, --new'))]);
    expect(fixed(explained).spec.template.spec.containers[0].args).toEqual(['--a', '--new', '--theirs']);
  });

  test('and its edit names the list that it adds to', () => {
    const edit = strategic('kubectl-edit', flags('--a, --b, --c, --d, --theirs'));
    const [remedy] = upgrade(flags('--a, --b, --c, --d'), edit, flags('--a, --b, --c, --d')).remedies;
    expect(remedy.edit).toContain('  args:\n  …\n');
  });
});

test('a plan says to edit before it says to force', () => {
  const edited = (old, theirs) => analyseSteps([helm(old), strategic('kubectl-edit', theirs), helm(old, old)]);
  const { advice } = remediesForPlan([
    edited(configMap('data: {a: b}'), configMap('data: {a: c}')),
    edited(deployment({ container: 'args: [--a]' }), deployment({ container: 'args: [--a, --b]' })),
  ]);
  expect(advice).toMatch(/^Make the edit.*--force-conflicts/);
});

describe('it warns', () => {
  test('of a version that a CRD stops serving, and not of one that was not served', () => {
    const crd = (...versions) => ({
      ...object(
        'apiextensions.k8s.io/v1',
        'CustomResourceDefinition',
      )(
        `spec: {group: example.com, scope: Cluster, names: {kind: Widget, plural: widgets}, versions: [${versions.map(
          ([name, served]) =>
            `{name: ${name}, served: ${served}, storage: ${name === 'v2'}, schema: {openAPIV3Schema: {type: object}}}`,
        )}]}`,
      ),
      metadata: { name: 'widgets.example.com' },
    });
    const [both, retired] = [true, false].map((served) => apply('me', crd(['v1', served], ['v2', true])));
    const removed = apply('me', crd(['v2', true]));
    expect(warnings(lastStep([both, retired]))).toMatchObject([
      { title: 'It would remove `v1` from the served versions' },
    ]);
    expect(warnings(lastStep([both, removed]))).toMatchObject([{ title: 'It would remove `versions[v1]`' }]);
    expect(lastStep([retired, removed]).verdict.harm).toBe('changed');
  });

  test("of a key that stays in an adopted Service's selector, in the fix that adopts it", () => {
    const service = (selector) => object('v1', 'Service')(`spec: {ports: [{port: 80}], selector: {${selector}}}`);
    const { remedies } = lastStep([
      create('kubectl-create', service('app: old')),
      helm(service('name: web'), '', 'helm-upgrade'),
    ]);
    expect(remedies[0].code).toBe('adopt');
    expect(remedies[0].sideEffects[0]).toMatch(/`selector.app: old`, set by `kubectl-create`, stays/);
  });
});

describe('it raises no alarm', () => {
  test('for a probe that the manifest drops, with its defaults', () => {
    const probed = deployment({ container: 'readinessProbe: {httpGet: {port: 80}, periodSeconds: 5}' });
    const explained = lastStep([
      clientSide('kubectl-client-side-apply', probed),
      step('kubectl-apply-server-side')('kubectl', deployment({})),
    ]);
    expect(explained.verdict.sentence).toBe('Accepted. It would delete `readinessProbe` and restart the pods.');
    expect(warnings(explained)).toEqual([]);
  });

  test('for a default that came with an edit, and goes with it', () => {
    const service = object('v1', 'Service')('spec: {type: ClusterIP, ports: [{port: 80}]}');
    const explained = upgrade(service, patch('kubectl-patch', 'spec: {type: NodePort}'), service, 'helm-upgrade');
    expect(explained.verdict.sentence).toContain('`externalTrafficPolicy`');
    expect(warnings(explained)).toEqual([]);
  });

  test('for what someone puts into an object that is shipped empty', () => {
    const empty = { ...configMap(''), metadata: { name: 'thing', labels: { app: 'a' } } };
    const { findings } = upgrade(empty, patch('kubectl-patch', { data: { plugins: 'a\nb' } }), empty);
    expect(findings).toMatchObject([{ severity: 'note', title: expect.stringMatching(/^`data.plugins`, set by/) }]);
  });

  test('that `kubectl scale` is your own name, or that it will write again', () => {
    const sized = (replicas, cpu) =>
      deployment({ spec: `replicas: ${replicas}`, container: `resources: {requests: {cpu: ${cpu}}}` });
    const explained = lastStep([
      apply('kubectl', sized(1, '100m')),
      patch('kubectl', 'spec: {replicas: 2}', { subresource: 'scale' }),
      strategic('pod_nanny', sized(2, '104m')),
      apply('kubectl', sized(1, '100m')),
    ]);
    expect(warnings(explained)).toEqual([]);
    expect(explained.remedies[0].recommended).toMatch(
      /^`pod_nanny` looks after `requests.cpu`, and.*keeps the live `replicas`/,
    );
  });
});
