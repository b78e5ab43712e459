import { type Location, mapIn, withIn } from '../value/nested.ts';
import type { ValueMap } from '../value/value.ts';
import { type Catalog, perCatalog } from './builtin/catalog.ts';
import { assign, editEach, keepItems, overlay, structsAt } from './builtin/rules/edits.ts';

interface Gate {
  /** The minor version from which it is on by default. */
  onFrom?: number;
  /** By struct, what a write loses while it is off: dotted paths with spaces between them, or what a function removes. */
  drops?: Record<string, string | ((value: ValueMap) => ValueMap)>;
}

/** Names and defaults follow pkg/features/kube_features.go. What is dropped follows each kind's `dropDisabledFields`. */
const GATES = {
  ClusterTrustBundleProjection: { drops: { VolumeProjection: 'clusterTrustBundle' } },
  ContainerRestartRules: { drops: { PodSpec: withoutRestartRules } },
  ContainerStopSignals: { drops: { Container: withoutStopSignal, EphemeralContainer: withoutStopSignal } },
  CoordinatedLeaderElection: { drops: { LeaseSpec: 'strategy preferredHolder' } },
  CRDValidationRatcheting: { onFrom: 30 },
  DeploymentReplicaSetTerminatingReplicas: {
    drops: { DeploymentStatus: 'terminatingReplicas', ReplicaSetStatus: 'terminatingReplicas' },
  },
  DRAConsumableCapacity: {
    drops: {
      AllocatedDeviceStatus: 'shareID',
      Device: 'allowMultipleAllocations',
      DeviceCapacity: 'requestPolicy',
      DeviceRequestAllocationResult: 'shareID consumedCapacity',
      DeviceSubRequest: 'capacity',
      ExactDeviceRequest: 'capacity',
    },
  },
  DRADeviceBindingConditions: {
    drops: {
      AllocationResult: 'allocationTimestamp',
      Device: 'bindsToNode bindingConditions bindingFailureConditions',
      DeviceRequestAllocationResult: 'bindingConditions bindingFailureConditions',
    },
  },
  DRADeviceTaints: { drops: { Device: 'taints' } },
  DRAExtendedResource: { drops: { DeviceClassSpec: 'extendedResourceName', PodStatus: 'extendedResourceClaimStatus' } },
  DRAPartitionableDevices: {
    drops: {
      Device: 'consumesCounters nodeName nodeSelector allNodes',
      ResourceSliceSpec: 'perDeviceNodeSelection sharedCounters',
    },
  },
  DynamicKubeletConfig: { drops: { NodeSpec: 'configSource', NodeStatus: 'config' } },
  EnvFiles: { drops: { EnvVarSource: 'fileKeyRef' } },
  HostnameOverride: { drops: { PodSpec: 'hostnameOverride' } },
  HPAConfigurableTolerance: { drops: { HPAScalingRules: 'tolerance' } },
  ImageVolume: { drops: { PodSpec: withoutImageVolumes } },
  MaxUnavailableStatefulSet: { drops: { StatefulSetUpdateStrategy: 'rollingUpdate.maxUnavailable' } },
  MutableCSINodeAllocatableCount: {
    drops: { CSIDriverSpec: 'nodeAllocatableUpdatePeriodSeconds', VolumeError: 'errorCode' },
  },
  PodCertificateRequest: { drops: { VolumeProjection: 'podCertificate' } },
  ResourceHealthStatus: { drops: { ContainerStatus: 'allocatedResourcesStatus' } },
} satisfies Record<string, Gate>;

export type GateName = keyof typeof GATES;

export function isOnIn(minor: number, name: GateName): boolean {
  return minor >= ((GATES[name] as Gate).onFrom ?? Infinity);
}

function withoutStopSignal(container: ValueMap): ValueMap {
  const rest = assign(container, { 'lifecycle.stopSignal': undefined });
  return rest === container ? container : assign(rest, { lifecycle: overlay(rest.lifecycle) });
}

/** The mounts of an image volume go with it. */
function withoutImageVolumes(spec: ValueMap): ValueMap {
  const names = structsAt(spec, 'volumes').flatMap(({ name, image }) => (image ? [name] : []));
  if (names.length === 0) return spec;
  const unmount = (container: ValueMap): ValueMap =>
    keepItems(container, 'volumeMounts', ({ name }) => !names.includes(name));
  const rest = keepItems(spec, 'volumes', ({ image }) => !image);
  return editEach(editEach(rest, 'containers', unmount), 'initContainers', unmount);
}

/** A sidecar keeps its `restartPolicy: Always`. */
function withoutRestartRules(spec: ValueMap): ValueMap {
  const strip = (value: ValueMap, list: string): ValueMap =>
    editEach(value, list, (container) => {
      const stays = list === 'ephemeralContainers' || (list !== 'containers' && container.restartPolicy === 'Always');
      return assign(container, { restartPolicyRules: undefined, ...(!stays && { restartPolicy: undefined }) });
    });
  return ['containers', 'initContainers', 'ephemeralContainers'].reduce(strip, spec);
}

/** Drops what is behind the gates that are off, unless the live object already uses that gate. */
export function dropGatedFields(catalog: Catalog, struct: string, object: ValueMap, old?: ValueMap): ValueMap {
  const uses = findUses(catalog, struct, object);
  const kept = new Set(uses.length > 0 && old ? findUses(catalog, struct, old).map(({ gate }) => gate) : []);
  return uses.reduceRight((result, { gate, location, drop }) => {
    if (kept.has(gate)) return result;
    return location.length === 0 ? drop(result) : withIn(result, location, drop(mapIn(result, ...location) ?? {}));
  }, object);
}

interface Use {
  gate: GateName;
  location: Location;
  drop(value: ValueMap): ValueMap;
}

const dropsOf = perCatalog(({ minor }, struct) =>
  (Object.keys(GATES) as GateName[]).flatMap((gate) => {
    const drop = isOnIn(minor, gate) ? undefined : (GATES[gate] as Gate).drops?.[struct];
    if (typeof drop !== 'string') return drop ? [{ gate, drop }] : [];
    const removals = Object.fromEntries(drop.split(' ').map((path) => [path, undefined]));
    return [{ gate, drop: (value: ValueMap) => assign(value, removals) }];
  }),
);

function findUses(catalog: Catalog, root: string, object: ValueMap): Use[] {
  const uses: Use[] = [];
  const search = (struct: string, value: ValueMap, location: Location): void => {
    for (const row of dropsOf(catalog, struct)) if (row.drop(value) !== value) uses.push({ ...row, location });
    catalog.forEachStruct(struct, value, (inner, held, steps) => search(inner, held, [...location, ...steps]));
  };
  search(root, object, []);
  return uses;
}
