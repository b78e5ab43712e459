import type { Advice } from '../client.ts';

export const terraformAdvice: Advice = {
  on: {
    force: 'On `kubernetes_manifest`, set `field_manager { force_conflicts = true }`.',
    edit: "Make the edit in the resource's `manifest`. `computed_fields` is no substitute: it only lets the result differ from the plan.",
    'rename-manager':
      'Give each resource its own name: `field_manager { name = "…" }` on `kubernetes_manifest`, or `field_manager = "…"` on `kubernetes_labels` and `kubernetes_annotations`.',
    recreate: "Run `terraform apply -replace=ADDRESS`, with the resource's address.",
  },
  command: ({ force }) => `terraform apply${force ? ' # with field_manager { force_conflicts = true }' : ''}`,
};
