import { stringIn } from '../../../value/nested.ts';
import type { Value } from '../../../value/value.ts';
import { FLAWS, formatProblems } from '../../formats.ts';
import { duplicate, forbidden, invalid, required, type Site, unsupported } from '../site.ts';
import {
  all,
  atMostOne,
  before,
  clashes,
  excludes,
  given,
  has,
  invalidBecause,
  invalidStruct,
  is,
  isNot,
  needs,
  not,
  refuse,
  union,
  unique,
  unless,
  when,
  within,
  withoutIndex,
} from './checks.ts';
import { fill } from './edits.ts';
import type { Check, RuleTable, StructRules, Test } from './rules.ts';

// These follow `validateContainerCommon` and what it calls, in pkg/apis/core/validation/validation.go.

const HOST = String.raw`(?:[a-zA-Z\d](?:[a-zA-Z\d-]*[a-zA-Z\d])?(?:\.[a-zA-Z\d](?:[a-zA-Z\d-]*[a-zA-Z\d])?)*|\[[a-fA-F\d:]+\])(?::\d+)?`;
const SEGMENT = String.raw`[a-z\d]+(?:(?:[._]|__|-+)[a-z\d]+)*`;
const DIGEST = String.raw`sha256:[a-f\d]{64}|sha384:[a-f\d]{96}|sha512:[a-f\d]{128}`;
const IMAGE = new RegExp(
  String.raw`^(?![a-f\d]{64}$)(?:${HOST}/)?${SEGMENT}(?:/${SEGMENT})*(?::(\w[\w.-]{0,127}))?(?:@(${DIGEST}))?$`,
);

/** An image with neither tag nor digest means `latest`. One that cannot be parsed has no tag. */
export function pullPolicyOf(image: Value | undefined): string {
  const [parsed, tag, digest] = IMAGE.exec(stringIn(image) ?? '') ?? [];
  return parsed && (tag ? tag === 'latest' : !digest) ? 'Always' : 'IfNotPresent';
}

const ONE_SOURCE = invalid('', 'may not have more than one field specified at a time');
const ONE_HANDLER = 'may not specify more than 1 handler type';
const HOOKS = ['lifecycle', 'livenessProbe', 'readinessProbe', 'startupProbe'];
const mustBeUnique = { blanks: true, wording: (value: string) => invalid(value, 'must be unique') };

/** Of a pod's spec. */
export const containersOf = (spec: Site): Site[] => [...spec.items('containers'), ...spec.items('initContainers')];

export function inContainers(check: Check): Check {
  return (spec) => {
    for (const container of containersOf(spec)) check(container);
  };
}

/** An init container that is no sidecar. */
export const runsOnce: Test = (container) =>
  container.location.at(-2) === 'initContainers' && container.get('restartPolicy') !== 'Always';

/** A volume is used as a mount or as a device, not as both. */
function notAlsoIn(list: string, field: string, others: string, theirs: string): Check {
  const detail = `must not already exist ${field === 'name' ? '' : 'as a path '}in ${others}`;
  return (container) => {
    const taken = new Map(container.items(others).map((other, index) => [other.text(theirs), index]));
    for (const index of taken.size > 0 ? container.list(list).keys() : []) {
      const value = container.text([list, index, field]);
      const other = taken.get(value);
      if (other !== undefined)
        container.complain('duplicate-value', [list, index, field], invalid(value, detail), {
          related: [[others, other, theirs]],
        });
    }
  };
}

const OF_THE_POD = ['metadata.name', 'metadata.namespace', 'metadata.uid'];
const FOR_VARIABLES = [
  ...OF_THE_POD,
  'spec.nodeName',
  'spec.serviceAccountName',
  'status.hostIP',
  'status.hostIPs',
  'status.podIP',
  'status.podIPs',
];
const FOR_FILES = ['metadata.annotations', 'metadata.labels', ...OF_THE_POD];
const POD_FIELDS = [
  ...FOR_VARIABLES,
  ...FOR_FILES,
  'spec.host',
  'spec.restartPolicy',
  'spec.schedulerName',
  'status.phase',
];
const isForVariable: Test = ({ location }) => location.at(-2) === 'valueFrom';

function namesPodField(selector: Site): void {
  const [version, path] = [selector.text('apiVersion'), selector.text('fieldPath')];
  const [, map, key = ''] = /^(.+?)\['(.*)']$/s.exec(path) ?? [];
  const unreadable =
    version !== 'v1'
      ? `unsupported pod version: ${version}`
      : map
        ? !/^metadata\.(annotations|labels)$/.test(map) && `field label does not support subscript: ${path}`
        : !POD_FIELDS.includes(path) && `field label not supported: ${path}`;
  const allowed = isForVariable(selector) ? FOR_VARIABLES : FOR_FILES;
  if (unreadable)
    selector.complain('not-allowed', 'fieldPath', invalid(path, `error converting fieldPath: ${unreadable}`));
  else if (map)
    for (const problem of formatProblems('qualifiedName', map.endsWith('labels') ? key : key.toLowerCase()))
      selector.complain('malformed', 'fieldPath', invalid(key, problem), { shown: '' });
  else if (!allowed.includes(path === 'spec.host' ? 'spec.nodeName' : path))
    selector.complain('not-allowed', 'fieldPath', unsupported(path, allowed));
}

const RESOURCES = ['limits', 'requests'].flatMap((part) =>
  ['cpu', 'ephemeral-storage', 'memory'].map((name) => `${part}.${name}`),
);
const BYTE_UNITS = '1, 1k, 1M, 1G, 1T, 1P, 1E, 1Ki, 1Mi, 1Gi, 1Ti, 1Pi, 1Ei';

/** `cpu` for `limits.cpu`, as a complaint calls it. */
function resourceOf(selector: Site): string | undefined {
  const name = /^(?:limits|requests)\.(cpu$|memory$|ephemeral-storage$|hugepages(?=-))/.exec(
    selector.text('resource'),
  )?.[1];
  return name === 'ephemeral-storage' ? 'local ephemeral storage' : name;
}

function divisorFitsResource(selector: Site): void {
  const resource = resourceOf(selector);
  const units = resource === 'cpu' ? '1m and 1' : BYTE_UNITS;
  if (!resource || ['0', ...units.split(/, | and /)].includes(selector.text('divisor'))) return;
  const complaint = invalid(
    selector.get('resource'),
    `only divisor's values ${units} are supported with the ${resource} resource`,
  );
  selector.complain('mismatch', 'divisor', complaint, { related: ['resource'] });
}

const CONTAINER: StructRules = {
  defaults: (container) =>
    container.imagePullPolicy ? container : fill(container, { imagePullPolicy: pullPolicyOf(container.image) }),
  ignores: (container, field) => HOOKS.includes(field) && runsOnce(container),
  checks: [
    unique('ports', 'name', { identity: (port) => (port.isRefusedAt('name') ? undefined : port.get('name')) }),
    unique('resizePolicy', 'resourceName', {
      blanks: true,
      shown: '',
      wording: (name, { minor }) => (minor < 34 ? `Duplicate value: ${name}` : duplicate(name)),
    }),
    unique('volumeMounts', 'mountPath', mustBeUnique),
    unique('volumeDevices', 'name', { ...mustBeUnique, blanks: false }),
    unique('volumeDevices', 'devicePath', {
      ...mustBeUnique,
      identity: (device) => (FLAWS.backstep(device.text('devicePath')) ? undefined : device.text('devicePath')),
    }),
    notAlsoIn('volumeMounts', 'name', 'volumeDevices', 'name'),
    notAlsoIn('volumeMounts', 'mountPath', 'volumeDevices', 'devicePath'),
    notAlsoIn('volumeDevices', 'name', 'volumeMounts', 'name'),
    notAlsoIn('volumeDevices', 'devicePath', 'volumeMounts', 'mountPath'),
    when(
      not(has('securityContext.privileged')),
      within(
        'volumeMounts',
        withoutIndex(
          clashes(
            'mountPropagation',
            is('mountPropagation', 'Bidirectional'),
            forbidden('Bidirectional mount propagation is available only to privileged containers'),
          ),
        ),
      ),
    ),
    when(
      not(runsOnce),
      when(
        given('readinessProbe.terminationGracePeriodSeconds'),
        refuse(
          'other',
          'readinessProbe.terminationGracePeriodSeconds',
          invalidBecause('must not be set for readinessProbes'),
        ),
      ),
    ),
    when(runsOnce, (container) => {
      const detail = 'may not be set for init containers without restartPolicy=Always';
      for (const hook of HOOKS) if (container.has(hook)) container.complain('one-of', hook, forbidden(detail));
    }),
  ],
};

const isLocal = is('type', 'Localhost');

export const CONTAINER_RULES: RuleTable = {
  Container: CONTAINER,
  EphemeralContainer: { defaults: CONTAINER.defaults },
  EnvVar: {
    checks: [
      excludes(
        'valueFrom',
        (variable) => variable.has('value') && !variable.isEmpty('valueFrom'),
        invalid('', 'may not be specified when `value` is not empty'),
      ),
      when(
        not(has('value')),
        within(
          'valueFrom',
          atMostOne(['fieldRef', 'resourceFieldRef', 'configMapKeyRef', 'secretKeyRef', 'fileKeyRef'], ONE_SOURCE),
        ),
      ),
    ],
  },
  EnvFromSource: { checks: [withoutIndex(atMostOne(['configMapRef', 'secretRef'], ONE_SOURCE))] },
  ObjectFieldSelector: { checks: [when(has('fieldPath'), namesPodField)] },
  ResourceFieldSelector: {
    checks: [
      when(
        (selector) =>
          selector.has('resource') &&
          (isForVariable(selector) || selector.has('containerName')) &&
          !resourceOf(selector),
        refuse('not-allowed', 'resource', (resource) => unsupported(resource, RESOURCES)),
      ),
      divisorFitsResource,
    ],
  },
  ContainerResizePolicy: {
    checks: [
      ...['resourceName', 'restartPolicy'].map((field) => needs(field, required(), '')),
      when(
        all(before(34), isNot('resourceName', '', 'cpu', 'memory')),
        refuse(
          'not-allowed',
          'resourceName',
          (name) => `Unsupported value: ${name}: supported values: "cpu", "memory"`,
          '',
        ),
      ),
    ].map(withoutIndex),
  },
  VolumeMount: {
    checks: [
      excludes('subPathExpr', has('subPath'), invalidBecause('subPathExpr and subPath are mutually exclusive')),
      withoutIndex(
        when(
          is('recursiveReadOnly', 'Enabled', 'IfPossible'),
          clashes('recursiveReadOnly', not(has('readOnly')), forbidden('may only be specified when readOnly is true')),
          clashes(
            'recursiveReadOnly',
            isNot('mountPropagation', undefined, 'None'),
            forbidden('may only be specified when mountPropagation is None or not specified'),
          ),
        ),
      ),
    ],
  },
  Probe: union(['exec', 'httpGet', 'tcpSocket', 'grpc'], ONE_HANDLER),
  LifecycleHandler: union(['exec', 'httpGet', 'tcpSocket', 'sleep'], ONE_HANDLER),
  SecurityContext: {
    checks: [
      when(
        is('allowPrivilegeEscalation', false),
        clashes(
          'allowPrivilegeEscalation',
          has('privileged'),
          invalidStruct('cannot set `allowPrivilegeEscalation` to false and `privileged` to true'),
          '',
        ),
        clashes(
          'allowPrivilegeEscalation',
          (context) => context.list('capabilities.add').includes('CAP_SYS_ADMIN'),
          invalidStruct('cannot set `allowPrivilegeEscalation` to false and `capabilities.Add` CAP_SYS_ADMIN'),
          '',
        ),
      ),
    ],
  },
  SeccompProfile: {
    ignores: unless({ localhostProfile: isLocal }),
    checks: [
      when(
        all(isLocal, not(given('localhostProfile'))),
        needs('localhostProfile', required('must be set when seccomp type is Localhost')),
      ),
      excludes('localhostProfile', not(isLocal), invalidStruct('can only be set when seccomp type is Localhost')),
    ],
  },
  AppArmorProfile: {
    ignores: unless({ localhostProfile: isLocal }),
    checks: [
      when(isLocal, needs('localhostProfile', required('must be set when AppArmor type is Localhost'))),
      excludes(
        'localhostProfile',
        is('type', 'RuntimeDefault', 'Unconfined'),
        invalidBecause('can only be set when AppArmor type is Localhost'),
      ),
    ],
  },
};
