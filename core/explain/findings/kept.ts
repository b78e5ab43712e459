import { type Entry, ownerId } from '../../cluster/managed-fields.ts';
import { fieldElement, fieldPath, isField, type Path } from '../../fieldpath/path.ts';
import { equal } from '../../value/compare.ts';
import { groupsOf } from '../../value/group-by.ts';
import { mapIn } from '../../value/nested.ts';
import { isMap } from '../../value/value.ts';
import { replicasPath } from '../effects.ts';
import { isBlank } from '../facts/changes.ts';
import { droppedFrom } from '../facts/last-manifest.ts';
import { defaultsAmong, isOwnedWhole, ownersOf, typeAt, valueIn } from '../facts/ownership.ts';
import { nameAt, pathsIn, startsWith } from '../facts/paths.ts';
import { isSecret, isWriter, otherOwners, type Situation } from '../facts/situation.ts';
import { nameField, nameFields, quoteValue } from '../name-fields.ts';
import { introduce, labelOwner, nameOwners } from '../name-owners.ts';
import { agree, itOrThem, listOf, sentences } from '../phrases.ts';
import { type DetailedFinding, remarksOn } from './finding.ts';

/** Whether the result has a field as a value or a list item, and not just as the parent of other fields. */
export function survives({ merged, type }: Situation, path: Path): boolean {
  const value = valueIn(merged, path);
  return value !== undefined && (!isField(path.at(-1)) || isOwnedWhole(typeAt(type, path), value));
}

/** Dropped from the manifest, and still there because another manager owns it too. */
export function findKept(situation: Situation): DetailedFinding[] {
  if (situation.refusal || !situation.prior) return [];
  const kept = droppedFrom(situation)
    .filter((path) => survives(situation, path))
    .map((path) => ({ path, owners: ownersOf(situation.merged, path) }))
    .filter(({ owners }) => owners.length > 0);
  return groupsOf(kept, ({ owners }) => owners.map(ownerId).join()).map((group) => {
    const [paths, [{ owners }]] = [pathsIn(group), group];
    const [it, named] = [itOrThem(paths), nameOwners(owners, situation.writer)];
    // Dropping `replicas` is how the number is left to an autoscaler.
    const isHandedOver = paths.every((path) => equal(path, replicasPath(situation)));
    return {
      code: 'kept',
      severity: isHandedOver ? 'note' : 'warning',
      title: `${nameFields(paths)} ${agree(paths, 'stays', 'stay')}, kept by ${named}`,
      detail: sentences(
        `You dropped ${it} from the manifest, but the server deletes a field only when its last owner lets go, and ${named} also ${agree(owners, 'owns', 'own')} ${it}. Force does not change that.`,
        introduce(owners),
      ),
      paths,
      owners,
      remarks: remarksOn('merged', paths, { note: `kept by ${listOf(owners, labelOwner, 2)}` }),
      goal: isHandedOver ? undefined : 'gone',
      inVerdict: true,
      otherwise: `If ${named} is meant to have ${it}, there is nothing to do. Otherwise it must drop ${it} too.`,
    };
  });
}

/** Dropped from the manifest and owned by nobody, yet still there: the server puts it back, and not as a default. */
export function findNotLetGo(situation: Situation): DetailedFinding[] {
  const { merged, live, resource, refusal } = situation;
  if (resource?.origin !== 'built-in' || refusal) return [];
  const staying = droppedFrom(situation).filter(
    (path) =>
      survives(situation, path) && equal(valueIn(merged, path), valueIn(live, path)) && !isBlank(valueIn(live, path)),
  );
  // After a client-side update, the writer still owns what the server put back.
  const unowned = staying.filter((path) => ownersOf(merged, path).every((owner) => isWriter(situation, owner)));
  return unowned.flatMap((path): DetailedFinding[] => {
    const alias = aliasOf(situation, path);
    const paths = alias ? [path, alias] : [path];
    if (startsWith(path, fieldPath('status')) || defaultsAmong(resource, merged, paths).length > 0) return [];
    const wording = alias
      ? {
          title: `${nameField(path)} stays, restored from ${nameField(alias)}`,
          detail: `You dropped it, but the server keeps a copy in ${nameField(alias)}, another name for the same setting. Nobody owns the copy, so no apply deletes it, and the server fills the field in from there.`,
          remarks: remarksOn('merged', [path], { note: 'restored from its alias' }),
        }
      : {
          title: `${nameField(path)} stays ${quoteValue(valueIn(merged, path))}, although dropped from your manifest`,
          detail:
            'The server does not let go of a value that it has allocated or fixed, such as an address or a port. It puts the old one back when a write leaves it out.',
          remarks: remarksOn('merged', [path], { note: 'kept by the server' }),
        };
    return [
      {
        code: alias ? 'restored' : 'server-keeps',
        severity: 'warning',
        ...wording,
        paths,
        goal: 'gone',
        inVerdict: true,
      },
    ];
  });
}

/** An alias has the same value, no owner, and a name that differs by a suffix: `serviceAccount`, `serviceAccountName`. */
function aliasOf({ merged }: Situation, path: Path): Path | undefined {
  const [value, parentPath, name] = [valueIn(merged, path), path.slice(0, -1), nameAt(path, -1)];
  const parent = valueIn(merged, parentPath);
  if (typeof value !== 'string' || !isMap(parent)) return undefined;
  return Object.keys(parent)
    .filter((key) => parent[key] === value && key !== name && (key.startsWith(name) || name.startsWith(key)))
    .map((key) => [...parentPath, fieldElement(key)])
    .find((other) => ownersOf(merged, other).length === 0);
}

export const STRING_DATA = fieldPath('stringData');

/** A Secret's `stringData` is owned under that name, but stored under `data`. */
export function findStringData(situation: Situation): DetailedFinding[] {
  const { manifest, live, merged, refusal } = situation;
  if (!isSecret(situation) || !situation.applies || refusal) return [];
  const others = (path: Path): Entry[] => otherOwners(situation, path);
  const overwritten = Object.keys(mapIn(manifest.value, 'stringData') ?? {})
    .map((key) => fieldPath('data', key))
    .filter((path) => valueIn(live, path) !== valueIn(merged, path) && others(path).length > 0);
  const owners = overwritten.flatMap(others);
  const stranded = droppedFrom(situation)
    .filter((path) => path.length === 2 && startsWith(path, STRING_DATA))
    .map((path) => [...fieldPath('data'), ...path.slice(1)])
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
      inVerdict: true,
      goal: 'gone',
    },
  ];
  return found.filter(({ paths }) => paths.length > 0);
}
