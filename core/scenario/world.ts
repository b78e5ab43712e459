import { isPatch, OPS } from '../clients/ops.ts';
import { type Cluster, clusterOf, findResource } from '../cluster/cluster.ts';
import { MANAGED_FIELDS, readEntries, secondsOf, withoutManagedFields } from '../cluster/managed-fields.ts';
import { Refusal } from '../cluster/refusal.ts';
import { type Resource, readStored, type Stored } from '../cluster/resource.ts';
import { forgetFieldElements } from '../fieldpath/path.ts';
import { fromBareSchema } from '../schema/bare-schema.ts';
import type { Type } from '../schema/type.ts';
import { readValue } from '../text/read-value.ts';
import { getIn, stringIn } from '../value/nested.ts';
import { isMap, type Value } from '../value/value.ts';
import type { Scenario, WriteStep } from './scenario.ts';

/** Everything that one step hands to the next. */
export interface World {
  /** Absent while the object does not exist. */
  readonly stored: Stored | undefined;
  readonly cluster: Cluster;
  /** The root type, where a bare schema stands in for Kubernetes. */
  readonly bareType: Type | undefined;
  /** Set once a bare schema was replaced: from then on, ownership may need carrying over. */
  readonly schemaChanged?: boolean;
  /** Why the scenario's live object or schema cannot be read. Every step is then refused with it. */
  readonly unusable?: string;
  /** The last manifest that a tool's step deployed. It stands in for the `previous` of the same manager's next one. */
  readonly deployed?: { readonly manager: string; readonly manifest: Value };
  /** The default time of the next step. */
  readonly clock: string;
}

const FIXED_START = '2026-01-01T00:00:00Z';

/** The state before the first step. What cannot be read makes it `unusable`. */
export function startWorld({ schema, cluster, crds = [], live }: Omit<Scenario, 'version' | 'steps'>): World {
  forgetFieldElements();
  let world: World = {
    stored: undefined,
    cluster: clusterOf(cluster?.version),
    bareType: undefined,
    clock: FIXED_START,
  };
  try {
    const object = readValue(live) ?? undefined;
    if (schema)
      return {
        ...world,
        bareType: fromBareSchema(schema),
        stored: object === undefined ? undefined : { object, entries: [] },
      };
    world = withCrds(world, crds);
    if (object === undefined) return world;
    if (!isMap(object)) throw new Refusal('the live object is not a map');
    const stored = { object: withoutManagedFields(object), entries: [] };
    // The object can still be shown if its entries turn out to be broken.
    world = { ...world, stored };
    world = withStored(world, { ...stored, entries: readEntries(getIn(object, MANAGED_FIELDS)) });
    checkStorable(world);
    return world;
  } catch (error) {
    return { ...world, unusable: (error as Error).message };
  }
}

/** Otherwise the first step would be blamed for a fault of the live object. */
function checkStorable(world: World): void {
  const target = findTarget(world);
  const version = target?.resource.versions.get(target.apiVersion);
  try {
    if (target && version && world.stored) readStored({ resource: target.resource, version }, world.stored);
  } catch (error) {
    throw new Refusal(`no server could hold the live object: ${(error as Error).message}`);
  }
}

export function withCrds(world: World, crds: readonly Value[]): World {
  return {
    ...world,
    cluster: clusterOf(
      world.cluster.version,
      crds.map((crd) => readValue(crd) ?? null),
    ),
  };
}

/** The clock moves to a second after the object's latest time. */
export function withStored(world: World, stored: Stored): World {
  const latest = Math.max(
    secondsOf({ time: stringIn(stored.object, 'metadata', 'creationTimestamp') }),
    ...stored.entries.map(secondsOf),
  );
  return { ...world, stored, clock: latest > 0 ? formatSeconds(latest + 1) : world.clock };
}

export function formatSeconds(seconds: number): string {
  return new Date(seconds * 1000).toISOString().replace('.000', '');
}

/** Where a step is sent. */
export interface Target {
  resource: Resource;
  apiVersion: string;
  namespace: string;
}

/** With no step, where the stored object lives. Absent when neither the object nor the body names a kind. */
export function findTarget({ stored, cluster }: World, step?: WriteStep, body?: Value): Target | undefined {
  // A patch or a Scale says nothing about the object's own version.
  const manifest = (step && isPatch(step.op)) || step?.subresource === 'scale' ? undefined : body;
  const kind = stringIn(stored?.object, 'kind') || stringIn(manifest, 'kind');
  const apiVersion = stringIn(manifest, 'apiVersion') || step?.apiVersion || stringIn(stored?.object, 'apiVersion');
  if (!kind || !apiVersion) return undefined;
  const namespace =
    stringIn(stored?.object, 'metadata', 'namespace') ||
    stringIn(manifest, 'metadata', 'namespace') ||
    step?.namespace ||
    (step && OPS[step.op].hasNamespace && step.partOf?.namespace) ||
    'default';
  return {
    resource: findResource(cluster, kind, stored, { apiVersion, subresource: step?.subresource, body }),
    apiVersion,
    namespace,
  };
}
