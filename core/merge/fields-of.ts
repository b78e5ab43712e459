import { type DraftNode, type FieldNode, type FieldSet, finishNode, LEAF } from '../fieldpath/field-set.ts';
import { fieldElement, type PathElement } from '../fieldpath/path.ts';
import { shapeOf, type Type, UNTYPED } from '../schema/type.ts';
import { isEmptyMap, isList, isMap, keysOf, LARGE, type Value, type ValueMap } from '../value/value.ts';
import { indexList } from './index-list.ts';

/** What applying a value claims. A declared field that only holds other fields is not itself claimed. */
export function fieldsOf(type: Type, value: Value): FieldSet {
  return fieldsAt(type, value, false, false);
}

/** A value and everything in it, as an update that adds it claims it. */
export function wholeValue(type: Type, value: Value): FieldNode {
  return fieldsAt(type, value, true, true) as FieldNode;
}

/** Whether a declared field with this value is claimed in its own right. An empty granular list is not. */
export function isClaimedItself(type: Type, value: Value): boolean {
  if (typeof value !== 'object' || value === null) return true;
  const shape = shapeOf(type, value);
  if (shape === 'list') return type.list?.atomic !== false;
  return shape === 'scalar' || type.map?.atomic !== false || isEmptyMap(value as ValueMap);
}

function fieldsAt(type: Type, value: Value, withContainers: boolean, member: boolean): FieldSet {
  let children: DraftNode | undefined;
  if (isMap(value) && type.map?.atomic === false) {
    const { fields, rest = UNTYPED } = type.map;
    const keys = keysOf(value);
    const elements: PathElement[] | undefined = keys.length >= LARGE ? [] : undefined;
    for (const key of keys) {
      const child = value[key] as Value;
      const field = fields.size > 0 ? fields.get(key) : undefined;
      let node =
        typeof child === 'object'
          ? fieldsAt(field?.type ?? rest, child, withContainers, withContainers || !field)
          : LEAF;
      if (!node && field && isClaimedItself(field.type, child)) node = LEAF;
      if (!node) continue;
      const element = field?.element ?? fieldElement(key);
      children ??= {};
      children[element] = node;
      elements?.push(element);
    }
    return finishNode(children, member, elements);
  }
  if (!isList(value) || type.list?.atomic !== false || value.length === 0) return finishNode(undefined, member);
  const { elements, duplicates } = indexList(type.list, value);
  children = {};
  for (let position = 0; position < value.length; position++) {
    const element = elements[position] as PathElement;
    children[element] = duplicates?.has(element)
      ? LEAF
      : (fieldsAt(type.list.item, value[position] as Value, withContainers, true) as FieldNode);
  }
  return finishNode(children, member, duplicates ? undefined : elements);
}
