// What the user selects, types and chooses in the work on the screen.

import type { Path } from '../../core/fieldpath/path.ts';
import { withSender, withText } from '../../core/release/edit-release.ts';
import type { Choices } from '../../core/release/release.ts';
import { currentWorkspace, write } from './store.ts';
import { type EditablePane, type OpenDialog, openingPlace, SIDES } from './workspace.ts';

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
