# Steps that random histories do not make, by kind. Each runs alone, on the kind's seed after an apply by `first`.
# A body of an apply, a create or an update is laid over the seed. The op is `merge-patch` unless one is given.
ConfigMap:
  - { op: json-patch, body: [] }
  - { op: json-patch, body: [{ op: add, path: /data/a/b, value: a }] }
  - { op: json-patch, body: [{ op: add, path: /missing/a, value: a }] }
  - { op: json-patch, body: [{ op: add, path: /data/b }] }
  - { op: json-patch, body: [{ op: add, path: data/b, value: a }] }
  - { op: json-patch, body: [{ op: replace, path: /data/missing, value: a }] }
  - { op: json-patch, body: [{ op: remove, path: /data/missing }] }
  - { op: json-patch, body: [{ op: remove, path: "" }] }
  - { op: json-patch, body: [{ op: test, path: /data/missing, value: null }] }
  - { op: json-patch, body: [{ op: test, path: /missing/a, value: null }] }
  - { op: json-patch, body: [{ op: test, path: /data/a, value: b }] }
  - { op: json-patch, body: [{ op: test, path: /data/a }] }
  - { op: json-patch, body: [{ op: copy, from: /data/missing, path: /data/b }] }
  - { op: json-patch, body: [{ op: move, from: /data/missing, path: /data/b }] }
  - { op: json-patch, body: [{ op: move, from: /data/a, path: /data/a }] }
  - { op: json-patch, body: [{ op: move, from: /data, path: /data/b }] }
  - { op: json-patch, body: [{ op: rename, path: /data/a }] }
  - { op: json-patch, body: [{ op: replace, path: /metadata/name, value: other }] }
  - { op: json-patch, body: [{ op: remove, path: /metadata/resourceVersion }, { op: add, path: /data/b, value: a }] }
  - { body: {} }
  - { body: { metadata: { namespace: other } } }
  - { body: { metadata: { namespace: null, creationTimestamp: null, uid: null } } }
  - { body: { metadata: { generation: 5, selfLink: /a, generateName: a- } } }
  - { body: { metadata: { creationTimestamp: "2020-01-01T00:00:00Z" } } }
  - { body: { metadata: { deletionTimestamp: "2020-01-01T00:00:00Z" } } }
  - { body: { metadata: { deletionGracePeriodSeconds: 1 } } }
  - { body: { metadata: { resourceVersion: "0" }, data: { b: a } } }
  - { body: { data: { b: "é<\u2028😀", __proto__: a } } }
  - { manager: "a b/é", body: { data: { b: a } } }
  - { op: strategic-patch, body: { data: { $patch: replace, b: a } } }
  - { op: strategic-patch, body: { data: { $patch: delete } } }
  - { op: strategic-patch, body: { data: { $patch: merge, b: a } } }
  - { op: strategic-patch, body: { binaryData: { $patch: replace, b: YQ== } } }
  - { op: strategic-patch, body: { data: { $retainKeys: [b], b: a } } }
  - { op: strategic-patch, body: { data: { $retainKeys: [a], b: a } } }
  - { op: strategic-patch, body: { metadata: { $deleteFromPrimitiveList/finalizers: [example.com/a] } } }
  - { op: apply, body: { metadata: { generation: 5, creationTimestamp: null, generateName: a- } } }
  - { op: apply, body: { metadata: { namespace: other } } }
  - { op: apply, body: { metadata: { managedFields: [] } } }
  - { op: apply, body: { metadata: { selfLink: /a } } }
  - { op: update, body: { metadata: { managedFields: [{}, {}] } } }
  - { op: apply, body: { data: 25% } }
  - { op: apply, body: { metadata: { finalizers: a%20b %% c } } }
Secret:
  - { op: apply, body: { stringData: { a: "é" }, data: null } }
  - { body: { data: { a: "YQ\n==" } } }
  - { body: { data: { a: YQ } } }
Pod:
  - { body: { spec: { activeDeadlineSeconds: 5 } } }
  - { body: { spec: { terminationGracePeriodSeconds: -1 } } }
  - { op: strategic-patch, body: { spec: { containers: [{ name: a, image: "app:2" }] } } }
  - { op: strategic-patch, body: { spec: { containers: [{ name: a, resources: { limits: { cpu: 1 } } }] } } }
Deployment:
  - { body: { spec: { template: { spec: { hostPID: true, shareProcessNamespace: true } } } } }
  - { body: { spec: { template: { spec: { hostPID: true, shareProcessNamespace: false } } } } }
  - { body: { spec: { template: { spec: { hostUsers: false, hostNetwork: true } } } } }
  - { body: { spec: { template: { spec: { hostUsers: false, hostPID: true } } } } }
  - { body: { spec: { template: { spec: { hostUsers: false, hostIPC: true } } } } }
  - { op: json-patch, body: [{ op: add, path: /spec/template/spec/containers/2, value: { name: b, image: a } }] }
  - { op: json-patch, body: [{ op: add, path: /spec/template/spec/containers/-1, value: { name: b, image: a } }] }
  - { op: json-patch, body: [{ op: add, path: /spec/template/spec/containers/01, value: { name: b, image: a } }] }
  - { op: json-patch, body: [{ op: replace, path: /spec/template/spec/containers/-1/image, value: b }] }
  - { op: json-patch, body: [{ op: replace, path: /spec/template/spec/containers/-, value: { name: b, image: a } }] }
  - { op: json-patch, body: [{ op: test, path: /spec/replicas, value: 1 }, { op: remove, path: /spec/strategy }] }
  - { op: strategic-patch, body: { spec: { template: { spec: { containers: [{ $patch: replace }] } } } } }
  - { op: strategic-patch, body: { spec: { template: { spec: { containers: [{ $patch: merge }] } } } } }
  - { op: strategic-patch, body: { spec: { template: { spec: { containers: [] } } } } }
  - {
      op: strategic-patch,
      body: { spec: { template: { spec: { volumes: [{ name: a, $patch: delete }, { name: b }] } } } },
    }
  - { op: strategic-patch, body: { spec: { template: { spec: { tolerations: [{ $patch: replace }] } } } } }
  - { op: strategic-patch, body: { spec: { template: { spec: { $setElementOrder/containers: [{ name: z }] } } } } }
  - { op: strategic-patch, body: { spec: { strategy: { $retainKeys: [type], type: Recreate } } } }
  - { body: { spec: { replicas: 2147483648 } } }
  - { body: { spec: { Replicas: 2 } } }
  - { subresource: scale, body: { metadata: { labels: { a: a } }, spec: { replicas: 2 }, status: { replicas: 5 } } }
  - { subresource: scale, body: { metadata: { resourceVersion: "1" }, spec: { replicas: 2 } } }
CSIStorageCapacity:
  - { body: { capacity: "1.2e7", maximumVolumeSize: "1.2e4" } }
  - { body: { capacity: 16Ei, maximumVolumeSize: "1e-12" } }
  - { body: { capacity: 1e21, maximumVolumeSize: 0.0000001 } }
  - { body: { capacity: "001Ki", maximumVolumeSize: " 8Ki " } }
  - { body: { capacity: "1.", maximumVolumeSize: ".5Ki" } }
  - { body: { capacity: "1000E", maximumVolumeSize: "1E3" } }
  - { body: { capacity: "Ki", maximumVolumeSize: "0.000" } }
  - { body: { capacity: 1K } }
Service:
  - { body: { spec: { type: ExternalName, externalName: a } } }
  - { body: { spec: { clusterIP: None } } }
  - { body: { spec: { clusterIP: null, clusterIPs: null, ipFamilies: null, ipFamilyPolicy: null } } }
  - { body: { spec: { ipFamilyPolicy: PreferDualStack } } }
  - { body: { spec: { type: LoadBalancer, externalTrafficPolicy: Local } } }
  - {
      body:
        {
          spec:
            { type: NodePort, ports: [{ name: a, port: 1, nodePort: 30001 }, { name: b, port: 2, nodePort: 30001 }] },
        },
    }
NetworkPolicy:
  - { op: json-patch, body: [{ op: replace, path: /spec, value: {} }] }
  - { body: { spec: { policyTypes: [] } } }
  - { body: { spec: { ingress: [] } } }
CustomResourceDefinition:
  - { body: { spec: { conversion: { webhook: { conversionReviewVersions: [] } } } } }
  - { body: { spec: { conversion: { webhook: { clientConfig: {} } } } } }
  - { body: { spec: { conversion: { strategy: Webhook, webhook: { conversionReviewVersions: [] } } } } }
  - { op: json-patch, body: [{ op: add, path: /spec/conversion/webhook, value: { conversionReviewVersions: [] } }] }
  - { op: json-patch, body: [{ op: add, path: /spec/conversion/webhook, value: {} }] }
ResourceClaim:
  - { body: { spec: { devices: { constraints: [{ matchAttribute: a.com/a, distinctAttribute: a }] } } } }
ResourceClaimTemplate:
  - { body: { spec: { spec: { devices: { constraints: [{ matchAttribute: a.com/a, distinctAttribute: a }] } } } } }
HorizontalPodAutoscaler:
  - apiVersion: autoscaling/v2
    body:
      spec:
        metrics:
          - type: Pods
            pods:
              metric: { name: a, selector: { matchExpressions: [{ key: a, operator: Exists, values: [a] }] } }
              target: { type: AverageValue, averageValue: 1 }
