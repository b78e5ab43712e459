import { describe, expect, test } from 'vitest';
import { runScenario } from '../../scenario/run.ts';
import { apply, force, step, yaml } from '../../scenario/story.fixture.ts';
import { configMap, deployment, lastStep, object } from '../explain.fixture.ts';

const [create, patch, strategic] = ['create', 'merge-patch', 'strategic-patch'].map(step);
const codes = ({ findings }, severity = 'warning') =>
  findings.filter((finding) => finding.severity === severity).map(({ code }) => code);
const told = ({ findings }, code) => {
  const { title, detail } = findings.find((finding) => finding.code === code);
  return `${title}. ${detail}`;
};
const service = (fields) => object('v1', 'Service')(`spec: {${fields}}`);
const widget = object('example.com/v1', 'Widget');
const widgetCrd = (spec) =>
  yaml(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.example.com},
    spec: {group: example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1,
    served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, ${spec}}}}}}]}}`);

describe('why is it still there?', () => {
  const [both, one] = ['env: [{name: A, value: a}, {name: B, value: b}]', 'env: [{name: A, value: a}]'].map((env) =>
    deployment({ container: env }),
  );

  test.each([
    ['a restore', create('velero-server', both), 'apply'],
    ['a tool that nobody has heard of', create('shipit', both), 'apply'],
    ['a client-side apply under any name', step('kubectl-apply')('ci', both), 'apply'],
    ['a create, which a client-side apply cannot undo', create('kubectl-create', both), 'kubectl-apply'],
  ])('%s left it', (_name, first, op) => {
    const explained = lastStep([first, step(op)('deployer', one)]);
    expect(explained.verdict).toMatchObject({ harm: 'harmful', sentence: expect.stringContaining('`env[B]`') });
    const { paths, remedies } = explained.findings.find(({ code }) => code === 'left-behind');
    expect(paths).toEqual(['.spec.template.spec.containers[name="app"].env[name="B"]']);
    expect(runScenario(remedies[0].scenario).steps.at(-1).object.spec.template.spec.containers[0].env).toHaveLength(1);
  });

  test('the server keeps an address that the manifest drops', () => {
    const ports = 'ports: [{port: 80}]';
    const explained = lastStep([apply('me', service(`clusterIP: 10.0.0.9, ${ports}`)), apply('me', service(ports))]);
    expect(told(explained, 'server-keeps')).toContain('`clusterIP` stays `10.0.0.9`');
  });

  test.each(['apply', 'kubectl-apply', 'helm-upgrade', 'helm-upgrade-server-side', 'argocd-sync', 'flux-reconcile'])(
    'a healthy object is silent under %s',
    (op) => {
      const deploy = step(op)('deployer', one, { partOf: { name: 'shop', namespace: 'default' }, previous: one });
      const { verdict, findings } = lastStep([
        deploy,
        patch('kube-controller-manager', 'metadata: {annotations: {deployment.kubernetes.io/revision: "1"}}'),
        patch('kube-controller-manager', 'spec: {replicas: 5}', { subresource: 'scale' }),
        patch('watcher', 'status: {replicas: 5}', { subresource: 'status' }),
        patch('watcher', 'metadata: {labels: {seen: "true"}}'),
        strategic('mesh-injector', 'spec: {template: {spec: {containers: [{name: proxy, image: proxy}]}}}'),
        deploy,
      ]);
      expect([verdict.harm, findings]).toEqual(['none', []]);
    },
  );

  test('an empty block that renders as null is silent where it only leaves the default', () => {
    const scaler = object(
      'autoscaling/v2',
      'HorizontalPodAutoscaler',
    )('spec: {scaleTargetRef: {kind: Deployment, name: a, apiVersion: apps/v1}, maxReplicas: 2, metrics: null}');
    expect(codes(lastStep([apply('me', scaler), apply('me', scaler)]))).toEqual([]);
  });

  test('a part of a manifest says nothing about the rest', () => {
    const label = { ...object('apps/v1', 'Deployment')(''), metadata: { name: 'thing', labels: { a: 'b' } } };
    expect(lastStep([create('kubectl-create', both), apply('labeller', label)]).findings).toEqual([]);
  });
});

describe('what applies but harms', () => {
  const webhooks = (...names) =>
    object(
      'admissionregistration.k8s.io/v1',
      'ValidatingWebhookConfiguration',
    )(
      `webhooks: [${names.map((name) => `{name: ${name}.example.com, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {url: "https://example.com"}}`)}]`,
    );
  const role = (...verbs) =>
    object(
      'rbac.authorization.k8s.io/v1',
      'Role',
    )(`rules: [${verbs.map((verb) => `{apiGroups: [""], resources: [pods], verbs: [${verb}]}`)}]`);

  test.each([
    ['scaling down', deployment({ spec: 'replicas: 6' }), deployment({ spec: 'replicas: 1' }), ['scaled-down']],
    ['scaling up', deployment({ spec: 'replicas: 1' }), deployment({ spec: 'replicas: 6' }), []],
    ['deleting a webhook', webhooks('a', 'b'), webhooks('a'), ['part-removed']],
    ['deleting a rule', role('get', 'list'), role('get'), ['part-removed']],
    ['changing a rule', role('get'), role('list', 'watch'), []],
  ])('%s', (_name, before, after, expected) => {
    const explained = lastStep([apply('me', before), apply('me', after)]);
    expect([codes(explained), explained.verdict.harm]).toEqual([expected, expected[0] ? 'harmful' : 'changed']);
  });

  test('overwriting what the controlling owner wrote names that owner', () => {
    const ownerReferences = [{ apiVersion: 'example.com/v1', kind: 'Shop', name: 'main', uid: '1', controller: true }];
    const owned = { ...configMap('data: {a: theirs}'), metadata: { name: 'thing', ownerReferences } };
    const explained = lastStep([create('shopd', owned), force('me', configMap('data: {a: mine}'))]);
    expect(told(explained, 'writes-again')).toContain('controlled by the `Shop` `main`');
  });

  test("a tool's takeover names every field that it deletes", () => {
    const names = ['A', 'B', 'C', 'D', 'E'];
    const explained = lastStep([
      create('kubectl-create', deployment({ container: `env: [${names.map((name) => `{name: ${name}}`)}]` })),
      step('flux-reconcile')('kustomize-controller', deployment({})),
    ]);
    for (const name of names) expect(told(explained, 'migration-deletes')).toContain(`\`env[${name}]\``);
  });
});

test('creating an object that has nothing but a name is a change', () => {
  const account = { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'thing' } };
  expect(lastStep([apply('me', account)]).verdict.harm).toBe('changed');
});

describe('a refusal', () => {
  test.each([
    [deployment({ container: 'resources: {limits: {memory: 512MB}}' }), 'limits.memory'],
    [deployment({ spec: 'replicas: 2.5' }), 'replicas'],
  ])('of a bad value is blamed on that value', (manifest, field) => {
    const explained = lastStep([create('old', deployment({})), force('me', manifest)]);
    expect(codes(explained, 'error')).toEqual(['wrong-type']);
    expect(explained.verdict.sentence).toContain(`\`${field}\``);
  });

  test('of a misspelled template label is not blamed on the step removing one', () => {
    const misspelled = JSON.parse(JSON.stringify(deployment({})).replace('"labels":{"app"', '"labels":{"apps"'));
    const { verdict, findings } = lastStep([apply('me', deployment({})), apply('me', misspelled)]);
    expect(verdict.sentence).toContain('selector');
    expect(findings[0].detail).toContain('`apps` there: is that a misspelling?');
  });

  test("by a CRD's rule finds the other owner's field that breaks it, and gets past it", () => {
    const crd = widgetCrd(`properties: {a: {type: string}, b: {type: string}, c: {type: string}},
      x-kubernetes-validations: [{rule: "!(has(self.a) && has(self.b))", message: "a or b"}]`);
    const explained = lastStep([apply('them', widget('spec: {c: x, a: x}')), apply('me', widget('spec: {b: x}'))], {
      crds: [crd],
    });
    expect(told(explained, 'leftover')).toMatch(/leftover `a`.*`them` still owns/);
    expect(runScenario(explained.remedies[0].scenario).steps.at(-1).object.spec).toEqual({ b: 'x', c: 'x' });
  });

  test('of a request above a limit says which side brought each', () => {
    const explained = lastStep([
      apply('me', deployment({})),
      strategic(
        'kubectl-edit',
        'spec: {template: {spec: {containers: [{name: app, resources: {limits: {cpu: 200m}}}]}}}',
      ),
      apply('me', deployment({ container: 'resources: {requests: {cpu: 500m}}' })),
    ]);
    expect(told(explained, 'leftover')).toMatch(
      /`requests.cpu` comes from your manifest.*`limits.cpu` comes from the live object, set by `kubectl-edit`/,
    );
    expect(explained.remedies[0].accepted).toBe(true);
  });

  test('of a manifest that is too large for its annotation is solved by applying server side', () => {
    const large = { ...configMap(''), data: { a: 'x '.repeat(150_000) } };
    const [first] = lastStep([step('kubectl-apply')('kubectl-client-side-apply', large)]).remedies;
    expect(first).toMatchObject({ accepted: true, change: { op: 'kubectl-apply-server-side', manager: 'kubectl' } });
  });

  test('of a dropped field that falls to a forbidden default says so, and keeps it', () => {
    const crd = widgetCrd(`properties: {min: {type: integer}, max: {type: integer, default: 1}},
      x-kubernetes-validations: [{rule: "self.min <= self.max"}]`);
    const explained = lastStep([apply('me', widget('spec: {min: 3, max: 5}')), apply('me', widget('spec: {min: 3}'))], {
      crds: [crd],
    });
    expect(told(explained, 'rule')).toContain('`max` is no longer in your manifest, so it falls to `1`');
    expect(explained.remedies[0]).toMatchObject({ code: 'keep', accepted: true });
  });

  test('of a field that only a newer CRD has is solved by that CRD, where the input has it', () => {
    const [old, newer] = ['a', 'b'].map((name) => widgetCrd(`properties: {${name}ttribute: {type: string}}`));
    const { remedies } = lastStep([apply('me', widget('spec: {bttribute: x}'))], { crds: [newer, old] });
    expect(remedies[0]).toMatchObject({ code: 'upgrade-crd', accepted: true });
  });

  test('of a field of a later Kubernetes names that version, and does not remove the field', () => {
    const manifest = deployment({ container: 'restartPolicyRules: []', pod: 'hostnameOverride: a' });
    const { verdict, remedies, whyNone } = lastStep([apply('me', manifest)], { cluster: { version: '1.29' } });
    expect(verdict.sentence).toMatch(/Kubernetes 1\.3\d or later/);
    expect([remedies, whyNone]).toEqual([[], expect.stringContaining('choose that version')]);
  });
});

test('without the CRD, the verdict claims no more than that, and few fields are marked', () => {
  const lists = (value) => widget(`spec: {${Array.from({ length: 20 }, (_, index) => `list${index}: [${value}]`)}}`);
  const { verdict, findings } = lastStep([apply('me', lists('a')), apply('me', lists('b'))]);
  expect(verdict).toMatchObject({ harm: 'changed', sentence: expect.stringContaining('without its CRD') });
  expect(findings.find(({ code }) => code === 'no-crd').paths.length).toBeLessThan(4);
});

test('whoever injects a CA bundle will do so again, so the placeholder is left out', () => {
  const service = (bundle) => ({
    ...object(
      'apiregistration.k8s.io/v1',
      'APIService',
    )(
      `spec: {group: a.example.com, version: v1, groupPriorityMinimum: 1, versionPriority: 1, service: {name: a, namespace: a}, caBundle: ${bundle}}`,
    ),
    metadata: { name: 'v1.a.example.com' },
  });
  const { remedies } = lastStep([
    apply('me', service('Cg==')),
    patch('Balancer', 'spec: {caBundle: YQ==}'),
    apply('me', service('Cg==')),
  ]);
  expect(remedies[0].code).toBe('leave');
});

test('long values that differ only in the middle do not read alike', () => {
  const words = (middle) => configMap(`data: {a: "${'same words '.repeat(30)}${middle}${' same again'.repeat(30)}"}`);
  const [{ live, yours }] = lastStep([apply('them', words('north')), apply('me', words('south'))]).conflicts;
  expect([live, yours]).toEqual([expect.stringContaining('north'), expect.stringContaining('south')]);
});

describe('the move from a client-side apply of the same bundle', () => {
  const move = (before, after) =>
    lastStep([
      step('kubectl-apply')('kubectl-client-side-apply', before),
      step('kubectl-apply-server-side')('kubectl', after, { force: true }),
    ]);
  const env = (...names) =>
    deployment({ container: `env: [${names.map((name) => `{name: ${name}}`)}], args: [${names}]` });

  test('takes what its author dropped for an ordinary change', () => {
    const explained = move(env('A', 'B'), env('A'));
    expect([codes(explained), told(explained, 'dropped')]).toEqual([[], expect.stringContaining('`env[B]`')]);
  });

  test('still warns where the manifest is only a part of the last', () => {
    expect(codes(move(configMap('data: {a: a, b: b, c: c}'), configMap('data: {c: c}')))).toEqual([
      'migration-deletes',
    ]);
  });

  test("does not take the server's own counter for a default", () => {
    const daemons = (image) => ({ ...deployment({ image }), kind: 'DaemonSet' });
    const { verdict } = move(daemons('app:1'), daemons('app:2'));
    expect(verdict).toMatchObject({ harm: 'changed', sentence: expect.not.stringContaining('generation') });
  });
});

test.each([
  [3, []],
  [0, ['manual-edit']],
])('scaling to %i by hand, beside a manifest without replicas, gives %j', (replicas, expected) => {
  const scale = patch('kubectl-patch', `spec: {replicas: ${replicas}}`);
  expect(codes(lastStep([apply('me', deployment({})), scale, apply('me', deployment({}))]))).toEqual(expected);
});

test('a default that came with a manual edit is not called one', () => {
  const manifest = apply('me', service('ports: [{port: 80}]'));
  const { findings } = lastStep([manifest, patch('kubectl-patch', 'spec: {type: NodePort}'), manifest]);
  expect(findings.find(({ code }) => code === 'manual-edit').paths).toEqual(['.spec.type']);
});

test('fields with one short name, and clauses that read alike, are told once', () => {
  const fromPod = ['A', 'B', 'C'].map((name) => `{name: ${name}, valueFrom: {fieldRef: {fieldPath: metadata.name}}}`);
  const manifest = deployment({ container: `env: [${fromPod}]` });
  const explained = lastStep([create('them', manifest), apply('me', manifest)]);
  expect(explained.verdict.sentence).toContain('`valueFrom.fieldRef` in 3 places');
  expect(told(explained, 'equal-values').match(/has the default/g)).toHaveLength(1);
});

test("a CRD's schema changes as a whole, but the fields that it loses are named", () => {
  const [before, after] = [
    'a: {type: string}, b: {type: string}',
    'a: {type: string, enum: [x], description: y1}, c: {type: string}',
  ];
  const { verdict } = lastStep([before, after].map((fields) => apply('me', widgetCrd(`properties: {${fields}}`))));
  expect(verdict.sentence).toBe('Accepted. It would change its schema and delete `properties.b`.');
});

test('items of an atomic list are counted, not named by their positions', () => {
  const listing = (keys) => apply('me', widget(`spec: {list: [${keys}]}`));
  expect(lastStep([listing('a, b'), listing('a, c, d')]).verdict.sentence).toContain(
    'add 2 and discard 1 item of `list`',
  );
});
