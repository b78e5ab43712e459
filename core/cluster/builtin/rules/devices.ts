import { isMap, type Value, type ValueMap } from '../../../value/value.ts';
import { FLAWS, formatProblems } from '../../formats.ts';
import { forbidden, invalid, required, type Site } from '../site.ts';
import {
  all,
  atMostOne,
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
  type Problem,
  problemsOfPart,
  refuse,
  unique,
  unless,
  wellFormed,
  when,
} from './checks.ts';
import { resourceNames } from './compute-resources.ts';
import { assign, fill, structsAt } from './edits.ts';
import { CLAIM_TEMPLATE_METADATA, UNIQUE_CONDITIONS } from './meta.ts';
import type { Check, Preparation, RuleTable, StructRules } from './rules.ts';

const REQUEST: StructRules = {
  defaults: (request) => (request.allocationMode === 'ExactCount' ? fill(request, { count: 1 }) : request),
  ignores: unless({ count: is('allocationMode', 'ExactCount') }),
  checks: [
    excludes(
      'count',
      is('allocationMode', 'All'),
      invalidBecause("must not be specified when allocationMode is 'All'"),
    ),
  ],
};

const NOT_A_REQUEST =
  "must be the name of a request in the claim or the name of a request and a subrequest separated by '/'";

function requestProblems(name: string, { root }: Site): Problem[] {
  const parts = name.split('/');
  if (parts.length > 2) return [NOT_A_REQUEST];
  const requests = [...root.items('spec.devices.requests'), ...root.items('spec.spec.devices.requests')];
  const known = requests.flatMap((request) => [
    request.text('name'),
    ...request.items('firstAvailable').map((it) => `${request.text('name')}/${it.text('name')}`),
  ]);
  return [...parts.flatMap((part) => problemsOfPart('label', part)), !known.includes(name) && NOT_A_REQUEST];
}

const namesPool = (field: string): Check =>
  wellFormed(field, (name) => name.split('/').flatMap((part) => problemsOfPart('subdomain', part)));

const NUMBER = '(0|[1-9]\\d*)';
const PRE_RELEASE = `(${NUMBER}|\\d*[a-zA-Z-][\\da-zA-Z-]*)`;
const SEMVER = new RegExp(
  `^${NUMBER}(\\.${NUMBER}){2}(-${PRE_RELEASE}(\\.${PRE_RELEASE})*)?(\\+[\\da-zA-Z-]+(\\.[\\da-zA-Z-]+)*)?$`,
);

const NAMES_REQUESTS = [unique('requests', '', { blanks: true }), wellFormed('requests', requestProblems)];

const NOT_AN_IDENTIFIER =
  "a valid C identifier must start with alphabetic character or '_', followed by a string of alphanumeric characters or '_' (e.g. 'my_name',  or 'MY_NAME',  or 'MyName', regex used for validation is '[A-Za-z_][A-Za-z0-9_]*')";

/** An attribute is named by an identifier, with or without a domain and a slash before it. */
function identifierProblems(name: string): (string | false)[] {
  return [/^[^/]+$/.test(name) && FLAWS.notIdentifier(name) && NOT_AN_IDENTIFIER];
}

function hasDomain(field: string): Check {
  return (constraint) => {
    const [, domain, identifier] = /^([^/]*)\/([^/]*)$/.exec(constraint.text(field)) ?? [];
    wellFormed(field, (name) => [
      ...identifierProblems(name),
      !name.includes('/') && 'must include a domain',
      ...(domain ? formatProblems('subdomain', domain.toLowerCase()).map((words) => ({ part: domain, words })) : []),
      identifier && FLAWS.notIdentifier(identifier) ? { part: identifier, words: NOT_AN_IDENTIFIER } : false,
    ])(constraint);
    for (const [what, part] of Object.entries({ domain, name: identifier }))
      if (part === '') constraint.complain('malformed', field, required(`the ${what} must not be empty`));
  };
}

const holdsObject = (field: string): Check =>
  when(
    (site) => site.get(field) !== undefined && !isMap(site.get(field)),
    refuse('wrong-type', field, invalid('<value omitted>', 'must be a valid JSON object')),
  );

const NODE_CHOICES = ['nodeName', 'nodeSelector', 'allNodes'];
const ONE_NODE_CHOICE = 'exactly one of `nodeName`, `nodeSelector`, `allNodes`, `perDeviceNodeSelection` is required';

const idOf = ({ driver = '', pool = '', device = '' }: ValueMap): string => `${driver}/${pool}/${device}`;
const allocatedIn = (claim: Value | undefined): string[] =>
  structsAt(claim, 'status.allocation.devices.results').map(idOf);

function devicesAreAllocated(status: Site): void {
  const allocated = allocatedIn(status.write.object);
  for (const device of status.items('devices'))
    if (!allocated.includes(idOf(device.value)))
      device.complain('mismatch', '', invalid(idOf(device.value), 'must be an allocated device in the claim'));
}

/** A device's status goes with its allocation. */
function withoutDeallocatedDevices({ object, old }: Preparation): ValueMap {
  const gone = allocatedIn(old).filter((id) => !allocatedIn(object).includes(id));
  const kept = structsAt(object, 'status.devices').filter((device) => !gone.includes(idOf(device)));
  return assign(object, { 'status.devices': kept.length > 0 ? kept : undefined });
}

/** Follows pkg/apis/resource/validation. */
export const DEVICE_RULES: RuleTable = {
  'resource.v1.ResourceClaim': {
    prepareStatus: withoutDeallocatedDevices,
    statusChecks: [when(all(had('status.allocation'), has('status.allocation')), immutable('status.allocation'))],
    updateChecks: [immutable('spec')],
  },
  ResourceClaimTemplateSpec: { checks: CLAIM_TEMPLATE_METADATA },
  ResourceClaimTemplate: { updateChecks: [immutable('spec')] },
  DeviceClaimConfiguration: { checks: NAMES_REQUESTS },
  DeviceAllocationConfiguration: { checks: NAMES_REQUESTS },
  DeviceConstraint: {
    ignores: unless({ distinctAttribute: not(given('matchAttribute')) }),
    checks: [
      ...NAMES_REQUESTS,
      hasDomain('matchAttribute'),
      when(not(given('matchAttribute')), hasDomain('distinctAttribute')),
    ],
  },
  Device: { checks: ['attributes', 'capacity'].map((map) => resourceNames(map, identifierProblems)) },
  DeviceRequestAllocationResult: {
    checks: [wellFormed('request', requestProblems), needs('request', invalid('', NOT_A_REQUEST)), namesPool('pool')],
  },
  NetworkDeviceData: { checks: [unique('ips', '')] },
  DeviceClaim: { checks: [unique('requests', 'name', { blanks: true })] },
  DeviceRequest: {
    checks: [
      unique('firstAvailable', 'name', { blanks: true }),
      atMostOne(
        ['exactly', 'firstAvailable'],
        invalid(null, 'exactly one of `exactly` or `firstAvailable` is required, but multiple fields are set'),
      ),
    ],
  },
  ExactDeviceRequest: REQUEST,
  DeviceSubRequest: REQUEST,
  DeviceToleration: {
    ignores: unless({ value: is('operator', 'Equal') }),
    checks: [excludes('value', is('operator', 'Exists'), invalidBecause('must be empty for operator `Exists`'))],
  },
  ResourceClaimStatus: {
    ignores: unless({ allocation: not(had('allocation')) }),
    checks: [
      excludes('reservedFor', not(given('allocation')), forbidden('may not be specified when `allocated` is not set')),
      unique('reservedFor', 'uid', { blanks: true }),
      unique('devices', '', {
        shown: 'deviceID',
        identity: ({ value: { driver = '', pool = '', device = '' } }) => ({ driver, pool, device }),
      }),
      devicesAreAllocated,
    ],
  },
  AllocatedDeviceStatus: { checks: [UNIQUE_CONDITIONS, namesPool('pool'), holdsObject('data')] },
  OpaqueDeviceConfiguration: { checks: [holdsObject('parameters')] },
  ResourcePool: { checks: [namesPool('name')] },
  DeviceAttribute: {
    checks: [
      atMostOne(['bool', 'int', 'string', 'version'], invalidBecause('exactly one value must be specified')),
      wellFormed(
        'version',
        (version) => [!SEMVER.test(version) && 'must be a string compatible with semver.org spec 2.0.0'],
        { blanks: true },
      ),
    ],
  },
  ResourceSlice: {
    generationCountsGated: true,
    updateChecks: ['spec.pool.name', 'spec.driver', 'spec.nodeName'].map((path) => immutable(path)),
  },
  ResourceSliceSpec: {
    ignores: unless({ nodeName: isNot('nodeName', '') }),
    checks: [
      unique('devices', 'name', { blanks: true }),
      when((spec) => !NODE_CHOICES.some((field) => spec.has(field)), refuse('required', '', required(ONE_NODE_CHOICE))),
      when(
        is('allNodes', false),
        refuse('not-allowed', 'allNodes', invalidBecause('must be either unset or set to true')),
      ),
      when(
        is('nodeName', ''),
        refuse('not-allowed', 'nodeName', invalidBecause('must be either unset or set to a non-empty string')),
      ),
      clashes(
        'nodeSelector.nodeSelectorTerms',
        (spec) => spec.has('nodeSelector') && spec.list('nodeSelector.nodeSelectorTerms').length !== 1,
        invalidBecause('must have exactly one node selector term'),
      ),
      (spec) => {
        const [first = '', ...others] = NODE_CHOICES.filter((field) => spec.has(field));
        const detail = `${ONE_NODE_CHOICE}, but multiple fields are set`;
        if (others.length > 0)
          spec.complain('one-of', first, invalid(`{\`${[first, ...others].join('`, `')}\`}`, detail), {
            related: others,
            shown: '',
          });
      },
    ],
  },
};
