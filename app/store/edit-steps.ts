// What the user does to the selected object's steps.

import { withObject, withSteps } from '../../core/release/edit-release.ts';
import { currentWorkspace, write } from './store.ts';
import { objectOf, stepOf, type TypedStep } from './workspace.ts';

export function editStep(change: Partial<TypedStep>): void {
  const workspace = currentWorkspace();
  const { release, object, step } = workspace;
  const steps = objectOf(workspace).steps.with(step - 1, { ...stepOf(workspace), ...change } as TypedStep);
  write({ release: withObject(release, object, { steps }) }, { typing: `${step} ${Object.keys(change)}` });
}

function setSteps(steps: readonly TypedStep[], step: number): void {
  const { release, object } = currentWorkspace();
  write({ release: withSteps(release, object, steps), step }, 'edit');
}

/** Puts a step after the selected one. */
export function addStep(added: TypedStep): void {
  const workspace = currentWorkspace();
  setSteps(objectOf(workspace).steps.toSpliced(workspace.step, 0, added), workspace.step + 1);
}

export function deleteStep(): void {
  const workspace = currentWorkspace();
  const steps = objectOf(workspace).steps.toSpliced(workspace.step - 1, 1);
  setSteps(steps, Math.min(workspace.step, steps.length));
}

export function moveStep(from: number, to: number): void {
  const { steps } = objectOf(currentWorkspace());
  setSteps(steps.toSpliced(from - 1, 1).toSpliced(to - 1, 0, steps[from - 1] as TypedStep), to);
}
