import { describe, expect, test } from 'vitest';
import { runScenario } from '../../index.ts';
import { readValue } from '../../text/read-value.ts';

const crd = (spec: string) => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  spec: {
    group: 'example.com',
    names: { kind: 'Widget', plural: 'widgets' },
    versions: [
      {
        name: 'v1',
        storage: true,
        schema: { openAPIV3Schema: { type: 'object', properties: { spec: { type: 'object', ...readValue(spec) } } } },
      },
    ],
  },
});
const widget = (spec: string) => `apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}\nspec: ${spec}`;
const apply = (spec: string, manager = 'a') => ({ op: 'apply', manager, body: widget(spec) });
const last = (schema: string, steps, version?) =>
  runScenario({ version: 1, crds: [crd(schema)], steps, cluster: version && { version } }).steps.at(-1);
const said = (schema: string, ...steps) => last(schema, steps).message?.replace(/^.*? is invalid: /, '') ?? 'ok';

test.each([
  ['{type: string, enum: [a, b]}', 'c', 'spec.x: Unsupported value: "c": supported values: "a", "b"'],
  ['{type: string, pattern: "^a+$"}', 'b', `spec.x: Invalid value: "b": spec.x in body should match '^a+$'`],
  ['{type: string, maxLength: 2}', 'äöü', 'spec.x: Too long: may not be more than 2 bytes'],
  [
    '{type: string, format: ipv4}',
    '1.2.3.256',
    'spec.x: Invalid value: "1.2.3.256": spec.x in body must be of type ipv4: "1.2.3.256"',
  ],
  ['{type: integer, minimum: 1}', '0', 'spec.x: Invalid value: 0: spec.x in body should be greater than or equal to 1'],
  ['{type: string, pattern: "^(a+)+$"}', 'a'.repeat(5000), 'ok'],
])('%s', (schema, value, message) => expect(said(`properties: {x: ${schema}}`, apply(`{x: ${value}}`))).toBe(message));

describe('two valid manifests make an invalid object', () => {
  test("another owner's leftover breaks a one-of", () => {
    const schema =
      '{properties: {s3: {type: string}, gcs: {type: string}}, oneOf: [{required: [s3]}, {required: [gcs]}]}';
    expect(said(schema, apply('{s3: a}'), apply('{gcs: b}'))).toBe('ok');
    expect(said(schema, apply('{s3: a}', 'other'), apply('{gcs: b}'))).toMatch(/oneOf\). Found 2 valid alternatives$/);
  });

  test('a merged list grows too long', () => {
    const schema = 'properties: {x: {type: array, maxItems: 2, x-kubernetes-list-type: set, items: {type: string}}}';
    expect(said(schema, apply('{x: [a, b]}', 'other'), apply('{x: [c]}'))).toBe(
      'spec.x: Too many: 3: must have at most 2 items',
    );
  });

  test('a dropped field falls to a default that a rule forbids', () => {
    const schema = `{properties: {min: {type: integer}, max: {type: integer, default: 1}},
      x-kubernetes-validations: [{rule: "!has(self.min) || self.min <= self.max", fieldPath: .min, messageExpression: "'above ' + string(self.max)"}]}`;
    expect(said(schema, apply('{max: 5}'), apply('{min: 3}', 'other'), apply('{}'))).toBe(
      'spec.min: Invalid value: "object": above 1',
    );
  });
});

test('a transition rule compares a set whatever its order, and waits for an old value', () => {
  const schema = `properties: {x: {type: array, x-kubernetes-list-type: set, items: {type: string},
    x-kubernetes-validations: [{rule: self == oldSelf, message: is immutable}]}}`;
  expect(said(schema, apply('{x: [a, b]}'), apply('{x: [b, a]}'))).toBe('ok');
  expect(said(schema, apply('{x: [a, b]}'), apply('{x: [a]}'))).toBe('spec.x: Invalid value: "array": is immutable');
});

test('of preserved fields, a transition rule sees only the number and the shared ones', () => {
  const schema = '{x-kubernetes-preserve-unknown-fields: true, x-kubernetes-validations: [{rule: self == oldSelf}]}';
  expect(said(schema, apply('{x: a}'), apply('{z: b}'))).toBe('ok');
  expect(said(schema, apply('{x: a}'), apply('{x: b}'))).toMatch(/failed rule/);
  expect(said(schema, apply('{x: a}'), apply('{x: a, z: b}'))).toMatch(/failed rule/);
});

test('a keyed list with two different items of one key is not equal to itself', () => {
  const schema = (list) => `properties: {x: {type: array, ${list}
    items: {type: object, properties: {k: {type: string}, v: {type: string}}}}}`;
  const keyed = schema(`x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [k],
    x-kubernetes-validations: [{rule: self == oldSelf}],`);
  const steps = [
    apply('{x: [{k: a, v: a}, {k: a, v: b}]}'),
    { op: 'change-schema', crds: [crd(keyed)] },
    { op: 'merge-patch', manager: 'b', body: 'metadata: {labels: {a: a}}' },
  ];
  expect(said(schema(''), ...steps)).toMatch(/failed rule/);
});

test('a null field makes an object differ from one without it', () => {
  const schema =
    '{properties: {x: {type: string, nullable: true}}, x-kubernetes-validations: [{rule: self == oldSelf}]}';
  expect(said(schema, apply('{}'), apply('{x: null}'))).toMatch(/failed rule/);
});

test('a preserved field passes for a declared one that it replaces, but not the other way round', () => {
  const schema = `{properties: {a: {type: string}}, x-kubernetes-preserve-unknown-fields: true,
    x-kubernetes-validations: [{rule: self == oldSelf}]}`;
  expect(said(schema, apply('{a: a}'), apply('{x: a}'))).toBe('ok');
  expect(said(schema, apply('{x: a}'), apply('{a: a}'))).toMatch(/failed rule/);
});

test('before 1.34, an object with a null field is not equal to itself', () => {
  const schema =
    '{properties: {x: {type: string, nullable: true}}, x-kubernetes-validations: [{rule: self == oldSelf}]}';
  const steps = [apply('{x: null}'), apply('{x: null}', 'other')];
  expect(last(schema, steps).outcome).toBe('ok');
  expect(last(schema, steps, '1.33').message).toMatch(/failed rule/);
});

test("an embedded resource's metadata is no preserved field to a transition rule", () => {
  const schema = `{properties: {x: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}},
    x-kubernetes-validations: [{rule: self == oldSelf}]}`;
  const holding = (rest) => apply(`{x: {apiVersion: v1, kind: A, ${rest}}}`);
  expect(said(schema, holding('z: a'), holding('metadata: {labels: {a: a}}'))).toMatch(/failed rule/);
  const kindless = [holding('z: a'), apply('{x: {apiVersion: v1, kind: null, z: a}}')];
  expect(last(schema, kindless, '1.29').message).toContain('got null for schema with nullable=false evaluating rule');
});

test('the merge takes any scalar for a string with a format', () => {
  expect(said('properties: {x: {type: string, format: hostname}}', apply('{x: []}'))).toMatch(
    /\.spec\.x: expected any scalar, got &{\[]}$/,
  );
});

test('before 1.33, a null among the labels hides them all from validation', () => {
  const steps = [{ ...apply('{}'), body: widget('{}').replace('name: w', 'name: w, labels: {a b: null}') }];
  expect(last('{}', steps).message).toContain('metadata.labels: Invalid value: "a b"');
  expect(last('{}', steps, '1.32').outcome).toBe('ok');
});

describe('a write to the status, under a CRD that forbids the stored spec', () => {
  const under = (rule, status, version) => {
    const [before, after] = ['', rule].map((it) => crd(`properties: {x: {type: string, ${it}}}`));
    for (const { spec } of [before, after]) {
      spec.versions[0].subresources = { status: {} };
      spec.versions[0].schema.openAPIV3Schema.properties.status = { type: 'object' };
    }
    const write = { ...apply('{}', 'other'), subresource: 'status', body: widget(`{}\n${status}`) };
    const steps = [apply('{x: a}'), { op: 'change-schema', crds: [after] }, write];
    return runScenario({ version: 1, crds: [before], steps, cluster: { version } }).steps.at(-1).outcome;
  };

  test('is held against no schema but that of the status', () => expect(under('enum: [b]', '', '1.29')).toBe('ok'));

  test('is held against every CEL rule, until 1.33 excuses what it leaves alone', () => {
    const rule = `x-kubernetes-validations: [{rule: "self == 'b'"}]`;
    expect(under(rule, 'status: {}', '1.32')).toBe('rejected');
    expect(under(rule, 'status: {}', '1.33')).toBe('ok');
  });
});

test('an embedded resource needs a well-formed kind and API version', () => {
  const schema =
    'properties: {x: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}}';
  expect(said(schema, apply('{x: {apiVersion: a/b/c, kind: Pod}}'))).toMatch(/unexpected GroupVersion string: a.b.c$/);
  expect(said(schema, apply('{x: {apiVersion: v1, kind: /a}}'))).toMatch(/may have mixed case/);
});

test('an item of a keyed list must be an object', () => {
  const schema = `properties: {x: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [k],
    items: {type: object, properties: {k: {type: string}}}}}`;
  expect(said(schema, { ...apply('{x: [a]}'), op: 'create' })).toContain(
    'must be an object for an array of list-type map',
  );
});

test('what a new CRD forbids may stay as it is, from 1.30 on', () => {
  const schema = (rule) => `properties: {x: {type: string, ${rule}}, z: {type: string}}`;
  for (const rule of ['enum: [b]', `x-kubernetes-validations: [{rule: "self == 'b'"}]`]) {
    const history = (spec) => [apply('{x: a}'), { op: 'change-schema', crds: [crd(schema(rule))] }, apply(spec)];
    expect(last(schema(''), history('{x: a, z: b}')).outcome).toBe('ok');
    expect(last(schema(''), history('{x: c}')).outcome).toBe('rejected');
    expect(last(schema(''), history('{x: a, z: b}'), '1.29').outcome).toBe('rejected');
  }
});

test('a rule errs on a stored value whose type the CRD has since changed', () => {
  const retyped = crd(
    'properties: {x: {type: object, x-kubernetes-validations: [{rule: size(self) < 2}]}, z: {type: string}}',
  );
  const steps = [
    apply('{x: [1]}'),
    { op: 'change-schema', crds: [retyped] },
    { op: 'merge-patch', manager: 'a', body: { spec: { z: 'a' } } },
  ];
  expect(said('properties: {x: {x-kubernetes-preserve-unknown-fields: true}}', ...steps)).toContain(
    'invalid data, expected a map for the provided schema with type=object evaluating rule',
  );
});

test('a rule that cannot be evaluated, or that reads a masked value, is said at the field', () => {
  const schema = (rule) => `properties: {x: {type: string, x-kubernetes-validations: [{rule: "${rule}"}]}}`;
  const unchecked = [{ location: ['spec', 'x'], reason: 'unchecked-rule', detail: expect.any(String) }];
  expect(last(schema('self.fromTheFuture()'), [apply('{x: a}')]).unknowns).toEqual(unchecked);
  expect(last(schema("self.startsWith('a')"), [apply('{x: masked-value-1}')]).unknowns).toEqual(unchecked);
  expect(last('properties: {x: {type: string, pattern: "^a"}}', [apply('{x: masked-value-1}')]).unknowns).toEqual(
    unchecked,
  );
  expect(said(schema('self == oldSelf'), apply('{x: masked-value-1}'), apply('{x: masked-value-2}'))).toMatch(
    /failed rule/,
  );
});
