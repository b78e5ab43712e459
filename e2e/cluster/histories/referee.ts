import { runStep } from '../../../core/scenario/run.ts';
import type { World } from '../../../core/scenario/step-trace.ts';
import { startWorld } from '../../../core/scenario/world.ts';
import type { ValueMap } from '../../../core/value/value.ts';
import { compareAnswers, type Verdict } from './compare-answers.ts';
import type { Observation } from './observation.ts';

/** Runs each step of a history through the core twice: after the steps before it, and alone on the pasted object. */
export class Referee {
  private world: World;
  private live: ValueMap | undefined;

  constructor(crd: ValueMap | undefined) {
    this.world = startWorld({ crds: crd ? [crd] : [] });
  }

  judge(observation: Observation): Verdict {
    const { step, before, after, straddled } = observation;
    const pasted = (live: ValueMap | undefined): World => startWorld({ crds: this.world.crds, live });
    if (before) [this.live, this.world] = [before, pasted(before)];
    const trace = runStep(this.world, step);
    const verdict = compareAnswers(observation, trace.result);
    if (verdict.kind === 'different') return verdict;
    // An object that was read in one version need not show all that is stored.
    const showsAll =
      this.live?.apiVersion === trace.resource?.versions.keys().next().value && step.op !== 'change-schema';
    const alone = showsAll ? compareAnswers(observation, runStep(pasted(this.live), step).result) : verdict;
    if (alone.kind === 'different') return { ...alone, detail: `on the pasted object, ${alone.detail}` };
    if (observation.refusal !== undefined) return verdict;

    this.live = after;
    this.world = trace.after;
    // The core goes on from the server's object where that holds something which only the server knew.
    if (straddled || trace.unknowns.some(({ reason }) => reason === 'allocated')) this.world = pasted(after);
    return verdict;
  }
}
