export const TERRAFORM_ERRORS = [
  {
    // It runs kubectl's own code.
    source: 'Terraform’s kubectl provider',
    tool: 'kubectl',
    sign: /failed to run apply/,
    wrapsWords: true,
    wrappers: [/(?<!\S)(?:(?<namespace>[^\s/]+)\/)?(?<name>[^\s/]+) failed to run apply:/g],
  },
  {
    // Worded in the Kubernetes provider's manifest/provider/apply.go, and kubernetes/resource_*.go.
    source: 'Terraform',
    tool: 'Terraform',
    sign: /a field manager conflict when trying|managing a field Terraform|PATCH for resource|API response status: |\bkubernetes_[a-z_\d]+\./,
    wrapsWords: true,
    wrappers: [/(?:apply the manifest for|PATCH for resource) "(?:(?<namespace>[^"/]*)\/)?(?<name>[^"/]+)"/g],
  },
] as const;
