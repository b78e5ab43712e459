import type { Location } from '../value/nested.ts';
import type { ValueMap } from '../value/value.ts';
import type { Catalog } from './builtin/catalog.ts';
import { findGatedFields, type GatedField } from './builtin/gated-fields.ts';
import { structType } from './builtin/resources.ts';
import { type Cluster, clusterOf } from './cluster.ts';
import type { GateName } from './gates.ts';
import { isComparedVersion, LAST_COMPARED, minorOf, VERSIONS } from './versions.ts';
import { undeclared } from './widen.ts';

/** Which other versions have what a cluster lacks. It is empty for a field or kind that no version has. */
export interface OtherVersions {
  /** The first later version that has it, and keeps it by default. */
  needs?: string;
  /** Failing that, the last earlier version that had it. */
  until?: string;
  /** Failing `needs`, the feature gate that a cluster must turn on to keep it. */
  gate?: GateName;
}

/** Answers for locations in one object of a built-in kind. The empty location stands for the kind. */
export function otherVersionsFor(cluster: Cluster, object: ValueMap): (location: Location) => OtherVersions {
  const id = `${object.apiVersion} ${object.kind}`;
  const others = VERSIONS.filter((version) => version !== cluster.version).flatMap((version) => {
    const { catalog } = clusterOf(version);
    const struct = catalog.kinds[id]?.struct;
    return struct
      ? [{ version, catalog, struct, gated: gatesByLocation(findGatedFields(catalog, struct, object)) }]
      : [];
  });
  return (location) => {
    const having = others
      .filter(({ catalog, struct }) => declares(catalog, struct, location))
      .map(({ version, gated }) => ({
        version,
        isLater: minorOf(version) > cluster.minor,
        gate: location.map((_, depth) => gated.get(location.slice(0, depth + 1).join())).find(Boolean),
      }));
    const needs = having.find(({ isLater, gate }) => isLater && !gate)?.version;
    const last = having.at(-1);
    if (needs || !last) return needs ? { needs } : {};
    return { ...(!last.isLater && { until: last.version }), ...(last.gate && { gate: last.gate }) };
  };
}

/**
 * The fields of a manifest that only the versions after the last compared one keep, each with the first that does.
 * Where the version is only assumed, the answer rests on that assumption at these fields.
 */
export function newerFieldsOf(cluster: Cluster, manifest: ValueMap): { location: Location; needs: string }[] {
  const id = `${manifest.apiVersion} ${manifest.kind}`;
  if (isComparedVersion(cluster.version) || !cluster.catalog.kinds[id]) return [];
  const compared = clusterOf(LAST_COMPARED);
  const struct = compared.catalog.kinds[id]?.struct;
  const locations = struct
    ? [
        ...undeclared(structType(compared.catalog, struct), manifest),
        ...findGatedFields(compared.catalog, struct, manifest).map(({ location }) => location),
      ]
    : [[]];
  if (locations.length === 0) return [];
  const versionsWith = otherVersionsFor(compared, manifest);
  return locations.flatMap((location) => {
    const { needs } = versionsWith(location);
    return needs && minorOf(needs) <= cluster.minor ? [{ location, needs }] : [];
  });
}

function gatesByLocation(fields: readonly GatedField[]): Map<string, GateName> {
  return new Map(fields.map(({ gate, location }) => [location.join(), gate]));
}

function declares(catalog: Catalog, struct: string, location: Location): boolean {
  let type: string | undefined = struct;
  for (const key of location) type = type && (/^\W/.test(type) ? type.slice(2) : catalog.fieldsOf(type)[key]?.type);
  return type !== undefined;
}
