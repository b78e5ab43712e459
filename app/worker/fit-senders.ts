import { defaultManager, defaultOp } from '../../core/release/default-manager.ts';
import { valueIfReadable } from '../../core/text/read-value.ts';
import { canForce, type Place, type TypedScenario, type Workspace } from '../store/workspace.ts';
import { allScenarios, scenarioAt } from './mirror.ts';

/**
 * The scenarios whose last step has to change, because the default rule now gives another manager, or because the
 * manager changed and the op and Helm's own metadata go with it.
 */
export async function fitSenders({
  object,
  follows,
  unfitted,
}: Place & Pick<Workspace, 'follows' | 'unfitted'>): Promise<Map<number, TypedScenario>> {
  const refitted = new Map<number, TypedScenario>();
  const newDefault = follows.manager ? changedDefault(scenarioAt(object)) : undefined;
  if (newDefault === undefined && !unfitted) return refitted;

  const { releaseOf, withHelmMetadata } = await import('../../core/release/helm-metadata.ts');
  const releases = allScenarios().map(({ live }) => releaseOf(live));
  const usualRelease = releases.find(Boolean);
  for (const [index, scenario] of allScenarios().entries()) {
    const step = scenario.steps.at(-1);
    if (!step || step.op === 'change-schema' || (index !== object && !unfitted)) continue;
    const manager = (index === object && newDefault) || step.manager;
    const op = follows.op && canForce(step) ? defaultOp(manager) : step.op;
    const body = canForce(step) ? withHelmMetadata(step.body, manager, releases[index] ?? usualRelease) : step.body;
    if (manager !== step.manager || op !== step.op || body !== step.body) {
      refitted.set(index, { ...scenario, steps: scenario.steps.with(-1, { ...step, manager, op, body }) });
    }
  }
  return refitted;
}

/** Half-typed text says nothing about the manager, and a new object of a release goes with the rest of it. */
function changedDefault({ live, steps: [step, second] }: TypedScenario): string | undefined {
  if (!step || second || step.op === 'change-schema') return undefined;
  const object = valueIfReadable(live);
  const manifest = valueIfReadable(step.body);
  if (!manifest || (!object && (live?.trim() || allScenarios().length > 1))) return undefined;
  const manager = defaultManager(object, manifest);
  return manager === step.manager ? undefined : manager;
}
