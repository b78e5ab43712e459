import { managersDifference } from '../fieldpath/managers.ts';
import { fieldElement, fieldName, fieldPath, formatPath, isField, isIndex, type Path } from '../fieldpath/path.ts';
import { LAST_APPLIED } from '../server/last-applied.ts';
import { ledgerOf, managersOf } from '../server/ledger.ts';
import { equal } from '../value/compare.ts';
import { getIn, stringIn } from '../value/nested.ts';
import { isList, isMap, type Value } from '../value/value.ts';
import { type Change, isVoid, nameItems } from './facts/changes.ts';
import { disputesIn } from './facts/disputes.ts';
import { isOwnedWhole, startsWith, typeAt, uniquePaths, valueIn } from './facts/ownership.ts';
import { perSituation, type Situation } from './facts/situation.ts';
import { nameFieldsBriefly, showValue } from './name-fields.ts';
import { count, listOf } from './phrases.ts';
import type { ChangeReport } from './report.ts';

export const POD_TEMPLATE = fieldPath('spec', 'template');

export function replicasPath({ resource, live }: Situation): Path | undefined {
  const names = resource?.versions.get(stringIn(live.value, 'apiVersion') ?? '')?.scale?.specReplicas;
  return names && fieldPath(...names);
}

export function scalingIn(situation: Situation): Change | undefined {
  const replicas = situation.changes.length > 0 && replicasPath(situation);
  return replicas
    ? situation.changes.find(({ path, kind }) => kind === 'changed' && startsWith(path, replicas))
    : undefined;
}

export function describeScaling({ from, to }: Change): string {
  return `scale ${showValue(from)} → ${showValue(to)}`;
}

/** Whether going from one object to the other makes its controller replace the pods. */
export function restartsPods({ resource }: Situation, before: Value | undefined, after: Value | undefined): boolean {
  const rolls = resource?.group === 'apps' && ['Deployment', 'StatefulSet', 'DaemonSet'].includes(resource.kind);
  if (!rolls || before === undefined || after === undefined) return false;
  const held =
    getIn(after, ['spec', 'paused']) === true || stringIn(after, 'spec', 'updateStrategy', 'type') === 'OnDelete';
  const hasPods = [before, after].every((object) => getIn(object, ['spec', 'replicas']) !== 0);
  return !held && hasPods && !equal(getIn(before, ['spec', 'template']), getIn(after, ['spec', 'template']));
}

/** A removal after which the field is gone, as opposed to one copy of a duplicate or a part of an atomic list. */
export function isDeletion({ merged }: Situation, { kind, path }: Change): boolean {
  return kind === 'removed' && !path.some((element) => isIndex(element)) && valueIn(merged, path) === undefined;
}

/** A change to a map with one key is told by that key. */
export function innermost({ path, from, to }: Change): Path {
  const value = from === undefined ? to : to === undefined ? from : undefined;
  const isWrapper = isMap(value) && isField(path.at(-1)) && !path.some((element) => isIndex(element));
  const [only, ...more] = isWrapper ? Object.entries(value) : [];
  return only && more.length === 0
    ? innermost({ kind: 'added', path: [...path, fieldElement(only[0])], to: only[1] })
    : path;
}

const LAST_APPLIED_PATH = fieldPath(...LAST_APPLIED);

/** The changes that mean something: not kubectl's copy of the manifest, and no empty values inside atomic lists. */
export const realChanges = perSituation(({ changes }) =>
  changes.filter((change) => !isVoid(change) && !startsWith(innermost(change), LAST_APPLIED_PATH)),
);

/** The fields that are gone after the step. A map that goes is told by its keys, and a keyed list by its items. */
export const deletedFields = perSituation((situation): Path[] => {
  const within = (path: Path, value: Value | undefined): Path[] => {
    const type = typeAt(situation.type, path);
    if (!isField(path.at(-1)) || isOwnedWhole(type, value)) return [path];
    if (isList(value)) return uniquePaths(nameItems(type, value).elements.map((element) => [...path, element]));
    return Object.entries(value ?? {}).flatMap(([key, child]) => within([...path, fieldElement(key)], child));
  };
  return realChanges(situation)
    .flatMap((change) => (isDeletion(situation, change) ? within(change.path, change.from) : []))
    .filter((path) => !startsWith(path, LAST_APPLIED_PATH));
});

/** A label or annotation that names the chart or its version, such as `helm.sh/chart`, gets a new value. */
export function isVersionBump({ kind, path }: Change): boolean {
  const [metadata, map, key = ''] = path.slice(-3).map(fieldName);
  const isLabel = metadata === 'metadata' && (map === 'labels' || map === 'annotations');
  return kind === 'changed' && isLabel && /(^|[/.-])(version|chart)$/i.test(key);
}

/** What a step does, to follow "would": "scale 4 → 2 and restart the pods". Small things give way to grave ones. */
export const describeEffects = perSituation((situation): string => {
  const { live, merged } = situation;
  const changes = realChanges(situation);
  const scaling = scalingIn(situation);
  const removed = changes.filter(({ kind }) => kind === 'removed');
  const isKey = ({ path }: Change): boolean => isField(path.at(-1));
  const deleted = removed.filter((change) => isKey(change) || isDeletion(situation, change));
  const gone = [
    ...deletedFields(situation),
    ...deleted.flatMap((change) => (isDeletion(situation, change) ? [] : [change.path])),
  ];
  const discarded = removed.filter(({ path }) => isIndex(path.at(-1)));
  const shortened = [...disputesIn(situation).values()].filter(({ lines }) => lines?.lost.length);
  const lostLines = shortened.reduce((sum, { lines }) => sum + (lines?.lost.length ?? 0), 0);
  const told = new Set([scaling, ...deleted, ...discarded]);
  const others = changes.filter(
    (change) => !told.has(change) && !shortened.some(({ path }) => equal(path, change.path)),
  );
  const rest = others.filter((change) => !isVersionBump(change));
  const name = (some: readonly Change[]): string => nameFieldsBriefly(some.map(innermost));
  const grave = [
    scaling && describeScaling(scaling),
    deleted.length > 0 && `delete ${nameFieldsBriefly(gone.length > 0 ? gone : deleted.map(({ path }) => path))}`,
    discarded.length > 0 && `discard ${describeItems(discarded)}`,
    lostLines > 0 && `remove ${count(lostLines, 'line')} from ${nameFieldsBriefly(shortened.map(({ path }) => path))}`,
    changes.length > 0 && restartsPods(situation, live.value, merged.value) && 'restart the pods',
  ].filter((effect) => typeof effect === 'string');
  const allAre = (kind: Change['kind']): boolean => rest.every((change) => change.kind === kind);
  const small =
    rest.length > 0
      ? `${allAre('added') ? 'add' : allAre('reordered') ? 'move' : 'change'} ${name(rest)}`
      : others.length > 0 && told.size === 1 && `change ${grave.length > 0 ? '' : 'only '}version labels`;
  return listOf([...(small && grave.length < 2 ? [small] : []), ...grave], String, 4) || describeIdle(situation);
});

/** "2 items of `args`". */
function describeItems(items: readonly Change[]): string {
  return `${count(items.length, 'item')} of ${nameFieldsBriefly(uniquePaths(items.map(({ path }) => path.slice(0, -1))))}`;
}

function describeIdle({ live, merged, changes }: Situation): string {
  if (changes.length > 0)
    return changes.some(isVoid) ? 'change only empty values' : 'change only the last-applied annotation';
  if (live.entries === merged.entries) return 'change nothing';
  const moved = managersDifference(managersOf(ledgerOf(live.entries)), managersOf(ledgerOf(merged.entries)));
  return moved.size > 0 ? 'change no value, only who owns what' : 'change nothing';
}

export function describeChange({ path, kind, from, to }: Change): ChangeReport {
  return {
    path: formatPath(path),
    kind,
    ...(from !== undefined && { from: showValue(from) }),
    ...(to !== undefined && { to: showValue(to) }),
  };
}
