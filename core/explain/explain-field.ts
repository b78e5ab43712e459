import { type Entry, MANAGED_FIELDS, ownerId } from '../cluster/managed-fields.ts';
import { hasPath, nodeAt } from '../fieldpath/field-set.ts';
import { fieldPath, formatPath, isField, isKeyedItem, isSetItem, type Path } from '../fieldpath/path.ts';
import { pathAt } from '../merge/locate.ts';
import type { Type } from '../schema/type.ts';
import { UNTRACKED } from '../server/ledger.ts';
import { equal } from '../value/compare.ts';
import { isList, isMap, type Value } from '../value/value.ts';
import { tellOwner } from './conflicts.ts';
import { type Analysis, situationOf } from './facts/analyse.ts';
import { aboutManager } from './facts/known-managers.ts';
import {
  copiesIn,
  defaultsAmong,
  isOwnedWhole,
  type OwnedValue,
  ownedPath,
  ownersOf,
  type TypedValue,
  typeAt,
  valueIn,
} from './facts/ownership.ts';
import { prefixesOf, startsWith } from './facts/paths.ts';
import { isWriter, refusingConflicts, type Situation } from './facts/situation.ts';
import { checkInput, findingsIn } from './findings/findings-of.ts';
import { nameSender } from './findings/takeover.ts';
import { itemKey, nameField, quoteValue } from './name-fields.ts';
import { distinguishOwners, nameOwners } from './name-owners.ts';
import { agree, capitalise, code, count, listOf, sentences } from './phrases.ts';
import type { FieldView, FindingCode } from './report.ts';

/** Who owns a field, how it merges, why a step did what it did to it, and what the other steps did. */
export function explainField(analysis: Analysis, step: number, path: Path): FieldView {
  const situation = situationOf(analysis, step);
  const { live, merged } = situation;
  const { blocker } = checkInput(analysis, step);
  const legend = new Map(
    distinguishOwners(analysis, [...live.entries, ...merged.entries]).map((owner) => [owner.id, owner]),
  );
  const ownersIn = (object: OwnedValue): FieldView['owners']['live'] =>
    distinguishOwners(analysis, ownersOf(object, path)).map((owner) => ({
      ...owner,
      label: legend.get(owner.id)?.label ?? owner.label,
      about: aboutManager(owner),
    }));
  return {
    path,
    title: formatPath(path),
    owners: blocker ? { live: [], merged: [] } : { live: ownersIn(live), merged: ownersIn(merged) },
    merges: describeMerging(situation, path),
    reason: blocker ? `${blocker.title}. ${blocker.detail}` : reasonFor(situation, path),
    history: blocker
      ? []
      : analysis.traces.flatMap((_, index) =>
          describeEvent(situationOf(analysis, index + 1), path).map((sentence) => ({ step: index + 1, sentence })),
        ),
  };
}

function describeMerging({ type, live, merged, manifest }: Situation, path: Path): string {
  const object = [live, merged, manifest].find((candidate) => valueIn(candidate, path) !== undefined) ?? live;
  const whole = ownedPath(object, path);
  const inferred =
    prefixesOf(path).some((prefix) => typeAt(type, prefix).inferred) &&
    'This is inferred from its owners, for want of a schema.';
  if (copiesIn(object, whole).length > 1)
    return sentences(
      `${nameField(whole)} stands in its list more than once. All copies are owned, and replaced, as one.`,
      inferred,
    );
  if (whole.length < path.length)
    return sentences(
      `It is inside ${nameField(whole)}, which is atomic: owned as a whole and replaced as a whole.`,
      inferred,
    );
  const item = path.findLast((element) => !isField(element));
  const within = item && item !== path.at(-1) && `Its list item is matched by ${code(itemKey([item]))}.`;
  return sentences(describeOwnMerging(typeAt(type, path), object, path), within, inferred);
}

function describeOwnMerging({ list, map }: Type, object: TypedValue, path: Path): string {
  const [value, last] = [valueIn(object, path), path.at(-1)];
  if (isSetItem(last)) return 'An item of a set: each value has its own owners.';
  const asItem = isKeyedItem(last) && `A list item, matched by ${code(itemKey(path))}.`;
  if (isMap(value))
    return sentences(
      asItem,
      map?.atomic
        ? 'An atomic map: owned as a whole and replaced as a whole.'
        : 'A map that merges key by key, each with its own owners.',
    );
  if (!isList(value)) return 'A single value. Managers that set the same one share it.';
  if (list?.atomic !== false) return 'An atomic list: owned as a whole and replaced as a whole, never merged.';
  return list.keys.length > 0
    ? `A list that merges item by item, matched by ${listOf(list.keys, code)}.`
    : 'A set: it merges value by value, each with its own owners.';
}

/** What a step did to a field's value or owners, if anything. */
function describeEvent(situation: Situation, path: Path): string[] {
  const { live, merged, step, shows, conflicts } = situation;
  const who = step ? code(step.manager) : 'The new schema';
  if (shows === 'forced') {
    const others = conflicts.filter(({ at }) => startsWith(path, at)).map(({ owner }) => owner);
    return others.length > 0 ? [`${who} is refused, in a conflict with ${nameOwners(others)}.`] : [];
  }
  if (shows !== 'result') return [];
  const [before, after] = [ownersOf(live, path), ownersOf(merged, path)];
  const lacking = (owners: readonly Entry[], others: readonly Entry[]): Entry[] =>
    owners.filter((owner) => !others.some((other) => ownerId(other) === ownerId(owner)));
  const [gained, lost] = [lacking(after, before), lacking(before, after)];
  const fate = describeFate(situation, path);
  const told = sentences(
    fate !== 'unchanged' && `${capitalise(fate)} in a write by ${who}.`,
    gained.length > 0 && `Now owned by ${nameOwners(after)}.`,
    lost.length > 0 && `No longer owned by ${nameOwners(lost)}.`,
  );
  return told ? [told] : [];
}

/** Findings that are about the step as a whole. */
const NOT_A_REASON = new Set<FindingCode>(['restart', 'no-crd', 'conversion-webhook']);

/** Findings that do not say what becomes of the value. */
const BESIDE_THE_REASON = new Set<FindingCode>(['taken', 'kubectl-exception', 'atomic']);

/** Why a step did what it did to a field. The answer is where the field's value changes between the request's stages. */
export function reasonFor(situation: Situation, path: Path): string {
  const { resource, live, merged, shows, trace, type } = situation;
  const value = valueIn(merged, path) ?? valueIn(live, path);
  const isHeading =
    isField(path.at(-1)) && !isOwnedWhole(typeAt(type, path), value) && Object.keys(value ?? {}).length > 0;
  const conflict = refusingConflicts(situation).find(({ at }) => startsWith(path, at));
  const finding = findingsIn(situation).find(
    ({ code, paths }) => !NOT_A_REASON.has(code) && paths.some((about) => about.length > 0 && startsWith(path, about)),
  );
  const told = finding && `${finding.title}. ${finding.detail}`;
  if (conflict) {
    const subject = conflict.at.length < path.length ? `${nameField(conflict.at)}, which it is part of` : 'it';
    return sentences(
      `Your manifest would change ${subject}, and another manager owns that, so the apply is refused.`,
      tellOwner(situation, conflict.owner),
      told ?? `With force: ${describeFate(situation, path)}.`,
    );
  }
  if (told) return sentences(BESIDE_THE_REASON.has(finding.code) && followStages(situation, path), told);
  if (resource && startsWith(path, fieldPath(...MANAGED_FIELDS)))
    return "The server's record of who owns which field. The colours are its readable form.";
  if (resource && path.length > 0 && hasPath(UNTRACKED, path) && !isHeading)
    return 'It names the object, or the server keeps it for itself. Nobody owns it, and it never conflicts.';
  if (!trace) return describeStanding(situation, path);
  if (shows === 'nothing' || shows === 'refused') return 'The step is rejected for another reason, so nothing changes.';
  if (isHeading && valueIn(merged, path) !== undefined) {
    if (valueIn(live, path) === undefined)
      return 'The step adds it. It holds other fields, which are owned one by one.';
    const inside = situation.changes.filter((change) => startsWith(change.path, path));
    return `It holds other fields, which are owned one by one. ${inside.length > 0 ? `The step makes ${count(inside.length, 'change')} in it.` : 'None of them changes.'}`;
  }
  return sentences(shows === 'forced' && 'If forced:', followStages(situation, path));
}

/** "added as `1`", "changed from `1` to `2`". */
function describeFate({ live, merged }: Situation, path: Path): string {
  const [before, after] = [copiesIn(live, path), copiesIn(merged, path)];
  const show = (copies: readonly Value[]): string =>
    copies.length > 1 ? `${copies.length} copies` : quoteValue(copies[0]);
  if (equal(before, after)) return 'unchanged';
  if (after.length === 0) return 'removed';
  return before.length === 0 ? `added as ${show(after)}` : `changed from ${show(before)} to ${show(after)}`;
}

function describeStanding(situation: Situation, path: Path): string {
  const { live, resource } = situation;
  const owners = ownersOf(live, path);
  if (owners.length > 1)
    return 'Its owners share it. That is no conflict: each set the same value, or owns another part. It stays until all of them let go.';
  if (owners[0]) return `${tellOwner(situation, owners[0])} An apply by anyone else that changes it is a conflict.`;
  const origin = defaultsAmong(resource, live, [path]).length > 0 ? "It is the server's default, and nobody" : 'Nobody';
  return `${origin} owns it. Anyone can set it without a conflict, and no apply deletes it on its own.`;
}

function followStages(situation: Situation, path: Path): string {
  const { type, live, merged, manifest, stages, step, writer, prior, changes } = situation;
  const at = (value: Value | undefined): Value | undefined => valueIn({ type, value }, path);
  const [before, written, after] = [at(live.value), at(manifest.value), at(merged.value)];
  if (!step || !writer)
    return equal(before, after)
      ? 'The new schema leaves it as it is.'
      : `Read through the new schema, it is ${describeFate(situation, path)}.`;
  const requested = stages.requested === undefined ? before : at(stages.requested);
  const decoded = stages.decoded === undefined ? requested : at(stages.decoded);
  const isAdded = situation.trace?.added.some((location) => equal(pathAt(type, manifest.value, location), path));
  if (isAdded) return `${nameSender(situation)} adds it to your manifest before it sends that.`;
  const others = ownersOf(merged, path).filter((entry) => !isWriter(situation, entry));
  const you = code(step.manager);

  if (!equal(decoded, after))
    return `The server itself ${after === undefined ? 'removes it' : `sets it to ${quoteValue(after)}`} once the write is merged.`;
  if (!equal(requested, decoded)) {
    if (decoded === undefined) return `The server does not store ${quoteValue(requested)} here.`;
    if (requested === undefined || requested === null)
      return `Nothing sets it, so the server fills in ${quoteValue(decoded)}.`;
    if (typeof decoded !== 'object')
      return `It is written as ${quoteValue(requested)}, and the server stores that as ${quoteValue(decoded)}.`;
  }
  if (after === undefined && before === undefined) return 'It is not in the object, before or after this step.';
  if (after === undefined) {
    const whole = ownedPath(live, path);
    if (whole.length < path.length) return `${nameField(whole)} is replaced whole, and the new one lacks it.`;
    if (!situation.applies) return `${you} removes it.`;
    return nodeAt(prior, path)
      ? `${you} no longer applies it, and nobody else owns it, so it is deleted.`
      : 'It goes with its parent, which is no longer applied.';
  }
  if (!equal(before, after))
    return `It is ${describeFate(situation, path)} by ${you}${others.length > 0 ? '' : ', which now owns it'}.`;
  if (changes.some((change) => change.kind === 'reordered' && startsWith(path, change.path)))
    return `It only moves, to follow the order that ${you} gives. Order has no owner.`;
  if (written !== undefined && situation.applies) {
    return others.length > 0
      ? `Your manifest has the same value, so ${you} shares it with ${nameOwners(others, writer)}. That is no conflict.`
      : `Your manifest has the same value, and ${you} owns it.`;
  }
  const owners = ownersOf(merged, path);
  if (owners.length > 0)
    return `This step leaves it alone, and ${nameOwners(owners)} ${agree(owners, 'keeps', 'keep')} it.`;
  return `This step leaves it alone. ${describeStanding({ ...situation, live: merged }, path)}`;
}
