import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { printYaml, readValue } from '../../core/index.ts';
import { input } from '../../core/release/inputs.fixture.ts';
import { buildCommand, runIn, scratchFolder } from './command.fixture.ts';

const folder = scratchFolder();
const command = await buildCommand(folder);
const owners = (args: string, stdin?: string | Buffer, env?: NodeJS.ProcessEnv) =>
  runIn(command, ['owners', ...args.split(' ')], stdin, env);

test('one object is printed with all the owners of each line, and its duplicates marked', () => {
  const { status, stdout } = owners('live-deployment.yaml');
  expect(status).toBe(0);
  expect(stdout).toMatch(/^helm, mesh-injector +- name: DEBUG_TOOLBAR$/m);
  expect(stdout).toMatch(/^kubectl-patch +- name: REGION +# copy 2 of 2$/m);
  expect(JSON.parse(owners('--json live-deployment.yaml').stdout).fields).toContainEqual({
    path: '.spec.replicas',
    owners: ['kube-controller-manager/scale'],
  });
  expect(owners('-o svg live-deployment.yaml').stdout).toMatch(/^<svg [\s\S]*mesh-injector/);
});

test('many objects give a table by manager, and then what deserves a look', () => {
  expect(owners('live-list.yaml').stdout).toMatch(
    /^MANAGER.*\nhelm +3 +29 +2026-[\s\S]*^Manual edits[\s\S]*^Lists with duplicates[\s\S]*^4 objects/m,
  );
  expect(owners('-o markdown live-list.yaml').stdout).toContain('| `helm` | 3 | 29 |');
});

test('--namespace picks from a dump', () => {
  const dump = `${input('live-deployment.yaml').text.replace('  namespace: shop', '  namespace: lab')}---\n${input('live-list.yaml').text}`;
  expect(
    ['', ' -n lab', ' -n shop'].map((flags) => JSON.parse(owners(`--json -${flags}`, dump).stdout).objects),
  ).toEqual([5, 1, 4]);
});

test.each(['text', 'json', 'markdown', 'svg'])("a Secret's values are masked in %s", (format) => {
  const { stdout } = owners(`-o ${format} live-secret.yaml`);
  expect(stdout).toContain('api-key');
  expect(stdout).not.toMatch(/made-up-token|bWFkZS11cC10/);
});

test("a clean-up's script is comments and patches, whatever an object is called", () => {
  const live = readValue(input('live-deployment.yaml').text);
  const named = { ...live, metadata: { ...live.metadata, name: "it's\necho here" } };
  const { stdout } = owners('--clean-up kubectl-set -', JSON.stringify({ kind: 'List', items: [live, named] }));
  const script = `kubectl() { for word; do :; done; printf '%s;' "$word"; }\n${stdout}`;
  expect(spawnSync('sh', ['-e'], { input: script, encoding: 'utf8' }).stdout).toBe(
    "Deployment.v1.apps/storefront;Deployment.v1.apps/it's\necho here;",
  );
  expect(stdout).toMatch(/^# The next apply then deletes.*\n# +\.spec\..*\.image$/m);
});

test.each([
  ['-', '', 'ssa-explorer: (standard input): There is no object'],
  ['-', input('live-secret.yaml').text.replace(': ', ':\u00a0'), '(standard input):1: This line has a no-break space'],
  ['-', 'Name:  web\nNamespace: shop\n', 'kubectl describe'],
  ['-', 'kind: Secret\nstringData:\n  password: *k3J9xQ2mZ7\n', 'The alias `masked-value-1`'],
  ['applied-deployment.yaml', '', '--show-managed-fields'],
  ['-', 'kind: A\n---\nspec:\n\ta: 1', '(standard input):'],
  ['--clean-up nobody live-list.yaml', '', 'owns nothing'],
  ['-o svg live-list.yaml', '', 'one object'],
])('owners %s exits 2 with its cause', (args, stdin, cause) => {
  expect(owners(args, stdin)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});

describe('a large dump is read object by object', () => {
  const live = readValue(input('live-deployment.yaml').text);
  const annotations = { ...live.metadata.annotations, filler: 'word '.repeat(25_000).trim() };
  const items = Array.from({ length: 40 }, (_, index) => ({
    ...live,
    metadata: { ...live.metadata, name: `a-name-that-is-long-${index}`, annotations },
  }));
  const list = { apiVersion: 'v1', items, kind: 'List' };
  const survey = (dump: string | Buffer) => {
    writeFileSync(join(folder, 'dump'), dump);
    return owners(`--json --show-secrets ${join(folder, 'dump')}`, '', { NODE_OPTIONS: '--max-old-space-size=32' });
  };

  test.each<[string, () => string | Buffer]>([
    ['a List in YAML', () => printYaml(list)],
    [
      'two Lists, one appended',
      () => [items.slice(0, 9), items.slice(9)].map((some) => printYaml({ ...list, items: some })).join(''),
    ],
    [
      'documents from PowerShell',
      () =>
        Buffer.from(`\ufeff${items.map((item) => printYaml(item)).join('---\n')}`.replaceAll('\n', '\r\n'), 'utf16le'),
    ],
    ['a List in JSON', () => JSON.stringify(list, null, 4)],
    [
      "the API's own list",
      () =>
        JSON.stringify({
          kind: 'DeploymentList',
          apiVersion: 'apps/v1',
          items: items.map(({ kind, apiVersion, ...rest }) => rest),
        }),
    ],
    ['lines of JSON', () => items.map((item) => JSON.stringify(item)).join('\n')],
  ])('%s', { timeout: 60_000 }, (_, dump) => {
    const { kinds, concerns } = JSON.parse(survey(dump()).stdout);
    expect(kinds).toEqual([{ kind: 'Deployment', objects: 40 }]);
    expect(concerns).toHaveLength(120);
  });

  test('also past the limit on input, in a heap that could not hold it', { timeout: 120_000 }, () => {
    const padded = (text: string) => text.replaceAll(annotations.filler, annotations.filler.repeat(8));
    const quiet = items.map((item) => ({
      ...item,
      metadata: { ...item.metadata, managedFields: item.metadata.managedFields.slice(0, 1) },
      spec: {},
    }));
    for (const print of [printYaml, JSON.stringify])
      expect(JSON.parse(survey(padded(print({ ...list, items: quiet }))).stdout).objects).toBe(40);
  });

  test('but not one that is cut short, nor one object past the limit', { timeout: 60_000 }, () => {
    expect(survey(JSON.stringify(list).slice(0, 4_500_000))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('cut short'),
    });
    expect(owners('-', `kind: A\nspec: ${'a'.repeat(33 * 2 ** 20)}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('One object'),
    });
  });
});
