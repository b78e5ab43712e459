import { compareStrings } from '../value/compare.ts';
import { getIn, listIn, mapIn, stringIn } from '../value/nested.ts';
import { isMap, type Value, type ValueMap } from '../value/value.ts';
import {
  declareField,
  type Field,
  type ListType,
  type MapType,
  type ScalarKind,
  type Type,
  UNTYPED,
  UNTYPED_ATOMIC,
} from './type.ts';

/** The parts of a CRD's OpenAPI schema that bear on a write. */
export interface CrdSchema {
  type: string | undefined;
  properties: ReadonlyMap<string, CrdSchema>;
  /** `true`: any key is allowed, with no schema. */
  additional: CrdSchema | true | undefined;
  items: CrdSchema | undefined;
  required: readonly string[];
  default: Value | undefined;
  nullable: boolean;
  intOrString: boolean;
  preservesUnknown: boolean;
  embedsResource: boolean;
  listType: string | undefined;
  listKeys: readonly string[];
  atomicMap: boolean;
  /** As written, for its enums, bounds, patterns and rules. */
  source: ValueMap;
}

export function readCrdSchema(schema: ValueMap): CrdSchema {
  const { additionalProperties: additional, items } = schema;
  const strings = (key: string): string[] => (listIn(schema, key) ?? []).filter((item) => typeof item === 'string');
  const flag = (name: string): boolean => getIn(schema, [`x-kubernetes-${name}`]) === true;
  const properties = Object.entries(mapIn(schema, 'properties') ?? {});
  return {
    type: stringIn(schema, 'type'),
    properties: new Map(properties.map(([name, child]) => [name, readCrdSchema(isMap(child) ? child : {})])),
    additional: isMap(additional) ? readCrdSchema(additional) : additional === true || undefined,
    items: isMap(items) ? readCrdSchema(items) : undefined,
    required: strings('required'),
    default: schema.default ?? undefined,
    nullable: schema.nullable === true,
    intOrString: flag('int-or-string'),
    preservesUnknown: flag('preserve-unknown-fields'),
    embedsResource: flag('embedded-resource'),
    listType: stringIn(schema, 'x-kubernetes-list-type'),
    listKeys: strings('x-kubernetes-list-map-keys'),
    atomicMap: schema['x-kubernetes-map-type'] === 'atomic',
    source: schema,
  };
}

export function schemaOfKey({ properties, additional }: CrdSchema, key: string): CrdSchema | undefined {
  return properties.get(key) ?? (additional === true ? undefined : additional);
}

const SCALARS = new Map<string | undefined, ScalarKind>([
  ['string', 'string'],
  ['boolean', 'boolean'],
  ['integer', 'numeric'],
  ['number', 'numeric'],
]);

/** The fields that make a map a Kubernetes object. */
export function resourceFields(objectMeta: Type): [string, Field][] {
  return Object.entries({
    apiVersion: { scalar: 'string' },
    kind: { scalar: 'string' },
    metadata: objectMeta,
  } as const).map(([name, type]) => [name, declareField(name, type)]);
}

/** For merging, keeping unknown fields holds for everything below, though pruning starts again at each declared field. */
export function fromCrdSchema(schema: CrdSchema, objectMeta: Type, insideOpen = false): Type {
  const open = insideOpen || schema.preservesUnknown;
  const convert = (child: CrdSchema): Type => fromCrdSchema(child, objectMeta, open);

  function mapType(): MapType {
    const fields = new Map(
      [...schema.properties].map(([name, child]) => [name, declareField(name, convert(child), child.default)]),
    );
    if (schema.embedsResource) for (const [name, field] of resourceFields(objectMeta)) fields.set(name, field);
    const untyped = schema.additional || open || fields.size === 0 ? UNTYPED : undefined;
    return {
      fields,
      rest: typeof schema.additional === 'object' ? convert(schema.additional) : untyped,
      atomic: schema.atomicMap,
    };
  }

  function listType(): ListType {
    return {
      item: schema.items ? convert(schema.items) : UNTYPED_ATOMIC,
      atomic: schema.listType !== 'set' && schema.listType !== 'map',
      keys: schema.listType === 'map' ? schema.listKeys.toSorted(compareStrings) : [],
      declaredKeys: schema.listKeys,
    };
  }

  if (schema.type === 'object') return { map: mapType() };
  if (schema.type === 'array') return { list: listType() };
  // The merge knows no format of a string but `byte`, and takes any scalar for another.
  if (schema.type === 'string' && schema.source.format && schema.source.format !== 'byte') return { scalar: 'untyped' };
  const scalar = SCALARS.get(schema.type);
  return scalar ? { scalar } : { scalar: 'untyped', list: listType(), map: mapType() };
}
