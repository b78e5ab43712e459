import { groupVersionKind } from '../cluster/identity.ts';
import { type Entry, MANAGED_FIELDS, type Owner, ownerId } from '../cluster/managed-fields.ts';
import { Refusal, refusalAt } from '../cluster/refusal.ts';
import type { ResourceVersion } from '../cluster/resource.ts';
import { apply } from '../merge/apply.ts';
import { describeFaults, validate } from '../merge/validate.ts';
import { equal } from '../value/compare.ts';
import { getIn, stringIn } from '../value/nested.ts';
import { isList, isMap, type Value, type ValueMap } from '../value/value.ts';
import { type Endpoint, hasOlderMerge, versionsOf, wordUnreadable } from './endpoint.ts';
import { KUBECTL, refreshLastApplied, unexcusedConflicts } from './last-applied.ts';
import {
  currentLedger,
  entriesAfter,
  type Ledger,
  ledgerOf,
  listConflicts,
  liveOf,
  managersOf,
  trackUpdate,
  withoutUntracked,
} from './ledger.ts';
import type { Conflict, Notes, Owned, Proposal, Request } from './write-trace.ts';

/** A server-side apply up to storage (managedfields/internal/structuredmerge.go). Defaults come after conflicts. */
export function proposeApply(endpoint: Endpoint, current: Owned | undefined, request: Request, notes: Notes): Proposal {
  const { version } = endpoint;
  const { manager, force, time } = request;
  const merge = blockedMerge(endpoint, current, request) ?? mergeManifest(endpoint, current, request, notes);
  const { manifest, live, entries, ledger, writer, applied } = merge;
  const id = ownerId(writer);
  notes.stages.entries = [...ledger.values()];
  notes.stages.overlaid = applied.overlaid;
  notes.stages.requested = applied.pruned;
  notes.conflicts = merge.conflicts;
  const blockedBy = force
    ? []
    : manager === KUBECTL
      ? unexcusedConflicts(notes.conflicts, version, live)
      : notes.conflicts;
  if (blockedBy.length > 0) {
    if (current) blockedMerges.set(current.entries, { merge, version, request });
    notes.conflicts = blockedBy;
    return { blockedBy };
  }

  const changed = !equal(live, applied.pruned);
  const pruned = applied.pruned as ValueMap;
  const decoded = changed
    ? wordUnreadable('apply', pruned, () => (version.decodeMerged ?? version.decode)(pruned))
    : live;
  const object = manager === KUBECTL ? refreshLastApplied(decoded, manifest, endpoint.cluster.minor) : decoded;
  notes.stages.decoded = object;
  const managers = new Map(applied.settle());
  const claim = managers.get(id);
  const fields = withoutUntracked(claim?.fields);
  if (claim && fields) managers.set(id, { ...claim, fields });
  else managers.delete(id);
  return {
    object,
    entries: entriesAfter(managers, ledger, id, { ...writer, time: changed ? time : ledgerOf(entries).get(id)?.time }),
  };
}

/** The part of an apply on which force has no bearing. */
interface ManifestMerge {
  manifest: ValueMap;
  live: ValueMap;
  entries: readonly Entry[];
  ledger: Ledger;
  writer: Owner;
  applied: ReturnType<typeof apply>;
  conflicts: readonly Conflict[];
}

function mergeManifest(endpoint: Endpoint, current: Owned | undefined, request: Request, notes: Notes): ManifestMerge {
  const { version, subresource } = endpoint;
  const entries = current ? knownEntries(endpoint, current, request.time) : [];
  const manifest = checkedManifest(endpoint, request);
  const live = liveOf(endpoint, current);
  checkFit(endpoint, live, 'live');
  const ledger = currentLedger(endpoint, live, entries);
  // The merge itself may be refused.
  notes.stages.entries = [...ledger.values()];
  const writer: Owner = { manager: request.manager, operation: 'Apply', apiVersion: version.apiVersion, subresource };
  const applied = apply(versionsOf(endpoint), {
    live,
    manifest,
    managers: managersOf(ledger),
    manager: ownerId(writer),
  });
  return { manifest, live, entries, ledger, writer, applied, conflicts: listConflicts(applied.conflicts, ledger) };
}

// A conflict is nearly always followed by the same request with force. The key is the entries that it met.
const blockedMerges = new WeakMap<
  readonly Entry[],
  { merge: ManifestMerge; version: ResourceVersion; request: Request }
>();

function blockedMerge({ version }: Endpoint, current: Owned | undefined, request: Request): ManifestMerge | undefined {
  const last = current && blockedMerges.get(current.entries);
  const isSame =
    last?.version === version &&
    last.merge.live === current?.object &&
    (['manager', 'subresource', 'time', 'body'] as const).every((key) => equal(last.request[key], request[key]));
  return isSame ? last.merge : undefined;
}

/** On an object without owners, `before-first-apply` gets every field (skipnonapplied.go). */
function knownEntries(endpoint: Endpoint, { object, entries }: Owned, time: string): readonly Entry[] {
  if (entries.length > 0) return entries;
  checkFit(endpoint, object, 'unowned');
  return trackUpdate(endpoint, {
    live: endpoint.version.empty,
    updated: object,
    entries,
    manager: 'before-first-apply',
    time,
  });
}

function checkedManifest(endpoint: Endpoint, { body, manager }: Request): ValueMap {
  if (!manager)
    throw new Refusal(
      'PatchOptions.meta.k8s.io "" is invalid: fieldManager: Required value: is required for apply patch',
    );
  if (!isMap(body)) throw refusalAt('wrong-type', [], 'error decoding YAML: the manifest is not a map');
  if (body.apiVersion !== endpoint.version.apiVersion || body.kind !== endpoint.resource.kind) {
    throw refusalAt('other', ['kind'], `invalid object type: ${groupVersionKind(body)}`);
  }
  if (isList(getIn(body, MANAGED_FIELDS)))
    throw refusalAt('managed-fields', MANAGED_FIELDS, 'metadata.managedFields must be nil');
  checkFit(endpoint, body, 'patch');
  return body;
}

const MISFITS = {
  patch: (named: string): string => `failed to create typed patch object (${named})`,
  live: (named: string): string => `failed to create typed live object (${named})`,
  unowned: (named: string): string =>
    `failed to create manager for existing fields: failed to convert new object (${named}) to smd typed`,
};

function checkFit(endpoint: Endpoint, object: Value, role: keyof typeof MISFITS): void {
  const faults = validate(endpoint.version.type, object, {
    allowDuplicates: role !== 'patch',
    olderMerge: hasOlderMerge(endpoint),
  });
  if (faults.length === 0) return;
  const [namespace = '', name = ''] = ['namespace', 'name'].map((key) => stringIn(object, 'metadata', key));
  throw new Refusal(
    `${MISFITS[role](`${namespace}/${name}; ${groupVersionKind(object)}`)}: ${describeFaults(faults)}`,
    faults.map((fault) => ({ ...fault, within: role === 'patch' ? 'body' : 'result' })),
  );
}
