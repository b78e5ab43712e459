import { describe, expect, test } from 'vitest';
import { apply, force, step, story, update, yaml } from '../scenario/story.fixture.ts';

const configMap = (content, metadata = '') =>
  yaml(`apiVersion: v1, kind: ConfigMap, metadata: {name: c, ${metadata}}, ${content}`);
const mergePatch = step('merge-patch');
const pasted = ({ object, managedFields }, metadata = {}) => ({
  ...object,
  metadata: { ...object.metadata, managedFields, ...metadata },
});

describe('bookkeeping', () => {
  test('an apply that changes nothing gets no time', () => {
    const { managedFields } = story([apply('a', configMap('data: {k: v}')), apply('b', configMap('data: {k: v}'))]);
    expect(managedFields.map(({ manager, time }) => [manager, time])).toEqual([
      ['b', undefined],
      ['a', '2026-01-01T00:00:00Z'],
    ]);
  });

  test('before 1.31, an empty list makes a write count as a change, unless the server resets that part', () => {
    const node = (content) => yaml(`apiVersion: v1, kind: Node, metadata: {name: a}, ${content}`);
    const timeAfter = (content) =>
      story([apply('a', node(content)), apply('a', node(content))], { cluster: { version: '1.29' } }).managedFields[0]
        .time;
    expect(timeAfter('spec: {unschedulable: true, taints: []}')).not.toBe('2026-01-01T00:00:00Z');
    expect(timeAfter('spec: {unschedulable: true}, status: {images: []}')).toBe('2026-01-01T00:00:00Z');
  });

  test.each([
    ['ConfigMap', 'data: {}', true],
    ['ConfigMap', 'binaryData: {}', false],
    ['Secret', 'stringData: {}', true],
    ['Pod', 'spec: {containers: [{name: a, image: a}], resourceClaims: []}', true],
  ])('before 1.31, whether a %s that is applied again with %s keeps its time', (kind, rest, keeps) => {
    const write = apply('a', `apiVersion: v1, kind: ${kind}, metadata: {name: a, labels: {a: a}}, ${rest}`);
    const [{ time }] = story([write, write], { cluster: { version: '1.29' } }).managedFields;
    expect(time === '2026-01-01T00:00:00Z').toBe(keeps);
  });

  test.each([
    ['1.30', true],
    ['1.31', false],
  ])('on %s, whether a write that only empties a list keeps its time', (version, keeps) => {
    const role = (rules) =>
      apply('a', `apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: a}, rules: [${rules}]`);
    const steps = [role('{apiGroups: [a], resources: [a], verbs: [get]}'), role('')];
    const { object, managedFields } = story(steps, { cluster: { version } });
    expect(object.rules).toBeNull();
    expect(managedFields[0].time === '2026-01-01T00:00:00Z').toBe(keeps);
  });

  test('before 1.31, the annotations that carry the rest of an autoscaler make an apply in v1 count as a change', () => {
    const autoscaler = (rest) =>
      yaml(`apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {name: a}, ${rest}`);
    const write = apply('a', autoscaler('spec: {maxReplicas: 2, scaleTargetRef: {apiVersion: "", kind: A, name: a}}'));
    const report = apply('b', autoscaler('status: {currentCPUUtilizationPercentage: 50}'), { subresource: 'status' });
    const { managedFields } = story([write, report, write], { cluster: { version: '1.30' } });
    expect(managedFields.find(({ manager }) => manager === 'a').time).not.toBe('2026-01-01T00:00:00Z');
  });

  test('a gated field that a write drops from the status of a Pod does not move the time of its applier', () => {
    const pod = (rest) => yaml(`apiVersion: v1, kind: Pod, metadata: {name: a}, ${rest}`);
    const write = apply('a', pod('spec: {containers: [{name: a, image: a, resources: {requests: {}}}]}'));
    const report = mergePatch('b', 'status: {containerStatuses: [{name: a, allocatedResources: {cpu: "1"}}]}');
    const { object, managedFields } = story([write, { ...report, subresource: 'status' }, write], {
      cluster: { version: '1.31' },
    });
    expect(object.status.containerStatuses[0].allocatedResources).toBeUndefined();
    expect(managedFields[0]).toMatchObject({ manager: 'a', time: '2026-01-01T00:00:00Z' });
  });

  test('an item that is applied as {} a second time is lost, since nobody owns its key', () => {
    const body = yaml(
      'apiVersion: networking.k8s.io/v1, kind: ServiceCIDR, metadata: {name: c}, spec: {cidrs: [10.0.0.0/24]}',
    );
    const write = (conditions) => apply('b', { ...body, status: { conditions } }, { subresource: 'status' });
    const { object } = story([apply('a', body), write([{}]), write([{ type: 'c' }, {}])]);
    expect(object.status.conditions.map(({ type }) => type)).toEqual(['c']);
  });

  test('a default of zero that its applier drops is pruned, and so gives it a time, beside an owner in another version', () => {
    const level = (version, rest) =>
      yaml(
        `apiVersion: flowcontrol.apiserver.k8s.io/${version}, kind: PriorityLevelConfiguration, metadata: {name: a}, ${rest}`,
      );
    const limited = (rest) =>
      level('v1beta3', `spec: {type: Limited, limited: {limitResponse: {type: Reject}, ${rest}}}`);
    const steps = [
      apply('a', limited('lendablePercent: 0')),
      apply('b', level('v1', 'status: {conditions: [{type: a}]}'), { subresource: 'status' }),
      apply('a', limited('')),
    ];
    expect(story(steps, { cluster: { version: '1.31' } }).managedFields.at(-1).manager).toBe('a');
  });

  test('after a reset, updates go untracked and the next apply meets before-first-apply', () => {
    const steps = [
      apply('a', configMap('data: {k: v}')),
      mergePatch('b', 'metadata: {managedFields: [{}]}'),
      mergePatch('b', 'data: {k: w}'),
    ];
    expect(story(steps).owners).toEqual({});
    expect(story([...steps, apply('a', configMap('data: {k: v}'))]).message).toBe(
      'Apply failed with 1 conflict: conflict with "before-first-apply" using v1: .data.k',
    );
  });

  test('the oldest of eleven updaters become ancient-changes', () => {
    const updates = Array.from({ length: 11 }, (_, index) => mergePatch(`u${index}`, `data: {k${index}: v}`));
    expect(story([apply('a', configMap('data: {k: v}')), ...updates]).owners['ancient-changes']).toEqual([
      '.data.k0',
      '.data.k1',
    ]);
  });

  test('only the manager kubectl may take what client-side apply last wrote', () => {
    const first = step('kubectl-apply')('kubectl-client-side-apply', configMap('data: {k: v}'));
    expect(story([first, apply('other', configMap('data: {k: w}'))]).outcome).toBe('conflict');
    expect(story([first, apply('kubectl', configMap('data: {k: w}'))]).object.data).toEqual({ k: 'w' });
  });
});

describe('resourceVersion', () => {
  const live = pasted(story([apply('a', configMap('data: {k: v}'))]), { resourceVersion: '7' });
  const write = (value, version) => update('b', configMap(`data: {k: ${value}}`, `resourceVersion: "${version}"`));

  test('is current if it is the pasted one and nothing was written since', () => {
    expect(story([write('v', 7), write('w', 7)], { live }).outcome).toBe('ok');
  });

  test('is stale otherwise', () => {
    expect(story([write('w', 6)], { live }).message).toContain('the object has been modified');
    expect(story([write('w', 7), write('x', 7)], { live }).message).toContain('the object has been modified');
  });
});

test('a field newer than the schema stays, with its owner, and can be applied', () => {
  const fieldsV1 = { 'f:future': { 'k:{"id":"x"}': { '.': {}, 'f:id': {} } } };
  const live = { ...configMap('future: [{id: x}]') };
  live.metadata = {
    name: 'c',
    managedFields: [{ manager: 'a', operation: 'Apply', apiVersion: 'v1', fieldsType: 'FieldsV1', fieldsV1 }],
  };
  const kept = story([apply('b', configMap('data: {k: v}'))], { live });
  expect(kept.owners.a).toEqual(['.future[id="x"]', '.future[id="x"].id']);
  expect(kept.unknowns).toEqual([{ location: ['future'], reason: 'newer-than-schema' }]);
  expect(story([apply('b', configMap('future: [{id: z}]'))], { live }).object.future).toEqual([
    { id: 'x' },
    { id: 'z' },
  ]);
  expect(story([apply('b', configMap('typo: 1'))], { live }).message).toContain('.typo: field not declared in schema');
});

describe('a custom resource without its CRD', () => {
  const crd = yaml(`
spec:
  group: example.com
  names: {kind: Router, plural: routers}
  versions:
    - name: v1
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                selector: {type: object, x-kubernetes-map-type: atomic, additionalProperties: {type: string}}
                pools: {type: object, additionalProperties: {type: object, properties: {size: {type: integer}}}}
                tags: {type: array, x-kubernetes-list-type: set, items: {type: string}}
                routes:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [host, scheme]
                  items: {type: object, properties: {host: {type: string}, scheme: {type: string, default: tcp}, weight: {type: integer}}}
`);
  const router = (spec) => yaml(`apiVersion: example.com/v1, kind: Router, metadata: {name: r}, spec: {${spec}}`);
  const live = pasted(
    story(
      [apply('a', router('selector: {app: x}, pools: {one: {size: 1}}, tags: [p], routes: [{host: h, weight: 1}]'))],
      { crds: [crd] },
    ),
  );
  const next = force(
    'b',
    router('selector: {tier: web}, pools: {two: {size: 2}}, tags: [q], routes: [{host: h, weight: 2}]'),
  );

  test('merges as its managedFields show', () => {
    const [inferred, known] = [story([next], { live }), story([next], { live, crds: [crd] })];
    expect([inferred.object, inferred.owners]).toEqual([known.object, known.owners]);
  });

  test('says which fields rest on that', () => {
    expect(story([next], { live }).unknowns.map(({ location }) => location.join('.'))).toEqual([
      'spec.selector',
      'spec.tags',
      'spec.routes',
    ]);
  });
});

function boxesWith(properties) {
  const version = `name: v1, schema: {openAPIV3Schema: {type: object, properties: {${properties}}}}`;
  return [yaml(`spec: {group: example.com, names: {kind: Box, plural: boxes}, versions: [{${version}}]}`)];
}

test.each([
  [
    'metadata: []',
    'spec.metadata: Invalid value: []: json: cannot unmarshal array into Go value of type v1.ObjectMeta',
  ],
  ['kind: 1', 'spec.kind: Invalid value: 1: must be a string'],
])('an embedded resource with %s cannot be read', (head, message) => {
  const embedded = 'type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true';
  const crds = boxesWith(`spec: {${embedded}}`);
  const box = yaml(`apiVersion: example.com/v1, kind: Box, metadata: {name: b}, spec: {${head}}`);
  expect(story([update('a', box)], { crds }).message).toBe(
    `Box in version "v1" cannot be handled as a Box: ${message}`,
  );
});

test('kubectl is refused the keys in a custom value of the wrong type', () => {
  const crds = boxesWith('size: {type: number}');
  const body = yaml('apiVersion: example.com/v1, kind: Box, metadata: {name: b}, size: [{name: a}]');
  expect(story([{ op: 'kubectl-apply', manager: 'a', body }], { crds }).message).toContain(
    'unknown field "size[0].name"',
  );
});

test('kubectl is refused an unknown field below a map that keeps its own', () => {
  const crds = boxesWith(
    'spec: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {lid: {type: object}}}',
  );
  const box = (spec) => yaml(`apiVersion: example.com/v1, kind: Box, metadata: {name: b}, spec: {${spec}}`);
  const result = (spec) => story([{ op: 'kubectl-apply', manager: 'a', body: box(spec) }], { crds });
  expect(result('free: 1').outcome).toBe('ok');
  expect(result('lid: {free: 1}').message).toContain('unknown field "spec.lid.free"');
});

test('a stored fault does not stop a write that leaves it alone, unless it is an item without its key', () => {
  const item = 'type: object, required: [name, size], properties: {name: {type: string}, size: {type: integer}}';
  const crds = boxesWith(
    `parts: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name], items: {${item}}}`,
  );
  const labelled = (part) =>
    story([{ op: 'merge-patch', manager: 'a', body: { metadata: { labels: { a: 'b' } } } }], {
      crds,
      live: yaml(`apiVersion: example.com/v1, kind: Box, metadata: {name: b}, parts: [{${part}}]`),
    });
  expect(labelled('name: lid').outcome).toBe('ok');
  expect(labelled('size: 1').message).toContain('parts[0].name: Required value');
});

test('an item without its keys is told them in the order of its CRD', () => {
  const list =
    'type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [port, name], items: {type: object}';
  const crds = boxesWith(`ports: {${list}}`);
  const body = yaml('apiVersion: example.com/v1, kind: Box, metadata: {name: b}, ports: [{}]');
  expect(story([apply('a', body)], { crds }).message).toContain('omits all key fields ["port" "name"]');
});

test('a kubectl apply that sends nothing shows the object in its own version', () => {
  const crds = [
    yaml('spec: {group: example.com, names: {kind: Box, plural: boxes}, versions: [{name: v1}, {name: v2}]}'),
  ];
  const box = (version) => yaml(`apiVersion: example.com/${version}, kind: Box, metadata: {name: b}`);
  const unchanged = { op: 'kubectl-apply', manager: 'a', body: box('v1') };
  expect(story([unchanged, apply('b', box('v2')), unchanged], { crds }).object.apiVersion).toBe('example.com/v1');
});

test('kubectl is refused a key in a struct that has no fields', () => {
  const body = yaml(`
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: boxes.example.com}
spec: {versions: [{subresources: {status: {enabled: true}}}]}`);
  expect(story([{ op: 'kubectl-apply', manager: 'a', body }]).message).toContain(
    'unknown field "spec.versions[0].subresources.status.enabled"',
  );
});

test('a live object that cannot be read refuses each step, and nothing throws', () => {
  const live = configMap('data: {}', 'managedFields: [{manager: a}]');
  expect(story([apply('a', configMap('data: {}'))], { live }).message).toBe(
    'failed to decode managed fields: operation must be `Apply` or `Update`',
  );
});

test('a status keeps an embedded resource without a kind that cannot be read, unless it must be converted', () => {
  const embedded = 'type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true';
  const schema = `subresources: {status: {}}, schema: {openAPIV3Schema: {type: object, properties: {status: {${embedded}}}}}`;
  const versions = `[{name: v1, storage: true, ${schema}}, {name: v2, ${schema}}]`;
  const crds = [yaml(`spec: {group: example.com, names: {kind: Box, plural: boxes}, versions: ${versions}}`)];
  const box = (version, rest) => yaml(`apiVersion: example.com/${version}, kind: Box, metadata: {name: b}, ${rest}`);
  const through = (version) =>
    story([apply('a', box('v1', '')), { ...apply('b', box(version, 'status: {kind: null}')), subresource: 'status' }], {
      crds,
    });
  expect(through('v1').object.status).toEqual({});
  expect(through('v2').message).toBe('status.kind: Invalid value: null: must be a string');
});
