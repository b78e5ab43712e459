import { type Course, type Exchange, type Invocation, sendMain } from '../clients/exchange.ts';
import { clientSideApply, serverSideApply } from '../clients/kubectl/apply.ts';
import { isPatch, isWrite, type WriteOp } from '../clients/ops.ts';
import { type ManagedFieldsEntry, type Operation, secondsOf, writeEntries } from '../cluster/managed-fields.ts';
import { Refusal } from '../cluster/refusal.ts';
import type { Resource, Stored, Unknown } from '../cluster/resource.ts';
import { fromBareSchema } from '../schema/bare-schema.ts';
import { type Type, UNTYPED } from '../schema/type.ts';
import { conflictPath } from '../server/conflict-message.ts';
import { readAs } from '../server/endpoint.ts';
import type { Conflict, Verb, WriteTrace } from '../server/write-trace.ts';
import { readValue } from '../text/read-value.ts';
import type { Value, ValueMap } from '../value/value.ts';
import { writeBare } from './run-bare.ts';
import type { Scenario, SchemaStep, Step, WriteStep } from './scenario.ts';
import { findTarget, formatSeconds, startWorld, type Target, type World, withCrds, withStored } from './world.ts';

/** A step as it ran. Explanations read this, and nothing else, to say why. */
export interface StepTrace extends Course {
  step: Step;
  /** The step's body, parsed. */
  body: Value | undefined;
  before: World;
  /** `before` itself when no request succeeded. */
  after: World;
  /** Absent on a bare schema, and where the kind is not known. */
  resource: Resource | undefined;
  /** The type of the object in the step's API version. */
  type: Type;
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

export interface ScenarioTrace {
  start: World;
  steps: StepTrace[];
}

/** Runs every step. One that fails changes nothing, and the next one runs. */
export function traceScenario(scenario: Scenario): ScenarioTrace {
  const start = startWorld(scenario);
  const steps: StepTrace[] = [];
  for (const step of scenario.steps) steps.push(runStep(steps.at(-1)?.after ?? start, step));
  return { start, steps };
}

/** What the API server would answer to each step. */
export function runScenario(scenario: Scenario): { steps: StepResult[] } {
  return { steps: traceScenario(scenario).steps.map((step) => step.result) };
}

/** Runs one step. It is pure, so any step can be tried from any world. */
export function runStep(before: World, step: Step): StepTrace {
  let course: Course = { writes: [], sent: undefined, added: [], takenOver: [] };
  let body: Value | undefined;
  let target: Target | undefined;
  let after = before;
  let refusal: Refusal | undefined;
  try {
    if (isWrite(step)) course.sent = body = read(() => readValue(step.body)) ?? null;
    if (before.unusable) throw new Refusal(before.unusable);
    if (!isWrite(step)) {
      after = changeSchema(before, step);
      target = findTarget(after);
    } else if (before.bareType) {
      const main = writeBare(before.bareType, before, step, body ?? null);
      course = { ...course, writes: [main], main };
      if (main.outcome.kind === 'ok') after = { ...before, stored: main.outcome.stored };
    } else {
      target = findTarget(before, step, body);
      if (!target)
        throw new Refusal(
          isPatch(step.op) ? 'the object to patch is not found' : 'the manifest needs an apiVersion and a kind',
        );
      const exchange = sendStep(before, target, step, course);
      const { stored } = exchange;
      course = exchange;
      // With nothing to send, a tool has still read the object in the manifest's version.
      if (course.writes.length === 0 && stored) after = { ...before, stored: readAgain(stored, target) };
      else if (stored && stored !== before.stored) after = withStored(before, stored);
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refusal = error;
  }

  const { main } = course;
  if (main?.outcome.kind === 'rejected') refusal = main.outcome.refusal;
  const unknowns = distinct(course.writes.flatMap(({ outcome }) => (outcome.kind === 'ok' ? outcome.unknowns : [])));
  return {
    ...course,
    step,
    body,
    before,
    after,
    resource: target?.resource,
    type: after.bareType ?? typeAt(target),
    conflicts: main?.conflicts ?? [],
    refusal,
    unknowns,
    result: resultOf(after.stored, main?.outcome, refusal, unknowns),
  };
}

function distinct(unknowns: readonly Unknown[]): Unknown[] {
  return [...new Map(unknowns.map((unknown) => [JSON.stringify(unknown), unknown])).values()];
}

/** The type of the stored object, for showing it without a step. */
export function typeOfStored(world: World): Type {
  return world.bareType ?? typeAt(findTarget(world));
}

function typeAt(target: Target | undefined): Type {
  return target?.resource.versions.get(target.apiVersion)?.type ?? UNTYPED;
}

const CLIENTS: Partial<Record<WriteOp, (exchange: Exchange, invocation: Invocation) => void>> = {
  'kubectl-apply': clientSideApply,
  'kubectl-apply-server-side': serverSideApply,
};

function sendStep(world: World, { resource, ...address }: Target, step: WriteStep, course: Course): Exchange {
  const { op, manager, force, subresource } = step;
  const time = secondsOf(step) ? formatSeconds(secondsOf(step)) : world.clock;
  const exchange: Exchange = { ...course, cluster: world.cluster, resource, stored: world.stored };
  const invocation = { ...address, manager, force, subresource, time, body: course.sent ?? null };
  if (CLIENTS[op]) CLIENTS[op](exchange, invocation);
  else sendMain(exchange, { ...invocation, verb: op as Verb });
  return exchange;
}

function changeSchema(world: World, { crds, schema }: SchemaStep): World {
  if (schema) return { ...world, bareType: read(() => fromBareSchema(schema)), schemaChanged: true };
  const changed = crds ? read(() => withCrds(world, crds)) : world;
  return { ...changed, stored: world.stored && readAgain(world.stored, findTarget(changed)) };
}

/** Another version, or a new CRD, prunes and defaults what is stored as soon as it is read. */
function readAgain(stored: Stored, target: Target | undefined): Stored {
  const served = [...(target?.resource.versions.values() ?? [])].filter((version) => version.served);
  const version = served.find(({ apiVersion }) => apiVersion === target?.apiVersion) ?? served[0];
  if (!target || !version) return stored;
  const persisted = stored.persisted ?? (stored.object as ValueMap);
  return { ...stored, persisted, object: readAs({ resource: target.resource, version }, persisted) };
}

/** Text or a schema that cannot be read refuses its step. */
function read<T>(reader: () => T): T {
  try {
    return reader();
  } catch (error) {
    throw new Refusal((error as Error).message);
  }
}

/** A step's outcome as the library gives it. */
function resultOf(
  stored: Stored | undefined,
  outcome: WriteTrace['outcome'] | undefined,
  refusal: Refusal | undefined,
  unknowns: readonly Unknown[],
): StepResult {
  if (refusal) return { outcome: 'rejected', message: refusal.message };
  if (outcome?.kind === 'conflict') {
    const conflicts = outcome.reported.map(({ owner: { manager, operation, subresource }, path }) => ({
      manager,
      operation,
      ...(subresource && { subresource }),
      path: conflictPath(path),
    }));
    return { outcome: 'conflict', conflicts, message: outcome.message };
  }
  return {
    outcome: 'ok',
    object: stored?.object ?? null,
    managedFields: writeEntries(stored?.entries ?? []),
    ...(unknowns.length > 0 && { unknowns }),
  };
}
