import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { beforeAll, describe, expect, inject, test } from 'vitest';
import {
  buildCommand,
  clusterEnv,
  codeBlocks,
  documentedCommands,
  documentedStatus,
  jsonLines,
  runIn,
  runLine,
  scratchFolder,
} from '../../app/cli/command.fixture.ts';
import { NEWEST_VERSION } from '../../core/cluster/versions.ts';
import { decodeLink, readValue } from '../../core/index.ts';
import { input } from '../../core/release/inputs.fixture.ts';
import { connect, established } from './connect.ts';
import { HELM3, HELM4, runProgram } from './tools/programs.ts';

const client = connect(inject('kubeconfig'));
const { kubectl, kubeconfig } = client;
const folder = scratchFolder();
const command = await buildCommand(folder);
const NAMESPACE = '--namespace=from-cluster';

// No context is current, so only --context can reach the server.
const env = clusterEnv(kubeconfig, folder, { current: false });
const run = (manifests: string, ...args: string[]) =>
  runIn(command, ['run', '--from-cluster', '--context=local', ...args, '-'], manifests, env);
const results = (manifests: string, ...args: string[]) =>
  jsonLines(run(manifests, '--json', ...args).stdout).map(({ steps }) => steps[0]);

async function must(args: string[], stdin?: string) {
  const { failed, stdout, stderr } = await kubectl([NAMESPACE, ...args], stdin);
  if (failed) throw new Error(stderr);
  return stdout;
}

const crd = (kind: string, plural: string) => `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: ${plural}.fetch.example.com}
spec:
  group: fetch.example.com
  scope: Namespaced
  names: {kind: ${kind}, plural: ${plural}}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer, default: 7}}}}}
`;
const custom = (kind: string) => `apiVersion: fetch.example.com/v1\nkind: ${kind}\nmetadata: {name: one}\nspec: {}\n`;
const configMap = (name: string) => `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}\n`;
const release = input('helm-template.yaml').text;

beforeAll(async () => {
  await must(['create', 'namespace', 'from-cluster']);
  await must(['apply', '--server-side', '--field-manager=helm', '-f', '-'], `${release}---\n${crd('Mouse', 'mice')}`);
  await must(['scale', 'deployment/storefront', '--replicas=4']);
  await established(client, 'mice.fetch.example.com');
});

test("a release gets the server's own conflict, and nothing is written", async () => {
  const versions = () =>
    must(['get', 'deployments,services,secrets', '-o', 'jsonpath={.items[*].metadata.resourceVersion}']);
  const before = await versions();
  const predicted = results(release, NAMESPACE, '--field-manager=helm');
  expect(predicted.map(({ outcome }) => outcome).sort()).toEqual(['conflict', 'ok', 'ok']);
  const { stderr } = await kubectl(
    [NAMESPACE, 'apply', '--server-side', '--dry-run=server', '--field-manager=helm', '-f', '-'],
    release,
  );
  expect(stderr).toContain(predicted.find(({ outcome }) => outcome === 'conflict').message);
  expect(run(release, NAMESPACE)).toMatchObject({ status: 1, stdout: expect.stringContaining('.spec.replicas') });
  expect(await versions()).toBe(before);
});

test("a manifest's own namespace wins, and an absent object is a create in the given one", () => {
  expect(results(release, '--namespace=elsewhere').map(({ object }) => object.metadata.namespace)).toEqual(
    Array(3).fill('elsewhere'),
  );
  const placed = release.replaceAll('\n  name: storefront', '$&\n  namespace: from-cluster');
  expect(run(placed, '--namespace=elsewhere').status).toBe(1);
});

test('a CRD comes from the cluster, or from the release that installs it', () => {
  expect(results(custom('Mouse'), NAMESPACE)).toMatchObject([{ object: { spec: { size: 7 } } }]);
  expect(results(`${crd('Goose', 'geese')}---\n${custom('Goose')}`, NAMESPACE)).toMatchObject([
    { outcome: 'ok', object: { kind: 'CustomResourceDefinition' } },
    { object: { spec: { size: 7 } } },
  ]);
});

test('an object that really has no owners is no mistake', async () => {
  await must(['create', 'configmap', 'bare']);
  expect(run('apiVersion: v1\nkind: ConfigMap\nmetadata: {name: bare}', NAMESPACE)).toMatchObject({
    status: 0,
    stderr: '',
  });
});

test("the context's namespace is that of manifests which name none", () => {
  const inContext = clusterEnv(kubeconfig, folder, { namespace: 'from-cluster' });
  const { stdout } = runIn(
    command,
    ['run', '--from-cluster', '--json', '-'],
    `${release}---\n${configMap('new')}`,
    inContext,
  );
  expect(jsonLines(stdout).map(({ namespace, fate }) => `${namespace} ${fate}`)).toEqual(
    expect.arrayContaining(['from-cluster refused', 'from-cluster created']),
  );
});

test('an object is found although the version of its manifest is not served yet', async () => {
  await must(
    ['apply', '--server-side', '--field-manager=keeper', '-f', '-'],
    custom('Mouse').replace('{}', '{size: 1}'),
  );
  const [, version] = /versions:\n([\s\S]*)/.exec(crd('Mouse', 'mice')) ?? [];
  const next = crd('Mouse', 'mice') + version?.replace('v1', 'v2').replace('storage: true', 'storage: false');
  const mouse = custom('Mouse').replace('/v1', '/v2').replace('{}', '{size: 2}');
  expect(results(`${next}---\n${mouse}`, NAMESPACE, '--send-as=apply').at(-1)).toMatchObject({
    outcome: 'conflict',
    conflicts: [{ manager: 'keeper' }],
  });
});

test('an object that may not be read has no prediction, and the others have theirs', async () => {
  await must(['create', 'role', 'no-secrets', '--verb=get', '--resource=deployments,services,configmaps']);
  await must(['create', 'rolebinding', 'no-secrets', '--role=no-secrets', '--user=intern']);
  const manifests = `${release}---\n${configMap('new')}---\n${configMap('token').replace('ConfigMap', 'Secret')}`;
  const args = ['run', '--from-cluster', NAMESPACE, '--send-as=apply', '--field-manager=helm', '--json', '-'];
  const { status, stdout, stderr } = runIn(command, args, manifests, clusterEnv(kubeconfig, folder, { as: 'intern' }));
  const fates = Object.fromEntries(jsonLines(stdout).map(({ kind, name, fate }) => [`${kind}/${name}`, fate]));
  expect(fates).toMatchObject({
    'Deployment/storefront': 'refused',
    'ConfigMap/new': 'created',
    'Secret/token': 'unknown',
  });
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('forbidden') });
  const skipping = [...args, '--force-conflicts', '--ignore=unread:Secret/token,unread:Secret/storefront'];
  expect(runIn(command, skipping, manifests, clusterEnv(kubeconfig, folder, { as: 'intern' })).status).toBe(0);
});

test("the version is the server's, and a newer server's OpenAPI document is used", () => {
  const scenarioWith = (PATH: string) => {
    const args = ['link', '--from-cluster', '--context=local', '-'];
    return decodeLink(runIn(command, args, configMap('new'), { ...env, PATH }).stdout).scenario;
  };
  expect(scenarioWith(env.PATH)).toEqual({ version: 1, cluster: { version: '1.34' }, steps: expect.anything() });
  const future = join(folder, 'future');
  mkdirSync(future);
  const script = `case "$*" in *raw=/version) echo '{"gitVersion": "v1.99.0"}';; *) PATH='${env.PATH}' exec kubectl "$@";; esac`;
  writeFileSync(join(future, 'kubectl'), `#!/bin/sh\n${script}`, { mode: 0o755 });
  const { cluster, crds } = scenarioWith(future);
  expect({ cluster, document: readValue(crds[0]) }).toMatchObject({
    cluster: { version: NEWEST_VERSION },
    document: { openapi: '3.0.0' },
  });
});

test('an error alone gets its object fetched', () => {
  const error = input('error-helm.txt').text.replaceAll('shop/', 'from-cluster/');
  expect(jsonLines(run(error, '--json').stdout)).toMatchObject([{ kind: 'Deployment', name: 'storefront' }]);
  expect(run(error).stdout).not.toContain('kubectl get');
});

test("a login's prompt and the server's warnings reach the user", () => {
  const login = clusterEnv(kubeconfig, folder);
  const config = JSON.parse(readFileSync(login.KUBECONFIG, 'utf8'));
  const apiVersion = 'client.authentication.k8s.io/v1';
  const answer = JSON.stringify({ apiVersion, kind: 'ExecCredential', status: { token: config.users[0].user.token } });
  const args = ['-c', `printf 'Enter the code QX7-PL2: ' >&2; echo '${answer}'`];
  config.users[0].user = { exec: { apiVersion, command: 'sh', args, interactiveMode: 'IfAvailable' } };
  writeFileSync(login.KUBECONFIG, JSON.stringify(config));
  const endpoints = configMap('old').replace('ConfigMap', 'Endpoints');
  const { status, stderr } = runIn(command, ['run', '--from-cluster', '-'], endpoints, login);
  expect(stderr).toMatch(/Enter the code QX7-PL2: [\s\S]*Warning: v1 Endpoints is deprecated/);
  expect(status).toBe(0);
});

test("kubectl's errors are passed on", () => {
  expect(run(custom('Unheard'), NAMESPACE)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no matches for kind'),
  });
  expect(run(release, '--context=absent')).toMatchObject({ status: 2, stderr: expect.stringContaining('absent') });
});

test.each(documentedCommands(true))('the manual: %s', async (line) => {
  expect(await runLine(command, line.replace('--namespace shop', NAMESPACE), clusterEnv(kubeconfig, folder))).toBe(
    documentedStatus(line),
  );
});

describe.each([
  ['Helm 3', HELM3],
  ['Helm 4', HELM4],
])("the manual's CI recipe with %s, under the manual's role", (title, program) => {
  const namespace = title.replace('Helm ', 'gate-');
  const project = join(folder, namespace);
  const template = (name: string) => join(project, 'chart/templates', name);
  const helm = (...args: string[]) =>
    runProgram(client, program, [...args, 'web', './chart', `--namespace=${namespace}`], project);
  const reader = clusterEnv(kubeconfig, folder, { as: 'ci' });

  async function gate() {
    const recipe = `${codeBlocks('command.md', 'bash')[0]}`.replaceAll('shop', namespace);
    const status = await runLine(
      command,
      recipe,
      { ...reader, PATH: dirname(program) + delimiter + reader.PATH },
      project,
    );
    return { status, comment: readFileSync(join(project, 'comment.md'), 'utf8') };
  }

  beforeAll(async () => {
    await must(['apply', '-f', '-'], codeBlocks('command.md', 'yaml')[0]);
    await must(['create', 'clusterrolebinding', namespace, '--clusterrole=ssa-explorer', '--user=ci']);
    mkdirSync(template(''), { recursive: true });
    writeFileSync(join(project, 'chart/Chart.yaml'), 'apiVersion: v2\nname: web\nversion: 1.0.0');
    writeFileSync(template('all.yaml'), release.replace(/^# Source.*\n/gm, ''));
    writeFileSync(template('legacy.yaml'), configMap('legacy'));
    expect(await helm('install', '--create-namespace')).toMatchObject({ failed: false });
  });

  test('an unchanged release is one line', async () => {
    expect(await gate()).toEqual({ status: 0, comment: expect.stringMatching(/^.*4 unchanged.*\n$/) });
  });

  test("an object that leaves the chart is found in Helm's own record", async () => {
    rmSync(template('legacy.yaml'));
    expect(await gate()).toEqual({ status: 1, comment: expect.stringMatching(/1 deleted[\s\S]*legacy/) });
    expect(await helm('upgrade')).toMatchObject({ failed: false });
    expect((await kubectl(['get', 'configmap/legacy', `--namespace=${namespace}`])).stderr).toContain('NotFound');
    expect((await gate()).status).toBe(0);
  });

  test("it stops an upgrade that Helm's own dry run passes", async () => {
    await must(['scale', 'deployment/storefront', '--replicas=6', `--namespace=${namespace}`]);
    expect(await helm('upgrade', '--dry-run=server')).toMatchObject({ failed: false });
    const { status, comment } = await gate();
    expect(status).toBe(1);
    const upgrade = await helm('upgrade');
    if (program === HELM4) {
      expect(comment).toContain('| `.spec.replicas` |');
      expect(upgrade).toMatchObject({ failed: true, stderr: expect.stringMatching(/conflict[\s\S]*\.spec\.replicas/) });
    } else {
      expect(comment).toMatch(/^- +replicas: 6.*\n\+ +replicas: 2/m);
      expect(
        await must(['get', 'deployment/storefront', `--namespace=${namespace}`, '-o=jsonpath={.spec.replicas}']),
      ).toBe('2');
    }
  });
});
