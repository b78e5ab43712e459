import { type Entry, MANAGED_FIELDS, writeEntries } from '../../cluster/managed-fields.ts';
import type { FieldSet } from '../../fieldpath/field-set.ts';
import { diffToJsonPatch, toPointer } from '../../patch/diff-json-patch.ts';
import type { WriteStep } from '../../scenario/scenario.ts';
import { type Type, UNTYPED } from '../../schema/type.ts';
import { applyEdits, type Edit, editTree } from '../../text/edit-value.ts';
import { stringIn } from '../../value/nested.ts';
import type { Value } from '../../value/value.ts';
import { manifestOf } from '../facts/manifest-of.ts';
import type { Setting } from './plan.ts';

/** The name that `kubectl patch` goes by. */
export const PATCHER = 'kubectl-patch';

/** An apply that claims just these fields, with their live values. */
export function claimStep(
  setting: Setting,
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
    body: manifestOf(setting, setting.live, fields),
  };
}

/** A JSON Patch that makes edits to the live object. */
export function patchStep(setting: Setting, edits: readonly Edit[], about: string): WriteStep {
  const { value = null, type } = setting.live;
  return jsonPatchStep(setting, diffToJsonPatch(value, applyEdits(value, editTree(edits)) ?? null, type), about);
}

const RECORD = toPointer(MANAGED_FIELDS);
const ENTRIES: Type = {
  list: { item: UNTYPED, atomic: false, keys: ['apiVersion', 'manager', 'operation', 'subresource'] },
};

/** A JSON Patch that rewrites the record of owners. */
export function rewriteStep(
  setting: Setting,
  rewrite: (entries: readonly Entry[]) => readonly Entry[],
  about: string,
): WriteStep {
  const recorded = setting.trace.before.stored?.entries ?? [];
  // An object without a record has only the entry that the apply would make up.
  const entries = recorded.length > 0 ? recorded : setting.live.entries;
  const [before = [], after = []] = [entries, rewrite(entries)].map((list) =>
    writeEntries(list).map((entry) => ({ ...entry })),
  );
  if (recorded.length === 0) return jsonPatchStep(setting, [{ op: 'add', path: RECORD, value: after }], about);
  const rooted = (pointer: string): string => RECORD + pointer;
  const patch = diffToJsonPatch(before, after, ENTRIES).map((operation) => ({
    ...operation,
    path: rooted(operation.path),
    ...('from' in operation && { from: rooted(operation.from) }),
  }));
  return jsonPatchStep(setting, patch, about);
}

function jsonPatchStep({ live, trace }: Setting, body: Value, about: string): WriteStep {
  const apiVersion = stringIn(live.value, 'apiVersion');
  const isLastUsed = apiVersion === stringIn(trace.before.stored?.object, 'apiVersion');
  return { op: 'json-patch', manager: PATCHER, ...(!isLastUsed && { apiVersion }), about, body };
}
