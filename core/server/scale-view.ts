import { scaleResource } from '../cluster/builtin/resources.ts';
import { groupOf } from '../cluster/identity.ts';
import { type Entry, ownerId, sortEntries } from '../cluster/managed-fields.ts';
import { Refusal } from '../cluster/refusal.ts';
import type { ResourceVersion } from '../cluster/resource.ts';
import { difference, hasPath, setOf } from '../fieldpath/field-set.ts';
import { fieldPath, type Path } from '../fieldpath/path.ts';
import { goQuote } from '../value/go-format.ts';
import { getIn, withIn } from '../value/nested.ts';
import { isMap, type Value, type ValueMap } from '../value/value.ts';
import type { Endpoint } from './endpoint.ts';
import { ledgerOf } from './ledger.ts';
import type { Conflict, Owned } from './write-trace.ts';

const SCALE_VERSION = 'autoscaling/v1';
const REPLICAS = fieldPath('spec', 'replicas');
/** Stands for a custom resource's absent replicas. */
const UNSET = -(2 ** 31);

/** A write to `scale` goes to a Scale object, which is made from its parent and carried back (scalehandler.go). */
interface ScaleView {
  endpoint: Endpoint;
  scale: Owned;
  parentObject(scale: Value): ValueMap;
  parentEntries(scaleEntries: readonly Entry[]): Entry[];
  parentConflict(conflict: Conflict): Conflict;
}

export function viewAsScale(
  { cluster, resource, version }: Endpoint,
  paths: NonNullable<ResourceVersion['scale']>,
  parent: Owned,
): ScaleView {
  const scale = scaleResource(cluster.catalog, SCALE_VERSION);
  const scaleVersion = scale.versions.get(SCALE_VERSION) as ResourceVersion;
  const replicasIn = (apiVersion: string): Path | undefined => {
    const names =
      resource.origin === 'crd' ? resource.versions.get(apiVersion)?.scale?.specReplicas : paths.specReplicas;
    return names && fieldPath(...names);
  };
  const isKnown = ({ apiVersion }: Entry): boolean =>
    resource.origin === 'crd' ? resource.versions.has(apiVersion) : groupOf(apiVersion) === resource.group;
  const ledger = ledgerOf(parent.entries.filter(isKnown));
  const owners = [...ledger.values()].filter((entry) => hasPath(entry.fields, replicasIn(entry.apiVersion) ?? []));
  const metadata = isMap(parent.object.metadata) ? parent.object.metadata : {};
  const object = scaleVersion.decode({
    apiVersion: SCALE_VERSION,
    kind: 'Scale',
    metadata: Object.fromEntries(
      Object.entries(metadata).filter(([key]) =>
        ['name', 'namespace', 'uid', 'resourceVersion', 'creationTimestamp'].includes(key),
      ),
    ),
    spec: { replicas: getIn(parent.object, paths.specReplicas) ?? UNSET },
    status: { replicas: getIn(parent.object, paths.statusReplicas) ?? 0 },
  });

  function parentObject(scale: Value): ValueMap {
    const replicas = getIn(scale, ['spec', 'replicas']) ?? 0;
    if (replicas === UNSET)
      throw new Refusal(`the spec replicas field ${goQuote(`.${paths.specReplicas.join('.')}`)} cannot be empty`);
    return withIn(parent.object, paths.specReplicas, replicas);
  }

  // An updater's identity includes the API version, which differs between Scale and parent. So the two do not match:
  // its entry loses replicas, and if it still owns them on the Scale, it gets a second entry, without a time.
  function parentEntries(scaleEntries: readonly Entry[]): Entry[] {
    const onScale = ledgerOf(scaleEntries);
    const kept = [...ledger].flatMap(([id, entry]) => {
      if (!owners.includes(entry) || onScale.delete(id)) return [entry];
      const fields = difference(entry.fields, setOf([replicasIn(entry.apiVersion) ?? []]));
      return fields ? [{ ...entry, fields }] : [];
    });
    const fields = setOf([fieldPath(...paths.specReplicas)]);
    const added = [...onScale].filter(([, entry]) => hasPath(entry.fields, REPLICAS));
    return [
      ...kept,
      ...added.map(([id, entry]) => ({ ...entry, apiVersion: version.apiVersion, time: ledger.get(id)?.time, fields })),
    ];
  }

  function parentConflict({ owner, path }: Conflict): Conflict {
    const entry = owners.find((it) => ownerId({ ...it, apiVersion: SCALE_VERSION }) === ownerId(owner));
    const apiVersion = entry?.apiVersion ?? version.apiVersion;
    return { owner: { ...owner, apiVersion }, path: replicasIn(apiVersion) ?? path };
  }

  return {
    endpoint: { cluster, resource: scale, version: scaleVersion, subresource: 'scale' },
    scale: {
      object,
      entries: sortEntries(owners.map((entry) => ({ ...entry, apiVersion: SCALE_VERSION, fields: setOf([REPLICAS]) }))),
    },
    parentObject,
    parentEntries,
    parentConflict,
  };
}
