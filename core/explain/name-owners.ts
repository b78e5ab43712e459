import { type Owner, ownerId } from '../cluster/managed-fields.ts';
import type { Analysis } from './facts/analyse.ts';
import { code, listOf } from './phrases.ts';
import type { NamedOwner } from './report.ts';

export function labelOwner({ manager, subresource }: Owner): string {
  return (manager || '(no name)') + (subresource ? `/${subresource}` : '');
}

/** Beside a `writer`, its namesakes are told apart from it. */
export function nameOwners(owners: readonly Owner[], writer?: Owner): string {
  const isNamesake = (owner: Owner): boolean =>
    !!writer && labelOwner(owner) === labelOwner(writer) && owner.operation !== writer.operation;
  const labels = [...new Set(owners)].map(
    (owner) => labelOwner(owner) + (isNamesake(owner) ? ` (${owner.operation})` : ''),
  );
  return listOf([...new Set(labels)], code);
}

const colours = new WeakMap<Analysis, Map<string, number>>();

/** Names the owners that appear together. Where two would look alike, their labels say what differs. */
export function distinguishOwners(analysis: Analysis, owners: readonly Owner[]): NamedOwner[] {
  const palette = colours.get(analysis) ?? assignColours(analysis);
  colours.set(analysis, palette);
  const distinct = [...new Map(owners.map((owner) => [ownerId(owner), owner]))];
  return distinct.map(([id, { manager, operation, apiVersion, subresource, time }]) => {
    const owner = { manager, operation, apiVersion, ...(subresource && { subresource }), ...(time && { time }) };
    const name = labelOwner(owner);
    const namesakes = distinct.filter(([other, namesake]) => other !== id && labelOwner(namesake) === name);
    const detail = namesakes.some(([, namesake]) => namesake.operation === operation)
      ? `${operation}, ${apiVersion}`
      : operation;
    if (!palette.has(id)) palette.set(id, palette.size);
    return { ...owner, id, label: namesakes.length > 0 ? `${name} (${detail})` : name, colour: palette.get(id) ?? 0 };
  });
}

/** In order of appearance, so that a later step never recolours an earlier one. */
function assignColours({ start, traces }: Analysis): Map<string, number> {
  const seen = [
    start.stored?.entries,
    ...traces.flatMap(({ writes, after }) => [writes[0]?.stages.entries, after.stored?.entries]),
  ];
  const ids = new Set(seen.flatMap((entries) => entries?.map(ownerId) ?? []));
  return new Map([...ids].map((id, colour) => [id, colour]));
}
