import { describe, expect, test } from 'vitest';
import { traceScenario } from '../scenario/run.ts';
import { apply, step, story, yaml } from '../scenario/story.fixture.ts';
import { adviceFor, nextCommand } from './advice.ts';
import { partingOf } from './clients.ts';
import { adoptionPatch } from './helm/advice.ts';
import { OPS } from './ops.ts';

const SHOP = { name: 'shop', namespace: 'prod' };
const by =
  (op) =>
  (body, options = {}) => ({ op, manager: OPS[op].manager, body, partOf: SHOP, ...options });
const [helm3, helm4, argo, argoServerSide, flux, terraform, pulumi, kubectl] = [
  'helm-upgrade',
  'helm-upgrade-server-side',
  'argocd-sync',
  'argocd-sync-server-side',
  'flux-reconcile',
  'terraform-apply',
  'pulumi-up',
  'kubectl-apply',
].map(by);
const edit = (body, manager = 'kubectl-edit') => step('merge-patch')(manager, body);

const object =
  (type) =>
  (rest, metadata = '') =>
    yaml(`${type}, metadata: {name: a, ${metadata}}, ${rest}`);
const config = object('apiVersion: v1, kind: ConfigMap');
const widget = object('apiVersion: example.com/v1, kind: Widget');
const service = object('apiVersion: v1, kind: Service');
const FROZEN = 'immutable: true, data: {a: one}';
const THAWED = 'immutable: true, data: {a: two}';

const last = (steps, rest = {}) => traceScenario({ version: 1, steps, ...rest }).steps.at(-1);
/** The last step alone, on the object that the others leave, as a user would bring it. */
function pasted(steps) {
  const { object, managedFields } = story(steps.slice(0, -1));
  return last(steps.slice(-1), { live: { ...object, metadata: { ...object.metadata, managedFields } } });
}

describe('Helm', () => {
  test('adds its metadata, and puts a new object in its namespace', () => {
    const { result, added, body } = last([helm4(config('data: {a: one}'))]);
    expect(result.object.metadata).toMatchObject({
      namespace: 'prod',
      labels: { 'app.kubernetes.io/managed-by': 'Helm' },
      annotations: { 'meta.helm.sh/release-name': 'shop', 'meta.helm.sh/release-namespace': 'prod' },
    });
    expect(added.map((location) => location.at(-1)).join()).toMatch(/^[^,]+managed-by,[^,]+name,[^,]+namespace$/);
    expect(body.metadata).toEqual({ name: 'a' });
  });

  test('marks the name of a Helm release that nothing gives', () => {
    expect(last([helm4(config(''), { partOf: undefined })]).unknowns).toEqual([
      { location: ['metadata', 'annotations', 'meta.helm.sh/release-name'], reason: 'tool-setting' },
    ]);
  });

  test('client side, overwrites drift and deletes what left the chart, with or without the last manifest', () => {
    const steps = [
      helm3(config('data: {a: one, b: two}')),
      edit('data: {a: x, c: x}'),
      helm3(config('data: {a: one}')),
    ];
    expect(last(steps).result.object.data).toEqual({ a: 'one', c: 'x' });
    expect(last(steps).unknowns).toEqual([]);
    expect(pasted(steps).result.object.data).toEqual({ a: 'one', c: 'x' });
    expect(pasted(steps).unknowns).toEqual([{ location: ['data', 'c'], reason: 'previous-manifest' }]);
  });

  test('client side, does not take a default for something that left the chart', () => {
    const manifest = service('spec: {ports: [{port: 80}]}');
    expect(pasted([helm3(manifest), helm3(manifest)]).writes).toEqual([]);
  });

  test("client side, leaves a custom resource's drift where the chart has not changed", () => {
    const steps = [helm3(widget('spec: {a: 1, b: 1}')), edit('spec: {a: 5}'), helm3(widget('spec: {a: 1, b: 2}'))];
    for (const trace of [last(steps), pasted(steps)]) expect(trace.result.object.spec).toEqual({ a: 5, b: 2 });
  });

  test("client side, takes a custom resource's difference for the chart's where Helm has no entry", () => {
    const { object } = story([helm3(widget('spec: {a: 1}'))]);
    expect(story([helm3(widget('spec: {a: 2}'))], { live: object }).object.spec).toEqual({ a: 2 });
  });

  test('takes over its own updates on the move to server side, even if the apply then conflicts', () => {
    const installed = helm3(config('data: {a: one, b: two}'));
    expect(story([installed, helm4(config('data: {a: new}'))]).object.data).toEqual({ a: 'new' });
    const refused = last([installed, edit('data: {a: x}'), helm4(config('data: {a: new}'))]);
    expect(refused.result.conflicts).toMatchObject([{ manager: 'kubectl-edit' }]);
    expect(refused.main).toBe(refused.writes[1]);
    expect(refused.after.stored.entries[0]).toMatchObject({ manager: 'helm', operation: 'Apply' });
  });

  test("refuses another Helm release's object, until it is adopted", () => {
    const theirs = helm4(config(''), { partOf: { ...SHOP, name: 'other' } });
    const refused = pasted([theirs, helm4(config(''))]);
    expect(refused.result.message).toMatch(
      /key "meta.helm.sh\/release-name" must equal "shop": current value is "other"$/,
    );
    const adopted = [theirs, edit(adoptionPatch(refused.sent)), helm4(config(''), { previous: '' })];
    expect(story(adopted).outcome).toBe('ok');
  });

  test("as Flux's controller, adopts and forces", () => {
    const { outcome, object } = story([
      apply('one', config('data: {a: one}')),
      helm4(config('data: {a: two}'), { manager: 'helm-controller' }),
    ]);
    expect([outcome, object.data]).toEqual(['ok', { a: 'two' }]);
    expect(Object.keys(object.metadata.labels)).toContain('helm.toolkit.fluxcd.io/name');
  });

  test('recreates a hook, unless its policy or its events say otherwise', () => {
    const hook = (annotations) =>
      last([apply('one', config(FROZEN)), helm3(config(THAWED, `annotations: {${annotations}}`))]);
    expect(hook('helm.sh/hook: pre-upgrade').result.object.data).toEqual({ a: 'two' });
    expect(hook('helm.sh/hook: pre-upgrade, helm.sh/hook-delete-policy: hook-failed').result.message).toMatch(
      /already exists/,
    );
    expect(hook('helm.sh/hook: test')).toMatchObject({ skipped: expect.any(String), writes: [] });
  });

  test.each([
    ['shop/crds/a.yaml', true],
    ['shop/charts/db/crds/a.yaml', true],
    ['shop/templates/crds/a.yaml', false],
  ])('skips %s: %s', (file, isSkipped) => {
    const text = `---\r\n# Source: ${file}\r\n${JSON.stringify(config(''))}`;
    expect(last([helm4(text)]).skipped !== undefined).toBe(isSkipped);
  });

  test("a bare apply of a manifest with Helm's lines in it is sent as written", () => {
    const body =
      'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n  labels: # added by Helm\n    app.kubernetes.io/managed-by: Helm # added by Helm\n';
    const { writes, result } = last([step('update')('x', config('')), { op: 'apply', manager: 'helm', body }]);
    expect([writes.length, result.object.metadata.annotations]).toEqual([1, undefined]);
    expect(result.object.metadata.labels).toEqual({ 'app.kubernetes.io/managed-by': 'Helm' });
  });
});

describe('Argo CD', () => {
  const options = (text) => `annotations: {argocd.argoproj.io/sync-options: "${text}"}`;

  test('tracks by its annotation, or by the label where the live object shows that', () => {
    expect(story([argo(config(''))]).object.metadata.annotations['argocd.argoproj.io/tracking-id']).toBe(
      'shop:/ConfigMap:prod/a',
    );
    const labelled = kubectl(config('', 'labels: {app.kubernetes.io/instance: old}'), { manager: 'argocd-controller' });
    expect(last([labelled, argo(config(''), { partOf: undefined })]).writes).toEqual([]);
  });

  test("server side, forces, and deletes what kubectl's last manifest had", () => {
    const steps = [kubectl(config('data: {a: one, b: two}')), edit('data: {a: x, c: x}')];
    expect(story([...steps, argoServerSide(config('data: {a: one}'))]).object.data).toEqual({ a: 'one', c: 'x' });
  });

  test("follows an object's own sync options", () => {
    expect(last([argo(config('', options('ServerSideApply=true')))]).main.request.verb).toBe('apply');
    expect(last([argoServerSide(config('', options('ServerSideApply=false')))]).main.request.verb).toBe('create');
    const edited = [argo(config('data: {a: one}')), edit('data: {b: x}')];
    expect(story([...edited, argo(config('data: {a: one}', options('Replace=true')))]).object.data).toEqual({
      a: 'one',
    });
    expect(story([argo(config(FROZEN)), argo(config(THAWED))]).outcome).toBe('rejected');
    expect(last([argo(config(FROZEN)), argo(config(THAWED, options('Force=true')))])).toMatchObject({
      recreated: expect.stringContaining('Force=true'),
      result: { outcome: 'ok' },
    });
  });

  test('recreates and skips hooks', () => {
    const hook = (phase) =>
      last([argo(config(FROZEN)), argo(config(THAWED, `annotations: {argocd.argoproj.io/hook: ${phase}}`))]);
    expect([hook('PreSync').result.object.data, hook('Skip').result.object.data]).toEqual([{ a: 'two' }, { a: 'one' }]);
  });
});

describe('Flux', () => {
  const setting = (text) => `annotations: {kustomize.toolkit.fluxcd.io/${text}}`;
  const edited = [kubectl(config('data: {a: one}')), edit('data: {b: x}'), edit('data: {c: x}', 'operator')];

  test("undoes manual edits, but not a controller's, and none under `ssa: Merge`", () => {
    const { object } = story([...edited, flux(config('data: {a: one}'))]);
    expect([object.data, object.metadata.annotations]).toEqual([{ a: 'one', c: 'x' }, undefined]);
    expect(story([...edited, flux(config('data: {a: one}', setting('ssa: merge')))]).object.data.b).toBe('x');
  });

  test.each(['reconcile: disabled', 'ssa: Ignore', 'ssa: IfNotPresent'])('skips an object with %s', (text) => {
    expect(last([...edited, flux(config('', setting(text)))])).toMatchObject({
      skipped: expect.stringContaining(text),
      writes: [],
    });
  });

  test('sends what its Go types make of the manifest', () => {
    expect(last([flux(service('spec: {ports: [{port: 80}], typo: 1}, status: {}'))]).sent.spec).toEqual({
      ports: [{ port: 80, protocol: 'TCP', targetPort: 0 }],
    });
    const secret = object('apiVersion: v1, kind: Secret')('stringData: {a: é}');
    expect(story([flux(secret)]).owners['kustomize-controller']).toContain('.data.a');
  });

  test('sends no apply that would only change the owners', () => {
    expect(last([flux(config('')), edit('data: {a: one}', 'operator'), flux(config('data: {a: one}'))]).writes).toEqual(
      [],
    );
  });

  test('fails before its takeover, or with `force` recreates', () => {
    const refused = last([kubectl(config(FROZEN)), flux(config(THAWED))]);
    expect([refused.result.outcome, refused.takenOver]).toEqual(['rejected', []]);
    expect(story([kubectl(config(FROZEN)), flux(config(THAWED, setting('force: enabled')))]).object.data).toEqual({
      a: 'two',
    });
  });
});

describe('Terraform', () => {
  const [first, second] = [80, 81].map((port) => service(`spec: {ports: [{port: ${port}}]}`));

  test('sends nothing for an empty plan, and otherwise the values of its state too', () => {
    expect(pasted([terraform(first), terraform(first)]).writes).toEqual([]);
    expect(story([terraform(first), terraform(second)]).owners.Terraform).toContain('.spec.sessionAffinity');
  });

  test('marks what depends on its last manifest', () => {
    const steps = [terraform(first), edit('spec: {externalIPs: [192.0.2.1]}'), terraform(second)];
    expect(last(steps).added).toContainEqual(['spec', 'externalIPs', 0]);
    expect(pasted(steps).unknowns).toContainEqual({ location: ['spec', 'externalIPs'], reason: 'terraform-state' });
  });

  test("converts a scalar to its field's type", () => {
    expect(story([terraform(config('data: {a: 1}, immutable: "false"'))]).object).toMatchObject({
      data: { a: '1' },
      immutable: false,
    });
  });

  test('conflicts unless it forces', () => {
    const steps = [terraform(config('data: {a: one}')), edit('data: {a: x}')];
    const outcomes = [false, true].map(
      (force) => story([...steps, terraform(config('data: {a: one}'), { force })]).outcome,
    );
    expect(outcomes).toEqual(['conflict', 'ok']);
  });
});

describe('Pulumi', () => {
  const manager = 'pulumi-kubernetes-1a2b3c4d';
  const up = (body) => pulumi(body, { manager });

  test("creates by a POST, and takes over that entry and kubectl's on the next update", () => {
    const steps = [up(widget('spec: {a: 1}')), edit('spec: {b: 1}')];
    expect(Object.keys(story(steps).owners)).toEqual(['pulumi-kubernetes', 'kubectl-edit']);
    const { object, owners } = story([...steps, up(widget('spec: {a: 2}'))]);
    expect([object.spec, Object.keys(owners)]).toEqual([{ a: 2 }, [manager]]);
  });

  test('forces only when it is told to', () => {
    const steps = [up(widget('spec: {a: 1}')), edit('spec: {a: 5}', 'operator')];
    expect(story([...steps, up(widget('spec: {a: 2}'))]).outcome).toBe('conflict');
    expect(story([...steps, up(widget('spec: {a: 2}', 'annotations: {pulumi.com/patchForce: "true"}'))]).outcome).toBe(
      'ok',
    );
  });

  test('replaces a ConfigMap whose data changes', () => {
    const installed = up(config('data: {a: one}'));
    expect(pasted([installed, up(config('data: {a: two}'))]).recreated).toContain('`data`');
    expect(pasted([installed, up(config('data: {a: one}', 'labels: {a: b}'))]).recreated).toBeUndefined();
  });
});

test("each tool's next command names what the object is part of", () => {
  const commands = [helm3, helm4, argo, flux, terraform, pulumi, kubectl].map((send) =>
    nextCommand(last([send(config(''), { force: true })])),
  );
  expect(commands).toEqual([
    'helm upgrade shop CHART --namespace prod # with your usual values',
    'helm upgrade shop CHART --namespace prod --server-side=true --force-conflicts # with your usual values',
    'argocd app sync shop',
    'flux reconcile kustomization shop --namespace prod --with-source',
    'terraform apply # with field_manager { force_conflicts = true }',
    'PULUMI_K8S_ENABLE_PATCH_FORCE=true pulumi up',
    undefined,
  ]);
  expect(nextCommand(last([helm3(config(''), { partOf: { name: 'a; rm b' } })]))).toMatch(
    /^helm upgrade RELEASE CHART/,
  );
  expect(adviceFor({ op: 'helm-upgrade', manager: 'helm-controller' }, 'edit').advice).toContain('HelmRelease');
});

test.each([
  ['helm-upgrade', 'helm.sh/resource-policy: keep'],
  ['argocd-sync', 'argocd.argoproj.io/sync-options: Prune=false'],
  ['flux-reconcile', 'kustomize.toolkit.fluxcd.io/prune: disabled'],
])('%s deletes an object that has left, unless it has %s', (op, annotation) => {
  expect([config(''), config('', `annotations: {${annotation}}`)].map((live) => partingOf(op, live).kept)).toEqual([
    false,
    true,
  ]);
});
