import type { StepView } from '../../core/explain/report.ts';
import type { StepPlace } from '../../core/release/release.ts';
import { printSchema } from './edit-methods.ts';

/** A step that changes the schema sends nothing, so Applied is free to show the new schema. */
export function withSchemaShown(view: StepView, at: StepPlace): StepView {
  const applied = { text: printSchema(at), lineFields: new Int32Array(), lineMarks: new Int32Array(), marks: [] };
  return { ...view, panes: { ...view.panes, applied } };
}
