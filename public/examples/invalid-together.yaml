version: 1
title: Two valid manifests, one invalid object
about: >-
  The server validates the merged object, not your manifest. What another owner left in it counts
  too, and no linter can see that.
view:
  step: 3
crds:
  - |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: backups.storage.example.com
    spec:
      group: storage.example.com
      scope: Namespaced
      names: {kind: Backup, plural: backups}
      versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              properties:
                spec:
                  type: object
                  properties:
                    schedule: {type: string}
                    bucket: {type: string}
                    volume: {type: string}
                  x-kubernetes-validations:
                    - rule: has(self.bucket) != has(self.volume)
                      message: exactly one of bucket and volume must be set
steps:
  - op: kubectl-apply-server-side
    manager: deployer
    about: >-
      The deployer sends backups to a bucket.
    body: |
      apiVersion: storage.example.com/v1
      kind: Backup
      metadata:
        name: orders
      spec:
        schedule: daily
        bucket: backup-north
  - op: merge-patch
    manager: kubectl-patch
    about: >-
      Someone moves them to another bucket by hand, and so comes to own that field.
    body: |
      spec:
        bucket: backup-south
  - op: kubectl-apply-server-side
    manager: deployer
    about: >-
      The next manifest has a volume and no bucket. It is valid, but the bucket is no longer the
      deployer's to remove.
    body: |
      apiVersion: storage.example.com/v1
      kind: Backup
      metadata:
        name: orders
      spec:
        schedule: daily
        volume: backup-disk
