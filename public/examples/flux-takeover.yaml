version: 1
title: Flux takes over a manual edit
about: >-
  Flux never reports a conflict. It makes all that kubectl wrote its own, and then deletes whatever
  is not in Git.
view:
  step: 3
steps:
  - op: flux-reconcile
    manager: kustomize-controller
    partOf: { name: apps, namespace: flux-system }
    about: >-
      Flux creates the object from Git, with two labels of its own.
    body: &git |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: settings
      data:
        region: north
        logLevel: info
  - op: merge-patch
    manager: kubectl-patch
    about: >-
      Someone changes one key by hand, and adds another.
    body: |
      data:
        logLevel: debug
        proxy: http://proxy.internal:3128
  - op: flux-reconcile
    manager: kustomize-controller
    about: >-
      Nothing changed in Git, yet both edits are gone. A plain forced apply would have left the
      proxy.
    body: *git
