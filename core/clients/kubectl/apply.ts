import { ownerId, withManagedFields, writeEntries } from '../../cluster/managed-fields.ts';
import { refusalAt } from '../../cluster/refusal.ts';
import { withMetadata } from '../../cluster/system-metadata.ts';
import { threeWayMergePatch, withoutNulls } from '../../patch/merge-patch.ts';
import { PatchError } from '../../patch/patched-object.ts';
import { threeWayStrategicPatch } from '../../patch/three-way-strategic.ts';
import { type Endpoint, readAs } from '../../server/endpoint.ts';
import {
  KUBECTL,
  LAST_APPLIED,
  lastAppliedOf,
  lastAppliedText,
  withPlainAnnotations,
} from '../../server/last-applied.ts';
import { findEndpoint } from '../../server/serve.ts';
import type { Request, Verb } from '../../server/write-trace.ts';
import { getIn, stringIn, withIn } from '../../value/nested.ts';
import { isEmptyMap, type ValueMap } from '../../value/value.ts';
import { type Exchange, type Invocation, loadManifest, send, sendMain } from '../exchange.ts';
import { migrateOwnership, ownersOfLastApplied } from '../migrate-ownership.ts';

/** `kubectl apply`: a create, or a three-way patch. Follows `Patcher.patchSimple` in kubectl's pkg/cmd/apply. */
export function clientSideApply(exchange: Exchange, invocation: Invocation): void {
  if (invocation.subresource) throw refusalAt('other', [], '--subresource only works with --server-side');
  const endpoint = findEndpoint(exchange.resource, invocation, exchange.cluster);
  const loaded = loadManifest(exchange.resource, invocation.body, invocation.namespace);
  const plain = withPlainAnnotations(loaded, {});
  const manifest = withIn(plain, LAST_APPLIED, lastAppliedText(plain));
  const request = { ...invocation, force: false, strict: true };
  if (!exchange.stored) {
    sendMain(exchange, {
      ...request,
      verb: 'create',
      body: withMetadata(withoutNulls(manifest) as ValueMap, { resourceVersion: undefined }),
    });
    return;
  }
  const { persisted, object, entries } = exchange.stored;
  const live = withManagedFields(readAs(endpoint, persisted ?? (object as ValueMap)), entries);
  try {
    const patch = workOutPatch(endpoint, manifest, live);
    if (!isEmptyMap(patch.body)) sendMain(exchange, { ...request, ...patch });
  } catch (error) {
    throw error instanceof PatchError ? refusalAt('patch', [], `error when creating patch: ${error.message}`) : error;
  }
}

/** Built-in groups whose Go types kubectl lacks. Where a strategic patch cannot be made, they get a merge patch. */
const FOREIGN_GROUPS = ['apiextensions.k8s.io', 'apiregistration.k8s.io'];

function workOutPatch(
  { resource, version }: Endpoint,
  manifest: ValueMap,
  live: ValueMap,
): { verb: Verb; body: ValueMap } {
  const last = stringIn(live, ...LAST_APPLIED) ? lastAppliedOf(live) : {};
  try {
    if (resource.origin === 'built-in') {
      if (!last) throw new PatchError('invalid JSON document');
      return { verb: 'strategic-patch', body: threeWayStrategicPatch(version.type, last, manifest, live) };
    }
  } catch (error) {
    if (!(error instanceof PatchError && FOREIGN_GROUPS.includes(resource.group))) throw error;
  }
  if (!last) throw new PatchError('Invalid JSON Document');
  return { verb: 'merge-patch', body: threeWayMergePatch(last, manifest, live) };
}

/**
 * `kubectl apply --server-side`: an apply, and then, if client-side apply owned fields, a takeover of those and a second
 * apply, which prunes the ones that the manifest lacks. Only the first request can make the command fail.
 * Follows `applyOneObject` in kubectl's pkg/cmd/apply/apply.go.
 */
export function serverSideApply(exchange: Exchange, invocation: Invocation): void {
  const manifest = loadManifest(exchange.resource, invocation.body, invocation.namespace);
  const apply: Request = { ...invocation, verb: 'apply', body: manifest };
  if (!sendMain(exchange, apply) || !keepLastApplied(exchange, apply, manifest)) return;

  const entries = exchange.stored?.entries ?? [];
  const migrated = ownersOfLastApplied(entries, 'Update').reduce(
    (result, { manager }) => migrateOwnership(result, manager, invocation.manager),
    entries,
  );
  if (migrated === entries) return;
  const body = [
    { op: 'replace', path: '/metadata/managedFields', value: writeEntries(migrated).map((entry) => ({ ...entry })) },
  ];
  if (!send(exchange, { ...apply, verb: 'json-patch', force: false, body })) return;
  const remaining = new Set(migrated.map(ownerId));
  exchange.takenOver = entries.filter((entry) => !remaining.has(ownerId(entry)));
  send(exchange, apply);
}

/** The second apply would prune the annotation, so a manager of its own claims it first. */
function keepLastApplied(exchange: Exchange, apply: Request, { apiVersion = null, kind = null }: ValueMap): boolean {
  const { object, entries = [] } = exchange.stored ?? {};
  const annotation = getIn(object, LAST_APPLIED);
  if (apply.manager !== KUBECTL || annotation === undefined || ownersOfLastApplied(entries, 'Apply').length > 0)
    return true;
  const named = { apiVersion, kind, metadata: { name: getIn(object, ['metadata', 'name']) ?? null } };
  return send(exchange, {
    ...apply,
    manager: 'kubectl-last-applied',
    force: false,
    body: withIn(named, LAST_APPLIED, annotation),
  });
}
