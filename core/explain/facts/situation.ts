import { isWrite, OPS, type ToolName } from '../../clients/ops.ts';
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
import { type Change, changesFrom } from './changes.ts';
import { type OwnedValue, ownersOf, partsOf, type TypedValue, valueIn, versionOf } from './ownership.ts';
import { remembered } from './remembered.ts';

/** The facts of one step, read off its trace and all in one API version. */
export interface Situation {
  resource: Resource | undefined;
  type: Type;
  live: OwnedValue;
  /** The body as the tool sends it, unless it is a JSON Patch or is not about the object itself. */
  manifest: TypedValue;
  /** The fields that the manifest sets. */
  claimed(): FieldSet;
  /** What Merged shows. */
  merged: OwnedValue;
  shows: 'result' | 'forced' | 'refused' | 'nothing';
  /** Without the server's own counters. */
  changes: readonly Change[];
  /** Absent for the live object alone. */
  trace?: StepTrace;
  /** The run that `merged` comes from: on a conflict, the same step with force. */
  preview?: StepTrace;
  step?: WriteStep;
  writer?: Owner;
  /** What sends the step. Absent for a bare request. */
  tool?: ToolName;
  /** Whether the step is a server-side apply. */
  applies: boolean;
  /** What the writer's last apply claimed. */
  prior?: FieldSet;
  /** Of the request that made `merged`. */
  stages: Stages;
  /** Those that refuse the step, or that it overrides. */
  conflicts: readonly PlacedConflict[];
  /** Of the step or, on a conflict, of its preview. */
  refusal?: Refusal;
}

export interface PlacedConflict extends Conflict {
  /** `path`, in the step's API version. */
  at: Path;
}

export const perSituation: <Fact>(find: (situation: Situation) => Fact) => (situation: Situation) => Fact = remembered;

export const situationAt = remembered(standstill);

export const situationAfter = remembered(
  (trace: StepTrace): Situation => (trace.result.outcome === 'conflict' ? readIfForced(trace) : read(trace)),
);

function ownedValue(
  resource: Resource | undefined,
  type: Type,
  value: Value | undefined,
  entries: readonly Entry[] = [],
): OwnedValue {
  const translate = (entry: Entry): Entry => {
    const fields = translateFields(resource, value, entry.fields, entry.apiVersion);
    return fields === entry.fields ? entry : { ...entry, fields: union(fields, entry.fields) };
  };
  const apiVersion = stringIn(value, 'apiVersion');
  return {
    type,
    value,
    entries: entries.every((entry) => entry.apiVersion === apiVersion) ? entries : entries.map(translate),
  };
}

export function isTracked(resource: Resource | undefined, path: Path): boolean {
  return !resource || !hasPath(UNTRACKED, path);
}

export function trackedFields(resource: Resource | undefined, { type, value = null }: TypedValue): FieldSet {
  return resource ? withoutUntracked(fieldsOf(type, value)) : fieldsOf(type, value);
}

export function isWriter({ writer }: Pick<Situation, 'writer'>, owner: Owner): boolean {
  return writer?.manager === owner.manager && ownerId(owner) === ownerId(writer);
}

/** Who besides the writer owns a live field. */
export function otherOwners(situation: Situation, path: Path): Entry[] {
  return ownersOf(situation.live, path).filter((entry) => !isWriter(situation, entry));
}

export function isSecret({ resource }: Situation): boolean {
  return resource?.kind === 'Secret' && resource.origin === 'built-in';
}

export function kindOf({ resource }: Situation): string {
  return resource?.kind ?? 'value';
}

function standstill(world: World): Situation {
  const [resource, type] = [findTarget(world)?.resource, typeOfStored(world)];
  const nothing = ownedValue(resource, type, undefined);
  return {
    resource,
    type,
    live: ownedValue(resource, type, world.stored?.object, world.stored?.entries),
    manifest: nothing,
    claimed: () => undefined,
    merged: nothing,
    shows: 'nothing',
    changes: [],
    applies: false,
    stages: {},
    conflicts: [],
  };
}

function read(trace: StepTrace): Situation {
  const { resource, type, sent, main, writes, refusal, after } = trace;
  const step = isWrite(trace.step) ? trace.step : undefined;
  const live = liveBefore(trace);
  const apiVersion = main?.request.apiVersion ?? stringIn(sent, 'apiVersion') ?? '';
  // An annotation can switch a tool's mode, so the request has the last word.
  const applies = main ? main.request.verb === 'apply' : OPS[trace.step.op].serverSide === true;
  const operation = applies ? 'Apply' : 'Update';
  const writer: Owner | undefined = step && {
    manager: step.manager,
    operation,
    apiVersion,
    subresource: step.subresource,
  };
  const isOwn = (entry: Entry): boolean => isWriter({ writer }, entry);
  const describesObject =
    OPS[trace.step.op].body !== 'operations' && step?.subresource !== 'scale' && (isMap(sent) || !resource);
  const manifest = { type, value: describesObject ? sent : undefined };

  const last = writes.findLast(({ request, outcome }) => outcome.kind === 'ok' && request.verb === 'apply');
  const stages = (refusal ? main : (last ?? main))?.stages ?? {};
  // An apply has just recorded what the manifest claims.
  let claim =
    last?.outcome.kind === 'ok' && describesObject ? last.outcome.stored.entries.findLast(isOwn)?.fields : undefined;
  const claimed = (): FieldSet => {
    claim ??= trackedFields(resource, manifest);
    return claim;
  };
  const refused = refusal?.causes.some(({ within }) => within === 'result')
    ? (stages.prepared ?? stages.requested)
    : undefined;
  const ownersIfAccepted = (): readonly Entry[] =>
    writer && applies && describesObject
      ? [...live.entries.filter((entry) => !isOwn(entry)), { ...writer, fields: claimed() }]
      : live.entries;
  const merged = refusal
    ? ownedValue(resource, type, refused, ownersIfAccepted())
    : ownedValue(resource, type, after.stored?.object, after.stored?.entries);
  const changes =
    merged.value === undefined
      ? []
      : changesFrom(type, live.value ?? (isMap(merged.value) ? {} : undefined), merged.value);
  return {
    resource,
    type,
    live,
    manifest,
    claimed,
    merged,
    shows: merged.value === undefined ? 'nothing' : refusal ? 'refused' : 'result',
    changes: changes.filter(({ path }) => isTracked(resource, path)),
    trace,
    preview: trace,
    step,
    writer,
    tool: OPS[trace.step.op].tool,
    applies,
    prior: applies ? live.entries.findLast(isOwn)?.fields : undefined,
    stages,
    conflicts: placeConflicts(trace, live),
    refusal,
  };
}

/** A step that conflicts has no result of its own, so that of the same step with force stands in. */
function readIfForced(trace: StepTrace): Situation {
  const step = trace.step as WriteStep;
  const preview = runStep(trace.before, { ...step, force: true });
  const forced = preview.result.outcome === 'conflict' ? read(preview) : situationAfter(preview);
  const shows = forced.shows === 'result' ? 'forced' : forced.shows;
  return { ...forced, trace, step, shows, conflicts: placeConflicts(trace, forced.live) };
}

function placeConflicts({ conflicts, resource, main }: StepTrace, live: OwnedValue): PlacedConflict[] {
  return conflicts.map((conflict) => {
    const { path, owner } = conflict;
    const renamed = owner.apiVersion !== main?.request.apiVersion && valueIn(live, path) === undefined;
    const [at = path] = renamed ? partsOf(translateFields(resource, live.value, setOf([path]), owner.apiVersion)) : [];
    return { ...conflict, at };
  });
}

/** The object in the step's API version, with its owners as they were before a tool took any of them over. */
function liveBefore({ resource, type, before, writes: [first], main }: StepTrace): OwnedValue {
  const stored = first?.before ?? before.stored;
  const fitted = first === main && main?.before && main.request.verb === 'apply' ? main.stages.entries : undefined;
  return ownedValue(resource, type, stored?.object, fitted ?? stored?.entries);
}

/** What the step would create if the object did not exist, or nothing if that would be refused. */
export const freshInstall = perSituation(({ trace, step }): Value | undefined => {
  const fresh = trace && step && runStep({ ...trace.before, stored: undefined }, step);
  return fresh?.result.outcome === 'ok' ? fresh.after.stored?.object : undefined;
});

/**
 * Ownership is recorded in the API version that its manager used. These are the fields of `object`, in its own version,
 * that stand for them. Only built-in kinds rename fields between versions in a way that can be known.
 */
function translateFields(
  resource: Resource | undefined,
  object: Value | undefined,
  fields: FieldSet,
  apiVersion: string,
): FieldSet {
  const theirs = resource?.versions.get(apiVersion);
  const ours = versionOf(resource, object);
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

/** The conflicts that refuse the step, as opposed to those that it overrides. */
export function refusingConflicts({ trace, conflicts }: Situation): readonly PlacedConflict[] {
  return trace?.result.outcome === 'conflict' ? conflicts : [];
}
