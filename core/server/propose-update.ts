import { prunedKeys } from '../cluster/custom/coerce.ts';
import {
  type Entry,
  MANAGED_FIELDS,
  readEntries,
  withManagedFields,
  withoutManagedFields,
} from '../cluster/managed-fields.ts';
import { type Cause, formatLocation, Refusal, refusalAt } from '../cluster/refusal.ts';
import { withoutSystemMetadata, withUniqueOwnerReferences } from '../cluster/system-metadata.ts';
import { validate } from '../merge/validate.ts';
import { applyJsonPatch } from '../patch/apply-json-patch.ts';
import { applyStrategicPatch } from '../patch/apply-strategic-patch.ts';
import { applyMergePatch } from '../patch/merge-patch.ts';
import { PatchError } from '../patch/patched-object.ts';
import { compareStrings, equal } from '../value/compare.ts';
import { goQuote } from '../value/go-format.ts';
import { getIn, mapIn, stringIn } from '../value/nested.ts';
import { isList, isMap, type Value, type ValueMap } from '../value/value.ts';
import { type Endpoint, NOT_STRATEGIC, wordUnreadable } from './endpoint.ts';
import { liveOf, trackUpdate } from './ledger.ts';
import type { Notes, Owned, Request } from './write-trace.ts';

/** A create, update or patch up to storage (`FieldManager.Update`). Its writer owns the defaults too. */
export function proposeUpdate(endpoint: Endpoint, current: Owned | undefined, request: Request, notes: Notes): Owned {
  const { version } = endpoint;
  const { verb, body, manager, time } = request;
  const whole = verb === 'create' || verb === 'update';
  const live = liveOf(endpoint, current);
  const shown = current && !whole ? withManagedFields(live, current.entries) : undefined;
  const sent = shown ? patchObject(endpoint, shown, request) : body;
  const requested = withoutManagedFields(withTypeMeta(endpoint, sent));
  notes.stages.requested = requested;
  const decoded = wordUnreadable(verb, requested, () => {
    const read = version.decode(requested);
    if (request.strict) refuseUnknownFields(endpoint, requested, read, whole ? 'body' : 'result');
    return read;
  });
  const object = whole
    ? withUniqueOwnerReferences(verb === 'create' ? withoutSystemMetadata(decoded) : decoded)
    : decoded;
  notes.stages.decoded = object;
  const written = getIn(sent, MANAGED_FIELDS);
  const rewrites = !endpoint.subresource && written !== getIn(shown, MANAGED_FIELDS);
  const entries = (rewrites && writtenEntries(endpoint, written)) || (current?.entries ?? []);
  notes.stages.entries = entries;
  // Once an object has no owners, only an apply starts tracking again.
  if (current && entries.length === 0) return { object, entries };
  return {
    object,
    entries: trackUpdate(endpoint, {
      live,
      updated: version.asCompared?.(requested, object) ?? object,
      entries,
      manager,
      time,
    }),
  };
}

function withTypeMeta({ resource, version }: Endpoint, sent: Value): ValueMap {
  if (!isMap(sent)) throw refusalAt('wrong-type', [], `${resource.kind} cannot be read: the body is not a map`);
  const apiVersion = stringIn(sent, 'apiVersion') || version.apiVersion;
  const kind = stringIn(sent, 'kind') || resource.kind;
  if (apiVersion !== version.apiVersion) {
    throw refusalAt(
      'other',
      ['apiVersion'],
      `the API version in the data (${apiVersion}) does not match the expected API version (${version.apiVersion})`,
    );
  }
  if (kind !== resource.kind)
    throw refusalAt(
      'other',
      ['kind'],
      `${kind} in version ${goQuote(apiVersion)} cannot be handled as a ${resource.kind}`,
    );
  return sent.apiVersion && sent.kind ? sent : { ...sent, apiVersion, kind };
}

/** The owners that a request puts in place of the live ones, if any. A list that cannot be read is ignored. */
function writtenEntries({ resource }: Endpoint, written: Value | undefined): readonly Entry[] | undefined {
  if (!isList(written)) return undefined;
  // A custom resource loses an empty list before it is looked at, so only `[{}]` resets it.
  if (written.length === 0) return resource.origin === 'built-in' ? [] : undefined;
  if (equal(written, [{}])) return [];
  try {
    return readEntries(written);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

function patchObject(endpoint: Endpoint, live: ValueMap, request: Request): ValueMap {
  try {
    // A JSON Patch may replace these two, which a stored object has even where their values are not known here.
    const metadata = { uid: '', resourceVersion: '', ...mapIn(live, 'metadata') };
    return applyPatch(endpoint, request.verb === 'json-patch' ? { ...live, metadata } : live, request);
  } catch (error) {
    if (!(error instanceof PatchError)) throw error;
    if (typeof error.cause !== 'number') throw refusalAt('patch', [], error.message);
    // The server does not say which operation failed, or why.
    throw new Refusal('the server rejected our request due to an error in our request', [
      { code: 'patch', message: error.message, within: 'body', location: [error.cause] },
    ]);
  }
}

function applyPatch({ resource, version }: Endpoint, live: ValueMap, { verb, body }: Request): ValueMap {
  if (verb === 'json-patch') {
    if (!isList(body) || !body.every(isMap))
      throw new PatchError('error decoding patch: a JSON Patch is a list of operations');
    return applyJsonPatch(live, body);
  }
  if (!isMap(body)) throw new PatchError('error decoding patch: a merge patch is a map');
  if (verb === 'merge-patch') return applyMergePatch(live, body) as ValueMap;
  if (resource.origin !== 'built-in') throw new PatchError(NOT_STRATEGIC);
  return applyStrategicPatch(version.type, live, body);
}

/** kubectl asks the server to refuse the fields that it would otherwise drop. */
function refuseUnknownFields(
  { resource, version }: Endpoint,
  sent: Value,
  decoded: Value,
  within: Cause['within'],
): void {
  const undeclared = validate(version.type, sent, { allowDuplicates: true, strict: true }).flatMap(
    ({ code, location }) => (code === 'unknown-field' ? [location] : []),
  );
  // A custom resource is pruned of more than its merge type refuses.
  const pruned = resource.origin === 'crd' ? prunedKeys(sent, decoded, []) : [];
  const unknown = new Map([...undeclared, ...pruned].map((location) => [formatLocation(location), location]));
  if (unknown.size === 0) return;
  const causes = [...unknown]
    .sort(([left], [right]) => compareStrings(left, right))
    .map(
      ([path, location]): Cause => ({
        code: 'unknown-field',
        message: `unknown field ${goQuote(path)}`,
        within,
        location,
      }),
    );
  throw new Refusal(`strict decoding error: ${causes.map(({ message }) => message).join(', ')}`, causes);
}
