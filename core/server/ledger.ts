import { type Entry, type Owner, ownerId } from '../cluster/managed-fields.ts';
import { refusalAt } from '../cluster/refusal.ts';
import { difference, type FieldSet, pathsOf, setOf } from '../fieldpath/field-set.ts';
import type { Managers } from '../fieldpath/managers.ts';
import { fieldPath } from '../fieldpath/path.ts';
import { reconcile } from '../merge/reconcile.ts';
import { compareStrings } from '../value/compare.ts';
import type { ValueMap } from '../value/value.ts';
import { type Endpoint, versionsOf } from './endpoint.ts';
import type { Conflict } from './write-trace.ts';

/** Entries by owner, which is how the merge engine knows them. */
export type Ledger = ReadonlyMap<string, Entry>;

/** Of two entries for one owner, the later in the list counts. */
export function ledgerOf(entries: readonly Entry[], idOf: (owner: Owner) => string = ownerId): Map<string, Entry> {
  return new Map(entries.map((entry) => [idOf(entry), entry]));
}

export function managersOf(ledger: Ledger): Managers {
  return new Map(
    [...ledger].map(([id, { fields, apiVersion, operation }]) => [
      id,
      { fields, apiVersion, applied: operation === 'Apply' },
    ]),
  );
}

/** The entries after a write. `writer` stands in for the entry that the ledger had under `writerId`. */
export function entriesAfter(managers: Managers, ledger: Ledger, writerId: string, writer: Owner): Entry[] {
  return [...managers].map(([id, { fields }]) => {
    if (id === writerId) return { ...writer, fields };
    const entry = ledger.get(id) as Entry;
    return entry.fields === fields ? entry : { ...entry, fields };
  });
}

/** In the order of the server's message. */
export function listConflicts(conflicts: ReadonlyMap<string, FieldSet>, ledger: Ledger): Conflict[] {
  return [...conflicts.keys()].sort(compareStrings).flatMap((id) => {
    const { fields: _, ...owner } = ledger.get(id) as Entry;
    return pathsOf(conflicts.get(id)).map((path) => ({ owner, path }));
  });
}

const UNTRACKED_METADATA = [
  'name',
  'namespace',
  'creationTimestamp',
  'selfLink',
  'uid',
  'clusterName',
  'generation',
  'managedFields',
  'resourceVersion',
];

/** What names the object, and what the server keeps for itself: nobody owns these. */
export const UNTRACKED: FieldSet = setOf([
  ...['apiVersion', 'kind', 'metadata'].map((name) => fieldPath(name)),
  ...UNTRACKED_METADATA.map((name) => fieldPath('metadata', name)),
]);

export function withoutUntracked(fields: FieldSet): FieldSet {
  return difference(fields, UNTRACKED);
}

/** The owners as a write sees them: those of versions that are gone are dropped, and the rest fit today's schema. */
export function currentLedger(endpoint: Endpoint, live: ValueMap, entries: readonly Entry[]): Ledger {
  const versions = versionsOf(endpoint);
  const ledger = ledgerOf(entries);
  for (const [id, entry] of ledger) {
    if (!endpoint.resource.versions.has(entry.apiVersion)) {
      // A custom resource keeps such an entry, and can no longer be applied to.
      if (endpoint.resource.origin === 'crd') {
        throw refusalAt('managed-fields', [], `request to convert CR to an invalid group/version: ${entry.apiVersion}`);
      }
      ledger.delete(id);
      continue;
    }
    // The write fails if the live object does not fit an owner's version.
    versions.convert(live, entry.apiVersion, '');
    const fields = reconcile(versions.typeOf(entry.apiVersion), entry.fields);
    if (fields !== entry.fields) ledger.set(id, { ...entry, fields });
  }
  return ledger;
}
