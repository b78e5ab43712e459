import { listIn, mapIn } from '../../../value/nested.ts';
import type { Value, ValueMap } from '../../../value/value.ts';
import { formatProblems } from '../../formats.ts';
import { amountOf } from '../quantity.ts';
import { duplicate, forbidden, invalid, required, type Site, unsupported } from '../site.ts';
import {
  all,
  atMostOne,
  before,
  changed,
  given,
  had,
  has,
  immutable,
  immutableExcept,
  invalidBecause,
  is,
  isNew,
  isNot,
  needs,
  not,
  refuse,
  sameMeaning,
  strictlyImmutable,
  union,
  unique,
  unless,
  when,
  within,
} from './checks.ts';
import { isMore } from './compute-resources.ts';
import { assign, fill, overlay, read, structsAt } from './edits.ts';
import type { Check, Preparation, RuleTable, Test } from './rules.ts';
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
  const mutable = [
    ...['volumeName', 'storageClassName'].filter((field) => !had(`spec.${field}`)(claim)),
    ...(bound ? ['volumeAttributesClassName'] : []),
    ...(bound && resizedOnly ? ['resources'] : []),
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

function topologyOf(term: Site): Value {
  const sorted = (expression: Site): Value => [...new Set(listIn(expression.value, 'values'))].sort();
  return Object.fromEntries(
    term.items('matchLabelExpressions').map((expression) => [expression.get('key'), sorted(expression)]),
  );
}

/** The server checks, and quotes, the name in lower case. */
function namesDriver(field: string): Check {
  return (site) => {
    const name = site.text(field).toLowerCase();
    for (const problem of name ? formatProblems('qualifiedName', name) : [])
      site.complain('malformed', field, invalid(name, problem));
  };
}

const ATTRIBUTES_CLASS = 'spec.volumeAttributesClassName';
const hasClasses: Test = ({ write }) => write.cluster.isOn('VolumeAttributesClass');
const CLASS_NEEDS_GATE = when(
  not(hasClasses),
  immutable(ATTRIBUTES_CLASS, forbidden('update is forbidden when the VolumeAttributesClass feature gate is disabled')),
);

const frozen = (field: string): Check => strictlyImmutable(field, forbidden(`updates to ${field} are forbidden.`));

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

/** What a volume that is spelled out in an attachment may not have. */
function inlineVolumeIsBare(spec: Site): void {
  const detail = forbidden('may not be specified in the context of inline volumes');
  for (const field of ['claimRef', 'capacity', 'nodeAffinity', 'storageClassName'])
    if (spec.has(field)) spec.complain('other', field, detail);
  for (const [field, only] of Object.entries({ persistentVolumeReclaimPolicy: 'Retain', volumeMode: 'Filesystem' }))
    if (isNot(field, undefined, only)(spec))
      spec.complain(
        'not-allowed',
        field,
        forbidden(
          `may ${field === 'volumeMode' ? 'not specify volumeMode other than' : 'only be'} ${only} in the context of inline volumes`,
        ),
      );
}

/** Follows core's `ValidatePersistentVolume` and `ValidatePersistentVolumeClaimUpdate`, and pkg/apis/storage/validation. */
export const STORAGE_RULES: RuleTable = {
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
        all(given('volumeAttributesClassName'), hasClasses),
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
  TopologySelectorTerm: { checks: [unique('matchLabelExpressions', 'key')] },
  TopologySelectorLabelRequirement: { checks: [unique('values', '')] },
  StorageClass: {
    ignores: unless({ provisioner: not(has('provisioner')) }),
    checks: [
      namesDriver('provisioner'),
      within(
        'allowedTopologies',
        when(not(has('matchLabelExpressions')), refuse('required', 'matchLabelExpressions', duplicate(''))),
      ),
      unique('allowedTopologies', 'matchLabelExpressions', { identity: topologyOf, wording: () => duplicate('') }),
    ],
    updateChecks: [
      frozen('parameters'),
      frozen('provisioner'),
      frozen('reclaimPolicy'),
      immutable('volumeBindingMode'),
    ],
  },
  VolumeAttributesClass: {
    ignores: unless({ driverName: not(has('driverName')) }),
    checks: [namesDriver('driverName')],
    updateChecks: [frozen('driverName'), frozen('parameters')],
  },
  VolumeAttachment: { updateChecks: [immutable('spec')] },
  VolumeAttachmentSpec: { ignores: unless({ attacher: isNew }), checks: [needs('attacher')] },
  VolumeAttachmentSource: {
    ignores: unless({
      inlineVolumeSpec: not(given('persistentVolumeName')),
      persistentVolumeName: (source) => isNew(source) || !given('persistentVolumeName')(source),
    }),
    checks: [
      when(
        all(is('persistentVolumeName', ''), not(given('inlineVolumeSpec'))),
        needs('persistentVolumeName', required('must specify non empty persistentVolumeName')),
      ),
      when(
        not(given('persistentVolumeName')),
        within(
          'inlineVolumeSpec',
          inlineVolumeIsBare,
          needs('accessModes'),
          needs('csi', required('has to be specified in the context of inline volumes')),
        ),
      ),
      atMostOne(
        ['inlineVolumeSpec', 'persistentVolumeName'],
        forbidden('must specify exactly one of inlineVolumeSpec and persistentVolumeName'),
      ),
    ],
  },
  CSIDriver: {
    raisesGeneration: changed('spec'),
    updateChecks: [
      immutable('spec.attachRequired', undefined, 'spec.attachedRequired'),
      immutable('spec.volumeLifecycleModes'),
      when(before(30), immutable('spec.podInfoOnMount'), immutable('spec.fsGroupPolicy')),
    ],
  },
  CSIDriverSpec: {
    checks: [unique('tokenRequests', 'audience', { identity: (request) => request.get('audience') })],
  },
  CSINodeSpec: { checks: [unique('drivers', 'name', { blanks: true })] },
  CSINodeDriver: { checks: [unique('topologyKeys', '', { shownItem: () => [] })] },
  CSINode: {
    updateChecks: [
      (node) => {
        const stored = new Map(structsAt(node.write.old, 'spec.drivers').map((driver) => [driver.name, driver]));
        for (const driver of node.items('spec.drivers')) {
          const before = stored.get(driver.value.name);
          if (before && !sameMeaning(before, driver.value))
            node.complain('immutable', driver.location, invalid(driver.value, 'field is immutable'), {
              shown: node.minor < 33 ? 'CSINodeDriver' : 'spec.drivers',
            });
        }
      },
    ],
  },
  CSIStorageCapacity: { updateChecks: [immutable('nodeTopology'), immutable('storageClassName')] },
};
