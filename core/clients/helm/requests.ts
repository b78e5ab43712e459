// `helm upgrade`. Follows Helm's pkg/action (upgrade.go, validate.go, hooks.go) and pkg/kube/client.go.

import { type Entry, secondsOf } from '../../cluster/managed-fields.ts';
import { type Cause, Refusal } from '../../cluster/refusal.ts';
import { union } from '../../fieldpath/field-set.ts';
import { twoWayMergePatch } from '../../patch/merge-patch.ts';
import { threeWayStrategicPatch } from '../../patch/three-way-strategic.ts';
import { goQuote } from '../../value/go-format.ts';
import { stringIn } from '../../value/nested.ts';
import { isMap, type Value, type ValueMap } from '../../value/value.ts';
import {
  create,
  deleteFirst,
  type Exchange,
  endpointOf,
  getLive,
  type Invocation,
  listedIn,
  loadManifest,
  recordSent,
  type StepRequest,
  sendMain,
  withGeneratedName,
  withMarker,
  withSetting,
} from '../exchange.ts';
import { guessPrevious, markUnknown } from '../guess-previous.ts';
import { sendPatch } from '../kubectl/requests.ts';
import { isEntryOf, migrateOwnership, takeOverFirst } from '../migrate-ownership.ts';
import {
  HELM_CONTROLLER,
  HOOK,
  HOOK_DELETE_POLICY,
  helmReleaseOf,
  MANAGED_BY,
  ORIGIN_NAME,
  ORIGIN_NAMESPACE,
  RELEASE_NAME,
  RELEASE_NAMESPACE,
} from './chart.ts';

export function upgrade(exchange: Exchange, invocation: Invocation, serverSide: boolean): void {
  const { request } = invocation;
  const written = loadManifest(exchange.resource, withGeneratedName(exchange, request.body), request.namespace);
  if (stringIn(written, ...HOOK) === undefined) update(exchange, invocation, written, serverSide);
  else runHook(exchange, request, written, serverSide);
}

function update(exchange: Exchange, invocation: Invocation, written: ValueMap, serverSide: boolean): void {
  const { request } = invocation;
  const live = getLive(exchange, request);
  const manifest = withHelmMetadata(exchange, invocation, written, live);
  recordSent(exchange, request.body, manifest);
  const previous = deployedManifest(exchange, invocation, live);
  // Flux's controller adopts whatever is there, and forces.
  const byFlux = request.manager === HELM_CONTROLLER;
  const isNew = previous === null || (isMap(previous) && previous.apiVersion !== manifest.apiVersion);
  if (live && isNew && !byFlux) checkOwnership(live, manifest);

  if (serverSide) {
    const migrate = (entries: readonly Entry[]): readonly Entry[] =>
      wasClientSide(entries, request.manager) ? migrateOwnership(entries, request.manager, request.manager) : entries;
    if (takeOverFirst(exchange, request, migrate))
      sendMain(exchange, { ...request, verb: 'apply', force: request.force || byFlux, body: manifest });
  } else if (live) patch(exchange, request, previous, manifest, live);
  else create(exchange, request, manifest);
}

function withHelmMetadata(
  exchange: Exchange,
  { request, partOf }: Invocation,
  written: ValueMap,
  live?: Value,
): ValueMap {
  const own = helmReleaseOf(live);
  const name = partOf?.name ?? own?.name;
  const namespace = partOf?.namespace ?? own?.namespace ?? request.namespace;
  let manifest = withMarker(written, MANAGED_BY, 'Helm');
  manifest = withMarker(withSetting(exchange, manifest, RELEASE_NAME, name), RELEASE_NAMESPACE, namespace);
  if (request.manager !== HELM_CONTROLLER) return manifest;
  for (const marker of [ORIGIN_NAME, ORIGIN_NAMESPACE])
    manifest = withSetting(exchange, manifest, marker, stringIn(live, ...marker));
  return manifest;
}

/**
 * The object's manifest in the deployed revision: null if it has none there, and undefined if it has one that was not
 * given. Without that record, an object is in the Helm release if Helm has written or marked it, and not for another.
 */
function deployedManifest(
  { stored }: Exchange,
  { request, previous, partOf }: Invocation,
  live?: Value,
): Value | undefined {
  if (previous !== undefined || !stored) return previous;
  const own = helmReleaseOf(live);
  const isAnothers =
    own &&
    partOf &&
    (own.name !== partOf.name || (own.namespace && partOf.namespace && own.namespace !== partOf.namespace));
  const isMarked = own?.namespace !== undefined && stringIn(live, ...MANAGED_BY) === 'Helm';
  const wasWritten = stored.entries.some(({ manager }) => manager === request.manager);
  return (isMarked || wasWritten) && !isAnothers ? undefined : null;
}

/** An object that is new to the Helm release must already be marked as the Helm release's. */
function checkOwnership(live: ValueMap, manifest: ValueMap): void {
  const causes = [MANAGED_BY, RELEASE_NAME, RELEASE_NAMESPACE].flatMap((location): Cause[] => {
    const [actual, wanted = ''] = [live, manifest].map((object) => stringIn(object, ...location));
    if (actual === wanted) return [];
    const key = goQuote(location[2]);
    const problem =
      actual === undefined
        ? `missing key ${key}: must be set to ${goQuote(wanted)}`
        : `key ${key} must equal ${goQuote(wanted)}: current value is ${goQuote(actual)}`;
    const message = `${location === MANAGED_BY ? 'label' : 'annotation'} validation error: ${problem}`;
    return [{ code: 'not-in-release', message, within: 'result', location }];
  });
  if (causes.length === 0) return;
  const [name, namespace] = ['name', 'namespace'].map((key) => goQuote(stringIn(live, 'metadata', key) ?? ''));
  throw new Refusal(
    `${live.kind} ${name} in namespace ${namespace} exists and cannot be imported into the current release: ` +
      `invalid ownership metadata; ${causes.map(({ message }) => message).join('; ')}`,
    causes,
  );
}

/** Helm takes over its own updates only when the deployed revision was client-side. */
function wasClientSide(entries: readonly Entry[], manager: string): boolean {
  const applied = entries.find(isEntryOf(manager, 'Apply'));
  if (!applied) return true;
  // Flux's controller corrects drift by updates, in either mode.
  if (manager === HELM_CONTROLLER) return false;
  return entries.filter(isEntryOf(manager, 'Update')).some((entry) => secondsOf(entry) >= secondsOf(applied));
}

/** A three-way strategic patch for the kinds whose Go types Helm has, and otherwise the change between two manifests. */
function patch(
  exchange: Exchange,
  request: StepRequest,
  deployed: Value | undefined,
  manifest: ValueMap,
  live: ValueMap,
): void {
  const { resource, version } = endpointOf(exchange, request);
  const isTyped = resource.origin === 'built-in' && resource.group !== 'apiregistration.k8s.io';
  const guess = deployed === undefined ? guessPrevious(exchange, request, manifest, live) : undefined;
  // An object that is adopted is compared with its own new manifest.
  const previous = isMap(deployed)
    ? loadManifest(resource, deployed, request.namespace)
    : (guess?.previous ?? manifest);
  sendPatch(
    exchange,
    request,
    live,
    (current) =>
      isTyped
        ? { verb: 'strategic-patch', body: threeWayStrategicPatch(version.type, previous, manifest, current) }
        : { verb: 'merge-patch', body: twoWayMergePatch(previous, manifest) },
    'failed to create patch',
  );
  const doubtful = isTyped ? guess?.foreign : union(guess?.foreign, guess?.drifted);
  markUnknown(exchange, version.type, doubtful, 'previous-manifest');
}

/** A hook is no part of the Helm release, so it gets none of Helm's metadata. It is created anew each time it runs. */
function runHook(exchange: Exchange, request: StepRequest, manifest: ValueMap, serverSide: boolean): void {
  exchange.course.isHook = true;
  const policies = listedIn(manifest, HOOK_DELETE_POLICY).map((policy) => policy.toLowerCase());
  if (
    (policies.length === 0 || policies.includes('before-hook-creation')) &&
    manifest.kind !== 'CustomResourceDefinition'
  )
    deleteFirst(exchange, 'It is a hook, which Helm deletes and creates again on each upgrade.');
  if (serverSide) sendMain(exchange, { ...request, verb: 'apply', force: false, body: manifest });
  else create(exchange, request, manifest);
}
