import { migrateOwnership } from '../../clients/migrate-ownership.ts';
import { toolOf } from '../../clients/tools.ts';
import { type Entry, ownerId } from '../../cluster/managed-fields.ts';
import { setOf, union, withoutSubtrees } from '../../fieldpath/field-set.ts';
import { isPredecessor, reconciles } from '../facts/known-managers.ts';
import { partsOf } from '../facts/ownership.ts';
import { isApply } from '../facts/situation.ts';
import { nameOwners } from '../name-owners.ts';
import { agree, code, nameFields } from '../phrases.ts';
import {
  type Candidate,
  claimStep,
  rewriteStep,
  type SolvableFinding,
  type Suggester,
  subtrees,
  type WriteSituation,
} from './candidate.ts';
import { warnOfReturn } from './edit-step.ts';

// Remedies that change who owns a field, ahead of the step.

function isAmong(owners: readonly Entry[]): (entry: Entry) => boolean {
  const ids = new Set(owners.map(ownerId));
  return (entry) => ids.has(ownerId(entry));
}

export const letGo: Suggester = ({ owners, paths, code: cause }, situation) => {
  // In a conflict, a controller would only take the field back.
  if (cause === 'conflict' && owners.some(reconciles)) return [];
  if (
    owners.length === 0 ||
    owners.some(({ operation, subresource }) => operation !== 'Apply' || subresource === 'scale')
  )
    return [];
  const before = situation.live.entries
    .filter(isAmong(owners))
    .map(({ manager, fields, subresource }) =>
      claimStep(
        situation,
        manager,
        withoutSubtrees(fields, setOf(paths)),
        `${code(manager)} applies all that it owns, except ${nameFields(paths)}.`,
        subresource,
      ),
    );
  const caveats = [`Make the same change in what ${nameOwners(owners)} applies, or its next apply undoes this.`];
  return [{ code: 'let-go', title: `Release ${agree(paths, 'it', 'them')} as ${nameOwners(owners)}`, before, caveats }];
};

export const handOver: Suggester = ({ paths }, situation) => {
  const { live, prior } = situation;
  const manager = 'handover';
  const held = live.entries.find((entry) => entry.manager === manager && entry.operation === 'Apply')?.fields;
  const before = [
    claimStep(
      situation,
      manager,
      union(held, subtrees(live, paths, prior)),
      `A second manager shares ${nameFields(paths)}, so that dropping it deletes nothing.`,
    ),
  ];
  const caveats = [`${code(manager)} owns it until another manager, such as an autoscaler, changes it.`];
  return [{ code: 'hand-over', title: `Hand ${agree(paths, 'it', 'them')} over first`, before, caveats }];
};

function claim({ paths }: SolvableFinding, situation: WriteSituation): Candidate['before'] {
  const { step, live, prior } = situation;
  return [
    claimStep(
      situation,
      step.manager,
      union(prior, subtrees(live, paths)),
      `${code(step.manager)} claims ${nameFields(paths)}, so that the next apply can drop it.`,
      step.subresource,
    ),
  ];
}

export const claimThenDrop: Suggester = (finding, situation) =>
  isApply(situation.step)
    ? [
        {
          code: 'claim-then-drop',
          title: `Claim ${agree(finding.paths, 'it', 'them')}, then drop ${agree(finding.paths, 'it', 'them')}`,
          before: claim(finding, situation),
        },
      ]
    : [];

/** An updater cannot let go of a field. Its entry can only be edited out of the record. */
export const removeEntry: Suggester = (finding, situation) => {
  const { owners, paths, goal } = finding;
  const isStale = (owner: Entry): boolean =>
    finding.code === 'old-version' || (owner.operation === 'Update' && !reconciles(owner));
  if (owners.length === 0 || !owners.every(isStale)) return [];
  const isOwner = isAmong(owners);
  const removal = rewriteStep(
    situation,
    (entries) => entries.filter((entry) => !isOwner(entry)),
    `Removes ${nameOwners(owners)} from \`managedFields\`. No value changes.`,
  );
  const others = situation.live.entries
    .filter(isOwner)
    .flatMap(({ fields }) => partsOf(withoutSubtrees(fields, setOf(paths))));
  const candidate: Candidate = {
    code: 'remove-entry',
    title: `Remove ${nameOwners(owners)} as ${agree(owners, 'an owner', 'owners')}`,
    caveats: [
      others.length > 0 &&
        `${nameOwners(owners)} also no longer ${agree(owners, 'owns', 'own')} ${nameFields(others)}.`,
      warnOfReturn(finding),
    ],
  };
  const mustBeDropped = goal === 'gone' || finding.code === 'leftover';
  return [
    { ...candidate, before: [removal] },
    ...(mustBeDropped ? [{ ...candidate, before: [removal, ...(claim(finding, situation) ?? [])] }] : []),
  ];
};

function absorb(situation: WriteSituation, owners: readonly Entry[]): Candidate['before'] {
  const { manager } = situation.step;
  const isOwner = isAmong(owners);
  // Each is migrated as an updater of its own, since a tool may take over applies too.
  const alias = (index: number): string => `\0${index}`;
  const rewrite = (entries: readonly Entry[]): readonly Entry[] =>
    entries.reduce<readonly Entry[]>(
      (result, _, index) => migrateOwnership(result, alias(index), manager),
      entries.map((entry, index) =>
        isOwner(entry) && !entry.subresource ? { ...entry, manager: alias(index), operation: 'Update' } : entry,
      ),
    );
  return [
    rewriteStep(
      situation,
      rewrite,
      `Rewrites \`managedFields\`, as if ${code(manager)} had applied what ${nameOwners(owners)} wrote.`,
    ),
  ];
}

export const migrate: Suggester = ({ owners }, situation) => {
  const { writer } = situation;
  if (!writer || owners.length === 0 || !owners.every((owner) => isPredecessor(owner, writer))) return [];
  return [
    {
      code: 'migrate',
      title: 'Migrate the old ownership',
      before: absorb(situation, owners),
      caveats: ['From then on, whatever you leave out of the manifest is deleted.'],
    },
  ];
};

export const takeOver: Suggester = ({ owners }, situation) => [
  {
    code: 'tool-takeover',
    title: `Add the takeover by ${toolOf(situation.step.manager)?.name} as a step`,
    before: absorb(situation, owners),
  },
];
