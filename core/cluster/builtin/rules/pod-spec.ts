import { equal } from '../../../value/compare.ts';
import { goQuote } from '../../../value/go-format.ts';
import type { Location } from '../../../value/nested.ts';
import type { Value, ValueMap } from '../../../value/value.ts';
import { formatProblems } from '../../formats.ts';
import { duplicate, forbidden, invalid, required, type Site } from '../site.ts';
import {
  atMostOne,
  before,
  clashes,
  has,
  invalidBecause,
  is,
  isNot,
  needs,
  not,
  refuse,
  spellsEmpty,
  unique,
  when,
  within,
  withoutIndex,
} from './checks.ts';
import { containerResourceProblems, podResourcesHoldContainers, resourceNames } from './compute-resources.ts';
import { containersOf, inContainers, runsOnce } from './containers.ts';
import { assign, read, structsAt } from './edits.ts';
import { noneOf, POD_SECURITY_CHECKS } from './pod-security.ts';
import type { RuleTable } from './rules.ts';
import { spreadConstraintsAreUnique } from './scheduling.ts';

// These follow `ValidatePodSpec` and what it calls, in pkg/apis/core/validation/validation.go.

/** `serviceAccount` is an old name for `serviceAccountName`. Both are stored, and the newer wins. */
function withServiceAccountAlias(spec: ValueMap): ValueMap {
  const name = spec.serviceAccountName ?? spec.serviceAccount;
  return assign(spec, { serviceAccountName: name, serviceAccount: name });
}

function claimsAreDeclared(spec: Site): void {
  const names = [...new Set(spec.items('resourceClaims').map((claim) => claim.text('name')))].sort();
  const known = `must be one of the names in pod.spec.resourceClaims${names.length > 0 ? `: ${names.join(', ')}` : ' which is empty'}`;
  for (const container of [spec, ...containersOf(spec)]) {
    const used = new Set<string>();
    for (const claim of container.items('resources.claims').filter((it) => it.has('name'))) {
      const name = claim.text('name');
      const key = claim.has('request') ? `${name}/${claim.text('request')}` : name;
      const repeated = used.has(name)
        ? name
        : used.has(key) || (key === name && used.has(`${name}/`))
          ? key
          : undefined;
      if (repeated) claim.complain('duplicate-value', 'name', duplicate(repeated), { shown: '' });
      if (!used.has(name)) used.add(key).add(`${name}/`);
      if (!names.includes(name))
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

/** The server goes on with the volumes that it found no fault in. Gives the place of each of those, by name. */
function findSoundVolumes(spec: Site): Map<string, Location> {
  const sound = new Map<string, Location>();
  for (const [index, volume] of spec.items('volumes').entries()) {
    const place = ['volumes', index];
    const [name, shown] = [volume.text('name'), afterClaims(spec, place)];
    if (!shown) continue;
    const first = sound.get(name);
    const wasStored = (): boolean => structsAt(spec.getOld('volumes'), '').some((old) => equal(old, volume.value));
    if (first)
      spec.complain('duplicate-value', [...place, 'name'], duplicate(name), {
        related: [[...first, 'name']],
        shown: [...shown, 'name'],
      });
    else if (!volume.isRefusedAt('') || wasStored()) sound.set(name, place);
  }
  return sound;
}

const NOT_FOR_BLOCKS = 'can only use volume source type of PersistentVolumeClaim or Ephemeral for block mode';

function usesMatchVolumes(spec: Site): void {
  const claims = claimNamesOf(spec.write.object).filter((name) => formatProblems('label', `${name}`).length === 0);
  const sound = findSoundVolumes(spec);
  const declared = new Set(spec.items('volumes').map((volume) => volume.text('name')));
  for (const container of containersOf(spec))
    for (const list of ['volumeMounts', 'volumeDevices'])
      for (const use of container.items(list).filter((it) => !claims.includes(it.text('name')))) {
        const name = use.text('name');
        const place = sound.get(name);
        // A volume that is there but refused is not found either, and nothing is missing then.
        if (!place) use.complain(declared.has(name) ? 'other' : 'required', 'name', `Not found: ${goQuote(name)}`);
        else if (
          list === 'volumeDevices' &&
          !['persistentVolumeClaim', 'ephemeral'].some((it) => spec.has([...place, it]))
        )
          use.complain('mismatch', 'name', invalid(name, NOT_FOR_BLOCKS));
      }
}

/** An init container without a name clashes only with a regular one that has none. */
function containerNamesAreUnique(spec: Site): void {
  unique(['containers', 'initContainers'], 'name', { blanks: !spec.items('containers').every(has('name')) })(spec);
}

/** Init containers run one at a time, so each is checked alone. */
function hostPortsAreUnique(spec: Site): void {
  const identity = (port: Site): string | undefined =>
    port.has('hostPort') ? `${port.text('protocol')}/${port.text('hostIP')}/${port.text('hostPort')}` : undefined;
  const portsOf = (list: string): Location[] => spec.list(list).map((_, index) => [list, index, 'ports']);
  unique(portsOf('containers'), 'hostPort', { identity })(spec);
  for (const ports of portsOf('initContainers'))
    unique([ports], 'hostPort', { identity, shownItem: (item) => item.with(1, 0) })(spec);
}

function sleepsEndInTime(spec: Site): void {
  const grace = spec.number('terminationGracePeriodSeconds');
  const least = spec.write.cluster.isOn('PodLifecycleSleepActionAllowZero') ? 0 : 1;
  const hint = spec.minor === 32 ? '. Enable AllowPodLifecycleSleepActionZeroValue feature gate for zero sleep.' : '';
  const detail = `must be ${least ? 'greater than 0' : 'non-negative'} and less than terminationGracePeriodSeconds (${grace})${hint}`;
  for (const container of containersOf(spec).filter(not(runsOnce)))
    for (const hook of ['postStart', 'preStop']) {
      const handler = container.at(['lifecycle', hook]);
      const seconds = handler.number('sleep.seconds');
      if (!handler.has('sleep') || Object.keys(handler.value).length > 1 || (seconds >= least && seconds <= grace))
        continue;
      const sleep = [...handler.location.slice(spec.location.length), 'sleep'];
      spec.complain('mismatch', [...sleep, 'seconds'], invalid(seconds, detail), {
        related: ['terminationGracePeriodSeconds'],
        shown: sleep,
      });
    }
}

export const POD_SPEC_RULES: RuleTable = {
  PodSpec: {
    defaults: withServiceAccountAlias,
    // A pod's ephemeral containers come only through their own subresource.
    ignores: (spec, field) =>
      field === 'ephemeralContainers' ||
      (field === 'dnsConfig' && spec.get('dnsPolicy') === 'None' && !spec.has('dnsConfig.nameservers')),
    shownAs: afterClaims,
    checks: [
      containerNamesAreUnique,
      when(before(34), within('containers', noneOf('restartPolicy', 'may not be set for non-init containers'))),
      usesMatchVolumes,
      claimsAreDeclared,
      hostPortsAreUnique,
      sleepsEndInTime,
      ...POD_SECURITY_CHECKS,
      spreadConstraintsAreUnique,
      unique('resourceClaims', 'name'),
      unique('schedulingGates', 'name', { blanks: true, shown: '' }),
      resourceNames('overhead', containerResourceProblems, 'overhead.limits'),
      when(has('resources'), podResourcesHoldContainers),
      when(
        (spec) => spec.has('resources.claims') || (spec.has('resources') && spellsEmpty('resources.claims')(spec)),
        refuse('other', 'resources.claims', forbidden('claims may not be set for Resources at pod-level')),
      ),
      when(
        is('restartPolicy', 'Never'),
        inContainers(
          within(
            'resizePolicy',
            withoutIndex(
              clashes(
                'restartPolicy',
                isNot('restartPolicy', 'NotRequired'),
                invalidBecause("must be 'NotRequired' when `restartPolicy` is 'Never'"),
                '',
              ),
            ),
          ),
        ),
      ),
      when(
        has('hostNetwork'),
        within(
          'containers',
          within(
            'ports',
            clashes(
              'hostPort',
              (port) => port.has('hostPort') && port.get('hostPort') !== port.get('containerPort'),
              invalidBecause('must match `containerPort` when `hostNetwork` is true'),
            ),
          ),
        ),
      ),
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
  PodResourceClaim: {
    checks: [
      atMostOne(
        ['resourceClaimName', 'resourceClaimTemplateName'],
        invalidBecause('at most one of `resourceClaimName` or `resourceClaimTemplateName` may be specified'),
      ),
    ],
  },
};
