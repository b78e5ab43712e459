import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { runScenario } from '../../scenario/run.ts';
import { apply, step } from '../../scenario/story.fixture.ts';
import { maskScenario } from '../../share/mask-scenario.ts';
import { readValue } from '../../text/read-value.ts';
import { configMap, object, problem, release, secret } from '../explain.fixture.ts';
import { explainScenario, explainStep } from '../explain-scenario.ts';
import { analyse } from '../facts/analyse.ts';
import { remediesFor } from './remedies-for.ts';

const last = (steps) => explainScenario({ version: 1, steps }).steps.at(-1);
const find = (list, code) => list.find((item) => item.code === code);
const resultOf = ({ scenario }) => runScenario(scenario).steps[scenario.view.step - 1];

describe('the failed release', () => {
  const analysis = analyse(release());

  test('one click gives a clean apply that leaves replicas at 4, and keeps the layout', () => {
    const [first] = remediesFor(analysis, 1, 'all').remedies;
    expect(first).toMatchObject({
      title: 'Leave `replicas`, force the rest',
      accepted: true,
      setting: { tool: 'Helm' },
    });
    expect(first.setting.advice).toContain('--force-conflicts');
    expect(resultOf(first).object.spec.replicas).toBe(4);
    expect(first.scenario.steps[0].body).toBe(release().steps[0].body.replace('  replicas: 2\n', ''));
  });

  test('forcing all of them says that it scales', () => {
    expect(find(remediesFor(analysis, 1, 'all').remedies, 'force').sideEffects[0]).toBe('It would scale 4 → 2.');
  });

  test('the remedies of one conflict say what else remains, or is taken', () => {
    const { remedies } = remediesFor(analysis, 1, explainStep(analysis, 1).conflicts[2].topic);
    expect(find(remedies, 'leave')).toMatchObject({
      accepted: false,
      sideEffects: expect.arrayContaining([expect.stringMatching('2 conflicts remain')]),
    });
    expect(find(remedies, 'leave').command).toBeUndefined();
    expect(find(remedies, 'leave').sideEffects).toContain('The edited manifest would be rejected on a fresh install.');
    expect(find(remedies, 'force').sideEffects).toContain('It would scale 4 → 2.');
  });

  test('sharing is not offered for a duplicate, where it would not work', () => {
    const { remedies } = remediesFor(analysis, 1, explainStep(analysis, 1).conflicts[1].topic);
    expect(remedies.map(({ code }) => code)).toEqual([
      'leave-and-force',
      'remove-duplicate-keep-first',
      'remove-entry',
      'force',
      'leave',
    ]);
  });

  test('the variable that stays goes once its keeper releases it', () => {
    const kept = find(explainScenario(release({ force: true })).steps[0].findings, 'kept');
    const { containers } = resultOf(find(kept.remedies, 'let-go')).object.spec.template.spec;
    expect(containers.map(({ name, env }) => [name, env?.map(({ name }) => name)])).toEqual([
      ['proxy', undefined],
      ['app', ['LOG_LEVEL', 'REGION']],
    ]);
  });
});

test('stringData overwrites past the owner of data', () => {
  const finding = find(
    last([apply('vault', secret('data: {token: YQ==}')), apply('me', secret('stringData: {token: b, mine: c}'))])
      .findings,
    'string-data-overwrites',
  );
  expect(resultOf(finding.remedies[0]).object.data).toEqual({ token: 'YQ==', mine: 'Yw==' });
});

test('quoting keeps what was typed, and a misspelling is corrected', () => {
  const typed = (rest) => ({
    op: 'apply',
    manager: 'me',
    body: `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n${rest}\n`,
  });
  expect(resultOf(last([typed('data:\n  a: yes # why\n  b: 1.10')]).remedies[0]).object.data).toEqual({
    a: 'yes',
    b: '1.10',
  });
  expect(resultOf(last([typed('dtaa: {a: b}\nimutable: true')]).remedies.at(-1)).outcome).toBe('ok');
  expect(resultOf(last([typed('imutable: true')]).remedies[0]).object.immutable).toBe(true);
});

test('an immutable field is put back, or the object is recreated, and where nothing helps, that is said', () => {
  const frozen = (value) => apply('me', configMap(`immutable: true, data: {a: ${value}}`));
  expect(last([frozen('old'), frozen('new')]).remedies.map(({ code }) => code)).toEqual(['revert', 'recreate']);
  const { remedies, whyNone } = last([
    apply('me', object('v1', 'ConfigMap')('metadata: {name: a, labels: {"a b": c}}')),
  ]);
  expect([remedies, whyNone]).toEqual([[], expect.stringContaining('Choose a key')]);
});

test('a command hands hostile names and values to kubectl unchanged', () => {
  const [manager, value] = ["it's $(false) `x` \\", "'\nEOF\n$HOME"];
  const body = { ...configMap(''), data: { a: value } };
  const { command } = find(last([apply('other', configMap('data: {a: b}')), apply(manager, body)]).remedies, 'force');
  const [args, sent] = execFileSync('sh', ['-c', `kubectl() { printf '%s\\n' "$@" ---; cat; }\n${command}`], {
    encoding: 'utf8',
  }).split('---\n');
  expect(args.split('\n')).toEqual([
    'apply',
    '--server-side',
    `--field-manager=${manager}`,
    '--force-conflicts',
    '--namespace=default',
    '-f',
    '-',
    '',
  ]);
  expect(readValue(sent)).toEqual(body);
});

test('no command writes a masked value', () => {
  const steps = [step('create')('other', secret('data: {token: YQ==}')), apply('me', secret('data: {token: Yg==}'))];
  const { remedies } = last(maskScenario({ version: 1, steps }).scenario.steps);
  expect(['share', 'force'].map((code) => find(remedies, code))).toMatchObject(
    Array(2).fill({ withheld: expect.stringContaining('masked') }),
  );
  expect(remedies.flatMap(({ code, command }) => (command ? code : []))).toEqual(['leave']);
});

test('no command is given where kubectl would do more than the preview', () => {
  const [create, refused] = problem('kubectl-name-is-special').steps;
  expect(find(last([create, refused]).remedies, 'force')).toMatchObject({
    withheld: expect.stringContaining('take over'),
  });
  const replace = step('update')('me', { ...create.body, data: {} });
  expect(find(last([create, replace]).findings, 'overwritten').remedies.at(-1)).toMatchObject({
    code: 'keep',
    withheld: expect.stringContaining('rewrite'),
  });
});

test.each([
  ['extensions/v1beta1', 'NetworkPolicy'],
  ['networking.k8s.io/v1beta1', 'NetworkPolicy'],
  ['networking.k8s.io/v1', 'NetworkPolici'],
  ['networking.k8s.io/v1', 'networkpolicy'],
])('%s %s is refused, and led to the kind that the server has', (apiVersion, kind) => {
  const steps = [{ op: 'apply', manager: 'one', body: { apiVersion, kind, metadata: { name: 'a' } } }];
  const [{ findings, remedies }] = explainScenario({ version: 1, steps }).steps;
  expect(findings).toMatchObject([{ code: 'unknown-kind', title: expect.stringContaining(`\`${apiVersion}\``) }]);
  expect(remedies).toMatchObject([{ title: 'Make it `networking.k8s.io/v1 NetworkPolicy`', accepted: true }]);
});

test.each([
  ['stringData:\npassword: made-up', 'Move it into `stringData`', { data: { password: 'bWFkZS11cA==' } }],
  ['labels: {a: b}', 'Move it into `metadata`', { metadata: { labels: { a: 'b' } } }],
])('a misindented key is moved, not dropped: %j', (lines, title, object) => {
  const body = `apiVersion: v1\nkind: Secret\nmetadata:\n  name: a\n${lines}\n`;
  const [first] = last([{ op: 'apply', manager: 'me', body }]).remedies;
  expect([first.title, resultOf(first).object]).toMatchObject([title, object]);
});

test('no next command follows commands that are withheld, or that send the step themselves', () => {
  const steps = [apply('me', secret('data: {a: YQ==, b: Yg==}')), apply('me', secret('data: {a: YQ==}'))];
  for (const each of [steps, maskScenario({ version: 1, steps }).scenario.steps]) {
    const { remedies } = find(last(each).findings, 'dropped');
    expect(remedies.map(({ code, next }) => [code, next])).toEqual([
      ['keep', undefined],
      ['hand-over', undefined],
    ]);
  }
});
