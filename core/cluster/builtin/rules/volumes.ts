import type { Value } from '../../../value/value.ts';
import { invalid, required, type Site } from '../site.ts';
import {
  atMostOne,
  excludes,
  firstOnly,
  has,
  invalidBecause,
  isNot,
  needs,
  unique,
  when,
  withoutIndex,
} from './checks.ts';
import { fill } from './edits.ts';
import { METADATA_KEYS } from './meta.ts';
import type { RuleTable, StructRules } from './rules.ts';

const ONE_TYPE = 'may not specify more than 1 volume type';
/** In the order in which the server looks at them. */
const POD_SOURCES = `emptyDir hostPath gitRepo gcePersistentDisk awsElasticBlockStore secret nfs iscsi glusterfs flocker
  persistentVolumeClaim rbd cinder cephfs quobyte downwardAPI fc flexVolume configMap azureFile vsphereVolume
  photonPersistentDisk portworxVolume azureDisk storageos projected scaleIO csi ephemeral image`.split(/\s+/);
const PERSISTENT_SOURCES =
  `hostPath gcePersistentDisk awsElasticBlockStore glusterfs flocker nfs rbd quobyte cephfs iscsi
  cinder fc flexVolume azureFile vsphereVolume photonPersistentDisk portworxVolume azureDisk scaleIO local storageos
  csi`.split(/\s+/);

const ISCSI: StructRules = {
  checks: [when((disk) => disk.has('chapAuthDiscovery') || disk.has('chapAuthSession'), needs('secretRef'))],
};

function projectedPathsAreUnique(volume: Site): void {
  const lists = volume
    .items('sources')
    .flatMap((_, index) => ['secret', 'configMap', 'downwardAPI'].map((source) => ['sources', index, source, 'items']));
  const wording = (path: Value, item: Site): string =>
    invalid(volume.get([...item.location.slice(-4, -2), 'name']) ?? path, 'conflicting duplicate paths');
  unique(lists, 'path', { shown: '', shownItem: () => [], wording })(volume);
}

export const VOLUME_RULES: RuleTable = {
  Volume: {
    defaults: (volume) => (Object.keys(volume).length === 1 ? fill(volume, { emptyDir: {} }) : volume),
    checks: [firstOnly(POD_SOURCES, ONE_TYPE, { cephfs: 'cephFS', downwardAPI: 'downwarAPI' })],
  },
  PersistentVolumeSpec: {
    checks: [
      firstOnly(PERSISTENT_SOURCES, ONE_TYPE, { cephfs: 'cephFS', flexVolume: false }),
      when(has('local'), needs('nodeAffinity', required('Local volume requires node affinity'))),
      when(
        isNot('volumeAttributesClassName', undefined),
        needs('csi', required('has to be specified when using volumeAttributesClassName')),
      ),
    ],
  },
  VolumeProjection: {
    checks: [
      atMostOne(['secret', 'configMap', 'downwardAPI', 'serviceAccountToken'], `Forbidden: ${ONE_TYPE} per source`),
    ],
  },
  DownwardAPIVolumeFile: {
    checks: [
      withoutIndex(
        atMostOne(
          ['fieldRef', 'resourceFieldRef'],
          invalid('resource', 'fieldRef and resourceFieldRef can not be specified simultaneously'),
        ),
        1,
      ),
    ],
  },
  ISCSIVolumeSource: ISCSI,
  ISCSIPersistentVolumeSource: ISCSI,
  ProjectedVolumeSource: { checks: [projectedPathsAreUnique] },
  PersistentVolumeClaimTemplate: { checks: [METADATA_KEYS] },
  FCVolumeSource: {
    checks: [
      excludes('targetWWNs', 'wwids', invalidBecause('targetWWNs and wwids can not be specified simultaneously')),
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
};
