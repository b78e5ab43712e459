import { inGroup } from '../cluster/identity.ts';
import { type Entry, ownerId, sortEntries } from '../cluster/managed-fields.ts';
import { fieldError, invalid, refusalAt } from '../cluster/refusal.ts';
import { type PendingWrite, type Resource, readAs, type Stored, type Unknown } from '../cluster/resource.ts';
import {
  withMetadata,
  withoutSystemMetadata,
  withSystemMetadataOf,
  withUniqueOwnerReferences,
} from '../cluster/system-metadata.ts';
import { validateDeletion, validateMetadata } from '../cluster/validate-metadata.ts';
import { pathsOf } from '../fieldpath/field-set.ts';
import { locate } from '../merge/locate.ts';
import { type Type, typeOfKey } from '../schema/type.ts';
import { equal } from '../value/compare.ts';
import { goQuote } from '../value/go-format.ts';
import { getIn, type Location, mapIn, stringIn, withIn } from '../value/nested.ts';
import { isList, isMap, type Value, type ValueMap } from '../value/value.ts';
import { type Endpoint, statusOnly } from './endpoint.ts';
import { LAST_APPLIED } from './last-applied.ts';
import type { Notes, Owned, Request } from './write-trace.ts';

/** Prepares, validates and stores a write whose owners are settled (`rest.BeforeCreate` and `rest.BeforeUpdate`). */
export function commit(
  endpoint: Endpoint,
  current: (Owned & Stored) | undefined,
  proposed: Owned,
  request: Request,
  notes: Notes,
  namesake?: ValueMap,
): { stored: Stored; unknowns: readonly Unknown[] } {
  const { cluster, resource } = endpoint;
  checkIdentity(resource, current, request, proposed.object);
  const inner = inStorageVersion(endpoint);
  const { version } = inner;
  const old = current && inner !== endpoint ? readAs(inner, current.persisted ?? current.object) : current?.object;
  // An apply that changes at most kubectl's annotation is not converted, so fields that its version lacks survive.
  const given =
    old && request.verb === 'apply' && equal(notes.stages.requested, current?.object)
      ? withLastAppliedOf(proposed.object, old)
      : resource.convert(proposed.object, version.apiVersion);
  const write = {
    cluster,
    old,
    namesake,
    requested: notes.stages.requested,
    subresource: statusOnly(endpoint),
    time: request.time,
  };
  const { object, unknowns: prepared = [] } = version.prepare({
    ...write,
    object: withServerMetadata(endpoint, given, old, request),
  });
  notes.stages.prepared = resource.convert(object, endpoint.version.apiVersion);
  const unknowns = [...prepared];
  refuseInvalid(inner, { ...write, object }, unknowns);

  const persisted = readAs(inner, object);
  const sorted = sortEntries(proposed.entries);
  const idle =
    current &&
    old &&
    sameButForTimes(sorted, current.entries) &&
    (sorted.every(({ time }, index) => time === current.entries[index]?.time)
      ? (version.sameMeaning ?? equal)(object, old)
      : keepsTimes(endpoint, { ...write, object }, write.subresource ? old : withoutGatedStatus(old, prepared)));
  // A custom resource is stored again without what its schema has since stopped declaring.
  const held =
    resource.origin === 'crd' && current?.persisted ? resource.convert(current.persisted, version.apiVersion) : old;
  const result = inner === endpoint ? { object: persisted } : { object: readAs(endpoint, persisted), persisted };
  return {
    stored:
      idle && equal(persisted, held)
        ? current
        : { ...result, entries: idle ? current.entries : sorted, rewritten: true },
    unknowns: stringIn(object, 'metadata', 'name')
      ? unknowns
      : [{ location: ['metadata', 'name'], reason: 'allocated' }, ...unknowns],
  };
}

function withLastAppliedOf(source: ValueMap, object: ValueMap): ValueMap {
  const text = getIn(source, LAST_APPLIED);
  return text === getIn(object, LAST_APPLIED) ? object : withIn(object, LAST_APPLIED, text);
}

function inStorageVersion(endpoint: Endpoint): Endpoint {
  const { hub } = endpoint.resource;
  return hub && hub.apiVersion !== endpoint.version.apiVersion ? { ...endpoint, version: hub } : endpoint;
}

function refuseInvalid({ resource, version }: Endpoint, write: PendingWrite, unknowns: Unknown[]): void {
  const { object, old } = write;
  const name = stringIn(object, 'metadata', 'name') ?? '';
  const named = name || stringIn(object, 'metadata', 'generateName');
  const causes = [
    ...(named
      ? []
      : [fieldError('required', ['metadata', 'name'], 'Required value: name or generateName is required')]),
    ...validateMetadata(readableMetadata(object, write.cluster.minor), ['metadata'], write.cluster.minor),
    ...(old ? validateDeletion(object.metadata, old.metadata) : []),
    ...version.validate(write, unknowns),
  ];
  if (causes.length > 0) throw invalid(resource, name, causes);
}

/** An apply leaves nulls in a custom resource's labels and annotations. Before 1.33, one of them hides its whole map. */
function readableMetadata(object: ValueMap, minor: number): Value | undefined {
  const hidden = ['labels', 'annotations'].filter(
    (key) => minor < 33 && Object.values(mapIn(object, 'metadata', key) ?? {}).includes(null),
  );
  return hidden.reduce((shown, key) => withIn(shown, ['metadata', key], undefined), object).metadata;
}

function withServerMetadata(
  { resource }: Endpoint,
  proposed: ValueMap,
  old: ValueMap | undefined,
  { namespace, time }: Request,
): ValueMap {
  const object = withMetadata(withUniqueOwnerReferences(proposed), {
    namespace: resource.namespaced ? namespace : undefined,
  });
  if (old) return withSystemMetadataOf(old, object);
  return withMetadata(withoutSystemMetadata(object), { creationTimestamp: time, resourceVersion: undefined });
}

/**
 * Whether `IgnoreManagedFieldsTimestampsTransformer` finds the object unchanged, and so puts the old times back. Before
 * 1.31 it never does for a custom resource, and to it an empty list or map differs from none, but equals any other.
 */
function keepsTimes({ cluster, version }: Endpoint, write: PendingWrite, old: ValueMap): boolean {
  const empty = cluster.minor >= 31 ? [] : version.emptyCollections?.(write);
  if (!empty?.every((location) => getIn(old, location))) return false;
  const refilled = empty.reduce((object, location) => withIn(object, location, getIn(old, location)), write.object);
  return (version.sameMeaning ?? equal)(refilled, old);
}

/** In Go the new object shares the lists of the old one's status, so what a gate drops there is no change. */
function withoutGatedStatus(old: ValueMap, unknowns: readonly Unknown[]): ValueMap {
  return unknowns
    .filter(({ gate, location }) => gate && location[0] === 'status' && location.length > 2)
    .reduce((object, { location }) => withIn(object, location, undefined), old);
}

function sameButForTimes(left: readonly Entry[], right: readonly Entry[]): boolean {
  return (
    left.length === right.length &&
    left.every((entry, index) => {
      const other = right[index] as Entry;
      return (
        ownerId(entry) === ownerId(other) && entry.apiVersion === other.apiVersion && equal(entry.fields, other.fields)
      );
    })
  );
}

/** The fields of a result that rest on an inferred type, or on what a conversion webhook does. */
export function findUncertain({ resource, version }: Endpoint, before: Stored | undefined, after: Stored): Unknown[] {
  const unknowns: Unknown[] = [];
  if (resource.origin === 'inferred' || resource.widened) {
    const reason = resource.widened ? 'newer-than-schema' : 'no-crd';
    visitInferred(version.type, after.object, [], (location) => unknowns.push({ location, reason }));
  }
  if (!resource.convertsByWebhook) return unknowns;
  const foreign = (before?.entries ?? []).filter(({ apiVersion }) => apiVersion !== version.apiVersion);
  const converted = before && stringIn(before.object, 'apiVersion') !== version.apiVersion;
  const locations = foreign
    .flatMap(({ fields }) => pathsOf(fields))
    .flatMap((path) => locate(version.type, after.object, path));
  if (converted || foreign.length > 0) locations.unshift(['apiVersion']);
  // Without the CRD, it is not known whether a webhook converts.
  const reason = resource.origin === 'crd' ? 'conversion-webhook' : 'no-crd';
  return unknowns.concat(locations.map((location) => ({ location, reason })));
}

function visitInferred(
  type: Type | undefined,
  value: Value,
  location: Location,
  found: (location: Location) => void,
): void {
  if (type?.inferred) found(location);
  if (isList(value) && type?.list && !(type.inferred && type.list.atomic)) {
    for (const [position, item] of value.entries()) visitInferred(type.list.item, item, [...location, position], found);
  } else if (isMap(value) && type?.map) {
    for (const [key, child] of Object.entries(value))
      visitInferred(typeOfKey(type.map, key), child, [...location, key], found);
  }
}

const RESOURCE_VERSION = ['metadata', 'resourceVersion'];

export function nameResource({ plural, group }: Resource, name: string): string {
  return `${inGroup(plural, group)} ${goQuote(name)}`;
}

/** Whether the request is about the stored object, and about its latest state. */
export function checkIdentity(
  resource: Resource,
  stored: Stored | undefined,
  request: Request,
  object: ValueMap,
): void {
  const [name = '', namespace, uid] = ['name', 'namespace', 'uid'].map((key) => stringIn(object, 'metadata', key));
  const [storedName = name, storedUid, storedVersion] = ['name', 'uid', 'resourceVersion'].map((key) =>
    stringIn(stored?.object, 'metadata', key),
  );
  const unfulfilled = `Operation cannot be fulfilled on ${nameResource(resource, storedName)}`;
  if (resource.namespaced && namespace && namespace !== request.namespace) {
    throw refusalAt(
      'other',
      ['metadata', 'namespace'],
      'the namespace of the provided object does not match the namespace sent on the request',
    );
  }
  if (name !== storedName)
    throw refusalAt(
      'other',
      ['metadata', 'name'],
      `the name of the object (${name}) does not match the name on the URL (${storedName})`,
    );
  const version = claimedVersion(request);
  if (!stored) {
    if (uid && request.verb === 'apply') {
      throw refusalAt(
        'stale',
        ['metadata', 'uid'],
        `${unfulfilled}: uid mismatch: the provided object specified uid ${uid}, and no existing object was found`,
      );
    }
    if (version && request.verb === 'create')
      throw refusalAt('stale', RESOURCE_VERSION, 'resourceVersion should not be set on objects to be created');
    return;
  }
  const otherUid = uid && storedUid && uid !== storedUid;
  if (otherUid && request.verb === 'update') {
    throw refusalAt(
      'stale',
      ['metadata', 'uid'],
      `${unfulfilled}: Precondition failed: UID in precondition: ${uid}, UID in object meta: ${storedUid}`,
    );
  }
  if (version && (stored.rewritten || version !== storedVersion)) {
    throw refusalAt(
      'stale',
      RESOURCE_VERSION,
      `${unfulfilled}: the object has been modified; please apply your changes to the latest version and try again`,
    );
  }
  if (otherUid) {
    const message = `metadata.uid: Invalid value: ${goQuote(uid)}: field is immutable`;
    throw invalid(resource, name, [{ code: 'stale', message, within: 'body', location: ['metadata', 'uid'] }]);
  }
}

/** The `resourceVersion` that a body insists on. `0` insists on none. */
function claimedVersion({ body }: Request): string | undefined {
  const claims = isList(body)
    ? body.map((operation) => {
        const path = stringIn(operation, 'path');
        const depth = ['', '/metadata', '/metadata/resourceVersion'].indexOf(path ?? '?');
        return depth < 0 ? undefined : stringIn(getIn(operation, ['value']), ...RESOURCE_VERSION.slice(depth));
      })
    : [stringIn(body, ...RESOURCE_VERSION)];
  return claims.findLast((claim) => claim && claim !== '0');
}
