import { managersDifference } from '../fieldpath/managers.ts';
import { fieldElement, fieldName, fieldPath, formatPath, isField, isIndex, type Path } from '../fieldpath/path.ts';
import { LAST_APPLIED } from '../server/last-applied.ts';
import { ledgerOf, managersOf } from '../server/ledger.ts';
import { equal } from '../value/compare.ts';
import { groupBy } from '../value/group-by.ts';
import { getIn, stringIn } from '../value/nested.ts';
import { isList, isMap, type Value } from '../value/value.ts';
import { type Change, isVoid, nameItems } from './facts/changes.ts';
import { disputesIn } from './facts/disputes.ts';
import { isOwnedWhole, typeAt, valueIn, versionOf } from './facts/ownership.ts';
import { nameAt, pathKey, pathsIn, startsWith, uniquePaths } from './facts/paths.ts';
import { perSituation, type Situation } from './facts/situation.ts';
import { nameFieldsBriefly, showValue } from './name-fields.ts';
import { count, listOf } from './phrases.ts';
import type { ChangeReport } from './report.ts';

export const POD_TEMPLATE = fieldPath('spec', 'template');

export function replicasPath({ resource, live }: Situation): Path | undefined {
  const names = versionOf(resource, live.value)?.scale?.specReplicas;
  return names && fieldPath(...names);
}

export function scalingIn(situation: Situation): Change | undefined {
  const replicas = situation.changes.length > 0 && replicasPath(situation);
  return replicas
    ? situation.changes.find(({ path, kind }) => kind === 'changed' && startsWith(path, replicas))
    : undefined;
}

export function scalesDown({ from, to }: Change): boolean {
  return Number(to) < Number(from);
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
  return kind === 'removed' && !path.some(isIndex) && valueIn(merged, path) === undefined;
}

/** A change to a map with one key is told by that key. */
export function innermost({ path, from, to }: Change): Path {
  const value = from === undefined ? to : to === undefined ? from : undefined;
  const isWrapper = isMap(value) && isField(path.at(-1)) && !path.some(isIndex);
  const [only, ...more] = isWrapper ? Object.entries(value) : [];
  return only && more.length === 0
    ? innermost({ kind: 'added', path: [...path, fieldElement(only[0])], to: only[1] })
    : path;
}

const LAST_APPLIED_PATH = fieldPath(...LAST_APPLIED);

/** The annotations in which kubectl and the server keep their own books. */
export const BOOKKEEPING = [
  LAST_APPLIED_PATH,
  fieldPath('metadata', 'annotations', 'deprecated.daemonset.template.generation'),
];

/** The changes that mean something: no bookkeeping, and no empty values inside atomic lists. */
export const realChanges = perSituation(({ changes }) =>
  changes.filter((change) => !isVoid(change) && !BOOKKEEPING.some((path) => startsWith(innermost(change), path))),
);

/** The fields that are gone after the step. A map of free keys is told by those, and a keyed list by its items. */
export const deletedFields = perSituation((situation): Path[] => {
  const within = (path: Path, value: Value | undefined): Path[] => {
    const type = typeAt(situation.type, path);
    const isStruct = !!type.map?.fields.size && Object.keys(value ?? {}).length > 1;
    if (!isField(path.at(-1)) || isOwnedWhole(type, value) || isStruct) return [path];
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

/** Whether a change is inside the schema of one of a CRD's versions, and is not the loss of a field from it. */
function isSchemaDetail({ resource }: Situation, { kind, path }: Change): boolean {
  const isInSchema =
    resource?.kind === 'CustomResourceDefinition' && /^(schema|additionalPrinterColumns)$/.test(nameAt(path, 3));
  return isInSchema && !(kind === 'removed' && nameAt(path, -2) === 'properties');
}

/** What a step does, to follow "would": "scale 4 → 2 and restart the pods". Small things give way to grave ones. */
export const describeEffects = perSituation((situation): string => {
  const { live, merged } = situation;
  const all = realChanges(situation);
  const scaling = scalingIn(situation);
  const shortened = [...disputesIn(situation).values()].filter(({ lines }) => lines?.theirs.length);
  const isShortened = new Set(shortened.map(({ path }) => pathKey(path)));
  // A write to the spec cannot set the status, so a change there only follows, as a CRD's stored versions do.
  const isStatusDerived =
    versionOf(situation.resource, merged.value)?.hasStatus && all.some(({ path }) => nameAt(path, 0) === 'spec');
  const sortOf = (change: Change): string => {
    const { kind, path } = change;

    if (nameAt(path, 0) === 'status' && isStatusDerived) return 'told';
    if (change === scaling || isShortened.has(pathKey(path))) return 'told';
    if (isSchemaDetail(situation, change)) return 'schema';
    if (isIndex(path.at(-1)) && (kind === 'added' || kind === 'removed')) return `${kind} item`;
    if (isDeletion(situation, change)) return 'told';
    if (kind === 'removed' && isField(path.at(-1))) return 'removed key';
    return isVersionBump(change) ? 'version' : 'other';
  };
  const sorts = groupBy(all, sortOf);
  const pathsOf = (sort: string): Path[] => sorts.get(sort)?.map(({ path }) => path) ?? [];
  const [deleted, added, discarded] = [
    [...deletedFields(situation), ...pathsOf('removed key')],
    pathsOf('added item'),
    pathsOf('removed item'),
  ];
  const lostLines = shortened.reduce((sum, { lines }) => sum + (lines?.theirs.length ?? 0), 0);
  const losses = [
    scaling && describeScaling(scaling),
    deleted.length > 0 && `delete ${nameFieldsBriefly(deleted)}`,
    discarded.length > 0 && describeItems(added, discarded),
    lostLines > 0 && `remove ${count(lostLines, 'line')} from ${nameFieldsBriefly(pathsIn(shortened))}`,
  ].filter((effect) => typeof effect === 'string');
  const grave =
    all.length > 0 && restartsPods(situation, live.value, merged.value) ? [...losses, 'restart the pods'] : losses;
  const small = [
    describeOthers(sorts.get('other') ?? []),
    sorts.has('schema') && 'change its schema',
    added.length > 0 && discarded.length === 0 && describeItems(added, []),
  ].filter((effect) => typeof effect === 'string');
  if (sorts.has('version') && small.length + losses.length === 0)
    small.push(`change ${grave.length > 0 ? '' : 'only '}version labels`);
  return listOf([...(grave.length < 2 ? small : []), ...grave], String, 4) || describeIdle(situation);
});

function describeOthers(changes: readonly Change[]): string | false {
  const allAre = (kind: Change['kind']): boolean => changes.every((change) => change.kind === kind);
  // An item's position says nothing to a reader, so its list is named.
  const paths = changes.map((change) => (isIndex(change.path.at(-1)) ? change.path.slice(0, -1) : innermost(change)));
  const verb = allAre('added') ? 'add' : allAre('reordered') ? 'reorder' : 'change';
  return changes.length > 0 && `${verb} ${nameFieldsBriefly(uniquePaths(paths))}`;
}

/** "add 3 and discard 2 items of `rules`". */
function describeItems(added: readonly Path[], discarded: readonly Path[]): string {
  const lists = nameFieldsBriefly(uniquePaths([...discarded, ...added].map((path) => path.slice(0, -1))));
  if (discarded.length === 0) return `add ${count(added.length, 'item')} to ${lists}`;
  if (added.length === discarded.length) return `replace ${count(added.length, 'item')} of ${lists}`;
  return `${added.length > 0 ? `add ${added.length} and ` : ''}discard ${count(discarded.length, 'item')} of ${lists}`;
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
