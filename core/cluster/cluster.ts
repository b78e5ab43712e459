import { stringIn } from '../value/nested.ts';
import type { Value } from '../value/value.ts';
import { BASE_CATALOG, type Catalog } from './builtin/catalog.ts';
import { builtinResource } from './builtin/resources.ts';
import { crdResource, definesKind } from './custom/crd-resource.ts';
import { inferredResource } from './custom/inferred-resource.ts';
import { type GateName, isOnIn } from './gates.ts';
import { groupOf } from './identity.ts';
import type { Lookup, Resource, Stored } from './resource.ts';
import { DEFAULT_VERSION, minorOf } from './versions.ts';
import { widenResource } from './widen.ts';

/** A Kubernetes version with its default feature gates, and the CRDs that are installed. */
export interface Cluster {
  readonly version: string;
  /** 34 for 1.34. */
  readonly minor: number;
  readonly catalog: Catalog;
  readonly crds: readonly Value[];
  isOn(gate: GateName): boolean;
}

export function clusterOf(version = DEFAULT_VERSION, crds: readonly Value[] = []): Cluster {
  const minor = minorOf(version);
  return { version, minor, catalog: BASE_CATALOG, crds, isOn: (gate) => isOnIn(minor, gate) };
}

export function isBuiltinKind(group: string, kind: string): boolean {
  return BASE_CATALOG.versionsOf(group, kind).length > 0;
}

/** A built-in kind, else the last CRD that defines it, else what can be inferred. */
export function findResource(cluster: Cluster, kind: string, stored: Stored | undefined, request: Lookup): Resource {
  const group = groupOf(request.apiVersion);
  const builtin = builtinResource(group, kind, cluster.catalog);
  if (builtin) return stored ? widenResource(builtin, stored) : builtin;
  const crd = cluster.crds.findLast((candidate) => definesKind(candidate, group, kind));
  if (crd) return crdResource(crd);
  const inferred = inferredResource(kind, stored, request);
  // A CRD's group has a dot and is not built in. In any other group, only a live object shows that the kind exists.
  const isCustom = group.includes('.') && !cluster.catalog.hasGroup(group);
  const live = stringIn(stored?.object, 'apiVersion');
  return isCustom || (live && groupOf(live) === group) ? inferred : { ...inferred, versions: new Map() };
}
