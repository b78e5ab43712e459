import { listIn } from '../../../value/nested.ts';
import type { ValueMap } from '../../../value/value.ts';
import { duplicate, forbidden, invalid, type Site } from '../site.ts';
import { excludes, had, immutable, invalidBecause, is, isNot, needs, unique, when, within } from './checks.ts';
import { assign, editEach, fill, read } from './edits.ts';
import type { RuleTable } from './rules.ts';
import { allocatedInService, hasHealthPort, isExternal, prepareService } from './service-allocation.ts';

function withServiceDefaults(sent: ValueMap): ValueMap {
  const spec = sent.sessionAffinity === 'None' ? assign(sent, { sessionAffinityConfig: undefined }) : sent;
  return fill(spec, {
    'sessionAffinityConfig.clientIP.timeoutSeconds': spec.sessionAffinity === 'ClientIP' ? 10800 : undefined,
    externalTrafficPolicy: isExternal(spec) ? 'Cluster' : undefined,
    internalTrafficPolicy: ['ClusterIP', 'NodePort', 'LoadBalancer'].includes(`${spec.type}`) ? 'Cluster' : undefined,
    allocateLoadBalancerNodePorts: spec.type === 'LoadBalancer' || undefined,
  });
}

function withIpModes(service: ValueMap): ValueMap {
  if (read(service, 'spec.type') !== 'LoadBalancer') return service;
  return editEach(service, 'status.loadBalancer.ingress', (ingress) => fill(ingress, { ipMode: ingress.ip && 'VIP' }));
}

function duplicatePort(_identity: unknown, { value: { protocol, port } }: Site): string {
  return `Duplicate value: {"Name":"","Protocol":"${protocol}","AppProtocol":null,"Port":${port},"TargetPort":0,"NodePort":0}`;
}

function clusterIpIsFrozen(service: Site): void {
  const [before, after] = [service.getOld('spec.clusterIPs'), service.get('spec.clusterIPs')].map(
    (list) => listIn(list)?.[0],
  );
  // Without an address on record the Service has one all the same, so it cannot become headless.
  const differs = before
    ? after && after !== before
    : after === 'None' && service.getOld('spec.type') !== 'ExternalName';
  if (differs && service.get('spec.type') !== 'ExternalName')
    service.complain(
      'immutable',
      'spec.clusterIP',
      invalid(service.get('spec.clusterIPs'), 'may not change once set'),
      { shown: ['spec', 'clusterIPs', 0] },
    );
}

const notBalancer = isNot('type', 'LoadBalancer');
const externalName = is('type', 'ExternalName');
const NOT_FOR_EXTERNAL_NAME = forbidden('may not be set for ExternalName services');

export const SERVICE_RULES: RuleTable = {
  Service: {
    defaults: withIpModes,
    // A Service that became an ExternalName keeps its policy, unseen.
    withHidden: (service, isOwned) =>
      isOwned('spec', 'internalTrafficPolicy') ? fill(service, { 'spec.internalTrafficPolicy': 'Cluster' }) : service,
    prepare: prepareService,
    allocated: allocatedInService,
    statusChecks: [
      excludes(
        'status.loadBalancer.ingress',
        'spec.type',
        forbidden("may only be used when `spec.type` is 'LoadBalancer'"),
        isNot('spec.type', 'LoadBalancer'),
      ),
    ],
    updateChecks: [
      clusterIpIsFrozen,
      within(
        'spec',
        when(
          (spec) => spec.get('type') === 'LoadBalancer' && spec.getOld('type') === 'LoadBalancer',
          immutable('loadBalancerClass', invalidBecause('may not change once set')),
        ),
        when(
          (spec) => hasHealthPort(spec.value) && had('healthCheckNodePort')(spec),
          immutable('healthCheckNodePort', forbidden('field is immutable')),
        ),
      ),
    ],
  },
  ServiceSpec: {
    defaults: withServiceDefaults,
    checks: [
      when((spec) => !externalName(spec) && spec.get('clusterIP') !== 'None', needs('ports')),
      when(externalName, needs('externalName')),
      when((spec) => spec.items('ports').length > 1, within('ports', needs('name'))),
      unique('ports', 'name'),
      unique('ipFamilies', ''),
      unique('ports', 'port', {
        shown: '',
        identity: ({ value }) => `${value.protocol}/${value.port}`,
        wording: duplicatePort,
      }),
      unique('ports', 'nodePort', {
        identity: ({ value }) => value.nodePort && `${value.protocol}/${value.nodePort}`,
        wording: (_, port) => duplicate(port.get('nodePort')),
      }),
      when(
        is('type', 'ClusterIP'),
        within(
          'ports',
          excludes('nodePort', '', forbidden("may not be used when `type` is 'ClusterIP'"), () => true),
        ),
      ),
      ...['clusterIPs', 'ipFamilies', 'ipFamilyPolicy'].map((field) =>
        excludes(field, 'type', NOT_FOR_EXTERNAL_NAME, externalName),
      ),
      excludes(
        'allocateLoadBalancerNodePorts',
        'type',
        forbidden("may only be used when `type` is 'LoadBalancer'"),
        notBalancer,
      ),
      excludes('loadBalancerClass', 'type', forbidden("may only be used when `type` is 'LoadBalancer'"), notBalancer),
      excludes(
        'loadBalancerSourceRanges',
        'type',
        forbidden("may only be used when `type` is 'LoadBalancer'"),
        notBalancer,
        'LoadBalancerSourceRanges',
      ),
      excludes(
        'externalTrafficPolicy',
        'type',
        invalidBecause('may only be set for externally-accessible services'),
        (spec) => !isExternal(spec.value),
      ),
      excludes(
        'healthCheckNodePort',
        'type',
        invalidBecause("may only be set when `type` is 'LoadBalancer' and `externalTrafficPolicy` is 'Local'"),
        (spec) => !hasHealthPort(spec.value),
      ),
    ],
  },
  LoadBalancerIngress: {
    checks: [excludes('ipMode', 'ip', forbidden('may not be specified when `ip` is not set'), is('ip', undefined))],
  },
  ServicePort: { defaults: (port) => (port.targetPort ? port : assign(port, { targetPort: port.port })) },
};
