apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
  creationTimestamp: "2027-01-02T08:27:24Z"
  generation: 1
  labels:
    batch.kubernetes.io/controller-uid: d68bb87c-8e0a-4b15-a0d5-538022e04640
    batch.kubernetes.io/job-name: issuer-migrate
    controller-uid: d68bb87c-8e0a-4b15-a0d5-538022e04640
    job-name: issuer-migrate
  managedFields:
    - apiVersion: batch/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:helm.sh/hook: {}
        f:spec:
          f:suspend: {}
          f:template:
            f:spec:
              f:containers:
                k:{"name":"migrate"}:
                  .: {}
                  f:image: {}
                  f:name: {}
              f:restartPolicy: {}
      manager: helm
      operation: Apply
      time: "2027-01-02T08:27:24Z"
  name: issuer-migrate
  namespace: shop
  resourceVersion: "5604"
  uid: d68bb87c-8e0a-4b15-a0d5-538022e04640
spec:
  backoffLimit: 6
  completionMode: NonIndexed
  completions: 1
  manualSelector: false
  parallelism: 1
  podReplacementPolicy: TerminatingOrFailed
  selector:
    matchLabels:
      batch.kubernetes.io/controller-uid: d68bb87c-8e0a-4b15-a0d5-538022e04640
  suspend: true
  template:
    metadata:
      labels:
        batch.kubernetes.io/controller-uid: d68bb87c-8e0a-4b15-a0d5-538022e04640
        batch.kubernetes.io/job-name: issuer-migrate
        controller-uid: d68bb87c-8e0a-4b15-a0d5-538022e04640
        job-name: issuer-migrate
    spec:
      containers:
        - image: registry.example.com/issuer:1.0
          imagePullPolicy: IfNotPresent
          name: migrate
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Never
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
status: {}
