// Worded in pkg/kube/client.go and pkg/action/validate.go.
const wrappers = [
  /(?<serverSide>conflict occurred while applying|server-side apply failed for) object (?<namespace>[^\s/]*)\/(?<name>\S+) (?<apiVersion>\S+), Kind=(?<kind>\w+):/g,
  // An install sends the files of `crds/` as they are, with none of Helm's metadata: `installCRDs` in install.go.
  /(?<bare>failed to install CRD)/g,
  /cannot patch "(?<name>[^"]+)" with kind (?<kind>\w+):/g,
  /meta\.helm\.sh\/release-name":? must (?:be set to|equal) "(?<release>[^"]+)"/g,
  /meta\.helm\.sh\/release-namespace":? must (?:be set to|equal) "(?<releaseNamespace>[^"]+)"/g,
];

export const HELM_ERRORS = [
  {
    source: 'Flux’s helm-controller',
    tool: 'Helm',
    manager: 'helm-controller',
    sign: /Helm (?:upgrade|install|rollback) failed/,
    wrappers,
  },
  {
    source: 'Helm',
    tool: 'Helm',
    render: 'helm template RELEASE CHART --dry-run=server --is-upgrade',
    sign: /(?:UPGRADE|INSTALLATION) FAILED|conflict occurred while applying|server-side apply failed for|cannot patch "[\w.:-]+" with kind|invalid ownership metadata/,
    wrappers,
  },
] as const;
