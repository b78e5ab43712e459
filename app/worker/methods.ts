import { isWrite } from '../../core/clients/ops.ts';
import { findingsOf } from '../../core/explain/findings/findings-of.ts';
import type { Verdict } from '../../core/explain/report.ts';
import { verdictsOf } from '../../core/explain/verdict.ts';
import type { Path } from '../../core/fieldpath/path.ts';
import { asTyped } from '../../core/release/as-typed.ts';
import { type Release, releaseOfScenarios, type StepPlace } from '../../core/release/release.ts';
import { checkScenario } from '../../core/scenario/check-scenario.ts';
import type { Step, WriteStep } from '../../core/scenario/scenario.ts';
import { readValue } from '../../core/text/read-value.ts';
import { unreadablePanes } from '../../core/view/view-step.ts';
import { analysisOf, currentPlan, plannedAt, scenarioAt, updateMirror } from './mirror.ts';
import type { Reply, Request } from './protocol.ts';
import { viewMethods } from './view-methods.ts';

/** How a step is sent, once the plan has filled in what it leaves to the release. */
export type Sending = Pick<Step, 'op'> & Partial<Pick<WriteStep, 'manager' | 'force' | 'subresource'>>;

/** A keystroke waits for no more than one such slice of a large release. */
const SLICE_MS = 25;

const editing = onDemand(() => import('./edit-methods.ts'));

/** All that the page can ask. Whatever the first result does not need is loaded when it is first asked for. */
export const methods = {
  result(at: StepPlace) {
    const verdicts = verdictsOf(analysisOf(at.object));
    const steps = scenarioAt(at.object).steps.map((step): Sending => {
      return isWrite(step)
        ? { op: step.op, manager: step.manager, force: step.force, subresource: step.subresource }
        : { op: step.op };
    });
    const { sender } = currentPlan();
    const unreadable = unreadablePanes(analysisOf(at.object), at.step).length > 0;
    const mistakeAt = findingsOf(analysisOf(at.object), at.step).blocker?.at;
    return { verdict: verdicts[at.step] as Verdict, verdicts, steps, sender, unreadable, mistakeAt };
  },

  /** Answers for as many of the objects from `first` on as it gets to in one slice. */
  summarise({ first }: { first: number }) {
    const until = performance.now() + SLICE_MS;
    const summaries: { label: string; verdict: Verdict }[] = [];
    for (let object = first; object < currentPlan().objects.length; object++) {
      summaries.push({ label: plannedAt(object).label, verdict: verdictsOf(analysisOf(object)).at(-1) as Verdict });
      if (performance.now() > until) break;
    }
    return summaries;
  },

  readExample({ text }: { text: string }): Release<string> {
    const { scenario, error } = checkScenario(readValue(text) ?? null);
    if (error) throw new Error(error.message);
    return asTyped(releaseOfScenarios([scenario]));
  },

  async readLink({ address }: { address: string }): Promise<Release<string>> {
    const link = (await import('../../core/share/link.ts')).decodeLink(address);
    if (link?.kind === 'scenario') return asTyped(releaseOfScenarios([link.scenario]));
    throw new Error(
      link?.kind === 'error'
        ? link.error.message
        : 'This address is not a link that SSA Explorer made, or it is cut off.',
    );
  },

  link: async ({ object, step, field }: StepPlace & { field?: Path }) =>
    (await import('../../core/share/link.ts')).encodeLink({ ...scenarioAt(object), view: { step, field } }),

  share: onDemand(() => import('./share.ts'))('share'),
  addInput: editing('addInput'),
  takeRemedy: editing('takeRemedy'),
  draftStep: editing('draftStep'),
  stringMapPatch: editing('stringMapPatch'),
  printSchema: editing('printSchema'),
  readSchema: editing('readSchema'),
  ...viewMethods,
};

/** Gives a module's functions by name, and loads the module at the first call. */
function onDemand<Module extends Record<keyof Module, (input: never) => unknown>>(load: () => Promise<Module>) {
  return <Name extends keyof Module>(name: Name) =>
    async (input: Parameters<Module[Name]>[0]) =>
      (await load())[name](input as never) as Awaited<ReturnType<Module[Name]>>;
}

export async function answer({ method, input, delta }: Request): Promise<Reply> {
  updateMirror(delta);
  try {
    return { output: await methods[method](input as never) };
  } catch (error) {
    return { failure: error instanceof Error ? error.message : String(error) };
  }
}
