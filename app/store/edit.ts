// What the user does to the work on the screen.

import type { Remedy } from '../../core/explain/remedies/remedy.ts';
import type { Path } from '../../core/fieldpath/path.ts';
import {
  type Choices,
  type StepPlace,
  withObject,
  withSender,
  withSteps,
  withText,
} from '../../core/release/release.ts';
import { ask } from '../worker/client.ts';
import { withDelta } from '../worker/delta.ts';
import type { MethodInput } from '../worker/protocol.ts';
import { currentWorkspace, notifyFailure, notifyUndoable, write } from './store.ts';
import {
  type EditablePane,
  type OpenDialog,
  objectOf,
  openingPlace,
  SIDES,
  stepOf,
  type TypedStep,
} from './workspace.ts';

export function selectObject(object: number, step?: number): void {
  const { release } = currentWorkspace();
  // The overview may still be that of the release before an undo.
  if (object >= release.objects.length) return;
  write({ ...openingPlace(release, object), ...(step !== undefined && { step }), overview: false }, 'quiet');
}

export function showOverview(): void {
  write({ overview: true }, 'quiet');
}

export function selectStep(step: number): void {
  write({ step }, 'quiet');
}

export function selectPath(field: Path | undefined): void {
  write({ field }, 'quiet');
}

export function openDialog(dialog: OpenDialog | undefined): void {
  write({ dialog }, 'quiet');
}

export function typeInDialog(name: string, text: string): void {
  const { dialog } = currentWorkspace();
  if (dialog) openDialog({ ...dialog, typed: { ...dialog.typed, [name]: text } });
}

export function typeText(pane: EditablePane, text: string): void {
  const { release, object, step: selected } = currentWorkspace();
  const step = pane === 'live' ? selected : Math.max(selected, 1);
  const typing = `${object} ${step} ${pane}`;
  write({ release: withText(release, { object, step, side: SIDES[pane] }, text), step }, { typing });
}

/** Changes how the selected step is sent, and with it all others that are sent with the release. */
export function editSender(change: Choices): void {
  const { release, object, step, overview, isExample } = currentWorkspace();
  const changed = withSender(release, { object, step: overview ? 0 : step }, change);
  const isTyped = !('op' in change) && ('manager' in change || 'namespace' in change);
  write({ release: changed, isExample }, isTyped ? { typing: `${Object.keys(change)}` } : 'edit');
}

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

export function takeRemedy({ title, outcome, scenario }: Pick<Remedy, 'title' | 'outcome' | 'scenario'>): void {
  const { object } = currentWorkspace();
  const step = scenario.view?.step ?? scenario.steps.length;
  takeRemedies([{ object, scenario }], { object, step }, `${title}: ${outcome}`);
}

export function takeRemedies(remedies: MethodInput<'takeRemedies'>['remedies'], place: StepPlace, done: string): void {
  const { release } = currentWorkspace();
  ask('takeRemedies', { remedies }).then((delta) => {
    // A fix that was tried on earlier text would undo what has been typed since.
    if (currentWorkspace().release !== release) return;
    write({ release: withDelta(release, delta), ...place }, 'edit');
    notifyUndoable(done);
  }, notifyFailure);
}
