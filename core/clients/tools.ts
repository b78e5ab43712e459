import type { Entry } from '../cluster/managed-fields.ts';

/** A deployment tool, as its own documentation and source describe it. docs/debugging.md names the sources. */
interface Tool {
  name: string;
  manager: RegExp;
  /** It never reports a conflict. */
  alwaysForces?: true;
  /** The entries that it makes its own before it applies, and when. */
  takeover?: { takes(entry: Entry, manager: string): boolean; when: string };
}

const isUpdate = ({ operation }: Entry): boolean => operation === 'Update';
const byKubectl = (entry: Entry): boolean =>
  entry.manager.startsWith('kubectl') || (isUpdate(entry) && entry.manager.startsWith('before-first-apply'));

const TOOLS = [
  {
    name: 'Helm',
    manager: /^helm$/,
    takeover: {
      takes: (entry, manager) => isUpdate(entry) && entry.manager === manager,
      when: 'when Helm 4 moves a release to server-side apply (`--server-side=true`), or adopts an object on install',
    },
  },
  {
    name: 'Argo CD',
    manager: /^argocd-controller$/,
    alwaysForces: true,
    takeover: {
      takes: (entry) => isUpdate(entry) && entry.manager === 'kubectl-client-side-apply',
      when: 'on a sync with `ServerSideApply=true`, unless `ClientSideApplyMigration=false`',
    },
  },
  {
    name: 'Flux',
    manager: /^kustomize-controller$/,
    alwaysForces: true,
    takeover: {
      takes: (entry, manager) => byKubectl(entry) || (isUpdate(entry) && entry.manager.startsWith(manager)),
      when: 'whenever it reconciles, unless the object is annotated `kustomize.toolkit.fluxcd.io/ssa: Merge`',
    },
  },
  { name: 'Terraform', manager: /^Terraform$/ },
  {
    name: 'Pulumi',
    manager: /^pulumi-kubernetes-/,
    takeover: {
      takes: (entry) => byKubectl(entry) || (isUpdate(entry) && /^pulumi-(resource-)?kubernetes/.test(entry.manager)),
      when: 'when it updates a resource that is not a Patch resource',
    },
  },
] as const satisfies readonly Tool[];

export type ToolName = (typeof TOOLS)[number]['name'];

export function toolOf(manager: string | undefined): (Tool & { name: ToolName }) | undefined {
  return TOOLS.find((tool) => tool.manager.test(manager ?? ''));
}
