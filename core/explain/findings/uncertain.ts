import type { Unknown } from '../../cluster/resource.ts';
import { pathAt } from '../../merge/locate.ts';
import { groupsOf } from '../../value/group-by.ts';
import { uniquePaths } from '../facts/ownership.ts';
import { kindOf, type Situation } from '../facts/situation.ts';
import { nameFields } from '../phrases.ts';
import { type DetailedFinding, remarksOn } from './finding.ts';

type FindingWording = Pick<DetailedFinding, 'severity' | 'title' | 'detail'> & { mark: string };

const UNKNOWNS: Record<Unknown['reason'], (fields: string, kind: string) => FindingWording> = {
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
