// Follows `applyOneObject` and `Patcher` in kubectl's pkg/cmd/apply.

import { withManagedFields } from '../../cluster/managed-fields.ts';
import { refusalAt } from '../../cluster/refusal.ts';
import { threeWayMergePatch, withoutNulls } from '../../patch/merge-patch.ts';
import { PatchError } from '../../patch/patched-object.ts';
import { threeWayStrategicPatch } from '../../patch/three-way-strategic.ts';
import type { Endpoint } from '../../server/endpoint.ts';
import {
  KUBECTL,
  LAST_APPLIED,
  lastAppliedOf,
  lastAppliedText,
  withPlainAnnotations,
} from '../../server/last-applied.ts';
import type { Request, Verb } from '../../server/write-trace.ts';
import { getIn, stringIn, withIn } from '../../value/nested.ts';
import { isEmptyMap, type ValueMap } from '../../value/value.ts';
import {
  create,
  type Exchange,
  endpointOf,
  getLive,
  type Invocation,
  loadManifest,
  type StepRequest,
  send,
  sendMain,
} from '../exchange.ts';
import { migrateOwnership, ownersOfLastApplied, takeOver } from '../migrate-ownership.ts';

export function apply(exchange: Exchange, { request }: Invocation, serverSide: boolean): void {
  if (serverSide) serverSideApply(exchange, request);
  else clientSideApply(exchange, { ...request, strict: true });
}

/** `kubectl apply`: a create, or a patch worked out from the manifest, the last one and the live object. */
export function clientSideApply(exchange: Exchange, request: StepRequest): void {
  if (request.subresource) throw refusalAt('other', [], '--subresource only works with --server-side');
  const endpoint = endpointOf(exchange, request);
  // kubectl is taken to be of the cluster's version.
  const { minor } = exchange.cluster;
  const plain = withPlainAnnotations(loadManifest(exchange.resource, request.body, request.namespace), {}, minor);
  const manifest = withIn(plain, LAST_APPLIED, lastAppliedText(plain));
  const live = getLive(exchange, request);
  if (!live) create(exchange, request, minor < 31 ? manifest : (withoutNulls(manifest) as ValueMap));
  else sendPatch(exchange, request, live, (current) => workOutPatch(endpoint, manifest, current));
}

/** Sends a patch that is worked out from the live object with its entries, unless it is empty. */
export function sendPatch(
  exchange: Exchange,
  request: StepRequest,
  live: ValueMap,
  workOut: (current: ValueMap) => { verb: Verb; body: ValueMap },
  failure = 'error when creating patch',
): void {
  try {
    const patch = workOut(withManagedFields(live, exchange.stored?.entries ?? []));
    if (!isEmptyMap(patch.body)) sendMain(exchange, { ...request, ...patch, force: false });
  } catch (error) {
    throw error instanceof PatchError ? refusalAt('patch', [], `${failure}: ${error.message}`) : error;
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
 */
export function serverSideApply(exchange: Exchange, request: StepRequest): void {
  const manifest = loadManifest(exchange.resource, request.body, request.namespace);
  const apply: Request = { ...request, verb: 'apply', body: manifest };
  if (!sendMain(exchange, apply) || !keepLastApplied(exchange, apply, manifest)) return;
  const migrated = takeOver(exchange, request, (entries) =>
    ownersOfLastApplied(entries, 'Update').reduce(
      (result, { manager }) => migrateOwnership(result, manager, request.manager),
      entries,
    ),
  );
  if (migrated) send(exchange, apply);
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
