import { isPatch } from '../../clients/ops.ts';
import { fieldName, fieldPath, type Path } from '../../fieldpath/path.ts';
import { locate } from '../../merge/locate.ts';
import type { Edit } from '../../text/edit-value.ts';
import { equal } from '../../value/compare.ts';
import { listIn } from '../../value/nested.ts';
import { isList } from '../../value/value.ts';
import { refusingConflicts } from '../conflicts.ts';
import { reconciles } from '../facts/known-managers.ts';
import { nameItems } from '../facts/overlay.ts';
import { ownedPath, ownersOf, startsWith, typeAt, uniquePaths, valueIn } from '../facts/ownership.ts';
import { isApply, isWriter } from '../facts/situation.ts';
import { nameOwners } from '../name-owners.ts';
import { agree, code, nameFields } from '../phrases.ts';
import { bodyOf, copies, removals, type SolvableFinding, type Suggester } from './candidate.ts';

// Remedies that change only the step itself: its manifest, its force, or its manager.

export function warnOfReturn({ owners }: Pick<SolvableFinding, 'owners'>): string | false {
  const active = owners.filter(reconciles);
  return active.length > 0 && `${nameOwners(active)} will probably put its own value back.`;
}

export const leave: Suggester = ({ paths, code: cause }, situation) => {
  const written =
    cause === 'string-data-overwrites' ? paths.map((path) => [...fieldPath('stringData'), ...path.slice(1)]) : paths;

  return [
    {
      code: 'leave',
      title: `Leave ${agree(paths, 'it to its owner', 'them to their owners')}`,
      edits: removals(bodyOf(situation), written),
    },
  ];
};

export const share: Suggester = ({ paths, owners }, situation) => {
  const { live, merged } = situation;
  const isRespelling = paths.every((path) => equal(valueIn(live, path), valueIn(merged, path)));
  const title = isRespelling
    ? `Write ${agree(paths, 'it', 'them')} as stored`
    : `Share ${agree(paths, 'it: write the live value', 'them: write the live values')}`;
  return [
    {
      code: 'share',
      title,
      edits: copies(situation, live, paths),
      caveats: [`The conflict returns once you or ${nameOwners(owners)} want another value.`],
    },
  ];
};

export const force: Suggester = (finding) => [
  { code: 'force', title: 'Force', change: { force: true }, caveats: [warnOfReturn(finding)] },
];

/** A controller would undo a forced change, and a person's one-off edit is what a release is meant to replace. */
export const leaveAndForce: Suggester = ({ paths }, situation) => {
  const theirs = uniquePaths(
    refusingConflicts(situation)
      .filter(({ owner }) => reconciles(owner))
      .map(({ at }) => at),
  );
  if (
    theirs.length === 0 ||
    theirs.length >= paths.length ||
    paths.length < uniquePaths(situation.conflicts.map(({ at }) => at)).length
  )
    return [];
  return [
    {
      code: 'leave-and-force',
      title: `Leave ${nameFields(theirs)}, force the rest`,
      edits: removals(bodyOf(situation), theirs),
      change: { force: true },
    },
  ];
};

export const keepBoth: Suggester = ({ paths: [path = []], owners }, situation) => {
  const { type, manifest, changes, step } = situation;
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
      caveats: [warnOfReturn({ owners })],
    },
  ];
};

export const keepInManifest: Suggester = ({ paths }, situation) =>
  isPatch(situation.step.op)
    ? []
    : [
        {
          code: 'keep',
          title: `Keep ${agree(paths, 'it', 'them')} in the manifest`,
          edits: copies(situation, situation.live, paths, situation.prior),
        },
      ];

export const dropFromManifest: Suggester = ({ paths }, situation) => [
  {
    code: 'drop',
    title: `Remove ${agree(paths, 'it', 'them')} from the manifest`,
    edits: removals(bodyOf(situation), paths),
  },
];

export const respell: Suggester = ({ paths }, situation) => [
  {
    code: 'respell',
    title: `Write ${agree(paths, 'it', 'them')} as stored`,
    edits: copies(situation, situation.merged, paths),
  },
];

/** An empty string is not stored, so applying one clears a field that leaving out cannot. */
export const blank: Suggester = ({ paths }, situation) => {
  const { type, manifest, live } = situation;
  const edits = paths.flatMap((path): Edit[] => {
    const [parent] = typeof valueIn(live, path) === 'string' ? locate(type, manifest.value, path.slice(0, -1)) : [];
    return parent ? [{ location: [...parent, fieldName(String(path.at(-1)))], value: '' }] : [];
  });
  const isHeld = paths.some((path) => ownersOf(live, path).some((entry) => !isWriter(situation, entry)));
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
export const revert: Suggester = ({ paths }, situation) => {
  const { changes, live } = situation;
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
      ...copies(situation, live, chosen),
      ...removals(
        bodyOf(situation),
        chosen.filter((path) => valueIn(live, path) === undefined),
      ),
    ],
    caveats: [`Your change to ${nameFields(chosen)} is not made. For that, delete the object and create it again.`],
  }));
};

export const followLiveOrder: Suggester = ({ paths }, { type, manifest, live, step }) => {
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

export const useOwnName: Suggester = (_finding, { step, live }) => {
  let number = 2;
  while (live.entries.some(({ manager }) => manager === `${step.manager}-${number}`)) number++;
  const manager = `${step.manager}-${number}`;
  return [{ code: 'rename-manager', title: `Apply it as ${code(manager)}`, change: { manager } }];
};
