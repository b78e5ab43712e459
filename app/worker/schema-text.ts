import { kindDefinedBy } from '../../core/cluster/identity.ts';
import type { StepView } from '../../core/explain/report.ts';
import { splitFile } from '../../core/release/split-file.ts';
import { checkScenario } from '../../core/scenario/check-scenario.ts';
import { printYaml } from '../../core/text/print-yaml.ts';
import { readDocuments, readValue } from '../../core/text/read-value.ts';
import { UnreadableText } from '../../core/text/text-error.ts';
import type { Value } from '../../core/value/value.ts';
import type { Place, TypedScenario } from '../store/workspace.ts';
import { scenarioAt } from './mirror.ts';

type Schemas = Pick<TypedScenario, 'crds' | 'schema'>;

/** The bare schema or the CRDs of a `change-schema` step, or at step 0 of the scenario, as one text. */
export function printSchema({ object, step }: Place): string {
  const scenario = scenarioAt(object);
  const { schema, crds = [] } = (scenario.steps[step - 1] ?? scenario) as Schemas;
  if (schema) return printYaml(schema as unknown as Value, { keepOrder: true });
  return crds.map((crd) => (crd.endsWith('\n') ? crd : `${crd}\n`)).join('---\n');
}

/** A `change-schema` step sends nothing, so Applied is free to show the new schema. */
export function withSchemaShown(view: StepView, at: Place): StepView {
  const applied = { text: printSchema(at), lineFields: new Int32Array(), lineMarks: new Int32Array(), marks: [] };
  return { ...view, panes: { ...view.panes, applied } };
}

export function readSchema(text: string, bare: boolean): Schemas {
  if (bare) {
    const { scenario, error } = checkScenario({ version: 1, schema: readValue(text) ?? {} });
    if (error) throw new Error(error.message);
    return { schema: scenario.schema };
  }
  const { documents, error } = readDocuments(text);
  if (error) throw new UnreadableText(error);
  const parts = splitFile(text, documents);
  const other = parts.find(({ value }) => !kindDefinedBy(value));
  if (other) throw new Error(`The document at line ${other.line + 1} is not a CustomResourceDefinition.`);
  return { crds: parts.map((part) => part.text) };
}
