import { listIn } from '../../../value/nested.ts';
import type { Value } from '../../../value/value.ts';
import { duplicate, forbidden, invalid, required, type Site } from '../site.ts';
import {
  all,
  atMostOne,
  before,
  changed,
  given,
  has,
  immutable,
  is,
  isNew,
  isNot,
  needs,
  not,
  problemsOfPart,
  refuse,
  sameMeaning,
  strictlyImmutable,
  unique,
  unless,
  wellFormed,
  when,
  within,
} from './checks.ts';
import { structsAt } from './edits.ts';
import type { Check, RuleTable } from './rules.ts';

function topologyOf(term: Site): Value {
  const sorted = (expression: Site): Value => [...new Set(listIn(expression.value, 'values'))].sort();
  return Object.fromEntries(
    term.items('matchLabelExpressions').map((expression) => [expression.get('key'), sorted(expression)]),
  );
}

/** The server checks, and quotes, the name in lower case. */
const namesDriver = (field: string): Check =>
  wellFormed(field, (name) => problemsOfPart('qualifiedName', name.toLowerCase()));

const frozen = (field: string): Check => strictlyImmutable(field, forbidden(`updates to ${field} are forbidden.`));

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

/** Follows pkg/apis/storage/validation. */
export const STORAGE_RULES: RuleTable = {
  TopologySelectorTerm: { checks: [unique('matchLabelExpressions', 'key', { blanks: true })] },
  TopologySelectorLabelRequirement: { checks: [unique('values', '', { blanks: true })] },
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
      persistentVolumeName: not(given('persistentVolumeName')),
    }),
    checks: [
      when(isNew, wellFormed('persistentVolumeName', 'subdomain', { blanks: true })),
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
    raisesGeneration: (driver) =>
      (driver.minor < 30 ? ['spec.tokenRequests', 'spec.requiresRepublish', 'spec.seLinuxMount'] : ['spec']).some(
        (path) => changed(path)(driver),
      ),
    updateChecks: [
      immutable('spec.attachRequired', undefined, 'spec.attachedRequired'),
      immutable('spec.volumeLifecycleModes'),
      when(before(30), immutable('spec.podInfoOnMount'), immutable('spec.fsGroupPolicy')),
    ],
  },
  CSIDriverSpec: {
    checks: [unique('tokenRequests', 'audience', { identity: (request) => request.get('audience') })],
  },
  'storage.v1.TokenRequest': {
    // A request for an audience that came before is not looked at further.
    ignores: ({ root, location, value }) =>
      root.items('spec.tokenRequests').findIndex(is('audience', value.audience)) !== location.at(-1),
  },
  CSINodeSpec: { checks: [unique('drivers', 'name', { blanks: true })] },
  CSINodeDriver: { checks: [unique('topologyKeys', '', { blanks: true, shownItem: () => [] })] },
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
