import type { StepView, Topic } from '../../core/explain/report.ts';
import type { Path } from '../../core/fieldpath/path.ts';
import { viewStep } from '../../core/view/view-step.ts';
import type { Place } from '../store/workspace.ts';
import { analysisOf, scenarioAt } from './mirror.ts';

/** What the panes show of one step. It is part of every result. */
export async function viewAt(at: Place): Promise<StepView> {
  const view = viewStep(analysisOf(at.object), at.step);
  const changesSchema = scenarioAt(at.object).steps[at.step - 1]?.op === 'change-schema';
  return changesSchema ? (await import('./schema-text.ts')).withSchemaShown(view, at) : view;
}

/** What the panes and the details ask on demand. */
export const viewMethods = {
  async remedies({ object, step, topic }: Place & { topic: Topic }) {
    const { remediesFor } = await import('../../core/explain/remedies/remedies-for.ts');
    return remediesFor(analysisOf(object), step, topic);
  },

  explainField: async ({ object, step, path }: Place & { path: Path }) =>
    (await import('../../core/explain/explain-field.ts')).explainField(analysisOf(object), step, path),

  ownersDifference: async ({ object, step }: Place) =>
    (await import('../../core/view/owners-view.ts')).ownersDifference(analysisOf(object), step),

  ownedManifest: async ({ object, step, owner }: Place & { owner: string }) =>
    (await import('../../core/view/owners-view.ts')).ownedManifest(analysisOf(object), step, owner),

  patches: async ({ object, step }: Place) =>
    (await import('../../core/view/patch-view.ts')).patchesOf(analysisOf(object), step),

  complete: async ({ object, step, text, offset }: Place & { text: string; offset: number }) =>
    (await import('../../core/view/completions.ts')).completionsAt(analysisOf(object), step, text, offset),
};
