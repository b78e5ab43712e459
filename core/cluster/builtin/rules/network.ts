import { listIn } from '../../../value/nested.ts';
import { cidrFamilyOf, FLAWS, formatProblems, ipFamilyOf } from '../../formats.ts';
import { forbidden, invalid, required, type Site } from '../site.ts';
import {
  domainPath,
  domainProblems,
  hasStrictName,
  notAnAddress,
  onePerFamily,
  specialIpProblems,
} from './addresses.ts';
import {
  atMostOne,
  between,
  changed,
  clashes,
  exceeds,
  excludes,
  given,
  has,
  immutable,
  invalidBecause,
  is,
  isNew,
  needs,
  not,
  type Problem,
  refuse,
  since,
  spellsEmpty,
  unique,
  unless,
  wellFormed,
  when,
  within,
} from './checks.ts';
import { assign, editEach, fill, overlay, structsAt } from './edits.ts';
import type { RuleTable } from './rules.ts';

function onlyGainsSecondFamily(range: Site): void {
  const [before = [], after = []] = [range.write.old, range.value].map((it) => listIn(it, 'spec', 'cidrs'));
  if (after.length !== before.length && after.length !== 2) immutable('spec.cidrs')(range);
  else
    for (const index of before.keys())
      if (before[index] !== after[index])
        range.complain('immutable', ['spec', 'cidrs', index], invalid(after[index], 'field is immutable'));
}

const WILDCARD = String.raw`\*\.[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*`;

function hostProblems(host: string): Problem[] {
  if (!host.includes('*')) return formatProblems('subdomain', host);
  return [
    !new RegExp(`^${WILDCARD}$`).test(host) &&
      `a wildcard DNS-1123 subdomain must start with '*.', followed by a valid DNS subdomain, which must consist of lower case alphanumeric characters, '-' or '.' and end with an alphanumeric character (e.g. '*.example.com', regex used for validation is '${WILDCARD}')`,
  ];
}

function exactPathProblems(path: string): Problem[] {
  return [
    ...['//', '/./', '/../', '%2f', '%2F'].map((part) => path.includes(part) && `must not contain '${part}'`),
    ...['/..', '/.'].map((end) => path.endsWith(end) && `cannot end with '${end}'`),
  ];
}

const CLASS_ANNOTATION = ['metadata', 'annotations', 'kubernetes.io/ingress.class'];

function classesAgree(ingress: Site): void {
  const [annotated, named] = [ingress.get(CLASS_ANNOTATION), ingress.get('spec.ingressClassName')];
  if (annotated !== undefined && named !== undefined && annotated !== named)
    ingress.complain(
      'mismatch',
      CLASS_ANNOTATION,
      invalid(annotated, 'must match `ingressClassName` when both are specified'),
      {
        related: ['spec.ingressClassName'],
        shown: CLASS_ANNOTATION.slice(1),
      },
    );
}

/** Ranges of IPv6 are compared by their length alone. */
function exceptionProblems(except: string, block: Site): Problem[] {
  const [inner, outer] = [except, block.text('cidr')].map((cidr) => {
    const [address = '', length] = cidr.split('/');
    const bits = address.includes(':')
      ? ''
      : address
          .split('.')
          .map((octet) => Number(octet).toString(2).padStart(8, '0'))
          .join('');
    return { bits, length: Number(length), family: cidrFamilyOf(cidr) };
  });
  if (block.minor < 30) {
    // The server stops at the first that it cannot read.
    const earlier = block.list('except').slice(0, block.list('except').indexOf(except));
    if (earlier.some((cidr) => !cidrFamilyOf(`${cidr}`))) return [];
  }
  if (!inner?.family || !outer) return block.minor < 30 ? ['not a valid CIDR'] : formatProblems('cidr', except);
  const isWithin =
    inner.family === outer.family &&
    inner.length > outer.length &&
    inner.bits.startsWith(outer.bits.slice(0, outer.length));
  return [!isWithin && 'must be a strict subset of `cidr`'];
}

function endpointAddressProblems(address: string, endpoint: Site): Problem[] {
  const family = { IPv4: 4, IPv6: 6 }[endpoint.root.text('addressType')];
  if (!family)
    return address && endpoint.root.get('addressType') === 'FQDN'
      ? domainProblems(address.replace(/\.$/, ''), 2, 'should be a domain with at least two segments separated by dots')
      : [];
  if (endpoint.minor < 33)
    return [
      ipFamilyOf(address) !== family && `must be a valid IPv${family} address`,
      !ipFamilyOf(address) && 'must be a valid IP address',
      ...specialIpProblems(address),
    ];
  if (!ipFamilyOf(address)) return formatProblems('ip', address);
  return specialIpProblems(address);
}

function addressesAreOfSliceType(endpoint: Site): void {
  const type = endpoint.root.text('addressType');
  for (const [index, address] of endpoint.list('addresses').entries()) {
    const family = ipFamilyOf(`${address}`);
    if (family && /^IPv[46]$/.test(type) && type !== `IPv${family}`)
      endpoint.complain('mismatch', ['addresses', index], invalid(address, `must be an ${type} address`), {
        shown: 'addresses',
      });
  }
}

function namesAreGiven(endpoint: Site): void {
  for (const [index, address] of endpoint.list('addresses').entries())
    if (!address && endpoint.root.get('addressType') === 'FQDN')
      endpoint.complain('required', ['addresses', index], required());
}

function portNameProblems(name: string): Problem[] {
  return [
    name.length > 15 && 'must be no more than 15 characters',
    FLAWS.notPortName(name) && 'must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)',
    FLAWS.noLetter(name) && 'must contain at least one letter (a-z)',
    FLAWS.doubleHyphen(name) && 'must not contain consecutive hyphens',
    FLAWS.outerHyphen(name) && 'must not begin or end with a hyphen',
  ];
}

const isBackendAmbiguous = has('resource', 'service');

/** Follows pkg/apis/networking/validation, pkg/apis/discovery/validation and core's `ValidateEndpoints`. */
export const NETWORK_RULES: RuleTable = {
  EndpointSubset: { checks: [when((subset) => subset.list('ports').length > 1, within('ports', needs('name')))] },
  EndpointAddress: { checks: [wellFormed('ip', specialIpProblems)] },
  EndpointSlice: {
    generationCountsGated: true,
    prepare: ({ object }) =>
      editEach(object, 'endpoints', (endpoint) => assign(endpoint, { deprecatedTopology: undefined })),
    raisesGeneration: (slice) =>
      changed('metadata.labels')(slice) ||
      structsAt(slice.write.requested, 'endpoints').some((endpoint) => overlay(endpoint.deprecatedTopology)),
    ignores: unless({ endpoints: (slice) => isNew(slice) || slice.minor < 33 || changed('endpoints')(slice) }),
    checks: [unique('ports', 'name', { blanks: true })],
    updateChecks: [immutable('addressType')],
  },
  Endpoint: {
    checks: [wellFormed('addresses', endpointAddressProblems), when(since(33), addressesAreOfSliceType), namesAreGiven],
  },
  EndpointHints: {
    checks: [unique('forZones', 'name', { blanks: true }), unique('forNodes', 'name', { blanks: true })],
  },
  Ingress: { checks: [when(isNew, classesAgree)] },
  IngressRule: { checks: [wellFormed('host', (host) => [notAnAddress(host), ...hostProblems(host)])] },
  IngressTLS: { checks: [wellFormed('hosts', hostProblems)] },
  HTTPIngressPath: {
    ignores: unless({ backend: given('pathType') }),
    checks: [
      clashes(
        'path',
        (rule) =>
          !rule.text('path').startsWith('/') &&
          (is('pathType', 'Exact', 'Prefix')(rule) ||
            (rule.has('path') && rule.get('pathType') === 'ImplementationSpecific')),
        invalidBecause('must be an absolute path', ''),
      ),
      when(is('pathType', 'Exact', 'Prefix'), wellFormed('path', exactPathProblems)),
    ],
  },
  IngressBackend: {
    ignores: isBackendAmbiguous,
    checks: [
      atMostOne(['resource', 'service'], invalid('', 'cannot set both resource and service backends')),
      when(
        not(isBackendAmbiguous),
        atMostOne(['service.port.name', 'service.port.number'], invalid('', 'cannot set both port name & port number')),
      ),
    ],
  },
  IngressServiceBackend: {
    ignores: unless({ port: not(has('port.name', 'port.number')), name: hasStrictName('name') }),
    checks: [when(not(has('port.number')), wellFormed('port.name', portNameProblems))],
  },
  IngressLoadBalancerIngress: {
    checks: [wellFormed('hostname', (host) => [notAnAddress(host), ...formatProblems('subdomain', host)])],
  },
  IngressClass: {
    checks: [domainPath('spec.controller')],
    updateChecks: [immutable('spec.controller')],
  },
  IngressClassParametersReference: {
    checks: [
      when(
        is('scope', 'Namespace'),
        when(not(given('namespace')), needs('namespace', required("`parameters.scope` is set to 'Namespace'"))),
        wellFormed('namespace', 'label', { blanks: true }),
      ),
      excludes('namespace', is('scope', 'Cluster'), forbidden("`parameters.scope` is set to 'Cluster'")),
    ],
  },
  NetworkPolicy: { raisesGeneration: spellsEmpty('spec') },
  NetworkPolicySpec: {
    defaults: (spec) => fill(spec, { policyTypes: spec.egress ? ['Ingress', 'Egress'] : ['Ingress'] }),
    ignores: unless({ policyTypes: (spec) => spec.list('policyTypes').length <= 2 }),
    checks: [
      when(
        (spec) => spec.list('policyTypes').length > 2,
        refuse('too-long', 'policyTypes', invalidBecause('may not specify more than two policyTypes')),
      ),
    ],
  },
  NetworkPolicyPort: {
    checks: [
      when(is('port', 0), between('port', 1, 65535)),
      excludes('endPort', not(given('port')), invalidBecause('may not be specified when `port` is not specified')),
      excludes(
        'endPort',
        (port) => typeof port.get('port') === 'string',
        invalidBecause('may not be specified when `port` is non-numeric'),
      ),
      when(
        (port) => typeof port.get('port') === 'number' && port.get('endPort') !== undefined,
        clashes('endPort', exceeds('port', 'endPort'), (_, port) =>
          invalid(port.get('port'), 'must be greater than or equal to `port`'),
        ),
        between('endPort', 1, 65535),
      ),
    ],
  },
  NetworkPolicyPeer: {
    checks: [
      excludes(
        'ipBlock',
        (peer) => peer.has('podSelector') || peer.has('namespaceSelector'),
        forbidden('may not specify both ipBlock and another peer'),
        '',
      ),
    ],
  },
  IPBlock: {
    checks: [when((block) => cidrFamilyOf(block.text('cidr')) !== undefined, wellFormed('except', exceptionProblems))],
  },
  IPAddress: { updateChecks: [immutable('spec.parentRef')] },
  ServiceCIDR: {
    probedOnlyOnCreate: true,
    ignores: unless({ spec: (range) => range.list('spec.cidrs').length <= 2 }),
    checks: [
      when(
        (range) =>
          isNew(range) || (range.list('spec.cidrs').length === 2 && listIn(range.getOld('spec.cidrs'))?.length === 1),
        when(
          (range) => range.list('spec.cidrs').length > 2,
          refuse('too-long', 'spec.cidrs', invalidBecause('may only hold up to 2 values')),
        ),
        when(
          (range) =>
            range.list('spec.cidrs').length === 2 && range.list('spec.cidrs').every((cidr) => cidrFamilyOf(`${cidr}`)),
          onePerFamily(
            'spec.cidrs',
            cidrFamilyOf,
            'may specify no more than one IP for each IP family, i.e 192.168.0.0/24 and 2001:db8::/64',
          ),
        ),
        wellFormed('spec.cidrs', (cidr, range) => (isNew(range) ? [] : formatProblems('cidr', cidr))),
      ),
    ],
    updateChecks: [onlyGainsSecondFamily],
  },
};
