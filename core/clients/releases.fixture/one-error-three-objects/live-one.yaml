apiVersion: coordination.k8s.io/v1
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
