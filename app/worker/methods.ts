import { isWrite } from '../../core/clients/ops.ts';
import { DEFAULT_VERSION } from '../../core/cluster/versions.ts';
import { checkInput } from '../../core/explain/findings/findings-of.ts';
import type { Verdict } from '../../core/explain/report.ts';
import { verdictsOf } from '../../core/explain/verdict.ts';
import type { Path } from '../../core/fieldpath/path.ts';
import { readErrors } from '../../core/release/read-errors.ts';
import { asTyped } from '../../core/release/read-object.ts';
import { type Release, releaseOfScenarios, type StepPlace } from '../../core/release/release.ts';
import { getCommand } from '../../core/release/wanted-objects.ts';
import { checkScenario } from '../../core/scenario/check-scenario.ts';
import type { Step, WriteStep } from '../../core/scenario/scenario.ts';
import { readValue } from '../../core/text/read-value.ts';
import { unreadablePanes } from '../../core/view/view-step.ts';
import { preload, whenLoaded } from './load-on-demand.ts';
import { analysisOf, currentPlan, forgetAnswers, plannedAt, scenarioAt, updateMirror } from './mirror.ts';
import type { Reply, WorkerRequest } from './protocol.ts';
import { viewMethods } from './view-methods.ts';

/** How a step is sent, once the plan has filled in what it leaves to the release. */
export type Sending = Pick<Step, 'op'> & Partial<Pick<WriteStep, 'manager' | 'force' | 'subresource'>>;

const editing = methodsOf(() => import('./edit-methods.ts'));
const overviewing = methodsOf(() => import('./overview-methods.ts'));

/** All that the page can ask. Whatever the first result does not need is loaded when it is first asked for. */
export const methods = {
  async result({ object, step }: StepPlace) {
    const { sender, recognised, versionReason, problems } = currentPlan();
    const planned = plannedAt(object);
    const { scenario, label, fate, why } = planned;
    const analysis = analysisOf(object);
    const verdicts = verdictsOf(analysis);
    // What becomes of an object that has left the release is not a step.
    const isStep = fate === 'sent' || fate === 'live-only';
    const entries = [analysis.start, ...analysis.traces.map(({ after }) => after)].flatMap(
      ({ stored }) => stored?.entries ?? [],
    );
    const failure = scenario.error && !scenario.live ? readErrors(scenario.error).at(-1) : undefined;
    return {
      label,
      /** What prints the live object that a pasted error is about. */
      liveCommand: failure && getCommand(failure),
      verdict: isStep
        ? (verdicts[step] as Verdict)
        : (await import('../../core/explain/explain-plan.ts')).explainObject(planned, analysis).verdict,
      verdicts,
      mistake: verdicts[step]?.kind === 'unknown' ? checkInput(analysis, step).blocker?.at : undefined,
      unreadable: unreadablePanes(analysis, step).length > 0,
      steps: scenario.steps.map(sendingOf),
      managers: [...new Set(entries.map(({ manager }) => manager))],
      version: scenario.schema ? undefined : (scenario.cluster?.version ?? DEFAULT_VERSION),
      sender,
      why: isStep ? why : undefined,
      recognised,
      versionReason,
      problems,
    };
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

  share: methodsOf(() => import('./share.ts'))('share'),
  addInput: editing('addInput'),
  takeRemedies: editing('takeRemedies'),
  draftStep: editing('draftStep'),
  stringMapPatch: editing('stringMapPatch'),
  printSchema: editing('printSchema'),
  readSchema: editing('readSchema'),
  overview: overviewing('overview'),
  planOfFixes: overviewing('planOfFixes'),
  ...viewMethods,
};

function sendingOf(step: Step): Sending {
  return isWrite(step)
    ? { op: step.op, manager: step.manager, force: step.force, subresource: step.subresource }
    : { op: step.op };
}

/** Gives a module's functions by name, and loads the module at the first call. */
function methodsOf<Module extends Record<keyof Module, (input: never) => unknown>>(load: () => Promise<Module>) {
  return <Name extends keyof Module>(name: Name) =>
    async (input: Parameters<Module[Name]>[0]) =>
      (await load())[name](input as never) as Awaited<ReturnType<Module[Name]>>;
}

export async function answer({ method, input, delta, isSparing }: WorkerRequest): Promise<Reply> {
  updateMirror(delta);
  try {
    if (!isSparing) await preload();
    return { output: await whenLoaded(async () => methods[method](input as never), forgetAnswers) };
  } catch (error) {
    return { failure: error instanceof Error ? error.message : String(error) };
  }
}
