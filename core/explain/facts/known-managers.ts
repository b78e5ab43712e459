import type { Owner } from '../../cluster/managed-fields.ts';

/**
 * - `person`: a one-off edit.
 * - `deployer`: a tool that writes whole manifests.
 * - `controller`: it looks after some fields, and writes them again by itself.
 * - `record`: a name under which the server or kubectl files the fields of others.
 */
export type ManagerRole = 'person' | 'deployer' | 'controller' | 'record';

export interface KnownManager {
  role: ManagerRole;
  /** What it is, to follow "is". */
  about?: string;
  /** It writes again by itself, so taking a field from it does not last. */
  reconciles: boolean;
  /** How to stop fighting with it. */
  advice?: string;
}

/** A pattern for the whole name, with its subresource if that is `scale`. `$1` in `about` is the pattern's group. */
type Row = readonly [name: string, about?: string, advice?: string];

const LEAVE_REPLICAS = 'Leave `replicas` out of the manifest.';
const LEAVE_BUNDLE = 'Leave `caBundle` out of the manifest.';
const LEAVE_DATA = 'Leave the keys that it fills in out of the manifest.';
const IN_ITS_RESOURCE = 'Make the change in the custom resource that it reads.';
const ONE_DEPLOYER = 'Change it in that source, or let only one tool deploy this object.';

const PEOPLE: readonly Row[] = [
  ['kubectl/scale', 'someone running `kubectl scale`'],
  ['kubectl-client-side-apply', 'someone running `kubectl apply` without `--server-side`'],
  [
    'kubectl-(annotate|create|edit|expose|label|patch|replace|rollout|run|set|taint)\\b.*',
    'someone running `kubectl $1`',
  ],
  ['(kubectl|oc|k9s)(?:\\.exe)?(?:/scale)?', 'someone running $1'],
  ['argocd-server', "someone in Argo CD's web page"],
  ['(?:Mozilla|dashboard|dashboard-api|headlamp|GoogleCloudConsole)(?:/scale)?', 'someone in a web console'],
  ['node-fetch', 'Lens, or another JavaScript program'],
];

const RECORDS: readonly Row[] = [
  ['before-first-apply', 'a stand-in for whoever wrote the object before its owners were recorded'],
  ['ancient-changes', 'the oldest updaters, folded into one since the server keeps only ten'],
  ['kubectl-last-applied', "kubectl's keeper of the last-applied annotation"],
];

const DEPLOYERS: readonly Row[] = [
  ['[hH]elm', 'Helm'],
  ['Terraform|HashiCorp|terraform-provider-.*', 'Terraform'],
  ['pulumi-.*', 'Pulumi'],
  ['velero(?:-server)?', 'a restore by Velero'],
  ['kubeadm', 'kubeadm, which writes it again when the cluster is upgraded'],
  ['kapp|werf|tanka|skaffold|spinnaker|istioctl', 'a deployment tool'],
];

const RECONCILING_DEPLOYERS: readonly Row[] = [
  ['argocd-(?:application-)?controller', 'Argo CD', ONE_DEPLOYER],
  ['(?:kustomize|helm)-controller', 'Flux', ONE_DEPLOYER],
  ['fleetagent', "Rancher's Fleet", ONE_DEPLOYER],
  ['deploy@.*', 'k3s, deploying its `manifests` folder', 'Change the file there, or disable that add-on.'],
  [
    'eks',
    'an add-on that Amazon EKS manages',
    "Set it in the add-on's configuration values, or manage the add-on yourself.",
  ],
  ['kube-addon-manager', "the platform's add-on manager", 'Deploy a copy under another name instead.'],
  ['cluster-version-operator', 'OpenShift itself', 'Configure it through the operator that it belongs to.'],
  ['olm|catalog', 'the Operator Lifecycle Manager', "Set it in the Subscription's `config`."],
];

const CONTROLLERS: readonly Row[] = [
  ['(?:kube-controller-manager|k3s)/scale', 'a HorizontalPodAutoscaler', LEAVE_REPLICAS],
  ['keda.*', 'the KEDA autoscaler', LEAVE_REPLICAS],
  ['cluster-(?:proportional-)?autoscaler.*', 'an autoscaler', LEAVE_REPLICAS],
  ['.*/scale', 'an autoscaler, or someone scaling by hand', LEAVE_REPLICAS],
  ['pod_nanny', 'the add-on resizer', 'Leave the resources that it sizes out of the manifest.'],
  ['kube-controller-manager|k3s', "Kubernetes' own controllers"],
  [
    'kubelet|kube-scheduler|kube-apiserver|api-priority-and-fairness-.*|kubernetes-service-cidr-controller',
    'a part of Kubernetes itself',
  ],
  [
    'clusterrole-aggregation-controller',
    'the controller that fills in aggregated roles',
    'Leave `rules` out of the manifest.',
  ],
  ['.*cloud-controller-manager|glbc', "the cloud's own controller"],
  [
    'admissionsenforcer',
    'AKS, which keeps webhooks away from its own namespaces',
    'Write its expressions into your selector, or annotate the object `admissions.enforcer/disabled: "true"`.',
  ],
  ['vpcLambda', 'Amazon EKS, which adds the roles of node groups', 'Keep its entries, or move to access entries.'],
  ['(?:cert-manager-)?cainjector', "cert-manager's injector of CA bundles", LEAVE_BUNDLE],
  ['cert-manager-.*', 'cert-manager', LEAVE_DATA],
  ['service-ca-operator|service-ca', "OpenShift's injector of CA bundles", LEAVE_BUNDLE],
  [
    'kube-webhook-certgen',
    "a chart's hook that patches its webhooks",
    'Leave `caBundle` out, and give it the same `failurePolicy`.',
  ],
  ['pilot-discovery', "Istio's control plane", 'Leave `caBundle` and `failurePolicy` out of the manifest.'],
  ['gatekeeper', 'Gatekeeper, which rotates its own certificates', LEAVE_BUNDLE],
  ['kyverno|background-controller', 'Kyverno', 'Change the policy that sets it, or match its value.'],
  [
    'rollouts-controller',
    'Argo Rollouts',
    'Leave the weights, selectors and replicas that it steers out of the manifest.',
  ],
  ['flagger', 'Flagger', 'Leave what it steers out of the manifest.'],
  ['Reloader', 'Reloader, which restarts pods when their configuration changes'],
  ['keel', 'Keel, which updates images', 'Write the tag that it has set.'],
  ['external-secrets|externalsecrets\\.external-secrets\\.io/.*', 'the External Secrets Operator', LEAVE_DATA],
  ['rancher|agent|cattle', 'Rancher, or another agent'],
  ['openshift-controller-manager|openshift\\.io/.*', "OpenShift's own controllers"],
  ['(?:.*\\.)?crossplane(?:\\.io/.*)?', 'Crossplane', 'Make the change in the claim or the Composition.'],
  [
    'elastic-operator',
    "Elastic's operator",
    'It writes whole lists back with empty values added: write them as stored, or force.',
  ],
  ['PrometheusOperator', 'the Prometheus Operator', IN_ITS_RESOURCE],
  ['strimzi-.*', 'Strimzi', IN_ITS_RESOURCE],
  ['capi-.*', 'Cluster API', IN_ITS_RESOURCE],
  ['karpenter', 'Karpenter'],
  ['manager|.*(?:controller|[oO]perator|injector|reconciler|webhook)(?:-manager)?'],
];

const GROUPS: readonly (readonly [readonly Row[], ManagerRole, reconciles: boolean])[] = [
  [PEOPLE, 'person', false],
  [RECORDS, 'record', false],
  [DEPLOYERS, 'deployer', false],
  [RECONCILING_DEPLOYERS, 'deployer', true],
  [CONTROLLERS, 'controller', true],
];

const KNOWN_MANAGERS = GROUPS.flatMap(([rows, role, reconciles]) =>
  rows.map(([name, about, advice]) => ({ name: new RegExp(`^(?:${name})$`), role, reconciles, about, advice })),
);

/** What a manager's name gives away. The first row that matches counts. */
export function knownManager({
  manager,
  subresource,
}: Pick<Owner, 'manager' | 'subresource'>): KnownManager | undefined {
  const whole = subresource === 'scale' ? `${manager}/scale` : manager;
  const known = KNOWN_MANAGERS.find(({ name }) => name.test(whole));
  if (!known) return undefined;
  const { name, about, ...rest } = known;
  return { ...rest, about: about && whole.replace(name, about) };
}

export function aboutManager(owner: Pick<Owner, 'manager' | 'subresource'>): string | undefined {
  return knownManager(owner)?.about;
}
