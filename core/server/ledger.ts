import { type Entry, type Owner, ownerId, secondsOf } from '../cluster/managed-fields.ts';
import { Refusal } from '../cluster/refusal.ts';
import { difference, type FieldSet, hasPath, pathsOf, setOf, union } from '../fieldpath/field-set.ts';
import type { Managers } from '../fieldpath/managers.ts';
import { fieldPath } from '../fieldpath/path.ts';
import { update, type Versions } from '../merge/apply.ts';
import { reconcile } from '../merge/reconcile.ts';
import { validate } from '../merge/validate.ts';
import { compareStrings } from '../value/compare.ts';
import type { ValueMap } from '../value/value.ts';
import { type Endpoint, hasOlderMerge, versionsOf } from './endpoint.ts';
import type { Conflict, Owned } from './write-trace.ts';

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

/** Nobody owns the fields that name an object, or that the server sets itself (stripmeta.go). */
export const UNTRACKED: FieldSet = setOf([
  ...['apiVersion', 'kind', 'metadata'].map((name) => fieldPath(name)),
  ...UNTRACKED_METADATA.map((name) => fieldPath('metadata', name)),
]);

export function withoutUntracked(fields: FieldSet): FieldSet {
  return difference(fields, UNTRACKED);
}

/** The object as a write sees it: with what no reader is shown, as far as its owners tell. */
export function liveOf({ version }: Endpoint, current: Owned | undefined): ValueMap {
  if (!current) return version.empty;
  const isOwned = (...names: string[]): boolean =>
    current.entries.some(({ fields }) => hasPath(fields, fieldPath(...names)));
  return version.withHidden?.(current.object, isOwned) ?? current.object;
}

/** The owners as a write sees them: those of versions that are gone are dropped, and the rest fit today's schema. */
export function currentLedger(endpoint: Endpoint, live: ValueMap, entries: readonly Entry[]): Ledger {
  const versions = versionsOf(endpoint);
  const ledger = ledgerOf(entries);
  for (const [id, entry] of ledger) {
    if (!endpoint.resource.versions.has(entry.apiVersion)) {
      // A custom resource keeps such an entry, and can no longer be applied to.
      if (endpoint.resource.origin === 'crd') {
        const { apiVersion } = entry;
        const message = `request to convert CR to an invalid group/version: ${apiVersion}`;
        throw new Refusal(message, [{ code: 'old-version', apiVersion, message, within: 'body', location: [] }]);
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

interface TrackedUpdate {
  live: ValueMap;
  updated: ValueMap;
  entries: readonly Entry[];
  manager: string;
  time: string;
}

/** The owners after any write but an apply. Where it cannot work them out, the server forgets them all and goes on. */
export function trackUpdate(endpoint: Endpoint, write: TrackedUpdate): readonly Entry[] {
  const fits = (object: ValueMap): boolean =>
    validate(endpoint.version.type, object, { allowDuplicates: true, olderMerge: hasOlderMerge(endpoint) }).length ===
    0;
  try {
    return fits(write.live) && fits(write.updated) ? capUpdaters(recordUpdate(endpoint, write)) : [];
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}

function recordUpdate(endpoint: Endpoint, { live, updated, entries, manager, time }: TrackedUpdate): Entry[] {
  const { subresource, version } = endpoint;
  const writer: Owner = {
    manager: manager || 'unknown',
    operation: 'Update',
    apiVersion: version.apiVersion,
    subresource,
  };
  const id = ownerId(writer);
  const ledger = currentLedger(endpoint, live, entries);
  const base = versionsOf(endpoint);
  const versions: Versions = {
    ...base,
    tracked: (fields, apiVersion) => withoutUntracked(base.tracked(fields, apiVersion)),
  };
  const { managers, taken } = update(versions, { live, updated, managers: managersOf(ledger), manager: id });
  return entriesAfter(managers, ledger, id, { ...writer, time: taken ? time : ledger.get(id)?.time });
}

const MAX_UPDATERS = 10;

/** Past ten updaters, the oldest are folded into one `ancient-changes` entry for each API version (capmanagers.go). */
function capUpdaters(entries: readonly Entry[]): readonly Entry[] {
  const updaters = entries.filter((entry) => entry.operation === 'Update');
  let excess = updaters.length - MAX_UPDATERS;
  if (excess <= 0) return entries;
  updaters.sort((left, right) => secondsOf(left) - secondsOf(right) || compareStrings(ownerId(left), ownerId(right)));
  const ledger = ledgerOf(entries);
  const oldestByVersion = new Map<string, Entry>();
  for (const entry of updaters) {
    if (excess === 0) break;
    const oldest = oldestByVersion.get(entry.apiVersion);
    if (!oldest) {
      oldestByVersion.set(entry.apiVersion, entry);
      continue;
    }
    const ancient: Owner = {
      manager: 'ancient-changes',
      operation: 'Update',
      apiVersion: entry.apiVersion,
      time: entry.time,
    };
    const base = ledger.get(ownerId(ancient)) ?? oldest;
    ledger.delete(ownerId(base));
    ledger.set(ownerId(ancient), { ...ancient, fields: union(base.fields, entry.fields) });
    ledger.delete(ownerId(entry));
    excess--;
  }
  return [...ledger.values()];
}
