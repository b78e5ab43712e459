import { type Entry, ownerId, sortEntries } from '../cluster/managed-fields.ts';
import { fieldError, invalid } from '../cluster/refusal.ts';
import type { PendingWrite, Stored, Unknown } from '../cluster/resource.ts';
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
import { getIn, type Location, stringIn, withIn } from '../value/nested.ts';
import { isList, isMap, type Value, type ValueMap } from '../value/value.ts';
import { checkIdentity } from './check-identity.ts';
import { type Endpoint, readAs, statusOnly } from './endpoint.ts';
import { LAST_APPLIED } from './last-applied.ts';
import type { Notes, Owned, Request } from './write-trace.ts';

export interface Committed {
  stored: Stored;
  unknowns: readonly Unknown[];
}

/** What every write ends with, once ownership is settled: the kind's own rules, validation, and storage. */
export function commit(
  endpoint: Endpoint,
  current: (Owned & Stored) | undefined,
  proposed: Owned,
  request: Request,
  notes: Notes,
): Committed {
  const { resource } = endpoint;
  checkIdentity(resource, current, request, proposed.object);
  const inner = inStorageVersion(endpoint);
  const { version } = inner;
  const old = current && inner !== endpoint ? readAs(inner, current.persisted ?? current.object) : current?.object;
  // An apply that changes nothing, or only kubectl's annotation, keeps what its version cannot show.
  const given =
    old && request.verb === 'apply' && equal(notes.stages.requested, current?.object)
      ? withLastAppliedOf(proposed.object, old)
      : resource.convert(proposed.object, version.apiVersion);
  const write = { old, requested: notes.stages.requested, subresource: statusOnly(endpoint), time: request.time };
  const { object, unknowns = [] } = version.prepare({
    ...write,
    object: withServerMetadata(endpoint, given, old, request),
  });
  notes.stages.prepared = resource.convert(object, endpoint.version.apiVersion);
  refuseInvalid(inner, { ...write, object });

  const persisted = readAs(inner, object);
  const sorted = sortEntries(proposed.entries);
  // A write that would only move times does not move them, and then most often has nothing left to store.
  const idle =
    current && old && sameButForTimes(sorted, current.entries) && (version.sameMeaning ?? equal)(object, old);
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

function refuseInvalid({ resource, version }: Endpoint, write: PendingWrite): void {
  const { object, old } = write;
  const name = stringIn(object, 'metadata', 'name') ?? '';
  const named = name || stringIn(object, 'metadata', 'generateName');
  const causes = [
    ...(named
      ? []
      : [fieldError('required', ['metadata', 'name'], 'Required value: name or generateName is required')]),
    ...validateMetadata(object.metadata, ['metadata']),
    ...(old ? validateDeletion(object.metadata, old.metadata) : []),
    ...version.validate(write),
  ];
  if (causes.length > 0) throw invalid(resource, name, causes);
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
  return unknowns.concat(locations.map((location) => ({ location, reason: 'conversion-webhook' })));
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
