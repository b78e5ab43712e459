import { type ToolName, toolOf } from '../../clients/tools.ts';
import type { Candidate } from './candidate.ts';
import type { Remedy } from './remedy.ts';

/** By the code of a remedy. `edit` is for any other that changes the manifest. docs/debugging.md names the sources. */
const SETTINGS: Record<ToolName, Partial<Record<string, string>>> = {
  Helm: {
    force:
      'Run `helm upgrade --force-conflicts` (Helm 4). Not `--force-replace`, or its old name `--force`: that replaces the whole object.',
    edit: "Make the edit in the chart's templates or values, and upgrade again.",
    migrate:
      'Helm 4 does this for entries named `helm` when `helm upgrade --server-side=true` first moves a release to server-side apply. For other entries, run the patch once.',
  },
  'Argo CD': {
    force:
      'With the sync option `ServerSideApply=true`, Argo CD always forces. Not `Replace=true` or `Force=true`: those replace the object, or delete and recreate it.',
    edit: 'Make the edit in Git.',
    leave:
      'Remove it in Git. Or keep it there, list it under `spec.ignoreDifferences`, and set the sync option `RespectIgnoreDifferences=true`, so that a sync sends the live value.',
    migrate:
      'Argo CD does this for `kubectl-client-side-apply` unless `ClientSideApplyMigration=false`. Name another manager in the Application’s annotation `argocd.argoproj.io/client-side-apply-migration-manager`.',
  },
  Flux: {
    force:
      'Flux always forces conflicts. Not `spec.force` or `kustomize.toolkit.fluxcd.io/force`: those recreate the object when an immutable field changes.',
    edit: "Make the edit in the Kustomization's source, or with its `spec.patches`.",
    migrate:
      'Flux does this for kubectl’s entries and `before-first-apply`, unless the object is annotated `kustomize.toolkit.fluxcd.io/ssa: Merge`.',
  },
  Terraform: {
    force: 'On `kubernetes_manifest`, set `field_manager { force_conflicts = true }`.',
    edit: "Make the edit in the resource's `manifest`. `computed_fields` is no substitute: it only lets the result differ from the plan.",
    'rename-manager':
      'Give each resource its own name: `field_manager { name = "…" }` on `kubernetes_manifest`, or `field_manager = "…"` on `kubernetes_labels` and `kubernetes_annotations`.',
  },
  Pulumi: {
    force:
      'Annotate the resource `pulumi.com/patchForce: "true"`, or set `PULUMI_K8S_ENABLE_PATCH_FORCE=true` for one run.',
    edit: "Make the edit in the resource's inputs.",
    leave: "Remove it from the resource's inputs, or name it in the resource option `ignoreChanges`.",
    'rename-manager': 'Set the annotation `pulumi.com/patchFieldManager`.',
    migrate: 'Pulumi does this by itself when it updates a resource that is not a Patch resource.',
  },
};

export function settingFor(manager: string, { code, edits, change }: Candidate): Remedy['setting'] {
  const tool = toolOf(manager)?.name;
  if (!tool) return undefined;
  const settings = SETTINGS[tool];
  const advice =
    settings[code] ?? [edits?.length && settings.edit, change?.force && settings.force].filter(Boolean).join(' ');
  return advice ? { tool, advice } : undefined;
}
