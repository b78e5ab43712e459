import { fieldElement, indexElement, isField, isIndex, type Path, type PathElement } from '../fieldpath/path.ts';
import { type Type, typeOfElement } from '../schema/type.ts';
import { getIn, type Location } from '../value/nested.ts';
import { getKey, isList, isMap, type Value } from '../value/value.ts';
import { indexList } from './index-list.ts';

/** Where a path stands in a value: nowhere, once, or once for each copy of a duplicate. */
export function locate(type: Type | undefined, value: Value | undefined, path: Path): Location[] {
  if (value === undefined) return [];
  const [element, ...rest] = path;
  if (element === undefined) return [[]];
  return keysFor(type, value, element).flatMap((key) =>
    locate(typeOfElement(type, element), getIn(value, [key]), rest).map((location) => [key, ...location]),
  );
}

/** The value at a path; of duplicates, the first copy. */
export function valueAt(type: Type | undefined, value: Value | undefined, path: Path): Value | undefined {
  let [currentType, current] = [type, value];
  for (const element of path) {
    const [key] = current === undefined ? [] : keysFor(currentType, current, element);
    if (key === undefined) return undefined;
    current = getIn(current, [key]);
    currentType = typeOfElement(currentType, element);
  }
  return current;
}

/** The path of a location. Items of an atomic list are named by position. */
export function pathAt(type: Type | undefined, value: Value | undefined, location: Location): Path {
  const [key, ...rest] = location;
  if (key === undefined) return [];
  const element = typeof key === 'string' ? fieldElement(key) : itemAt(type, value, key);
  return [element, ...pathAt(typeOfElement(type, element), getIn(value, [key]), rest)];
}

function itemAt(type: Type | undefined, list: Value | undefined, position: number): PathElement {
  const named =
    isList(list) && type?.list?.atomic === false ? indexList(type.list, list).elements[position] : undefined;
  return named ?? indexElement(position);
}

function keysFor(type: Type | undefined, value: Value, element: PathElement): readonly (string | number)[] {
  const content = element.slice(2);
  if (isField(element)) return isMap(value) && getKey(value, content) !== undefined ? [content] : [];
  if (isIndex(element)) return [Number(content)];
  if (!isList(value) || !type?.list) return [];
  const { positions, duplicates } = indexList(type.list, value);
  const position = positions.get(element);
  return duplicates?.get(element) ?? (position === undefined ? [] : [position]);
}
