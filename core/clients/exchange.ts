import { decodeObjectMeta } from '../cluster/builtin/resources.ts';
import { Refusal, refusalAt } from '../cluster/refusal.ts';
import type { Resource, Stored } from '../cluster/resource.ts';
import { withMetadata } from '../cluster/system-metadata.ts';
import { serve } from '../server/serve.ts';
import type { Request, WriteTrace } from '../server/write-trace.ts';
import { mapIn } from '../value/nested.ts';
import type { Value, ValueMap } from '../value/value.ts';

/** A client's run of requests against one object. */
export interface Exchange {
  readonly resource: Resource;
  readonly writes: WriteTrace[];
  /** The object after the last request that succeeded. */
  stored: Stored | undefined;
}

export type Invocation = Omit<Request, 'verb'>;

/** Whether the request succeeded. */
export function send(exchange: Exchange, request: Request): boolean {
  const write = serve(exchange.resource, exchange.stored, request);
  exchange.writes.push(write);
  if (write.outcome.kind === 'ok') exchange.stored = write.outcome.stored;
  return write.outcome.kind === 'ok';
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
