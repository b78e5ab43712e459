import { stringIn } from '../../../value/nested.ts';
import type { ValueMap } from '../../../value/value.ts';
import { invalid, required } from '../site.ts';
import {
  atMostOne,
  excludes,
  firstOnly,
  has,
  invalidBecause,
  is,
  isNot,
  needs,
  unique,
  when,
  withoutIndex,
} from './checks.ts';
import { fill } from './edits.ts';
import type { RuleTable, StructRules } from './rules.ts';

const HOST = String.raw`(?:[a-zA-Z\d](?:[a-zA-Z\d-]*[a-zA-Z\d])?(?:\.[a-zA-Z\d](?:[a-zA-Z\d-]*[a-zA-Z\d])?)*|\[[a-fA-F\d:]+\])(?::\d+)?`;
const SEGMENT = String.raw`[a-z\d]+(?:(?:[._]|__|-+)[a-z\d]+)*`;
const DIGEST = String.raw`sha256:[a-f\d]{64}|sha384:[a-f\d]{96}|sha512:[a-f\d]{128}`;
const IMAGE = new RegExp(
  String.raw`^(?![a-f\d]{64}$)(?:${HOST}/)?${SEGMENT}(?:/${SEGMENT})*(?::(\w[\w.-]{0,127}))?(?:@(${DIGEST}))?$`,
);

/** An image with neither tag nor digest means `latest`. One that cannot be parsed has no tag. */
function withPullPolicy(container: ValueMap): ValueMap {
  if (container.imagePullPolicy) return container;
  const [parsed, tag, digest] = IMAGE.exec(stringIn(container, 'image') ?? '') ?? [];
  const latest = parsed && (tag ? tag === 'latest' : !digest);
  return fill(container, { imagePullPolicy: latest ? 'Always' : 'IfNotPresent' });
}

const ONE_SOURCE = invalid('', 'may not have more than one field specified at a time');
const ONE_HANDLER = 'may not specify more than 1 handler type';
const mustBeUnique = { wording: (value: string) => invalid(value, 'must be unique') };

const CONTAINER: StructRules = {
  defaults: withPullPolicy,
  checks: [
    unique('ports', 'name'),
    unique('resizePolicy', 'resourceName', { shown: '' }),
    unique('volumeMounts', 'mountPath', mustBeUnique),
    unique('volumeDevices', 'name', mustBeUnique),
    unique('volumeDevices', 'devicePath', mustBeUnique),
  ],
};

export const CONTAINER_RULES: RuleTable = {
  Container: CONTAINER,
  EphemeralContainer: CONTAINER,
  EnvVar: {
    checks: [
      excludes(
        'valueFrom',
        'value',
        invalid('', 'may not be specified when `value` is not empty'),
        (env) => env.has('value') && !env.isEmpty('valueFrom'),
      ),
    ],
  },
  EnvVarSource: {
    checks: [atMostOne(['fieldRef', 'resourceFieldRef', 'configMapKeyRef', 'secretKeyRef'], ONE_SOURCE)],
  },
  EnvFromSource: { checks: [withoutIndex(atMostOne(['configMapRef', 'secretRef'], ONE_SOURCE))] },
  ContainerResizePolicy: {
    checks: ['resourceName', 'restartPolicy'].map((field) => withoutIndex(needs(field, required(), ''))),
  },
  VolumeMount: {
    checks: [excludes('subPathExpr', 'subPath', invalidBecause('subPathExpr and subPath are mutually exclusive'))],
  },
  Probe: { checks: [firstOnly(['exec', 'httpGet', 'tcpSocket', 'grpc'], ONE_HANDLER)] },
  LifecycleHandler: { checks: [firstOnly(['exec', 'httpGet', 'tcpSocket', 'sleep'], ONE_HANDLER)] },
  SeccompProfile: {
    checks: [
      when(
        is('type', 'Localhost'),
        when(
          is('localhostProfile', undefined),
          needs('localhostProfile', required('must be set when seccomp type is Localhost')),
        ),
      ),
      excludes(
        'localhostProfile',
        'type',
        (_, site) => invalid(site.value, 'can only be set when seccomp type is Localhost'),
        isNot('type', 'Localhost'),
      ),
    ],
  },
  AppArmorProfile: {
    checks: [
      when(is('type', 'Localhost'), needs('localhostProfile', required('must be set when AppArmor type is Localhost'))),
      excludes(
        'localhostProfile',
        'type',
        invalidBecause('can only be set when AppArmor type is Localhost'),
        is('type', 'RuntimeDefault', 'Unconfined'),
      ),
    ],
  },
  ResourceRequirements: {
    checks: [
      when(
        has('claims'),
        unique('claims', 'name', {
          shown: '',
          identity: (claim) => [claim.get('name'), claim.get('request')].filter(Boolean).join('/'),
        }),
      ),
    ],
  },
};
