import { readRelease } from './add-input.ts';
import { type PlannedObject, plan } from './plan.ts';
import type { Choices, InputFile, InputProblem } from './release.ts';

/** In a scenario file, these set the last step. */
export type IntakeOptions = Choices;

export interface Intake {
  objects: PlannedObject[];
  /** Only those that belong to no object. A broken object becomes a scenario, whose findings name the mistake. */
  problems: InputProblem[];
}

/** Tells files apart by content, and makes one scenario for each object. It never throws. */
export function intake(files: readonly InputFile[], options: IntakeOptions = {}): Intake {
  const read = readRelease(files, options);
  const { objects, problems } = plan(read.release);
  return { objects: [...objects], problems: [...read.problems, ...problems] };
}
