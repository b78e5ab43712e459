import type { Advice } from '../client.ts';

export const pulumiAdvice: Advice = {
  on: {
    force:
      'Annotate the resource `pulumi.com/patchForce: "true"`, or set `PULUMI_K8S_ENABLE_PATCH_FORCE=true` for one run.',
    edit: "Make the edit in the resource's inputs.",
    leave: "Remove it from the resource's inputs, or name it in the resource option `ignoreChanges`.",
    'rename-manager': 'Set the annotation `pulumi.com/patchFieldManager`.',
    migrate:
      "Pulumi does this by itself for kubectl's entries, when it updates a resource that is not a Patch resource.",
    recreate: "Run `pulumi up --replace URN`, with the resource's URN.",
  },
  command: ({ force }) => `${force ? 'PULUMI_K8S_ENABLE_PATCH_FORCE=true ' : ''}pulumi up`,
};
