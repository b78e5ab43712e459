import { sameAmount } from '../../cluster/builtin/quantity.ts';
import type { Path } from '../../fieldpath/path.ts';
import { equal } from '../../value/compare.ts';
import { groupsOf } from '../../value/group-by.ts';
import { isList, isMap } from '../../value/value.ts';
import { type Change, changesOf, overlay } from '../facts/overlay.ts';
import { copiesIn, ownedPath, ownersOf, pathKey, typeAt, uniquePaths, valueIn } from '../facts/ownership.ts';
import { isApply, type Situation } from '../facts/situation.ts';
import { nameOwners } from '../name-owners.ts';
import { agree, code, count, listOf, nameField, nameFields, quoteValue, sentences } from '../phrases.ts';
import { type DetailedFinding, remarksOn } from './finding.ts';

function refusedPaths({ trace, conflicts }: Situation): Path[] {
  return trace?.result.outcome === 'conflict' ? uniquePaths(conflicts.map(({ at }) => at)) : [];
}

/** The leaves in which the manifest differs from the live object, at and below a path. */
function differences({ type, live, manifest }: Situation, path: Path): Change[] {
  return changesOf(overlay(typeAt(type, path), valueIn(live, path), valueIn(manifest, path), path).delta);
}

function isRespelling({ from, to }: Change): boolean {
  return sameAmount(from, to);
}

function describeDifference({ path, from, to }: Change): string {
  if (to === undefined) return `the stored ${nameField(path)} has the default ${quoteValue(from)}, which you leave out`;
  if (from === undefined) return `you write ${nameField(path)} as ${quoteValue(to)}, which the server does not store`;
  return `you write ${nameField(path)} as ${quoteValue(to)}, which is stored as ${quoteValue(from)}`;
}

/** A conflict over a value that would be stored just as it already is. */
export function findEqualValues(situation: Situation): DetailedFinding[] {
  const { live, merged, manifest } = situation;
  const isEqual = (path: Path): boolean =>
    equal(copiesIn(live, path), copiesIn(merged, path)) || sameAmount(valueIn(live, path), valueIn(manifest, path));
  const paths = merged.value === undefined ? [] : refusedPaths(situation).filter(isEqual);
  const leaves = paths.flatMap((path) => differences(situation, path));
  if (leaves.length === 0) return [];
  return [
    {
      code: 'equal-values',
      severity: 'warning',
      title: `${nameFields(paths)} ${agree(paths, 'conflicts', 'conflict')} only in how ${agree(paths, 'it is', 'they are')} written`,
      detail: `The server compares your text with the stored value before it fills in defaults and tidies spellings. Here ${leaves.slice(0, 3).map(describeDifference).join('; ')}.`,
      paths,
      owners: [...new Set(paths.flatMap((path) => ownersOf(live, path)))],
      remarks: leaves.flatMap(({ path, from }) =>
        remarksOn('applied', [path], { note: from === undefined ? 'never stored' : 'stored differently' }),
      ),
      goal: 'accepted',
    },
  ];
}

/** A list or map with one owner for all of it, of which a write changes a part. */
export function findAtomic(situation: Situation): DetailedFinding[] {
  const { live, changes, step, writer, refusal, shows } = situation;
  if (!step || refusal) return [];
  const inside = changes
    .map((change) => ({ ...change, whole: ownedPath({ ...live, value: undefined }, change.path) }))
    .filter(({ path, whole }) => whole.length < path.length);
  const disputed = new Set(situation.conflicts.map(({ at }) => pathKey(at)));
  return groupsOf(inside, ({ whole }) => pathKey(whole)).flatMap((group): DetailedFinding[] => {
    const [{ whole }] = group;
    const owners = ownersOf(live, whole).filter(
      ({ manager, operation }) => manager !== step.manager || operation !== writer?.operation,
    );
    const lost = group.filter(({ kind, path }) => kind === 'removed' && path.length === whole.length + 1);
    if (owners.length === 0 || (isApply(step) ? !disputed.has(pathKey(whole)) : lost.length === 0)) return [];
    const shape = isMap(valueIn(live, whole)) ? 'map' : 'list';
    const respelled = differences(situation, whole).filter(isRespelling);
    const lacking = listOf(lost, ({ from, path }) => (shape === 'map' ? nameField(path) : quoteValue(from)));
    const verb = shows === 'forced' ? 'Forcing would discard' : 'This step discards';
    const title =
      lost.length > 0
        ? `${verb} ${count(lost.length, shape === 'map' ? 'key' : 'item')} of ${nameField(whole)}`
        : `${nameField(whole)} is owned as a whole`;
    return [
      {
        code: lost.length > 0 ? 'atomic-loss' : 'atomic',
        severity: lost.length > 0 ? 'warning' : 'note',
        title,
        detail: sentences(
          `This ${shape} is atomic: it is never merged, and whoever last changed any part of it owns all of it. That is ${nameOwners(owners)}.`,
          lost.length > 0
            ? `Yours replaces it, and lacks ${lacking}.`
            : `Yours differs in ${nameFields(group.map(({ path }) => path))}.`,
          respelled.length > 0 && `A mere respelling counts as a change: ${listOf(respelled, describeDifference)}.`,
        ),
        paths: [whole],
        owners,
        remarks: remarksOn('merged', [whole], { note: 'atomic: replaced whole' }),
        loss: lost.length > 0 ? `It discards ${lacking} from ${nameField(whole)}.` : undefined,
        goal: lost.length > 0 && isList(valueIn(live, whole)) ? 'cleared' : undefined,
      },
    ];
  });
}

export function findSelfConflict(situation: Situation): DetailedFinding[] {
  const { conflicts, step, live, trace } = situation;
  const own = conflicts.filter(({ owner }) => owner.manager === step?.manager);
  const [first] = own;
  if (!first || trace?.result.outcome !== 'conflict') return [];
  const { manager, operation, subresource } = first.owner;
  const how =
    operation === 'Update'
      ? 'a create, update or patch'
      : `an apply to ${subresource ? code(`/${subresource}`) : 'the object itself'}`;
  const paths = uniquePaths(own.map(({ at }) => at));
  return [
    {
      code: 'self-conflict',
      severity: 'warning',
      title: `${code(manager)} conflicts with its own name`,
      detail: `${nameFields(paths)} ${agree(paths, 'was', 'were')} set by ${how}. The server counts that as another owner than this apply, even under the same name.`,
      paths,
      owners: ownersOf(live, first.at).filter((entry) => entry.manager === manager),
      goal: 'accepted',
    },
  ];
}
