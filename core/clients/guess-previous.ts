import type { Entry } from '../cluster/managed-fields.ts';
import { Refusal } from '../cluster/refusal.ts';
import type { Unknown } from '../cluster/resource.ts';
import {
  childElements,
  difference,
  type FieldSet,
  intersection,
  isMember,
  LEAF,
  nodeAt,
  setOf,
  union,
  withoutSubtrees,
} from '../fieldpath/field-set.ts';
import { fieldPath, isField, type Path } from '../fieldpath/path.ts';
import { compare } from '../merge/compare.ts';
import { fieldsOf } from '../merge/fields-of.ts';
import { extract, filterChildren } from '../merge/filter-children.ts';
import { locate } from '../merge/locate.ts';
import { merge } from '../merge/merge.ts';
import { validate } from '../merge/validate.ts';
import type { Type } from '../schema/type.ts';
import { isMap, type Value, type ValueMap } from '../value/value.ts';
import { type Exchange, endpointOf, type StepRequest } from './exchange.ts';

/** The manifest that a tool deployed last, as far as the live object shows it. */
export interface Guess {
  previous: ValueMap;
  /** What the tool set and the manifest lacks. It is taken to have been in the last one. */
  dropped: FieldSet;
  /** What others set and the manifest lacks. It is taken not to have been in the last one. */
  foreign: FieldSet;
  /** What others set to another value than the manifest's. The last one is taken to have had the manifest's. */
  drifted: FieldSet;
}

/**
 * Helm and Terraform keep the last manifest in a record of their own. Without that record, it is taken to be what the
 * tool's manager owns, less the defaults.
 */
export function guessPrevious(exchange: Exchange, request: StepRequest, manifest: ValueMap, live: ValueMap): Guess {
  const { version } = endpointOf(exchange, request);
  const { type } = version;
  const unchanged = { previous: manifest, dropped: undefined, foreign: undefined, drifted: undefined };
  if ([manifest, live].some((value) => validate(type, value, { allowDuplicates: true }).length > 0)) return unchanged;
  const entries = exchange.stored?.entries.filter(({ subresource }) => subresource !== 'status') ?? [];
  const ownedBy = (test: (entry: Entry) => boolean): FieldSet =>
    entries.filter(test).reduce((fields: FieldSet, entry) => union(fields, entry.fields), undefined);
  const others = ownedBy(({ manager }) => manager !== request.manager);
  const own = ownedBy(({ manager }) => manager === request.manager);

  const named = fieldsOf(type, manifest);
  let [decoded, defaulted] = [manifest, live];
  try {
    decoded = version.decode(manifest);
    // Some defaults depend on other fields, as a pull policy does on the image, so they are made from the live values.
    defaulted = version.decode(extract(type, live, named) as ValueMap);
  } catch (error) {
    if (error instanceof Refusal) return unchanged;
    throw error;
  }
  // A Secret's `stringData` is stored, and owned, as `data`.
  const aliased = manifest.stringData && !manifest.data ? setOf([fieldPath('data')]) : undefined;
  const unnamed = withoutSubtrees(difference(compare(type, defaulted, live).changed, named), aliased);
  const dropped = difference(intersection(own, unnamed), others);
  const { changed, removed } = compare(type, decoded, live);
  const differing = intersection(changed, named);
  // Where the tool has no entry, as after a restore, nothing tells drift from a change of the manifest.
  const earlier = withLiveValues(type, manifest, live, union(removed, own ? intersection(differing, own) : differing));
  const lost = extract(type, live, dropped);
  return {
    previous: (isMap(lost) ? merge(type, earlier, lost) : earlier) as ValueMap,
    dropped,
    foreign: withoutSubtrees(difference(intersection(others, unnamed), own), setOf([fieldPath('metadata')])),
    drifted: difference(intersection(differing, others), own),
  };
}

/** A manifest with the live value, or none, for each of the fields. */
function withLiveValues(type: Type, written: Value, live: Value, fields: FieldSet): Value {
  if (fields === LEAF) return live;
  return filterChildren(type, written, live, ({ type: childType, value, counterpart, element }) => {
    const below = fields?.[element];
    if (!below) return value;
    return counterpart === undefined ? undefined : (withLiveValues(childType, value, counterpart, below) ?? undefined);
  });
}

/** Marks the fields of a set as unknown. A list item is left out: whoever owns one has added it. */
export function markUnknown(
  { course, stored }: Exchange,
  type: Type,
  fields: FieldSet,
  reason: Unknown['reason'],
): void {
  const visit = (path: Path): void => {
    const node = nodeAt(fields, path);
    if (node === LEAF && isField(path.at(-1)))
      for (const location of locate(type, stored?.object, path)) course.unknowns.push({ location, reason });
    const isAdded = path.length > 0 && !isField(path.at(-1)) && isMember(node);
    if (!isAdded) for (const element of childElements(node)) visit([...path, element]);
  };
  visit([]);
}
