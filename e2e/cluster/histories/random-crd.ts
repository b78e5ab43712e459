import type { FieldFacts } from '../../../core/cluster/builtin/catalog.ts';
import { listIn, mapIn, stringIn, withIn } from '../../../core/value/nested.ts';
import { isMap, type Value, type ValueMap } from '../../../core/value/value.ts';
import type { Shapes } from '../schemas/read-openapi.ts';
import type { Dice } from './dice.ts';
import { withValueRules } from './random-value-rules.ts';

const NAMES = ['a', 'b', 'c', 'd', 'e', 'f'];
const INTEGER = { type: 'integer' };
const PRESERVE = { 'x-kubernetes-preserve-unknown-fields': true };

function randomScalar(dice: Dice): ValueMap {
  const [type, fallback] = dice.pick<[string, Value]>([
    ['string', 'z'],
    ['string', ''],
    ['integer', 7],
    ['number', 0.5],
    ['boolean', true],
  ]);
  return { type, ...(dice.chance(0.2) && { default: fallback }) };
}

function randomObject(dice: Dice, depth: number, inList = false): ValueMap {
  const properties = Object.fromEntries(
    NAMES.slice(0, depth === 0 ? 6 : 1 + dice.below(3)).map((name) => [name, randomSchema(dice, depth + 1, inList)]),
  );
  return { type: 'object', properties, ...(dice.chance(0.12) && PRESERVE) };
}

function randomKeyedList(dice: Dice, depth: number, inList: boolean): ValueMap {
  const { properties } = randomObject(dice, depth, inList);
  const port = dice.pick<ValueMap | undefined>([undefined, INTEGER, { ...INTEGER, default: 1 }]);
  const items = {
    type: 'object',
    required: port && !port.default ? ['name', 'port'] : ['name'],
    properties: { ...mapIn(properties), name: { type: 'string' }, ...(port && { port }) },
  };
  return {
    type: 'array',
    maxItems: 6,
    items,
    'x-kubernetes-list-type': 'map',
    'x-kubernetes-list-map-keys': port ? ['port', 'name'] : ['name'],
  };
}

function randomSchema(dice: Dice, depth: number, inList = false): ValueMap {
  const deeper = depth < 3 ? 1 : 0;
  const maybeAtomic = dice.chance(0.25) && { 'x-kubernetes-map-type': 'atomic' };
  const schema = dice.weighted<() => ValueMap>([
    [4, () => randomScalar(dice)],
    [0.6, () => ({ 'x-kubernetes-int-or-string': true })],
    [0.6, () => PRESERVE],
    [0.6, () => ({ type: 'object', ...PRESERVE, ...maybeAtomic })],
    [0.5, () => ({ type: 'object', 'x-kubernetes-embedded-resource': true, ...PRESERVE })],
    [
      1.2,
      () => ({ type: 'array', items: { type: dice.pick(['string', 'integer']) }, 'x-kubernetes-list-type': 'set' }),
    ],
    [deeper * 1.2, () => ({ type: 'array', maxItems: 6, items: randomSchema(dice, depth + 1, true) })],
    [deeper * 2, () => randomKeyedList(dice, depth, inList)],
    [
      deeper * 1.5,
      () => ({
        type: 'object',
        maxProperties: 6,
        additionalProperties: randomSchema(dice, depth + 1, inList),
        ...maybeAtomic,
      }),
    ],
    [
      deeper * 2.5,
      () => ({
        ...randomObject(dice, depth, inList),
        ...maybeAtomic,
        ...dice.pick<ValueMap>([{}, {}, {}, { default: {} }, { required: ['a'] }]),
      }),
    ],
  ])();
  // Under two lists, the server finds a rule too costly.
  return { ...(deeper ? withValueRules(dice, schema, inList) : schema), ...(dice.chance(0.12) && { nullable: true }) };
}

/** Another schema for one field of the spec: none, a new one, or the same with another way of merging. */
function withFieldChanged(dice: Dice, version: ValueMap): ValueMap {
  const location = ['schema', 'openAPIV3Schema', 'properties', 'spec', 'properties', dice.pick(NAMES)];
  const {
    'x-kubernetes-list-type': list,
    'x-kubernetes-list-map-keys': _keys,
    'x-kubernetes-map-type': map,
    ...plain
  } = mapIn(version, ...location) ?? {};
  // What is stored may break a new rule, and then only ratcheting lets a write through.
  if (plain.type && dice.chance(0.4))
    return withIn(version, location, withValueRules(dice, mapIn(version, ...location) ?? {}, false, 1));
  // Without their keys, the items of a list could have no transition rule.
  if (list && JSON.stringify(plain.items).includes('oldSelf')) return version;
  if (list || map) return withIn(version, location, plain);
  if (plain.type === 'object') return withIn(version, location, { ...plain, 'x-kubernetes-map-type': 'atomic' });
  if (stringIn(plain, 'items', 'type') === 'string' && !mapIn(plain, 'items')?.nullable)
    return withIn(version, location, { ...plain, 'x-kubernetes-list-type': 'set' });
  if (plain.type === 'string' && Object.keys(plain).length === 1)
    return withIn(version, location, { ...plain, default: 'y' });
  // A rule of the spec may name the field, and must go on compiling.
  const spec = mapIn(version, ...location.slice(0, -2)) ?? {};
  if (['x-kubernetes-validations', 'oneOf', 'anyOf', 'allOf', 'not'].some((key) => key in spec)) return version;
  const isDropped = plain.type || plain['x-kubernetes-int-or-string'];
  return withIn(version, location, isDropped ? undefined : randomSchema(dice, 1));
}

/** The name of the printer column tells when a server has taken up a revision. */
function revised(version: ValueMap, revision: number): ValueMap {
  return {
    ...version,
    additionalPrinterColumns: [{ name: `revision-${revision}`, type: 'string', jsonPath: '.kind' }],
  };
}

export function randomCrd(dice: Dice, group: string): ValueMap {
  const [spec, status] = [0, 2].map((depth) =>
    withValueRules(dice, withIn(randomObject(dice, depth), ['properties', 'replicas'], INTEGER), false),
  );
  const subresources = {
    ...(dice.chance(0.7) && { status: {} }),
    ...(dice.chance(0.6) && { scale: { specReplicasPath: '.spec.replicas', statusReplicasPath: '.status.replicas' } }),
  };
  const openAPIV3Schema = {
    type: 'object',
    properties: { spec: spec ?? {}, status: status ?? {} },
    ...(dice.chance(0.1) && PRESERVE),
  };
  const first = revised({ name: 'v1', served: true, storage: true, subresources, schema: { openAPIV3Schema } }, 0);
  const second = { ...(dice.chance(0.5) ? withFieldChanged(dice, first) : first), name: 'v2', storage: false };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `widgets.${group}` },
    spec: {
      group,
      scope: dice.pick(['Namespaced', 'Namespaced', 'Cluster']),
      names: { plural: 'widgets', kind: 'Widget' },
      versions: dice.chance(0.5) ? [first] : [first, second],
    },
  };
}

export function versionsOfCrd(crd: ValueMap): ValueMap[] {
  return (listIn(crd, 'spec', 'versions') ?? []).filter(isMap);
}

/** The next revision of a CRD: a changed field, or without its second version. */
export function changeCrd(dice: Dice, crd: ValueMap, revision: number): ValueMap {
  const versions = versionsOfCrd(crd);
  const changed =
    versions.length > 1 && dice.chance(0.3)
      ? versions.slice(0, 1)
      : versions.map((version) => withFieldChanged(dice, version));
  return withIn(
    crd,
    ['spec', 'versions'],
    changed.map((version) => revised(version, revision)),
  );
}

/** A CRD's schemas in the form of the built-in ones, with each version as the name of its root struct. */
export function shapesOfCrd(crd: ValueMap, builtIn: Shapes): Shapes {
  const { ObjectMeta = { fields: {} }, OwnerReference = { fields: {} } } = builtIn.structs;
  const shapes: Shapes = { structs: { ObjectMeta, OwnerReference }, enums: new Map(), required: new Map() };
  const metadata = { type: 'ObjectMeta' };

  function factsOf(name: string, schema: ValueMap): FieldFacts {
    const atomic = schema['x-kubernetes-map-type'] === 'atomic';
    const keys = schema['x-kubernetes-list-type']
      ? ((schema['x-kubernetes-list-map-keys'] ?? []) as string[])
      : undefined;
    if (isMap(schema.items)) return { type: `[]${factsOf(name, schema.items).type}`, keys };
    if (isMap(schema.additionalProperties))
      return { type: `{}${factsOf(name, schema.additionalProperties).type}`, atomic };
    if (schema['x-kubernetes-int-or-string']) return { type: 'IntOrString' };
    if (schema.type !== 'object')
      return {
        type: { string: 'string', integer: 'int64', number: 'float64', boolean: 'bool' }[`${schema.type}`] ?? 'JSON',
      };
    const declared = Object.entries(mapIn(schema, 'properties') ?? {}).map(([key, held]) => [
      key,
      factsOf(`${name}.${key}`, mapIn(held) ?? {}),
    ]);
    const open = schema['x-kubernetes-preserve-unknown-fields'] ? { x: { type: 'JSON' }, y: { type: 'JSON' } } : {};
    const embedded = schema['x-kubernetes-embedded-resource']
      ? { apiVersion: { type: 'string' }, kind: { type: 'string' }, metadata }
      : undefined;
    shapes.structs[name] = { fields: { ...Object.fromEntries(declared), ...open, ...embedded } };
    shapes.required.set(name, embedded ? ['apiVersion', 'kind'] : ((schema.required ?? []) as string[]));
    return { type: name, atomic };
  }

  for (const version of versionsOfCrd(crd)) {
    const { type } = factsOf(`${version.name}`, mapIn(version, 'schema', 'openAPIV3Schema') ?? {});
    Object.assign(shapes.structs[type]?.fields ?? {}, { metadata });
  }
  return shapes;
}
