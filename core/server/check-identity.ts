import { inGroup } from '../cluster/identity.ts';
import { invalid, refusalAt } from '../cluster/refusal.ts';
import type { Resource, Stored } from '../cluster/resource.ts';
import { goQuote } from '../value/go-format.ts';
import { getIn, stringIn } from '../value/nested.ts';
import { isList, type ValueMap } from '../value/value.ts';
import type { Request } from './write-trace.ts';

const RESOURCE_VERSION = ['metadata', 'resourceVersion'];

export function nameResource({ plural, group }: Resource, name: string): string {
  return `${inGroup(plural, group)} ${goQuote(name)}`;
}

/** Whether the request is about the stored object, and about its latest state. */
export function checkIdentity(
  resource: Resource,
  stored: Stored | undefined,
  request: Request,
  object: ValueMap,
): void {
  const [name = '', namespace, uid] = ['name', 'namespace', 'uid'].map((key) => stringIn(object, 'metadata', key));
  const [storedName = name, storedUid, storedVersion] = ['name', 'uid', 'resourceVersion'].map((key) =>
    stringIn(stored?.object, 'metadata', key),
  );
  const unfulfilled = `Operation cannot be fulfilled on ${nameResource(resource, storedName)}`;
  if (resource.namespaced && namespace && namespace !== request.namespace) {
    throw refusalAt(
      'other',
      ['metadata', 'namespace'],
      'the namespace of the provided object does not match the namespace sent on the request',
    );
  }
  if (name !== storedName)
    throw refusalAt(
      'other',
      ['metadata', 'name'],
      `the name of the object (${name}) does not match the name on the URL (${storedName})`,
    );
  const version = claimedVersion(request);
  if (!stored) {
    if (uid && request.verb === 'apply') {
      throw refusalAt(
        'stale',
        ['metadata', 'uid'],
        `${unfulfilled}: uid mismatch: the provided object specified uid ${uid}, and no existing object was found`,
      );
    }
    if (version && request.verb === 'create')
      throw refusalAt('stale', RESOURCE_VERSION, 'resourceVersion should not be set on objects to be created');
    return;
  }
  const otherUid = uid && storedUid && uid !== storedUid;
  if (otherUid && request.verb === 'update') {
    throw refusalAt(
      'stale',
      ['metadata', 'uid'],
      `${unfulfilled}: Precondition failed: UID in precondition: ${uid}, UID in object meta: ${storedUid}`,
    );
  }
  if (version && (stored.rewritten || version !== storedVersion)) {
    throw refusalAt(
      'stale',
      RESOURCE_VERSION,
      `${unfulfilled}: the object has been modified; please apply your changes to the latest version and try again`,
    );
  }
  if (otherUid) {
    const message = `metadata.uid: Invalid value: ${goQuote(uid)}: field is immutable`;
    throw invalid(resource, name, [{ code: 'stale', message, within: 'body', location: ['metadata', 'uid'] }]);
  }
}

/** The `resourceVersion` that a body insists on. `0` insists on none. */
function claimedVersion({ body }: Request): string | undefined {
  const claims = isList(body)
    ? body.map((operation) => {
        const path = stringIn(operation, 'path');
        const depth = ['', '/metadata', '/metadata/resourceVersion'].indexOf(path ?? '?');
        return depth < 0 ? undefined : stringIn(getIn(operation, ['value']), ...RESOURCE_VERSION.slice(depth));
      })
    : [stringIn(body, ...RESOURCE_VERSION)];
  return claims.findLast((claim) => claim && claim !== '0');
}
