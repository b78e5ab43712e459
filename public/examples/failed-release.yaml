version: 1
title: A Helm upgrade that fails
about: >-
  Since the last release, an autoscaler, a hotfix and a patch have each changed this Deployment.
live: |
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "5"
      meta.helm.sh/release-name: storefront
      meta.helm.sh/release-namespace: shop
    creationTimestamp: "2026-12-31T22:53:24Z"
    generation: 6
    labels:
      app.kubernetes.io/managed-by: Helm
      app.kubernetes.io/version: 2.4.0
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
            f:app.kubernetes.io/version: {}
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
                  f:env:
                    k:{"name":"DEBUG_TOOLBAR"}:
                      .: {}
                      f:name: {}
                      f:value: {}
                    k:{"name":"LOG_LEVEL"}:
                      .: {}
                      f:name: {}
                      f:value: {}
                  f:name: {}
                  f:ports:
                    k:{"containerPort":8080,"protocol":"TCP"}:
                      .: {}
                      f:containerPort: {}
                      f:name: {}
                  f:readinessProbe:
                    f:httpGet:
                      f:path: {}
                      f:port: {}
                  f:resources:
                    f:requests:
                      f:cpu: {}
                      f:memory: {}
      manager: helm
      operation: Apply
      time: "2026-12-31T22:53:24Z"
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          f:template:
            f:spec:
              f:containers:
                k:{"name":"app"}:
                  .: {}
                  f:env:
                    k:{"name":"DEBUG_TOOLBAR"}:
                      .: {}
                      f:name: {}
                      f:value: {}
                  f:name: {}
                k:{"name":"proxy"}:
                  .: {}
                  f:image: {}
                  f:name: {}
      manager: mesh-injector
      operation: Apply
      time: "2026-12-31T22:53:52Z"
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          f:replicas: {}
      manager: kube-controller-manager
      operation: Update
      subresource: scale
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          f:template:
            f:spec:
              f:containers:
                k:{"name":"app"}:
                  f:image: {}
      manager: kubectl-set
      operation: Update
      time: "2026-12-31T22:53:48Z"
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          f:template:
            f:spec:
              f:containers:
                k:{"name":"app"}:
                  f:env:
                    k:{"name":"REGION"}: {}
      manager: kubectl-patch
      operation: Update
      time: "2026-12-31T22:53:50Z"
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:deployment.kubernetes.io/revision: {}
        f:status:
          f:conditions:
            .: {}
            k:{"type":"Available"}:
              .: {}
              f:lastTransitionTime: {}
              f:lastUpdateTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"Progressing"}:
              .: {}
              f:lastTransitionTime: {}
              f:lastUpdateTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
          f:observedGeneration: {}
          f:replicas: {}
          f:unavailableReplicas: {}
          f:updatedReplicas: {}
      manager: kube-controller-manager
      operation: Update
      subresource: status
      time: "2026-12-31T22:53:54Z"
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          f:template:
            f:metadata:
              f:annotations:
                .: {}
                f:kubectl.kubernetes.io/restartedAt: {}
      manager: kubectl-rollout
      operation: Update
      time: "2026-12-31T22:53:54Z"
    name: storefront
    namespace: shop
    resourceVersion: "5932"
    uid: dda0e24c-5d9e-456b-9ec3-71d4d15a401e
  spec:
    progressDeadlineSeconds: 600
    replicas: 4
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: storefront
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        annotations:
          kubectl.kubernetes.io/restartedAt: "2026-12-31T22:53:54Z"
        labels:
          app: storefront
      spec:
        containers:
        - image: registry.example.com/proxy:1.9
          imagePullPolicy: IfNotPresent
          name: proxy
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        - args:
          - serve
          - --port=8080
          env:
          - name: LOG_LEVEL
            value: info
          - name: REGION
            value: north
          - name: DEBUG_TOOLBAR
            value: "1"
          - name: REGION
            value: south
          image: registry.example.com/storefront:2.4.1-hotfix
          imagePullPolicy: IfNotPresent
          name: app
          ports:
          - containerPort: 8080
            name: web
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /ready
              port: web
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            requests:
              cpu: 250m
              memory: 256Mi
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    conditions:
    - lastTransitionTime: "2026-12-31T22:53:24Z"
      lastUpdateTime: "2026-12-31T22:53:24Z"
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: "False"
      type: Available
    - lastTransitionTime: "2026-12-31T22:53:24Z"
      lastUpdateTime: "2026-12-31T22:53:54Z"
      message: ReplicaSet "storefront-74d9bdbf8f" is progressing.
      reason: ReplicaSetUpdated
      status: "True"
      type: Progressing
    observedGeneration: 6
    replicas: 5
    unavailableReplicas: 5
    updatedReplicas: 2
steps:
  - op: helm-upgrade-server-side
    manager: helm
    body: |
      # Source: storefront/templates/all.yaml
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: storefront
        labels:
          app.kubernetes.io/version: "2.5.0"
      spec:
        replicas: 2
        selector:
          matchLabels:
            app: storefront
        template:
          metadata:
            labels:
              app: storefront
          spec:
            containers:
              - name: app
                image: registry.example.com/storefront:2.5.0
                args: [serve, --port=8080]
                env:
                  - name: LOG_LEVEL
                    value: info
                  - name: REGION
                    value: north
                ports:
                  - name: web
                    containerPort: 8080
                resources:
                  requests:
                    cpu: 250m
                    memory: 256Mi
                readinessProbe:
                  httpGet:
                    path: /ready
                    port: web
