// kustomize-controller. Follows `ApplyAll` in fluxcd/pkg's ssa/manager_apply.go, and ssa/normalize/normalize.go.

import { decodeStruct } from '../../cluster/builtin/decode.ts';
import { Refusal } from '../../cluster/refusal.ts';
import { toPointer } from '../../patch/diff-json-patch.ts';
import { LAST_APPLIED } from '../../server/last-applied.ts';
import type { Request, WriteTrace } from '../../server/write-trace.ts';
import { toBase64, toUtf8 } from '../../value/bytes.ts';
import { equal } from '../../value/compare.ts';
import { getIn, type Location, listIn, mapIn, withIn } from '../../value/nested.ts';
import { mapValues, type Value, type ValueMap } from '../../value/value.ts';
import {
  annotation,
  deleteFirst,
  dryRun,
  type Exchange,
  getLive,
  type Invocation,
  label,
  loadManifest,
  recordSent,
  sendMain,
  withSetting,
} from '../exchange.ts';
import { absorbManualEdits, takeOverFirst } from '../migrate-ownership.ts';
import { GROUP, kustomizationOf, NAME, NAMESPACE, settingOf } from './client.ts';

/** What kubectl and earlier versions of Flux left. */
const LEFTOVERS = [
  LAST_APPLIED,
  annotation(`${GROUP}/checksum`),
  annotation('fluxcd.io/sync-checksum'),
  label('fluxcd.io/sync-gc-mark'),
];

export function reconcile(exchange: Exchange, { request, partOf }: Invocation): void {
  const written = loadManifest(exchange.resource, request.body, request.namespace);
  const live = getLive(exchange, request);
  const { name, namespace } = { ...kustomizationOf(live), ...partOf };
  const labelled = withSetting(exchange, withSetting(exchange, written, NAME, name), NAMESPACE, namespace);
  const apply: Request = { ...request, verb: 'apply', force: true, body: normalise(exchange, labelled) };
  recordSent(exchange, request.body, apply.body as ValueMap);

  const trial = dryRun(exchange, apply);
  if (trial.outcome.kind !== 'ok') {
    const forced = live && isInvalid(trial) && settingOf([written, live], ['force', 'enabled']);
    if (forced)
      deleteFirst(exchange, `The server refuses the change, so with ${forced} Flux deletes it and creates it again.`);
    sendMain(exchange, apply, forced ? undefined : trial);
    return;
  }
  if (!settingOf([written, live], ['ssa', 'Merge'])) {
    const removals = LEFTOVERS.filter((location) => getIn(live, location) !== undefined);
    const operations = removals.map((location) => ({ op: 'remove', path: toPointer(location) }));
    const own = /^kustomize-controller/;
    if (!takeOverFirst(exchange, request, (entries) => absorbManualEdits(entries, own, request.manager), operations))
      return;
  }
  if (exchange.course.writes.length > 0) sendMain(exchange, apply);
  else if (!live || !equal(compared(live), compared(trial.outcome.stored.object as ValueMap)))
    sendMain(exchange, apply, trial);
}

/** Flux takes any failed validation for an immutable field. Other refusals come before the object is prepared. */
function isInvalid({ stages }: WriteTrace): boolean {
  return stages.prepared !== undefined;
}

/** Flux applies only if this part differs, so a change of owners alone is never sent. */
function compared({ metadata, status: _, ...body }: ValueMap): Value {
  return [mapIn(metadata, 'labels') ?? {}, mapIn(metadata, 'annotations') ?? {}, body];
}

/** Kinds that client-go lacks, and those whose empty `rules` would fight with aggregation. */
const SENT_AS_WRITTEN = ['CustomResourceDefinition', 'APIService', 'Role', 'ClusterRole'];
const POD_SPEC = ['spec', 'template', 'spec'];
const POD_SPECS: Record<string, Location> = {
  Pod: ['spec'],
  Deployment: POD_SPEC,
  StatefulSet: POD_SPEC,
  DaemonSet: POD_SPEC,
  ReplicaSet: POD_SPEC,
  Job: POD_SPEC,
  CronJob: ['spec', 'jobTemplate', ...POD_SPEC],
};

/** A built-in kind goes through its Go type, which drops unknown fields and spells the rest in its own way. */
function normalise({ cluster: { catalog } }: Exchange, manifest: ValueMap): ValueMap {
  const kind = String(manifest.kind);
  const struct = SENT_AS_WRITTEN.includes(kind) ? undefined : catalog.kinds[`${manifest.apiVersion} ${kind}`]?.struct;
  let sent = manifest;
  try {
    if (struct) sent = withStringDataMoved(withProtocols(decodeStruct(struct, manifest, 'fragment', catalog)));
  } catch (error) {
    // What does not fit its type is sent as it is.
    if (!(error instanceof Refusal)) throw error;
  }
  return kind === 'CustomResourceDefinition' ? sent : withIn(sent, ['status'], undefined);
}

function withProtocols(manifest: ValueMap): ValueMap {
  const podSpec = POD_SPECS[String(manifest.kind)];
  const containers = podSpec ? (listIn(manifest, ...podSpec, 'containers') ?? []) : [];
  const lists: Location[] = containers.map((_container, index) => [...(podSpec ?? []), 'containers', index, 'ports']);
  if (manifest.kind === 'Service') lists.push(['spec', 'ports']);
  return lists.reduce((result, location) => {
    const ports = listIn(result, ...location)?.map((port) => ({ protocol: 'TCP', ...mapIn(port) }));
    return ports ? withIn(result, location, ports) : result;
  }, manifest);
}

function withStringDataMoved(manifest: ValueMap): ValueMap {
  const { stringData, ...rest } = manifest;
  if (!stringData) return manifest;
  const encoded = mapValues(stringData as ValueMap, (text) => toBase64(toUtf8(String(text))));
  return { ...rest, data: { ...mapIn(manifest, 'data'), ...encoded } };
}
