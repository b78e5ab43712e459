import { type Exchange, type Invocation, send } from '../clients/exchange.ts';
import { clientSideApply, serverSideApply } from '../clients/kubectl/apply.ts';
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
import type { Scenario, SchemaStep, Step, WriteOp, WriteStep } from './scenario.ts';
import { findTarget, formatSeconds, readCrds, startWorld, type Target, type World, withStored } from './world.ts';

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

type Client = (exchange: Exchange, invocation: Invocation) => void;

const raw =
  (verb: Verb): Client =>
  (exchange, invocation) =>
    send(exchange, { ...invocation, verb });

/** The requests that each `op` stands for. */
const CLIENTS: Record<WriteOp, Client> = {
  apply: raw('apply'),
  create: raw('create'),
  update: raw('update'),
  'merge-patch': raw('merge-patch'),
  'json-patch': raw('json-patch'),
  'strategic-patch': raw('strategic-patch'),
  'kubectl-apply': clientSideApply,
  'kubectl-apply-server-side': serverSideApply,
};

/** Runs one step. It is pure, so any step can be tried from any world. */
export function runStep(before: World, step: Step): StepTrace {
  let body: Value | undefined;
  let target: Target | undefined;
  let writes: readonly WriteTrace[] = [];
  let after = before;
  let refusal: Refusal | undefined;
  try {
    if (step.op !== 'change-schema') body = read(() => readValue(step.body)) ?? null;
    if (before.unusable) throw new Refusal(before.unusable);
    if (step.op === 'change-schema') {
      after = changeSchema(before, step);
      target = findTarget(after);
    } else if (before.bareType) {
      writes = [writeBare(before.bareType, before, step, body ?? null)];
    } else {
      target = findTarget(before, step, body);
      writes = sendStep(before, target, step, body ?? null);
      // With nothing to send, kubectl has still read the object in the manifest's version.
      if (writes.length === 0 && before.stored) after = { ...before, stored: readAgain(before.stored, target) };
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refusal = error;
  }

  // Later requests of kubectl's only warn when they fail.
  const [first] = writes;
  const accepted = writes.flatMap(({ outcome }) => (outcome.kind === 'ok' ? [outcome] : []));
  const last = accepted.at(-1);
  if (last) after = before.bareType ? { ...before, stored: last.stored } : withStored(before, last.stored);
  if (first?.outcome.kind === 'rejected') refusal = first.outcome.refusal;
  const unknowns = [
    ...new Map(
      accepted.flatMap((outcome) => outcome.unknowns).map((unknown) => [JSON.stringify(unknown), unknown]),
    ).values(),
  ];
  const type = after.bareType ?? typeAt(target);
  const result = resultOf(after.stored, first?.outcome, refusal, unknowns);
  return {
    step,
    body,
    before,
    after,
    resource: target?.resource,
    type,
    writes,
    conflicts: first?.conflicts ?? [],
    refusal,
    unknowns,
    result,
  };
}

/** The type of the stored object, for showing it without a step. */
export function typeOfStored(world: World): Type {
  return world.bareType ?? typeAt(findTarget(world));
}

function typeAt(target: Target | undefined): Type {
  return target?.resource.versions.get(target.apiVersion)?.type ?? UNTYPED;
}

function sendStep(world: World, target: Target | undefined, step: WriteStep, body: Value): readonly WriteTrace[] {
  if (!target)
    throw new Refusal(
      step.op.endsWith('patch') ? 'the object to patch is not found' : 'the manifest needs an apiVersion and a kind',
    );
  const { resource, apiVersion, namespace } = target;
  const { manager, force, subresource } = step;
  const time = secondsOf(step) ? formatSeconds(secondsOf(step)) : world.clock;
  const exchange: Exchange = { resource, writes: [], stored: world.stored };
  CLIENTS[step.op](exchange, { manager, force, subresource, apiVersion, namespace, time, body });
  return exchange.writes;
}

function changeSchema(world: World, { crds, schema }: SchemaStep): World {
  if (schema) return { ...world, bareType: read(() => fromBareSchema(schema)), schemaChanged: true };
  const changed = { ...world, crds: crds ? read(() => readCrds(crds)) : world.crds };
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
export function resultOf(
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
