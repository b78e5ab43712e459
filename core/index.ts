// The public API, `ssa-explorer/core`. docs/library.md describes it.

import { explainScenario as explain, type StepExplanation } from './explain/explain-scenario.ts';
import { checked } from './scenario/check-scenario.ts';
import { runScenario as run, type StepResult } from './scenario/run.ts';
import type { Scenario } from './scenario/scenario.ts';

/** What the API server would answer to each step. Throws a TypeError if the scenario itself is malformed. */
export function runScenario(scenario: Scenario): { steps: StepResult[] } {
  return run(checked(scenario));
}

/** Each step's verdict, conflicts, findings and tried remedies. It throws as `runScenario` does. */
export function explainScenario(scenario: Scenario): { steps: StepExplanation[] } {
  return explain(checked(scenario));
}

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
export { type Intake, type IntakeOptions, intake } from './release/intake.ts';
export type { InputFile } from './release/release.ts';
export type { StepResult } from './scenario/run.ts';
export type { Scenario, Step } from './scenario/scenario.ts';
export { apply, readManagers, update, type WriteOptions, type WriteResult } from './scenario/single-steps.ts';
export { type DecodedLink, decodeLink } from './share/link.ts';
export { makeLink } from './share/make-link.ts';
export { type MaskedScenario, maskScenario } from './share/mask-scenario.ts';
export { type Masker, maskerFor } from './share/masker.ts';
export { printJson } from './text/print-json.ts';
export { printYaml } from './text/print-yaml.ts';
export { readValue } from './text/read-value.ts';
export type { Value } from './value/value.ts';
