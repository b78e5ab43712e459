import { expect, test } from 'vitest';
import { yaml } from '../scenario/story.fixture.ts';
import { recognise } from './recognise.ts';

const HELM = (name) => `annotations: {meta.helm.sh/release-name: ${name}, meta.helm.sh/release-namespace: prod}`;
const TRACKED = 'annotations: {argocd.argoproj.io/tracking-id: "shop:/ConfigMap:prod/a"}';
const SOURCE = '# Source: shop/templates/a.yaml\n';

/** Each entry is `manager Operation keys`, and is later than the one before it. */
function object(entries, metadata = '', rest = {}) {
  const managedFields = entries.map((entry, index) => {
    const [manager, operation, keys] = entry.split(' ');
    const fieldsV1 = { 'f:data': Object.fromEntries([...keys].map((key) => [`f:${key}`, {}])) };
    return { manager, operation, time: `2026-01-0${index + 1}T00:00:00Z`, fieldsV1 };
  });
  const manifest = yaml('apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: x, b: x, c: x, d: x}');
  const live = {
    ...manifest,
    metadata: { name: 'a', ...yaml(metadata || '{}'), managedFields },
    data: { ...manifest.data, z: 'x' },
  };
  return { live, manifest, ...rest };
}

const senders = (objects, hints) => recognise(objects, hints).map(({ op, manager }) => `${op} ${manager}`);

test.each([
  ['Helm 3', ['helm Update abcd'], HELM('shop'), 'helm-upgrade helm'],
  ['Helm 4', ['helm Apply abcd'], HELM('shop'), 'helm-upgrade-server-side helm'],
  ['Helm, exported without entries', [], HELM('shop'), 'helm-upgrade-server-side helm'],
  ['Helm after a hotfix', ['helm Apply d', 'kubectl Apply abc'], HELM('shop'), 'helm-upgrade-server-side helm'],
  ['Helm beside a larger injector', ['helm Update d', 'mesh Apply abc'], HELM('shop'), 'helm-upgrade helm'],
  [
    'Helm with labels from Terraform',
    ['helm Apply abcd', 'Terraform Apply z'],
    HELM('shop'),
    'helm-upgrade-server-side helm',
  ],
  ['a HelmRelease', ['helm-controller Update abcd'], HELM('shop'), 'helm-upgrade helm-controller'],
  ['Argo CD after Helm', ['helm Update abcd', 'argocd-controller Update z'], TRACKED, 'argocd-sync argocd-controller'],
  ['Argo CD, server side', ['argocd-controller Apply abcd'], TRACKED, 'argocd-sync-server-side argocd-controller'],
  ["a child with its parent's tracking id", ['my-operator Apply abcd'], TRACKED, 'apply my-operator'],
  ['Flux', ['kustomize-controller Apply abcd'], '', 'flux-reconcile kustomize-controller'],
  ['Terraform', ['Terraform Apply abcd'], '', 'terraform-apply Terraform'],
  ['Pulumi', ['pulumi-kubernetes Update a', 'pulumi-kubernetes-1a Apply bcd'], '', 'pulumi-up pulumi-kubernetes-1a'],
  [
    'kubectl, client side',
    ['kubectl-client-side-apply Update abc', 'mesh Apply d'],
    '',
    'kubectl-apply-server-side kubectl',
  ],
  ['only an injector', ['kubectl-create Update abc', 'ca-injector Apply d'], '', 'kubectl-apply-server-side kubectl'],
  ["an operator's own manifest", ['helm Apply z', 'operator Apply abcd'], HELM('shop'), 'apply operator'],
])('%s', (_name, entries, metadata, sender) => {
  expect(senders([object(entries, metadata)])).toEqual([sender]);
});

test('the manager that an error conflicts with is not the sender, nor is a tool that always forces', () => {
  const sender = (entries, manager, tool) => {
    const conflictsWithApplier = entries.some((entry) => entry.startsWith(`${manager} Apply`)) ? [manager] : [];
    return senders([object(entries)], { tool, conflictsWith: [manager], conflictsWithApplier })[0];
  };
  expect(sender(['helm Apply abcd'], 'helm', 'Helm')).toBe('helm-upgrade-server-side unknown');
  expect(sender(['eks Apply abc', 'ci Apply d'], 'eks')).toBe('apply ci');
  expect(sender(['kubectl Apply abcd'], 'kubectl')).toBe('kubectl-apply-server-side unknown');
  expect(sender(['kustomize-controller Apply ab', 'x Update cd'], 'x')).toBe('kubectl-apply-server-side kubectl');
});

test("kubectl's error was made under Helm's name only if it changed Helm's fields without a conflict", () => {
  const same = object(['helm Apply ab', 'x Update cd'], HELM('shop'));
  const changed = { ...same, manifest: { ...same.manifest, data: { a: 'new' } } };
  const hints = { tool: 'kubectl', conflictsWith: ['x'] };
  expect([same, changed].flatMap((one) => senders([one], hints))).toEqual([
    'kubectl-apply-server-side kubectl',
    'helm-upgrade-server-side helm',
  ]);
});

test("Helm's conflict shows that it has moved to server side, also when it conflicts with itself", () => {
  const hints = { tool: 'Helm', conflictsWith: ['helm'] };
  expect(senders([object(['helm Update abcd'], HELM('shop'))], hints)).toEqual(['helm-upgrade-server-side helm']);
});

test.each([
  ['fleetagent Update abcd', 'helm-upgrade fleetagent'],
  ['fleetagent Apply abcd', 'helm-upgrade-server-side fleetagent'],
  ['velero-server Update abcd', 'helm-upgrade-server-side helm'],
])("an entry %s that owns Helm's annotation", (entry, sender) => {
  const one = object([entry], HELM('shop'));
  one.live.metadata.managedFields[0].fieldsV1['f:metadata'] = {
    'f:annotations': { 'f:meta.helm.sh/release-name': {} },
  };
  expect(senders([one])).toEqual([sender]);
});

test('a chart is sent by Helm, unless kubectl or another tool has been sending it', () => {
  const sender = (entries, metadata) => senders([object(entries, metadata, { source: SOURCE })])[0];
  expect(senders([{ source: SOURCE }])).toEqual(['helm-upgrade-server-side helm']);
  expect(sender(['kubectl-client-side-apply Update abcd'])).toBe('kubectl-apply-server-side kubectl');
  expect(sender(['argocd-controller Update abcd'], TRACKED)).toBe('argocd-sync argocd-controller');
});

test('new objects, and those of others, go with the rest of the release', () => {
  const of = (name) => object(['helm Update abcd'], HELM(name), { source: SOURCE });
  const found = recognise([of('other'), of('shop'), of('shop'), object(['ci Apply abcd']), { source: SOURCE }]);
  expect(found.map(({ op }) => op)).toEqual(Array(5).fill('helm-upgrade'));
  expect([0, 1, 4].map((index) => found[index].partOf)).toEqual(Array(3).fill({ name: 'shop', namespace: 'prod' }));
  expect(found[1].reason).toBe('Helm, client side, since `helm` wrote the live object.');
});

test('two Helm releases of one chart stay apart where their manifests name them', () => {
  const of = (name) => ({
    ...object(['helm Apply abcd'], HELM(name), { source: SOURCE }),
    manifest: yaml(`metadata: {labels: {app.kubernetes.io/instance: ${name}}}, data: {a: x}`),
  });
  expect(recognise([of('one'), of('one'), of('two')]).map(({ partOf }) => partOf.name)).toEqual(['one', 'one', 'two']);
});

test.each([
  [{ op: 'apply' }, 'apply helm'],
  [{ op: 'helm-upgrade-server-side' }, 'helm-upgrade-server-side helm'],
  [{ op: 'flux-reconcile' }, 'flux-reconcile kustomize-controller'],
  [{ op: 'kubectl-apply' }, 'kubectl-apply kubectl-client-side-apply'],
  [{ op: 'flux-reconcile', manager: 'x' }, 'flux-reconcile x'],
  [{ manager: 'helm-controller' }, 'helm-upgrade-server-side helm-controller'],
  [{ manager: 'ci' }, 'kubectl-apply-server-side ci'],
  [{ manager: 'my-operator' }, 'apply my-operator'],
  [{ subresource: 'status' }, 'kubectl-apply-server-side kubectl'],
  [{ subresource: 'status', manager: 'helm' }, 'apply helm'],
  [{ force: true }, 'helm-upgrade-server-side helm'],
])("the user's choice %o decides", (hints, sender) => {
  expect(senders([object(['helm Update abcd'], HELM('shop'))], hints)).toEqual([sender]);
});
