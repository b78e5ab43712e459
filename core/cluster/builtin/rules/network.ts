import { listIn } from '../../../value/nested.ts';
import { forbidden, invalid, required, type Site } from '../site.ts';
import {
  atMostOne,
  changed,
  excludes,
  has,
  immutable,
  invalidBecause,
  is,
  needs,
  spellsEmpty,
  unique,
  when,
  within,
} from './checks.ts';
import { assign, editEach, fill } from './edits.ts';
import type { RuleTable } from './rules.ts';

function onlyGainsSecondFamily(range: Site): void {
  const [before = [], after = []] = [range.write.old, range.value].map((it) => listIn(it, 'spec', 'cidrs'));
  if (after.length !== before.length && after.length !== 2) immutable('spec.cidrs')(range);
  else
    for (const index of before.keys())
      if (before[index] !== after[index])
        range.complain('immutable', ['spec', 'cidrs', index], invalid(after[index], 'field is immutable'));
}

export const NETWORK_RULES: RuleTable = {
  EndpointSubset: { checks: [when((subset) => subset.items('ports').length > 1, within('ports', needs('name')))] },
  EndpointSlice: {
    generationCountsDropped: true,
    prepare: ({ object }) =>
      editEach(object, 'endpoints', (endpoint) => assign(endpoint, { deprecatedTopology: undefined })),
    raisesGeneration: changed('metadata.labels'),
    checks: [unique('ports', 'name', { identity: (port) => port.get('name') })],
    updateChecks: [immutable('addressType')],
  },
  EndpointHints: { checks: [unique('forZones', 'name'), unique('forNodes', 'name')] },
  IngressBackend: {
    checks: [
      atMostOne(['resource', 'service'], invalid('', 'cannot set both resource and service backends')),
      atMostOne(['service.port.name', 'service.port.number'], invalid('', 'cannot set both port name & port number')),
    ],
  },
  IngressClassParametersReference: {
    checks: [
      when(is('scope', 'Namespace'), needs('namespace', required("`parameters.scope` is set to 'Namespace'"))),
      excludes('namespace', 'scope', forbidden("`parameters.scope` is set to 'Cluster'"), is('scope', 'Cluster')),
    ],
  },
  HTTPIngressPath: {
    checks: [when(is('pathType', 'Exact', 'Prefix'), needs('path', invalid('', 'must be an absolute path')))],
  },
  NetworkPolicyPort: {
    checks: [
      excludes(
        'endPort',
        'port',
        invalidBecause('may not be specified when `port` is not specified'),
        is('port', undefined),
      ),
    ],
  },
  IngressClass: { updateChecks: [immutable('spec.controller')] },
  NetworkPolicy: { raisesGeneration: spellsEmpty('spec') },
  NetworkPolicySpec: {
    defaults: (spec) => fill(spec, { policyTypes: spec.egress ? ['Ingress', 'Egress'] : ['Ingress'] }),
  },
  NetworkPolicyPeer: {
    checks: [
      excludes(
        'ipBlock',
        'podSelector',
        forbidden('may not specify both ipBlock and another peer'),
        (peer) => has('podSelector')(peer) || has('namespaceSelector')(peer),
        '',
      ),
    ],
  },
  IPAddress: { updateChecks: [immutable('spec.parentRef')] },
  ServiceCIDR: { updateChecks: [onlyGainsSecondFamily] },
};
