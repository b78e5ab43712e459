import { OPS } from '../../clients/ops.ts';
import { type Entry, ownerId } from '../../cluster/managed-fields.ts';
import { nodeAt } from '../../fieldpath/field-set.ts';
import type { Path } from '../../fieldpath/path.ts';
import { equal } from '../../value/compare.ts';
import { groupsOf } from '../../value/group-by.ts';
import { deletedFields, realChanges, replicasPath } from '../effects.ts';
import type { Change } from '../facts/changes.ts';
import { droppedFrom, isOwnPast, leftOut } from '../facts/last-manifest.ts';
import { defaultsAmong, partsOf, typeAt, valueIn } from '../facts/ownership.ts';
import { nameAt, pathKey, pathsIn } from '../facts/paths.ts';
import { otherOwners, type Situation } from '../facts/situation.ts';
import { nameField, nameFields, quoteValue } from '../name-fields.ts';
import { nameOwners } from '../name-owners.ts';
import { agree, code, itOrThem, listOf, sentences } from '../phrases.ts';
import { type DetailedFinding, MOST_NAMED, remarksOn } from './finding.ts';
import { nameSender } from './takeover.ts';

type FindingWording = Pick<DetailedFinding, 'severity' | 'detail'> & { note: string; suffix?: string };

/** Why a field that somebody owned is deleted, by the code of its finding. */
const REASONS = {
  dropped: (_manager, it) => ({
    severity: 'note',
    detail: `Your last manifest had ${it}, this one leaves ${it} out, and nobody else owns ${it}.`,
    note: 'no longer applied',
  }),
  'name-reused': (manager) => ({
    severity: 'warning',
    suffix: `perhaps because the name ${manager} is used twice`,
    detail: `This manifest has nothing in common with the last one from ${manager}. The server takes every apply as all that its manager wants, so it deletes what the other one set. If these are two manifests for one object, they need two manager names.`,
    note: 'from the other manifest',
  }),
  'migration-deletes': (manager, it, owners, sender) => ({
    severity: 'warning',
    suffix: `as ${sender} takes over from ${owners}`,
    detail: `${sender} hands all that ${owners} owned to ${manager}, and applies. Your manifest lacks ${it}, so that apply deletes ${it}. A dry run does not show this.`,
    note: 'lost in the takeover',
  }),
  'deleted-with-parent': (manager, it, owners) => ({
    severity: 'warning',
    suffix: `with what ${owners} set in ${it}`,
    detail: `${manager} created ${it} and now leaves ${it} out. Changing a field inside an item does not keep the item alive, so the server reports no conflict.`,
    note: 'no longer applied',
  }),
  overwritten: (_manager, it, owners) => ({
    severity: 'warning',
    suffix: `although ${owners} set ${it}`,
    detail: 'Only a server-side apply checks who owns a field. Any other write replaces or deletes it without asking.',
    note: 'overwritten',
  }),
} satisfies Record<string, (manager: string, it: string, owners: string, sender: string) => FindingWording>;

export function findDeleted(situation: Situation): DetailedFinding[] {
  const { writer, tool, refusal } = situation;
  if (!writer || refusal) return [];
  const removals = deletedFields(situation);
  if (removals.length === 0) return [];
  const migrated = new Set(situation.preview?.takenOver.map(ownerId));
  const reused = isNameReused(situation);
  const classify = (path: Path, others: readonly Entry[]): keyof typeof REASONS | undefined => {
    if (!situation.applies && others.some(({ manager }) => manager !== writer.manager))
      return isOwnPast(situation, path) ? 'dropped' : 'overwritten';
    if (!situation.applies) return tool && 'dropped';
    if (others.length === 0) return nodeAt(situation.prior, path) && (reused ? 'name-reused' : 'dropped');
    if (isOwnPast(situation, path)) return 'dropped';
    if (others.every((entry) => migrated.has(ownerId(entry)))) return 'migration-deletes';
    return valueIn(situation.manifest, path) === undefined && nodeAt(situation.prior, path)
      ? 'deleted-with-parent'
      : undefined;
  };
  const classified = removals.flatMap((path) => {
    const owners = otherOwners(situation, path);
    const reason = classify(path, owners);
    return reason ? [{ path, owners, reason }] : [];
  });
  // Whoever made the write that brought a default owns it, but never asked for it.
  const suspects = classified.filter(({ reason }) => reason !== 'dropped');
  const defaults = new Set(defaultsAmong(situation.resource, situation.live, pathsIn(suspects)));
  const deleted = classified.filter(({ path }) => !defaults.has(path));
  return groupsOf(deleted, ({ reason }) => reason).map((group) => {
    const paths = pathsIn(group);
    const owners = [...new Set(group.flatMap((item) => item.owners))];
    const [{ reason }] = group;
    const { note, suffix, ...wording }: FindingWording = REASONS[reason](
      code(writer.manager),
      itOrThem(paths),
      nameOwners(owners, writer),
      nameSender(situation),
    );
    const title = `${nameFields(paths)} ${agree(paths, 'is', 'are')} deleted${suffix ? `, ${suffix}` : ''}`;
    return {
      code: reason,
      title,
      ...wording,
      detail: sentences(
        wording.detail,
        paths.length > 3 && `In all: ${nameFields(paths, MOST_NAMED)}.`,
        reason === 'overwritten' && explainMergeKey(situation, group[0].path),
      ),
      paths,
      owners,
      remarks: remarksOn('merged', paths, { note }),
      goal: 'unchanged',
      otherwise: 'If you mean to delete it, there is nothing to do. It cannot be kept beside the rest of this change.',
    };
  });
}

/** A strategic merge patch knows one key of a list, where an apply may know several. */
function explainMergeKey({ type, step }: Situation, item: Path): string | false {
  const field = typeAt(type, item.slice(0, -2)).map?.fields.get(nameAt(item, -2));
  const [mergeKey, keys = []] = [field?.patch?.mergeKey, field?.type.list?.keys];
  if (!step || !OPS[step.op].strategic || !mergeKey || keys.length < 2) return false;
  return `A strategic patch matches these items by ${code(mergeKey)} alone, where an apply goes by ${listOf(keys, code)}.`;
}

/** Whether the manifest sets other fields than the last one, and none of the same. */
function isNameReused({ prior, claimed, resource }: Situation): boolean {
  const claim = resource && claimed();
  return prior !== undefined && claim !== undefined && !partsOf(prior).some((path) => nodeAt(claim, path));
}

/** Dropped by its only owner, so that the server's default takes its place. */
export function findReset(situation: Situation): DetailedFinding[] {
  const { refusal, preview } = situation;
  const changes = realChanges(situation);
  if (refusal || changes.length === 0) return [];
  const takenOver = preview?.takenOver.flatMap(({ fields }) => leftOut(situation, fields)) ?? [];
  const dropped = new Set([...droppedFrom(situation), ...takenOver].map(pathKey));
  const wasYours = new Set(droppedFrom(situation).map(pathKey));
  const isYours = (path: Path): boolean => wasYours.has(pathKey(path)) || isOwnPast(situation, path);
  const isReplicas = ({ path }: Change): boolean => equal(path, replicasPath(situation));
  const changed = changes.filter(({ kind, path }) => kind === 'changed' && dropped.has(pathKey(path)));
  // What the server sets after the merge, such as a counter, is no default.
  const defaults = new Set(defaultsAmong(situation.resource, situation.merged, pathsIn(changed)));
  const reset = changed.filter(({ path }) => defaults.has(path));
  return groupsOf(reset, isReplicas).map((group) => {
    const paths = pathsIn(group);
    const scales = isReplicas(group[0]);
    return {
      code: scales ? 'replicas-reset' : 'reset',
      severity: scales || !paths.every(isYours) ? 'warning' : 'note',
      title: listOf(
        group,
        ({ path, from, to }) => `${nameField(path)} falls back from ${quoteValue(from)} to ${quoteValue(to)}`,
        2,
      ),
      detail: `Your manifest leaves ${itOrThem(paths)} out and no other owner is left, so the server puts in its default.${scales ? ' An autoscaler becomes an owner only once it has changed the number.' : ''}`,
      paths,
      remarks: remarksOn('merged', paths, { note: 'back to the default' }),
      goal: 'unchanged',
    };
  });
}
