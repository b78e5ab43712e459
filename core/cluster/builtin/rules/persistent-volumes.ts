import { getIn, mapIn } from '../../../value/nested.ts';
import type { ValueMap } from '../../../value/value.ts';
import { amountOf } from '../quantity.ts';
import { forbidden, required, type Site, unsupported } from '../site.ts';
import {
  all,
  given,
  had,
  has,
  immutable,
  immutableExcept,
  invalidBecause,
  needs,
  not,
  refuse,
  sameMeaning,
  union,
  when,
} from './checks.ts';
import { isMore } from './compute-resources.ts';
import { assign, fill, overlay, read } from './edits.ts';
import type { Preparation, RuleTable, Test } from './rules.ts';
import { ISCSI, ONCE_POD_STANDS_ALONE, ONE_TYPE } from './volumes.ts';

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
      const complain = (allowed: string[], ...within: string[]): void => {
        const complaint = unsupported(name, allowed);
        status.complain(
          'not-allowed',
          [field, name],
          status.minor < 34 ? complaint.replace(`"${name}"`, name) : complaint,
          { shown: [shown, ...within] },
        );
      };
      if (name !== 'storage' && !name.includes('/')) complain(['storage'], `[${name}]`);
      if (field !== 'allocatedResources' && !/^(Controller|Node)Resize\w+$/.test(`${value}`)) complain(RESIZE_STATES);
    }
}

const isInline: Test = ({ location }) => location.at(-1) === 'inlineVolumeSpec';

/** Follows core's `ValidatePersistentVolume` and `ValidatePersistentVolumeClaimUpdate`. */
export const PERSISTENT_VOLUME_RULES: RuleTable = {
  PersistentVolumeClaim: {
    prepare: prepareClaim,
    updateChecks: [checkClaimUpdate, immutable('spec.volumeMode', undefined, 'volumeMode')],
  },
  PersistentVolumeClaimStatus: { checks: [allocationsAreOfStorage] },
  PersistentVolumeSpec: {
    ignores: PERSISTENT_SOURCE.ignores,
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
        when(
          (spec) => spec.has('capacity.storage') && !isMore(spec.get('capacity.storage'), 0),
          refuse('out-of-range', 'capacity.storage', invalidBecause('must be greater than zero'), 'capacity[storage]'),
        ),
      ),
      when(
        all(has('local'), not(isInline), (spec) => !PERSISTENT_SOURCE.ignores(spec, 'local')),
        needs('nodeAffinity', required('Local volume requires node affinity')),
      ),
      when(
        all(given('volumeAttributesClassName'), (spec) => hasClasses(spec) || had('volumeAttributesClassName')(spec)),
        needs('csi', required('has to be specified when using volumeAttributesClassName')),
      ),
    ],
  },
  ISCSIPersistentVolumeSource: ISCSI,
  PersistentVolume: {
    defaults: (volume) =>
      fill(volume, { 'spec.persistentVolumeReclaimPolicy': 'Retain', 'spec.volumeMode': 'Filesystem' }),
    prepare: (write) => (write.old ? write.object : withPhaseTransitionTime(write)),
    prepareStatus: withPhaseTransitionTime,
    updateChecks: [
      volumeSourceIsFrozen,
      CLASS_NEEDS_GATE,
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
