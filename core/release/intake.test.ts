import { describe, expect, test } from 'vitest';
import { printScenarios, type Scenario, type WriteStep } from '../scenario/scenario.ts';
import { printJson } from '../text/print-json.ts';
import { readValue } from '../text/read-value.ts';
import { MAX_SIZE } from '../value/limits.ts';
import { getIn } from '../value/nested.ts';
import { classify } from './classify.ts';
import { defaultManager } from './default-manager.ts';
import { configMap, crd, input } from './inputs.fixture.ts';
import { intake } from './intake.ts';
import { findMistakes } from './mistakes.ts';

const live = input('live-deployment.yaml');
const applied = input('applied-deployment.yaml');
const files = (...texts: string[]) => texts.map((text, index) => ({ name: `file${index}`, text }));
const shapes = (...texts: string[]) =>
  intake(files(...texts)).objects.map(
    ({ label, scenario }) => `${label}${scenario.live ? ' live' : ''} ${scenario.steps.length}`,
  );
const firstStep = (scenario?: Scenario) => scenario?.steps[0] as WriteStep;

test.each([
  [live.text, 'live'],
  [input('live-deployment.json').text, 'live'],
  [input('live-without-managed-fields.yaml').text, 'live'],
  [applied.text, 'manifest'],
  [configMap('name: a, creationTimestamp: null'), 'manifest'],
  [input('live-list.yaml').text, 'objects'],
  [input('helm-template.yaml').text, 'objects'],
  [input('error-helm.txt').text, 'error'],
  [input('error-kubectl.txt').text, 'error'],
  [configMap('name: a', 'data: {log: "Apply failed with 1 conflict: x"}'), 'manifest'],
  [crd('Widget'), 'crd'],
  ['version: 1\nsteps: []', 'scenario'],
  ['https://example.com/tool/?embed#v1.abc', 'link'],
  ['# nothing', 'blank'],
  ['a: b: c', 'unreadable'],
])('content %# is told apart', (text, content) => expect(classify(text)).toBe(content));

describe('one object', () => {
  test('two files become one step, in either order, with their text as typed', () => {
    const expected = { version: 1, live: live.text, steps: [{ op: 'apply', manager: 'helm', body: applied.text }] };
    expect(intake([live, applied]).objects.map(({ scenario }) => scenario)).toEqual([expected]);
    expect(intake([applied, live]).objects.map(({ scenario }) => scenario)).toEqual([expected]);
  });

  test('kubectl applies in its own way', () => {
    const { scenario } = intake([live, applied], { manager: 'kubectl', force: true }).objects[0] ?? {};
    expect(firstStep(scenario)).toMatchObject({ op: 'kubectl-apply-server-side', manager: 'kubectl', force: true });
  });

  test('the manager is the applier that matches best, else kubectl', () => {
    const containers = (container: string) => `spec: {template: {spec: {containers: [${container}]}}}`;
    expect(defaultManager(live.text, containers('{name: app, env: [{name: LOG_LEVEL, value: x}]}'))).toBe('helm');
    expect(defaultManager(live.text, containers('{name: proxy, image: x}'))).toBe('mesh-injector');
    expect(defaultManager(live.text, containers('{name: app}'))).toBe('kubectl');
    expect(defaultManager(undefined, applied.text)).toBe('kubectl');
  });

  test('a live object alone has no step, and a manifest alone is a create', () => {
    expect(shapes(live.text)).toEqual(['Deployment shop/storefront live 0']);
    expect(shapes(applied.text)).toEqual(['Deployment storefront 1']);
  });

  test('an export given after the live object is its manifest', () => {
    expect(shapes(live.text, live.text)).toEqual(['Deployment shop/storefront live 1']);
  });

  test('a role overrides the content', () => {
    const [object] = intake([
      { ...live, role: 'manifest' },
      { ...applied, role: 'live' },
    ]).objects;
    expect(object?.scenario.live).toBe(applied.text);
  });

  test('a file that cannot be read, or is another object, is paired so that its mistake shows', () => {
    const codes = (text: string) =>
      intake(files(live.text, text)).objects.map(({ scenario }) => findMistakes(scenario, 1)[0]?.code);
    expect(codes('kind: A\nspec:\n\ta: 1')).toEqual(['tab']);
    expect(codes(configMap('name: other'))).toEqual(['different-objects']);
  });
});

describe('a release', () => {
  const release = [input('live-list.yaml'), input('helm-template.yaml')];

  test('is paired object by object, each with its file and line', () => {
    const summary = intake(release).objects.map(({ label, scenario, origins }) => [
      label,
      firstStep(scenario)?.manager,
      ...origins.map((origin) => origin?.line),
    ]);
    expect(summary).toEqual([
      ['Deployment shop/storefront', 'helm', 2, 22],
      ['Service shop/storefront', 'helm', 249, 9],
      ['Secret shop/storefront', 'helm', 302, 1],
      ['HorizontalPodAutoscaler shop/storefront', undefined, 333],
    ]);
  });

  test("gets Helm's label and annotations, visibly", () => {
    const { scenario } = intake(release).objects[0] ?? {};
    const body = firstStep(scenario).body as string;
    expect(readValue(body)).toEqual(readValue(applied.text));
    expect(body).toContain('app.kubernetes.io/managed-by: Helm # added by Helm\n');
  });

  test('a new object joins the release', () => {
    const { scenario } =
      intake([...release, ...files(configMap('name: new'))]).objects.find(({ scenario }) => !scenario.live) ?? {};
    expect(getIn(readValue(firstStep(scenario).body), ['metadata', 'annotations', 'meta.helm.sh/release-name'])).toBe(
      'storefront',
    );
  });

  test.each(['error-helm.txt', 'error-kubectl.txt'])('%s goes to the object that it is about', (name) => {
    expect(intake([...release, input(name)]).objects.map(({ scenario }) => Boolean(scenario.error))).toEqual([
      true,
      false,
      false,
      false,
    ]);
  });

  test.each([
    ['YAML', input('live-list.yaml').text],
    ['Windows YAML', input('live-list.yaml').text.replaceAll('\n', '\r\n')],
    ['YAML with carriage returns', input('live-list.yaml').text.replaceAll('\n', '\r')],
    ['JSON', printJson(readValue(input('live-list.yaml').text) ?? null, 4)],
    ['one line of JSON', printJson(readValue(input('live-list.yaml').text) ?? null)],
    [
      'aliases',
      'kind: List\nitems:\n  - &a {apiVersion: v1, kind: A, metadata: {uid: a}}\n  - # note\n    <<: *a\n    kind: B\n',
    ],
  ])('the items of a List in %s each get their own text', (_name, text) => {
    expect(intake(files(text)).objects.map(({ scenario }) => readValue(scenario.live))).toEqual(
      getIn(readValue(text), ['items']),
    );
  });

  test("the API's own lists name the kind once", () => {
    expect(shapes('{"apiVersion":"v1","kind":"ConfigMapList","items":[{"metadata":{"name":"a","uid":"1"}}]}')).toEqual([
      'ConfigMap a live 0',
    ]);
  });

  test('a manifest without a namespace matches any, and one with a namespace only its own', () => {
    const lives = ['one', 'two']
      .map((namespace) => configMap(`name: a, namespace: ${namespace}, uid: x`))
      .join('---\n');
    expect(shapes(lives, configMap('name: a'))).toEqual(['ConfigMap one/a live 1', 'ConfigMap two/a live 1']);
    expect(shapes(lives, configMap('name: a, namespace: two'))).toEqual([
      'ConfigMap two/a live 1',
      'ConfigMap one/a live 0',
    ]);
  });

  test('each object gets the CRD that it needs', () => {
    const { objects } = intake(files(crd('Gadget'), crd('Widget'), 'apiVersion: example.com/v1\nkind: Widget'));
    expect(objects.map(({ scenario }) => scenario.crds)).toEqual([undefined, [crd('Widget')]]);
    expect(shapes(crd('Widget'))).toEqual(['CustomResourceDefinition Widget 1']);
  });
});

describe('scenario files', () => {
  test('go out and come back unchanged, with keys of their own', () => {
    const step = { op: 'apply', manager: 'yes', body: { big: 9007199254740993n }, note: 1 } as WriteStep;
    const scenarios: Scenario[] = [
      { version: 1, title: 'a', live: '\ufeffa: 1 \r\n\t', steps: [step] },
      { version: 1, live: live.text, steps: [] },
    ];
    expect(intake(files(printScenarios(scenarios))).objects.map(({ scenario }) => scenario)).toEqual(scenarios);
  });

  test.each([
    ['version: 2\nsteps: []', 0, 'needs a newer SSA Explorer'],
    ['steps: []', 0, 'The scenario has no `version`'],
    ['version: 1\nsteps:\n- op: apply\n  body: {}', 2, 'Step 1 has no `manager`'],
    ['version: 1\nsteps:\n- manager: a\n  op: aply', 3, 'Step 1 has a wrong `op`. It must be one of `apply`'],
    ['version: 1\nsteps:\n- {op: apply, manager: a, body: {}, time: soon}', 2, 'wrong `time`'],
    [`version: 1\nsteps:\n${'- {op: change-schema}\n'.repeat(501)}`, 502, 'the limit is 500'],
  ])('fault %# is named at its line', (text, line, message) => {
    expect(intake(files(text))).toMatchObject({
      objects: [],
      problems: [{ origin: { line }, message: expect.stringContaining(message) }],
    });
  });
});

test('the size limit holds for all files together', () => {
  const half = ' '.repeat(MAX_SIZE / 2 + 1);
  expect(intake(files(half, half)).problems).toMatchObject([
    { severity: 'error', message: expect.stringContaining('32 MiB') },
  ]);
});
