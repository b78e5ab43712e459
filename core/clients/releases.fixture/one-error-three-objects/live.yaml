apiVersion: v1
items:
  - apiVersion: v1
    data:
      .dockerconfigjson: eyJhdXRocyI6e319
    kind: Secret
    metadata:
      annotations:
        meta.helm.sh/release-name: keeper
        meta.helm.sh/release-namespace: default
      creationTimestamp: "2027-01-02T07:57:21Z"
      labels:
        app.kubernetes.io/managed-by: Helm
      managedFields:
        - apiVersion: v1
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:annotations:
                f:meta.helm.sh/release-name: {}
                f:meta.helm.sh/release-namespace: {}
              f:labels:
                f:app.kubernetes.io/managed-by: {}
            f:type: {}
          manager: helm
          operation: Apply
          time: "2027-01-02T07:57:21Z"
        - apiVersion: v1
          fieldsType: FieldsV1
          fieldsV1:
            f:data:
              f:.dockerconfigjson: {}
          manager: keeper-operator
          operation: Update
          time: "2027-01-02T07:57:21Z"
      name: pull
      namespace: default
      resourceVersion: "66"
      uid: 05f7b216-fed3-41d6-8cfa-0f07741a1562
    type: kubernetes.io/dockerconfigjson
  - apiVersion: coordination.k8s.io/v1
    kind: Lease
    metadata:
      annotations:
        meta.helm.sh/release-name: keeper
        meta.helm.sh/release-namespace: default
      creationTimestamp: "2027-01-02T07:57:21Z"
      labels:
        app.kubernetes.io/managed-by: Helm
      managedFields:
        - apiVersion: coordination.k8s.io/v1
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:annotations:
                f:meta.helm.sh/release-name: {}
                f:meta.helm.sh/release-namespace: {}
              f:labels:
                f:app.kubernetes.io/managed-by: {}
          manager: helm
          operation: Apply
          time: "2027-01-02T07:57:21Z"
        - apiVersion: coordination.k8s.io/v1
          fieldsType: FieldsV1
          fieldsV1:
            f:spec:
              f:holderIdentity: {}
              f:leaseTransitions: {}
          manager: rotator
          operation: Update
          time: "2027-01-02T07:57:21Z"
      name: keeper-main
      namespace: default
      resourceVersion: "67"
      uid: afdd1fe7-4d77-4f5d-9f12-5e33ebaab5a1
    spec:
      holderIdentity: pod-a
      leaseTransitions: 3
  - apiVersion: coordination.k8s.io/v1
    kind: Lease
    metadata:
      annotations:
        meta.helm.sh/release-name: keeper
        meta.helm.sh/release-namespace: default
      creationTimestamp: "2027-01-02T07:57:21Z"
      labels:
        app.kubernetes.io/managed-by: Helm
      managedFields:
        - apiVersion: coordination.k8s.io/v1
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:annotations:
                f:meta.helm.sh/release-name: {}
                f:meta.helm.sh/release-namespace: {}
              f:labels:
                f:app.kubernetes.io/managed-by: {}
          manager: helm
          operation: Apply
          time: "2027-01-02T07:57:21Z"
        - apiVersion: coordination.k8s.io/v1
          fieldsType: FieldsV1
          fieldsV1:
            f:spec:
              f:holderIdentity: {}
              f:leaseTransitions: {}
          manager: rotator
          operation: Update
          time: "2027-01-02T07:57:22Z"
      name: keeper-certs
      namespace: default
      resourceVersion: "68"
      uid: 6cd6e6d4-02e5-4b3f-8bf8-620e81fe960e
    spec:
      holderIdentity: pod-a
      leaseTransitions: 3
kind: List
metadata:
  resourceVersion: ""
