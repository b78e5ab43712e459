import { describe, expect, test } from 'vitest';
import { traceScenario } from '../scenario/run.ts';
import { apply, step, story, yaml } from '../scenario/story.fixture.ts';
import changes from './builtin/catalog.generated.json' with { type: 'json' };
import { innermostType } from './builtin/catalog.ts';
import { trimOpenApi } from './builtin/openapi.ts';
import { clusterOf, isBuiltinKind } from './cluster.ts';
import { GATES } from './gates.ts';
import { guessVersion } from './guess-version.ts';
import { newerFieldsOf } from './other-versions.ts';
import { NEWEST_VERSION, nearestVersion, readVersion, VERSIONS } from './versions.ts';

const deployment = (pod = '', container = '', spec = '') =>
  yaml(
    `apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {app: web}}, ${spec}
    template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: "web:1", ${container}}], ${pod}}}}`.replace(
      '\n',
      '',
    ),
  );
const on = (version, body, rest = {}) => story([apply('a', body)], { cluster: { version }, ...rest });
const causesOn = (version, steps, rest = {}) =>
  traceScenario({ version: 1, cluster: { version }, steps, ...rest }).steps.at(-1).refusal.causes;

describe('the data', () => {
  test('there is a catalog for each version, and no other', () => {
    expect(Object.keys(changes)).toEqual(VERSIONS);
    for (const version of VERSIONS) expect(changes[version]).not.toEqual({});
  });

  test('each gate drops fields that some version has', () => {
    const has = (struct, path) =>
      VERSIONS.some((version) => {
        const { catalog } = clusterOf(version);
        return path.split('.').reduce((type, key) => type && catalog.fieldsOf(innermostType(type))[key]?.type, struct);
      });
    const rows = Object.values(GATES).flatMap(({ drops = {} }) => Object.entries(drops));
    const paths = rows.flatMap(([struct, fields]) =>
      typeof fields === 'string' ? fields.split(' ').map((path) => [struct.replace('/', ''), path]) : [],
    );
    expect(paths.filter(([struct, path]) => !has(struct, path))).toEqual([]);
  });

  test('a version is read from what a server prints', () => {
    expect(['1.31', 'v1.31.4-eks-2d5f260', 'v1.31+', '31', '1.x'].map(readVersion)).toEqual([
      ...Array(3).fill('1.31'),
      undefined,
      undefined,
    ]);
    expect(['1.9', '1.31', '1.99'].map(nearestVersion)).toEqual([VERSIONS[0], '1.31', NEWEST_VERSION]);
  });
});

describe('older servers', () => {
  test('print an empty creationTimestamp in a template', () => {
    expect(on('1.33', deployment()).object.spec.template.metadata.creationTimestamp).toBeNull();
    expect(story([apply('a', deployment())]).object.spec.template.metadata).toEqual({ labels: { app: 'web' } });
  });

  test('own the parts of an Ingress port separately', () => {
    const ingress = yaml(
      'apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: i}, spec: {defaultBackend: {service: {name: s, port: {number: 80}}}}',
    );
    expect(on('1.30', ingress).owners.a).toContain('.spec.defaultBackend.service.port.number');
    expect(on('1.31', ingress).owners.a).toContain('.spec.defaultBackend.service.port');
  });

  test('lose every annotation from the last-applied text when one is null', () => {
    const body = yaml('apiVersion: v1, kind: ConfigMap, metadata: {name: c, annotations: {a: null, b: c}}');
    const annotationsOn = (version) =>
      story([step('kubectl-apply')('a', body)], { cluster: { version } }).object.metadata.annotations;
    expect([annotationsOn('1.32').b, annotationsOn('1.33').b]).toEqual([undefined, 'c']);
  });

  test('mark zero shares in flow control v1beta3, where a zero otherwise means the default', () => {
    const level = (version, shares) =>
      yaml(
        `apiVersion: flowcontrol.apiserver.k8s.io/${version}, kind: PriorityLevelConfiguration, metadata: {name: p}, spec: {type: Limited, limited: {limitResponse: {type: Reject}, ${shares}}}`,
      );
    expect(
      on('1.31', level('v1beta3', 'nominalConcurrencyShares: 0')).object.spec.limited.nominalConcurrencyShares,
    ).toBe(30);
    const steps = [apply('a', level('v1', 'nominalConcurrencyShares: 0')), apply('b', level('v1beta3', ''))];
    expect(story(steps, { cluster: { version: '1.31' } }).object).toMatchObject({
      metadata: { annotations: { 'flowcontrol.k8s.io/v1beta3-preserve-zero-concurrency-shares': '' } },
      spec: { limited: { nominalConcurrencyShares: 0 } },
    });
  });

  test("move an applier's time for an empty list, which is not stored", () => {
    const body = yaml('apiVersion: v1, kind: ConfigMap, metadata: {name: c, finalizers: []}, data: {k: v}');
    const timeOn = (version) =>
      story([apply('a', body), apply('a', body)], { cluster: { version } }).managedFields[0].time;
    expect([timeOn('1.30'), timeOn('1.31')]).toEqual(['2026-01-01T00:00:01Z', '2026-01-01T00:00:00Z']);
  });

  test('refuse a list item that lacks one of its keys', () => {
    expect(on('1.29', deployment('hostAliases: [{hostnames: [a]}]')).message).toContain('omits key field "ip"');
  });
});

describe('a field of another version', () => {
  const imageVolume = deployment(
    'volumes: [{name: m, image: {reference: "model:1"}}]',
    'volumeMounts: [{name: m, mountPath: /m}]',
  );
  const driver = yaml(
    'apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: disks.example.com}, spec: {tokenRequests: [{audience: disks}], serviceAccountTokenInSecrets: true}',
  );

  test('is kept from the version that turns its gate on', () => {
    const pod = on('1.35', imageVolume).object.spec.template.spec;
    expect(pod.volumes).toMatchObject([{ name: 'm', image: { reference: 'model:1' } }]);
    expect(pod.containers[0].volumeMounts).toHaveLength(1);
    expect(on('1.35', driver).object.spec.serviceAccountTokenInSecrets).toBe(true);
  });

  test('is dropped before that, with the version that would keep it', () => {
    const { object, unknowns } = on('1.34', imageVolume);
    expect(object.spec.template.spec.volumes).toBeUndefined();
    expect(object.spec.template.spec.containers[0].volumeMounts).toBeUndefined();
    expect(unknowns).toMatchObject(Array(2).fill({ reason: 'needs-version', gate: 'ImageVolume', needs: '1.35' }));
  });

  test('is kept where the live object shows that its gate is on', () => {
    const live = on('1.35', imageVolume).object;
    expect(
      story([step('merge-patch')('a', 'spec: {replicas: 2}')], { live }).object.spec.template.spec.volumes,
    ).toHaveLength(1);
  });

  test.each([
    ['a later field', '1.34', driver, { needs: '1.35' }],
    ['a later field that is dropped at first', '1.29', imageVolume, { needs: '1.35' }],
    [
      'a field that is alpha everywhere',
      '1.34',
      deployment('volumes: [{name: v, emptyDir: {mode: 1}}]'),
      { gate: 'EmptyDirVolumeMode' },
    ],
    [
      'a later kind',
      '1.33',
      yaml('apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: d}'),
      { needs: '1.34' },
    ],
    [
      'an API version that is gone',
      '1.34',
      yaml('apiVersion: flowcontrol.apiserver.k8s.io/v1beta3, kind: FlowSchema, metadata: {name: f}'),
      { until: '1.31' },
    ],
    ['a misspelling', '1.34', deployment('hostNetwrok: true'), {}],
  ])('the refusal of %s says what would help', (_name, version, body, expected) => {
    const [{ needs, until, gate }] = causesOn(version, [apply('a', body)]);
    expect({ needs, until, gate }).toEqual(expected);
  });

  test('is pointed out where only a version that was not compared keeps it', () => {
    expect(newerFieldsOf(clusterOf(NEWEST_VERSION), driver)).toEqual([
      { location: ['spec', 'serviceAccountTokenInSecrets'], needs: '1.35' },
    ]);
    expect(newerFieldsOf(clusterOf(NEWEST_VERSION), imageVolume)).toHaveLength(2);
    expect(newerFieldsOf(clusterOf(NEWEST_VERSION), deployment('hostUsers: false'))).toEqual([]);
  });

  test('a kind that any version has is built in', () => {
    expect(isBuiltinKind('admissionregistration.k8s.io', 'MutatingAdmissionPolicy')).toBe(true);
    expect(isBuiltinKind('example.com', 'Deployment')).toBe(false);
  });
});

describe('the version of live objects', () => {
  const liveOn = (version, body) => on(version, body).object;

  test('is the newest that could have served them all', () => {
    expect(guessVersion([liveOn('1.35', deployment())])).toEqual({ version: NEWEST_VERSION });
    const running = { ...liveOn('1.34', deployment()), status: { observedGeneration: 1 } };
    expect(guessVersion([running]).version).toBe('1.34');
    expect(guessVersion([liveOn('1.30', deployment()), running])).toEqual({
      version: '1.33',
      evidence: 'the live Deployment has `creationTimestamp: null`, which servers up to 1.33 print',
    });
  });

  test('is not shown by what a manifest, or a custom resource, carries along', () => {
    const { spec, metadata } = liveOn('1.33', deployment());
    const manifest = { ...deployment(), spec };
    const custom = { apiVersion: 'example.com/v1', kind: 'Rollout', metadata, spec };
    expect(guessVersion([manifest, custom])).toEqual({ version: NEWEST_VERSION });
  });
});

describe("a cluster's OpenAPI document", () => {
  const ref = (name) => ({ allOf: [{ $ref: `#/components/schemas/${name}` }], default: {} });
  const text = { type: 'string', description: 'Words.' };
  const documentOf = (group, kind, spec, more = {}) => {
    const gvk = { group, version: 'v1', kind };
    return {
      openapi: '3.0.0',
      paths: { [`/apis/${group}/v1/things/{name}`]: { patch: { 'x-kubernetes-group-version-kind': gvk } } },
      components: {
        schemas: {
          [`api.v1.${kind}`]: {
            'x-kubernetes-group-version-kind': [gvk],
            properties: { apiVersion: text, kind: text, metadata: ref('meta.v1.ObjectMeta'), spec },
          },
          'meta.v1.ObjectMeta': {
            properties: { name: text, creationTimestamp: text, generation: { type: 'integer' }, uid: text },
          },
          'api.v1.Unrelated': {},
          ...more,
        },
      },
    };
  };
  const zones = {
    type: 'array',
    items: ref('api.v1.Zone'),
    'x-kubernetes-list-type': 'map',
    'x-kubernetes-list-map-keys': ['name'],
  };
  const zone = { 'api.v1.Zone': { properties: { name: text, description: text } } };

  test('adds fields to a known kind, which keeps its defaults', () => {
    const whole = documentOf('storage.k8s.io', 'CSIDriver', ref('api.v1.CSIDriverSpec'), {
      'api.v1.CSIDriverSpec': { properties: { attachRequired: { type: 'boolean' }, zones } },
      ...zone,
    });
    const trimmed = trimOpenApi(whole, 'storage.k8s.io/v1', 'CSIDriver');
    expect(JSON.stringify(trimmed)).not.toMatch(/Words|Unrelated/);
    const body = (name) =>
      yaml(
        `apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: d}, spec: {zones: [{name: ${name}, description: d}]}`,
      );
    expect(story([apply('a', body('east'))]).message).toContain('.spec.zones: field not declared in schema');
    const { object, owners } = story([apply('a', body('east')), apply('b', body('west'))], { crds: [trimmed] });
    expect(object.spec).toMatchObject({ attachRequired: true, zones: [{ name: 'east' }, { name: 'west' }] });
    expect(owners.b).toContain('.spec.zones[name="west"].description');
  });

  test('defines a kind that no version has', () => {
    const whole = documentOf('routes.example.com', 'Route', ref('api.v1.RouteSpec'), {
      'api.v1.RouteSpec': { properties: { zones } },
      ...zone,
    });
    const route = (spec) =>
      yaml(`apiVersion: routes.example.com/v1, kind: Route, metadata: {name: r}, spec: {${spec}}`);
    const crds = [trimOpenApi(whole, 'routes.example.com/v1', 'Route')];
    expect(story([apply('a', route('zones: [{name: east}]'))], { crds }).owners.a).toContain(
      '.spec.zones[name="east"]',
    );
    expect(story([apply('a', route('zone: east'))], { crds }).message).toContain('field not declared in schema');
  });

  test('does not stand in for a CRD', () => {
    const whole = documentOf('example.com', 'Widget', { type: 'object', properties: { size: text } });
    expect(trimOpenApi(whole, 'example.com/v1', 'Widget')).toBeUndefined();
  });
});

test("only a failed conversion to an owner's API version is blamed on that version", () => {
  const unreadable = deployment('', 'resources: {limits: {memory: 512MB}}');
  for (const body of [unreadable, deployment('', '', 'replicas: 2.5,')])
    expect(causesOn('1.34', [apply('a', body)])).toMatchObject([{ code: 'wrong-type' }]);
});
