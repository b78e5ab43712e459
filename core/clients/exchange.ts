import { decodeObjectMeta } from '../cluster/builtin/resources.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { Entry } from '../cluster/managed-fields.ts';
import { Refusal, refusalAt } from '../cluster/refusal.ts';
import type { Resource, Stored } from '../cluster/resource.ts';
import { withMetadata } from '../cluster/system-metadata.ts';
import { serve } from '../server/serve.ts';
import type { Request, WriteTrace } from '../server/write-trace.ts';
import { type Location, mapIn } from '../value/nested.ts';
import type { Value, ValueMap } from '../value/value.ts';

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
  /** Why the tool sends nothing, as a sentence. */
  skipped?: string;
  /** Why the tool deletes the object and creates it again, as a sentence. */
  recreated?: string;
}

/** A client's requests for one object, while they are being sent. */
export interface Exchange extends Course {
  readonly cluster: Cluster;
  readonly resource: Resource;
  /** The object after the last request that succeeded. */
  stored: Stored | undefined;
}

export type Invocation = Omit<Request, 'verb'>;

/** Whether the request succeeded. */
export function send(exchange: Exchange, request: Request): boolean {
  const write = serve(exchange.resource, exchange.stored, request, exchange.cluster);
  exchange.writes.push(write);
  if (write.outcome.kind === 'ok') exchange.stored = write.outcome.stored;
  return write.outcome.kind === 'ok';
}

/** Sends the request that decides the step's outcome. */
export function sendMain(exchange: Exchange, request: Request): boolean {
  const succeeded = send(exchange, request);
  exchange.main = exchange.writes.at(-1);
  return succeeded;
}

/** The manifest as kubectl holds it: with the namespace filled in, or taken out where the kind has none. */
export function loadManifest({ namespaced }: Resource, body: Value, namespace: string): ValueMap {
  const metadata = mapIn(body, 'metadata');
  checkMetadata(metadata ?? {});
  if (!metadata?.name) throw refusalAt('required', ['metadata', 'name'], 'resource name may not be empty');
  return withMetadata(body as ValueMap, { namespace: namespaced ? metadata.namespace || namespace : undefined });
}

/** kubectl reads the metadata itself, before it sends anything. */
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
