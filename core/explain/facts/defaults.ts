import { Refusal } from '../../cluster/refusal.ts';
import type { Resource } from '../../cluster/resource.ts';
import { isField, type Path } from '../../fieldpath/path.ts';
import { locate } from '../../merge/locate.ts';
import { applyEdits, editTree } from '../../text/edit-value.ts';
import { equal } from '../../value/compare.ts';
import { getIn, stringIn } from '../../value/nested.ts';
import type { ValueMap } from '../../value/value.ts';
import type { Side } from './ownership.ts';

/** The fields that the server would fill in again, with the same values, if all of `paths` were taken out. */
export function defaultsAmong(resource: Resource | undefined, { type, value }: Side, paths: readonly Path[]): Path[] {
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
