import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { parseJson } from '../../../core/value/json.ts';
import { mapIn, stringIn } from '../../../core/value/nested.ts';
import type { ValueMap } from '../../../core/value/value.ts';
import { collectionOf, type ServedKind } from '../served-kinds.ts';
import type { RunningCluster } from '../start-cluster.ts';

/** The object as the server read it, or nothing if it could not. */
export type DecodingOracle = (kind: ServedKind, object: ValueMap) => Promise<ValueMap | undefined>;

export const AUDIT_FLAGS = [
  '--audit-log-path=-',
  `--audit-policy-file=${fileURLToPath(new URL('audit-policy.yaml', import.meta.url))}`,
];

/**
 * The audit log shows a request's object after decoding and defaulting, and before validation, so it answers for
 * objects that are not valid too. The cluster must have been started with `AUDIT_FLAGS`.
 */
export function decodingOracle({ output, request }: RunningCluster): DecodingOracle {
  const events = new EventEmitter();
  createInterface({ input: output }).on('line', (line) => {
    const event = parseJson(line);
    events.emit(`${stringIn(event, 'auditID')}`, mapIn(event, 'requestObject'));
  });
  return async (kind, object) => {
    const id = randomUUID();
    const logged = once(events, id);
    const body = { ...object, apiVersion: kind.apiVersion, kind: kind.kind };
    await request('POST', `${collectionOf(kind)}?dryRun=All`, body, { 'audit-id': id });
    return (await logged)[0];
  };
}
