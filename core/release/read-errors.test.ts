import { describe, expect, test } from 'vitest';
import { explainScenario } from '../explain/explain-scenario.ts';
import { intake } from '../index.ts';
import { addInput } from './add-input.ts';
import { withText } from './edit-release.ts';
import { configMap, files, input } from './inputs.fixture.ts';
import { plan } from './plan.ts';
import { type Failure, printFailures, readErrors } from './read-errors.ts';
import { EMPTY_RELEASE } from './release.ts';
import { getCommand } from './wanted-objects.ts';

const helm = input('error-helm.txt').text;
const [live, applied] = [input('live-deployment.yaml').text, input('applied-deployment.yaml').text];
const wrapped = (text: string, width: number) => text.replace(new RegExp(`(.{1,${width}})(?: |\\n|$)`, 'g'), '$1\n');
const boxed = (text: string) => `╷\n${wrapped(text, 50).trimEnd().replace(/^/gm, '│ ')}\n╵\n`;
const conflict = (manager: string, path: string, version = 'apps/v1') =>
  `Apply failed with 1 conflict: conflict with "${manager}" using ${version}: ${path}`;
const inHelm = (name: string, message: string) =>
  `conflict occurred while applying object shop/${name} /v1, Kind=ConfigMap: ${message}`;

test.each([
  ['kubectl', input('error-kubectl.txt').text],
  ['Helm', helm],
  ['Windows', helm.replaceAll('\n', '\r\n')],
  ['a web page', helm.replaceAll(' ', '\u00a0')],
  ['a chat', helm.replace(/"([\w-]+)"(?![\]])/g, '“$1”').replace(/^- /gm, '')],
  ['one line', helm.replaceAll('\n', ' ')],
  ['a narrow column', wrapped(helm, 70)],
  ['a box', boxed(helm)],
  ['a terminal', helm.replace(/^.+$/gm, '\x1b[31m$&\x1b[0m')],
  ['a CI log', helm.replace(/^(?=.)/gm, '2026-12-31T22:53:24.1Z ')],
  ['a JSON log', JSON.stringify({ error: helm.trim(), level: 'error' })],
  ['a log of a log', JSON.stringify({ log: JSON.stringify({ error: helm.trim() }) })],
  ['the middle of a log line', JSON.stringify(helm).slice(30)],
  [
    'both of Helm’s copies',
    `level=WARN msg="upgrade failed" name=shop error=${JSON.stringify(helm.slice(23))}\n${helm}`,
  ],
])('conflicts as printed in %s are read, once', (_where, text) => {
  expect(readErrors(text).map(({ conflicts }) => conflicts)).toMatchObject([
    [
      { manager: 'kube-controller-manager', subresource: 'scale', path: '.spec.replicas' },
      { manager: 'kubectl-patch', path: '.spec.template.spec.containers[name="app"].env[name="REGION"]' },
      { manager: 'kubectl-set', path: '.spec.template.spec.containers[name="app"].image' },
    ],
  ]);
});

test('a single conflict stands on the line of its owner', () => {
  const text =
    'Apply failed with 1 conflict: conflict with "a b" using v1 at 2026-01-01T00:00:00Z: .spec.x[name="a ]"].y.';
  expect(readErrors(text)[0]?.conflicts).toEqual([{ manager: 'a b', apiVersion: 'v1', path: '.spec.x[name="a ]"].y' }]);
});

const gist = ({ source, object: { kind, namespace, name }, code, fields, conflicts }: Failure) =>
  [source, kind, namespace, name, code, ...fields, ...conflicts.map(({ path }) => path)].filter(Boolean).join(' ');

test.each([
  [
    `Error: UPGRADE FAILED: ${inHelm('a', conflict('x', '.data.k'))} && server-side apply failed for object shop/b /v1, Kind=Secret: the sky fell && ${inHelm('c', conflict('x', '.data.k'))}`,
    ['Helm ConfigMap shop a conflict .data.k', 'Helm ConfigMap shop c conflict .data.k', 'Helm Secret shop b other'],
  ],
  [
    'Error: UPGRADE FAILED: cannot patch "web" with kind Deployment: Deployment.apps "web" is invalid: spec.selector: Invalid value: {}: field is immutable',
    ['Helm Deployment web immutable spec.selector'],
  ],
  [
    'Error: UPGRADE FAILED: unable to continue with update: ConfigMap "x" in namespace "shop" exists and cannot be imported into the current release: invalid ownership metadata; label validation error: missing key',
    ['Helm ConfigMap shop x not-in-release'],
  ],
  [
    'The Service "web" is invalid: \n* spec.ports[0].name: Required value\n* spec.ports[1].name: Required value\nmake: *** [all] Error 1',
    ['kubectl Service web required spec.ports[0].name spec.ports[1].name'],
  ],
  [
    'Error from server: error when creating "a.yaml": admission webhook "check.example.com" denied the request: no',
    ['kubectl denied'],
  ],
  [
    'one or more objects failed to apply, reason: Job.batch "a" is invalid: spec.template: Invalid value: 1: field is immutable,error when patching "/dev/shm/1": Job.batch "b" is invalid: spec.selector: Required value (retried 5 times).',
    ['Argo CD Job a immutable spec.template', 'Argo CD Job b required spec.selector'],
  ],
  [
    '  - message: \'Failed to compare desired state to live state: error running server side\n      apply in dryrun mode for resource Job/a: Job.batch "a" is\n      invalid: spec.template: Invalid value: 1:\n      field is immutable\'\n    type: ComparisonError',
    ['Argo CD Job a immutable spec.template'],
  ],
  [
    'error building typed results: error creating typedLive: .spec.env: duplicate entries for key [name="A"]',
    ['Argo CD live-duplicate spec.env'],
  ],
  [
    'Door/shop/a dry-run failed: .spec.policy: field not declared in schema',
    ['Flux Door shop a unknown-field spec.policy'],
  ],
  ['ClusterRole/a dry-run failed (Unknown): the sky fell', ['Flux ClusterRole a other']],
  [
    boxed(
      `Error: There was a field manager conflict when trying to apply the manifest for "shop/a"\n\nThe API returned the following conflict: ${JSON.stringify(conflict('x', '.spec.replicas'))}`,
    ),
    ['Terraform shop a conflict .spec.replicas'],
  ],
  [
    wrapped(
      `Error: Field manager conflict\n\nAnother client is managing a field Terraform tried to update. Set "force" to true to override: ${conflict('x', '.spec.replicas')}`,
      40,
    ),
    ['Terraform conflict .spec.replicas'],
  ],
  [
    `Diagnostics:\n  kubernetes:apps/v1:DeploymentPatch (web):\n    error: resource shop/a was not successfully created by the Kubernetes API server : field conflict detected.\n    The resource managed by field manager "pulumi-kubernetes-1" had an apply conflict: ${conflict('x', '.spec.replicas')}\n\n  pulumi:pulumi:Stack (dev):\n    error: update failed`,
    ['Pulumi Deployment shop a conflict .spec.replicas'],
  ],
  [
    'Conflicts found when trying to apply. Will not continue due to resolve conflicts mode. Conflicts: ConfigMap dns - .data.Corefile Deployment.apps dns - .spec.replicas Deployment.apps dns - .spec.replicas',
    [
      'an Amazon EKS add-on ConfigMap dns conflict .data.Corefile',
      'an Amazon EKS add-on Deployment dns conflict .spec.replicas',
    ],
  ],
  [
    'Deployment/shop/a dry-run failed, error: failed to convert new object (shop/a; apps/v1, Kind=Deployment) to smd typed: .spec.ports: duplicate entries for key [port=1]',
    ['Flux Deployment shop a duplicate-key spec.ports'],
  ],
  [
    `ApiError: ${conflict('x', '.spec.replicas')}: Conflict (ErrorResponse { message: ${JSON.stringify(conflict('x', '.spec.replicas'))}, code: 409 })`,
    ['conflict .spec.replicas'],
  ],
  ['error: You must be logged in to the server', ['other']],
  ['Our chart conflicts with "theirs", sadly.', []],
])('error %# is read into data, and again from its own text', (text, expected) => {
  expect(readErrors(text).map(gist)).toEqual(expected);
  expect(readErrors(printFailures(readErrors(text)))).toEqual(readErrors(text));
});

test('the other lines of a log stay out of the error', () => {
  const log = `+ helm upgrade --set password=hunter2\n${helm.replace('\nconflicts', '\ntoken hunter2\nconflicts')}hunter2\n`;
  expect(printFailures(readErrors(log))).toBe(printFailures(readErrors(helm)));
});

test.each([
  [helm, 'deployment.apps storefront --namespace shop'],
  [input('error-kubectl.txt').text, '--filename MANIFEST'],
  [
    `apply the manifest for "shop/a": a field manager conflict when trying ${conflict('x', '.data.k', 'v1')}`,
    'configmap,secret a --namespace shop --ignore-not-found',
  ],
  [inHelm('$(id)', conflict('x', '.data.k')), 'configmap NAME --namespace shop'],
])('error %# gives the command that gets its object', (text, target) => {
  expect(readErrors(text).map(getCommand)).toEqual([`kubectl get ${target} -o yaml --show-managed-fields`]);
});

describe('beside objects', () => {
  const explain = (...texts: string[]) =>
    intake(files(...texts)).objects.map(({ scenario }) => explainScenario(scenario).steps.at(-1));
  const codes = (...texts: string[]) =>
    explain(...texts).map((step) => step?.findings.find(({ code }) => /pasted-error|live-missing/.test(code))?.code);
  const edited = (name: string, value: string) =>
    configMap(
      `name: ${name}, namespace: shop, uid: u, managedFields: [{manager: x, operation: Update, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {"f:data": {"f:k": {}}}}]`,
      `data: {k: ${value}}\n`,
    );
  const manifests = ['a', 'b'].map((name) => configMap(`name: ${name}`, 'data: {k: new}\n')).join('---\n');

  test('an error alone gives the tool, the object, the managers and the command', () => {
    const [step] = explain(helm);
    expect(step?.verdict.sentence).toMatch(/^Helm could not apply Deployment `shop\/storefront`: 3 fields belong to/);
    expect(step?.findings[0]?.detail).toMatch(
      /HorizontalPodAutoscaler.*by hand.*kubectl get deployment.apps storefront/s,
    );
  });

  test.each([
    [conflict('MetalLB', '.spec.conversion.webhook.clientConfig.caBundle', 'apiextensions.k8s.io/v1'), 'injects'],
    [conflict('x', '.status.conditions'), 'The manifest has a `status`'],
    [inHelm('a', conflict('helm', '.data.k', 'v1')), 'before server-side apply'],
    [inHelm('a', 'Apply failed with 1 conflict: conflict with "helm": .data.k'), 'another name'],
    ['error creating typedLive: .spec.env: duplicate entries for key [name="A"]', 'not in the manifest'],
  ])('%s has a likely cause', (error, cause) => expect(explain(error)[0]?.findings[0]?.detail).toContain(cause));

  test('a nameless failure goes to the object that would fail so', () => {
    const lives = `${edited('a', 'new')}---\n${edited('b', 'old')}`;
    expect(codes(lives, manifests, conflict('x', '.data.k', 'v1'))).toEqual([undefined, 'pasted-error-agrees']);
  });

  test('an object that conflicted is not new, though its live copy is missing', () => {
    const error = ['a', 'b', 'c'].map((name) => inHelm(name, conflict('x', '.data.k', 'v1'))).join(' && ');
    const { objects, problems } = intake(files(edited('a', 'old'), manifests, error));
    expect(objects.map(({ fate }) => fate)).toEqual(['sent', 'missing']);
    expect(codes(edited('a', 'old'), manifests, error)[1]).toBe('live-missing');
    expect(problems[0]?.message).toContain('kubectl get configmap c --namespace shop');
  });

  test.each([
    ['server-side apply failed for object shop/a /v1, Kind=ConfigMap: no', 'helm-upgrade-server-side'],
    ['cannot patch "a" with kind ConfigMap: no', 'helm-upgrade'],
    [`failed to install CRD crds/a.yaml: ${inHelm('a', conflict('x', '.data.k'))}`, 'apply'],
  ])('%s shows how it was sent', (error, op) => {
    const [object] = intake(files(edited('a', 'old').replace('manager: x', 'manager: helm'), manifests, error)).objects;
    expect(object?.scenario.steps).toMatchObject([{ op, manager: 'helm' }]);
  });

  test('a refusal is compared too', () => {
    const moved = applied.replaceAll('app: storefront', 'app: other');
    const error = 'The Deployment "storefront" is invalid: spec.selector: Invalid value: {}: field is immutable';
    const forced = intake(files(live, moved, error), { force: true }).objects[0]?.scenario as never;
    expect(explainScenario(forced).steps[0]?.findings.map(({ code }) => code)).toContain('pasted-error-agrees');
  });

  test('a contradiction is no pass, until the manifest is edited', () => {
    const texts = files(edited('a', 'new'), configMap('name: a', 'data: {k: new}'), conflict('x', '.data.k', 'v1'));
    const { release } = addInput(EMPTY_RELEASE, texts);
    const verdict = (of: typeof release) => explainScenario(plan(of).objects[0]?.scenario as never).steps[0]?.verdict;
    expect(verdict(release)).toMatchObject({ kind: 'unknown', sentence: expect.stringContaining('contradicts') });
    expect(verdict(withText(release, { object: 0, step: 1, side: 'manifest' }, configMap('name: a')))?.kind).toBe('ok');
  });
});
