import { type Client, signOfEntry } from '../client.ts';

export const terraform: Client = {
  name: 'Terraform',
  managers: /^(Terraform|HashiCorp|terraform-provider-.*)$/,
  // An update is by one of the provider's typed resources, which have no manifest.
  recognise: (_live, latest) =>
    latest?.operation === 'Apply' ? { op: 'terraform-apply', ...signOfEntry(latest) } : undefined,
  leave: () => ({ kept: false, why: 'It has left the configuration, so Terraform destroys it.' }),
};
