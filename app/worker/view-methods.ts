import type { Topic } from '../../core/explain/report.ts';
import type { Path } from '../../core/fieldpath/path.ts';
import type { StepPlace } from '../../core/release/release.ts';
import type { Unfolding } from '../../core/view/layout.ts';
import { type StepView, viewStep } from '../../core/view/view-step.ts';
import type { EditablePane } from '../store/workspace.ts';
import { analysisOf, plannedAt } from './mirror.ts';

/** What the panes and the details ask. All but `panes` is loaded when it is first asked for. */
export const viewMethods = {
  async panes({ object, step, unfolding }: StepPlace & { unfolding: Unfolding }): Promise<StepView> {
    const view = viewStep(analysisOf(object), step, unfolding);
    // Such a step sends nothing, so Applied is free to show the new schema.
    if (view.sends === 'schema') view.layout.aside = (await import('./edit-methods.ts')).printSchema({ object, step });
    return { ...view, lacksLive: plannedAt(object).fate === 'missing' };
  },

  story: async ({ object, step, path }: StepPlace & { path: Path }) =>
    (await import('../../core/view/story.ts')).storyOf(analysisOf(object), step, path),

  remedies: async ({ object, step, topic }: StepPlace & { topic: Topic }) =>
    (await import('../../core/explain/remedies/remedies-for.ts')).remediesFor(analysisOf(object), step, topic),

  lists: async ({ object, step }: StepPlace) =>
    (await import('../../core/view/step-lists.ts')).listsOf(analysisOf(object), step),

  handovers: async ({ object, step }: StepPlace) =>
    (await import('../../core/view/owners-view.ts')).handoversIn(analysisOf(object), step),

  ownersOverTime: async ({ object }: StepPlace) =>
    (await import('../../core/view/owners-view.ts')).ownersOverTime(analysisOf(object)),

  ownedManifest: async ({ object, step, owner }: StepPlace & { owner: string }) =>
    (await import('../../core/view/owners-view.ts')).ownedManifest(analysisOf(object), step, owner),

  patches: async ({ object, step }: StepPlace) =>
    (await import('../../core/view/patch-view.ts')).patchesOf(analysisOf(object), step),

  storedText: async ({ object, step, pane }: StepPlace & { pane: 'live' | 'merged' }) =>
    (await import('../../core/view/patch-view.ts')).storedText(analysisOf(object), step, pane),

  typedMarks: async ({ object, step, pane, text }: StepPlace & { pane: EditablePane; text: string }) =>
    (await import('../../core/view/typed-marks.ts')).typedMarks(analysisOf(object), step, pane, text),

  complete: async ({ object, step, text, offset }: StepPlace & { text: string; offset: number }) =>
    (await import('../../core/view/completions.ts')).completionsAt(analysisOf(object), step, text, offset),
};
