import type { ManagedFieldsEntry, Operation } from '../cluster/managed-fields.ts';
import type { Refusal } from '../cluster/refusal.ts';
import type { Resource, Stored, Unknown } from '../cluster/resource.ts';
import type { Type } from '../schema/type.ts';
import type { Conflict, WriteTrace } from '../server/write-trace.ts';
import type { Value } from '../value/value.ts';
import type { Step } from './scenario.ts';

/** Everything that one step hands to the next. */
export interface World {
  /** Absent while the object does not exist. */
  readonly stored: Stored | undefined;
  readonly crds: readonly Value[];
  /** The root type, where a bare schema stands in for Kubernetes. */
  readonly bareType: Type | undefined;
  /** Set once a bare schema was replaced: from then on, ownership may need carrying over. */
  readonly schemaChanged?: boolean;
  /** Why the scenario's live object or schema cannot be read. Every step is then refused with it. */
  readonly unusable?: string;
  /** The default time of the next step. */
  readonly clock: string;
}

/** A step as it ran. Explanations read this, and nothing else, to say why. */
export interface StepTrace {
  step: Step;
  /** The step's body, parsed. */
  body: Value | undefined;
  before: World;
  /** `before` itself when the step failed. */
  after: World;
  /** Absent on a bare schema, and where the kind is not known. */
  resource: Resource | undefined;
  /** The type of the object in the step's API version. */
  type: Type;
  /** The requests that were sent. kubectl may send several, or none. */
  writes: readonly WriteTrace[];
  /** Those that refused the step or, with force, those that it overrode. */
  conflicts: readonly Conflict[];
  refusal: Refusal | undefined;
  unknowns: readonly Unknown[];
  result: StepResult;
}

export type StepResult =
  | { outcome: 'ok'; object: Value; managedFields: ManagedFieldsEntry[]; unknowns?: readonly Unknown[] }
  | { outcome: 'conflict'; conflicts: ConflictResult[]; message: string }
  | { outcome: 'rejected'; message: string };

export interface ConflictResult {
  manager: string;
  operation: Operation;
  subresource?: string;
  path: string;
}
