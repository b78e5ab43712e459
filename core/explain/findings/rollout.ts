import { isIndex } from '../../fieldpath/path.ts';
import { POD_TEMPLATE, restartsPods } from '../effects.ts';
import { startsWith, uniquePaths } from '../facts/ownership.ts';
import { isApply, type Situation } from '../facts/situation.ts';
import { nameFields } from '../phrases.ts';
import type { Diagnosis } from './diagnosis.ts';

export function findRestart(situation: Situation): Diagnosis[] {
  const { live, merged, changes, shows, refusal } = situation;
  if (refusal || !restartsPods(situation, live.value, merged.value)) return [];
  const paths = uniquePaths(changes.map(({ path }) => path).filter((path) => startsWith(path, POD_TEMPLATE)));
  const title = shows === 'forced' ? 'Forcing would restart the pods' : 'The pods restart';
  return [
    {
      code: 'restart',
      severity: 'note',
      title,
      detail: `Any change to the pod template rolls out new pods. Here that is ${nameFields(paths)}.`,
      paths,
    },
  ];
}

export function findReordered({ changes, step, refusal }: Situation): Diagnosis[] {
  const moved =
    isApply(step) && !refusal ? changes.filter(({ kind, path }) => kind === 'reordered' && !isIndex(path.at(-1))) : [];
  const paths = uniquePaths(moved.map(({ path }) => path.slice(0, -1)));
  if (paths.length === 0) return [];
  return [
    {
      code: 'reordered',
      severity: moved.length === changes.length ? 'warning' : 'note',
      title: `The order of ${nameFields(paths)} changes`,
      detail:
        'Order has no owner, so it never conflicts: every apply puts its items in its own order. Two managers that list the same items differently flip the list back and forth.',
      paths,
      goal: 'cleared',
    },
  ];
}
