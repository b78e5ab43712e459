import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { WriteOp } from '../clients/ops.ts';
import { input } from '../release/inputs.fixture.ts';
import { runScenario } from '../scenario/run.ts';
import { type Scenario, scenarioValue, type WriteStep } from '../scenario/scenario.ts';
import { printJson } from '../text/print-json.ts';
import { readValue } from '../text/read-value.ts';
import { holdsPlaceholder } from '../value/placeholder.ts';
import type { Value } from '../value/value.ts';
import { maskScenario } from './mask-scenario.ts';

const step = (body: Value, op: WriteOp = 'apply', manager = 'a'): WriteStep => ({ op, manager, body });
const secret = (rest: string) => `apiVersion: v1\nkind: Secret\nmetadata:\n  name: tokens\n${rest}`;
const pod = (container: string) =>
  `apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  containers:\n  - name: app\n    image: app\n${container}`;
const maskedBody = (body: Value) =>
  (maskScenario({ version: 1, steps: [step(body)] }).scenario.steps[0] as WriteStep).body;

test('a live Secret is masked in its data and its annotation, and nothing else changes', () => {
  const live = input('live-secret.yaml').text;
  const { scenario, masked } = maskScenario({ version: 1, live, steps: [] });
  expect(scenario.live).toBe(
    live
      .replace('made-up-token-for-tests', 'masked-value-1')
      .replace(btoa('made-up-token-for-tests'), btoa('masked-value-1')),
  );
  expect(masked).toEqual([
    'live: .data.api-key',
    'live: .metadata.annotations.kubectl.kubernetes.io/last-applied-configuration',
  ]);
});

test('comments stay, unless they could hold a value', () => {
  expect(maskedBody(secret(`# rotate yearly\ndata:\n  pin: ${btoa('1234')}  # 1234\n  # password: older\n`))).toBe(
    secret(`# rotate yearly\ndata:\n  pin: ${btoa('masked-value-1')}  # (left out)\n  # (left out)\n`),
  );
});

test('a credential is masked however plain it looks, and an ordinary Deployment not at all', () => {
  const env = (password: string) =>
    pod(`    env:\n    - {name: MONKEY, value: "yes"}\n    - {name: DB_PASSWORD, value: "${password}"}\n`);
  expect(maskedBody(env('hunter2'))).toBe(env('masked-value-1'));
  const live = input('live-deployment.yaml').text;
  expect(maskScenario({ version: 1, live, steps: [] })).toMatchObject({ scenario: { live }, masked: [] });
});

test('a CRD that describes secrets stays as it is', () => {
  const properties = '{stringData: {type: object}, env: {type: array, x-kubernetes-list-map-keys: [name]}}';
  const scenario: Scenario = {
    version: 1,
    crds: [`spec: {versions: [{schema: {openAPIV3Schema: {properties: ${properties}}}}]}`],
    steps: [],
  };
  expect(maskScenario(scenario)).toEqual({ scenario, masked: [], unreadable: [] });
});

const LEAK = 'hunter2-4242';
const withPassword = step(pod('    env: [{name: API_TOKEN, value: other}]\n'));
const emptySecret = step(secret(''));

test.each<[string, Partial<Scenario>]>([
  ['a merge patch', { steps: [emptySecret, step({ data: { a: btoa(LEAK) } }, 'merge-patch')] }],
  ['a patch alone', { steps: [step({ data: { a: btoa(LEAK) } }, 'merge-patch')] }],
  [
    'a JSON Patch',
    { steps: [emptySecret, step(`[{"op":"test","path":"/data/a","value":"${btoa(LEAK)}"}]`, 'json-patch')] },
  ],
  [
    'a JSON Patch of a map',
    { steps: [emptySecret, step([{ op: 'add', path: '/stringData', value: { a: LEAK } }], 'json-patch')] },
  ],
  [
    'a JSON Patch of a variable',
    {
      steps: [
        withPassword,
        step([{ op: 'replace', path: '/spec/containers/0/env/0/value', value: LEAK }], 'json-patch'),
      ],
    },
  ],
  ['an argument', { steps: [step(pod(`    args: [--token=${LEAK}]\n    env: [{name: TOKEN, value: ${LEAK}}]\n`))] }],
  ['a URL', { steps: [step(pod(`    env: [{name: DB, value: "postgres://app:${LEAK}@db/"}]\n`))] }],
  ['a map of variables', { steps: [step(`kind: Widget\nspec: {extraEnv: {dbPass: ${LEAK}}}`)] }],
  ['a repeated key', { steps: [step(secret(`stringData:\n  a: ${LEAK}\n  a: b\n`))] }],
  ['a repeated map', { steps: [step(secret(`stringData: {a: ${LEAK}, a: ${LEAK}}\nstringData: {}\n`))] }],
  ['an anchor', { steps: [step(secret(`  labels: {a: &p ${LEAK}}\nstringData: {a: *p}\n`))] }],
  ['an overridden merge', { steps: [step(secret(`stringData: {<<: {a: ${LEAK}}, a: b}\n`))] }],
  ['a block', { steps: [step(secret(`stringData:\n  a: | # ${LEAK}\n    ${LEAK}\n`))] }],
  ['a number', { steps: [step(secret('stringData: {a: 4242}\n'))] }],
  ['data that is not base64', { steps: [step(secret(`data: {a: ${LEAK}}\n`))] }],
  ['a List', { live: { kind: 'List', items: [{ kind: 'Secret', data: { a: btoa(LEAK) } }] } }],
  [
    'a broken annotation',
    {
      live: secret(
        `  annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"stringData":{"a":"${LEAK}'}\n`,
      ),
    },
  ],
  [
    'a title or an error',
    { title: LEAK, error: `bad "${LEAK}"`, steps: [{ ...step(secret(`stringData: {a: ${LEAK}}`)), about: LEAK }] },
  ],
  ['text that does not parse', { live: `${secret(`stringData: {a: ${LEAK}`)}` }],
  ['kubectl describe', { live: `Name: web\nEnvironment:\n  PASSWORD: ${LEAK}\n` }],
])('nothing leaks through %s', (_name, parts) => {
  const { scenario, masked, unreadable } = maskScenario({ version: 1, steps: [], ...parts });
  expect(printJson(scenarioValue(scenario))).not.toMatch(new RegExp(`4242|${btoa(LEAK)}`));
  expect([...masked, ...unreadable]).not.toEqual([]);
});

test('text that does not parse is shared only on request', () => {
  const scenario: Scenario = { version: 1, steps: [step('a: b: c')] };
  expect(maskScenario(scenario).unreadable).toEqual(['step 1']);
  expect(maskScenario(scenario, { keepUnreadable: true }).scenario).toEqual(scenario);
});

test('a placeholder says nothing of its value, and is recognised in every form', () => {
  expect(maskedBody(secret('stringData: {a: x}'))).toBe(maskedBody(secret('stringData: {a: a-much-longer-one}')));
  for (const rest of ['stringData: {a: x}', 'data: {a: eA==}', 'stringData: {a: 1}']) {
    expect(holdsPlaceholder(readValue(secret(rest)))).toBe(false);
    expect(holdsPlaceholder(readValue(maskedBody(secret(rest))))).toBe(true);
  }
});

test('masking keeps the outcome of any history of a Secret', () => {
  const plain = fc.constantFrom('one', 'two', '', 'masked-value-1', 'Opaque', 'tokens');
  const encoded = fc.oneof(plain.map(btoa), fc.constantFrom('b25l\n', 'not base64'));
  const key = fc.constantFrom('a', 'b');
  const body = fc
    .record({ data: fc.dictionary(key, encoded), stringData: fc.dictionary(key, plain) }, { requiredKeys: [] })
    .map((content) => ({ apiVersion: 'v1', kind: 'Secret', type: 'Opaque', metadata: { name: 'tokens' }, ...content }));
  const op = fc.constantFrom<WriteOp>('apply', 'kubectl-apply', 'kubectl-apply-server-side', 'merge-patch');
  const steps = fc.array(fc.record({ op, body, manager: fc.constantFrom('kubectl', 'other'), force: fc.boolean() }), {
    minLength: 2,
  });
  const outcomes = (scenario: Scenario) =>
    runScenario(scenario).steps.map((result) =>
      result.outcome === 'ok' ? result.managedFields : result.outcome === 'conflict' && result.conflicts,
    );
  const seen = new Set<string>();
  fc.assert(
    fc.property(steps, (steps) => {
      const scenario: Scenario = { version: 1, steps };
      for (const { outcome } of runScenario(scenario).steps) seen.add(outcome);
      expect(outcomes(maskScenario(scenario).scenario)).toEqual(outcomes(scenario));
    }),
    { seed: 1, numRuns: 300 },
  );
  expect(seen.size).toBe(3);
});

test('keys without a value stay so', () => {
  const scenario = { version: 1, title: undefined, view: { step: 0, field: undefined }, steps: [] };
  expect(maskScenario(scenario)).toEqual({ scenario, masked: [], unreadable: [] });
});
