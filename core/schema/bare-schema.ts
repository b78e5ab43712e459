import { compareStrings } from '../value/compare.ts';
import { isList, isMap, type Value } from '../value/value.ts';
import { declareField, type ScalarKind, type Type, UNTYPED, UNTYPED_ATOMIC } from './type.ts';

/** structured-merge-diff's own schema format, with the name of the root type. */
export interface BareSchema {
  root: string;
  types: readonly (BareType & { name: string })[];
}

interface BareType {
  namedType?: string;
  elementRelationship?: string;
  scalar?: ScalarKind;
  list?: { elementType: BareType; elementRelationship?: string; keys?: readonly string[] };
  map?: {
    fields?: readonly { name: string; type: BareType; default?: Value }[];
    elementType?: BareType;
    elementRelationship?: string;
  };
}

const compiled = new WeakMap<BareSchema, Type>();

/** A schema object is compiled once. Throws where it names a type that it does not define. */
export function fromBareSchema(schema: BareSchema): Type {
  const type = compiled.get(schema) ?? compile(schema);
  compiled.set(schema, type);
  return type;
}

function compile({ root, types }: BareSchema): Type {
  const definitions = new Map(types.map((definition) => [definition.name, definition]));
  const built = new Map<string, Type>();

  function resolve(reference: BareType): Type {
    const { namedType: name, elementRelationship: override } = reference;
    if (name === undefined) return fill({}, reference, override);
    const id = `${override} ${name}`;
    const known = built.get(id);
    if (known) return known;
    const definition = definitions.get(name);
    if (!definition) return predefined(name);
    const type: Type = { name };
    built.set(id, type);
    return fill(type, definition, override);
  }

  function fill(type: Type, { scalar, list, map }: BareType, override: string | undefined): Type {
    type.scalar = scalar;
    type.list = list && {
      item: resolve(list.elementType),
      atomic: ((map ? undefined : override) ?? list.elementRelationship) !== 'associative',
      keys: (list.keys ?? []).toSorted(compareStrings),
      declaredKeys: list.keys,
    };
    type.map = map && {
      fields: new Map(
        map.fields?.map(({ name, ...field }) => [name, declareField(name, resolve(field.type), field.default)]),
      ),
      rest: map.elementType && resolve(map.elementType),
      atomic: (override ?? map.elementRelationship) === 'atomic',
    };
    return type;
  }

  return resolve({ namedType: root });
}

function predefined(name: string): Type {
  const type = [UNTYPED, UNTYPED_ATOMIC].find((candidate) => candidate.name === name);
  if (!type) throw new Error(`schema error: no type found matching: ${name}`);
  return type;
}

type Check = (value: Value | undefined) => boolean;

const isText: Check = (value) => typeof value === 'string';
const optional = (check: Check, value: Value | undefined): boolean => value === undefined || check(value);
const listOf =
  (check: Check): Check =>
  (value) =>
    isList(value) && value.every(check);

const isType: Check = (type) =>
  isMap(type) &&
  [type.namedType, type.scalar, type.elementRelationship].every((text) => optional(isText, text)) &&
  optional(isListType, type.list) &&
  optional(isMapType, type.map);

const isListType: Check = (list) =>
  isMap(list) && isType(list.elementType) && optional(listOf(isText), list.keys ?? undefined);
const isMapType: Check = (map) =>
  isMap(map) && optional(isType, map.elementType) && optional(listOf(isField), map.fields ?? undefined);
const isField: Check = (field) => isMap(field) && isText(field.name) && isType(field.type);
const isNamedType: Check = (type) => isMap(type) && isText(type.name) && isType(type);

// A schema may have hundreds of types, and is run many times.
const sound = new WeakSet<object>();

/** Whether a value has the shape of a `BareSchema`. Whether its names resolve shows when it is run. */
export function isBareSchema(schema: Value): boolean {
  if (!isMap(schema)) return false;
  if (!sound.has(schema) && isText(schema.root) && listOf(isNamedType)(schema.types)) sound.add(schema);
  return sound.has(schema);
}
