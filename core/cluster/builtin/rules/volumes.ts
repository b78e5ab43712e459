import type { Value } from '../../../value/value.ts';
import { isOnIn } from '../../gates.ts';
import { forbidden, invalid, required, type Site } from '../site.ts';
import {
  all,
  atMostOne,
  clashes,
  excludes,
  has,
  invalidBecause,
  isNot,
  needs,
  not,
  refuse,
  union,
  unique,
  unless,
  wellFormed,
  when,
  within,
} from './checks.ts';
import { isMore } from './compute-resources.ts';
import { pullPolicyOf } from './containers.ts';
import { fill } from './edits.ts';
import { CLAIM_TEMPLATE_METADATA } from './meta.ts';
import type { RuleTable, StructRules, Test } from './rules.ts';

// These follow `validateVolumeSource` and `ValidatePersistentVolumeClaimSpec` in core's validation.go.

export const ONE_TYPE = 'may not specify more than 1 volume type';
/** In the order in which the server looks at them. */
const POD_SOURCES = `emptyDir hostPath gitRepo gcePersistentDisk awsElasticBlockStore secret nfs iscsi glusterfs flocker
  persistentVolumeClaim rbd cinder cephfs quobyte downwardAPI fc flexVolume configMap azureFile vsphereVolume
  photonPersistentDisk portworxVolume azureDisk storageos projected scaleIO csi ephemeral image`.split(/\s+/);

export const ISCSI: StructRules = {
  checks: [when((disk) => disk.has('chapAuthDiscovery') || disk.has('chapAuthSession'), needs('secretRef'))],
};

export const ONCE_POD_STANDS_ALONE = clashes(
  'accessModes',
  (spec) =>
    spec.list('accessModes').includes('ReadWriteOncePod') &&
    spec.list('accessModes').some((mode) => /^Read(WriteOnce|(Only|Write)Many)$/.test(`${mode}`)),
  forbidden('may not use ReadWriteOncePod with other access modes'),
);

function projectedPathsAreUnique(volume: Site): void {
  const lists = volume
    .items('sources')
    .flatMap((_, index) => ['secret', 'configMap', 'downwardAPI'].map((source) => ['sources', index, source, 'items']));
  const wording = (path: Value, item: Site): string =>
    invalid(volume.get([...item.location.slice(-4, -2), 'name']) ?? path, 'conflicting duplicate paths');
  unique(lists, 'path', { shown: '', shownItem: () => [], wording })(volume);
}

const DATA_SOURCE = [
  needs('name'),
  needs('kind'),
  clashes(
    'kind',
    all(not(has('apiGroup')), isNot('kind', 'PersistentVolumeClaim')),
    invalidBecause("must be 'PersistentVolumeClaim' when referencing the default apiGroup"),
    '',
  ),
  wellFormed('apiGroup', 'subdomain'),
];

const sourcesDiffer: Test = (spec) =>
  ['apiGroup', 'kind', 'name'].some((key) => spec.get(['dataSource', key]) !== spec.get(['dataSourceRef', key]));

/** Complaints about its files name neither the list nor the item. */
const DOWNWARD_API: StructRules = { shownAs: () => ['', ''] };

export const VOLUME_RULES: RuleTable = {
  Volume: {
    ...union(POD_SOURCES, ONE_TYPE, { cephfs: 'cephFS', downwardAPI: 'downwarAPI' }),
    defaults: (volume) => (Object.keys(volume).length === 1 ? fill(volume, { emptyDir: {} }) : volume),
  },
  ImageVolumeSource: {
    defaults: (image, _, minor) =>
      isOnIn(minor, 'ImageVolume') ? fill(image, { pullPolicy: pullPolicyOf(image.reference) }) : image,
  },
  ProjectedVolumeSource: { checks: [projectedPathsAreUnique] },
  VolumeProjection: {
    checks: [
      atMostOne(
        ['secret', 'configMap', 'downwardAPI', 'serviceAccountToken', 'clusterTrustBundle', 'podCertificate'],
        (_, { minor }) => forbidden(minor < 31 ? ONE_TYPE : `${ONE_TYPE} per source`),
      ),
    ],
  },
  DownwardAPIVolumeSource: DOWNWARD_API,
  DownwardAPIProjection: DOWNWARD_API,
  DownwardAPIVolumeFile: {
    ignores: unless({ resourceFieldRef: not(has('fieldRef')) }),
    checks: [
      atMostOne(
        ['fieldRef', 'resourceFieldRef'],
        invalid('resource', 'fieldRef and resourceFieldRef can not be specified simultaneously'),
      ),
    ],
  },
  ISCSIVolumeSource: ISCSI,
  FCVolumeSource: {
    checks: [
      excludes('targetWWNs', has('wwids'), invalidBecause('targetWWNs and wwids can not be specified simultaneously')),
      when(has('targetWWNs'), needs('lun', required('lun is required if targetWWNs is specified'))),
    ],
  },
  FlockerVolumeSource: {
    checks: [
      atMostOne(
        ['datasetName', 'datasetUUID'],
        invalid('resource', 'datasetName and datasetUUID can not be specified simultaneously'),
      ),
    ],
  },
  PersistentVolumeClaimTemplate: { checks: CLAIM_TEMPLATE_METADATA },
  PersistentVolumeClaimSpec: {
    checks: [
      ONCE_POD_STANDS_ALONE,
      needs('resources.requests.storage', required(), 'resources[storage]'),
      when(
        (spec) => spec.has('resources.requests.storage') && !isMore(spec.get('resources.requests.storage'), 0),
        refuse(
          'out-of-range',
          'resources.requests.storage',
          invalidBecause('must be greater than zero'),
          'resources[storage]',
        ),
      ),
      within('dataSource', ...DATA_SOURCE),
      within('dataSourceRef', ...DATA_SOURCE, wellFormed('namespace', 'label')),
      excludes(
        'dataSource',
        has('dataSourceRef.namespace'),
        invalidBecause('may not be specified when dataSourceRef.namespace is specified'),
        '',
      ),
      clashes(
        'dataSource',
        all(has('dataSource', 'dataSourceRef'), not(has('dataSourceRef.namespace')), sourcesDiffer),
        invalidBecause('must match dataSourceRef'),
        '',
      ),
    ],
  },
};
