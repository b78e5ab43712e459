import { stringIn } from '../../../value/nested.ts';
import type { Value } from '../../../value/value.ts';
import { isOnIn } from '../../gates.ts';
import { forbidden, invalid, required, type Site, unsupported } from '../site.ts';
import {
  all,
  atMostOne,
  between,
  clashes,
  excludes,
  has,
  invalidBecause,
  isNot,
  needs,
  not,
  type Problem,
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

export const VOLUME_SOURCE = union(POD_SOURCES, ONE_TYPE, { cephfs: 'cephFS', downwardAPI: 'downwarAPI' });

const ISCSI_NAME = /iqn\.\d{4}-\d\d\.[\da-zA-Z.-]+:[^,;*&$|\s]+$|^eui.[\da-zA-Z]{16}$|^naa.[\da-zA-Z]{32}$/;

/** Of a name with an unknown start, the complaint about a pod's volume says more than that about a PersistentVolume. */
export function iscsiRules(hint: string): StructRules {
  const problems = (name: string): Problem[] =>
    /^(iqn|eui|naa)/.test(name) ? [!ISCSI_NAME.test(name) && 'must be valid format'] : [`must be valid format${hint}`];
  return {
    checks: [
      when((disk) => disk.has('chapAuthDiscovery') || disk.has('chapAuthSession'), needs('secretRef')),
      wellFormed('iqn', problems),
      wellFormed('initiatorName', problems, { shown: 'initiatorname', blanks: true }),
    ],
  };
}

function uriFitsKind(disk: Site): void {
  const [start, form] =
    disk.get('kind') === 'Managed'
      ? ['/subscriptions/', '{sub-id}/resourcegroups/{group-name}/providers/microsoft.compute/disks/{disk-id}']
      : ['https://', '{account-name}.blob.core.windows.net/{container-name}/{disk-name}.vhd'];
  if (!disk.text('diskURI').startsWith(start))
    disk.complain('malformed', 'diskURI', unsupported(disk.get('diskURI'), [start + form]), { related: ['kind'] });
}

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
    invalid(
      item.location.at(-3) === 'downwardAPI' ? path : volume.text([...item.location.slice(-5, -2), 'name']),
      'conflicting duplicate paths',
    );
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
  when(
    // A claim that was stored with a group keeps whatever it is given.
    ({ write }) =>
      !['dataSource', 'dataSourceRef'].some((it) => stringIn(write.old, 'spec', it, 'apiGroup') !== undefined),
    wellFormed('apiGroup', 'subdomain'),
  ),
];

const sourcesDiffer: Test = (spec) =>
  ['apiGroup', 'kind', 'name'].some((key) => spec.get(['dataSource', key]) !== spec.get(['dataSourceRef', key]));

/** Complaints about its files name neither the list nor the item. */
const DOWNWARD_API: StructRules = { shownAs: () => ['', ''] };

export const VOLUME_RULES: RuleTable = {
  Volume: {
    ...VOLUME_SOURCE,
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
  ISCSIVolumeSource: iscsiRules(' starting with iqn, eui, or naa'),
  HostPathVolumeSource: { ignores: unless({ type: has('path') }) },
  AzureDiskVolumeSource: { checks: [uriFitsKind] },
  QuobyteVolumeSource: {
    checks: [
      wellFormed('registry', (registry) => [
        registry.split(',').some((pair) => !/^(\[[^[\]]*]|[^:[\]]*):[^:[\]]*$/.test(pair)) &&
          'must be a host:port pair or multiple pairs separated by commas',
      ]),
    ],
  },
  FCVolumeSource: {
    ignores: (_, field) => field === 'lun',
    checks: [
      excludes('targetWWNs', has('wwids'), invalidBecause('targetWWNs and wwids can not be specified simultaneously')),
      when(
        has('targetWWNs'),
        needs('lun', required('lun is required if targetWWNs is specified')),
        between('lun', 0, 255),
      ),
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
