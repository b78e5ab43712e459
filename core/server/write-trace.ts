import type { Entry, Owner } from '../cluster/managed-fields.ts';
import type { Refusal } from '../cluster/refusal.ts';
import type { Stored, Subresource, Unknown } from '../cluster/resource.ts';
import type { Path } from '../fieldpath/path.ts';
import type { Type } from '../schema/type.ts';
import type { Value, ValueMap } from '../value/value.ts';

export type Verb = 'apply' | 'create' | 'update' | 'merge-patch' | 'json-patch' | 'strategic-patch';

export interface Request {
  verb: Verb;
  manager: string;
  force?: boolean;
  /** Refuse unknown fields, as kubectl asks for, instead of dropping them. */
  strict?: boolean;
  subresource?: Subresource;
  apiVersion: string;
  namespace: string;
  time: string;
  body: Value;
}

export interface Conflict {
  owner: Owner;
  /** In the owner's API version. */
  path: Path;
}

/** The object on its way through one request. A stage that the request did not reach is absent. */
export interface Stages {
  /** The owners that the request worked with: after a schema change, a rewrite or `before-first-apply`. */
  entries?: readonly Entry[];
  /** Apply only: the manifest laid over the live object. */
  overlaid?: Value;
  /** What was asked for: an apply after pruning, the result of a patch, or the body of a create or update. */
  requested?: Value;
  /** With defaults and canonical spellings, and without dropped values. */
  decoded?: Value;
  /** As it was validated: with status reset, and the like. */
  prepared?: Value;
}

/** One request, and all that the server did with it. Objects are in the request's API version. */
export interface WriteTrace {
  request: Request;
  type: Type;
  before: Stored | undefined;
  stages: Stages;
  /** Those that refused an apply or, with force, those that it overrode. */
  conflicts: readonly Conflict[];
  outcome:
    | { kind: 'ok'; stored: Stored; unknowns: readonly Unknown[] }
    | { kind: 'conflict'; message: string; reported: readonly Conflict[] }
    | { kind: 'rejected'; refusal: Refusal };
}

/** An object in the request's version, and its owners. */
export interface Owned {
  readonly object: ValueMap;
  readonly entries: readonly Entry[];
}

/** Filled in as a request goes along, so that it is still there when the request is refused. */
export interface Notes {
  stages: Stages;
  conflicts: readonly Conflict[];
}

/** What a request would have the server store, or else the conflicts that stop it. */
export type Proposal = Owned | { readonly blockedBy: readonly Conflict[] };
