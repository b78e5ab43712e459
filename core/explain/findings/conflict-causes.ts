import type { Owner } from '../../cluster/managed-fields.ts';
import { isField, isIndex, type Path } from '../../fieldpath/path.ts';
import { groupsOf } from '../../value/group-by.ts';
import { isMap, type Value } from '../../value/value.ts';
import { realChanges } from '../effects.ts';
import { type Change, changesFrom, isBlank, labelOf } from '../facts/changes.ts';
import { disputeAt, disputesIn, isDisputed, isRespelling } from '../facts/disputes.ts';
import { isOwnPast } from '../facts/last-manifest.ts';
import { ownedPath, ownersOf, typeAt, valueIn } from '../facts/ownership.ts';
import { pathKey, pathsIn, uniquePaths } from '../facts/paths.ts';
import type { Situation } from '../facts/situation.ts';
import { standingOf } from '../facts/standing.ts';
import { nameField, nameFields, quoteValue, showValue } from '../name-fields.ts';
import { nameOwners } from '../name-owners.ts';
import { agree, code, count, listOf, sentences } from '../phrases.ts';
import { type DetailedFinding, MOST_NAMED, remarksOn } from './finding.ts';

/** The leaves in which the manifest, as it is written, differs from the live object at and below a path. */
function writtenDifferences({ type, live, manifest }: Situation, path: Path): Change[] {
  return changesFrom(typeAt(type, path), valueIn(live, path), valueIn(manifest, path), path);
}

function describeDifference({ path, from, to }: Change): string {
  if (to === undefined)
    return `the stored ${nameField(path)} has the ${isBlank(from) ? 'empty value' : 'default'} ${quoteValue(from)}, which you leave out`;
  if (from === undefined) return `you write ${nameField(path)} as ${quoteValue(to)}, which the server does not store`;
  return `you write ${nameField(path)} as ${quoteValue(to)}, which is stored as ${quoteValue(from)}`;
}

/** A conflict over a value that means the same as the one that is stored. */
export function findEqualValues(situation: Situation): DetailedFinding | undefined {
  const disputes = (situation.shows === 'forced' ? [...disputesIn(situation).values()] : []).filter(
    ({ harmless }) => harmless,
  );
  const paths = pathsIn(disputes);
  const leaves = paths.flatMap((path) => writtenDifferences(situation, path));
  if (leaves.length === 0) return undefined;
  const clauses = [...new Set(leaves.slice(0, MOST_NAMED).map(describeDifference))];
  const how = leaves.every(({ from, to }) => isBlank(from) && isBlank(to))
    ? 'by empty values'
    : `in how ${agree(paths, 'it is', 'they are')} written`;
  return {
    code: 'equal-values',
    severity: 'note',
    title: `${nameFields(paths)} ${agree(paths, 'conflicts', 'conflict')} only ${how}`,
    detail: `The server compares your text with the stored value before it fills in defaults and tidies spellings. Here ${clauses.slice(0, 3).join('; ')}. Forcing changes nothing that matters.`,
    paths,
    owners: [...new Set(disputes.flatMap(({ owners }) => owners))],
    remarks: leaves.flatMap(({ path, from }) =>
      remarksOn('applied', [path], { note: from === undefined ? 'never stored' : 'stored differently' }),
    ),
  };
}

/** A list or map with one owner for all of it, of which a write changes a part. */
export function findAtomic(situation: Situation): DetailedFinding[] {
  const { live, step, writer, refusal, shows } = situation;
  if (!step || refusal || (situation.applies && situation.conflicts.length === 0)) return [];
  const inside = realChanges(situation)
    .map((change) => ({ ...change, whole: ownedPath({ type: live.type, value: undefined }, change.path) }))
    .filter(({ path, whole }) => whole.length < path.length);
  return groupsOf(inside, ({ whole }) => pathKey(whole)).flatMap((group): DetailedFinding[] => {
    const [{ whole }] = group;
    const owners = ownersOf(live, whole).filter(
      ({ manager, operation }) => manager !== step.manager || operation !== writer?.operation,
    );
    const lost = isOwnPast(situation, whole) ? [] : disputeAt(situation, whole).losses;
    const isAtIssue = situation.applies ? isDisputed(situation, whole) : lost.length > 0;
    if (owners.length === 0 || !isAtIssue) return [];
    const shape = isMap(valueIn(live, whole)) ? 'map' : 'list';
    const respelled = writtenDifferences(situation, whole).filter(isRespelling);
    const lacking = describeParts(lost);
    const noun = lost.every(({ path }) => isIndex(path.at(-1))) ? 'item' : 'field';
    const title =
      lost.length > 0
        ? `${shows === 'forced' ? 'Forcing would discard' : 'This step discards'} ${count(lost.length, noun)} of ${nameField(whole)}`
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
            : `Yours differs in ${nameFields(pathsIn(group))}.`,
          respelled.length > 0 && `A mere respelling counts as a change: ${listOf(respelled, describeDifference)}.`,
        ),
        paths: [whole],
        owners,
        remarks: remarksOn('merged', [whole], { note: 'replaced as a whole' }),
        loss: lost.length > 0 ? `It discards ${lacking} from ${nameField(whole)}.` : undefined,
        // In a conflict, the remedies are those of the conflict.
        goal: lost.length > 0 && shows === 'result' ? 'cleared' : undefined,
      },
    ];
  });
}

/** Fields by their names, and items by their values or, where those are too long to show, by their names. */
function describeParts(parts: readonly Change[]): string {
  const nameItem = (item: Value | undefined): string =>
    (showValue(item).includes('…') && labelOf(item)) || showValue(item);
  return listOf(parts, ({ from, path }) => (isField(path.at(-1)) ? nameField(path) : code(nameItem(from))), 6);
}

/** A file in a ConfigMap, say, is one value, so the lines that only its owner wrote go with it. */
export function findLostLines(situation: Situation): DetailedFinding[] {
  if (situation.refusal) return [];
  return [...disputesIn(situation).values()].flatMap(({ path, owners, lines }): DetailedFinding[] => {
    if (!lines?.theirs.length || isOwnPast(situation, path)) return [];
    const lost = listOf(lines.theirs, (line) => code(line.trim()), 8);
    return [
      {
        code: 'lines-lost',
        severity: 'warning',
        title: `${situation.shows === 'forced' ? 'Forcing would remove' : 'This step removes'} ${count(lines.theirs.length, 'line')} from ${nameField(path)}`,
        detail: `The text is one value, and yours replaces that of ${nameOwners(owners)}. Yours lacks ${lost}.`,
        paths: [path],
        owners,
        loss: `It removes ${lost} from ${nameField(path)}.`,
        goal: situation.shows === 'result' ? 'cleared' : undefined,
      },
    ];
  });
}

export function findSelfConflict(situation: Situation): DetailedFinding | undefined {
  const { conflicts, step, live, trace } = situation;
  // `kubectl scale` writes as `kubectl` too, and nobody takes that for their own apply.
  const isByHand = (owner: Owner): boolean =>
    owner.operation === 'Update' && standingOf(situation, owner).role === 'person';
  const own = conflicts.filter(({ owner }) => owner.manager === step?.manager && !isByHand(owner));
  const [first] = own;
  if (!first || trace?.result.outcome !== 'conflict') return undefined;
  const { manager, operation, subresource } = first.owner;
  const how =
    operation === 'Update'
      ? 'a create, update or patch'
      : `an apply to ${subresource ? code(`/${subresource}`) : 'the object itself'}`;
  const paths = uniquePaths(own.map(({ at }) => at));
  return {
    code: 'self-conflict',
    severity: 'warning',
    title: `${code(manager)} conflicts with its own name`,
    detail: `${nameFields(paths)} ${agree(paths, 'was', 'were')} set by ${how}. The server counts that as another owner than this apply, even under the same name.`,
    paths,
    owners: ownersOf(live, first.at).filter((entry) => entry.manager === manager),
  };
}
