import { listIn, stringIn, withIn } from '../../../value/nested.ts';
import type { Value, ValueMap } from '../../../value/value.ts';
import { duplicate, forbidden, required, type Site } from '../site.ts';
import { excludes, had, immutable, is, isNot, needs, unique, when } from './checks.ts';
import { assign, fill } from './edits.ts';
import { CONDITIONS } from './meta.ts';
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

const onceSet = (path: string, name: string): Check =>
  when(had(path), immutable(path, forbidden(`node updates may not change ${name} except from "" to valid`)));

export const CLUSTER_RULES: RuleTable = {
  Namespace: { defaults: withNameLabel, prepare: withNamespaceFinalizer },
  Node: {
    checks: [
      (node) => {
        const identity = ({ value }: Site): string => `${value.key}:${value.effect}`;
        const wording = (_: Value, taint: Site): string =>
          `${duplicate(taint.value)}: taints must be unique by key and effect pair`;
        unique('taints', '', { identity, wording })(node.at('spec', 'metadata'));
      },
      unique('spec.podCIDRs', ''),
    ],
    statusChecks: [unique('status.addresses', '')],
    // A kubelet registers its node with a status.
    prepare: ({ object, sent, old }) =>
      old ? object : assign(object, { status: sent.status, 'status.config': undefined }),
    updateChecks: [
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
    updateChecks: [immutable('value', forbidden('may not be changed in an update.')), immutable('preemptionPolicy')],
  },
  RuntimeClass: { updateChecks: [immutable('handler')] },
  Scheduling: {
    checks: [unique('tolerations', '', { identity: ({ value }) => assign(value, { tolerationSeconds: undefined }) })],
  },
  LimitResponse: {
    checks: [
      when(
        is('type', 'Queue'),
        needs('queuing', required('must not be empty if limited.limitResponse.type is Limited')),
      ),
      excludes(
        'queuing',
        'type',
        forbidden('must be nil if limited.limitResponse.type is not Limited'),
        is('type', 'Reject'),
      ),
    ],
  },
  PriorityLevelConfigurationSpec: {
    checks: [
      when(is('type', 'Limited'), needs('limited', required('must not be empty when type is Limited'))),
      excludes('limited', 'type', forbidden('must be nil if the type is not Limited'), is('type', 'Exempt')),
      excludes('exempt', 'type', forbidden('must be nil if the type is Limited'), is('type', 'Limited')),
    ],
  },
  FlowSchemaStatus: CONDITIONS,
  PriorityLevelConfigurationStatus: CONDITIONS,
  'flowcontrol.v1.Subject': {
    checks: Object.entries({ user: 'User', group: 'Group', serviceAccount: 'ServiceAccount' }).flatMap(
      ([field, kind]) => [
        when(is('kind', kind), needs(field, required(`${field} is required when subject kind is '${kind}'`))),
        excludes(
          field,
          'kind',
          forbidden(`${field} is forbidden when subject kind is not '${kind}'`),
          isNot('kind', kind),
        ),
      ],
    ),
  },
};
