apiVersion: platform.example.com/v1
kind: XStore
metadata:
  creationTimestamp: "2027-01-02T07:59:00Z"
  generation: 1
  managedFields:
    - apiVersion: platform.example.com/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:status:
          f:endpoint: {}
          f:phase: {}
      manager: apiextensions.crossplane.io/composite
      operation: Apply
      subresource: status
      time: "2027-01-02T07:59:00Z"
    - apiVersion: platform.example.com/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          .: {}
          f:size: {}
      manager: kubectl-create
      operation: Update
      time: "2027-01-02T07:59:00Z"
  name: s
  namespace: default
  resourceVersion: "137"
  uid: 61866e48-3895-4e11-8b47-28a4131c767c
spec:
  size: 1
status:
  endpoint: old.example.com
  phase: Up
