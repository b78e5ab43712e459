import { type DraftNode, type FieldNode, type FieldSet, finishNode } from '../fieldpath/field-set.ts';
import { fieldElement } from '../fieldpath/path.ts';
import { shapeOf, type Type, UNTYPED } from '../schema/type.ts';
import { isEmptyMap, isList, isMap, keysOf, type Value, type ValueMap } from '../value/value.ts';
import { indexList } from './index-list.ts';

/** What applying a value claims. A declared field that only holds other fields is not itself claimed. */
export function fieldsOf(type: Type, value: Value): FieldSet {
  return fieldsBelow(type, value, false);
}

/** A value and everything in it, as an update that adds it claims it. */
export function wholeValue(type: Type, value: Value): FieldNode {
  return finishNode(fieldsBelow(type, value, true), true) as FieldNode;
}

/** Whether a declared field with this value is claimed in its own right. An empty granular list is not. */
export function isClaimedItself(type: Type, value: Value): boolean {
  if (typeof value !== 'object' || value === null) return true;
  const shape = shapeOf(type, value);
  if (shape === 'list') return type.list?.atomic !== false;
  return shape === 'scalar' || type.map?.atomic !== false || isEmptyMap(value as ValueMap);
}

function fieldsBelow(type: Type, value: Value, withContainers: boolean): DraftNode | undefined {
  let children: DraftNode | undefined;
  if (isMap(value) && type.map?.atomic === false) {
    const { fields, rest = UNTYPED } = type.map;
    for (const key of keysOf(value)) {
      const child = value[key] as Value;
      const field = fields.get(key);
      const below = typeof child === 'object' ? fieldsBelow(field?.type ?? rest, child, withContainers) : undefined;
      const node = finishNode(below, withContainers || !field || (!below && isClaimedItself(field.type, child)));
      if (!node) continue;
      children ??= {};
      children[field?.element ?? fieldElement(key)] = node;
    }
  } else if (isList(value) && type.list?.atomic === false && value.length > 0) {
    const { elements, duplicates } = indexList(type.list, value);
    children = {};
    for (let position = 0; position < value.length; position++) {
      const element = elements[position] as string;
      const below = duplicates?.has(element)
        ? undefined
        : fieldsBelow(type.list.item, value[position] as Value, withContainers);
      children[element] = finishNode(below, true) as FieldNode;
    }
  }
  return children;
}
