apiVersion: v1
items:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        meta.helm.sh/release-name: issuer
        meta.helm.sh/release-namespace: shop
      creationTimestamp: "2027-01-02T08:27:21Z"
      generation: 1
      labels:
        app.kubernetes.io/managed-by: Helm
      managedFields:
        - apiVersion: apps/v1
          fieldsType: FieldsV1
          fieldsV1:
            f:metadata:
              f:annotations:
                f:meta.helm.sh/release-name: {}
                f:meta.helm.sh/release-namespace: {}
              f:labels:
                f:app.kubernetes.io/managed-by: {}
            f:spec:
              f:selector: {}
              f:template:
                f:metadata:
                  f:labels:
                    f:app: {}
                f:spec:
                  f:containers:
                    k:{"name":"app"}:
                      .: {}
                      f:args: {}
                      f:image: {}
                      f:name: {}
          manager: helm
          operation: Apply
          time: "2027-01-02T08:27:21Z"
      name: issuer
      namespace: shop
      resourceVersion: "5594"
      uid: ea9847b7-9b9e-4f98-b398-8c041cbffd78
    spec:
      progressDeadlineSeconds: 600
      replicas: 1
      revisionHistoryLimit: 10
      selector:
        matchLabels:
          app: issuer
      strategy:
        rollingUpdate:
          maxSurge: 25%
          maxUnavailable: 25%
        type: RollingUpdate
      template:
        metadata:
          labels:
            app: issuer
        spec:
          containers:
            - args:
                - --v=2
                - --solver-image=registry.example.com/solver:1.0
              image: registry.example.com/issuer:1.0
              imagePullPolicy: IfNotPresent
              name: app
              resources: {}
              terminationMessagePath: /dev/termination-log
              terminationMessagePolicy: File
          dnsPolicy: ClusterFirst
          restartPolicy: Always
          schedulerName: default-scheduler
          securityContext: {}
          terminationGracePeriodSeconds: 30
    status: {}
  - apiVersion: v1
    data:
      a: b
    kind: ConfigMap
    metadata:
      creationTimestamp: "2027-01-02T08:27:22Z"
      managedFields:
        - apiVersion: v1
          fieldsType: FieldsV1
          fieldsV1:
            f:data:
              .: {}
              f:a: {}
          manager: kubectl-create
          operation: Update
          time: "2027-01-02T08:27:22Z"
      name: issuer-extra
      namespace: shop
      resourceVersion: "5600"
      uid: 6d69db69-452a-4038-b2f5-ca6ab53a3b65
kind: List
metadata:
  resourceVersion: ""
