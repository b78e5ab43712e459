import {
  difference,
  type FieldNode,
  type FieldSet,
  intersection,
  isMember,
  isSubset,
  LEAF,
  union,
  unionOf,
} from '../fieldpath/field-set.ts';
import type { Managers, Ownership } from '../fieldpath/managers.ts';
import { isKeyedItem } from '../fieldpath/path.ts';
import type { Type } from '../schema/type.ts';
import { groupBy } from '../value/group-by.ts';
import { isEmptyMap, isList, isMap, keysOf, type Value, type ValueMap } from '../value/value.ts';
import { type Comparison, compare } from './compare.ts';
import { fieldsOf, isClaimedItself } from './fields-of.ts';
import { type Child, filterChildren } from './filter-children.ts';
import { merge } from './merge.ts';

/** The API versions of one kind. Each manager's paths only mean something in the version in which it wrote. */
export interface Versions {
  /** The version of the write, and of the values that go in and come out. */
  readonly current: string;
  typeOf(apiVersion: string): Type;
  /** `doing` opens the message of any error. */
  convert(value: Value, apiVersion: string, doing: string): Value;
  /** The part of a set that this write can own or conflict on. */
  tracked(fields: FieldSet, apiVersion: string): FieldSet;
}

export function singleVersion(type: Type, current = ''): Versions {
  return { current, typeOf: () => type, convert: (value) => value, tracked: (fields) => fields };
}

export interface Apply {
  live: Value;
  manifest: Value;
  managers: Managers;
  manager: string;
}

export interface Applied {
  /** The manifest laid over the live value. */
  overlaid: Value;
  /** `overlaid`, without what the manager stopped applying and nobody else owns. */
  pruned: Value;
  /** By manager. Unless forced, the apply is refused if there are any. */
  conflicts: ReadonlyMap<string, FieldSet>;
  /** The owners if the apply goes through. */
  settle(): Managers;
}

/** Both values must be valid, and the manifest free of duplicates. */
export function apply(versions: Versions, { live, manifest, managers, manager }: Apply): Applied {
  const { current } = versions;
  const type = versions.typeOf(current);
  const others = new Map(managers);
  others.delete(manager);
  const claim = { fields: versions.tracked(fieldsOf(type, manifest), current), apiVersion: current, applied: true };
  const overlaid = merge(type, live, manifest);
  const pruned = prune(versions, overlaid, managers.get(manager), claim.fields, others);
  const changes = changesBetween(versions, live, pruned);

  function settle(): Managers {
    const remaining = takeFields(others, changes);
    return claim.fields ? remaining.set(manager, claim) : remaining;
  }

  return { overlaid, pruned, conflicts: findConflicts(others, changes), settle };
}

function prune(
  versions: Versions,
  overlaid: Value,
  previous: Ownership | undefined,
  claim: FieldSet,
  others: Managers,
): Value {
  if (!previous?.fields) return overlaid;
  if (isMap(overlaid) && isEmptyMap(overlaid)) return null;
  const { apiVersion: version, fields } = previous;
  // Most applies drop nothing. Only a conversion between versions could then lose a field.
  const isOneVersion = [previous, ...others.values()].every(({ apiVersion }) => apiVersion === versions.current);
  if (isOneVersion && isSubset(fields, claim) && !hasBareItem(fields)) return overlaid;
  const type = versions.typeOf(version);
  const whole = versions.convert(
    overlaid,
    version,
    'failed to prune fields: failed to convert merged object to last applied version',
  );
  let source = whole;
  let kept = withoutClaimed(type, whole, fields);
  for (const [ownerVersion, owned] of ownedByVersion(others, versions.current, version)) {
    const doing = (what: string): string =>
      `failed to prune fields: failed add back owned items: failed to convert ${what} object at version ${ownerVersion}`;
    source = versions.convert(source, ownerVersion, doing('merged'));
    kept = versions.convert(kept, ownerVersion, doing('pruned'));
    kept = withOwnedRestored(
      versions.typeOf(ownerVersion),
      source,
      kept,
      ownerVersion === versions.current ? claim : undefined,
      owned,
    );
  }
  kept = versions.convert(
    kept,
    version,
    'failed to prune fields: failed add back dangling items: failed to convert pruned object to last applied version',
  );
  return versions.convert(withoutAbandoned(type, whole, kept, fields), versions.current, 'failed to prune fields');
}

/** An item that was applied as `{}` has its keys by default. Nobody owns those, so pruning can lose the item. */
function hasBareItem(node: FieldNode): boolean {
  for (const element in node) {
    const below = node[element] as FieldNode;
    if (below === LEAF ? isKeyedItem(element) : hasBareItem(below)) return true;
  }
  return false;
}

/** What others own in each version in which anyone, the applier included, owns something. */
function ownedByVersion(others: Managers, current: string, first: string): [string, FieldSet][] {
  const groups = groupBy(
    [{ apiVersion: current, fields: undefined }, ...others.values()],
    ({ apiVersion }) => apiVersion,
  );
  return [...groups]
    .map(([apiVersion, owners]): [string, FieldSet] => [apiVersion, unionOf(owners.map(({ fields }) => fields))])
    .sort(([left], [right]) => Number(right === first) - Number(left === first));
}

// Pruning takes three passes, so that owners in other API versions can each have their say in the second:
// take away all that the applier claimed before, give back what someone claims now, and remove from the overlaid value
// what the applier claimed before and did not come back. A field that nobody claims goes only with its parent.

function withoutClaimed(type: Type, overlaid: Value, before: FieldNode): Value {
  return filterChildren(type, overlaid, undefined, (child) => {
    const claim = before[child.element];
    if (!claim) return child.value;
    return claims(claim, child) ? undefined : withoutClaimed(child.type, child.value, claim);
  });
}

/** The owners come as two sets because their union would be costly to build. */
function withOwnedRestored(
  type: Type,
  overlaid: Value,
  pruned: Value | undefined,
  applier: FieldSet,
  others: FieldSet,
): Value {
  if (overlaid === pruned || typeof overlaid !== 'object') return overlaid;
  return filterChildren(type, overlaid, pruned, (child) => {
    const own = applier?.[child.element];
    if (own && typeof child.value !== 'object') return child.value;
    const theirs = others?.[child.element];
    if (!claims(own, child) && !claims(theirs, child) && isGone(child)) return undefined;
    return child.duplicated ? child.value : withOwnedRestored(child.type, child.value, child.counterpart, own, theirs);
  });
}

function withoutAbandoned(type: Type, overlaid: Value, restored: Value | undefined, before: FieldSet): Value {
  if (overlaid === restored || !before || before === LEAF) return overlaid;
  return filterChildren(type, overlaid, restored, (child) => {
    if (child.value === child.counterpart) return child.value;
    const claim = before[child.element];
    if (claims(claim, child) && isGone(child)) return undefined;
    return child.duplicated ? child.value : withoutAbandoned(child.type, child.value, child.counterpart, claim);
  });
}

/** Claiming anything inside a declared field counts as claiming the field. */
function claims(node: FieldSet, child: Child): boolean {
  return node !== undefined && (child.declared || isMember(node));
}

function isGone({ type, value, counterpart, declared }: Child): boolean {
  if (!declared) return counterpart === undefined;
  return (counterpart === undefined || !isNoticed(type, counterpart)) && isNoticed(type, value);
}

/** Pruning overlooks a declared field that holds nothing but empty lists. */
function isNoticed(type: Type, value: Value): boolean {
  if ((isMap(value) && type.map?.fields.size === 0) || isClaimedItself(type, value)) return true;
  if (isList(value)) return value.length > 0;
  return keysOf(value as ValueMap).some((key) => {
    const field = type.map?.fields.get(key);
    return !field || isNoticed(field.type, (value as ValueMap)[key] as Value);
  });
}

/** What a write changed, as seen from an API version. */
export type Changes = (apiVersion: string) => Comparison;

function changesBetween(versions: Versions, before: Value, after: Value): Changes {
  const known = new Map<string, Comparison>();
  return (apiVersion) => {
    let comparison = known.get(apiVersion);
    if (comparison) return comparison;
    const { changed, removed } = compare(
      versions.typeOf(apiVersion),
      versions.convert(before, apiVersion, 'failed to convert old object'),
      versions.convert(after, apiVersion, 'failed to convert new object'),
    );
    comparison = { changed: versions.tracked(changed, apiVersion), removed: versions.tracked(removed, apiVersion) };
    known.set(apiVersion, comparison);
    return comparison;
  };
}

/** By manager, the fields of others that a write changes. Removing a field is no conflict. */
function findConflicts(others: Managers, changes: Changes): Map<string, FieldSet> {
  const conflicts = new Map<string, FieldSet>();
  for (const [manager, { fields, apiVersion }] of others) {
    const taken = intersection(changes(apiVersion).changed, fields);
    if (taken) conflicts.set(manager, taken);
  }
  return conflicts;
}

/** Managers lose what a write changed or removed. One that is left with nothing is dropped. */
function takeFields(others: Managers, changes: Changes): Map<string, Ownership> {
  const remaining = new Map<string, Ownership>();
  for (const [manager, ownership] of others) {
    const { changed, removed } = changes(ownership.apiVersion);
    const fields = difference(difference(ownership.fields, changed), removed);
    if (fields) remaining.set(manager, fields === ownership.fields ? ownership : { ...ownership, fields });
  }
  return remaining;
}

export interface Update {
  live: Value;
  updated: Value;
  managers: Managers;
  manager: string;
}

/** An update never conflicts. Its manager takes what it changed, and keeps what it had. Both values must be valid. */
export function update(
  versions: Versions,
  { live, updated, managers, manager }: Update,
): { managers: Managers; taken: FieldSet } {
  const changes = changesBetween(versions, live, updated);
  const taken = changes(versions.current).changed;
  const remaining = takeFields(managers, changes);
  const fields = union(remaining.get(manager)?.fields, taken);
  if (fields) remaining.set(manager, { fields, apiVersion: versions.current, applied: false });
  return { managers: remaining, taken };
}
