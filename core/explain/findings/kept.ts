import { type Entry, ownerId } from '../../cluster/managed-fields.ts';
import { difference, type FieldSet, nodeAt } from '../../fieldpath/field-set.ts';
import { fieldElement, fieldPath, isField, type Path } from '../../fieldpath/path.ts';
import { LAST_APPLIED } from '../../server/last-applied.ts';
import { equal } from '../../value/compare.ts';
import { groupsOf } from '../../value/group-by.ts';
import { mapIn } from '../../value/nested.ts';
import { isMap } from '../../value/value.ts';
import { aboutManager, isPredecessor } from '../facts/known-managers.ts';
import {
  defaultsAmong,
  isOwnedWhole,
  ownersOf,
  partsOf,
  pathKey,
  startsWith,
  typeAt,
  valueIn,
} from '../facts/ownership.ts';
import { isApply, isWriter, type Situation } from '../facts/situation.ts';
import { labelOwner, nameOwners } from '../name-owners.ts';
import { agree, listOf, nameField, nameFields, sentences } from '../phrases.ts';
import { type DetailedFinding, remarksOn } from './finding.ts';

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
export function findKept(situation: Situation): DetailedFinding[] {
  if (situation.refusal) return [];
  const kept = leftOut(situation, situation.prior)
    .filter((path) => survives(situation, path))
    .map((path) => ({ path, owners: ownersOf(situation.merged, path) }))
    .filter(({ owners }) => owners.length > 0);
  return groupsOf(kept, ({ owners }) => owners.map(ownerId).join()).map((group) => {
    const [paths, [{ owners }]] = [group.map(({ path }) => path), group];
    const [it, named] = [agree(paths, 'it', 'them'), nameOwners(owners, situation.writer)];
    return {
      code: 'kept',
      severity: 'warning',
      title: `${nameFields(paths)} ${agree(paths, 'stays', 'stay')}, kept by ${named}`,
      detail: sentences(
        `You dropped ${it} from the manifest, but the server deletes a field only when its last owner lets go, and ${named} also ${agree(owners, 'owns', 'own')} ${it}. Force does not change that.`,
        introduce(owners),
      ),
      paths,
      owners,
      remarks: remarksOn('merged', paths, { note: `kept by ${listOf(owners, labelOwner, 2)}` }),
      goal: 'gone',
      otherwise: `If ${named} is meant to have ${it}, there is nothing to do. Otherwise it must drop ${it} too.`,
    };
  });
}

/** Not in the manifest, and held by the record of how it was sent before server-side apply. */
export function findLeftBehind(situation: Situation): DetailedFinding[] {
  const { merged, writer, prior, resource, refusal } = situation;
  if (!writer || refusal || !resource) return [];
  return merged.entries
    .filter((entry) => isPredecessor(entry, writer))
    .flatMap((entry): DetailedFinding[] => {
      const candidates = leftOut(situation, entry.fields).filter(
        (path) => survives(situation, path) && !nodeAt(prior, path) && !startsWith(path, fieldPath(...LAST_APPLIED)),
      );
      const defaults = new Set(defaultsAmong(resource, merged, candidates));
      const paths = candidates.filter((path) => !defaults.has(path));
      if (paths.length === 0) return [];
      const owner =
        entry.manager === writer.manager
          ? `an earlier write by ${nameOwners([entry])} that was not an apply`
          : nameOwners([entry]);
      return [
        {
          code: 'left-behind',
          severity: 'warning',
          title: `${nameFields(paths)} ${agree(paths, 'is', 'are')} not in your manifest, but ${agree(paths, 'stays', 'stay')}`,
          detail: sentences(
            `An apply deletes only what the same manager applied before, and ${agree(paths, 'this belongs', 'these belong')} to ${owner}.`,
            introduce([entry]),
          ),
          paths,
          owners: [entry],
          remarks: remarksOn('merged', paths, { note: `kept by ${labelOwner(entry)}` }),
          goal: 'gone',
        },
      ];
    });
}

/** Dropped and deleted, and then filled in again from an older name for the same field. */
export function findRestored(situation: Situation): DetailedFinding[] {
  const { merged, live, resource, prior, refusal } = situation;
  const isUnowned = (path: Path): boolean => ownersOf(merged, path).length === 0;
  if (resource?.origin !== 'built-in' || refusal) return [];
  return leftOut(situation, prior).flatMap((path): DetailedFinding[] => {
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

export const STRING_DATA = fieldPath('stringData');

function storedUnderData(path: Path): Path {
  return [...fieldPath('data'), ...path.slice(1)];
}

/** A Secret's `stringData` is owned under that name, but stored under `data`. */
export function findStringData(situation: Situation): DetailedFinding[] {
  const { resource, manifest, live, merged, step, prior, refusal } = situation;
  if (resource?.kind !== 'Secret' || resource.origin !== 'built-in' || !isApply(step) || refusal) return [];
  const others = (path: Path): Entry[] => ownersOf(live, path).filter((entry) => !isWriter(situation, entry));
  const overwritten = Object.keys(mapIn(manifest.value, 'stringData') ?? {})
    .map((key) => fieldPath('data', key))
    .filter((path) => valueIn(live, path) !== valueIn(merged, path) && others(path).length > 0);
  const owners = overwritten.flatMap(others);
  const stranded = leftOut(situation, prior)
    .filter((path) => path.length === 2 && startsWith(path, STRING_DATA))
    .map(storedUnderData)
    .filter((path) => valueIn(merged, path) !== undefined && valueIn(manifest, path) === undefined);
  const found: DetailedFinding[] = [
    {
      code: 'string-data-overwrites',
      severity: 'warning',
      title: `\`stringData\` overwrites ${nameFields(overwritten)}, which ${nameOwners(owners)} owns`,
      detail:
        'The server copies `stringData` into `data` after it has checked for conflicts. So none is reported, and the value changes behind its owner’s back.',
      paths: overwritten,
      owners,
      remarks: remarksOn('merged', overwritten, { note: 'from stringData' }),
      goal: 'unchanged',
    },
    {
      code: 'string-data-stays',
      severity: 'warning',
      title: `${nameFields(stranded)} ${agree(stranded, 'stays', 'stay')}, although dropped from \`stringData\``,
      detail:
        'You owned the key under `stringData`, but its value is stored under `data`, where you own nothing. An apply deletes only what it owned.',
      paths: stranded,
      remarks: remarksOn('merged', stranded, { note: 'left by stringData' }),
      goal: 'gone',
    },
  ];
  return found.filter(({ paths }) => paths.length > 0);
}
