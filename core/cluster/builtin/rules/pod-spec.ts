import { goQuote } from '../../../value/go-format.ts';
import type { Location } from '../../../value/nested.ts';
import type { Value, ValueMap } from '../../../value/value.ts';
import type { Cause } from '../../refusal.ts';
import { duplicate, forbidden, invalid, required, Site } from '../site.ts';
import {
  atMostOne,
  excludes,
  has,
  invalidBecause,
  is,
  isNot,
  needs,
  refuse,
  spellsEmpty,
  unique,
  when,
  within,
} from './checks.ts';
import { assign, read, structsAt } from './edits.ts';
import { METADATA_KEYS } from './meta.ts';
import type { Check, RuleTable } from './rules.ts';

/** `serviceAccount` is an old name for `serviceAccountName`. Both are stored, and the newer wins. */
function withServiceAccountAlias(spec: ValueMap): ValueMap {
  const name = spec.serviceAccountName ?? spec.serviceAccount;
  return assign(spec, { serviceAccountName: name, serviceAccount: name });
}

function claimsAreDeclared(spec: Site): void {
  const names = [...new Set(spec.items('resourceClaims').map((claim) => `${claim.get('name')}`))].sort();
  const known = `must be one of the names in pod.spec.resourceClaims${names.length > 0 ? `: ${names.join(', ')}` : ' which is empty'}`;
  for (const container of [...spec.items('containers'), ...spec.items('initContainers')]) {
    for (const claim of container.items('resources.claims')) {
      const name = `${claim.get('name')}`;
      if (name && !names.includes(name))
        claim.complain('required', 'name', `Not found: ${goQuote(name)}: ${known}`, { shown: '' });
    }
  }
}

export function claimNamesOf(statefulSet: ValueMap): Value[] {
  return [
    ...new Set(structsAt(statefulSet, 'spec.volumeClaimTemplates').map((claim) => read(claim, 'metadata.name') ?? '')),
  ];
}

/** A StatefulSet's claims are validated as its first volumes, and take the place of any with the same name. */
function afterClaims(spec: Site, path: Location): Location | undefined {
  const claims = path[0] === 'volumes' ? claimNamesOf(spec.write.object) : [];
  if (claims.length === 0) return path;
  const kept = spec.items('volumes').filter((volume) => !claims.includes(volume.get('name') ?? ''));
  const position = kept.findIndex(({ location }) => location.at(-1) === path[1]);
  return position < 0 ? undefined : ['volumes', claims.length + position];
}

function spreadConstraintsAreUnique(spec: Site): void {
  const first = new Map<string, Site>();
  for (const constraint of spec.items('topologySpreadConstraints')) {
    const pair = `{${constraint.get('topologyKey')}, ${constraint.get('whenUnsatisfiable')}}`;
    first
      .get(pair)
      ?.complain('duplicate-value', 'topologyKey', duplicate(pair), { shown: ['{topologyKey, whenUnsatisfiable}'] });
    first.set(pair, constraint);
  }
}

function mountsHaveVolumes(spec: Site): void {
  const volumes = new Set([
    ...claimNamesOf(spec.write.object),
    ...spec.items('volumes').map((volume) => volume.get('name')),
  ]);
  for (const container of [...spec.items('containers'), ...spec.items('initContainers')]) {
    for (const use of [...container.items('volumeMounts'), ...container.items('volumeDevices')]) {
      if (!volumes.has(use.get('name')))
        use.complain('required', 'name', `Not found: ${goQuote(`${use.get('name')}`)}`);
    }
  }
}

function hostPortsAreUnique(spec: Site): void {
  const identity = (port: Site): string | undefined =>
    port.has('hostPort') ? `${port.get('protocol')}/${port.get('hostIP') ?? ''}/${port.get('hostPort')}` : undefined;
  const lists = spec.items('containers').map((_, index) => ['containers', index, 'ports']);
  unique(lists, 'hostPort', { identity })(spec);
}

/** For a pod's template, the server leaves `metadata` out of the paths. */
function checkTemplateKeys(template: Site): void {
  const causes: Cause[] = [];
  METADATA_KEYS(new Site({ ...template.write, causes }, template.value, template.location));
  template.write.causes.push(
    ...causes.map((cause) => ({ ...cause, message: cause.message.replace('template.metadata.', 'template.') })),
  );
}

const onlyWithSelector = (field: string): Check =>
  excludes(
    field,
    'labelSelector',
    forbidden('must not be specified when labelSelector is not set'),
    is('labelSelector', undefined),
  );

export const POD_SPEC_RULES: RuleTable = {
  PodSpec: {
    defaults: withServiceAccountAlias,
    shownAs: afterClaims,
    checks: [
      (spec) => unique('volumes', 'name', { shownItem: (item) => afterClaims(spec, item) })(spec),
      spreadConstraintsAreUnique,
      when(
        (spec) => spec.has('resources.claims') || spellsEmpty('resources.claims')(spec),
        refuse('other', 'resources.claims', forbidden('claims may not be set for Resources at pod-level')),
      ),
      unique(['containers', 'initContainers'], 'name'),
      unique('resourceClaims', 'name'),
      unique('schedulingGates', 'name', { shown: '' }),
      excludes(
        'shareProcessNamespace',
        'hostPID',
        invalidBecause('ShareProcessNamespace and HostPID cannot both be enabled'),
        (spec) => spec.has('shareProcessNamespace') && spec.has('hostPID'),
        'securityContext.shareProcessNamespace',
      ),
      ...Object.entries({ hostNetwork: 'hostNetwork', hostPID: 'HostPID', hostIPC: 'HostIPC' }).map(([field, shown]) =>
        excludes(field, 'hostUsers', forbidden('when `hostUsers` is false'), is('hostUsers', false), shown),
      ),
      mountsHaveVolumes,
      claimsAreDeclared,
      within(
        'initContainers',
        ...['lifecycle', 'livenessProbe', 'readinessProbe', 'startupProbe'].map((field) =>
          excludes(
            field,
            'restartPolicy',
            forbidden('may not be set for init containers without restartPolicy=Always'),
            isNot('restartPolicy', 'Always'),
          ),
        ),
      ),
      hostPortsAreUnique,
      when(
        is('dnsPolicy', 'None'),
        needs('dnsConfig', required('must provide `dnsConfig` when `dnsPolicy` is None')),
        within(
          'dnsConfig',
          needs('nameservers', required('must provide at least one DNS nameserver when `dnsPolicy` is None')),
        ),
      ),
    ],
  },
  PodTemplateSpec: {
    checks: [
      checkTemplateKeys,
      when(
        has('spec.ephemeralContainers'),
        refuse('other', 'spec.ephemeralContainers', forbidden('ephemeral containers not allowed in pod template')),
      ),
    ],
  },
  PodAffinityTerm: { checks: ['matchLabelKeys', 'mismatchLabelKeys'].map(onlyWithSelector) },
  TopologySpreadConstraint: { checks: [onlyWithSelector('matchLabelKeys')] },
  PodSecurityContext: { checks: [unique('sysctls', 'name')] },
  PodResourceClaim: {
    checks: [
      atMostOne(['resourceClaimName', 'resourceClaimTemplateName'], (claim) =>
        invalid(claim, 'at most one of `resourceClaimName` or `resourceClaimTemplateName` may be specified'),
      ),
    ],
  },
};
