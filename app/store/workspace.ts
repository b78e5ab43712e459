import type { Path } from '../../core/fieldpath/path.ts';
import { textAt } from '../../core/release/edit-release.ts';
import {
  BLANK_RELEASE,
  type Release,
  type ReleaseObject,
  type StepPlace,
  textLength,
} from '../../core/release/release.ts';

/** A dialog that takes text. `step` is a schema's: 0 for the one that the object starts with. */
export interface OpenDialog {
  name: 'schema' | 'string-map' | 'previous';
  step?: number;
  /** What has been typed, by text box. */
  typed?: Record<string, string>;
}

/** One piece of work as the user left it: what undo, Back and a reload restore. */
export interface Workspace extends StepPlace {
  /** Every document in it is text, so that the page never has to parse or print one. */
  release: Release<string>;
  field?: Path;
  /** All objects are shown, and not the selected one. */
  overview?: boolean;
  dialog?: OpenDialog;
  /** What it is about, for the list of earlier work. */
  label?: string;
  /** Names it in the tab's history. 0 until the page has opened anything. */
  id: number;
  /** Tells other work from an edit of the same. Editing an example or a link gives a new `id`, but keeps this. */
  opening: number;
  /** The fragment that opens exactly this, or ''. */
  address: string;
  /** It holds no text of the user's, so new input starts afresh and is not added to it. */
  isExample?: boolean;
}

export type TypedObject = ReleaseObject<string>;
export type TypedStep = TypedObject['steps'][number];
export type EditablePane = 'live' | 'applied';

export const SIDES = { live: 'live', applied: 'manifest' } as const;

export const BLANK: Workspace = { release: BLANK_RELEASE, object: 0, step: 1, id: 0, opening: 0, address: '' };

export function objectOf({ release, object }: Workspace): TypedObject {
  return release.objects[object] as TypedObject;
}

export function stepOf(workspace: Workspace): TypedStep | undefined {
  return workspace.overview ? undefined : objectOf(workspace).steps[workspace.step - 1];
}

/** An object opens at the step and field that it names, else at its last step. */
export function openingPlace(release: Release<string>, object: number): Pick<Workspace, 'object' | 'step' | 'field'> {
  const { view, steps } = release.objects[object] as TypedObject;
  return { object, step: Math.min(view?.step ?? steps.length, steps.length), field: view?.field };
}

/** The text behind a pane, where the pane shows input and not a result. */
export function typedText({ release, object, step }: Workspace, pane: EditablePane): string | undefined {
  return textAt(release, { object, step, side: SIDES[pane] });
}

/** Whether it holds something of the user's, which no address would bring back. */
export function isOwnWork({ isExample, address, release, dialog }: Workspace): boolean {
  return dialog?.typed !== undefined || (!isExample && !address && textLength(release) > 0);
}
