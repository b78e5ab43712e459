import { objectOf } from '../../core/explain/facts/analyse.ts';
import type { StepView, Topic, Verdict } from '../../core/explain/report.ts';
import { verdictsOf } from '../../core/explain/verdict.ts';
import type { Path } from '../../core/fieldpath/path.ts';
import type { Step } from '../../core/scenario/scenario.ts';
import { viewStep } from '../../core/view/view-step.ts';
import type { Place, TypedScenario, Workspace } from '../store/workspace.ts';
import { asTyped } from './as-typed.ts';
import type { StringMaps } from './draft-step.ts';
import { fitSenders } from './fit-senders.ts';
import { analysisOf, scenarioAt } from './mirror.ts';
import { placeInput } from './place-input.ts';
import type { Arrival, Before } from './placement.ts';
import type { ObjectSummary } from './protocol.ts';
import type { ShareRequest } from './share.ts';

/** A keystroke waits for no more than one such slice of a large release. */
const SLICE_MS = 25;

type ViewReply = { view: StepView; verdicts: Verdict[] } | { refitted: Map<number, TypedScenario> };

/** All that the page can ask. Whatever the first result does not need is loaded when it is first asked for. */
export const methods = {
  async view(at: Place & Pick<Workspace, 'follows' | 'unfitted'>): Promise<ViewReply> {
    const refitted = await fitSenders(at);
    if (refitted.size > 0 || at.unfitted) return { refitted };
    const analysis = analysisOf(at.object);
    const view = viewStep(analysis, at.step);
    const changesSchema = scenarioAt(at.object).steps[at.step - 1]?.op === 'change-schema';
    return {
      view: changesSchema ? (await import('./schema-text.ts')).withSchemaShown(view, at) : view,
      verdicts: verdictsOf(analysis),
    };
  },

  /** Answers for as many of the objects as it gets to in one slice. */
  summarise({ objects }: { objects: readonly number[] }): ObjectSummary[] {
    const until = performance.now() + SLICE_MS;
    const summaries: ObjectSummary[] = [];
    for (const object of objects) {
      const analysis = analysisOf(object);
      const { kind, name, namespace } = objectOf(analysis);
      const { title } = scenarioAt(object);
      summaries.push({
        name: title ?? (name || `Object ${object + 1}`),
        kind: [kind, namespace].filter(Boolean).join(' · '),
        verdict: verdictsOf(analysis).at(-1) as Verdict,
      });
      if (performance.now() > until) break;
    }
    return summaries;
  },

  place: ({ before, ...arrival }: Arrival & { before: Before }) => placeInput(arrival, before),

  async remedies({ object, step, topic }: Place & { topic: Topic }) {
    const { remediesFor } = await import('../../core/explain/remedies/remedies-for.ts');
    const { remedies, whyNone } = remediesFor(analysisOf(object), step, topic);
    return { remedies: remedies.map((remedy) => ({ ...remedy, scenario: asTyped(remedy.scenario) })), whyNone };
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

  draftStep: async (at: Place & { op: Step['op'] }) => (await import('./draft-step.ts')).draftStep(at, at.op),

  stringMapPatch: async (at: Place & StringMaps) => (await import('./draft-step.ts')).stringMapPatch(at, at),

  printSchema: async (at: Place) => (await import('./schema-text.ts')).printSchema(at),

  readSchema: async ({ text, bare }: { text: string; bare: boolean }) =>
    (await import('./schema-text.ts')).readSchema(text, bare),

  share: async (request: ShareRequest) => (await import('./share.ts')).share(request),

  link: async ({ object, step, field }: Place & { field?: Path }) =>
    (await import('../../core/share/link.ts')).encodeLink({ ...scenarioAt(object), view: { step, field } }),
};
