import { stringIn } from '../value/nested.ts';
import { isMap, type Value, type ValueMap } from '../value/value.ts';
import { Catalog, catalogOf } from './builtin/catalog.ts';
import { ALL_KINDS } from './builtin/kinds.ts';
import { withOpenApi } from './builtin/openapi.ts';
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

/** `version` is one of `VERSIONS`. An OpenAPI document among the CRDs adds to the built-in kinds. */
export function clusterOf(version = DEFAULT_VERSION, crds: readonly Value[] = []): Cluster {
  const minor = minorOf(version);
  const catalog = crds.filter(isOpenApiDocument).reduce(withDocument, catalogOf(version));
  return { version, minor, catalog, crds, isOn: (gate) => isOnIn(minor, gate) };
}

// The objects of a release share their document.
const extended = new WeakMap<ValueMap, { known: Catalog; catalog: Catalog }>();

function withDocument(known: Catalog, document: ValueMap): Catalog {
  const last = extended.get(document);
  if (last?.known === known) return last.catalog;
  const catalog = new Catalog(`1.${known.minor}`, withOpenApi(known, document));
  extended.set(document, { known, catalog });
  return catalog;
}

/** What a cluster serves at `/openapi/v2`, or at a path below `/openapi/v3`. */
export function isOpenApiDocument(value: Value | undefined): value is ValueMap {
  return isMap(value) && (value.openapi ?? value.swagger) !== undefined && isMap(value.paths);
}

/** Whether some version has the kind built in. */
export function isBuiltinKind(group: string, kind: string): boolean {
  return ALL_KINDS.some((id) => id.endsWith(` ${kind}`) && groupOf(id) === group);
}

/** A built-in kind, else the last CRD that defines it, else what can be inferred. */
export function findResource(cluster: Cluster, kind: string, stored: Stored | undefined, request: Lookup): Resource {
  const group = groupOf(request.apiVersion);
  const builtin = builtinResource(group, kind, cluster.catalog);
  if (builtin) return stored ? widenResource(builtin, stored) : builtin;
  const isBuiltinGroup = ALL_KINDS.some((id) => groupOf(id) === group);
  const crd = cluster.crds.findLast((candidate) => definesKind(candidate, group, kind));
  if (crd) return crdResource(crd);
  const inferred = inferredResource(kind, stored, request);
  // A CRD's group has a dot and is not built in. In any other group, only a live object shows that the kind exists.
  const isCustom = group.includes('.') && !isBuiltinGroup;
  const live = stringIn(stored?.object, 'apiVersion');
  return isCustom || (live && groupOf(live) === group) ? inferred : { ...inferred, versions: new Map() };
}
