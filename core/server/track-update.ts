import { type Entry, type Owner, ownerId, secondsOf } from '../cluster/managed-fields.ts';
import { Refusal } from '../cluster/refusal.ts';
import { union } from '../fieldpath/field-set.ts';
import { update, type Versions } from '../merge/apply.ts';
import { validate } from '../merge/validate.ts';
import { compareStrings } from '../value/compare.ts';
import type { ValueMap } from '../value/value.ts';
import { type Endpoint, versionsOf } from './endpoint.ts';
import { currentLedger, entriesAfter, ledgerOf, managersOf, withoutUntracked } from './ledger.ts';

export interface TrackedUpdate {
  live: ValueMap;
  updated: ValueMap;
  entries: readonly Entry[];
  manager: string;
  time: string;
}

/** The owners after any write but an apply. Where it cannot work them out, the server forgets them all and goes on. */
export function trackUpdate(endpoint: Endpoint, write: TrackedUpdate): readonly Entry[] {
  const fits = (object: ValueMap): boolean =>
    validate(endpoint.version.type, object, { allowDuplicates: true }).length === 0;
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

/** Past ten updaters, the oldest are folded into one `ancient-changes` entry for each API version. */
export function capUpdaters(entries: readonly Entry[]): readonly Entry[] {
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
