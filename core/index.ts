// The public API, `ssa-explorer/core`. docs/library.md describes it.

import { MANAGED_FIELDS, readEntries } from './cluster/managed-fields.ts';
import { explainScenario as explain, type StepExplanation } from './explain/explain-scenario.ts';
import type { Managers } from './fieldpath/managers.ts';
import { readRelease } from './release/add-input.ts';
import { type PlannedObject, plan } from './release/plan.ts';
import type { Choices, InputFile, InputProblem } from './release/release.ts';
import { checkScenario } from './scenario/check-scenario.ts';
import { runScenario as run, type StepResult } from './scenario/run.ts';
import { type Scenario, scenarioValue, type WriteStep } from './scenario/scenario.ts';
import { ledgerOf, managersOf } from './server/ledger.ts';
import { readValue } from './text/read-value.ts';
import { getIn, withIn } from './value/nested.ts';
import { isMap, type Value, type ValueMap } from './value/value.ts';

export type { ManagedFieldsEntry } from './cluster/managed-fields.ts';
export type { StepExplanation } from './explain/explain-scenario.ts';
export {
  difference,
  type FieldSet,
  type FieldsV1,
  fromFieldsV1,
  hasPath,
  intersection,
  pathsOf,
  setOf,
  symmetricDifference,
  toFieldsV1,
  union,
} from './fieldpath/field-set.ts';
export { type Managers, managersDifference, type Ownership } from './fieldpath/managers.ts';
export { formatPath, type Path } from './fieldpath/path.ts';
export { diffStringMap, diffToJsonPatch, type PatchOperation, samePatch } from './patch/diff-json-patch.ts';
export type { InputFile } from './release/release.ts';
export type { StepResult } from './scenario/run.ts';
export type { Scenario, Step } from './scenario/scenario.ts';
export { type DecodedLink, decodeLink } from './share/link.ts';
export { makeLink } from './share/make-link.ts';
export { type MaskedScenario, maskScenario } from './share/mask-scenario.ts';
export { type Masker, maskerFor } from './share/masker.ts';
export { printJson } from './text/print-json.ts';
export { printYaml } from './text/print-yaml.ts';
export { readValue } from './text/read-value.ts';
export type { Value } from './value/value.ts';

/** What the API server would answer to each step. Throws a TypeError if the scenario itself is malformed. */
export function runScenario(scenario: Scenario): { steps: StepResult[] } {
  return run(checked(scenario));
}

/** Each step's verdict, conflicts, findings and tried remedies. It throws as `runScenario` does. */
export function explainScenario(scenario: Scenario): { steps: StepExplanation[] } {
  return explain(checked(scenario));
}

/** For callers whose types were not checked. Throws an error that names the fault. */
function checked(scenario: Scenario): Scenario {
  const result = checkScenario(scenarioValue(scenario));
  if (result.error) throw new TypeError(result.error.message);
  // What is built from a CRD is remembered by its identity, and a caller may have changed theirs since the last call.
  const renewed = <Holder extends object>(holder: Holder): Holder =>
    'crds' in holder && Array.isArray(holder.crds)
      ? { ...holder, crds: holder.crds.map((crd) => (isMap(crd) ? { ...crd } : crd)) }
      : holder;
  return { ...renewed(result.scenario), steps: result.scenario.steps.map(renewed) };
}

export type WriteOptions = Pick<WriteStep, 'manager' | 'force' | 'subresource' | 'time'> & Pick<Scenario, 'crds'>;

/** When the write goes through, `live` is the object with its `managedFields`, ready for the next write. */
export type WriteResult = (StepResult & { outcome: 'ok'; live: ValueMap }) | Exclude<StepResult, { outcome: 'ok' }>;

/** One server-side apply. Objects are values or text, and `live` is undefined if the object does not exist yet. */
export function apply(live: Value | undefined, manifest: Value, options: WriteOptions): WriteResult {
  return writeOnce('apply', live, manifest, options);
}

/** One PUT. */
export function update(live: Value, object: Value, options: WriteOptions): WriteResult {
  return writeOnce('update', live, object, options);
}

function writeOnce(
  op: WriteStep['op'],
  live: Value | undefined,
  body: Value,
  { crds, ...step }: WriteOptions,
): WriteResult {
  const result = runScenario({ version: 1, crds, live, steps: [{ ...step, op, body }] }).steps[0] as StepResult;
  if (result.outcome !== 'ok') return result;
  const entries = result.managedFields.map((entry) => ({ ...entry }));
  return { ...result, live: withIn(result.object as ValueMap, MANAGED_FIELDS, entries) };
}

/** What each owner of an object holds, by `ownerId`. Throws if its `managedFields` are broken. */
export function readManagers(live: Value): Managers {
  return managersOf(ledgerOf(readEntries(getIn(readValue(live), MANAGED_FIELDS))));
}

/** In a scenario file, these set the last step. */
export type IntakeOptions = Choices;

export interface Intake {
  objects: PlannedObject[];
  /** Only those that belong to no object. A broken object becomes a scenario, whose findings name the mistake. */
  problems: InputProblem[];
}

/** Tells files apart by content, and makes one scenario for each object. It never throws. */
export function intake(files: readonly InputFile[], options: IntakeOptions = {}): Intake {
  const read = readRelease(files, options);
  const { objects, problems } = plan(read.release);
  return { objects: [...objects], problems: [...read.problems, ...problems] };
}
