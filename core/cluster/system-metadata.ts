import { toGoJson } from '../value/json.ts';
import { getIn, listIn, withIn } from '../value/nested.ts';
import type { Value, ValueMap } from '../value/value.ts';

export function withMetadata(object: ValueMap, changes: Record<string, Value | undefined>): ValueMap {
  return Object.entries(changes).reduce((result, [key, value]) => withIn(result, ['metadata', key], value), object);
}

/** A create cannot choose these. */
export function withoutSystemMetadata(object: ValueMap): ValueMap {
  const keys = ['uid', 'creationTimestamp', 'deletionTimestamp', 'deletionGracePeriodSeconds', 'selfLink'];
  return withMetadata(object, Object.fromEntries(keys.map((key) => [key, undefined])));
}

/** A write cannot change these; the ones that it may leave out are kept too. */
export function withSystemMetadataOf(old: ValueMap, object: ValueMap): ValueMap {
  const kept = (key: string): Value | undefined => getIn(old, ['metadata', key]);
  const given = (key: string): Value | undefined => getIn(object, ['metadata', key]);
  return withMetadata(object, {
    uid: kept('uid'),
    resourceVersion: kept('resourceVersion'),
    generation: kept('generation'),
    creationTimestamp: kept('creationTimestamp'),
    selfLink: undefined,
    deletionTimestamp: kept('deletionTimestamp') ?? given('deletionTimestamp'),
    deletionGracePeriodSeconds: given('deletionGracePeriodSeconds') ?? kept('deletionGracePeriodSeconds'),
  });
}

/** The server drops an owner reference that repeats another exactly. */
export function withUniqueOwnerReferences(object: ValueMap): ValueMap {
  const references = listIn(object, 'metadata', 'ownerReferences') ?? [];
  const unique = new Map(references.map((reference) => [toGoJson(reference), reference]));
  return unique.size === references.length ? object : withMetadata(object, { ownerReferences: [...unique.values()] });
}
