import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { beforeAll, expect, inject, test } from 'vitest';
import {
  buildCommand,
  documentedCommands,
  documentedStatus,
  runIn,
  runLine,
  scratchFolder,
} from '../../app/cli/command.fixture.ts';
import { input } from '../../core/release/inputs.fixture.ts';
import { connect } from './connect.ts';

const { kubectl, kubeconfig } = connect(inject('kubeconfig'));
const folder = scratchFolder();
const command = await buildCommand(folder);
const NAMESPACE = '--namespace=from-cluster';

// No context is current, so only --context can reach the server.
const config = JSON.parse(readFileSync(kubeconfig, 'utf8'));
writeFileSync(join(folder, 'kubeconfig'), JSON.stringify({ ...config, 'current-context': '' }));
const env = {
  KUBECONFIG: join(folder, 'kubeconfig'),
  HOME: folder,
  PATH: [process.env.KUBEBUILDER_ASSETS, process.env.PATH].join(delimiter),
};
const run = (manifests: string, ...args: string[]) =>
  runIn(command, ['run', '--from-cluster', `--context=${config['current-context']}`, ...args, '-'], manifests, env);
const results = (manifests: string, ...args: string[]) =>
  run(manifests, '--json', ...args)
    .stdout.trim()
    .split('\n')
    .map((line) => JSON.parse(line).steps[0]);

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
const release = input('helm-template.yaml').text;

beforeAll(async () => {
  await must(['create', 'namespace', 'from-cluster']);
  await must(['apply', '--server-side', '--field-manager=helm', '-f', '-'], `${release}---\n${crd('Mouse', 'mice')}`);
  await must(['scale', 'deployment/storefront', '--replicas=4']);
  await must(['wait', '--for=condition=Established', 'crd/mice.fetch.example.com']);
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

test("kubectl's errors are passed on", () => {
  expect(run(custom('Unheard'), NAMESPACE)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no matches for kind'),
  });
  expect(run(release, '--context=absent')).toMatchObject({ status: 2, stderr: expect.stringContaining('absent') });
});

test.each(documentedCommands(true))('the manual: %s', async (line) => {
  expect(await runLine(command, line.replace('--namespace shop', NAMESPACE), { ...env, KUBECONFIG: kubeconfig })).toBe(
    documentedStatus(line),
  );
});
