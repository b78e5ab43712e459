import type { Unknown } from '../../cluster/resource.ts';
import { pathAt } from '../../merge/locate.ts';
import { groupsOf } from '../../value/group-by.ts';
import { uniquePaths } from '../facts/ownership.ts';
import { kindOf, type Situation } from '../facts/situation.ts';
import { nameFields } from '../phrases.ts';
import { type DetailedFinding, remarksOn } from './finding.ts';

type FindingWording = Pick<DetailedFinding, 'severity' | 'title' | 'detail'> & { mark: string };

const UNKNOWNS: Record<
  Unknown['reason'] | 'previous-manifest' | 'terraform-state' | 'tool-setting' | 'unchecked-rule' | 'needs-version',
  (fields: string, kind: string) => FindingWording
> = {
  allocated: (fields) => ({
    severity: 'note',
    title: `The cluster chooses ${fields}`,
    detail: 'Such values are allocated when the object is written, and cannot be predicted.',
    mark: 'Allocated by the cluster.',
  }),
  'conversion-webhook': () => ({
    severity: 'warning',
    title: 'A webhook converts between the API versions in use',
    detail:
      'What it does cannot be known here. The prediction assumes that the marked fields keep their names and values.',
    mark: 'Depends on the conversion webhook.',
  }),
  'newer-than-schema': (fields) => ({
    severity: 'note',
    title: `The bundled schema lacks ${fields}`,
    detail:
      'The live object may come from a later Kubernetes. Such a field is kept with its owners, and how it merges is inferred from them.',
    mark: 'Not in the bundled schema: how it merges is inferred.',
  }),
  'previous-manifest': (fields) => ({
    severity: 'note',
    title: `Whether ${fields} stays depends on the deployed manifest`,
    detail:
      'Helm deletes what the last revision had and this one lacks. Add the output of `helm get manifest` to know.',
    mark: 'Deleted if the deployed manifest has it.',
  }),
  'terraform-state': (fields) => ({
    severity: 'note',
    title: `Terraform may send ${fields} from its state`,
    detail: 'It sends what it has on record as well as the manifest, and its state is not known here.',
    mark: "Depends on Terraform's state.",
  }),
  'tool-setting': (fields) => ({
    severity: 'note',
    title: `The value of ${fields} is not known`,
    detail:
      'The tool fills it in from its own settings, such as the name of the release, which the input does not show.',
    mark: 'Filled in by the tool.',
  }),
  'unchecked-rule': (fields) => ({
    severity: 'warning',
    title: `A rule on ${fields} could not be checked`,
    detail: 'The server may still refuse the value.',
    mark: 'A rule could not be checked here.',
  }),
  'needs-version': (fields) => ({
    severity: 'warning',
    title: `This version of Kubernetes drops ${fields}`,
    detail: 'A newer version keeps it.',
    mark: 'Dropped by this version of Kubernetes.',
  }),
  'no-crd': (_fields, kind) => ({
    severity: 'warning',
    title: `Add the CRD of ${kind} for a sure answer`,
    detail:
      'Without it, list keys and atomic values are inferred from who owns what, and its defaults and validation are missing. Find it with `kubectl get crd`, and add the output of `kubectl get crd NAME -o yaml`.',
    mark: 'No CRD: how it merges is inferred.',
  }),
};

export function findUncertain(situation: Situation): DetailedFinding[] {
  const { preview, merged, type, resource } = situation;
  const unknowns = preview?.unknowns ?? [];
  const reasons = groupsOf(unknowns, ({ reason }) => reason).map((group) => ({
    reason: group[0].reason,
    paths: uniquePaths(group.map(({ location }) => pathAt(type, merged.value, location))),
  }));
  if (
    resource?.origin === 'inferred' &&
    resource.versions.size > 0 &&
    !reasons.some(({ reason }) => reason === 'no-crd')
  )
    reasons.push({ reason: 'no-crd', paths: [] });
  return reasons.map(({ reason, paths }) => {
    const { mark, ...wording } = UNKNOWNS[reason](nameFields(paths), kindOf(situation));
    const remarks = (['live', 'applied', 'merged'] as const).flatMap((pane) =>
      reason === 'allocated' && pane !== 'merged' ? [] : remarksOn(pane, paths, { uncertain: mark }),
    );
    return { code: reason, ...wording, paths, remarks };
  });
}
