import { forbidden, invalid, type Site, unsupported } from '../site.ts';
import {
  all,
  clashes,
  excludes,
  had,
  has,
  invalidBecause,
  is,
  isNot,
  not,
  refuse,
  since,
  unique,
  unless,
  wellFormed,
  when,
  within,
} from './checks.ts';
import { containersOf, inContainers } from './containers.ts';
import type { Check, RuleTable, Test } from './rules.ts';

// What a pod shares with its host, and what its operating system allows. These follow `ValidatePodSpec`.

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
export function noneOf(paths: string, detail: string): Check {
  return (site) => {
    for (const path of paths.split(' '))
      if (site.get(path) !== undefined) site.complain('one-of', path, forbidden(detail));
  };
}

const NOT_ON_WINDOWS = 'cannot be set for a windows pod';
const NOT_ON_LINUX = noneOf('securityContext.windowsOptions', 'windows options cannot be set for a linux pod');
const LINUX_OPTIONS = 'appArmorProfile seLinuxOptions seccompProfile runAsUser runAsGroup';

const SYSCTL = '([a-z0-9]([-_a-z0-9]*[a-z0-9])?[\\./])*[a-z0-9]([-_a-z0-9]*[a-z0-9])?';
const isSysctl = (name: string): boolean => name.length <= 253 && new RegExp(`^${SYSCTL}$`).test(name);

function sysctlsNotShared(namespace: string, names: RegExp): Check {
  const isShared: Test = (sysctl) => names.test(sysctl.text('name').replaceAll('/', '.'));
  const complaint = invalidBecause(`may not be specified when '${namespace}' is true`);
  return when(has(namespace), within('securityContext.sysctls', clashes('name', isShared, complaint)));
}

/** Checks of a pod's spec. */
export const POD_SECURITY_CHECKS: Check[] = [
  hostProcessesAgree,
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
];

const CHANGE_POLICIES = ['MountOption', 'Recursive'];
/** The gate SELinuxMount does from 1.37, and before that any policy in the stored object. */
const allowsMountOption: Test = (site) => site.minor >= 37 || had('seLinuxChangePolicy')(site);

export const POD_SECURITY_RULES: RuleTable = {
  PodSecurityContext: {
    ignores: unless({ seLinuxChangePolicy: not(allowsMountOption) }),
    checks: [
      when(
        all(allowsMountOption, isNot('seLinuxChangePolicy', undefined, ...CHANGE_POLICIES)),
        refuse('not-allowed', 'seLinuxChangePolicy', (value) => unsupported(value, CHANGE_POLICIES)),
      ),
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
};
