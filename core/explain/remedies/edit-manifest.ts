import { type FieldSet, nodeAt, setOf } from '../../fieldpath/field-set.ts';
import { fieldName, isField, type Path } from '../../fieldpath/path.ts';
import { fieldsOf } from '../../merge/fields-of.ts';
import { extract } from '../../merge/filter-children.ts';
import { locate } from '../../merge/locate.ts';
import type { Edit } from '../../text/edit-value.ts';
import { groupsOf } from '../../value/group-by.ts';
import { getIn, type Location, listIn } from '../../value/nested.ts';
import { partsOf, pathKey, type Side, uniquePaths, valueIn } from '../facts/ownership.ts';
import type { Setting } from './plan.ts';

export function bodyOf({ type, trace }: Setting): Pick<Side, 'type' | 'value'> {
  return { type, value: trace.body };
}

/** Removes fields, and with them any map or list that would be left empty, since an empty one is a claim too. */
export function removals({ type, value }: Pick<Side, 'type' | 'value'>, paths: readonly Path[]): Edit[] {
  function widen(locations: readonly Location[]): Location[] {
    const families = groupsOf(locations, (location) => JSON.stringify(location.slice(0, -1)));
    const wider = families.map((family) => {
      const parent = family[0].slice(0, -1);
      const emptied =
        parent.length > 0 &&
        new Set(family.map((location) => location.at(-1))).size === Object.keys(getIn(value, parent) ?? {}).length;
      return emptied ? [parent] : family;
    });
    return wider.some((family, index) => family !== families[index]) ? widen(wider.flat()) : [...locations];
  }
  return widen(paths.flatMap((path) => locate(type, value, path))).map((location) => ({ location, value: undefined }));
}

/** Some fields with all that is in them: the part that `preferred` has of each, or else the whole. */
export function subtrees({ type, value = null }: Side, paths: readonly Path[], preferred?: FieldSet): FieldSet {
  const all = fieldsOf(type, value);
  return setOf(
    paths.flatMap((path) => [path, ...partsOf(nodeAt(preferred, path) ?? nodeAt(all, path), () => true, path)]),
  );
}

/** Writes fields into the manifest with the values that they have in `source`, adding the parents that it lacks. */
export function copies(setting: Setting, source: Side, paths: readonly Path[], preferred?: FieldSet): Edit[] {
  const body = bodyOf(setting);
  const fragment = {
    type: source.type,
    value: extract(source.type, source.value ?? null, subtrees(source, paths, preferred)),
  };
  const outermostMissing = (path: Path): Path =>
    path.map((_, depth) => path.slice(0, depth + 1)).find((prefix) => (valueIn(body, prefix) ?? null) === null) ?? path;
  const appended = new Map<string, number>();
  return uniquePaths(paths.map(outermostMissing)).flatMap((path): Edit[] => {
    const [value, parentPath, last = ''] = [valueIn(fragment, path), path.slice(0, -1), path.at(-1)];
    const [[own], [parent]] = [locate(body.type, body.value, path), locate(body.type, body.value, parentPath)];
    if (value === undefined || !parent) return [];
    if (own || isField(last)) return [{ location: own ?? [...parent, fieldName(last)], value }];
    const position = appended.get(pathKey(parentPath)) ?? listIn(body.value, ...parent)?.length ?? 0;
    appended.set(pathKey(parentPath), position + 1);
    return [{ location: [...parent, position], value }];
  });
}
