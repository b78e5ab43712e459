import { describe, expect, test } from 'vitest';
import { intake } from '../index.ts';
import { printScenarios, type Scenario, type WriteStep } from '../scenario/scenario.ts';
import { printJson } from '../text/print-json.ts';
import { readValue } from '../text/read-value.ts';
import { MAX_SIZE } from '../value/limits.ts';
import { getIn } from '../value/nested.ts';
import { configMap, crd, files, input, predict } from './inputs.fixture.ts';
import { findMistakes } from './mistakes.ts';
import { classify } from './read-file.ts';

const live = input('live-deployment.yaml');
const applied = input('applied-deployment.yaml');
const shapes = (...texts: string[]) =>
  intake(files(...texts)).objects.map(
    ({ label, scenario }) => `${label}${scenario.live ? ' live' : ''} ${scenario.steps.length}`,
  );
const firstStep = (scenario?: Scenario) => scenario?.steps[0] as WriteStep;

test.each([
  [live.text, 'objects'],
  [input('error-helm.txt').text, 'error'],
  [configMap('name: a', 'data: {log: "Apply failed with 1 conflict: x"}'), 'objects'],
  ['{"kind":"Status","apiVersion":"v1","message":"Apply failed with 1 conflict: conflict with \\"a\\": .b"}', 'error'],
  ['version: 1\nerror: it failed\nsteps: []', 'scenario'],
  ['```yaml\nversion: 1\nsteps: []\n```', 'scenario'],
  ['https://example.com/tool/?embed#v1.abc', 'link'],
  ['<https://example.com/#v1.abc.0123abcd>', 'link'],
])('content %# is told apart', (text, content) => expect(classify(text)).toBe(content));

describe('one object', () => {
  test('two files become one step, in either order, with their text as typed', () => {
    const expected = {
      live: live.text,
      steps: [{ op: 'helm-upgrade-server-side', manager: 'helm', body: applied.text }],
    };
    expect(intake([live, applied]).objects.map(({ scenario }) => scenario)).toMatchObject([expected]);
    expect(intake([applied, live]).objects.map(({ scenario }) => scenario)).toMatchObject([expected]);
  });

  test('kubectl applies in its own way', () => {
    const { scenario } = intake([live, applied], { manager: 'kubectl', force: true }).objects[0] ?? {};
    expect(firstStep(scenario)).toMatchObject({ op: 'kubectl-apply-server-side', manager: 'kubectl', force: true });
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

describe('what people really paste', () => {
  const [list, template] = [input('live-list.yaml').text, input('helm-template.yaml').text];
  const stamped = (prefix: string) => live.text.replace(/^(?=.)/gm, prefix);
  const header = 'NAME: storefront\nLAST DEPLOYED: Thu Dec 31\nNAMESPACE: shop\nSTATUS: pending-upgrade\nREVISION: 2\n';
  const notes = '\nNOTES:\n1. Run:\n  export POD=$(kubectl get pods)\nkubectl apply -f - <<EOF\nkind: Pod\nEOF\n';

  test.each([
    ['a prompt', `$ kubectl get deploy storefront -o yaml \\\n    --show-managed-fields\n${live.text}me@box:~$ \n`],
    [
      'a session',
      `PS C:\\> kubectl get deploy\nNAME         READY\nstorefront   4/4\nPS C:\\> kubectl get deploy -o yaml\n${live.text}`,
    ],
    ['a warning', `Warning: v1 is deprecated\n${live.text}`],
    ['a fence', `Here it is:\n\n\`\`\`yaml\n${live.text}\`\`\`\n- Any ideas?\n`],
    ['a quote', live.text.replace(/^/gm, '> ')],
    ['colour', live.text.replace(/^( *)(\w+):/gm, '$1\x1b[36m$2\x1b[0m:')],
    ['a GitHub log', stamped('2026-12-31T22:53:24.1234567Z ')],
    [
      'a GitHub log with its steps',
      `##[group]Run kubectl get\nkubectl get\nshell: /bin/bash\n##[endgroup]\n${live.text}Post job cleanup.\n`.replace(
        /^(?=.)/gm,
        'deploy\tExport\t2026-12-31T22:53:24.1Z ',
      ),
    ],
    ['a GitLab log', stamped('2026-12-31T22:53:24.123456Z 01O ')],
    ['a Jenkins log', stamped('22:53:24  ')],
    ['a watch event', printJson({ type: 'ADDED', object: readValue(live.text) ?? null })],
    [
      'an older snapshot',
      `${live.text.replace(/resourceVersion: .*/, 'resourceVersion: "1"').replace('  replicas: 4', '  replicas: 2')}---\n${live.text}`,
    ],
  ])('a live object with %s gives the clean result', (_name, text) => {
    expect(predict(text, applied.text)).toEqual(predict(live.text, applied.text));
  });

  test.each([
    ['--dry-run', `Release "storefront" has been upgraded.\n${header}HOOKS:\nMANIFEST:\n${template}${notes}`],
    ['-o json', JSON.stringify({ name: 'storefront', info: {}, manifest: template, version: 2, namespace: 'shop' })],
    ['--debug', `install.go:224: 2026-12-31 22:53:24.1 [debug] CHART PATH: /x\n\n${template}`],
    [
      'both',
      `${header}USER-SUPPLIED VALUES:\nkind: big\n\nCOMPUTED VALUES:\nkind: big\n\nHOOKS:\nMANIFEST:\n${template}`,
    ],
  ])('the output of Helm with %s gives the clean result', (_name, text) => {
    expect(predict(list, text)).toEqual(predict(list, template));
  });

  test('exports that were appended with no dashes are each an object', () => {
    expect(shapes(live.text + input('live-secret.yaml').text, applied.text)).toEqual([
      'Deployment shop/storefront live 1',
      'Secret shop/tokens live 0',
    ]);
  });

  test('a mistake has its line in the file, whatever was cut away', () => {
    const [object] = intake(files(`$ cat a.yaml\n${configMap('name: a', 'data:\n\ta: b')}`)).objects;
    const [mistake] = findMistakes(object?.scenario as Scenario, 1);
    expect((object?.origins[1]?.line ?? 0) + (mistake?.at.line ?? 0)).toBe(5);
  });

  test.each(['          args', 'spec:'])(
    'lines of a log in the midst of an object, before %j, do not cut it short',
    (line) => {
      const text = applied.text.replace(line, 'W0101 12:00 throttled\n$ \n$&');
      const [object] = intake(files(text)).objects;
      expect(object?.scenario.steps).toMatchObject([{ body: text }]);
      expect(findMistakes(object?.scenario as Scenario, 1)).toMatchObject([{ blocks: true }]);
    },
  );

  test('a quoted script that goes on at the margin is no terminal', () => {
    const text = configMap('name: a', 'data:\n  run: "set -e\nkubectl get pods\n$ done"\n');
    expect(predict(text)).toMatchObject([{ object: { data: { run: 'set -e kubectl get pods $ done' } } }]);
  });

  test('an error beside the objects is read too', () => {
    const pasted = `\`\`\`\n${input('error-kubectl.txt').text}\`\`\`\nThe object:\n\`\`\`\n${live.text}\`\`\``;
    expect(intake(files(pasted)).objects[0]?.scenario).toMatchObject({
      live: live.text,
      error: expect.stringContaining('3 conflicts'),
    });
  });
});

describe('no false pass', () => {
  const errors = (...given: Parameters<typeof intake>[0]) =>
    intake(given).problems.flatMap(({ severity, message }) => (severity === 'error' ? message : []));

  test.each([undefined, 'live', 'manifest', 'previous'] as const)('an empty file as %s is an error', (role) => {
    expect(errors({ name: 'empty', text: '\n', role }, applied)).toEqual([expect.stringContaining('This is empty')]);
  });

  test('a failed export is an error, and no create', () => {
    const text = 'Error from server (Forbidden): deployments.apps "storefront" is forbidden: User "ci" cannot get it';
    expect(errors({ name: 'live', text, role: 'live' }, applied)).toEqual([expect.stringContaining('is forbidden')]);
  });

  test('beside live text that cannot be read, no object counts as new', () => {
    const broken = input('live-list.yaml').text.replace('    uid:', '\tuid:');
    const { objects } = intake([...files(broken), input('helm-template.yaml')]);
    expect(objects.map(({ fate }) => fate)).toEqual(['missing', 'missing', 'missing', 'live-only']);
  });

  test('a new CRD beside other objects is checked', () => {
    const definition = `${crd('Widget')}bogus: 1\n`;
    expect(predict(configMap('name: a'), definition).map(({ outcome }) => outcome)).toEqual(['ok', 'rejected']);
  });

  test('a namesake in another namespace is pointed out', () => {
    const elsewhere = input('helm-template.yaml').text.replace(/^metadata:/gm, '$&\n  namespace: default');
    const warnings = intake([input('live-list.yaml'), ...files(elsewhere)]).problems.filter(
      ({ severity }) => severity === 'warning',
    );
    expect(warnings.map(({ message }) => message)).toEqual(Array(3).fill(expect.stringContaining('is live in `shop`')));
  });

  test('a scenario key that is nearly a known one is pointed out', () => {
    const { problems } = intake(files('version: 1\nsteps:\n- {op: apply, manager: a, body: {}, forced: true}'));
    expect(problems).toMatchObject([{ message: expect.stringContaining('Did you mean `force`'), origin: { line: 2 } }]);
  });
});
