import { goQuote } from '../../../value/go-format.ts';
import type { Location } from '../../../value/nested.ts';
import type { Value, ValueMap } from '../../../value/value.ts';
import { formatProblems } from '../../formats.ts';
import { duplicate, forbidden, invalid, required, type Site } from '../site.ts';
import {
  all,
  atMostOne,
  before,
  clashes,
  excludes,
  given,
  has,
  invalidBecause,
  is,
  isNot,
  needs,
  not,
  refuse,
  since,
  spellsEmpty,
  unique,
  unless,
  wellFormed,
  when,
  within,
  withoutIndex,
} from './checks.ts';
import { containerResourceProblems, podResourcesHoldContainers, resourceNames } from './compute-resources.ts';
import { runsOnce } from './containers.ts';
import { assign, read, structsAt } from './edits.ts';
import type { Check, RuleTable, Test } from './rules.ts';

// These follow `ValidatePodSpec` and what it calls, in pkg/apis/core/validation/validation.go.

/** `serviceAccount` is an old name for `serviceAccountName`. Both are stored, and the newer wins. */
function withServiceAccountAlias(spec: ValueMap): ValueMap {
  const name = spec.serviceAccountName ?? spec.serviceAccount;
  return assign(spec, { serviceAccountName: name, serviceAccount: name });
}

const containersOf = (spec: Site): Site[] => [...spec.items('containers'), ...spec.items('initContainers')];

function inContainers(check: Check): Check {
  return (spec) => {
    for (const container of containersOf(spec)) check(container);
  };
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

/** The server goes on with the volumes that it found no fault in, so a mount of any other is not found. */
function usesMatchVolumes(spec: Site): void {
  const claims = claimNamesOf(spec.write.object).filter((name) => formatProblems('label', `${name}`).length === 0);
  const sound = new Map<string, Location>();
  for (const volume of spec.items('volumes')) {
    const place = volume.location.slice(-2);
    const [name, shown] = [volume.text('name'), afterClaims(spec, place)];
    if (!shown) continue;
    const first = sound.get(name);
    if (first)
      spec.complain('duplicate-value', [...place, 'name'], duplicate(name), {
        related: [[...first, 'name']],
        shown: [...shown, 'name'],
      });
    else if (!volume.isRefusedAt('')) sound.set(name, place);
  }
  for (const container of containersOf(spec))
    for (const use of [...container.items('volumeMounts'), ...container.items('volumeDevices')]) {
      const name = use.text('name');
      if (claims.includes(name)) continue;
      const volume = spec.at(sound.get(name) ?? []);
      if (!sound.has(name)) use.complain('required', 'name', `Not found: ${goQuote(name)}`);
      else if (
        use.location.at(-2) === 'volumeDevices' &&
        !volume.has('persistentVolumeClaim') &&
        !volume.has('ephemeral')
      )
        use.complain(
          'mismatch',
          'name',
          invalid(name, 'can only use volume source type of PersistentVolumeClaim or Ephemeral for block mode'),
        );
    }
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

const HOST_PROCESS = 'securityContext.windowsOptions.hostProcess';

function hostProcessesAgree(spec: Site): void {
  const ofPod = spec.get(HOST_PROCESS);
  const containers = [...containersOf(spec), ...spec.items('ephemeralContainers')];
  for (const container of containers)
    if (ofPod !== undefined && container.get(HOST_PROCESS) === !ofPod)
      container.complain(
        'mismatch',
        HOST_PROCESS,
        invalid(!ofPod, `pod hostProcess value must be identical if both are specified, was ${ofPod}`),
      );
  const count = containers.filter((container) => container.get(HOST_PROCESS) ?? ofPod).length;
  if (count > 0 && count < containers.length)
    spec.complain(
      'mismatch',
      'containers',
      invalid('', 'If pod contains any hostProcess containers then all containers must be HostProcess containers'),
      { shown: '' },
    );
  if (count > 0 && !spec.has('hostNetwork'))
    spec.complain(
      'required',
      'hostNetwork',
      invalid(false, 'hostNetwork must be true if pod contains any hostProcess containers'),
    );
}

/** One complaint for each of these fields that is set. */
function noneOf(paths: string, detail: string): Check {
  return (site) => {
    for (const path of paths.split(' '))
      if (site.get(path) !== undefined) site.complain('one-of', path, forbidden(detail));
  };
}

const NOT_ON_WINDOWS = 'cannot be set for a windows pod';
const NOT_ON_LINUX = noneOf('securityContext.windowsOptions', 'windows options cannot be set for a linux pod');
const LINUX_OPTIONS = 'appArmorProfile seLinuxOptions seccompProfile runAsUser runAsGroup';

/** The first of two equal constraints gets the complaint. */
function spreadConstraintsAreUnique(spec: Site): void {
  const last = new Map<string, Site>();
  for (const constraint of spec.items('topologySpreadConstraints')) {
    const pair = `{${constraint.text('topologyKey')}, ${constraint.text('whenUnsatisfiable')}}`;
    last
      .get(pair)
      ?.complain('duplicate-value', 'topologyKey', duplicate(pair), { shown: ['{topologyKey, whenUnsatisfiable}'] });
    last.set(pair, constraint);
  }
}

/** A key that the selector names twice is one that the pod's own label was merged in beside. */
function labelKeysAreNotSelected(term: Site): void {
  const keys = term.list('matchLabelKeys');
  const selected = new Set(Object.keys(term.at('labelSelector.matchLabels').value));
  for (const expression of term.items('labelSelector.matchExpressions')) {
    const key = expression.text('key');
    const index = keys.lastIndexOf(key);
    if (index >= 0 && selected.has(key))
      term.complain(
        'duplicate-value',
        ['matchLabelKeys', index],
        invalid(key, 'exists in both matchLabelKeys and labelSelector'),
        { related: ['labelSelector'], shown: [index] },
      );
    selected.add(key);
  }
}

const labelKeys = (field: string): Check[] => [
  excludes(field, not(given('labelSelector')), forbidden('must not be specified when labelSelector is not set')),
  when(given('labelSelector'), wellFormed(field, 'qualifiedName')),
];

const SYSCTL = '([a-z0-9]([-_a-z0-9]*[a-z0-9])?[\\./])*[a-z0-9]([-_a-z0-9]*[a-z0-9])?';
const isSysctl = (name: string): boolean => name.length <= 253 && new RegExp(`^${SYSCTL}$`).test(name);

function sysctlsNotShared(namespace: string, names: RegExp): Check {
  const isShared: Test = (sysctl) => names.test(sysctl.text('name').replaceAll('/', '.'));
  const complaint = invalidBecause(`may not be specified when '${namespace}' is true`);
  return when(has(namespace), within('securityContext.sysctls', clashes('name', isShared, complaint)));
}

export const POD_SPEC_RULES: RuleTable = {
  PodSpec: {
    defaults: withServiceAccountAlias,
    // A pod's ephemeral containers come only through their own subresource.
    ignores: (_, field) => field === 'ephemeralContainers',
    shownAs: afterClaims,
    checks: [
      unique(['containers', 'initContainers'], 'name', { blanks: true }),
      when(before(34), within('containers', noneOf('restartPolicy', 'may not be set for non-init containers'))),
      usesMatchVolumes,
      claimsAreDeclared,
      hostPortsAreUnique,
      sleepsEndInTime,
      hostProcessesAgree,
      spreadConstraintsAreUnique,
      unique('resourceClaims', 'name'),
      unique('schedulingGates', 'name', { blanks: true, shown: '' }),
      resourceNames('overhead', containerResourceProblems, 'overhead.limits'),
      when(has('resources'), podResourcesHoldContainers),
      when(
        (spec) => spec.has('resources.claims') || spellsEmpty('resources.claims')(spec),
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
      excludes(
        'shareProcessNamespace',
        has('shareProcessNamespace', 'hostPID'),
        invalidBecause('ShareProcessNamespace and HostPID cannot both be enabled'),
        'securityContext.shareProcessNamespace',
      ),
      sysctlsNotShared('hostNetwork', /^net\./),
      sysctlsNotShared('hostIPC', /^(kernel\.(sem$|shm|msg)|fs\.mqueue\.)/),
      when(
        is('hostUsers', false),
        (spec) => {
          for (const [field, shown] of Object.entries({
            hostNetwork: 'hostNetwork',
            hostPID: 'HostPID',
            hostIPC: 'HostIPC',
          }))
            if (spec.has(field))
              spec.complain(
                'one-of',
                field,
                forbidden(`when \`${spec.minor >= 34 ? 'hostUsers' : 'pod.Spec.HostUsers'}\` is false`),
                { shown },
              );
        },
        when(since(34), inContainers(noneOf('volumeDevices', 'when `hostUsers` is false'))),
      ),
      when(
        isNot('hostUsers', false),
        inContainers(
          clashes(
            'securityContext.procMount',
            is('securityContext.procMount', 'Unmasked'),
            invalidBecause('`hostUsers` must be false to use `Unmasked`'),
          ),
        ),
      ),
      when(is('os.name', 'linux'), NOT_ON_LINUX, inContainers(NOT_ON_LINUX)),
      when(
        is('os.name', 'windows'),
        noneOf('hostUsers hostPID hostIPC shareProcessNamespace', NOT_ON_WINDOWS),
        within(
          'securityContext',
          noneOf(
            `${LINUX_OPTIONS} fsGroup fsGroupChangePolicy sysctls supplementalGroups supplementalGroupsPolicy seLinuxChangePolicy`,
            NOT_ON_WINDOWS,
          ),
        ),
        inContainers(
          within(
            'securityContext',
            noneOf(
              `${LINUX_OPTIONS} capabilities readOnlyRootFilesystem privileged allowPrivilegeEscalation procMount`,
              NOT_ON_WINDOWS,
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
  PodAffinityTerm: {
    checks: [
      ...labelKeys('matchLabelKeys'),
      ...labelKeys('mismatchLabelKeys'),
      labelKeysAreNotSelected,
      wellFormed('matchLabelKeys', (key, term) => [
        term.list('mismatchLabelKeys').includes(key) && 'exists in both matchLabelKeys and mismatchLabelKeys',
      ]),
    ],
  },
  TopologySpreadConstraint: {
    checks: [
      ...labelKeys('matchLabelKeys'),
      when(since(34), labelKeysAreNotSelected),
      when(
        before(34),
        wellFormed('matchLabelKeys', (key, constraint) => [
          (constraint.get(['labelSelector', 'matchLabels', key]) !== undefined ||
            constraint.items('labelSelector.matchExpressions').some(is('key', key))) &&
            'exists in both matchLabelKeys and labelSelector',
        ]),
      ),
      excludes('minDomains', isNot('whenUnsatisfiable', 'DoNotSchedule'), (count, constraint) =>
        invalid(
          count,
          `can only use minDomains if whenUnsatisfiable=DoNotSchedule, not ${constraint.text('whenUnsatisfiable')}`,
        ),
      ),
    ],
  },
  Toleration: {
    ignores: unless({ value: is('operator', 'Equal', undefined) }),
    checks: [
      clashes(
        'operator',
        all(not(has('key')), isNot('operator', 'Exists')),
        invalidBecause('operator must be Exists when `key` is empty, which means "match all values and all keys"', ''),
      ),
      clashes(
        'effect',
        all(given('tolerationSeconds'), isNot('effect', 'NoExecute')),
        invalidBecause("effect must be 'NoExecute' when `tolerationSeconds` is set", ''),
      ),
      excludes(
        'value',
        is('operator', 'Exists'),
        invalidBecause("value must be empty when `operator` is 'Exists'"),
        'operator',
      ),
    ],
  },
  PodSecurityContext: {
    // From 1.37 the gate SELinuxMount allows a value that no probed server does.
    ignores: unless({ seLinuxChangePolicy: not(all(since(37), is('seLinuxChangePolicy', 'MountOption'))) }),
    checks: [
      unique('sysctls', 'name', {
        identity: (sysctl) => (sysctl.isRefusedAt('name') ? undefined : sysctl.get('name')),
      }),
    ],
  },
  Sysctl: {
    checks: [
      wellFormed('name', (name) => [!isSysctl(name) && `must have at most 253 characters and match regex ^${SYSCTL}$`]),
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
