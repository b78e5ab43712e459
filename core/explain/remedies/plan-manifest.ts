import { fieldName, fieldPath, type Path } from '../../fieldpath/path.ts';
import { locate } from '../../merge/locate.ts';
import type { Edit } from '../../text/edit-value.ts';
import { equal } from '../../value/compare.ts';
import { listIn } from '../../value/nested.ts';
import { isList } from '../../value/value.ts';
import { refusingConflicts } from '../conflicts.ts';
import { reconciles } from '../facts/known-managers.ts';
import { nameItems } from '../facts/overlay.ts';
import { holdersOf, ownedPath, startsWith, typeAt, uniquePaths, valueIn } from '../facts/ownership.ts';
import { isApply, isWriter } from '../facts/situation.ts';
import { nameOwners } from '../name-owners.ts';
import { agree, code, nameFields } from '../phrases.ts';
import { bodyOf, copies, removals } from './edit-manifest.ts';
import type { Planner, Problem } from './plan.ts';

// Remedies that change only the step itself: its manifest, its force, or its manager.

export function warnOfReturn({ holders }: Pick<Problem, 'holders'>): string | false {
  const active = holders.filter(reconciles);
  return active.length > 0 && `${nameOwners(active)} will probably put its own value back.`;
}

export const leave: Planner = ({ paths, code: problem }, setting) => {
  const written =
    problem === 'string-data-overwrites' ? paths.map((path) => [...fieldPath('stringData'), ...path.slice(1)]) : paths;

  return [
    {
      code: 'leave',
      title: `Leave ${agree(paths, 'it to its owner', 'them to their owners')}`,
      edits: removals(bodyOf(setting), written),
    },
  ];
};

export const share: Planner = ({ paths, holders }, setting) => {
  const { live, merged } = setting;
  const isRespelling = paths.every((path) => equal(valueIn(live, path), valueIn(merged, path)));
  const title = isRespelling
    ? `Write ${agree(paths, 'it', 'them')} as stored`
    : `Share ${agree(paths, 'it: write the live value', 'them: write the live values')}`;
  return [
    {
      code: 'share',
      title,
      edits: copies(setting, live, paths),
      caveats: [`The conflict returns once you or ${nameOwners(holders)} want another value.`],
    },
  ];
};

export const force: Planner = (problem) => [
  { code: 'force', title: 'Force', change: { force: true }, caveats: [warnOfReturn(problem)] },
];

/** A controller would undo a forced change, and a person's one-off edit is what a release is meant to replace. */
export const leaveAndForce: Planner = ({ paths }, setting) => {
  const theirs = uniquePaths(
    refusingConflicts(setting)
      .filter(({ owner }) => reconciles(owner))
      .map(({ at }) => at),
  );
  if (
    theirs.length === 0 ||
    theirs.length >= paths.length ||
    paths.length < uniquePaths(setting.conflicts.map(({ at }) => at)).length
  )
    return [];
  return [
    {
      code: 'leave-and-force',
      title: `Leave ${nameFields(theirs)}, force the rest`,
      edits: removals(bodyOf(setting), theirs),
      change: { force: true },
    },
  ];
};

export const keepBoth: Planner = ({ paths: [path = []], holders }, setting) => {
  const { type, manifest, changes, step } = setting;
  const [location] = locate(type, manifest.value, path);
  const length = location && listIn(manifest.value, ...location)?.length;
  if (!location || length === undefined) return [];
  const lost = changes.filter(
    (change) => change.kind === 'removed' && change.path.length === path.length + 1 && startsWith(change.path, path),
  );
  const edits = lost.map(({ from }, index) => ({ location: [...location, length + index], value: from }));
  const title = isApply(step) ? 'Add their items to yours, and force' : 'Add their items to yours';
  return [
    {
      code: 'keep-both',
      title,
      edits,
      change: isApply(step) ? { force: true } : {},
      caveats: [warnOfReturn({ holders })],
    },
  ];
};

export const keepInManifest: Planner = ({ paths }, setting) =>
  setting.step.op.endsWith('patch')
    ? []
    : [
        {
          code: 'keep',
          title: `Keep ${agree(paths, 'it', 'them')} in the manifest`,
          edits: copies(setting, setting.live, paths, setting.prior),
        },
      ];

export const dropFromManifest: Planner = ({ paths }, setting) => [
  {
    code: 'drop',
    title: `Remove ${agree(paths, 'it', 'them')} from the manifest`,
    edits: removals(bodyOf(setting), paths),
  },
];

export const respell: Planner = ({ paths }, setting) => [
  {
    code: 'respell',
    title: `Write ${agree(paths, 'it', 'them')} as stored`,
    edits: copies(setting, setting.merged, paths),
  },
];

/** An empty string is not stored, so applying one clears a field that leaving out cannot. */
export const blank: Planner = ({ paths }, setting) => {
  const { type, manifest, live } = setting;
  const edits = paths.flatMap((path): Edit[] => {
    const [parent] = typeof valueIn(live, path) === 'string' ? locate(type, manifest.value, path.slice(0, -1)) : [];
    return parent ? [{ location: [...parent, fieldName(String(path.at(-1)))], value: '' }] : [];
  });
  const isHeld = paths.some((path) => holdersOf(live, path).some((entry) => !isWriter(setting, entry)));
  const title = `Apply ${agree(paths, 'it', 'them')} as \`""\`${isHeld ? ', with force' : ''}`;
  return [
    {
      code: 'blank',
      title,
      edits,
      change: isHeld ? { force: true } : {},
      caveats: ['After that one apply, you can take the empty value out again.'],
    },
  ];
};

/** The server may name a whole `spec` as immutable, so each changed part of it is tried alone. */
export const revert: Planner = ({ paths }, setting) => {
  const { changes, live } = setting;
  const partOf = (path: Path): Path[] =>
    changes
      .filter((change) => startsWith(change.path, path))
      .map((change) => ownedPath(live, change.path.slice(0, path.length + 1)));
  const parts = uniquePaths(paths.flatMap(partOf));
  const choices =
    parts.length > 1 ? [...parts.slice(0, 5).map((part) => [part]), parts] : [parts.length > 0 ? parts : paths];
  return choices.map((chosen) => ({
    code: 'revert',
    title: 'Keep the live value',
    edits: [
      ...copies(setting, live, chosen),
      ...removals(
        bodyOf(setting),
        chosen.filter((path) => valueIn(live, path) === undefined),
      ),
    ],
    caveats: [`Your change to ${nameFields(chosen)} is not made. For that, delete the object and create it again.`],
  }));
};

export const followLiveOrder: Planner = ({ paths }, { type, manifest, live, step }) => {
  const edits = paths.flatMap((path): Edit[] => {
    const [[location], yours, theirs] = [
      locate(type, manifest.value, path),
      valueIn(manifest, path),
      valueIn(live, path),
    ];
    if (!location || !isList(yours) || !isList(theirs)) return [];
    const ranks = new Map(nameItems(typeAt(type, path), theirs).elements.map((element, rank) => [element, rank]));
    const ranked = nameItems(typeAt(type, path), yours).elements.map((element, position) => ({
      rank: ranks.get(element) ?? ranks.size,
      item: yours[position] ?? null,
    }));
    return [{ location, value: ranked.sort((left, right) => left.rank - right.rank).map(({ item }) => item) }];
  });
  const caveats = [
    typeof step.body === 'string' &&
      step.body.includes('#') &&
      `Comments inside ${nameFields(paths)} are not carried over.`,
  ];
  return [{ code: 'reorder', title: 'Use the live order', edits, caveats }];
};

export const useOwnName: Planner = (_problem, { step, live }) => {
  let number = 2;
  while (live.entries.some(({ manager }) => manager === `${step.manager}-${number}`)) number++;
  const manager = `${step.manager}-${number}`;
  return [{ code: 'rename-manager', title: `Apply it as ${code(manager)}`, change: { manager } }];
};
