import { migrateOwnership } from '../../clients/migrate-ownership.ts';
import { toolOf } from '../../clients/tools.ts';
import { type Entry, ownerId } from '../../cluster/managed-fields.ts';
import { setOf, union, withoutSubtrees } from '../../fieldpath/field-set.ts';
import { isPredecessor, reconciles } from '../facts/known-managers.ts';
import { partsOf } from '../facts/ownership.ts';
import { isApply } from '../facts/situation.ts';
import { nameOwners } from '../name-owners.ts';
import { agree, code, nameFields } from '../phrases.ts';
import { claimStep, rewriteStep } from './added-steps.ts';
import { subtrees } from './edit-manifest.ts';
import type { Plan, Planner, Problem, Setting } from './plan.ts';
import { warnOfReturn } from './plan-manifest.ts';

// Remedies that change who owns a field, ahead of the step.

function isAmong(holders: readonly Entry[]): (entry: Entry) => boolean {
  const ids = new Set(holders.map(ownerId));
  return (entry) => ids.has(ownerId(entry));
}

export const release: Planner = ({ holders, paths, code: problem }, setting) => {
  // In a conflict, a controller would only take the field back.
  if (problem === 'conflict' && holders.some(reconciles)) return [];
  if (
    holders.length === 0 ||
    holders.some(({ operation, subresource }) => operation !== 'Apply' || subresource === 'scale')
  )
    return [];
  const before = setting.live.entries
    .filter(isAmong(holders))
    .map(({ manager, fields, subresource }) =>
      claimStep(
        setting,
        manager,
        withoutSubtrees(fields, setOf(paths)),
        `${code(manager)} applies all that it owns, except ${nameFields(paths)}.`,
        subresource,
      ),
    );
  const caveats = [`Make the same change in what ${nameOwners(holders)} applies, or its next apply undoes this.`];
  return [
    { code: 'release', title: `Release ${agree(paths, 'it', 'them')} as ${nameOwners(holders)}`, before, caveats },
  ];
};

export const handOver: Planner = ({ paths }, setting) => {
  const { live, prior } = setting;
  const manager = 'handover';
  const held = live.entries.find((entry) => entry.manager === manager && entry.operation === 'Apply')?.fields;
  const before = [
    claimStep(
      setting,
      manager,
      union(held, subtrees(live, paths, prior)),
      `A second manager shares ${nameFields(paths)}, so that dropping it deletes nothing.`,
    ),
  ];
  const caveats = [`${code(manager)} owns it until another manager, such as an autoscaler, changes it.`];
  return [{ code: 'hand-over', title: `Hand ${agree(paths, 'it', 'them')} over first`, before, caveats }];
};

function claim({ paths }: Problem, setting: Setting): Plan['before'] {
  const { step, live, prior } = setting;
  return [
    claimStep(
      setting,
      step.manager,
      union(prior, subtrees(live, paths)),
      `${code(step.manager)} claims ${nameFields(paths)}, so that the next apply can drop it.`,
      step.subresource,
    ),
  ];
}

export const claimThenDrop: Planner = (problem, setting) =>
  isApply(setting.step)
    ? [
        {
          code: 'claim-then-drop',
          title: `Claim ${agree(problem.paths, 'it', 'them')}, then drop ${agree(problem.paths, 'it', 'them')}`,
          before: claim(problem, setting),
        },
      ]
    : [];

/** An updater cannot let go of a field. Its entry can only be edited out of the record. */
export const removeEntry: Planner = (problem, setting) => {
  const { holders, paths, goal } = problem;
  const isStale = (holder: Entry): boolean =>
    problem.code === 'old-version' || (holder.operation === 'Update' && !reconciles(holder));
  if (holders.length === 0 || !holders.every(isStale)) return [];
  const isHolder = isAmong(holders);
  const removal = rewriteStep(
    setting,
    (entries) => entries.filter((entry) => !isHolder(entry)),
    `Removes ${nameOwners(holders)} from \`managedFields\`. No value changes.`,
  );
  const others = setting.live.entries
    .filter(isHolder)
    .flatMap(({ fields }) => partsOf(withoutSubtrees(fields, setOf(paths))));
  const plan = {
    code: 'remove-entry',
    title: `Remove ${nameOwners(holders)} as ${agree(holders, 'an owner', 'owners')}`,
    caveats: [
      others.length > 0 &&
        `${nameOwners(holders)} also no longer ${agree(holders, 'owns', 'own')} ${nameFields(others)}.`,
      warnOfReturn(problem),
    ],
  };
  const mustBeDropped = goal === 'gone' || problem.code === 'leftover';
  return [
    { ...plan, before: [removal] },
    ...(mustBeDropped ? [{ ...plan, before: [removal, ...(claim(problem, setting) ?? [])] }] : []),
  ];
};

function absorb(setting: Setting, holders: readonly Entry[]): Plan['before'] {
  const { manager } = setting.step;
  const isHolder = isAmong(holders);
  // Each is migrated as an updater of its own, since a tool may take over applies too.
  const alias = (index: number): string => `\0${index}`;
  const rewrite = (entries: readonly Entry[]): readonly Entry[] =>
    entries.reduce<readonly Entry[]>(
      (result, _, index) => migrateOwnership(result, alias(index), manager),
      entries.map((entry, index) =>
        isHolder(entry) && !entry.subresource ? { ...entry, manager: alias(index), operation: 'Update' } : entry,
      ),
    );
  return [
    rewriteStep(
      setting,
      rewrite,
      `Rewrites \`managedFields\`, as if ${code(manager)} had applied what ${nameOwners(holders)} wrote.`,
    ),
  ];
}

export const migrate: Planner = ({ holders }, setting) => {
  const { writer } = setting;
  if (!writer || holders.length === 0 || !holders.every((holder) => isPredecessor(holder, writer))) return [];
  return [
    {
      code: 'migrate',
      title: 'Migrate the old ownership',
      before: absorb(setting, holders),
      caveats: ['From then on, whatever you leave out of the manifest is deleted.'],
    },
  ];
};

export const takeOver: Planner = ({ holders }, setting) => [
  {
    code: 'tool-takeover',
    title: `Add the takeover by ${toolOf(setting.step.manager)?.name} as a step`,
    before: absorb(setting, holders),
  },
];
