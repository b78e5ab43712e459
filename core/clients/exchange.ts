// The steps that all clients share: reading the manifest, sending requests, and recording what was done.

import { decodeObjectMeta } from '../cluster/builtin/resources.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { Entry } from '../cluster/managed-fields.ts';
import { Refusal, refusalAt } from '../cluster/refusal.ts';
import { type Resource, readStored, type Stored, type Unknown } from '../cluster/resource.ts';
import { withMetadata } from '../cluster/system-metadata.ts';
import type { Endpoint } from '../server/endpoint.ts';
import { findEndpoint, serve } from '../server/serve.ts';
import type { Request, WriteTrace } from '../server/write-trace.ts';
import { getIn, type Location, mapIn, stringIn, withIn } from '../value/nested.ts';
import { isList, isMap, mapValues, type Value, type ValueMap } from '../value/value.ts';
import type { PartOf } from './ops.ts';

/** What a client did in one step. */
export interface Course {
  /** The requests that were sent. A tool may send several, or none. */
  writes: WriteTrace[];
  /** The request that decides the step's outcome. */
  main?: WriteTrace;
  /** The body as the tool sends it, with what the tool adds and normalises. */
  sent: Value | undefined;
  /** The places in `sent` that the tool filled in. */
  added: Location[];
  /** The entries that the tool folded into its own, before or after its apply. */
  takenOver: Entry[];
  /** Why the tool leaves the object alone, as a sentence. */
  skipped?: string;
  /** Why the tool deletes the object and creates it again, as a sentence. */
  recreated?: string;
  /** The tool runs it as a hook, apart from the rest of the release. */
  isHook?: boolean;
  unknowns: Unknown[];
}

/** A client's requests for one object, while they are being sent. */
export interface Exchange {
  readonly cluster: Cluster;
  readonly resource: Resource;
  readonly course: Course;
  /** The object after the last request that succeeded. */
  stored: Stored | undefined;
}

/** A request as far as a step says. Its body is the manifest as written. */
export type StepRequest = Omit<Request, 'verb'>;

/** A step as its client is given it. */
export interface Invocation {
  request: StepRequest;
  /** The body as typed, if it is text. */
  text?: string;
  /** The manifest that the tool deployed last: absent if that is not known, and null if there is none. */
  previous?: Value;
  partOf?: PartOf;
}

/** The server's answer to a request, with nothing stored or recorded. */
export function dryRun({ resource, stored, cluster }: Exchange, request: Request): WriteTrace {
  return serve(resource, stored, request, cluster);
}

/** Whether the request succeeded. `write` is its answer, where a dry run has given that already. */
export function send(exchange: Exchange, request: Request, write = dryRun(exchange, request)): boolean {
  exchange.course.writes.push(write);
  if (write.outcome.kind !== 'ok') return false;
  exchange.stored = write.outcome.stored;
  exchange.course.unknowns = exchange.course.unknowns.concat(write.outcome.unknowns);
  return true;
}

/** Sends the request that decides the step's outcome. */
export function sendMain(exchange: Exchange, request: Request, write = dryRun(exchange, request)): boolean {
  exchange.course.main = write;
  return send(exchange, request, write);
}

/** A POST. Clients drop the `resourceVersion` that an exported manifest has. */
export function create(exchange: Exchange, request: StepRequest, manifest: ValueMap): boolean {
  const body = withMetadata(manifest, { resourceVersion: undefined });
  return sendMain(exchange, { ...request, verb: 'create', force: false, body });
}

/** Deletes the object, if it exists, for the next request to create it again. */
export function deleteFirst(exchange: Exchange, why: string): void {
  if (exchange.stored) exchange.course.recreated = why;
  exchange.stored = undefined;
}

export function endpointOf({ resource, cluster }: Exchange, request: StepRequest): Endpoint {
  return findEndpoint(resource, request, cluster);
}

/** A GET: the object in the request's version, without its entries. */
export function getLive(exchange: Exchange, request: StepRequest): ValueMap | undefined {
  const { stored } = exchange;
  const endpoint = endpointOf(exchange, request);
  return stored && readStored(endpoint, stored);
}

/** The manifest as a client holds it: with the namespace filled in, or taken out where the kind has none. */
export function loadManifest({ namespaced }: Resource, body: Value, namespace: string): ValueMap {
  const metadata = mapIn(body, 'metadata');
  checkMetadata(metadata ?? {});
  if (!metadata?.name) throw refusalAt('required', ['metadata', 'name'], 'resource name may not be empty');
  return withMetadata(body as ValueMap, { namespace: namespaced ? metadata.namespace || namespace : undefined });
}

/** A client reads the metadata itself, before it sends anything. */
function checkMetadata(metadata: ValueMap): void {
  try {
    decodeObjectMeta(metadata);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const causes = error.causes.map((cause) => ({ ...cause, location: ['metadata', ...cause.location] }));
    throw new Refusal(
      `unable to decode the manifest: ${error.message.replace(/(struct field \w+)\./, '$1.metadata.')}`,
      causes,
    );
  }
}

/** Stands in for the random end of a name that is made from `generateName`. */
export function withGeneratedName({ course }: Exchange, body: Value): Value {
  const prefix = stringIn(body, 'metadata', 'generateName');
  if (!prefix || stringIn(body, 'metadata', 'name')) return body;
  course.unknowns.push({ location: ['metadata', 'name'], reason: 'allocated' });
  return withMetadata(body as ValueMap, { name: `${prefix}xxxxx` });
}

/** A label or an annotation. */
export type Marker = readonly ['metadata', 'labels' | 'annotations', string];

export const label = (key: string): Marker => ['metadata', 'labels', key];
export const annotation = (key: string): Marker => ['metadata', 'annotations', key];

/** The parts of an annotation such as `pre-install, pre-upgrade`. */
export function listedIn(object: Value | undefined, marker: Marker): string[] {
  return (stringIn(object, ...marker)?.split(',') ?? []).map((part) => part.trim());
}

/** Sets a label or an annotation as Go's accessors do, which make a null among the others an empty string. */
export function withMarker(manifest: ValueMap, [metadata, map, key]: Marker, value: string): ValueMap {
  const others = mapValues(mapIn(manifest, metadata, map) ?? {}, (text) => text ?? '');
  return withIn(manifest, [metadata, map], { ...others, [key]: value });
}

/** As `withMarker`, for a value that comes from the tool's own settings, and is marked as unknown if they are. */
export function withSetting({ course }: Exchange, manifest: ValueMap, marker: Marker, value?: string): ValueMap {
  if (value === undefined) course.unknowns.push({ location: marker, reason: 'tool-setting' });
  return withMarker(manifest, marker, value ?? UNKNOWN_NAME);
}

/** Stands in for the name of a Helm release, a Kustomization or an Application that nothing in the input gives. */
export const UNKNOWN_NAME = 'UNKNOWN';

/** Records the manifest as the tool sends it. Filling in the namespace is no news. */
export function recordSent({ course }: Exchange, body: Value, sent: ValueMap): void {
  course.sent = withMetadata(sent, { namespace: getIn(body, ['metadata', 'namespace']) });
  course.added = filledIn(body, course.sent, []);
}

function filledIn(written: Value | undefined, sent: Value, location: Location): Location[] {
  if (written === sent) return [];
  const keys = isList(sent) ? [...sent.keys()] : isMap(sent) ? Object.keys(sent) : [];
  if (keys.length === 0) return written === undefined || typeof sent !== 'object' ? [location] : [];
  return keys.flatMap((key) => filledIn(getIn(written, [key]), getIn(sent, [key]) ?? null, [...location, key]));
}
