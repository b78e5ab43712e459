import type { Entry } from '../../cluster/managed-fields.ts';
import { Refusal } from '../../cluster/refusal.ts';
import type { Resource, ResourceVersion } from '../../cluster/resource.ts';
import { childElements, type FieldSet, isMember, nodeAt } from '../../fieldpath/field-set.ts';
import { isField, isIndex, type Path } from '../../fieldpath/path.ts';
import { indexList } from '../../merge/index-list.ts';
import { locate, valueAt } from '../../merge/locate.ts';
import { type Type, typeOfElement, UNTYPED } from '../../schema/type.ts';
import { applyEdits, type Edit, editTree } from '../../text/edit-value.ts';
import { equal } from '../../value/compare.ts';
import { getIn, type Location, stringIn } from '../../value/nested.ts';
import { isList, isMap, type Value, type ValueMap } from '../../value/value.ts';
import { pathKey } from './paths.ts';
import { remembered } from './remembered.ts';

export interface TypedValue {
  type: Type;
  value: Value | undefined;
}

/** An object, and its owners with their fields in the object's own API version. */
export interface OwnedValue extends TypedValue {
  entries: readonly Entry[];
}

export function typeAt(type: Type, path: Path): Type {
  return path.reduce<Type | undefined>(typeOfElement, type) ?? UNTYPED;
}

export function valueIn({ type, value }: TypedValue, path: Path): Value | undefined {
  return valueAt(type, value, path);
}

/** Whether a value is a scalar, or an atomic list or map. */
export function isOwnedWhole(type: Type, value: Value | undefined): boolean {
  if (isList(value)) return type.list?.atomic !== false;
  return !isMap(value) || type.map?.atomic === true;
}

/** The path under which a field is owned: its own, or that of the atomic value or duplicated item which it is in. */
export function ownedPath(object: TypedValue, path: Path): Path {
  let [type, value]: [Type | undefined, Value | undefined] = [object.type, object.value];
  for (const [depth, element] of path.entries()) {
    if (isIndex(element) || (isField(element) && type?.map?.atomic)) return path.slice(0, depth);
    if (type?.list && isList(value) && indexList(type.list, value).duplicates?.has(element))
      return path.slice(0, depth + 1);
    [type, value] = [typeOfElement(type, element), valueAt(type, value, [element])];
  }
  return path;
}

/** Those who own a field, or anything in it. */
export function ownersOf(object: OwnedValue, path: Path): Entry[] {
  const owned = ownedPath(object, path);
  const candidates =
    object.entries.length > FEW_OWNERS ? indexOwners(object.entries).get(pathKey(owned)) : object.entries;
  return candidates?.filter(({ fields }) => nodeAt(fields, owned)) ?? [];
}

/** Up to this many owners are asked one by one. */
const FEW_OWNERS = 16;

const indexOwners = remembered((entries: readonly Entry[]) => {
  const index = new Map<string, Entry[]>();
  const visit = (entry: Entry, node: FieldSet, path: Path): void => {
    if (!index.get(pathKey(path))?.push(entry)) index.set(pathKey(path), [entry]);
    for (const element of childElements(node)) visit(entry, node?.[element], [...path, element]);
  };
  for (const entry of entries) visit(entry, entry.fields, []);
  return index;
});

/**
 * A set's paths as a reader counts them: leaves, and list items with all that is in them. An item that `isOpen` is
 * looked into instead. Unlike `pathsOf`, this leaves out the maps that only hold other fields.
 */
export function partsOf(set: FieldSet, isOpen: (item: Path) => boolean = () => false, path: Path = []): Path[] {
  return childElements(set).flatMap((element) => {
    const [node, below] = [set?.[element], [...path, element]];
    const isPart = isField(element) ? childElements(node).length === 0 : isMember(node) && !isOpen(below);
    return isPart ? [below] : partsOf(node, isOpen, below);
  });
}

/** The single fields of a set, also those inside list items. */
export function leavesOf(set: FieldSet, path: Path = []): Path[] {
  return partsOf(set, () => true, path);
}

/** Every value at a path: none, one, or the copies of a duplicate. */
export function copiesIn({ type, value }: TypedValue, path: Path): Value[] {
  return locate(type, value, path).map((location) => getIn(value, location) ?? null);
}

export function versionOf(resource: Resource | undefined, object: Value | undefined): ResourceVersion | undefined {
  return resource?.versions.get(stringIn(object, 'apiVersion') ?? '');
}

export function deletions(locations: readonly Location[]): Edit[] {
  return locations.map((location) => ({ location, value: undefined }));
}

export function locateAll({ type, value }: TypedValue, paths: readonly Path[]): Location[] {
  return paths.flatMap((path) => locate(type, value, path));
}

export function withoutFields(object: TypedValue, paths: readonly Path[]): Value | undefined {
  return applyEdits(object.value, editTree(deletions(locateAll(object, paths))));
}

/** The fields that the server would fill in again, with the same values, if all of `paths` were taken out. */
export function defaultsAmong(resource: Resource | undefined, object: TypedValue, paths: readonly Path[]): Path[] {
  const version = versionOf(resource, object.value);
  // List items stay in, so that every location stays valid.
  const fields = paths.filter((path) => isField(path.at(-1)) && valueIn(object, path) !== undefined);
  if (!version || fields.length === 0) return [];
  try {
    const refilled = version.decode(withoutFields(object, fields) as ValueMap);
    return fields.filter((path) =>
      locateAll(object, [path]).every((location) => equal(getIn(refilled, location), getIn(object.value, location))),
    );
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}
