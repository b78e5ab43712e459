import { runStep } from '../../../core/scenario/run.ts';
import type { Step } from '../../../core/scenario/scenario.ts';
import { startWorld, type World } from '../../../core/scenario/world.ts';
import type { ValueMap } from '../../../core/value/value.ts';
import { type Comparison, compareAnswers } from './compare-answers.ts';

/** What a real server did with one step. */
export interface Observation {
  /** With the server's time. */
  step: Step;
  /** The object as it was held just before, where the last answer does not show that, as when a controller wrote to it. */
  before?: ValueMap;
  /** The object with its `managedFields`, or else the refusal. */
  after?: ValueMap;
  refusal?: string;
  /** The server's clock passed into another second meanwhile, so the step has no one time. */
  straddled?: boolean;
}

/** Runs each step of a history through the core twice: after the steps before it, and alone on the pasted object. */
export class Referee {
  private world: World;
  private live: ValueMap | undefined;

  constructor(version: string, crd: ValueMap | undefined) {
    this.world = startWorld({ cluster: { version }, crds: crd ? [crd] : [] });
  }

  judge(observation: Observation): Comparison {
    const { step, before, after, straddled } = observation;
    const { cluster } = this.world;
    const pasted = (live: ValueMap | undefined): World => startWorld({ cluster, crds: cluster.crds, live });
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
