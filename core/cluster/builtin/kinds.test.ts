import { expect, test } from 'vitest';
import { traceScenario } from '../../scenario/run.ts';
import { apply, step, story, update, yaml } from '../../scenario/story.fixture.ts';
import { placeholder } from '../../value/placeholder.ts';
import { NEWEST_VERSION } from '../versions.ts';
import { builtinResource } from './resources.ts';

const named = (apiVersion, kind) => (rest) => ({ apiVersion, kind, metadata: { name: 'a' }, ...yaml(rest) });
const service = named('v1', 'Service');
const role = named('rbac.authorization.k8s.io/v1', 'Role');
const deployment = (container) =>
  named(
    'apps/v1',
    'Deployment',
  )(
    `spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, ${container}}]}}}`,
  );
const allocated = ({ unknowns }) => unknowns.map(({ location }) => location.join('.'));

test('decoding gives back what is already decoded by identity', () => {
  const { decode } = builtinResource('apps', 'Deployment').versions.get('apps/v1');
  const decoded = decode(deployment('image: a, resources: {limits: {cpu: 0.5}}, tty: false'));
  expect(decode(decoded)).toBe(decoded);
});

test('an address or a port that the cluster chooses stays absent, and is named at every later step', () => {
  const steps = [
    apply('one', service('spec: {type: NodePort, ports: [{port: 80}]}')),
    step('merge-patch')('two', 'metadata: {labels: {a: b}}'),
  ];
  const result = story(steps);
  expect(result.object.spec).not.toHaveProperty('clusterIP');
  expect(result.object.spec.ports).toEqual([{ port: 80, protocol: 'TCP', targetPort: 80 }]);
  expect(allocated(result)).toEqual(['spec.clusterIP', 'spec.clusterIPs', 'spec.ports.0.nodePort']);
});

test('a Service with an unknown address cannot become headless', () => {
  const ports = 'ports: [{port: 80}]';
  const { message } = story([
    apply('one', service(`spec: {${ports}}`)),
    apply('one', service(`spec: {clusterIP: None, ${ports}}`)),
  ]);
  expect(message).toContain('spec.clusterIPs[0]: Invalid value: ["None"]: may not change once set');
});

test("a Job's generated selector is marked as unknown", () => {
  const job = named(
    'batch/v1',
    'Job',
  )('spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}');
  expect(allocated(story([apply('one', job)]))).toContain(
    'spec.selector.matchLabels.batch.kubernetes.io/controller-uid',
  );
});

test('a one-of refusal points at both members', () => {
  const body = deployment('image: a, livenessProbe: {exec: {command: [a]}, tcpSocket: {port: 1}}');
  const [cause] = traceScenario({ version: 1, steps: [apply('one', body)] }).steps[0].refusal.causes;
  const probe = ['spec', 'template', 'spec', 'containers', 0, 'livenessProbe'];
  expect(cause).toMatchObject({ code: 'one-of', location: [...probe, 'tcpSocket'], related: [[...probe, 'exec']] });
});

test('an update that spells out an empty list within an atomic one takes it over', () => {
  const rule = 'apiGroups: [a], resources: [a], verbs: [get]';
  const first = apply('one', role(`rules: [{${rule}}]`));
  expect(story([first, update('two', role(`rules: [{${rule}}]`))]).owners).toEqual({ one: ['.rules'] });
  expect(story([first, update('two', role(`rules: [{${rule}, resourceNames: []}]`))]).owners).toEqual({
    two: ['.rules'],
  });
});

test.each([
  [
    'create',
    'image: 1',
    'cannot be handled as a Deployment: json: cannot unmarshal number into Go struct field Container.spec.template.spec.containers.image of type string',
  ],
  [
    'apply',
    'image: a, ports: [{containerPort: 1.5}]',
    'unable to convert unstructured object to apps/v1, Kind=Deployment: cannot convert float64 to int32',
  ],
  ['apply', 'image: a, resources: {limits: {cpu: x}}', 'quantities must match the regular expression'],
])('%s with %s is refused in the words of the server', (op, container, words) => {
  expect(story([step(op)('one', deployment(container))]).message).toContain(words);
});

test('a kind that is not built in cannot be in a built-in group', () => {
  expect(story([apply('one', named('apps/v1', 'deployment')('spec: {}'))]).message).toBe(
    'no matches for kind "deployment" in version "apps/v1"',
  );
});

test("a LimitRange's empty defaults are no change, and its other empty maps are", () => {
  const range = (rest) => named('v1', 'LimitRange')(`spec: {limits: [{type: Container, ${rest}}]}`);
  const ownersAfter = (rest) => Object.keys(story([apply('one', range('')), update('two', range(rest))]).owners);
  expect(ownersAfter('defaultRequest: {}')).toEqual(['one']);
  expect(ownersAfter('max: {}')).toEqual(['two']);
});

test("an empty list in a CRD's version is a change only in the first", () => {
  const OPEN = '{openAPIV3Schema: {type: object}}';
  const crd = (first, second) => ({
    ...yaml(`apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: boxes.a.com}`),
    spec: yaml(
      `group: a.com, scope: Cluster, names: {kind: Box, plural: boxes}, versions: [{name: v1, storage: true, schema: ${OPEN}, ${first}}, {name: v2, schema: ${OPEN}, ${second}}]`,
    ),
  });
  const keepsVersions = (changed) =>
    story([apply('one', crd('', '')), update('two', changed)]).owners.one.includes('.spec.versions');
  expect(keepsVersions(crd('', 'selectableFields: []'))).toBe(true);
  expect(keepsVersions(crd('selectableFields: []', ''))).toBe(false);
});

test('an update that leaves a quantity out of an atomic list takes the list', () => {
  const items = '[{path: a, resourceFieldRef: {containerName: a, resource: limits.cpu}}]';
  const template = named(
    'v1',
    'PodTemplate',
  )(`template: {spec: {containers: [{name: a, image: a}], volumes: [{name: v, downwardAPI: {items: ${items}}}]}}`);
  expect(story([apply('one', template), update('two', template)]).owners.two).toEqual([
    '.template.spec.volumes[name="v"].downwardAPI.items',
  ]);
});

test("a claim's dataSource mirrors a reference without its blank namespace", () => {
  const claim = named(
    'v1',
    'PersistentVolumeClaim',
  )(
    'spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1}}, dataSourceRef: {kind: PersistentVolumeClaim, name: b, namespace: ""}}',
  );
  expect(story([apply('one', claim), update('two', claim)]).outcome).toBe('ok');
});

const causesAfter = (steps, rest) => traceScenario({ version: 1, steps, ...rest }).steps.at(-1).refusal?.causes ?? [];
const CONTAINER = ['spec', 'template', 'spec', 'containers', 0];

test("one owner's request and another's limit are refused together, and the cause names both", () => {
  const causes = causesAfter([
    apply('tuner', deployment('image: a, resources: {requests: {cpu: 2}}')),
    apply('chart', deployment('image: a, resources: {limits: {cpu: 1}}')),
  ]);
  expect(causes).toMatchObject([
    {
      code: 'mismatch',
      location: [...CONTAINER, 'resources', 'requests', 'cpu'],
      related: [[...CONTAINER, 'resources', 'limits', 'cpu']],
    },
  ]);
});

test('a cause names the fields that its rule read', () => {
  const api = (rest) => ({
    ...yaml('apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: v1.a.com}'),
    spec: yaml(
      `group: a.com, version: v1, groupPriorityMinimum: 1, versionPriority: 1, service: {namespace: a, name: a}, ${rest}`,
    ),
  });
  const [cause] = causesAfter([
    apply('injector', api('caBundle: YQ==')),
    apply('chart', api('insecureSkipTLSVerify: true')),
  ]);
  expect(cause).toMatchObject({ code: 'one-of', location: ['spec', 'insecureSkipTLSVerify'] });
  expect(cause.related).toContainEqual(['spec', 'caBundle']);
});

test('an invalid value that the live object already has does not stop a write, and a new one does', () => {
  const live = deployment('image: a, imagePullPolicy: Sometimes');
  expect(causesAfter([update('one', deployment('image: b, imagePullPolicy: Sometimes'))], { live })).toEqual([]);
  const forced = { ...apply('one', deployment('image: a, imagePullPolicy: Rarely')), force: true };
  expect(causesAfter([forced], { live })).toMatchObject([{ code: 'not-allowed' }]);
});

test('a masked value passes where its format is checked', () => {
  const secret = (text) => ({
    ...named('v1', 'Secret')('type: kubernetes.io/dockerconfigjson'),
    stringData: { '.dockerconfigjson': text },
  });
  expect(causesAfter([apply('one', secret('word'))])).toMatchObject([{ code: 'malformed' }]);
  expect(causesAfter([apply('one', secret(placeholder(1)))])).toEqual([]);
});

test('what the newest version allows is not refused by an older probe', () => {
  const cluster = { version: NEWEST_VERSION };
  const body = deployment(
    'image: a, restartPolicy: Never, env: [{name: a, valueFrom: {fileKeyRef: {volumeName: v, path: a, key: a}}}]',
  );
  Object.assign(
    body.spec.template.spec,
    yaml('securityContext: {seLinuxChangePolicy: MountOption}, volumes: [{name: v}, {name: i, image: {reference: a}}]'),
  );
  expect(causesAfter([apply('one', body)], { cluster })).toEqual([]);
  expect(
    causesAfter([apply('one', { ...service('spec: {ports: [{port: 1}]}'), metadata: { name: '1a' } })], { cluster }),
  ).toEqual([]);
});
