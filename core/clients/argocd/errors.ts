/** A sync passes on kubectl's words. The comparison before it has its own, in gitops-engine's pkg/diff/diff.go. */
export const ARGOCD_ERRORS = [
  {
    source: 'Argo CD',
    tool: 'Argo CD',
    render: 'argocd app manifests APP',
    sign: /one or more (?:objects failed to apply|synchronization tasks)|ComparisonError|[Ff]ailed to compare desired state|error building typed|error calculating (?:structured merge|server side) diff|"\/dev\/shm\//,
    wrappers: [/for resource (?<kind>[A-Z]\w+)\/(?<name>\S+):/g],
  },
] as const;
