// A sync. Follows Argo CD's util/argo/resource_tracking.go, and `applyObject` in its gitops-engine/pkg/sync.

import { identify } from '../../cluster/identity.ts';
import { refusalAt } from '../../cluster/refusal.ts';
import { equal } from '../../value/compare.ts';
import { stringIn } from '../../value/nested.ts';
import type { Value, ValueMap } from '../../value/value.ts';
import {
  annotation,
  create,
  deleteFirst,
  type Exchange,
  getLive,
  type Invocation,
  listedIn,
  loadManifest,
  recordSent,
  type StepRequest,
  sendMain,
  UNKNOWN_NAME,
  withGeneratedName,
  withMarker,
} from '../exchange.ts';
import { INSTANCE } from '../helm/chart.ts';
import { clientSideApply, serverSideApply } from '../kubectl/requests.ts';
import { migrateOwnership, takeOverFirst } from '../migrate-ownership.ts';
import { OPS } from '../ops.ts';
import { applicationOf, argoCd, hookOf, SYNC_OPTIONS, serverSideOption, TRACKING_ID } from './client.ts';

const INSTALLATION_ID = annotation('argocd.argoproj.io/installation-id');
/** What the server calls Argo CD where a request names no manager. */
const PROGRAM = 'argocd-application-controller';

export function sync(exchange: Exchange, invocation: Invocation, byDefault: boolean): void {
  const given = invocation.request;
  const written = loadManifest(exchange.resource, withGeneratedName(exchange, given.body), given.namespace);
  const live = getLive(exchange, given);
  const manifest = withTracking(exchange, invocation, written, live);
  recordSent(exchange, given.body, manifest);
  const hook = hookOf(written);
  if (hook) exchange.course.isHook = true;
  if (hook === 'recreated')
    deleteFirst(exchange, 'It is a hook, which Argo CD deletes and creates again on each sync.');

  const request = { ...given, body: manifest };
  const options = [manifest, live].flatMap((object) => listedIn(object, SYNC_OPTIONS));
  const recreates = options.includes('Force=true');
  const serverSide = serverSideOption(manifest) ?? byDefault;
  const migrate = serverSide && !options.includes('ClientSideApplyMigration=false');
  const from = OPS['kubectl-apply'].manager;
  if (migrate && !takeOverFirst(exchange, request, (entries) => migrateOwnership(entries, from, request.manager)))
    return;

  if (options.includes('Replace=true')) replace(exchange, { ...request, manager: PROGRAM }, manifest, recreates);
  else if (!serverSide) applyClientSide(exchange, request, live, recreates);
  else if (recreates) throw refusalAt('other', SYNC_OPTIONS, '--force cannot be used with --server-side');
  else serverSideApply(exchange, { ...request, force: true });
}

/** Tracks the object as the live one shows that this installation does, and otherwise by the annotation. */
function withTracking(exchange: Exchange, { request, partOf }: Invocation, written: ValueMap, live?: Value): ValueMap {
  const { group = '', kind = '', name = '', namespace = '' } = identify(written) ?? {};
  const isTracked = stringIn(live, ...TRACKING_ID) !== undefined;
  const isSynced = exchange.stored?.entries.some(({ manager }) => argoCd.managers.test(manager));
  const own = isTracked || isSynced ? applicationOf(live) : undefined;
  const application = partOf?.name ?? own?.name;
  if (own && !isTracked) return withMarker(written, INSTANCE, application ?? own.name);
  if (kind === 'CustomResourceDefinition' && !isTracked) return written;

  if (application === undefined) exchange.course.unknowns.push({ location: TRACKING_ID, reason: 'tool-setting' });
  const place = namespace || (own?.namespace ?? partOf?.namespace ?? request.namespace);
  let manifest = withMarker(written, TRACKING_ID, `${application ?? UNKNOWN_NAME}:${group}/${kind}:${place}/${name}`);
  const installation = stringIn(live, ...INSTALLATION_ID);
  if (installation) manifest = withMarker(manifest, INSTALLATION_ID, installation);
  // The tracking method `annotation+label`.
  return own && own.name === stringIn(live, ...INSTANCE) ? withMarker(manifest, INSTANCE, own.name) : manifest;
}

/** `kubectl replace`, which with `Force=true` deletes and creates. CRDs and Namespaces are never deleted for it. */
function replace(exchange: Exchange, request: StepRequest, manifest: ValueMap, recreates: boolean): void {
  if (recreates && manifest.kind !== 'CustomResourceDefinition' && manifest.kind !== 'Namespace')
    deleteFirst(
      exchange,
      'With `Replace=true` and `Force=true`, Argo CD deletes it and creates it again on each sync.',
    );
  if (exchange.stored) sendMain(exchange, { ...request, verb: 'update', force: false });
  else create(exchange, request, manifest);
}

function applyClientSide(
  exchange: Exchange,
  request: StepRequest,
  live: ValueMap | undefined,
  recreates: boolean,
): void {
  // `kubectl auth reconcile` runs first for the kinds of RBAC.
  const role = (binding: Value | undefined): Value =>
    ['kind', 'name'].map((key) => stringIn(binding, 'roleRef', key) ?? null);
  if (exchange.resource.group === 'rbac.authorization.k8s.io' && !equal(role(live), role(request.body)))
    deleteFirst(exchange, 'Its `roleRef` cannot change, so Argo CD deletes the binding and creates it again.');
  clientSideApply(exchange, request);
  if (!recreates || exchange.course.main?.outcome.kind !== 'rejected' || !exchange.stored) return;
  deleteFirst(exchange, 'The server refuses the patch, so with `Force=true` Argo CD deletes it and creates it again.');
  clientSideApply(exchange, request);
}
