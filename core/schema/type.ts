import { fieldElement, fieldName, isField, type PathElement } from '../fieldpath/path.ts';
import { isList, isMap, type Value } from '../value/value.ts';

/** A node of the type graph, which may have cycles. An untyped value allows all three shapes. */
export interface Type {
  scalar?: ScalarKind;
  list?: ListType;
  map?: MapType;
  /** The schema's name for it, where it has one. */
  name?: string;
  /** Read off an object's `managedFields`, for want of a schema. */
  inferred?: boolean;
}

export type ScalarKind = 'string' | 'numeric' | 'boolean' | 'untyped';

/** Atomic, or else keyed by `keys`, or else, with no keys, a set. */
export interface ListType {
  item: Type;
  atomic: boolean;
  /** Sorted by name. */
  keys: readonly string[];
  /** In the schema's own order, where that may be another. */
  declaredKeys?: readonly string[];
}

export interface MapType {
  fields: ReadonlyMap<string, Field>;
  /** The type under every undeclared key. Without it, such a key is an error. */
  rest?: Type;
  /** A Go struct without fields. The merge lets any key into it, and strict decoding none. */
  fieldless?: boolean;
  atomic: boolean;
}

export interface Field {
  element: PathElement;
  type: Type;
  /** Stands in for a list key that an item leaves out. */
  default?: Value;
  /** How a strategic merge patch treats the field. */
  patch?: PatchRule;
}

export interface PatchRule {
  merge?: boolean;
  mergeKey?: string;
  retainKeys?: boolean;
  replace?: boolean;
}

export function declareField(name: string, type: Type, fallback?: Value, patch?: PatchRule): Field {
  return { element: fieldElement(name), type, default: fallback, patch };
}

/** Any value, owned as one. */
export const UNTYPED_ATOMIC: Type = { name: '__untyped_atomic_', scalar: 'untyped' };
UNTYPED_ATOMIC.list = { item: UNTYPED_ATOMIC, atomic: true, keys: [] };
UNTYPED_ATOMIC.map = { fields: new Map(), rest: UNTYPED_ATOMIC, atomic: true };

/** Any value: its maps merge by key, and its lists are atomic. */
export const UNTYPED: Type = { name: '__untyped_deduced_', scalar: 'untyped', list: UNTYPED_ATOMIC.list };
UNTYPED.map = { fields: new Map(), rest: UNTYPED, atomic: false };

export function typeOfKey(map: MapType, key: string): Type | undefined {
  return (map.fields.size > 0 ? map.fields.get(key)?.type : undefined) ?? map.rest;
}

export function typeOfElement(type: Type | undefined, element: PathElement): Type | undefined {
  if (!isField(element)) return type?.list?.item;
  return type?.map && typeOfKey(type.map, fieldName(element));
}

export type Shape = 'scalar' | 'list' | 'map';

/** The shape as which a value is merged: its own where the type allows that, else the first that the type has. */
export function shapeOf(type: Type, value: Value | undefined): Shape {
  if (isMap(value)) {
    if (type.map) return 'map';
  } else if (isList(value)) {
    if (type.list) return 'list';
  } else if (value !== null && value !== undefined && type.scalar) return 'scalar';
  if (type.map) return 'map';
  return type.scalar || !type.list ? 'scalar' : 'list';
}
