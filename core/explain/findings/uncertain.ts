import { newerFieldsOf } from '../../cluster/other-versions.ts';
import type { Unknown } from '../../cluster/resource.ts';
import type { Path } from '../../fieldpath/path.ts';
import { pathAt } from '../../merge/locate.ts';
import { groupBy, groupsOf } from '../../value/group-by.ts';
import { isMap } from '../../value/value.ts';
import type { Change } from '../facts/changes.ts';
import { valueIn } from '../facts/ownership.ts';
import { pathKey, pathsIn, prefixesOf, uniquePaths } from '../facts/paths.ts';
import { kindOf, type Situation } from '../facts/situation.ts';
import { nameFields } from '../name-fields.ts';
import { agree, capitalise, code, fullStop, itOrThem, sentences } from '../phrases.ts';
import { type DetailedFinding, remarksOn } from './finding.ts';

type UnknownWording = Pick<DetailedFinding, 'severity' | 'title' | 'detail' | 'doubt' | 'inVerdict'> & { mark: string };

const UNKNOWNS: Record<Unknown['reason'], (fields: string, kind: string, first: Partial<Unknown>) => UnknownWording> = {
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
    doubt: 'unless the conversion webhook changes that',
  }),
  'newer-than-schema': (fields) => ({
    severity: 'note',
    title: `This version of Kubernetes does not have ${fields}`,
    detail:
      'The live object may come from a later one. Such a field is kept with its owners, and how it merges is inferred from them.',
    mark: 'Not in this version: how it merges is inferred.',
  }),
  'needs-version': (fields, _kind, { needs, gate }) => ({
    severity: 'warning',
    title: `The server drops ${fields} ${needs ? `before Kubernetes ${needs}` : 'unless a feature gate is on'}`,
    detail: `${gate ? `The feature gate ${code(gate)}` : 'Its feature gate'} is off by default in this version, so the server leaves the field out without an error.`,
    mark: needs ? `Dropped before Kubernetes ${needs}.` : 'Dropped unless its feature gate is on.',
    inVerdict: true,
  }),
  'unchecked-rule': (fields, _kind, first) => ({
    severity: 'warning',
    title: `A rule of the CRD on ${fields} could not be checked`,
    detail: sentences(first.detail && fullStop(capitalise(first.detail)), 'The server may still refuse the value.'),
    mark: 'A rule of the CRD could not be checked here.',
    doubt: `if a rule on ${fields} that could not be checked holds`,
  }),
  'previous-manifest': (fields) => ({
    severity: 'note',
    title: `What becomes of ${fields} depends on the deployed manifest`,
    detail:
      'Helm deletes what the last revision had and this one lacks. Add the output of `helm get manifest` to know.',
    mark: 'Depends on the deployed manifest.',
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
  'no-crd': (_fields, kind) => ({
    severity: 'warning',
    title: `Add the CRD of ${kind} for a sure answer`,
    detail:
      'Without it, list keys and atomic values are inferred from who owns what, and its defaults and validation are missing. Find it with `kubectl get crd`, and add the output of `kubectl get crd NAME -o yaml`.',
    mark: 'No CRD: how it merges is inferred.',
    doubt: 'as far as can be told without its CRD',
  }),
};

/** What is said of the whole object is marked at no more than this many of the fields that the step touches. */
const MOST_MARKED = 3;

export function findUncertain(situation: Situation): DetailedFinding[] {
  const { preview, merged, type, resource } = situation;
  const unknowns: Map<Unknown['reason'], Unknown[]> = groupBy(preview?.unknowns ?? [], ({ reason }) => reason);
  if (resource?.origin === 'inferred' && resource.versions.size > 0 && !unknowns.has('no-crd'))
    unknowns.set('no-crd', []);
  return [...unknowns].map(([reason, group]) => {
    const object = reason === 'needs-version' ? (situation.stages.requested ?? preview?.sent) : merged.value;
    const all = uniquePaths(group.map(({ location }) => pathAt(type, object, location)));
    const isGeneral = reason === 'no-crd' || reason === 'conversion-webhook';
    const paths = isGeneral ? touchedAmong(situation, all).slice(0, MOST_MARKED) : all;
    const { mark, severity, ...wording } = UNKNOWNS[reason](nameFields(paths), kindOf(situation), group[0] ?? {});
    // A write that changes nothing passes whatever is not known.
    const isIdle = wording.doubt && situation.shows === 'result' && situation.changes.length === 0;
    const remarks = remarksOn(reason === 'needs-version' ? 'applied' : 'merged', paths, { uncertain: mark });
    return { code: reason, severity: isIdle ? 'note' : severity, ...wording, paths, remarks };
  });
}

/** The innermost of some fields that hold each change. */
function touchedAmong({ changes }: Situation, paths: readonly Path[]): Path[] {
  const keys = new Set(paths.map(pathKey));
  const around = ({ path }: Change): Path[] => prefixesOf(path).filter((prefix) => keys.has(pathKey(prefix)));
  return uniquePaths(changes.flatMap((change) => around(change).slice(-1)));
}

/** The answer for a version that is only assumed rests on that at the fields which older ones lack. */
export function findNewerFields({ trace, manifest, live, type, shows, changes }: Situation): DetailedFinding[] {
  if (!trace || shows !== 'result' || changes.length === 0 || !isMap(manifest.value)) return [];
  const { cluster } = trace.before;
  const newer = newerFieldsOf(cluster, manifest.value)
    .map(({ location, needs }) => ({ path: pathAt(type, manifest.value, location), needs }))
    .filter(({ path }) => valueIn(live, path) === undefined);
  return groupsOf(newer, ({ needs }) => needs).map((group) => {
    const [paths, [{ needs }]] = [pathsIn(group), group];
    return {
      code: 'needs-version',
      severity: 'note',
      title: `${capitalise(nameFields(paths))} ${agree(paths, 'needs', 'need')} Kubernetes ${needs} or later`,
      detail: `An older server refuses or drops ${itOrThem(paths)}. This answer is for ${cluster.version}: it follows the published schemas, and was not compared with a server.`,
      paths,
      remarks: remarksOn('applied', paths, { uncertain: `Needs Kubernetes ${needs} or later.` }),
      inVerdict: true,
    };
  });
}
