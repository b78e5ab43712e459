version: 1
title: From Helm 3 to server-side apply
about: >-
  Helm 3 overwrites a manual edit without a word. Helm 4 with --server-side first takes over what
  Helm 3 wrote, and then refuses to overwrite what anyone else did.
view:
  step: 3
steps:
  - op: helm-upgrade
    manager: helm
    partOf: { name: search, namespace: default }
    about: >-
      Helm 3 installs the chart, and adds its own label and annotations.
    body: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: settings
      data:
        region: north
        logLevel: info
        retries: "3"
  - op: merge-patch
    manager: kubectl-edit
    about: >-
      During an incident, someone turns the log level up by hand.
    body: |
      data:
        logLevel: debug
  - op: helm-upgrade-server-side
    manager: helm
    about: >-
      The first server-side upgrade drops retries and changes the region. Only the manual edit is
      in its way.
    body: &next |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: settings
      data:
        region: south
        logLevel: info
  - op: helm-upgrade-server-side
    manager: helm
    force: true
    about: >-
      With --force-conflicts, Helm takes the log level back, and retries is deleted.
    body: *next
