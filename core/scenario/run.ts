import { sendAs } from '../clients/clients.ts';
import type { Course, Exchange } from '../clients/exchange.ts';
import { isPatch, isWrite, OPS } from '../clients/ops.ts';
import { type ManagedFieldsEntry, type Operation, secondsOf, writeEntries } from '../cluster/managed-fields.ts';
import { Refusal } from '../cluster/refusal.ts';
import { type Resource, readStored, type Stored, type Unknown } from '../cluster/resource.ts';
import { fromBareSchema } from '../schema/bare-schema.ts';
import { type Type, UNTYPED } from '../schema/type.ts';
import { conflictPath } from '../server/conflict-message.ts';
import type { Conflict } from '../server/write-trace.ts';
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

/** Runs every step, also after one that failed. */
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

/** A step while it runs. */
type Running = Omit<StepTrace, 'result'>;

/** Runs one step. It is pure, so any step can be tried from any world. */
export function runStep(before: World, step: Step): StepTrace {
  const trace: Running = {
    step,
    body: undefined,
    sent: undefined,
    before,
    after: before,
    resource: undefined,
    type: before.bareType ?? UNTYPED,
    writes: [],
    added: [],
    takenOver: [],
    conflicts: [],
    refusal: undefined,
    unknowns: [],
  };
  try {
    if (isWrite(step)) trace.sent = trace.body = read(() => readValue(step.body)) ?? null;
    if (before.unusable) throw new Refusal(before.unusable);
    if (!isWrite(step)) changeSchema(trace, step);
    else if (before.bareType) writeOnBareSchema(trace, step, before.bareType);
    else writeThroughClient(trace, step);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    trace.refusal = error;
  }
  const { main, unknowns } = trace;
  if (main) trace.conflicts = main.conflicts;
  if (main?.outcome.kind === 'rejected') trace.refusal = main.outcome.refusal;
  if (unknowns.length > 1) trace.unknowns = [...new Map(unknowns.map((one) => [JSON.stringify(one), one])).values()];
  return Object.assign(trace, { result: resultOf(trace) });
}

function writeOnBareSchema(trace: Running, step: WriteStep, type: Type): void {
  const main = writeBare(type, trace.before, step, trace.body ?? null);
  trace.main = main;
  trace.writes.push(main);
  if (main.outcome.kind === 'ok') trace.after = { ...trace.before, stored: main.outcome.stored };
}

function writeThroughClient(trace: Running, step: WriteStep): void {
  const { before, body = null } = trace;
  const { op, manager, force, subresource, partOf } = step;
  const target = findTarget(before, step, body);
  if (!target)
    throw new Refusal(isPatch(op) ? 'the object to patch is not found' : 'the manifest needs an apiVersion and a kind');
  const { resource, apiVersion, namespace } = target;
  trace.resource = resource;
  trace.type = typeAt(target);
  const { tool, kubectl, readsPrevious } = OPS[op];
  if (subresource && !kubectl) throw new Refusal(`${tool} does not write to the ${subresource} subresource`);

  const time = secondsOf(step) ? formatSeconds(secondsOf(step)) : before.clock;
  const exchange: Exchange = { cluster: before.cluster, resource, course: trace, stored: before.stored };
  sendAs(op, exchange, {
    request: { manager, force, subresource, apiVersion, namespace, time, body },
    text: typeof step.body === 'string' ? step.body : undefined,
    previous: readsPrevious && previousOf(before, step),
    partOf,
  });

  const { stored } = exchange;
  if (stored !== before.stored) trace.after = stored ? withStored(before, stored) : { ...before, stored };
  // With nothing to send, a tool has still read the object in the manifest's version.
  else if (stored && !trace.main) trace.after = { ...before, stored: readAgain(stored, target) };
  const isDeployed = readsPrevious && !trace.skipped && (trace.main?.outcome.kind ?? 'ok') === 'ok';
  if (isDeployed) trace.after = { ...trace.after, deployed: { manager, manifest: body } };
}

function previousOf({ deployed }: World, { previous, manager }: WriteStep): Value | undefined {
  if (previous === undefined) return deployed?.manager === manager ? deployed.manifest : undefined;
  return read(() => readValue(previous), 'the previous manifest cannot be read: ') ?? null;
}

function changeSchema(trace: Running, { crds, schema }: SchemaStep): void {
  const { before } = trace;
  if (schema) {
    trace.type = read(() => fromBareSchema(schema));
    trace.after = { ...before, bareType: trace.type, schemaChanged: true };
    return;
  }
  const changed = crds ? read(() => withCrds(before, crds)) : before;
  const target = findTarget(changed);
  trace.after = { ...changed, stored: before.stored && readAgain(before.stored, target) };
  trace.resource = target?.resource;
  trace.type = before.bareType ?? typeAt(target);
}

/** The type of the stored object, for showing it without a step. */
export function typeOfStored(world: World): Type {
  return world.bareType ?? typeAt(findTarget(world));
}

function typeAt(target: Target | undefined): Type {
  return target?.resource.versions.get(target.apiVersion)?.type ?? UNTYPED;
}

/** Another version, or a new CRD, prunes and defaults what is stored as soon as it is read. */
function readAgain(stored: Stored, target: Target | undefined): Stored {
  const served = [...(target?.resource.versions.values() ?? [])].filter((version) => version.served);
  const version = served.find(({ apiVersion }) => apiVersion === target?.apiVersion) ?? served[0];
  if (!target || !version) return stored;
  const persisted = stored.persisted ?? (stored.object as ValueMap);
  return { ...stored, persisted, object: readStored({ resource: target.resource, version }, stored) };
}

/** Text or a schema that cannot be read refuses its step. */
function read<T>(reader: () => T, subject = ''): T {
  try {
    return reader();
  } catch (error) {
    throw new Refusal(subject + (error as Error).message);
  }
}

/** A step's outcome as the library gives it. */
function resultOf({ after: { stored }, main, refusal, unknowns }: Running): StepResult {
  const outcome = main?.outcome;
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
