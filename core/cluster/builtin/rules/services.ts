import { goText } from '../../../value/go-format.ts';
import { getIn, listIn, mapIn } from '../../../value/nested.ts';
import type { Value, ValueMap } from '../../../value/value.ts';
import { formatProblems, ipFamilyOf } from '../../formats.ts';
import { isOnIn } from '../../gates.ts';
import type { Cause } from '../../refusal.ts';
import { duplicate, forbidden, invalid, required, type Site, unsupported } from '../site.ts';
import { hasStrictName, notAnAddress, onePerFamily, specialIpProblems } from './addresses.ts';
import {
  all,
  between,
  clashes,
  excludes,
  given,
  had,
  has,
  immutable,
  invalidBecause,
  is,
  isNot,
  needs,
  not,
  problemsOfPart,
  refuse,
  unique,
  unless,
  wellFormed,
  when,
  within,
} from './checks.ts';
import { assign, editEach, fill, read, structsAt } from './edits.ts';
import type { RuleTable, Test } from './rules.ts';
import {
  allocatedInService,
  hasHealthPort,
  isExternal,
  prepareService,
  refuseRepeatedNodePort,
} from './service-allocation.ts';

function withServiceDefaults(sent: ValueMap): ValueMap {
  const spec = sent.sessionAffinity === 'None' ? assign(sent, { sessionAffinityConfig: undefined }) : sent;
  return fill(spec, {
    'sessionAffinityConfig.clientIP.timeoutSeconds': spec.sessionAffinity === 'ClientIP' ? 10800 : undefined,
    externalTrafficPolicy: isExternal(spec) ? 'Cluster' : undefined,
    internalTrafficPolicy: ['ClusterIP', 'NodePort', 'LoadBalancer'].includes(`${spec.type}`) ? 'Cluster' : undefined,
    allocateLoadBalancerNodePorts: spec.type === 'LoadBalancer' || undefined,
  });
}

function withIpModes(service: ValueMap, _sent: ValueMap, minor: number): ValueMap {
  if (read(service, 'spec.type') !== 'LoadBalancer' || !isOnIn(minor, 'LoadBalancerIPMode')) return service;
  return editEach(service, 'status.loadBalancer.ingress', (ingress) => fill(ingress, { ipMode: ingress.ip && 'VIP' }));
}

function duplicatePort(_identity: unknown, { value: { protocol, port } }: Site): string {
  return `Duplicate value: {"Name":"","Protocol":"${protocol}","AppProtocol":null,"Port":${port},"TargetPort":0,"NodePort":0}`;
}

function allocationsAreKept(service: Site): void {
  if (!service.write.causes.some(isAboutAddresses)) refuseRepeatedNodePort(service.at('spec').value);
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

function addressesMatchFamilies(spec: Site): void {
  for (const [index, address] of spec.list('clusterIPs').entries()) {
    const [family, named] = [ipFamilyOf(`${address}`) ?? 4, spec.text(['ipFamilies', index])];
    if (/^IPv[46]$/.test(named) && named !== `IPv${family}`)
      spec.complain(
        'mismatch',
        ['clusterIPs', index],
        invalid(address, `expected an ${named} value as indicated by \`ipFamilies[${index}]\``),
        { related: [['ipFamilies', index]] },
      );
  }
}

function sourceRangesAreCidrs(spec: Site): void {
  const [path, shown] = ['loadBalancerSourceRanges', 'LoadBalancerSourceRanges'];
  const problemsOf = (range: Value): string[] => formatProblems('cidr', `${range}`.trim());
  if (spec.minor >= 30) wellFormed(path, problemsOf, { shown })(spec);
  else if (spec.list(path).some((range) => problemsOf(range).length > 0))
    spec.complain(
      'malformed',
      path,
      invalid(goText(spec.list(path)), 'must be a list of IP ranges. For example, 10.240.0.0/24,10.250.0.0/24 '),
      { shown },
    );
}

/** A second create asks for its addresses and ports before it learns that the name is taken. */
function namesakeHoldsNone(spec: Site): void {
  const held = mapIn(spec.write.namesake, 'spec');
  if (!held || spec.write.causes.some(isAboutAddresses)) return;
  const address = spec.list('clusterIPs').find((it) => it !== 'None' && listIn(held.clusterIPs)?.includes(it));
  const port = spec
    .items('ports')
    .find(
      (it) => it.has('nodePort') && structsAt(held, 'ports').some(({ nodePort }) => nodePort === it.get('nodePort')),
    );
  const [noun, path, value] = address
    ? [`failed to allocate IP ${address}: provided IP`, ['clusterIPs'], spec.get('clusterIPs')]
    : ['provided port', ['ports', port?.location.at(-1) ?? 0, 'nodePort'], port?.get('nodePort')];
  if (address || (port && spec.get('type') !== 'ClusterIP'))
    spec.complain('other', path, invalid(value, `${noun} ${TAKEN}`));
}

const TAKEN = 'is already allocated';

function isAboutAddresses({ location, code }: Cause): boolean {
  return /^(clusterIPs|ipFamil)/.test(`${location[1]}`) && code !== 'immutable' && code !== 'one-of';
}

const isBalancer = is('type', 'LoadBalancer');
const externalName = is('type', 'ExternalName');
const isHeadless = is('clusterIP', 'None');
const ONLY_FOR_BALANCER = forbidden("may only be used when `type` is 'LoadBalancer'");
const severalIn =
  (list: string): Test =>
  (spec) =>
    spec.list(list).length > 1;

/** The lists count as they were sent, before the server fills in a second family. */
function keepsSecond(spec: Site): void {
  if (['clusterIPs', 'ipFamilies', 'ipFamilyPolicy'].some((field) => spec.isRefusedAt(field))) return;
  for (const [list, noun] of Object.entries({ clusterIPs: 'cluster IP', ipFamilies: 'IP family' }))
    if (listIn(spec.write.requested, 'spec', list)?.length === 1 && listIn(spec.getOld(list))?.length === 2)
      spec.complain(
        'mismatch',
        'ipFamilyPolicy',
        invalid(spec.get('ipFamilyPolicy'), `must be 'SingleStack' to release the secondary ${noun}`),
        { related: [list] },
      );
}

/** From 1.33 what the Service already has passes for an address, even `None`. */
const wasHeld = (spec: Site, address: Value): boolean =>
  spec.minor >= 33 && Boolean(listIn(spec.getOld('clusterIPs'))?.includes(address));

/** Follows `ValidateServiceClusterIPsRelatedFields`, and the allocator's `initIPFamilies`. */
const ADDRESS_CHECKS = [
  clashes(
    'clusterIPs',
    (spec) => spec.has('clusterIP') && spec.get('clusterIP') !== spec.get(['clusterIPs', 0]),
    invalidBecause('first value must match `clusterIP`'),
  ),
  clashes(
    'clusterIPs',
    all(has('clusterIPs'), not(has('clusterIP'))),
    invalidBecause('must be empty when `clusterIP` is not specified'),
  ),
  unique('ipFamilies', '', { blanks: true }),
  clashes(
    'clusterIPs',
    (spec) => spec.get(['clusterIPs', 0]) === 'None' && severalIn('clusterIPs')(spec),
    invalidBecause("'None' must be the first and only value"),
  ),
  (spec: Site): void => {
    for (const [index, address] of spec.list('clusterIPs').entries())
      for (const problem of (index === 0 && address === 'None') || wasHeld(spec, address)
        ? []
        : formatProblems('ip', `${address}`))
        spec.complain('malformed', ['clusterIPs', index], invalid(address, problem));
  },
  when(
    (spec) => spec.list('clusterIPs').length > 2,
    refuse('too-long', 'clusterIPs', invalidBecause('may only hold up to 2 values')),
  ),
  when(
    (spec) =>
      spec
        .list('clusterIPs')
        .every((address, index) => ipFamilyOf(`${address}`) || (index > 0 && wasHeld(spec, address))),
    onePerFamily('clusterIPs', ipFamilyOf, 'may specify no more than one IP for each IP family'),
    addressesMatchFamilies,
  ),
  when(
    (spec) =>
      spec.get('ipFamilyPolicy') === 'SingleStack' &&
      !['clusterIPs', 'ipFamilies'].some((list) => spec.isRefusedAt(list)),
    clashes(
      'ipFamilyPolicy',
      severalIn('clusterIPs'),
      invalidBecause("must be 'RequireDualStack' or 'PreferDualStack' when multiple cluster IPs are specified"),
    ),
    clashes(
      'ipFamilyPolicy',
      // The families that the server works out from the addresses do not count.
      (spec) => severalIn('ipFamilies')(spec) && getIn(spec.write.requested, ['spec', 'ipFamilies', 1]) !== undefined,
      invalidBecause("must be 'RequireDualStack' or 'PreferDualStack' when multiple IP families are specified"),
    ),
  ),
  when(isNot('ipFamilyPolicy', 'SingleStack'), keepsSecond),
];

/** Follows `validateService` in core's validation.go. */
export const SERVICE_RULES: RuleTable = {
  Service: {
    defaults: withIpModes,
    // A Service that became an ExternalName keeps its policy, unseen.
    withHidden: (service, isOwned) =>
      isOwned('spec', 'internalTrafficPolicy') ? fill(service, { 'spec.internalTrafficPolicy': 'Cluster' }) : service,
    prepare: prepareService,
    allocated: allocatedInService,
    ignores: unless({ 'metadata.name': hasStrictName('metadata.name') }),
    // The allocator checks the addresses before validation starts.
    comesFirst: (cause) => isAboutAddresses(cause) || cause.message.endsWith(TAKEN),
    statusChecks: [
      excludes(
        'status.loadBalancer.ingress',
        isNot('spec.type', 'LoadBalancer'),
        forbidden("may only be used when `spec.type` is 'LoadBalancer'"),
      ),
    ],
    updateChecks: [
      allocationsAreKept,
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
    ignores: unless({ ipFamilies: not(externalName), ipFamilyPolicy: not(externalName) }),
    checks: [
      when(all(not(externalName), not(isHeadless)), needs('ports')),
      when(not(externalName), ...ADDRESS_CHECKS, namesakeHoldsNone),
      when(
        externalName,
        when(is('externalName', undefined, '.'), refuse('required', 'externalName', required())),
        wellFormed('externalName', (name) =>
          name === '.' ? [] : problemsOfPart('subdomain', name.replace(/\.$/, '')),
        ),
        ...['clusterIPs', 'ipFamilies', 'ipFamilyPolicy'].map((field) =>
          excludes(field, externalName, forbidden('may not be set for ExternalName services')),
        ),
      ),
      clashes(
        'clusterIP',
        all(isHeadless, is('type', 'NodePort', 'LoadBalancer')),
        (_, spec) => invalid('None', `may not be set to 'None' for ${spec.get('type')} services`),
        'clusterIPs[0]',
      ),
      when(severalIn('ports'), within('ports', needs('name'))),
      unique('ports', 'name'),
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
        within('ports', excludes('nodePort', has('nodePort'), forbidden("may not be used when `type` is 'ClusterIP'"))),
      ),
      when(
        is('sessionAffinity', 'ClientIP'),
        between(
          'sessionAffinityConfig.clientIP.timeoutSeconds',
          1,
          86400,
          'must be greater than 0 and less than 86400',
        ),
      ),
      wellFormed('externalIPs', specialIpProblems),
      excludes('allocateLoadBalancerNodePorts', not(isBalancer), ONLY_FOR_BALANCER),
      excludes('loadBalancerClass', not(isBalancer), ONLY_FOR_BALANCER),
      when(isBalancer, wellFormed('loadBalancerClass', 'qualifiedName', { blanks: true })),
      excludes('loadBalancerSourceRanges', not(isBalancer), ONLY_FOR_BALANCER, 'LoadBalancerSourceRanges'),
      sourceRangesAreCidrs,
      excludes(
        'externalTrafficPolicy',
        (spec) => spec.has('type') && !isExternal(spec.value),
        invalidBecause('may only be set for externally-accessible services'),
      ),
      when(
        (spec) => isExternal(spec.value) && isNot('externalTrafficPolicy', 'Cluster', 'Local')(spec),
        refuse('not-allowed', 'externalTrafficPolicy', (policy) => unsupported(policy, ['Cluster', 'Local'])),
      ),
      when((spec) => hasHealthPort(spec.value), between('healthCheckNodePort', 1, 65535)),
      excludes(
        'healthCheckNodePort',
        not(all(isBalancer, is('externalTrafficPolicy', 'Local'))),
        invalidBecause("may only be set when `type` is 'LoadBalancer' and `externalTrafficPolicy` is 'Local'"),
      ),
    ],
  },
  // The timeout is a pointer, so a zero is kept, and refused.
  ClientIPConfig: { defaults: (config, sent) => fill(config, { timeoutSeconds: sent.timeoutSeconds ?? undefined }) },
  ServiceStatus: { ignores: unless({ loadBalancer: (status) => isBalancer(status.root.at('spec')) }) },
  LoadBalancerIngress: {
    checks: [
      when(
        (ingress) => ingress.has('ip') && !given('ipMode')(ingress) && isOnIn(ingress.minor, 'LoadBalancerIPMode'),
        refuse('required', 'ipMode', required('must be specified when `ip` is set')),
      ),
      excludes('ipMode', not(given('ip')), forbidden('may not be specified when `ip` is not set')),
      wellFormed('ip', (ip, { minor }) =>
        formatProblems('ip', ip).map((problem) => (minor < 30 ? 'must be a valid IP address' : problem)),
      ),
      when(
        all(has('ip'), isNot('ipMode', undefined, 'Proxy', 'VIP')),
        refuse('not-allowed', 'ipMode', (mode) => unsupported(mode, ['Proxy', 'VIP'])),
      ),
      wellFormed('hostname', (host) => [notAnAddress(host), ...formatProblems('subdomain', host)]),
    ],
  },
  ServicePort: { defaults: (port) => (port.targetPort ? port : assign(port, { targetPort: port.port })) },
};
