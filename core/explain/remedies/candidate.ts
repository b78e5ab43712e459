import { toolOfManager } from '../../clients/clients.ts';
import { entriesAsValue } from '../../clients/migrate-ownership.ts';
import { OPS, type ToolName } from '../../clients/ops.ts';
import { type Entry, MANAGED_FIELDS, type Owner, ownerId } from '../../cluster/managed-fields.ts';
import { type FieldSet, nodeAt, setOf } from '../../fieldpath/field-set.ts';
import { fieldName, isField, type Path } from '../../fieldpath/path.ts';
import { fieldsOf } from '../../merge/fields-of.ts';
import { extract } from '../../merge/filter-children.ts';
import { locate } from '../../merge/locate.ts';
import { diffToJsonPatch, type PatchOperation, toPointer } from '../../patch/diff-json-patch.ts';
import type { StepTrace } from '../../scenario/run.ts';
import type { Step, WriteStep } from '../../scenario/scenario.ts';
import { type Type, UNTYPED } from '../../schema/type.ts';
import { applyEdits, type Edit, editTree } from '../../text/edit-value.ts';
import { groupsOf } from '../../value/group-by.ts';
import { getIn, type Location, listIn, stringIn } from '../../value/nested.ts';
import type { Value } from '../../value/value.ts';
import { manifestOf } from '../facts/manifest-of.ts';
import { deletions, leavesOf, locateAll, type OwnedValue, type TypedValue, valueIn } from '../facts/ownership.ts';
import { pathKey, prefixesOf, uniquePaths } from '../facts/paths.ts';
import { isWriter, type Situation } from '../facts/situation.ts';
import type { DetailedFinding, RemedyGoal } from '../findings/finding.ts';
import type { FindingCode } from '../report.ts';
import type { Remedy, RemedyCode } from './remedy.ts';

/** A finding or a group of conflicts, as remedies see it. */
export interface SolvableFinding extends Pick<DetailedFinding, 'severity' | 'paths' | 'causes' | 'otherwise'> {
  code: FindingCode | 'conflict';
  goal: RemedyGoal;
  owners: readonly Entry[];
  /** It is only one of the things in the step's way, so a remedy need not get the step accepted. */
  isPartial: boolean;
  /** For some of the conflicts: all of them. */
  whole?: SolvableFinding;
}

export type WriteSituation = Situation & { step: WriteStep; writer: Owner; trace: StepTrace };

/** A fix that is not yet tried. Of the candidates that share a title, the first that works is offered. */
export interface Candidate {
  code: RemedyCode;
  title: string;
  /** What speaks for it, should it be recommended. */
  why: string;
  /** The harm that shows before it is tried. Trying it can only add to that. */
  harm?: number;
  /** Steps to put ahead of the step. */
  before?: readonly Step[];
  /** The object is deleted ahead of the step. */
  recreates?: boolean;
  /** To the step's body. */
  edits?: readonly Edit[];
  /** To the rest of the step. */
  change?: Remedy['change'];
  /** The fields that its title promises to leave as they are. It is not offered if one changes. */
  keeps?: readonly Path[];
  /** Which value stays, where the finding's fields do not tell. */
  outcome?: string;
  /** What running it cannot show. */
  caveats?: readonly (string | false | undefined)[];
}

/** Most have one candidate for a finding, or none. */
export type Suggester = (finding: SolvableFinding, situation: WriteSituation) => Candidate | Candidate[] | undefined;

export function bodyOf({ type, trace }: WriteSituation): TypedValue {
  return { type, value: trace.body };
}

/** Removes fields, and with them any map or list that would be left empty, since an empty one is a claim too. */
export function removals(object: TypedValue, paths: readonly Path[]): Edit[] {
  function widen(locations: readonly Location[]): Location[] {
    const families = groupsOf(locations, (location) => JSON.stringify(location.slice(0, -1)));
    const wider = families.map((family) => {
      const parent = family[0].slice(0, -1);
      const emptied =
        parent.length > 0 &&
        new Set(family.map((location) => location.at(-1))).size ===
          Object.keys(getIn(object.value, parent) ?? {}).length;
      return emptied ? [parent] : family;
    });
    return wider.some((family, index) => family !== families[index]) ? widen(wider.flat()) : [...locations];
  }
  return deletions(widen(locateAll(object, paths)));
}

/** Some fields with what is in them. Of a field that `preferred` has, only that part is taken. */
export function subtrees({ type, value = null }: OwnedValue, paths: readonly Path[], preferred?: FieldSet): FieldSet {
  const all = fieldsOf(type, value);
  return setOf(paths.flatMap((path) => [path, ...leavesOf(nodeAt(preferred, path) ?? nodeAt(all, path), path)]));
}

/** Writes fields into the manifest with the values that they have in `source`, adding the parents that it lacks. */
export function copies(
  situation: WriteSituation,
  source: OwnedValue,
  paths: readonly Path[],
  preferred?: FieldSet,
): Edit[] {
  if (paths.length === 0) return [];
  const body = bodyOf(situation);
  const fragment = {
    type: source.type,
    value: extract(source.type, source.value ?? null, subtrees(source, paths, preferred)),
  };
  const outermostMissing = (path: Path): Path =>
    prefixesOf(path).find((prefix) => (valueIn(body, prefix) ?? null) === null) ?? path;
  const appended = new Map<string, number>();
  return uniquePaths(paths.map(outermostMissing)).flatMap((path): Edit[] => {
    const [value, parentPath, last = ''] = [valueIn(fragment, path), path.slice(0, -1), path.at(-1)];
    const [[own], [parent]] = [locate(body.type, body.value, path), locate(body.type, body.value, parentPath)];
    if (value === undefined || !parent) return [];
    if (own || isField(last)) return [{ location: own ?? [...parent, fieldName(last)], value }];
    const position = appended.get(pathKey(parentPath)) ?? listIn(body.value, ...parent)?.length ?? 0;
    appended.set(pathKey(parentPath), position + 1);
    return [{ location: [...parent, position], value }];
  });
}

/** The name that `kubectl patch` goes by. */
export const PATCHER = 'kubectl-patch';

/** The deployment tool behind a step, or behind a manager's name. kubectl must not apply in that tool's place. */
export function toolBehind({ op, manager }: Pick<WriteStep, 'op' | 'manager'>): ToolName | undefined {
  const tool = OPS[op].kubectl ? toolOfManager(manager)?.name : OPS[op].tool;
  return tool === 'kubectl' ? undefined : tool;
}

/** Gives an applier just these fields: by an apply of their live values or, for a tool, by a change to its entry. */
export function claimStep(situation: WriteSituation, applier: Owner, fields: FieldSet, about: string): WriteStep {
  const { manager, subresource } = applier;
  const isApplier = (entry: Owner): boolean => ownerId(entry) === ownerId(applier);
  if (!toolBehind(isWriter(situation, applier) ? situation.step : { op: 'apply', manager })) {
    const body = manifestOf(situation, situation.live, fields);
    return { op: 'apply', manager, ...(subresource === 'status' && { subresource }), about, body };
  }
  const rewrite = (entries: readonly Entry[]): Entry[] =>
    (entries.some(isApplier) ? entries : [...entries, { ...applier, fields }]).flatMap((entry) =>
      isApplier(entry) ? (fields ? { ...entry, fields } : []) : entry,
    );
  return rewriteStep(situation, rewrite, about);
}

/** A JSON Patch that makes edits to the live object. */
export function patchStep(situation: WriteSituation, edits: readonly Edit[], about: string): WriteStep {
  const { value = null, type } = situation.live;
  return jsonPatchStep(situation, diffToJsonPatch(value, applyEdits(value, editTree(edits)) ?? null, type), about);
}

export const RECORD = toPointer(MANAGED_FIELDS);
const ENTRIES: Type = {
  list: { item: UNTYPED, atomic: false, keys: ['apiVersion', 'manager', 'operation', 'subresource'] },
};

/** A JSON Patch that rewrites the record of owners. */
export function rewriteStep(
  situation: WriteSituation,
  rewrite: (entries: readonly Entry[]) => readonly Entry[],
  about: string,
): WriteStep {
  const recorded = situation.trace.before.stored?.entries ?? [];
  if (recorded.length > 0) return jsonPatchStep(situation, recordPatch(recorded, rewrite(recorded)), about);
  // An object without a record has only the entry that the apply would make up.
  const value = entriesAsValue(rewrite(situation.live.entries));
  return jsonPatchStep(situation, [{ op: 'add', path: RECORD, value }], about);
}

/** The JSON Patch, with its guards, that turns one record of owners into another. */
export function recordPatch(before: readonly Entry[], after: readonly Entry[]): PatchOperation[] {
  return diffToJsonPatch(entriesAsValue(before), entriesAsValue(after), ENTRIES).map((operation) => ({
    ...operation,
    path: RECORD + operation.path,
    ...('from' in operation && { from: RECORD + operation.from }),
  }));
}

export function jsonPatchStep({ live, trace }: WriteSituation, body: Value, about: string): WriteStep {
  const apiVersion = stringIn(live.value, 'apiVersion');
  const isLastUsed = apiVersion === stringIn(trace.before.stored?.object, 'apiVersion');
  return { op: 'json-patch', manager: PATCHER, ...(!isLastUsed && { apiVersion }), about, body };
}
