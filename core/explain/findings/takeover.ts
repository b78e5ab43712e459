import { OPS } from '../../clients/ops.ts';
import { sameAmount } from '../../cluster/builtin/quantity.ts';
import type { Entry } from '../../cluster/managed-fields.ts';
import { isIndex, type Path } from '../../fieldpath/path.ts';
import { realChanges } from '../effects.ts';
import { ownedPath, ownersOf, valueIn } from '../facts/ownership.ts';
import { pathsIn, uniquePaths } from '../facts/paths.ts';
import { perSituation, type Situation } from '../facts/situation.ts';
import { entryOf, standingOf } from '../facts/standing.ts';
import { nameFields, quoteValue } from '../name-fields.ts';
import { introduce, nameOwners, warnOfReturn } from '../name-owners.ts';
import { agree, code, sentences } from '../phrases.ts';
import { type DetailedFinding, remarksOn } from './finding.ts';

/** What sends the step, as the subject of a sentence. */
export function nameSender({ step, tool }: Situation): string {
  return tool ?? code(step?.manager ?? '');
}

export function findMigration(situation: Situation): DetailedFinding | undefined {
  const { preview, writer } = situation;
  if (!preview?.takenOver.length) return undefined;
  const title = `${nameSender(situation)} takes over the fields of ${nameOwners(preview.takenOver, writer)}`;
  const detail = `They count as applied by ${code(writer?.manager ?? '')} from here on: they cause no conflict, and one that the manifest lacks is deleted.`;
  return { code: 'migration', severity: 'note', title, detail, paths: [] };
}

/** Other managers' fields that the step changes, or would if it were forced. */
const overridden = perSituation((situation): { path: Path; owner: Entry }[] => {
  const { conflicts, live, step } = situation;
  if (situation.applies) return conflicts.map(({ at, owner }) => ({ path: at, owner: entryOf(situation, owner) }));
  const edited = realChanges(situation)
    .filter(({ kind, path }) => kind === 'changed' || isIndex(path.at(-1)))
    .map(({ path }) => ownedPath(live, path));
  return uniquePaths(edited).flatMap((path) =>
    ownersOf(live, path).flatMap((owner) => (owner.manager === step?.manager ? [] : { path, owner })),
  );
});

/** A value that goes through, and that a controller will put back. */
export function findWritesAgain(situation: Situation): DetailedFinding | undefined {
  const { step, shows } = situation;
  if (!step || shows !== 'result' || realChanges(situation).length === 0) return undefined;
  const contested = overridden(situation).filter(({ owner }) => standingOf(situation, owner).reconciles);
  if (contested.length === 0) return undefined;
  const paths = uniquePaths(pathsIn(contested));
  const owners = [...new Set(contested.map(({ owner }) => owner))];
  return {
    code: 'writes-again',
    severity: 'warning',
    title: `It would overwrite ${nameFields(paths)}, which ${nameOwners(owners)} ${agree(owners, 'looks', 'look')} after`,
    detail: sentences(introduce(owners), warnOfReturn(situation, owners)),
    paths,
    owners,
    // For a list or a map, the finding on what it loses has the remedies.
    goal: paths.every((path) => typeof valueIn(situation.live, path) !== 'object') ? 'unchanged' : undefined,
  };
}

/** Fields that pass from one owner to the writer without the step being refused. */
export function findTaken(situation: Situation): DetailedFinding | undefined {
  const { changes, step, shows, trace } = situation;
  const taken = step && shows === 'result' ? overridden(situation) : [];
  if (!step || taken.length === 0) return undefined;
  const [paths, owners] = [uniquePaths(pathsIn(taken)), taken.map(({ owner }) => owner)];
  const excused = situation.applies && !trace?.main?.request.force;
  const forcing =
    OPS[step.op].force === 'always' ? `${nameSender(situation)} always forces.` : 'Force overrides the conflict.';
  const how = excused
    ? 'For the manager `kubectl` alone, the server allows this without force where a field still has the value of the last client-side apply.'
    : situation.applies
      ? forcing
      : 'Only a server-side apply can conflict. Any other write takes the fields that it changes.';
  const applier = owners.find(({ operation }) => operation === 'Apply');
  const respelled = situation.applies ? undefined : changes.find(({ from, to }) => sameAmount(from, to));
  return {
    code: excused ? 'kubectl-exception' : 'taken',
    severity: 'note',
    title: `${code(step.manager)} takes ${nameFields(paths)} from ${nameOwners(owners)}`,
    detail: sentences(
      how,
      respelled && `Respelling ${quoteValue(respelled.from)} as ${quoteValue(respelled.to)} counts as a change.`,
      applier &&
        `If ${nameOwners([applier])} applies the old ${agree(paths, 'value', 'values')} again, that will be a conflict.`,
    ),
    paths,
    remarks: situation.applies ? [] : remarksOn('merged', paths, { note: `taken by ${step.manager}` }),
  };
}
