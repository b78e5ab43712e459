import { isWrite, OPS } from '../../clients/ops.ts';
import { type Entry, type Owner, ownerId } from '../../cluster/managed-fields.ts';
import type { Refusal } from '../../cluster/refusal.ts';
import type { Resource, ResourceVersion } from '../../cluster/resource.ts';
import { difference, type FieldSet, hasPath, intersection, setOf, union } from '../../fieldpath/field-set.ts';
import type { Path } from '../../fieldpath/path.ts';
import { fieldsOf } from '../../merge/fields-of.ts';
import { extract } from '../../merge/filter-children.ts';
import { runStep, type StepTrace, typeOfStored } from '../../scenario/run.ts';
import type { WriteStep } from '../../scenario/scenario.ts';
import { findTarget, type World } from '../../scenario/world.ts';
import type { Type } from '../../schema/type.ts';
import { UNTRACKED, withoutUntracked } from '../../server/ledger.ts';
import type { Conflict, Stages } from '../../server/write-trace.ts';
import { stringIn } from '../../value/nested.ts';
import { isMap, type Value, type ValueMap } from '../../value/value.ts';
import type { StepView } from '../report.ts';
import { type Change, changesOf, type Overlay, overlay } from './overlay.ts';
import { type OwnedValue, partsOf, valueIn } from './ownership.ts';

/** The facts of one step, read off its trace and all in one API version. */
export interface Situation {
  resource: Resource | undefined;
  type: Type;
  live: OwnedValue;
  /** The body, unless it is a JSON Patch or is not about the object itself. Its one entry is what it claims. */
  manifest: OwnedValue;
  /** What Merged shows. */
  merged: OwnedValue;
  shows: StepView['mergedShows'];
  overlay: Overlay;
  /** Without the server's own counters. */
  changes: readonly Change[];
  /** Absent for the live object alone. */
  trace?: StepTrace;
  /** The run that `merged` comes from: on a conflict, the same step with force. */
  preview?: StepTrace;
  step?: WriteStep;
  writer?: Owner;
  /** What the writer's last apply claimed. */
  prior: FieldSet;
  /** Of the request that made `merged`. */
  stages: Stages;
  /** Those that refuse the step, or that it overrides. */
  conflicts: readonly PlacedConflict[];
  /** Of the step or, on a conflict, of its preview. */
  refusal: Refusal | undefined;
}

export interface PlacedConflict extends Conflict {
  /** `path`, in the step's API version. */
  at: Path;
}

const known = new WeakMap<StepTrace | World, Situation>();

export function situationAt(world: World): Situation {
  const situation = known.get(world) ?? standstill(world);
  known.set(world, situation);
  return situation;
}

export function situationAfter(trace: StepTrace): Situation {
  const situation = known.get(trace) ?? read(trace);
  known.set(trace, situation);
  return situation;
}

export function ownedValue(
  resource: Resource | undefined,
  type: Type,
  value: Value | undefined,
  entries: readonly Entry[] = [],
): OwnedValue {
  const translate = (entry: Entry): Entry => {
    const fields = translateFields(resource, value, entry.fields, entry.apiVersion);
    return fields === entry.fields ? entry : { ...entry, fields: union(fields, entry.fields) };
  };
  return { type, value, entries: entries.map(translate) };
}

export function isTracked(resource: Resource | undefined, path: Path): boolean {
  return !resource || !hasPath(UNTRACKED, path);
}

export function isWriter({ writer }: Pick<Situation, 'writer'>, owner: Owner): boolean {
  return writer !== undefined && ownerId(owner) === ownerId(writer);
}

export function kindOf({ resource }: Situation): string {
  return resource?.kind ?? 'value';
}

export function isApply(step: WriteStep | undefined): boolean {
  return step !== undefined && OPS[step.op].serverSide === true;
}

function standstill(world: World): Situation {
  const [resource, type] = [findTarget(world)?.resource, typeOfStored(world)];
  const nothing = ownedValue(resource, type, undefined);
  const live = ownedValue(resource, type, world.stored?.object, world.stored?.entries);
  const still = {
    overlay: { value: null },
    changes: [],
    prior: undefined,
    stages: {},
    conflicts: [],
    refusal: undefined,
  };
  return { resource, type, live, manifest: nothing, merged: nothing, shows: 'nothing', ...still };
}

function read(trace: StepTrace): Situation {
  const { resource, type, before, body, writes, result } = trace;
  const step = isWrite(trace.step) ? trace.step : undefined;
  const preview = step && result.outcome === 'conflict' ? runStep(before, { ...step, force: true }) : trace;
  const [first] = writes;
  const stored = first?.before ?? before.stored;
  const live = ownedValue(resource, type, stored?.object, (isApply(step) && first?.stages.entries) || stored?.entries);
  const apiVersion = first?.request.apiVersion ?? stringIn(body, 'apiVersion') ?? '';
  const writer: Owner | undefined = step && {
    manager: step.manager,
    operation: isApply(step) ? 'Apply' : 'Update',
    apiVersion,
    subresource: step.subresource,
  };
  const describesObject =
    OPS[trace.step.op].body !== 'operations' && step?.subresource !== 'scale' && (isMap(body) || !resource);
  const value = describesObject ? body : undefined;
  const claim = writer && isApply(step) && value !== undefined ? [{ ...writer, fields: fieldsOf(type, value) }] : [];
  const isOwn = (entry: Entry): boolean => isWriter({ writer }, entry);

  const stages = preview.writes.findLast(({ outcome }, index) => index === 0 || outcome.kind === 'ok')?.stages ?? {};
  const { refusal, after } = preview;
  const refused = refusal?.causes.some(({ within }) => within === 'result')
    ? (stages.prepared ?? stages.requested)
    : undefined;
  const merged = refusal
    ? ownedValue(resource, type, refused, [
        ...live.entries.filter((entry) => claim.length === 0 || !isOwn(entry)),
        ...claim.map((entry) => ({ ...entry, fields: withoutUntracked(entry.fields) })),
      ])
    : ownedValue(resource, type, after.stored?.object, after.stored?.entries);
  const laid =
    merged.value === undefined
      ? { value: null }
      : overlay(type, live.value ?? (isMap(merged.value) ? {} : undefined), merged.value);
  const place = (conflict: Conflict): PlacedConflict => {
    const { path, owner } = conflict;
    const named = setOf([path]);
    const renamed = owner.apiVersion !== apiVersion && valueIn(live, path) === undefined;
    const [at = path] = renamed ? partsOf(translateFields(resource, live.value, named, owner.apiVersion)) : [];
    return { ...conflict, at };
  };
  return {
    resource,
    type,
    live,
    manifest: { type, value, entries: claim },
    merged,
    shows: merged.value === undefined ? 'nothing' : refusal ? 'refused' : preview === trace ? 'result' : 'forced',
    overlay: laid,
    changes: changesOf(laid.delta).filter(({ path }) => isTracked(resource, path)),
    trace,
    preview,
    step,
    writer,
    prior: isApply(step) ? live.entries.findLast(isOwn)?.fields : undefined,
    stages,
    conflicts: trace.conflicts.map(place),
    refusal,
  };
}

/**
 * Ownership is recorded in the API version that its manager used. These are the fields of `object`, in its own version,
 * that stand for them. Only built-in kinds rename fields between versions in a way that can be known.
 */
export function translateFields(
  resource: Resource | undefined,
  object: Value | undefined,
  fields: FieldSet,
  apiVersion: string,
): FieldSet {
  const theirs = resource?.versions.get(apiVersion);
  const ours = resource?.versions.get(stringIn(object, 'apiVersion') ?? '');
  if (resource?.origin !== 'built-in' || !theirs || !ours || theirs === ours || !isMap(object)) return fields;
  const carry = (from: ResourceVersion, to: ResourceVersion, part: FieldSet): FieldSet => {
    const fragment = extract(from.type, from === ours ? object : resource.convert(object, from.apiVersion), part);
    const converted = resource.convert(
      { ...(fragment as ValueMap), apiVersion: from.apiVersion, kind: resource.kind },
      to.apiVersion,
    );
    return withoutUntracked(fieldsOf(to.type, converted));
  };
  // A conversion makes up some fields even from nothing. Those count only if they lead back to the owner's.
  const madeUp = partsOf(carry(theirs, ours, undefined)).filter(
    (path) => !intersection(carry(ours, theirs, setOf([path])), fields),
  );
  return difference(carry(theirs, ours, fields), setOf(madeUp));
}
