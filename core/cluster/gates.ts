import { getIn, type Location, listIn, mapIn } from '../value/nested.ts';
import type { Value, ValueMap } from '../value/value.ts';

/** Dotted paths with spaces between them, or a function that finds the locations. */
type GatedFields = string | ((struct: ValueMap, minor: number) => Location[]);

export interface Gate {
  /** The minor version from which it is on by default. */
  onFrom?: number;
  /** By struct, what a write loses while it is off. After a `/`, only where the struct is the whole object. */
  drops?: Record<string, GatedFields>;
  /** The version that brought the gate, where an older one has the fields and does not drop them. */
  since?: number;
  /** An update keeps the fields. */
  onlyOnCreate?: boolean;
  /** Takes the place of a dropped value. */
  leaves?: Value;
}

const inContainers = (fields: GatedFields): Gate['drops'] => ({ Container: fields, EphemeralContainer: fields });

/** Names and defaults follow pkg/features/kube_features.go. What is dropped follows each kind's `dropDisabledFields`. */
const TABLE = {
  AtomicWriteVolumeUserFields: {
    drops: {
      ClusterTrustBundleProjection: 'user',
      ConfigMapVolumeSource: 'defaultUser',
      DownwardAPIVolumeFile: 'user',
      DownwardAPIVolumeSource: 'defaultUser',
      KeyToPath: 'user',
      PodCertificateProjection: 'user',
      ProjectedVolumeSource: 'defaultUser',
      SecretVolumeSource: 'defaultUser',
      ServiceAccountTokenProjection: 'user',
    },
  },
  ClusterTrustBundleProjection: { onFrom: 37, drops: { VolumeProjection: 'clusterTrustBundle' } },
  ContainerRestartRules: { since: 34, onFrom: 35, drops: { PodSpec: restartRules } },
  ContainerStopSignals: { drops: inContainers(stopSignal) },
  CoordinatedLeaderElection: { drops: { LeaseSpec: 'strategy preferredHolder' } },
  CRDObservedGenerationTracking: {
    onFrom: 36,
    drops: {
      CustomResourceDefinitionCondition: 'observedGeneration',
      CustomResourceDefinitionStatus: 'observedGeneration',
    },
  },
  CRDValidationRatcheting: { onFrom: 30, drops: { ValidationRule: 'optionalOldSelf' } },
  CSIVolumeHealth: {
    drops: { CSINodeStatus: 'storageHealth', PersistentVolumeClaimStatus: 'healthStatus', PodStatus: 'volumeHealth' },
  },
  CustomResourceFieldSelectors: { onFrom: 31, drops: { CustomResourceDefinitionVersion: 'selectableFields' } },
  DeploymentReplicaSetTerminatingReplicas: {
    onFrom: 35,
    drops: { DeploymentStatus: 'terminatingReplicas', ReplicaSetStatus: 'terminatingReplicas' },
  },
  DRAConsumableCapacity: {
    onFrom: 36,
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
    onFrom: 36,
    drops: {
      AllocationResult: 'allocationTimestamp',
      Device: 'bindsToNode bindingConditions bindingFailureConditions',
      DeviceRequestAllocationResult: 'bindingConditions bindingFailureConditions',
    },
  },
  DRADeviceTaints: { onFrom: 36, drops: { Device: 'taints' } },
  DRAExtendedResource: {
    onFrom: 36,
    drops: { DeviceClassSpec: 'extendedResourceName', PodStatus: 'extendedResourceClaimStatus' },
  },
  DRAListTypeAttributes: { drops: { DeviceAttribute: 'bools ints strings versions' } },
  DRANodeAllocatableResources: {
    drops: {
      Device: 'nodeAllocatableResourceMappings nodeAllocatableResources',
      PodStatus: 'nodeAllocatableResourceClaimStatuses',
    },
  },
  DRAOptionalNodeOperations: {
    drops: { DeviceRequestAllocationResult: 'skipNodeOperations', ResourceSliceSpec: 'skipNodeOperations' },
  },
  DRAPartitionableDevices: {
    onFrom: 36,
    drops: {
      Device: 'consumesCounters nodeName nodeSelector allNodes',
      ResourceSliceSpec: 'perDeviceNodeSelection sharedCounters',
    },
  },
  DRAPartitionableDevicesType: { drops: { ResourceSliceSpec: 'partitionTypeAttribute' } },
  DynamicKubeletConfig: { drops: { NodeSpec: 'configSource', NodeStatus: 'config' } },
  DynamicResourceAllocation: {
    onFrom: 34,
    drops: { ...inContainers('resources.claims'), PodSpec: 'resourceClaims', PodStatus: 'resourceClaimStatuses' },
  },
  EmptyDirVolumeMode: { drops: { EmptyDirVolumeSource: 'mode' } },
  EnvFiles: { onFrom: 35, drops: { EnvVarSource: 'fileKeyRef' } },
  EvictionRequestAPI: { drops: { PodSpec: 'evictionResponders' } },
  GenericWorkload: { drops: { PodSpec: 'workloadRef schedulingGroup' } },
  GRPCContainerProbeTLS: { drops: { GRPCAction: 'mode' } },
  H2CContainerProbe: { drops: { HTTPGetAction: 'protocol' } },
  HostnameOverride: { onFrom: 35, drops: { PodSpec: 'hostnameOverride' } },
  HPAConfigurableTolerance: { onFrom: 35, drops: { HPAScalingRules: 'tolerance' } },
  HPAScaleToZero: { onFrom: 37 },
  ImageVolume: { onFrom: 35, drops: { PodSpec: imageVolumes } },
  ImageVolumeWithDigest: { drops: { VolumeMountStatus: 'volumeStatus' } },
  InPlacePodLevelResourcesVerticalScaling: { onFrom: 36, drops: { PodStatus: 'allocatedResources resources' } },
  InPlacePodVerticalScaling: {
    onFrom: 33,
    drops: { ...inContainers('resizePolicy'), ContainerStatus: 'allocatedResources resources', PodStatus: 'resize' },
  },
  InPlacePodVerticalScalingSchedulerPreemption: { drops: { NodeSpec: 'podPreemptionPolicy' } },
  JobManagedBy: { onFrom: 32, drops: { '/Job': 'spec.managedBy' }, onlyOnCreate: true },
  JobSuccessPolicy: { onFrom: 31, drops: { '/Job': 'spec.successPolicy' } },
  LoadBalancerIPMode: { onFrom: 30, drops: { LoadBalancerIngress: 'ipMode' } },
  MatchLabelKeysInPodAffinity: { onFrom: 31, drops: { PodAffinityTerm: 'matchLabelKeys mismatchLabelKeys' } },
  MatchLabelKeysInPodTopologySpreadSelectorMerge: { onFrom: 34 },
  MaxUnavailableStatefulSet: { onFrom: 37, drops: { RollingUpdateStatefulSetStrategy: 'maxUnavailable' } },
  MultiCIDRServiceAllocator: { onFrom: 33 },
  MutableCSINodeAllocatableCount: {
    onFrom: 35,
    drops: { CSIDriverSpec: 'nodeAllocatableUpdatePeriodSeconds', VolumeError: 'errorCode' },
  },
  MutablePodResourcesForSuspendedJobs: { onFrom: 36 },
  NodeDeclaredFeatures: { onFrom: 36, drops: { NodeStatus: 'declaredFeatures' } },
  PodCertificateRequest: { onFrom: 37, drops: { VolumeProjection: 'podCertificate' } },
  PodLevelResources: { onFrom: 34, drops: { PodSpec: 'resources' } },
  PodLifecycleSleepAction: { onFrom: 30, drops: { LifecycleHandler: 'sleep' } },
  PodLifecycleSleepActionAllowZero: { onFrom: 33 },
  PodObservedGenerationTracking: {
    onFrom: 34,
    drops: { PodCondition: 'observedGeneration', PodStatus: 'observedGeneration' },
  },
  PreferSameTrafficDistribution: { onFrom: 34, drops: { EndpointHints: 'forNodes' } },
  ProcMountType: { onFrom: 33, drops: { SecurityContext: unmaskedProc }, leaves: 'Default' },
  RecoverVolumeExpansionFailure: {
    onFrom: 32,
    drops: { '/PersistentVolumeClaim': 'status.allocatedResources status.allocatedResourceStatuses' },
  },
  RecursiveReadOnlyMounts: {
    onFrom: 31,
    drops: { ContainerStatus: 'volumeMounts', NodeStatus: 'runtimeHandlers', VolumeMount: 'recursiveReadOnly' },
  },
  RelaxedDNSSearchValidation: { onFrom: 33 },
  RelaxedEnvironmentVariableValidation: { onFrom: 32 },
  RelaxedServiceNameValidation: { onFrom: 36 },
  ResourceHealthStatus: { onFrom: 36, drops: { ContainerStatus: 'allocatedResourcesStatus' } },
  RestartAllContainersOnContainerExits: { onFrom: 36 },
  SELinuxChangePolicy: { onFrom: 33, drops: { PodSecurityContext: 'seLinuxChangePolicy' } },
  ServiceTrafficDistribution: { onFrom: 31, drops: { ServiceSpec: 'trafficDistribution' } },
  StrictIPCIDRValidation: { onFrom: 36 },
  SupplementalGroupsPolicy: {
    onFrom: 33,
    drops: { ContainerStatus: 'user', NodeStatus: 'features', PodSecurityContext: 'supplementalGroupsPolicy' },
  },
  UserNamespacesSupport: { onFrom: 33, drops: { PodSpec: 'hostUsers' } },
  VolumeAttributesClass: {
    onFrom: 34,
    drops: {
      '/PersistentVolume': (_volume, minor) => (minor < 31 ? [] : [['spec', 'volumeAttributesClassName']]),
      '/PersistentVolumeClaim':
        'spec.volumeAttributesClassName status.currentVolumeAttributesClassName status.modifyVolumeStatus',
    },
  },
  VolumeBindMountOptions: { drops: { VolumeMount: 'bindMountOptions' } },
  VolumeLimitScaling: { onFrom: 37, drops: { CSIDriverSpec: 'preventPodSchedulingIfMissing' } },
  WorkloadWithJob: { drops: { JobSpec: 'scheduling' } },
} satisfies Record<string, Gate>;

export type GateName = keyof typeof TABLE;
export const GATES: Record<GateName, Gate> = TABLE;

export function isOnIn(minor: number, name: GateName): boolean {
  return minor >= (GATES[name].onFrom ?? Number.POSITIVE_INFINITY);
}

/** The items of a list that pass a test, each with a location within it. */
function itemsWhere(struct: ValueMap, list: Location, test: (item: Value) => unknown, ...within: Location): Location[] {
  return (listIn(struct, ...list) ?? []).flatMap((item, index) => (test(item) ? [[...list, index, ...within]] : []));
}

function stopSignal(container: ValueMap): Location[] {
  return [
    Object.keys(mapIn(container, 'lifecycle') ?? {}).join() === 'stopSignal'
      ? ['lifecycle']
      : ['lifecycle', 'stopSignal'],
  ];
}

function unmaskedProc({ procMount }: ValueMap): Location[] {
  return procMount === 'Default' ? [] : [['procMount']];
}

/** The mounts of an image volume go with it. */
function imageVolumes(spec: ValueMap): Location[] {
  const volumes = itemsWhere(spec, ['volumes'], (volume) => getIn(volume, ['image']));
  if (volumes.length === 0) return [];
  const names = new Set(volumes.map((volume) => getIn(spec, [...volume, 'name'])));
  const mounts = ['containers', 'initContainers']
    .flatMap((list) => itemsWhere(spec, [list], Boolean, 'volumeMounts'))
    .flatMap((list) => itemsWhere(spec, list, (mount) => names.has(getIn(mount, ['name']))));
  return [...volumes, ...mounts];
}

/** A sidecar keeps its `restartPolicy: Always`. */
function restartRules(spec: ValueMap): Location[] {
  return [
    ...itemsWhere(spec, ['containers'], Boolean, 'restartPolicy'),
    ...itemsWhere(spec, ['initContainers'], (it) => getIn(it, ['restartPolicy']) !== 'Always', 'restartPolicy'),
    ...['containers', 'initContainers', 'ephemeralContainers'].flatMap((list) =>
      itemsWhere(spec, [list], Boolean, 'restartPolicyRules'),
    ),
  ];
}
