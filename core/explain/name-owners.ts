import { type Owner, ownerId } from '../cluster/managed-fields.ts';
import { groupBy } from '../value/group-by.ts';
import type { Analysis } from './facts/analyse.ts';
import { aboutManager, knownManager } from './facts/known-managers.ts';
import { remembered } from './facts/remembered.ts';
import type { Situation } from './facts/situation.ts';
import { standingOf } from './facts/standing.ts';
import { code, listOf, sentences } from './phrases.ts';
import type { NamedOwner } from './report.ts';

/** The two operations, for someone who has not heard of them. */
const HOW = { Apply: 'server-side apply', Update: 'plain write' };

export function labelOwner({ manager, subresource }: Owner): string {
  return (manager || '(no name)') + (subresource ? `/${subresource}` : '');
}

/** Beside a `writer`, its namesakes are told apart from it. */
export function nameOwners(owners: readonly Owner[], writer?: Owner): string {
  const isNamesake = (owner: Owner): boolean =>
    !!writer && labelOwner(owner) === labelOwner(writer) && owner.operation !== writer.operation;
  const labels = [...new Set(owners)].map(
    (owner) => labelOwner(owner) + (isNamesake(owner) ? ` (${HOW[owner.operation]})` : ''),
  );
  return listOf([...new Set(labels)], code);
}

/** Names the owners that appear together. Where two would look alike, their labels say what differs. */
export function distinguishOwners(analysis: Analysis, owners: readonly Owner[]): NamedOwner[] {
  const colourOf = paletteOf(analysis);
  const distinct = [...new Map(owners.map((owner) => [ownerId(owner), owner]))];
  const byLabel = groupBy(distinct, ([, owner]) => labelOwner(owner));
  return distinct.map(([id, { manager, operation, apiVersion, subresource, time }]) => {
    const owner = { manager, operation, apiVersion, ...(subresource && { subresource }), ...(time && { time }) };
    const name = labelOwner(owner);
    const namesakes = byLabel.get(name)?.filter(([other]) => other !== id) ?? [];
    const detail = namesakes.some(([, namesake]) => namesake.operation === operation)
      ? `${HOW[operation]}, ${apiVersion}`
      : HOW[operation];
    return { ...owner, id, label: namesakes.length > 0 ? `${name} (${detail})` : name, colour: colourOf(owner) };
  });
}

/**
 * A manager's first owner has the manager's colour in the release. The others get theirs in order of appearance, so that
 * a later step never recolours an earlier one.
 */
const paletteOf = remembered(({ start, traces, managers }: Analysis): ((owner: Owner) => number) => {
  const reserved = new Map(managers.map((manager, colour) => [manager, colour]));
  const colours = new Map<string, number>();
  let next = managers.length;
  function colourOf(owner: Owner): number {
    const colour = colours.get(ownerId(owner)) ?? reserved.get(owner.manager) ?? next++;
    reserved.delete(owner.manager);
    colours.set(ownerId(owner), colour);
    return colour;
  }
  const seen = [
    start.stored?.entries,
    ...traces.flatMap(({ writes, after }) => [writes[0]?.stages.entries, after.stored?.entries]),
  ];
  // An entry that a step leaves alone is the same value after it.
  const distinct = new Set<Owner>();
  for (const entries of seen) for (const entry of entries ?? []) distinct.add(entry);
  for (const owner of distinct) colourOf(owner);
  return colourOf;
});

/** Says what the first well-known one of some managers is. */
export function introduce(owners: readonly Owner[]): string | undefined {
  const known = owners.find(
    (owner) => (aboutManager(owner) ?? owner.manager).toLowerCase() !== owner.manager.toLowerCase(),
  );
  return known && `${nameOwners([known])} is ${aboutManager(known)}.`;
}

/** Who of some owners will write again, and what to do about that. */
export function warnOfReturn(situation: Situation, owners: readonly Owner[]): string | undefined {
  const active = owners.filter((owner) => standingOf(situation, owner).reconciles);
  if (!active[0]) return undefined;
  const { controller } = standingOf(situation, active[0]);
  const known = knownManager(active[0]);
  return sentences(
    `${nameOwners(active)} will ${controller || known?.about ? '' : 'probably '}write again.`,
    controller
      ? `This object is controlled by the ${code(controller.kind)} ${code(controller.name)}: make the change there.`
      : known?.advice,
  );
}
