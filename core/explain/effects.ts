import { managersDifference } from '../fieldpath/managers.ts';
import { fieldElement, fieldPath, formatPath, isField, isIndex, type Path } from '../fieldpath/path.ts';
import { LAST_APPLIED } from '../server/last-applied.ts';
import { ledgerOf, managersOf } from '../server/ledger.ts';
import { equal } from '../value/compare.ts';
import { getIn, stringIn } from '../value/nested.ts';
import { isMap, type Value } from '../value/value.ts';
import type { Change } from './facts/overlay.ts';
import { startsWith, valueIn } from './facts/ownership.ts';
import type { Situation } from './facts/situation.ts';
import { count, listOf, nameField, showValue } from './phrases.ts';
import type { ChangeView } from './report.ts';

export const POD_TEMPLATE = fieldPath('spec', 'template');

export function replicasPath({ resource, live }: Situation): Path | undefined {
  const names = resource?.versions.get(stringIn(live.value, 'apiVersion') ?? '')?.scale?.specReplicas;
  return names && fieldPath(...names);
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

/** A removal after which the field is gone, as opposed to one copy of a duplicate or one item of an atomic list. */
export function isDeletion({ merged }: Situation, { kind, path }: Change): boolean {
  return kind === 'removed' && !path.some((element) => isIndex(element)) && valueIn(merged, path) === undefined;
}

/** A change to a map with one key is told by that key. */
export function innermost({ path, from, to }: Change): Path {
  const value = from === undefined ? to : to === undefined ? from : undefined;
  const [only, ...more] = isMap(value) && isField(path.at(-1)) ? Object.entries(value) : [];
  return only && more.length === 0
    ? innermost({ kind: 'added', path: [...path, fieldElement(only[0])], to: only[1] })
    : path;
}

export function describeScaling(situation: Situation, changes: readonly Change[]): string | undefined {
  const replicas = replicasPath(situation);
  const scaling = replicas && changes.find(({ path, kind }) => kind === 'changed' && startsWith(path, replicas));
  return scaling && `scale ${showValue(scaling.from)} → ${showValue(scaling.to)}`;
}

/** What a step does, to follow "would": "scale 4 → 2 and restart the pods". Small things give way to grave ones. */
export function describeEffects(situation: Situation): string {
  const { live, merged, changes } = situation;
  const scaling = describeScaling(situation, changes);
  const deleted = changes.filter((change) => isDeletion(situation, change));
  const discarded = changes.filter(({ kind, path }) => kind === 'removed' && isIndex(path.at(-1)));
  const restarts = restartsPods(situation, live.value, merged.value);
  const told = new Set([...deleted, ...discarded]);
  const covered = [scaling && replicasPath(situation), restarts && POD_TEMPLATE, fieldPath(...LAST_APPLIED)];
  const rest = changes.filter(
    (change) => !told.has(change) && !covered.some((prefix) => prefix && startsWith(change.path, prefix)),
  );
  const name = ([first, ...more]: readonly Change[]): string =>
    first && more.length === 0 ? nameField(innermost(first)) : count(more.length + 1, 'field');
  const allAre = (kind: Change['kind']): boolean => rest.every((change) => change.kind === kind);
  const grave = [
    scaling,
    deleted.length > 0 && `delete ${name(deleted)}`,
    discarded.length > 0 && `discard ${count(discarded.length, 'list item')}`,
    restarts && 'restart the pods',
  ].filter((effect) => typeof effect === 'string');
  const small =
    rest.length > 0 && grave.length < 2
      ? [`${allAre('added') ? 'add' : allAre('reordered') ? 'move' : 'change'} ${name(rest)}`]
      : [];
  return listOf([...small, ...grave], String, 4) || describeIdle(situation);
}

function describeIdle({ live, merged, changes }: Situation): string {
  if (changes.length > 0) return 'change only the last-applied annotation';
  const moved = managersDifference(managersOf(ledgerOf(live.entries)), managersOf(ledgerOf(merged.entries)));
  return moved.size > 0 ? 'change no value, only who owns what' : 'change nothing';
}

export function describeChange({ path, kind, from, to }: Change): Omit<ChangeView, 'field'> {
  return {
    path: formatPath(path),
    kind,
    ...(from !== undefined && { from: showValue(from) }),
    ...(to !== undefined && { to: showValue(to) }),
  };
}
