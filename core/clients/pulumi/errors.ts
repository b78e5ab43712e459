/** Worded in the provider's pkg/await/await.go and pkg/provider/provider.go, under a line that names the resource. */
export const PULUMI_ERRORS = [
  {
    source: 'Pulumi',
    tool: 'Pulumi',
    sign: /had an apply conflict|field conflict detected|the Kubernetes API server reported|by the Kubernetes API server|pulumi\.com\/patchForce/,
    wrappers: [
      /kubernetes:(?:core\/)?(?<apiVersion>[\w./-]+):(?<kind>[A-Z]\w+?)(?:Patch)? \(/g,
      /server reported that "(?:(?<namespace>[^"/]*)\/)?(?<name>[^"/]+)"/g,
      /resource "?(?!urn:)(?:(?<namespace>[^\s"/]*)\/)?(?<name>[^\s"/]+)"? was not successfully/g,
      /managed by field manager "(?<manager>[^"]+)"/g,
    ],
  },
] as const;
