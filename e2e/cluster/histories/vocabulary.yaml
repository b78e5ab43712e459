# Values for random objects, most of them valid. A field takes the first list that it finds: under `Struct.field`, in the
# server's own enum, under its name, or under its type. `keys of X` holds the keys of a map. A struct's entry holds
# starting points. SERVER stands for the test server's own address.
# Now and then, any field takes one of the `invalid` values of its type.
invalid string: [Not valid, -a, a.b, /a, a/../b]
invalid int32: [-1, 70000]
invalid int64: [-1, 70000]
invalid Quantity: [-1, 0]
invalid IntOrString: [-1, 70000, 150%, Not valid]
string: [a, a, b, c]
int32: [1, 1, 2, 3, 10]
int64: [1, 1, 2, 3, 10]
float64: [1, 1.5, 2]
bool: [true, true, false]
bytes: [YQ==, Yg==, YWJj, YR==]
Quantity: &amounts ["1", 1, 2, 0.5, 500m, "0.5", 1000m, 1Gi, 1024Mi, 1.5Gi, "1e3", 1k, "1.500", 100u, "+2", 0.1Ki]
IntOrString: [1, 2, 80, 25%, http]
Time: ["2020-01-01T00:00:00Z", "2021-02-03T04:05:06+02:00"]
MicroTime: ["2020-01-01T00:00:00.000000Z", "2021-02-03T04:05:06.123456+02:00"]
RawExtension: [{ a: 1 }, { a: 2, b: { c: [1] } }]
JSON:
  &anything [
    a,
    b,
    1,
    1.5,
    true,
    [1, 2],
    [{ a: 1 }],
    { a: 1 },
    { a: 2, b: { c: 1 } },
    { b: { d: null } },
    { b: {} },
    9007199254740,
  ]
JSONSchemaPropsOrArray: [{ type: string }]
JSONSchemaPropsOrBool: [true, { type: string }]
JSONSchemaPropsOrStringArray: [[a]]
keys: [a, b, c, a.b, "9000"]
keys of labels: &labels [a, b, c, app, example.com/a, constructor]
keys of annotations: *labels
keys of matchLabels: [app, a]
keys of limits: &resources [cpu, memory, cpu, memory, ephemeral-storage]
keys of requests: *resources
keys of VolumeResourceRequirements.limits: [storage]
keys of VolumeResourceRequirements.requests: [storage]
keys of PersistentVolumeSpec.capacity: [storage]
keys of PersistentVolumeClaimStatus.capacity: [storage]
keys of allocatedResources: [storage]
keys of allocatedResourceStatuses: [storage]
keys of hard: *resources
keys of used: *resources
keys of overhead: *resources
keys of podFixed: *resources
keys of max: *resources
keys of min: *resources
keys of default: *resources
keys of defaultRequest: *resources
keys of maxLimitRequestRatio: *resources
keys of Secret.data: &secret [a, b, c, tls.crt, tls.key, username]
keys of stringData: *secret
labels: [web, web, a]
matchLabels: [web]
finalizers: [example.com/a, example.com/b, example.com/c]
OwnerReference: [{ apiVersion: v1, kind: Pod, name: a, uid: a }, { apiVersion: v1, kind: Pod, name: b, uid: b }]
apiVersion: [v1]
status: ["True", "False"]
image:
  [
    "app:1",
    "app:2",
    app,
    "app:latest",
    "example.com:5000/a/b",
    App,
    "app@sha256:1111111111111111111111111111111111111111111111111111111111111111",
  ]
ip: &ips [192.0.2.1, 192.0.2.2, 192.0.2.3]
hostIP: *ips
podIP: *ips
nameservers: *ips
externalIPs: *ips
loadBalancerIP: *ips
Endpoint.addresses: *ips
cidr: [192.0.2.0/24]
except: [192.0.2.0/28]
cidrs: [10.96.0.0/24, 10.96.1.0/24]
ips: &cidrs [192.0.2.0/24, 198.51.100.0/24]
podCIDR: *cidrs
podCIDRs: *cidrs
loadBalancerSourceRanges: *cidrs
clusterIP: [None, 10.96.0.77]
clusterIPs: [None, 10.96.0.77]
nodePort: [30001, 30002, 30003]
healthCheckNodePort: [30004, 30005]
trafficDistribution: [PreferClose]
port: [80, 443, 53]
containerPort: [80, 443, 53]
endPort: [8000]
mountPath: [/a, /b]
devicePath: [/dev/a, /dev/b]
HTTPIngressPath.path: [/a, /b]
NFSVolumeSource.path: [/a]
HostPathVolumeSource.path: [/a, /b]
admissionregistration.v1.ServiceReference.path: [/a]
apiextensions.v1.ServiceReference.path: [/a]
admissionregistration.v1.ServiceReference.namespace: [absent]
apiextensions.v1.ServiceReference.namespace: [absent]
apiregistration.v1.ServiceReference.namespace: [absent]
url: [SERVER/nothing]
RuleWithOperations.apiGroups: [nothing.example.com, none.example.com]
NamedRuleWithOperations.apiGroups: [nothing.example.com, none.example.com]
RuleWithOperations:
  &rule [{ apiGroups: [nothing.example.com], apiVersions: [v1], operations: [CREATE], resources: [b] }]
NamedRuleWithOperations: *rule
MutatingWebhook.name: &hooks [a.example.com, b.example.com, c.example.com]
ValidatingWebhook.name: *hooks
admissionReviewVersions: [v1, v1beta1]
conversionReviewVersions: [v1]
sideEffects: [None, NoneOnDryRun]
scope: [Cluster, Namespaced]
expression: ["true", "false"]
valueExpression: ["'a'"]
messageExpression: ["'a'"]
Validation.reason: [Invalid, Forbidden]
parameterNotFoundAction: [Allow, Deny]
ParamRef: [{ name: a, parameterNotFoundAction: Allow }, { selector: {}, parameterNotFoundAction: Deny }]
fieldRef: [spec.a]
ObjectFieldSelector.fieldPath: [metadata.name, metadata.namespace]
ResourceFieldSelector: [{ containerName: a, resource: limits.cpu }]
ResourceFieldSelector.resource: [limits.cpu, requests.memory]
divisor: ["1", 1m, 1000m]
Container.restartPolicy: [Always]
ContainerResizePolicy.resourceName: [cpu, memory]
ContainerResizePolicy.restartPolicy: [NotRequired]
PodOS.name: [linux]
seLinuxChangePolicy: [Recursive]
recursiveReadOnly: [Disabled]
expirationSeconds: [600, 3600]
medium: [Memory]
Toleration: [{ key: a, operator: Exists }, { key: b, value: a, effect: NoExecute }]
operator: [In, NotIn, Exists]
LabelSelectorRequirement: &requirements [{ key: a, operator: NotIn, values: [z] }, { key: app, operator: Exists }]
NodeSelectorRequirement: [{ key: metadata.name, operator: In, values: [a] }, { key: a, operator: Exists }]
PodAffinityTerm: [{ topologyKey: a, labelSelector: {} }, { topologyKey: b }]
TopologySpreadConstraint: [{ topologyKey: a, labelSelector: {} }, { topologyKey: b }]
ISCSIVolumeSource.iqn: &iqn ["iqn.2020-01.com.example:a"]
ISCSIPersistentVolumeSource.iqn: *iqn
initiatorName: *iqn
QuobyteVolumeSource.registry: ["a:1"]
diskURI: ["https://a.invalid/a"]
FCVolumeSource: [{ wwids: [a] }, { targetWWNs: [a], lun: 1 }]
SecretReference: [{ name: a, namespace: a }]
Secret.type: [Opaque, a, kubernetes.io/tls, kubernetes.io/basic-auth]
LimitRangeItem.type: [Container, Pod, PersistentVolumeClaim]
TypedLocalObjectReference:
  &sources [{ kind: PersistentVolumeClaim, name: a }, { apiGroup: example.com, kind: A, name: a }]
TypedObjectReference: *sources
schedule: ["0 * * * *", "@daily"]
timeZone: [UTC]
managedBy: [example.com/a, example.com/b]
PodFailurePolicyRule:
  [{ action: Ignore, onExitCodes: { operator: In, values: [1] } }, { action: Count, onPodConditions: [{ type: a }] }]
succeededIndexes: ["0"]
completedIndexes: ["0"]
failedIndexes: ["1"]
signerName: [example.com/a]
controller: [example.com/a, example.com/b]
OwnerReference.controller: [true, false]
error: [example.com/a]
CertificateSigningRequestCondition.type: [a, b, Approved, Failed]
IngressBackend:
  [
    { service: { name: a, port: { number: 80 } } },
    { service: { name: b, port: { name: a } } },
    { resource: { kind: A, name: a } },
  ]
IngressClassParametersReference.scope: [Cluster, Namespace]
rbac.v1.Subject: [{ kind: User, name: a }, { kind: Group, name: b }, { kind: ServiceAccount, name: a, namespace: a }]
rbac.v1.Subject.kind: [User, Group, ServiceAccount]
rbac.v1.Subject.apiGroup: [rbac.authorization.k8s.io]
RoleRef.kind: [ClusterRole, Role]
PolicyRule: [{ apiGroups: [""], resources: [b], verbs: [get] }, { nonResourceURLs: [/a], verbs: [get] }]
nonResourceURLs: [/a, /b]
verbs: [get, list]
flowcontrol.v1.Subject:
  - { kind: User, user: { name: a } }
  - { kind: Group, group: { name: a } }
  - { kind: ServiceAccount, serviceAccount: { name: a, namespace: a } }
flowcontrol.v1.Subject.kind: [User, Group, ServiceAccount]
ResourcePolicyRule: [{ namespaces: [a] }, { clusterScope: true }]
FlowDistinguisherMethod.type: [ByUser, ByNamespace]
LimitResponse: [{ type: Reject }, { type: Queue, queuing: {} }]
LimitResponse.type: [Reject, Queue]
PriorityLevelConfigurationSpec.type: [Limited, Exempt]
queues: [64, 128]
matchingPrecedence: [500, 900]
MetricSpec:
  - { type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 50 } } }
  - { type: Resource, resource: { name: memory, target: { type: AverageValue, averageValue: 1Gi } } }
  - {
      type: ContainerResource,
      containerResource: { name: cpu, container: a, target: { type: Utilization, averageUtilization: 50 } },
    }
  - { type: Pods, pods: { metric: { name: a }, target: { type: AverageValue, averageValue: "1" } } }
  - {
      type: Object,
      object: { describedObject: { kind: A, name: a }, metric: { name: a }, target: { type: Value, value: "1" } },
    }
  - { type: External, external: { metric: { name: a }, target: { type: Value, value: "1" } } }
MetricStatus:
  - { type: Resource, resource: { name: cpu, current: { averageUtilization: 50 } } }
  - { type: Pods, pods: { metric: { name: a }, current: { averageValue: "1" } } }
MetricSpec.type: [Resource, Pods]
MetricTarget.type: [Utilization, Value, AverageValue]
HPAScalingPolicy.type: [Pods, Percent]
selectPolicy: [Max, Min, Disabled]
maxReplicas: [10, 100]
whenDeleted: [Retain, Delete]
whenScaled: [Retain, Delete]
fsGroupPolicy: [File, None]
volumeLifecycleModes: [Persistent, Ephemeral]
driver: [a.example.com, b.example.com]
matchAttribute: [example.com/a]
DeviceTaint: [{ timeAdded: "2020-01-01T00:00:00Z" }]
DeviceAttribute.version: [1.0.0]
CELDeviceSelector.expression: ["true"]
AllocationResult: [{ devices: { results: [{ request: a, driver: a.example.com, pool: a, device: a }] } }]
DeviceAllocationConfiguration.source: [FromClaim]
CustomResourceDefinitionSpec.scope: [Namespaced, Cluster]
CustomResourceDefinitionVersion:
  [{ name: v2, served: true, storage: false, schema: { openAPIV3Schema: { type: object } } }]
CustomResourceConversion:
  - { strategy: None }
  - {
      strategy: Webhook,
      webhook: { conversionReviewVersions: [v1], clientConfig: { service: { namespace: absent, name: a } } },
    }
CustomResourceConversion.strategy: [None, Webhook]
CustomResourceColumnDefinition.type: [string]
CustomResourceColumnDefinition.format: [date]
JSONSchemaProps: [{ type: object }]
JSONSchemaProps.type: [object]
jsonPath: [.spec.a]
specReplicasPath: [.spec.a]
statusReplicasPath: [.status.a]
labelSelectorPath: [.status.b]
storedVersions: [v1]
