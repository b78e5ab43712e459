import type { Cluster } from '../cluster/cluster.ts';
import { otherVersionsFor } from '../cluster/other-versions.ts';
import { type Cause, fieldError, invalid, Refusal, refusalAt } from '../cluster/refusal.ts';
import { type Resource, type ResourceVersion, readStored, type Stored } from '../cluster/resource.ts';
import { UNTYPED } from '../schema/type.ts';
import { equal } from '../value/compare.ts';
import { getIn, stringIn } from '../value/nested.ts';
import { isMap, type ValueMap } from '../value/value.ts';
import { checkIdentity, commit, findUncertain, nameResource } from './commit.ts';
import { conflictMessage } from './conflict-message.ts';
import { type Endpoint, NOT_STRATEGIC } from './endpoint.ts';
import { proposeApply } from './propose-apply.ts';
import { proposeUpdate } from './propose-update.ts';
import { viewAsScale } from './scale-view.ts';
import type { Notes, Owned, Proposal, Request, WriteTrace } from './write-trace.ts';

/** Answers one request as the API server would (apiserver's endpoints/handlers: create.go, update.go, patch.go). */
export function serve(resource: Resource, stored: Stored | undefined, request: Request, cluster: Cluster): WriteTrace {
  const notes: Notes = { stages: {}, conflicts: [] };
  let before = stored;
  let outcome: WriteTrace['outcome'];
  try {
    const endpoint = findEndpoint(resource, request, cluster);
    const persisted = stored?.persisted ?? (stored?.object as ValueMap);
    const current = stored && { ...stored, persisted, object: readStored(endpoint, stored) };
    before = current;
    // A body that cannot be read is refused before the object is looked for.
    if (!current && request.verb === 'update' && !request.subresource)
      proposeUpdate(endpoint, undefined, request, { stages: {}, conflicts: [] });
    checkExistence(endpoint, current, request);
    if (current && request.verb === 'create') refuseSecondCreate(endpoint, current.object, request, notes);
    const proposal = (endpoint.subresource === 'scale' ? proposeScale : propose)(endpoint, current, request, notes);
    if ('blockedBy' in proposal) {
      outcome = { kind: 'conflict', message: conflictMessage(proposal.blockedBy), reported: proposal.blockedBy };
    } else {
      const { stored: after, unknowns } = commit(endpoint, current, proposal, request, notes);
      outcome = { kind: 'ok', stored: after, unknowns: [...unknowns, ...findUncertain(endpoint, stored, after)] };
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    outcome = { kind: 'rejected', refusal: withOtherVersions(error, cluster, resource, request, notes) };
  }
  return { request, type: resource.versions.get(request.apiVersion)?.type ?? UNTYPED, before, ...notes, outcome };
}

/** A field or a kind that another version has is no mistake, so its cause says which version that is. */
function withOtherVersions(
  refusal: Refusal,
  cluster: Cluster,
  { kind, origin }: Resource,
  { apiVersion, body }: Request,
  { stages }: Notes,
): Refusal {
  const isUnknown = ({ code }: Cause): boolean => code === 'unknown-field' || code === 'unknown-kind';
  if (origin === 'crd' || !refusal.causes.some(isUnknown)) return refusal;
  const sent = stages.requested ?? body;
  const versionsWith = otherVersionsFor(cluster, { ...(isMap(sent) && sent), apiVersion, kind });
  return new Refusal(
    refusal.message,
    refusal.causes.map((cause) =>
      isUnknown(cause) ? { ...cause, ...versionsWith(cause.code === 'unknown-kind' ? [] : cause.location) } : cause,
    ),
  );
}

export function findEndpoint(
  resource: Resource,
  { apiVersion, subresource }: Pick<Request, 'apiVersion' | 'subresource'>,
  cluster: Cluster,
): Endpoint {
  const version = resource.versions.get(apiVersion);
  if (!version?.served) {
    const isKindAtFault =
      resource.versions.size === 0 && Object.keys(cluster.catalog.kinds).some((id) => id.startsWith(`${apiVersion} `));
    const message = `no matches for kind "${resource.kind}" in version "${apiVersion}"`;
    throw refusalAt('unknown-kind', [isKindAtFault ? 'kind' : 'apiVersion'], message);
  }
  if (subresource && !(subresource === 'status' ? version.hasStatus : version.scale)) {
    throw new Refusal(
      `the server could not find the requested resource: ${resource.kind} has no ${subresource} subresource`,
    );
  }
  return { cluster, resource, version, subresource };
}

function checkExistence(
  { resource, subresource }: Endpoint,
  current: Owned | undefined,
  { verb, body }: Request,
): void {
  const named = nameResource(resource, stringIn(current?.object ?? body, 'metadata', 'name') ?? '');
  if (verb === 'create' && subresource)
    throw new Refusal('the server does not allow this method on the requested resource');

  const creates = verb === 'create' || verb === 'apply' || (verb === 'update' && resource.createsOnUpdate);
  if (!current && (subresource || !creates)) throw new Refusal(`${named} not found`);
}

/** Only storage knows that the name is taken, so every other refusal comes first. */
function refuseSecondCreate(endpoint: Endpoint, first: ValueMap, request: Request, notes: Notes): never {
  const proposal = proposeUpdate(endpoint, undefined, request, notes);
  commit(endpoint, undefined, proposal, request, notes, first);
  throw new Refusal(
    `${nameResource(endpoint.resource, stringIn(proposal.object, 'metadata', 'name') ?? '')} already exists`,
  );
}

function propose(endpoint: Endpoint, current: Owned | undefined, request: Request, notes: Notes): Proposal {
  return (request.verb === 'apply' ? proposeApply : proposeUpdate)(endpoint, current, request, notes);
}

function proposeScale(endpoint: Endpoint, current: Owned | undefined, request: Request, notes: Notes): Proposal {
  const view = viewAsScale(endpoint, endpoint.version.scale as NonNullable<ResourceVersion['scale']>, current as Owned);
  const custom = endpoint.resource.origin !== 'built-in';
  if (custom && request.verb === 'strategic-patch') throw refusalAt('patch', [], NOT_STRATEGIC);
  const applies = custom && request.verb === 'apply';
  if (applies && view.scale.entries.length === 0)
    throw unconvertibleScale('failed to create manager for existing fields: failed to convert live object', '');
  const onScale: Notes = { stages: {}, conflicts: [] };
  const proposal = propose(view.endpoint, view.scale, request, onScale);
  notes.conflicts = onScale.conflicts.map(view.parentConflict);
  const object = view.parentObject('object' in proposal ? proposal.object : (onScale.stages.requested ?? null));
  notes.stages = { entries: current?.entries, requested: object };
  if ('blockedBy' in proposal) return proposal;
  if (applies && !equal(onScale.stages.requested, view.scale.object))
    throw unconvertibleScale('failed to convert new object', stringIn(request.body, 'metadata', 'name') ?? '');
  checkIdentity(endpoint.resource, current, request, proposal.object);
  const replicas = getIn(proposal.object, ['spec', 'replicas']);
  if (!custom && Number(replicas) < 0)
    throw invalid(view.endpoint.resource, stringIn(object, 'metadata', 'name') ?? '', [
      fieldError(
        'out-of-range',
        ['spec', 'replicas'],
        `Invalid value: ${replicas}: must be greater than or equal to 0`,
      ),
    ]);
  notes.stages.decoded = object;
  return { object, entries: view.parentEntries(proposal.entries) };
}

/** An upstream bug: an apply to a custom resource's scale fails, unless replicas has an owner and does not change. */
function unconvertibleScale(doing: string, name: string): Refusal {
  return new Refusal(
    `${doing} (/${name}; autoscaling/v1, Kind=Scale) to proper version: request to convert CR to an invalid group/version: autoscaling/v1`,
  );
}
