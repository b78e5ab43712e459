import { type Entry, ownerId } from '../../cluster/managed-fields.ts';
import { difference, type FieldSet, nodeAt } from '../../fieldpath/field-set.ts';
import { fieldElement, fieldPath, isField, type Path } from '../../fieldpath/path.ts';
import { LAST_APPLIED } from '../../server/last-applied.ts';
import { equal } from '../../value/compare.ts';
import { groupsOf } from '../../value/group-by.ts';
import { isMap } from '../../value/value.ts';
import { defaultsAmong } from '../facts/defaults.ts';
import { aboutManager, isPredecessor } from '../facts/known-managers.ts';
import { holdersOf, isOwnedWhole, partsOf, pathKey, startsWith, typeAt, valueIn } from '../facts/ownership.ts';
import type { Situation } from '../facts/situation.ts';
import { labelOwner, nameOwners } from '../name-owners.ts';
import { agree, listOf, nameField, nameFields, sentences } from '../phrases.ts';
import { type Diagnosis, remarksOn } from './diagnosis.ts';

/** The parts of a set that the manifest does not claim. */
export function leftOut({ manifest }: Situation, fields: FieldSet): Path[] {
  const claim = manifest.entries[0]?.fields;
  return manifest.value === undefined ? [] : partsOf(difference(fields, claim)).filter((path) => !nodeAt(claim, path));
}

/** Whether a field is in the result in its own right, and not just as the parent of other fields. */
function survives({ merged, type }: Situation, path: Path): boolean {
  const value = valueIn(merged, path);
  return value !== undefined && (!isField(path.at(-1)) || isOwnedWhole(typeAt(type, path), value));
}

/** Dropped from the manifest, and still there because another manager owns it too. */
export function findKept(situation: Situation): Diagnosis[] {
  if (situation.refusal) return [];
  const kept = leftOut(situation, situation.prior)
    .filter((path) => survives(situation, path))
    .map((path) => ({ path, holders: holdersOf(situation.merged, path) }))
    .filter(({ holders }) => holders.length > 0);
  return groupsOf(kept, ({ holders }) => holders.map(ownerId).join()).map((group) => {
    const [paths, [{ holders }]] = [group.map(({ path }) => path), group];
    const [it, keepers] = [agree(paths, 'it', 'them'), nameOwners(holders, situation.writer)];
    return {
      code: 'kept',
      severity: 'warning',
      title: `${nameFields(paths)} ${agree(paths, 'stays', 'stay')}, kept by ${keepers}`,
      detail: sentences(
        `You dropped ${it} from the manifest, but the server deletes a field only when its last owner lets go, and ${keepers} also ${agree(holders, 'owns', 'own')} ${it}. Force does not change that.`,
        introduce(holders),
      ),
      paths,
      holders,
      remarks: remarksOn('merged', paths, { note: `kept by ${listOf(holders, labelOwner, 2)}` }),
      goal: 'gone',
      otherwise: `If ${keepers} is meant to have ${it}, there is nothing to do. Otherwise it must drop ${it} too.`,
    };
  });
}

/** Not in the manifest, and held by the record of how it was sent before server-side apply. */
export function findLeftBehind(situation: Situation): Diagnosis[] {
  const { merged, writer, prior, resource, refusal } = situation;
  if (!writer || refusal || !resource) return [];
  return merged.entries
    .filter((entry) => isPredecessor(entry, writer))
    .flatMap((entry): Diagnosis[] => {
      const candidates = leftOut(situation, entry.fields).filter(
        (path) => survives(situation, path) && !nodeAt(prior, path) && !startsWith(path, fieldPath(...LAST_APPLIED)),
      );
      const defaults = new Set(defaultsAmong(resource, merged, candidates));
      const paths = candidates.filter((path) => !defaults.has(path));
      if (paths.length === 0) return [];
      const holder =
        entry.manager === writer.manager
          ? `an earlier write by ${nameOwners([entry])} that was not an apply`
          : nameOwners([entry]);
      return [
        {
          code: 'left-behind',
          severity: 'warning',
          title: `${nameFields(paths)} ${agree(paths, 'is', 'are')} not in your manifest, but ${agree(paths, 'stays', 'stay')}`,
          detail: sentences(
            `An apply deletes only what the same manager applied before, and ${agree(paths, 'this belongs', 'these belong')} to ${holder}.`,
            introduce([entry]),
          ),
          paths,
          holders: [entry],
          remarks: remarksOn('merged', paths, { note: `kept by ${labelOwner(entry)}` }),
          goal: 'gone',
        },
      ];
    });
}

/** Dropped and deleted, and then filled in again from an older name for the same field. */
export function findRestored(situation: Situation): Diagnosis[] {
  const { merged, live, resource, prior, refusal } = situation;
  const isUnowned = (path: Path): boolean => holdersOf(merged, path).length === 0;
  if (resource?.origin !== 'built-in' || refusal) return [];
  return leftOut(situation, prior).flatMap((path): Diagnosis[] => {
    const [value, parentPath] = [valueIn(merged, path), path.slice(0, -1)];
    const parent = valueIn(merged, parentPath);
    if (typeof value !== 'string' || !isMap(parent) || !equal(value, valueIn(live, path)) || !isUnowned(path))
      return [];
    // An alias differs from its field by a suffix, as `serviceAccount` does from `serviceAccountName`.
    const twin = Object.keys(parent)
      .filter((key) => parent[key] === value)
      .map((key) => [...parentPath, fieldElement(key)])
      .find(
        (other) =>
          pathKey(other) !== pathKey(path) &&
          (pathKey(path).startsWith(pathKey(other)) || pathKey(other).startsWith(pathKey(path))),
      );
    if (!twin || !isUnowned(twin) || defaultsAmong(resource, merged, [path, twin]).length > 0) return [];
    return [
      {
        code: 'restored',
        severity: 'warning',
        title: `${nameField(path)} stays, restored from ${nameField(twin)}`,
        detail: `You dropped it, but the server keeps a copy in ${nameField(twin)}, another name for the same setting. Nobody owns the copy, so no apply deletes it, and the server fills the field in from there.`,
        paths: [path, twin],
        remarks: remarksOn('merged', [path], { note: 'restored from its alias' }),
        goal: 'gone',
      },
    ];
  });
}

/** Says what the first well-known one of some managers is. */
export function introduce(owners: readonly Entry[]): string | undefined {
  const known = owners.find(
    (owner) => (aboutManager(owner) ?? owner.manager).toLowerCase() !== owner.manager.toLowerCase(),
  );
  return known && `${nameOwners([known])} is ${aboutManager(known)}.`;
}
