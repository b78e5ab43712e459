import { listIn, stringIn, withIn } from '../../../value/nested.ts';
import type { Value, ValueMap } from '../../../value/value.ts';
import { cidrFamilyOf } from '../../formats.ts';
import { duplicate, forbidden, invalid, type Site } from '../site.ts';
import { onePerFamily } from './addresses.ts';
import { before, had, immutable, invalidBecause, isNew, refuse, unique, when } from './checks.ts';
import { containerResourceProblems, isMore, resourceNames } from './compute-resources.ts';
import { assign, fill } from './edits.ts';
import type { Check, Preparation, RuleTable } from './rules.ts';

function withNameLabel(namespace: ValueMap): ValueMap {
  const name = stringIn(namespace, 'metadata', 'name');
  return name ? withIn(namespace, ['metadata', 'labels', 'kubernetes.io/metadata.name'], name) : namespace;
}

/** Only the `finalize` subresource changes a namespace's own finalizers. */
function withNamespaceFinalizer({ object, old }: Preparation): ValueMap {
  if (old) return assign(object, { spec: old.spec });
  const finalizers = listIn(object, 'spec', 'finalizers') ?? [];
  return finalizers.includes('kubernetes')
    ? object
    : assign(object, { 'spec.finalizers': [...finalizers, 'kubernetes'] });
}

/** `podCIDR` is the first of `podCIDRs`. Where they disagree, the older field wins. */
function withPodCidrAlias(spec: ValueMap): ValueMap {
  const first = stringIn(spec, 'podCIDRs', 0);
  if (spec.podCIDR && spec.podCIDR !== first) return assign(spec, { podCIDRs: [spec.podCIDR] });
  return assign(spec, { podCIDR: first || undefined });
}

const SWAP = 'status.nodeInfo.swap.capacity';

function amountsAreNotNegative(node: Site): void {
  for (const field of ['capacity', 'allocatable'])
    for (const [name, amount] of Object.entries(node.at(['status', field]).value))
      if (isMore(0, amount))
        node.complain('out-of-range', ['status', field, name], invalid(amount, 'must be greater than or equal to 0'));
}

/** Only a create is not held to this. */
const UNIQUE_ADDRESSES = unique('status.addresses', '');

const onceSet = (path: string, name: string): Check =>
  when(had(path), immutable(path, forbidden(`node updates may not change ${name} except from "" to valid`)));

/** Follows the validation and strategies of core's Namespace and Node, and of pkg/apis/node and pkg/apis/scheduling. */
export const CLUSTER_RULES: RuleTable = {
  Namespace: { defaults: withNameLabel, prepare: withNamespaceFinalizer },
  NamespaceStatus: {
    checks: [
      (status) => {
        const deleted = status.root.has('metadata.deletionTimestamp');
        const [phase, state] = deleted ? ['Terminating', 'not empty'] : ['Active', 'empty'];
        if (status.get('phase') !== phase)
          status.complain(
            'mismatch',
            'phase',
            invalid(status.get('phase'), `may only be '${phase}' if \`deletionTimestamp\` is ${state}`),
            { shown: 'Phase' },
          );
      },
    ],
  },
  Node: {
    checks: [
      (node) => {
        const identity = ({ value }: Site): string => `${value.key}:${value.effect}`;
        const wording = (_: Value, taint: Site): string =>
          `${duplicate(taint.value)}: taints must be unique by key and effect pair`;
        unique('taints', '', { identity, wording })(node.at('spec', 'metadata'));
      },
      // Of the status with which a Node is created, only the amounts are checked.
      when(
        isNew,
        amountsAreNotNegative,
        when(
          (node) => Number(node.get(SWAP)) <= 0,
          refuse('out-of-range', SWAP, invalidBecause('must be greater than zero'), 'metadata.nodeSwapStatus.capacity'),
        ),
      ),
      when(before(33), unique('spec.podCIDRs', '')),
      onePerFamily('spec.podCIDRs', cidrFamilyOf, 'may specify no more than one CIDR for each IP family'),
    ],
    statusChecks: [UNIQUE_ADDRESSES],
    // A kubelet registers its node with a status.
    prepare: ({ object, sent, old }) =>
      old ? object : assign(object, { status: sent.status, 'status.config': undefined }),
    updateChecks: [
      UNIQUE_ADDRESSES,
      onceSet('spec.podCIDRs', 'podCIDR'),
      onceSet('spec.providerID', 'providerID'),
      immutable('spec.externalID', forbidden('may not be updated')),
    ],
  },
  NodeSpec: { defaults: withPodCidrAlias },
  NodeStatus: {
    defaults: (status, sent) => (sent.allocatable ? status : fill(status, { allocatable: status.capacity })),
  },
  PriorityClass: {
    keepsGeneration: true,
    probedOnlyOnCreate: true,
    updateChecks: [immutable('value', forbidden('may not be changed in an update.')), immutable('preemptionPolicy')],
  },
  RuntimeClass: { updateChecks: [immutable('handler')] },
  Overhead: { checks: [resourceNames('podFixed', containerResourceProblems, 'limits')] },
  Scheduling: {
    shownAs: (_, [field = '', index]) => [field, `${field}[${index}]`],
    checks: [unique('tolerations', '', { identity: ({ value }) => assign(value, { tolerationSeconds: undefined }) })],
  },
};
