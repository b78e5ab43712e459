import { migrateOwnership } from '../../clients/migrate-ownership.ts';
import { type Entry, ownerId } from '../../cluster/managed-fields.ts';
import { setOf, union, withoutSubtrees } from '../../fieldpath/field-set.ts';
import type { WriteStep } from '../../scenario/scenario.ts';
import { partsOf } from '../facts/ownership.ts';
import { standingOf } from '../facts/standing.ts';
import { nameFields } from '../name-fields.ts';
import { nameOwners } from '../name-owners.ts';
import { agree, code, itOrThem } from '../phrases.ts';
import {
  type Candidate,
  claimStep,
  jsonPatchStep,
  RECORD,
  rewriteStep,
  type SolvableFinding,
  type Suggester,
  subtrees,
  toolBehind,
  type WriteSituation,
} from './candidate.ts';
import { HARM } from './weigh.ts';

// Remedies that change who owns a field, ahead of the step.

/** Nobody would go through more owners than this one by one. */
const MOST_OWNERS = 5;

function isAmong(owners: readonly Entry[]): (entry: Entry) => boolean {
  const ids = new Set(owners.map(ownerId));
  return (entry) => ids.has(ownerId(entry));
}

export const letGo: Suggester = ({ owners, paths, code: cause }, situation) => {
  // In a conflict, a controller would only take the field back.
  if (cause === 'conflict' && owners.some((owner) => standingOf(situation, owner).reconciles)) return undefined;
  const applied = owners.every(({ operation, subresource }) => operation === 'Apply' && subresource !== 'scale');
  if (owners.length === 0 || owners.length > MOST_OWNERS || !applied) return undefined;
  const release = (entry: Entry): WriteStep => {
    const about = `${code(entry.manager)} keeps all that it owns, except ${nameFields(paths)}.`;
    return claimStep(situation, entry, withoutSubtrees(entry.fields, setOf(paths)), about);
  };
  return {
    code: 'let-go',
    why: `${nameOwners(owners)} applied ${itOrThem(paths)}, so that is where to take ${itOrThem(paths)} out.`,
    title: `Release ${itOrThem(paths)} as ${nameOwners(owners)}`,
    before: situation.live.entries.filter(isAmong(owners)).map(release),
    caveats: [`Make the same change in what ${nameOwners(owners)} applies, or its next apply undoes this.`],
  };
};

export const handOver: Suggester = ({ paths }, situation) => {
  const { live, prior } = situation;
  const manager = 'handover';
  const held = live.entries.find((entry) => entry.manager === manager && entry.operation === 'Apply')?.fields;
  const fields = union(held, subtrees(live, paths, prior));
  const about = `A second manager shares ${nameFields(paths)}, so that dropping it deletes nothing.`;
  return {
    code: 'hand-over',
    why: 'The value stays, and the manifest need not set it.',
    title: `Hand ${itOrThem(paths)} over first`,
    before: [claimStep(situation, { manager, operation: 'Apply', apiVersion: '' }, fields, about)],
    caveats: [`${code(manager)} owns it until another manager, such as an autoscaler, changes it.`],
  };
};

function claim({ paths }: SolvableFinding, situation: WriteSituation): WriteStep[] {
  const { step, live, prior, writer } = situation;
  const fields = union(prior, subtrees(live, paths));
  const about = `${code(step.manager)} claims ${nameFields(paths)}, so that the next apply can drop it.`;
  return [claimStep(situation, writer, fields, about)];
}

export const claimThenDrop: Suggester = (finding, situation) => {
  if (!situation.applies) return undefined;
  const title = `Claim ${itOrThem(finding.paths)}, then drop ${itOrThem(finding.paths)}`;
  const why = 'It uses ownership as it is meant to be used, and touches nothing else.';
  return { code: 'claim-then-drop', title, why, before: claim(finding, situation) };
};

/** An updater cannot let go of a field. Its entry can only be edited out of the record. */
export const removeEntry: Suggester = (finding, situation) => {
  const { owners, paths, goal } = finding;
  const isStale = (owner: Entry): boolean =>
    finding.code === 'old-version' || (owner.operation === 'Update' && !standingOf(situation, owner).reconciles);
  if (owners.length === 0 || !owners.every(isStale)) return undefined;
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
    why: 'That owner no longer writes, and no value changes with its entry.',
    harm: finding.code === 'conflict' ? undefined : HARM.disrupts,
    title: `Remove ${nameOwners(owners)} as ${agree(owners, 'an owner', 'owners')}`,
    caveats: [
      others.length > 0 &&
        `${nameOwners(owners)} also no longer ${agree(owners, 'owns', 'own')} ${nameFields(others)}.`,
    ],
  };
  const alone = { ...candidate, before: [removal] };
  // A field that nobody owns stays, so one that must go is claimed as well.
  const mustGo = (goal === 'gone' || finding.code === 'leftover') && !toolBehind(situation.step);
  return mustGo ? [alone, { ...candidate, before: [removal, ...claim(finding, situation)] }] : alone;
};

export const migrate: Suggester = ({ owners, code: cause }, situation) => {
  const isPast = (owner: Entry): boolean => {
    const { role, reconciles } = standingOf(situation, owner);
    return role === 'predecessor' || (cause !== 'conflict' && role === 'deployer' && !reconciles);
  };
  if (!situation.applies || owners.length === 0 || owners.length > MOST_OWNERS || !owners.every(isPast))
    return undefined;
  const { manager } = situation.step;
  const absorb = (entries: readonly Entry[]): readonly Entry[] =>
    owners
      .filter(({ subresource }) => !subresource)
      .reduce((result, owner) => migrateOwnership(result, owner.manager, manager, owner.operation), entries);
  const about = `Rewrites \`managedFields\`, as if ${code(manager)} had applied what ${nameOwners(owners)} wrote.`;
  return {
    code: 'migrate',
    title: 'Migrate the old ownership',
    why: `Nothing is then left of ${nameOwners(owners, situation.writer)} to keep a field or to conflict.`,
    before: [rewriteStep(situation, absorb, about)],
    caveats: ['From then on, whatever you leave out of the manifest is deleted.'],
  };
};

/** All entries at once: if one is left that cannot be converted, the server drops the whole record. */
export const moveOwnersToVersion: Suggester = (_finding, situation) => {
  const { apiVersion } = situation.writer;
  const patch = (situation.trace.before.stored?.entries ?? []).flatMap((entry, index) => {
    const path = `${RECORD}/${index}/apiVersion`;
    const operations = [
      { op: 'test', path, value: entry.apiVersion },
      { op: 'replace', path, value: apiVersion },
    ];
    return entry.apiVersion === apiVersion ? [] : operations;
  });
  return {
    code: 'rewrite-api-version',
    title: `Put every owner on record in ${code(apiVersion)}`,
    why: 'No value changes, and every owner keeps its fields.',
    before: [jsonPatchStep(situation, patch, `Rewrites the \`apiVersion\` of each entry in \`managedFields\`.`)],
    caveats: ['An owner that writes with the old version again brings the fault back.'],
  };
};
