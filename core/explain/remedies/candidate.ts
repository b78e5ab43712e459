import { type Entry, MANAGED_FIELDS, writeEntries } from '../../cluster/managed-fields.ts';
import { type FieldSet, nodeAt, setOf } from '../../fieldpath/field-set.ts';
import { fieldName, isField, type Path } from '../../fieldpath/path.ts';
import { fieldsOf } from '../../merge/fields-of.ts';
import { extract } from '../../merge/filter-children.ts';
import { locate } from '../../merge/locate.ts';
import { diffToJsonPatch, toPointer } from '../../patch/diff-json-patch.ts';
import type { StepTrace } from '../../scenario/run.ts';
import type { WriteStep } from '../../scenario/scenario.ts';
import { type Type, UNTYPED } from '../../schema/type.ts';
import { applyEdits, type Edit, editTree } from '../../text/edit-value.ts';
import { groupsOf } from '../../value/group-by.ts';
import { getIn, type Location, listIn, stringIn } from '../../value/nested.ts';
import type { Value } from '../../value/value.ts';
import { manifestOf } from '../facts/manifest-of.ts';
import { type OwnedValue, partsOf, pathKey, uniquePaths, valueIn } from '../facts/ownership.ts';
import type { Situation } from '../facts/situation.ts';
import type { DetailedFinding, RemedyGoal } from '../findings/finding.ts';
import type { FindingCode } from '../report.ts';
import type { RemedyCode } from './remedy.ts';

/** A finding or a group of conflicts, as remedies see it. */
export interface SolvableFinding extends Pick<DetailedFinding, 'paths' | 'causes' | 'otherwise'> {
  code: FindingCode | 'conflict';
  goal: RemedyGoal;
  owners: readonly Entry[];
}

/** The situation of a step that writes. */
export type WriteSituation = Situation & { step: WriteStep; trace: StepTrace };

/** A candidate fix, not yet tried. Of the candidates that share a code and a title, the first that works is offered. */
export interface Candidate {
  code: RemedyCode;
  title: string;
  /** Steps to put ahead of the step. */
  before?: readonly WriteStep[];
  /** To the step's body. */
  edits?: readonly Edit[];
  /** To the rest of the step. */
  change?: Partial<WriteStep>;
  /** What running it cannot show. */
  caveats?: readonly (string | false)[];
}

export type Suggester = (finding: SolvableFinding, situation: WriteSituation) => Candidate[];

export function bodyOf({ type, trace }: WriteSituation): Pick<OwnedValue, 'type' | 'value'> {
  return { type, value: trace.body };
}

/** Removes fields, and with them any map or list that would be left empty, since an empty one is a claim too. */
export function removals({ type, value }: Pick<OwnedValue, 'type' | 'value'>, paths: readonly Path[]): Edit[] {
  function widen(locations: readonly Location[]): Location[] {
    const families = groupsOf(locations, (location) => JSON.stringify(location.slice(0, -1)));
    const wider = families.map((family) => {
      const parent = family[0].slice(0, -1);
      const emptied =
        parent.length > 0 &&
        new Set(family.map((location) => location.at(-1))).size === Object.keys(getIn(value, parent) ?? {}).length;
      return emptied ? [parent] : family;
    });
    return wider.some((family, index) => family !== families[index]) ? widen(wider.flat()) : [...locations];
  }
  return widen(paths.flatMap((path) => locate(type, value, path))).map((location) => ({ location, value: undefined }));
}

/** Some fields with all that is in them: the part that `preferred` has of each, or else the whole. */
export function subtrees({ type, value = null }: OwnedValue, paths: readonly Path[], preferred?: FieldSet): FieldSet {
  const all = fieldsOf(type, value);
  return setOf(
    paths.flatMap((path) => [path, ...partsOf(nodeAt(preferred, path) ?? nodeAt(all, path), () => true, path)]),
  );
}

/** Writes fields into the manifest with the values that they have in `source`, adding the parents that it lacks. */
export function copies(
  situation: WriteSituation,
  source: OwnedValue,
  paths: readonly Path[],
  preferred?: FieldSet,
): Edit[] {
  const body = bodyOf(situation);
  const fragment = {
    type: source.type,
    value: extract(source.type, source.value ?? null, subtrees(source, paths, preferred)),
  };
  const outermostMissing = (path: Path): Path =>
    path.map((_, depth) => path.slice(0, depth + 1)).find((prefix) => (valueIn(body, prefix) ?? null) === null) ?? path;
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

/** An apply that claims just these fields, with their live values. */
export function claimStep(
  situation: WriteSituation,
  manager: string,
  fields: FieldSet,
  about: string,
  subresource?: string,
): WriteStep {
  return {
    op: 'apply',
    manager,
    ...(subresource === 'status' && { subresource }),
    about,
    body: manifestOf(situation, situation.live, fields),
  };
}

/** A JSON Patch that makes edits to the live object. */
export function patchStep(situation: WriteSituation, edits: readonly Edit[], about: string): WriteStep {
  const { value = null, type } = situation.live;
  return jsonPatchStep(situation, diffToJsonPatch(value, applyEdits(value, editTree(edits)) ?? null, type), about);
}

const RECORD = toPointer(MANAGED_FIELDS);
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
  // An object without a record has only the entry that the apply would make up.
  const entries = recorded.length > 0 ? recorded : situation.live.entries;
  const [before = [], after = []] = [entries, rewrite(entries)].map((list) =>
    writeEntries(list).map((entry) => ({ ...entry })),
  );
  if (recorded.length === 0) return jsonPatchStep(situation, [{ op: 'add', path: RECORD, value: after }], about);
  const rooted = (pointer: string): string => RECORD + pointer;
  const patch = diffToJsonPatch(before, after, ENTRIES).map((operation) => ({
    ...operation,
    path: rooted(operation.path),
    ...('from' in operation && { from: rooted(operation.from) }),
  }));
  return jsonPatchStep(situation, patch, about);
}

function jsonPatchStep({ live, trace }: WriteSituation, body: Value, about: string): WriteStep {
  const apiVersion = stringIn(live.value, 'apiVersion');
  const isLastUsed = apiVersion === stringIn(trace.before.stored?.object, 'apiVersion');
  return { op: 'json-patch', manager: PATCHER, ...(!isLastUsed && { apiVersion }), about, body };
}
