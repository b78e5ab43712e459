// Pulumi's default, server-side mode. Follows pkg/await/await.go and pkg/provider/diff.go in pulumi-kubernetes.

import { Refusal } from '../../cluster/refusal.ts';
import { equal } from '../../value/compare.ts';
import { getIn, stringIn } from '../../value/nested.ts';
import { isMap, type Value, type ValueMap } from '../../value/value.ts';
import {
  annotation,
  create,
  deleteFirst,
  type Exchange,
  endpointOf,
  getLive,
  type Invocation,
  loadManifest,
  recordSent,
  type StepRequest,
  sendMain,
  withMarker,
} from '../exchange.ts';
import { guessPrevious } from '../guess-previous.ts';
import { absorbManualEdits, takeOverFirst } from '../migrate-ownership.ts';
import { OPS } from '../ops.ts';
import { MANAGERS } from './client.ts';

const FORCE = annotation('pulumi.com/patchForce');
const AUTONAMED = annotation('pulumi.com/autonamed');

export function up(exchange: Exchange, { request, previous }: Invocation): void {
  const written = loadManifest(exchange.resource, request.body, request.namespace);
  const live = getLive(exchange, request);
  const manifest = stringIn(live, ...AUTONAMED) ? withMarker(written, AUTONAMED, 'true') : written;
  recordSent(exchange, request.body, manifest);
  // Pulumi compares its inputs with the last ones, and not with the cluster.
  if (live && equal(previous, request.body)) return;

  const replacing = live && replacingChange(exchange, request, previous, manifest, live);
  if (replacing) deleteFirst(exchange, `Its \`${replacing}\` changes, so Pulumi replaces it.`);
  if (!exchange.stored) create(exchange, { ...request, manager: OPS['pulumi-up'].manager }, manifest);
  else if (manifest.kind === 'CustomResourceDefinition')
    sendMain(exchange, { ...request, verb: 'update', force: false, body: manifest });
  else {
    const force = request.force || stringIn(manifest, ...FORCE) === 'true' || exchange.stored.entries.length === 0;
    if (takeOverFirst(exchange, request, (entries) => absorbManualEdits(entries, MANAGERS, request.manager)))
      sendMain(exchange, { ...request, verb: 'apply', force, body: manifest });
  }
}

const inSpec = (...names: string[]): string[] => names.map((name) => `spec.${name}`);

/** The fields whose change replaces an object, by built-in kind. */
const REPLACED_FOR: Record<string, string[]> = {
  ConfigMap: ['data', 'binaryData'],
  Secret: ['type', 'data'],
  Service: inSpec('clusterIP'),
  Deployment: inSpec('selector'),
  DaemonSet: inSpec('selector'),
  StatefulSet: inSpec('selector', 'serviceName', 'podManagementPolicy', 'revisionHistoryLimit', 'volumeClaimTemplates'),
  Job: inSpec('selector', 'template', 'completions', 'parallelism'),
  Pod: inSpec(
    'containers',
    'initContainers',
    'volumes',
    'affinity',
    'nodeSelector',
    'securityContext',
    'serviceAccountName',
  ),
  PersistentVolumeClaim: inSpec('accessModes', 'selector', 'storageClassName', 'volumeName'),
  ResourceQuota: inSpec('scopes'),
  StorageClass: ['parameters', 'provisioner'],
  RoleBinding: ['roleRef'],
  ClusterRoleBinding: ['roleRef'],
};

function replacingChange(
  exchange: Exchange,
  request: StepRequest,
  given: Value | undefined,
  manifest: ValueMap,
  live: ValueMap,
): string | undefined {
  const { resource, version } = endpointOf(exchange, request);
  const fields = resource.origin === 'built-in' ? REPLACED_FOR[resource.kind] : undefined;
  if (!fields || given === null) return undefined;
  try {
    const inputs = version.decode(manifest);
    const changedFrom = (before: ValueMap): string | undefined =>
      fields.find((field) => !equal(getIn(before, field.split('.')), getIn(inputs, field.split('.'))));
    if (isMap(given)) return changedFrom(version.decode(given));
    const own = exchange.stored?.entries.find(({ manager }) => manager === request.manager || MANAGERS.test(manager));
    if (!own || !changedFrom(live)) return undefined;
    const { previous } = guessPrevious(exchange, { ...request, manager: own.manager }, manifest, live);
    return changedFrom(version.decode(previous));
  } catch (error) {
    // The apply will say what cannot be read.
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
