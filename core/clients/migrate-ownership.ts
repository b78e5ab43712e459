import type { Entry, Operation } from '../cluster/managed-fields.ts';
import { hasPath, union } from '../fieldpath/field-set.ts';
import { fieldPath } from '../fieldpath/path.ts';
import { LAST_APPLIED } from '../server/last-applied.ts';

export function ownersOfLastApplied(entries: readonly Entry[], operation: Operation): Entry[] {
  return entries.filter((entry) => entry.operation === operation && hasPath(entry.fields, fieldPath(...LAST_APPLIED)));
}

/**
 * Gives an applier what an updater owns, and removes the updater. What the updater owned in another API version than
 * the applier's is left without an owner. Follows `UpgradeManagedFields` in client-go's util/csaupgrade.
 */
export function migrateOwnership(entries: readonly Entry[], updater: string, applier: string): readonly Entry[] {
  const onMain =
    (manager: string, operation: Operation) =>
    (entry: Entry): boolean =>
      entry.manager === manager && entry.operation === operation && !entry.subresource;
  const old = entries.filter(onMain(updater, 'Update'));
  const heir = entries.find(onMain(applier, 'Apply')) ?? old[0];
  if (!heir || old.length === 0) return entries;
  const fields = union(heir.fields, old.find(({ apiVersion }) => apiVersion === heir.apiVersion)?.fields);
  return entries.flatMap((entry): Entry[] => {
    if (entry === heir) return [{ ...heir, manager: applier, operation: 'Apply', fields }];
    return old.includes(entry) ? [] : [entry];
  });
}
