import type { Entry } from '../../cluster/managed-fields.ts';
import { fieldPath, type Path } from '../../fieldpath/path.ts';
import { mapIn } from '../../value/nested.ts';
import { holdersOf, startsWith, valueIn } from '../facts/ownership.ts';
import { isApply, isWriter, type Situation } from '../facts/situation.ts';
import { nameOwners } from '../name-owners.ts';
import { agree, nameFields } from '../phrases.ts';
import { type Diagnosis, remarksOn } from './diagnosis.ts';
import { leftOut } from './kept.ts';

export const STRING_DATA = fieldPath('stringData');

function storedUnderData(path: Path): Path {
  return [...fieldPath('data'), ...path.slice(1)];
}

/** A Secret's `stringData` is owned under that name, but stored under `data`. */
export function findStringData(situation: Situation): Diagnosis[] {
  const { resource, manifest, live, merged, step, prior, refusal } = situation;
  if (resource?.kind !== 'Secret' || resource.origin !== 'built-in' || !isApply(step) || refusal) return [];
  const others = (path: Path): Entry[] => holdersOf(live, path).filter((entry) => !isWriter(situation, entry));
  const overwritten = Object.keys(mapIn(manifest.value, 'stringData') ?? {})
    .map((key) => fieldPath('data', key))
    .filter((path) => valueIn(live, path) !== valueIn(merged, path) && others(path).length > 0);
  const holders = overwritten.flatMap(others);
  const stranded = leftOut(situation, prior)
    .filter((path) => path.length === 2 && startsWith(path, STRING_DATA))
    .map(storedUnderData)
    .filter((path) => valueIn(merged, path) !== undefined && valueIn(manifest, path) === undefined);
  const found: Diagnosis[] = [
    {
      code: 'string-data-overwrites',
      severity: 'warning',
      title: `\`stringData\` overwrites ${nameFields(overwritten)}, which ${nameOwners(holders)} owns`,
      detail:
        'The server copies `stringData` into `data` after it has checked for conflicts. So none is reported, and the value changes behind its owner’s back.',
      paths: overwritten,
      holders,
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
