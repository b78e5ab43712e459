import { fieldElement, fieldPath, isField, isIndex, type Path } from '../../fieldpath/path.ts';
import { getIn } from '../../value/nested.ts';
import { isList, isMap } from '../../value/value.ts';
import {
  describeScaling,
  isDeletion,
  POD_TEMPLATE,
  realChanges,
  restartsPods,
  scalesDown,
  scalingIn,
} from '../effects.ts';
import { type Change, isBlank, labelOf } from '../facts/changes.ts';
import { disputeAt } from '../facts/disputes.ts';
import { valueIn } from '../facts/ownership.ts';
import { nameAt, pathsIn, startsWith, uniquePaths } from '../facts/paths.ts';
import { isSecret, kindOf, type Situation } from '../facts/situation.ts';
import { nameField, nameFields, quoteValue, shortPath } from '../name-fields.ts';
import { code, itOrThem, listOf } from '../phrases.ts';
import { type DetailedFinding, remarksOn } from './finding.ts';

// What a step that goes through does to the things that run.

export function findRestart(situation: Situation): DetailedFinding | undefined {
  const { live, merged, changes, shows, refusal } = situation;
  if (refusal || changes.length === 0 || !restartsPods(situation, live.value, merged.value)) return undefined;
  const paths = uniquePaths(pathsIn(changes).filter((path) => startsWith(path, POD_TEMPLATE)));
  const title = shows === 'forced' ? 'Forcing would restart the pods' : 'The pods restart';
  const detail = `Any change to the pod template rolls out new pods. Here that is ${nameFields(paths)}.`;
  return { code: 'restart', severity: 'note', title, detail, paths };
}

export function findScaledDown(situation: Situation): DetailedFinding | undefined {
  const { shows, step, manifest } = situation;
  const scaling = shows === 'result' ? scalingIn(situation) : undefined;
  // `replicas-reset` is the finding for a number that the manifest no longer has.
  const setsNumber = (path: Path): boolean =>
    !!step?.subresource || manifest.value === undefined || valueIn(manifest, path) !== undefined;
  if (!scaling || !scalesDown(scaling) || !setsNumber(scaling.path)) return undefined;
  return {
    code: 'scaled-down',
    severity: 'warning',
    title: `It would ${describeScaling(scaling)}`,
    detail: `${Number(scaling.from) - Number(scaling.to)} of the ${scaling.from} pods stop. If something else sets the number, such as an autoscaler, leave it out of the manifest.${situation.applies ? '' : ' A client-side tool then sets it to 1 once, since it deletes what the last manifest had.'}`,
    paths: [scaling.path],
    goal: disputeAt(situation, scaling.path).owners.length > 0 ? 'unchanged' : undefined,
  };
}

/** The lists whose items each do a job, so that something stops working when one goes. */
const WORKING_LISTS = new Set(
  'containers initContainers volumes volumeMounts ports webhooks rules subjects ingress egress tls paths versions listeners validations'.split(
    ' ',
  ),
);

export function findRemovedParts(situation: Situation): DetailedFinding | undefined {
  const removed =
    situation.shows === 'result' ? realChanges(situation).filter((change) => isWorkingPart(situation, change)) : [];
  if (removed.length === 0) return undefined;
  const paths = pathsIn(removed);
  const name = ({ path, from }: Change): string => {
    const list = nameField(path.slice(0, -1));
    if (nameAt(path, -1) === 'served')
      return `${quoteValue(labelOf(valueIn(situation.merged, path.slice(0, -1))))} from the served versions`;
    if (!isIndex(path.at(-1))) return nameField(path);
    return labelOf(from)
      ? code(`${shortPath(path.slice(0, -1))}[${labelOf(from)}]`)
      : `${quoteValue(from)} from ${list}`;
  };
  return {
    code: 'part-removed',
    severity: 'warning',
    title: `It would remove ${listOf(removed, name)}`,
    detail: `Whatever relies on ${itOrThem(paths)} stops working, and the server gives no warning.`,
    paths,
    remarks: remarksOn('merged', paths, { note: 'stops working' }),
  };
}

function isWorkingPart(situation: Situation, change: Change): boolean {
  const { live, merged, resource } = situation;
  const { kind, path, from, to } = change;
  const isCrd = resource?.kind === 'CustomResourceDefinition';
  if (isCrd && path.length === 4 && nameAt(path, 3) === 'served') return to === false;
  if (kind !== 'removed' || isBlank(from) || startsWith(path, fieldPath('status'))) return false;

  if (isCrd) return nameAt(path, -2) === 'properties' || (path.length === 3 && getIn(from, ['served']) === true);
  if (isSecret(situation) && startsWith(path, fieldPath('data'))) return true;
  // A container listens on a port whether or not it declares it.
  if (path.includes(fieldElement('containers')) && [nameAt(path, -1), nameAt(path, -2)].includes('ports')) return false;
  if (isField(path.at(-1))) return isList(from) && WORKING_LISTS.has(nameAt(path, -1));
  if (!isMap(from) || !WORKING_LISTS.has(nameAt(path, -2))) return false;
  if (!isIndex(path.at(-1))) return isDeletion(situation, change);
  // In an atomic list, an item without a name that has changed looks like one that is removed.
  const list: Path = path.slice(0, -1);
  const [before = 0, after = 0] = [live, merged].map((object) => Object.keys(valueIn(object, list) ?? []).length);
  return labelOf(from) !== undefined || after < before;
}

export function findRecreated(situation: Situation): DetailedFinding | undefined {
  const { trace, shows } = situation;
  if (!trace?.recreated || shows !== 'result') return undefined;
  const title = `The ${kindOf(situation)} is deleted and created again`;
  // A hook runs on every release, so creating it anew is no news.
  return { code: 'recreated', severity: trace.isHook ? 'note' : 'warning', title, detail: trace.recreated, paths: [] };
}

/** What goes with an object that is deleted, for the kinds that hold data. */
export const LOST_WITH: Partial<Record<string, string>> = {
  CustomResourceDefinition: 'Every object of its kind goes with it.',
  Namespace: 'Everything in it goes with it.',
  PersistentVolume: 'Its data may be lost.',
  PersistentVolumeClaim: "Its volume's data goes too, unless the reclaim policy is `Retain`.",
};
