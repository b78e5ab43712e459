// The two ways in which tools make other entries their own. Their next apply then prunes what the manifest lacks.

import { type Entry, type Operation, ownerId, writeEntries } from '../cluster/managed-fields.ts';
import { hasPath, union } from '../fieldpath/field-set.ts';
import { fieldPath } from '../fieldpath/path.ts';
import { LAST_APPLIED } from '../server/last-applied.ts';
import type { Value } from '../value/value.ts';
import { type Exchange, type StepRequest, send } from './exchange.ts';

export function ownersOfLastApplied(entries: readonly Entry[], operation: Operation): Entry[] {
  return entries.filter((entry) => entry.operation === operation && hasPath(entry.fields, fieldPath(...LAST_APPLIED)));
}

export function entriesAsValue(entries: readonly Entry[]): Value[] {
  return writeEntries(entries).map((entry) => ({ ...entry }));
}

/** A test for a manager's entries on the object itself. */
export const isEntryOf =
  (manager: string, operation: Operation) =>
  (entry: Entry): boolean =>
    entry.manager === manager && entry.operation === operation && !entry.subresource;

/**
 * Gives an applier what an updater owns, and removes the updater. What the updater owned in another API version than
 * the applier's is left without an owner. Follows `UpgradeManagedFields` in client-go's util/csaupgrade.
 */
export function migrateOwnership(
  entries: readonly Entry[],
  updater: string,
  applier: string,
  operation: Operation = 'Update',
): readonly Entry[] {
  const old = entries.filter(isEntryOf(updater, operation));
  const heir = entries.find(isEntryOf(applier, 'Apply')) ?? old[0];
  if (!heir || old.length === 0) return entries;
  const fields = union(heir.fields, old.find(({ apiVersion }) => apiVersion === heir.apiVersion)?.fields);
  return entries.flatMap((entry): Entry[] => {
    if (entry === heir) return [{ ...heir, manager: applier, operation: 'Apply', fields }];
    return old.includes(entry) ? [] : [entry];
  });
}

/**
 * Gives an applier the entries of kubectl and `before-first-apply`, and the updates of managers that match `updaters`,
 * whatever their API versions. Flux and Pulumi do so, by `PatchReplaceFieldsManagers` in fluxcd/pkg's ssa/patch.go.
 */
export function absorbManualEdits(entries: readonly Entry[], updaters: RegExp, applier: string): readonly Entry[] {
  const own = entries.find(isEntryOf(applier, 'Apply'));
  const isAbsorbed = ({ manager, operation, subresource }: Entry): boolean =>
    !subresource &&
    (manager.startsWith('kubectl') ||
      (operation === 'Update' && (manager.startsWith('before-first-apply') || updaters.test(manager))));
  const absorbed = entries.filter((entry) => entry !== own && isAbsorbed(entry));
  const [first] = absorbed;
  if (!first) return entries;
  const fields = absorbed.reduce((all, entry) => union(all, entry.fields), own?.fields);
  const others = entries.filter((entry) => entry !== own && !isAbsorbed(entry));
  return [...others, { ...(own ?? first), manager: applier, operation: 'Apply', fields }];
}

/**
 * Rewrites the entries by a JSON Patch, after any `operations`. Gives whether the patch went through, and undefined if
 * there was nothing to send.
 */
export function takeOver(
  exchange: Exchange,
  request: StepRequest,
  rewrite: (entries: readonly Entry[]) => readonly Entry[],
  operations: readonly Value[] = [],
): boolean | undefined {
  const entries = exchange.stored?.entries ?? [];
  const rewritten = rewrite(entries);
  const body = [...operations];
  if (rewritten !== entries)
    body.push({ op: 'replace', path: '/metadata/managedFields', value: entriesAsValue(rewritten) });
  if (body.length === 0) return undefined;
  if (!send(exchange, { ...request, verb: 'json-patch', force: false, body })) return false;
  const remaining = new Set(rewritten.map(ownerId));
  exchange.course.takenOver.push(...entries.filter((entry) => !remaining.has(ownerId(entry))));
  return true;
}

/** A takeover before the apply, whose failure is the step's. Gives whether the tool goes on. */
export function takeOverFirst(...takeover: Parameters<typeof takeOver>): boolean {
  const [{ course }] = takeover;
  if (takeOver(...takeover) !== false) return true;
  course.main = course.writes.at(-1);
  return false;
}
