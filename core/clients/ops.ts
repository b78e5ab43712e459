// Plain data, so that the page can read it without loading a client. No other file tests an op's name.

export type ToolName = 'kubectl' | 'Helm' | 'Argo CD' | 'Flux' | 'Terraform' | 'Pulumi';

/** The Helm release, Flux Kustomization or Argo CD Application that an object is part of. */
export interface PartOf {
  name: string;
  /** That of the Helm release or the Kustomization, or the Application's destination. */
  namespace?: string;
}

export interface OpFacts {
  /** In menus. */
  label: string;
  /** On the timeline. */
  short: string;
  /** What the step's body is. A `patch` has the object's shape, and `operations` are those of a JSON Patch. */
  body: 'manifest' | 'object' | 'patch' | 'operations' | 'schema';
  /** The usual manager. */
  manager: string;
  /** Absent for a bare request. */
  tool?: ToolName;
  /** It is a server-side apply: it can conflict, and it prunes what its manager no longer sends. */
  serverSide?: true;
  /** Whether it forces conflicts. Absent where there are none. */
  force?: 'optional' | 'always';
  /** It finds the list items of a built-in kind by their strategic merge key. */
  strategic?: true;
  /** What it does depends on the step's `previous`. */
  readsPrevious?: true;
  /** A new object whose manifest names no namespace goes to that of the step's `partOf`. */
  hasNamespace?: true;
  /** It can be sent to `status` or `scale`. */
  subresources?: true;
  /** It exists on a bare schema. */
  bare?: true;
  /** The arguments with which kubectl sends the same. */
  kubectl?: string;
}

const TABLE = {
  apply: {
    label: 'Server-side apply',
    short: 'apply',
    body: 'manifest',
    manager: 'kubectl',
    serverSide: true,
    force: 'optional',
    subresources: true,
    bare: true,
    kubectl: 'apply --server-side',
  },
  'kubectl-apply-server-side': {
    label: 'kubectl apply --server-side',
    short: 'apply --server-side',
    body: 'manifest',
    manager: 'kubectl',
    tool: 'kubectl',
    serverSide: true,
    force: 'optional',
    subresources: true,
    kubectl: 'apply --server-side',
  },
  'kubectl-apply': {
    label: 'kubectl apply (client side)',
    short: 'client-side apply',
    body: 'manifest',
    manager: 'kubectl-client-side-apply',
    tool: 'kubectl',
    strategic: true,
    kubectl: 'apply',
  },
  'helm-upgrade-server-side': {
    label: 'Helm, server side',
    short: 'server-side upgrade',
    body: 'manifest',
    manager: 'helm',
    tool: 'Helm',
    hasNamespace: true,
    serverSide: true,
    force: 'optional',
    readsPrevious: true,
  },
  'helm-upgrade': {
    label: 'Helm, client side',
    short: 'client-side upgrade',
    body: 'manifest',
    manager: 'helm',
    tool: 'Helm',
    hasNamespace: true,
    strategic: true,
    readsPrevious: true,
  },
  'argocd-sync-server-side': {
    label: 'Argo CD, server side',
    short: 'server-side sync',
    body: 'manifest',
    manager: 'argocd-controller',
    tool: 'Argo CD',
    hasNamespace: true,
    serverSide: true,
    force: 'always',
  },
  'argocd-sync': {
    label: 'Argo CD, client side',
    short: 'sync',
    body: 'manifest',
    manager: 'argocd-controller',
    tool: 'Argo CD',
    hasNamespace: true,
    strategic: true,
  },
  'flux-reconcile': {
    label: 'Flux',
    short: 'reconcile',
    body: 'manifest',
    manager: 'kustomize-controller',
    tool: 'Flux',
    serverSide: true,
    force: 'always',
  },
  'terraform-apply': {
    label: 'Terraform',
    short: 'apply',
    body: 'manifest',
    manager: 'Terraform',
    tool: 'Terraform',
    serverSide: true,
    force: 'optional',
    readsPrevious: true,
  },
  'pulumi-up': {
    label: 'Pulumi',
    short: 'up',
    body: 'manifest',
    manager: 'pulumi-kubernetes',
    tool: 'Pulumi',
    serverSide: true,
    force: 'optional',
    readsPrevious: true,
  },
  create: {
    label: 'Create (POST)',
    short: 'create',
    body: 'manifest',
    manager: 'kubectl-create',
    kubectl: 'create --validate=warn',
  },
  update: {
    label: 'Update (PUT)',
    short: 'update',
    body: 'object',
    manager: 'kubectl-edit',
    subresources: true,
    bare: true,
    kubectl: 'replace --validate=warn',
  },
  'merge-patch': {
    label: 'Merge patch',
    short: 'merge patch',
    body: 'patch',
    manager: 'kubectl-patch',
    subresources: true,
    kubectl: 'patch --type=merge',
  },
  'strategic-patch': {
    label: 'Strategic merge patch',
    short: 'strategic patch',
    body: 'patch',
    manager: 'kubectl-patch',
    strategic: true,
    subresources: true,
    kubectl: 'patch --type=strategic',
  },
  'json-patch': {
    label: 'JSON Patch',
    short: 'JSON Patch',
    body: 'operations',
    manager: 'kubectl-patch',
    subresources: true,
    kubectl: 'patch --type=json',
  },
  'change-schema': { label: 'Change the schema', short: 'change schema', body: 'schema', manager: '', bare: true },
} as const satisfies Record<string, OpFacts>;

export type Op = keyof typeof TABLE;
export type WriteOp = Exclude<Op, 'change-schema'>;

export const OPS: Readonly<Record<Op, OpFacts>> = TABLE;

/** The ops that a scenario may use, in the order of a menu. */
export function opsFor(bareSchema: boolean): Op[] {
  return (Object.keys(OPS) as Op[]).filter((op) => !bareSchema || OPS[op].bare);
}

/** Without a tool, that is the bare apply. */
export function serverSideOpOf(tool: ToolName | undefined): WriteOp {
  return opsFor(false).find((op) => OPS[op].tool === tool && OPS[op].serverSide) as WriteOp;
}

export function isWriteOp(op: string): op is WriteOp {
  return Object.hasOwn(OPS, op) && op !== 'change-schema';
}

/** Whether a step writes the object, as opposed to changing its schema. */
export function isWrite<Step extends { op: Op }>(
  step: Step | undefined,
): step is Exclude<Step, { op: 'change-schema' }> {
  return step !== undefined && step.op !== 'change-schema';
}

/** Whether the body holds only a change, and so need not name the object. */
export function isPatch(op: Op): boolean {
  return OPS[op].body === 'patch' || OPS[op].body === 'operations';
}
