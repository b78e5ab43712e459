import { getIn, mapIn } from '../../../value/nested.ts';
import type { ValueMap } from '../../../value/value.ts';
import { amountOf } from '../quantity.ts';
import { forbidden, invalid, required, type Site, unsupported } from '../site.ts';
import {
  all,
  given,
  had,
  has,
  immutable,
  immutableExcept,
  invalidBecause,
  is,
  needs,
  not,
  refuse,
  sameMeaning,
  union,
  wellFormed,
  when,
  within,
} from './checks.ts';
import { isMore } from './compute-resources.ts';
import { assign, fill, overlay, read } from './edits.ts';
import type { Check, Preparation, RuleTable, Test } from './rules.ts';
import { iscsiRules, ONCE_POD_STANDS_ALONE, ONE_TYPE } from './volumes.ts';

/** `dataSource` and `dataSourceRef` mirror each other. Alone, the older field holds only claims and snapshots. */
function prepareClaim({ object: sent, old }: Preparation): ValueMap {
  const gated = read(sent, 'spec.dataSourceRef.namespace') && !read(old, 'spec.dataSourceRef');
  const object = gated ? assign(sent, { 'spec.dataSourceRef': undefined }) : sent;
  const [source, reference] = ['dataSource', 'dataSourceRef'].map((field) => mapIn(object, 'spec', field));
  const known = ['/PersistentVolumeClaim', 'snapshot.storage.k8s.io/VolumeSnapshot'].includes(
    `${read(source, 'apiGroup') ?? ''}/${read(source, 'kind')}`,
  );
  if (!reference && !known && !read(old, 'spec.dataSource')) return assign(object, { 'spec.dataSource': undefined });
  return fill(object, {
    'spec.dataSourceRef': source,
    'spec.dataSource': read(reference, 'namespace')
      ? undefined
      : reference && assign(reference, { namespace: undefined }),
  });
}

function checkClaimUpdate(claim: Site): void {
  const bound = claim.get('status.phase') === 'Bound';
  const unsized = (resources: ValueMap): ValueMap =>
    assign(resources, { requests: overlay(assign(mapIn(resources.requests) ?? {}, { storage: undefined })) });
  const resizedOnly = sameMeaning(
    unsized(claim.at('spec.resources').value),
    unsized(claim.getOld('spec.resources') as ValueMap),
  );
  const hasRequests =
    getIn(claim.write.requested, ['spec', 'resources', 'requests']) ?? claim.get('spec.resources.requests');
  const mutable = [
    ...['volumeName', 'storageClassName'].filter((field) => !had(`spec.${field}`)(claim)),
    ...(bound ? ['volumeAttributesClassName'] : []),
    ...(bound && resizedOnly && hasRequests ? ['resources'] : []),
  ];
  immutableExcept(
    'spec',
    mutable,
    forbidden(
      'spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims',
    ),
  )(claim);
  const size = amountOf(claim.get('spec.resources.requests.storage')) ?? 0n;
  const shrinks = size < (amountOf(claim.getOld('spec.resources.requests.storage')) ?? 0n);
  const recovers = claim.write.cluster.isOn('RecoverVolumeExpansionFailure');
  if (shrinks && (!recovers || size <= (amountOf(claim.getOld('status.capacity.storage')) ?? 0n)))
    claim.complain(
      'immutable',
      'spec.resources.requests.storage',
      forbidden(`field can not be less than ${recovers ? 'status.capacity' : 'previous value'}`),
    );
}

const VOLUME_SETTINGS = [
  'accessModes',
  'capacity',
  'claimRef',
  'mountOptions',
  'nodeAffinity',
  'persistentVolumeReclaimPolicy',
  'storageClassName',
  'volumeAttributesClassName',
  'volumeMode',
];

function volumeSourceIsFrozen(volume: Site): void {
  const secret = 'spec.csi.controllerExpandSecretRef';
  const onlyGainsSecret =
    !had(secret)(volume) &&
    sameMeaning(read(assign(volume.value, { [secret]: undefined }), 'spec.csi'), volume.getOld('spec.csi'));
  const wording = forbidden('spec.persistentvolumesource is immutable after creation');
  immutableExcept(
    'spec',
    onlyGainsSecret ? [...VOLUME_SETTINGS, 'csi'] : VOLUME_SETTINGS,
    wording,
    'spec.persistentvolumesource',
  )(volume);
}

function withPhaseTransitionTime({ object, old, time }: Preparation): ValueMap {
  const path = 'status.lastPhaseTransitionTime';
  const [before, after] = [read(old, path), read(object, path)];
  if (read(old, 'status.phase') === read(object, 'status.phase')) return fill(object, { [path]: before });
  return !after || after === before ? assign(object, { [path]: time }) : object;
}

const ATTRIBUTES_CLASS = 'spec.volumeAttributesClassName';
const hasClasses: Test = ({ write }) => write.cluster.isOn('VolumeAttributesClass');
const CLASS_NEEDS_CSI = when(
  given('volumeAttributesClassName'),
  needs('csi', required('has to be specified when using volumeAttributesClassName')),
);
const CLASS_NEEDS_GATE = when(
  not(hasClasses),
  immutable(ATTRIBUTES_CLASS, forbidden('update is forbidden when the VolumeAttributesClass feature gate is disabled')),
);

/** In the order in which the server looks at them. */
const PERSISTENT_SOURCE = union(
  `hostPath gcePersistentDisk awsElasticBlockStore glusterfs flocker nfs rbd quobyte cephfs iscsi cinder fc flexVolume azureFile
  vsphereVolume photonPersistentDisk portworxVolume azureDisk scaleIO local storageos csi`.split(/\s+/),
  ONE_TYPE,
  { cephfs: 'cephFS', flexVolume: '' },
);

const RESIZE_STATES = [
  'ControllerResizeInProgress',
  'ControllerResizeInfeasible',
  'NodeResizeInProgress',
  'NodeResizeInfeasible',
  'NodeResizePending',
];

function allocationsAreOfStorage(status: Site): void {
  for (const field of ['allocatedResources', 'allocatedResourceStatuses'])
    for (const [name, value] of Object.entries(status.at(field).value)) {
      const shown = status.minor < 34 ? field.replace('Statuses', 'Status') : field;
      const complain = (complaint: string): void => status.complain('not-allowed', [field, name], complaint, { shown });
      if (name !== 'storage' && !name.includes('/')) complain(unsupported(name, ['storage']));
      if (field === 'allocatedResources' || /^(Controller|Node)Resize\w+$/.test(`${value}`)) continue;
      const complaint = unsupported(name, RESIZE_STATES);
      complain(status.minor < 34 ? complaint.replace(`"${name}"`, name) : complaint);
    }
}

/** The complaint quotes the amount as a whole number, rounded away from zero. */
function noneNegative(field: string): Check {
  return (site) => {
    for (const [name, amount] of Object.entries(site.at(field).value)) {
      const whole = Math.floor(Number(amountOf(amount)) / 1e9);
      if (whole < 0)
        site.complain('out-of-range', [field, name], invalid(whole, 'must be a valid resource quantity'), {
          shown: [field, `[${name}]`],
        });
    }
  };
}

function capacitiesArePositive(spec: Site): void {
  for (const [name, amount] of Object.entries(spec.at('capacity').value))
    if (!isMore(amount, 0))
      spec.complain('out-of-range', ['capacity', name], invalid(amount, 'must be greater than zero'), {
        shown: ['capacity', `[${name}]`],
      });
}

const isInline: Test = ({ location }) => location.at(-1) === 'inlineVolumeSpec';

/** Follows core's `ValidatePersistentVolume` and `ValidatePersistentVolumeClaimUpdate`. */
export const PERSISTENT_VOLUME_RULES: RuleTable = {
  PersistentVolumeClaim: {
    prepare: prepareClaim,
    updateChecks: [
      checkClaimUpdate,
      immutable('spec.volumeMode', undefined, 'volumeMode'),
      when(
        all(had('status.currentVolumeAttributesClassName'), not(has(ATTRIBUTES_CLASS))),
        immutable(ATTRIBUTES_CLASS, (_, claim) =>
          forbidden(
            `update to ${given(ATTRIBUTES_CLASS)(claim) ? 'empty string' : 'nil'} is forbidden when status.currentVolumeAttributesClassName is not nil`,
          ),
        ),
      ),
    ],
  },
  PersistentVolumeClaimStatus: {
    ignores: (_, field) => field === 'capacity',
    checks: [allocationsAreOfStorage, noneNegative('capacity'), noneNegative('allocatedResources')],
  },
  PersistentVolumeSpec: {
    // The probe took the faults of an inline volume's empty `csi` for a need of some other source.
    ignores: (spec, field) =>
      PERSISTENT_SOURCE.ignores(spec, field) ||
      (field === 'nodeAffinity' && isInline(spec)) ||
      (field === 'hostPath' && spec.has('csi') && !spec.has(field)),
    checks: [
      ...PERSISTENT_SOURCE.checks,
      ONCE_POD_STANDS_ALONE,
      when(
        not(isInline),
        needs('capacity'),
        when(
          (spec) => `${Object.keys(spec.at('capacity').value)}` !== 'storage',
          refuse('not-allowed', 'capacity', (capacity) => unsupported(capacity ?? null, ['storage'])),
        ),
        capacitiesArePositive,
        noneNegative('capacity'),
      ),
      when(
        (spec) =>
          spec.has('local') &&
          !PERSISTENT_SOURCE.ignores(spec, 'local') &&
          (isInline(spec) || !spec.has('nodeAffinity')),
        refuse('required', 'nodeAffinity', required('Local volume requires node affinity')),
      ),
      when(all(hasClasses, not(isInline)), CLASS_NEEDS_CSI),
    ],
  },
  ISCSIPersistentVolumeSource: iscsiRules(''),
  PersistentVolume: {
    defaults: (volume) =>
      fill(volume, { 'spec.persistentVolumeReclaimPolicy': 'Retain', 'spec.volumeMode': 'Filesystem' }),
    prepare: (write) => (write.old ? write.object : withPhaseTransitionTime(write)),
    prepareStatus: withPhaseTransitionTime,
    updateChecks: [
      volumeSourceIsFrozen,
      CLASS_NEEDS_GATE,
      // A class that is in use is checked though the gate is off.
      when(
        had(ATTRIBUTES_CLASS),
        within(
          'spec',
          CLASS_NEEDS_CSI,
          wellFormed('volumeAttributesClassName', 'subdomain'),
          when(
            is('volumeAttributesClassName', ''),
            needs('volumeAttributesClassName', required('an empty string is disallowed')),
          ),
        ),
        when(
          not(given(ATTRIBUTES_CLASS)),
          refuse('immutable', ATTRIBUTES_CLASS, forbidden('update from non-nil value to nil is forbidden')),
        ),
      ),
      immutable('spec.volumeMode', undefined, 'volumeMode'),
      when(
        had('spec.nodeAffinity'),
        immutable(
          'spec.nodeAffinity',
          invalidBecause('field is immutable, except for updating from beta label to GA'),
          'nodeAffinity',
        ),
      ),
    ],
  },
};
