import type { Entry } from '../../cluster/managed-fields.ts';
import { Refusal } from '../../cluster/refusal.ts';
import type { Resource } from '../../cluster/resource.ts';
import { childElements, type FieldSet, isMember, nodeAt } from '../../fieldpath/field-set.ts';
import { isField, isIndex, type Path } from '../../fieldpath/path.ts';
import { indexList } from '../../merge/index-list.ts';
import { locate, valueAt } from '../../merge/locate.ts';
import { type Type, typeOfElement, UNTYPED } from '../../schema/type.ts';
import { applyEdits, editTree } from '../../text/edit-value.ts';
import { equal } from '../../value/compare.ts';
import { getIn, stringIn } from '../../value/nested.ts';
import { isList, isMap, type Value, type ValueMap } from '../../value/value.ts';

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
const indexes = new WeakMap<readonly Entry[], Map<string, Entry[]>>();

function indexOwners(entries: readonly Entry[]): Map<string, Entry[]> {
  const known = indexes.get(entries);
  if (known) return known;
  const index = new Map<string, Entry[]>();
  const visit = (entry: Entry, node: FieldSet, path: Path): void => {
    if (!index.get(pathKey(path))?.push(entry)) index.set(pathKey(path), [entry]);
    for (const element of childElements(node)) visit(entry, node?.[element], [...path, element]);
  };
  for (const entry of entries) visit(entry, entry.fields, []);
  indexes.set(entries, index);
  return index;
}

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

/** Every value at a path: none, one, or the copies of a duplicate. */
export function copiesIn({ type, value }: TypedValue, path: Path): Value[] {
  return locate(type, value, path).map((location) => getIn(value, location) ?? null);
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.every((element, depth) => path[depth] === element);
}

/** A key for maps and sets of paths. */
export function pathKey(path: Path): string {
  return path.join('\0');
}

export function uniquePaths(paths: readonly Path[]): Path[] {
  return [...new Map(paths.map((path) => [pathKey(path), path])).values()];
}

/** The fields that the server would fill in again, with the same values, if all of `paths` were taken out. */
export function defaultsAmong(
  resource: Resource | undefined,
  { type, value }: TypedValue,
  paths: readonly Path[],
): Path[] {
  const version = resource?.versions.get(stringIn(value, 'apiVersion') ?? '');
  // List items stay in, so that every location stays valid.
  const fields = paths.flatMap((path) =>
    isField(path.at(-1))
      ? locate(type, value, path)
          .slice(0, 1)
          .map((location) => ({ path, location }))
      : [],
  );
  if (!version || fields.length === 0) return [];
  try {
    const bare = applyEdits(value, editTree(fields.map(({ location }) => ({ location, value: undefined }))));
    const refilled = version.decode(bare as ValueMap);
    return fields
      .filter(({ location }) => equal(getIn(refilled, location), getIn(value, location)))
      .map(({ path }) => path);
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}
