import { spawnSync } from 'node:child_process';
import { beforeAll, expect, inject, test } from 'vitest';
import { buildCommand, clusterEnv, jsonLines, runIn, scratchFolder } from '../../app/cli/command.fixture.ts';
import { connect, established } from './connect.ts';

const client = connect(inject('kubeconfig'));
const { kubectl, kubeconfig, request } = client;
const folder = scratchFolder();
const command = await buildCommand(folder);
const env = clusterEnv(kubeconfig, folder);
const NAMESPACE = '--namespace=owners';
const TOKEN = 'Zq7madeUpToken4412';

const owners = (args: string[], as = env) => runIn(command, ['owners', '--from-cluster', ...args], '', as);
const concerns = () =>
  JSON.parse(owners([NAMESPACE, '--json']).stdout).concerns.map(({ code, name }) => `${code} ${name}`);
const runScript = (script: string) => spawnSync('sh', ['-e'], { input: script, env, encoding: 'utf8' });

async function must(args: string[], stdin?: object) {
  const { failed, stdout, stderr } = await kubectl([NAMESPACE, ...args], JSON.stringify(stdin));
  if (failed) throw new Error(stderr);
  return stdout;
}

const object = (kind: string, name: string, rest: object, apiVersion = 'v1') => ({
  apiVersion,
  kind,
  metadata: { name },
  ...rest,
});
const deploy = (manifest: object) => must(['apply', '--server-side', '--field-manager=helm', '-f', '-'], manifest);
const get = async (name: string) => JSON.parse(await must(['get', name, '-o=json']));
const edit = (name: string, patch: object) => must(['patch', name, '--type=merge', `--patch=${JSON.stringify(patch)}`]);

const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
const kites = (...names: string[]) =>
  object(
    'CustomResourceDefinition',
    'kites.owners.example.com',
    {
      spec: {
        group: 'owners.example.com',
        scope: 'Namespaced',
        names: { kind: 'Kite', plural: 'kites' },
        versions: names.map((name) => ({ name, served: true, storage: name === 'v2', schema })),
      },
    },
    'apiextensions.k8s.io/v1',
  );
const kite = (version: string) => object('Kite', 'red', { spec: { tail: 2 } }, `owners.example.com/${version}`);
const settings = object('ConfigMap', 'settings', { data: { level: 'info' } });

beforeAll(async () => {
  await must(['create', 'namespace', 'owners']);
  await deploy(settings);
  await edit('configmap/settings', { data: { debug: 'true' } });
  await deploy(object('Secret', 'token', { data: { first: btoa(TOKEN) } }));
  await edit('secret/token', { stringData: { second: TOKEN } });
  await deploy(kites('v1', 'v2'));
  await established(client, 'kites.owners.example.com');
  await deploy(kite('v1'));
  await deploy(kites('v2'));
  for (let number = 0; number < 600; number++)
    await request(
      'POST',
      '/api/v1/namespaces/owners/configmaps?fieldManager=filler',
      object('ConfigMap', `page-${number}`, { data: { a: 'b' } }),
    );
});

test('a namespace is surveyed page by page, and the cluster has it all too', () => {
  const { managers, objects } = JSON.parse(owners([NAMESPACE, '--json']).stdout);
  expect(objects).toBe(603);
  expect(managers.map(({ manager, objects }) => `${manager} ${objects}`)).toEqual([
    'filler 600',
    'helm 3',
    'kubectl-patch 2',
  ]);
  expect(concerns().sort()).toEqual(['gone-version red', 'manual-edit settings', 'manual-edit token']);
  expect(owners([])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^kube-apiserver [\s\S]*owners\/settings/m),
  });
});

test.each([[[]], [['--json']], [['-o', 'markdown']], [['--clean-up=kubectl-patch']], [['--show-secrets']]])(
  "no Secret's value is printed with %j",
  (args) => {
    const { stdout, stderr } = owners([NAMESPACE, ...args]);
    expect(stdout).toContain('token');
    expect(stdout + stderr).not.toMatch(new RegExp(`${TOKEN}|${btoa(TOKEN)}`));
  },
);

test('it goes on past the kinds that may not be listed, and names them', async () => {
  await must(['create', 'role', 'lister', '--verb=list', '--resource=configmaps']);
  await must(['create', 'rolebinding', 'lister', '--role=lister', '--user=lister']);
  const { stdout } = owners([NAMESPACE, '--json'], clusterEnv(kubeconfig, folder, { as: 'lister' }));
  expect(JSON.parse(stdout)).toMatchObject({ objects: 601, unlisted: expect.arrayContaining(['Secret']) });
});

test('a patch fails once it is stale, and a fresh one makes the next apply delete what it said', async () => {
  const stale = owners([NAMESPACE, '--clean-up=kubectl-patch']).stdout;
  await must(['delete', 'configmap/settings']);
  await deploy(settings);
  await edit('configmap/settings', { data: { debug: 'true', trace: 'true' } });
  expect(runScript(stale).status).not.toBe(0);

  const cleanUps = jsonLines(owners([NAMESPACE, '--clean-up=kubectl-patch', '--json']).stdout);
  expect(cleanUps.find(({ name }) => name === 'settings').deletes).toEqual(['.data.debug', '.data.trace']);
  expect(runScript(owners([NAMESPACE, '--clean-up=kubectl-patch']).stdout)).toMatchObject({ status: 0, stderr: '' });
  expect((await get('configmap/settings')).data).toEqual({ level: 'info', debug: 'true', trace: 'true' });
  await deploy(settings);
  expect((await get('configmap/settings')).data).toEqual({ level: 'info' });
  expect(concerns()).toEqual(['gone-version red']);
});

test('an owner in a version that is gone blocks applies until its patch has run', async () => {
  await expect(deploy(kite('v2'))).rejects.toThrow('invalid group/version');
  expect(runScript(owners([NAMESPACE, '--clean-up=helm']).stdout)).toMatchObject({ status: 0, stderr: '' });
  await deploy(kite('v2'));
  expect(concerns()).toEqual([]);
});
