import type { Entry } from '../../cluster/managed-fields.ts';
import type { WriteStep } from '../../scenario/scenario.ts';
import type { StepTrace } from '../../scenario/step-trace.ts';
import type { Edit } from '../../text/edit-value.ts';
import type { Situation } from '../facts/situation.ts';
import type { Diagnosis, Goal } from '../findings/diagnosis.ts';

/** A finding or a group of conflicts, as remedies see it. */
export interface Problem extends Pick<Diagnosis, 'code' | 'paths' | 'causes' | 'otherwise'> {
  goal: Goal;
  holders: readonly Entry[];
}

/** The situation of a step that writes. */
export type Setting = Situation & { step: WriteStep; trace: StepTrace };

/** A candidate fix, not yet tried. Of the plans that share a code and a title, the first that works is offered. */
export interface Plan {
  code: string;
  title: string;
  /** Steps to put ahead of the step. */
  before?: readonly WriteStep[];
  /** To the step's body. */
  edits?: readonly Edit[];
  /** To the rest of the step. */
  change?: Partial<WriteStep>;
  /** What running it cannot show. */
  caveats?: readonly (string | false)[];
}

export type Planner = (problem: Problem, setting: Setting) => Plan[];
