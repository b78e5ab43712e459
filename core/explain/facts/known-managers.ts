import type { Owner } from '../../cluster/managed-fields.ts';

interface KnownManager {
  name: RegExp;
  about?: string;
  /** It writes again by itself, so taking a field from it does not last. */
  reconciles?: true;
}

/** The first match counts. A name is matched with its subresource: `kube-controller-manager/scale`. */
const KNOWN_MANAGERS: readonly KnownManager[] = [
  { name: /^kube-controller-manager\/scale$/, about: 'a HorizontalPodAutoscaler', reconciles: true },
  { name: /^kubectl\/scale$/, about: 'someone running `kubectl scale`' },
  { name: /\/scale$/, about: 'an autoscaler, or someone scaling by hand', reconciles: true },
  { name: /^(kube-controller-manager|k3s)\b/, about: "Kubernetes' own controllers", reconciles: true },
  { name: /^(kubelet|kube-scheduler|kube-apiserver)\b/, about: 'a part of Kubernetes itself', reconciles: true },
  {
    name: /^clusterrole-aggregation-controller$/,
    about: 'the controller that fills in aggregated roles',
    reconciles: true,
  },
  { name: /^(cert-manager-)?cainjector$/, about: "cert-manager's injector of CA bundles", reconciles: true },
  { name: /^before-first-apply$/, about: 'a stand-in for whoever wrote the object before its owners were recorded' },
  { name: /^ancient-changes$/, about: 'the oldest updaters, folded into one since the server keeps only ten' },
  { name: /^kubectl-client-side-apply$/, about: 'someone running `kubectl apply` without `--server-side`' },
  { name: /^kubectl-last-applied$/, about: "kubectl's keeper of the last-applied annotation" },
  {
    name: /^kubectl-(annotate|create|edit|expose|label|patch|replace|rollout|run|set)\b/,
    about: 'someone running `kubectl $1`',
  },
  { name: /^kubectl$/, about: 'someone running kubectl' },
  { name: /^helm$/, about: 'Helm' },
  { name: /^(argocd-(application-)?controller)$/, about: 'Argo CD', reconciles: true },
  { name: /^(kustomize|helm)-controller$/, about: 'Flux', reconciles: true },
  { name: /^(Terraform|HashiCorp|terraform-provider-.*)$/, about: 'Terraform' },
  { name: /^pulumi-/, about: 'Pulumi' },
  { name: /^Go-http-client$/, about: 'a Go program that did not give its name' },
  { name: /^(manager|.*(controller|operator|injector))(\/|$)/, reconciles: true },
];

function lookUp({ manager, subresource }: Owner): { known: KnownManager; match: RegExpExecArray } | undefined {
  for (const known of KNOWN_MANAGERS) {
    const match = known.name.exec(subresource ? `${manager}/${subresource}` : manager);
    if (match) return { known, match };
  }
  return undefined;
}

/** What a well-known manager is, to follow "is". */
export function aboutManager(owner: Owner): string | undefined {
  const found = lookUp(owner);
  return found?.known.about?.replace('$1', found.match[1] ?? '');
}

export function reconciles(owner: Owner): boolean {
  return lookUp(owner)?.known.reconciles === true;
}

/** Whether an entry records how the writer's own manifest was sent before server-side apply. */
export function isPredecessor({ manager, operation, subresource }: Owner, writer: Owner): boolean {
  const names = ['kubectl-client-side-apply', 'before-first-apply', writer.manager];
  return (
    writer.operation === 'Apply' &&
    operation === 'Update' &&
    subresource === writer.subresource &&
    names.includes(manager)
  );
}
