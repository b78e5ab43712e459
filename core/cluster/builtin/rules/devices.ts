import { forbidden, invalid } from '../site.ts';
import { atMostOne, excludes, had, immutable, invalidBecause, is, unique, when } from './checks.ts';
import { fill } from './edits.ts';
import { METADATA_KEYS } from './meta.ts';
import type { RuleTable, StructRules } from './rules.ts';

const REQUEST: StructRules = {
  defaults: (request) => (request.allocationMode === 'ExactCount' ? fill(request, { count: 1 }) : request),
};

const NAMES_REQUESTS: StructRules = { checks: [unique('requests', '')] };
const NODE_CHOICES = ['nodeName', 'nodeSelector', 'allNodes'];

export const DEVICE_RULES: RuleTable = {
  'resource.v1.ResourceClaim': {
    statusChecks: [
      when(
        (claim) => had('status.allocation')(claim) && claim.has('status.allocation'),
        immutable('status.allocation'),
      ),
    ],
    updateChecks: [immutable('spec')],
  },
  ResourceClaimTemplateSpec: { checks: [METADATA_KEYS] },
  ResourceClaimTemplate: { updateChecks: [immutable('spec')] },
  DeviceClaimConfiguration: NAMES_REQUESTS,
  DeviceAllocationConfiguration: NAMES_REQUESTS,
  NetworkDeviceData: { checks: [unique('ips', '')] },
  DeviceClaim: { checks: [unique('requests', 'name')] },
  DeviceRequest: {
    checks: [
      unique('firstAvailable', 'name'),
      atMostOne(
        ['exactly', 'firstAvailable'],
        invalid(null, 'exactly one of `exactly` or `firstAvailable` is required, but multiple fields are set'),
      ),
    ],
  },
  ExactDeviceRequest: REQUEST,
  DeviceSubRequest: REQUEST,
  ResourceClaimStatus: {
    checks: [
      excludes(
        'reservedFor',
        'allocation',
        forbidden('may not be specified when `allocated` is not set'),
        is('allocation', undefined),
      ),
      unique('reservedFor', 'uid'),
      unique('devices', '', {
        shown: 'deviceID',
        identity: ({ value: { driver = '', pool = '', device = '' } }) => ({ driver, pool, device }),
      }),
    ],
  },
  DeviceAttribute: {
    checks: [atMostOne(['bool', 'int', 'string', 'version'], invalidBecause('exactly one value must be specified'))],
  },
  DeviceConstraint: NAMES_REQUESTS,
  ResourceSlice: {
    generationCountsDropped: true,
    updateChecks: ['spec.pool.name', 'spec.driver', 'spec.nodeName'].map((path) => immutable(path)),
  },
  ResourceSliceSpec: {
    checks: [
      unique('devices', 'name'),
      atMostOne(NODE_CHOICES, (_, spec) =>
        invalid(
          `{${NODE_CHOICES.filter((field) => spec.has(field))
            .map((field) => `\`${field}\``)
            .join(', ')}}`,
          'exactly one of `nodeName`, `nodeSelector`, `allNodes`, `perDeviceNodeSelection` is required, but multiple fields are set',
        ),
      ),
    ],
  },
};
