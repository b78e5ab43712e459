import type { FieldSet } from '../fieldpath/field-set.ts';
import type { Type } from '../schema/type.ts';
import type { Location } from '../value/nested.ts';
import type { Value, ValueMap } from '../value/value.ts';
import type { Cluster } from './cluster.ts';
import type { Entry } from './managed-fields.ts';
import type { Cause } from './refusal.ts';

export type Subresource = 'status' | 'scale';

/** A kind of object, as the write path needs it. Built-in kinds and custom resources both provide this. */
export interface Resource {
  group: string;
  kind: string;
  plural: string;
  namespaced: boolean;
  origin: 'built-in' | 'crd' | 'inferred';
  /** Every version for which the server has a schema, by `apiVersion`. */
  versions: ReadonlyMap<string, ResourceVersion>;
  /** The object in another of `versions`. It may be a fragment of one, and gets no defaults. */
  convert(object: ValueMap, apiVersion: string): ValueMap;
  /** The object as a client of that version reads it from storage. By default: converted, then decoded. */
  read?(object: ValueMap, apiVersion: string): ValueMap;
  /** The version in which every write is prepared, validated and stored, where the others cannot hold all of it. */
  hub?: ResourceVersion;
  /** Conversion is up to a webhook, so `convert` is only a guess. */
  convertsByWebhook?: boolean;
  /** Its types were extended by fields that the live object has and the bundled schema lacks. */
  widened?: boolean;
  /** Whether a PUT creates a missing object. */
  createsOnUpdate?: boolean;
}

/** No object passed to or from these has `metadata.managedFields`. */
export interface ResourceVersion {
  apiVersion: string;
  served: boolean;
  type: Type;
  hasStatus: boolean;
  scale?: { specReplicas: readonly string[]; statusReplicas: readonly string[] };
  /** What a create is compared with: for a built-in kind, its empty Go struct. */
  empty: ValueMap;
  /**
   * The object as the server holds it after reading it: unknown fields and zero values dropped, spellings canonical,
   * defaults set, aliases and `stringData` resolved. Throws a `Refusal` for a value that cannot be read.
   * With `stored` it is read from etcd, not from a request.
   */
  decode(object: ValueMap, stored?: boolean): ValueMap;
  /** Takes the place of `decode` for the result of an apply, where the two differ. */
  decodeMerged?(object: ValueMap): ValueMap;
  /** What an update's result is compared with the live object as, where that is not `decoded` itself. */
  asCompared?(requested: ValueMap, decoded: ValueMap): ValueMap;
  /** Adds the fields that the server stores but does not show, where an owner proves that they are there. */
  withHidden?(object: ValueMap, isOwned: (...names: string[]) => boolean): ValueMap;
  /** Whether two objects are the same to the server, where that is not plain equality. */
  sameMeaning?(left: ValueMap, right: ValueMap): boolean;
  /** Built-in kinds only: where the prepared object has an empty list or map in Go, as a stored one never does. */
  emptyCollections?(write: PendingWrite): Location[];
  /** The part of a set that a write through this subresource can own or conflict on. */
  tracked(fields: FieldSet, subresource: 'status' | undefined): FieldSet;
  /**
   * What the server does after ownership is settled, such as resetting status, raising `generation` or allocating.
   * The write path itself sets `uid`, `resourceVersion` and `creationTimestamp`.
   */
  prepare(write: PendingWrite): Prepared;
  /** Checks the prepared object. The write path itself checks `metadata`. What it cannot check, it adds to `unknowns`. */
  validate(write: PendingWrite, unknowns: Unknown[]): Cause[];
}

/** A write whose owners are settled, on its way to storage. */
export interface PendingWrite {
  cluster: Cluster;
  object: ValueMap;
  /** The object before it was decoded. */
  requested: Value | undefined;
  /** Absent on a create. */
  old: ValueMap | undefined;
  /** On a create, the stored object that already has the name. */
  namesake?: ValueMap;
  subresource: 'status' | undefined;
  time: string;
}

export interface Prepared {
  object: ValueMap;
  unknowns?: readonly Unknown[];
}

/** A field of the result whose value, or way of merging, only the cluster knows. The field may be absent. */
export interface Unknown {
  location: Location;
  reason:
    | 'allocated'
    | 'conversion-webhook'
    | 'newer-than-schema'
    | 'no-crd'
    | 'needs-version'
    | 'unchecked-rule'
    | 'previous-manifest'
    | 'terraform-state'
    | 'tool-setting';
  /** For `unchecked-rule`, why the rule could not be evaluated. */
  detail?: string;
  /** For `needs-version`, the feature gate that dropped the field. The location is in the request's object. */
  gate?: string;
  /** The first version in which that gate is on by default, if any. */
  needs?: string;
}

/** An object, without `metadata.managedFields`, and its owners. */
export interface Stored {
  readonly object: Value;
  readonly entries: readonly Entry[];
  /** What storage holds, where `object` may not show all of it: it was read in another version, or by a new schema. */
  readonly persisted?: ValueMap;
  /** Set once a write has changed it. Only the cluster knows the new `resourceVersion`, so any given one is stale. */
  readonly rewritten?: boolean;
}

/** What a request says about the resource that it is for. */
export interface Lookup {
  apiVersion: string;
  subresource?: Subresource;
  body?: Value;
}

/** An object in storage, as a client of one version reads it. */
export function readAs({ resource, version }: Reading, object: ValueMap): ValueMap {
  if (resource.read) return resource.read(object, version.apiVersion);
  const converted = object.apiVersion === version.apiVersion ? object : resource.convert(object, version.apiVersion);
  return version.decode(converted, true);
}

interface Reading {
  resource: Resource;
  version: ResourceVersion;
}

// Every request on one state reads it, and so does every remedy that is tried. A `Stored` never outlives its run.
const lastReadings = new WeakMap<Stored, { version: ResourceVersion; object: ValueMap }>();

export function readStored(reading: Reading, stored: Stored): ValueMap {
  const last = lastReadings.get(stored);
  if (last?.version === reading.version) return last.object;
  const object = readAs(reading, stored.persisted ?? (stored.object as ValueMap));
  lastReadings.set(stored, { version: reading.version, object });
  return object;
}
