apiVersion: v1
data:
  a: "1"
  old: "2"
kind: ConfigMap
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"v1","data":{"a":"1","old":"2"},"kind":"ConfigMap","metadata":{"annotations":{},"name":"flags","namespace":"shop"}}
  creationTimestamp: "2027-01-02T08:28:20Z"
  managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:data:
          .: {}
          f:a: {}
          f:old: {}
        f:metadata:
          f:annotations:
            .: {}
            f:kubectl.kubernetes.io/last-applied-configuration: {}
      manager: kubectl-client-side-apply
      operation: Update
      time: "2027-01-02T08:28:20Z"
  name: flags
  namespace: shop
  resourceVersion: "5614"
  uid: f8e6fe26-c5b7-4f62-b205-00289ffc2e80
