import type { Content } from '../../core/release/classify.ts';
import type { InputFile, IntakeProblem } from '../../core/release/intake-types.ts';
import type { Scenario } from '../../core/scenario/scenario.ts';
import { CHOSEN, type EditablePane, openingView, type Workspace } from '../store/workspace.ts';
import { asTyped } from './as-typed.ts';

/** Whatever the user brought: files, a paste or a link. */
export interface Arrival {
  files: readonly (File | InputFile)[];
  link?: string;
  /** Pasted outside any pane, perhaps by accident. */
  loose?: boolean;
  /** For a paste into a pane. With `was`, it went in at the cursor, and that is the pane's text from before. */
  into?: { pane: EditablePane; was?: string };
}

export type Before = Omit<Workspace, 'scenarios'>;
export type Classified = InputFile & { content: Content };

export interface Placement {
  /** Absent: the workspace stays as it is. */
  change?: Partial<Workspace>;
  /** The change is to the work on the screen, which therefore keeps its scroll position and its tab. */
  inPlace?: boolean;
  /** The link names an example, which the page fetches. */
  example?: string;
  /** Says where the input went, if that is not plain to see. */
  done?: string;
  problems?: readonly string[];
}

export function describeProblem({ origin: { file, line }, message }: IntakeProblem): string {
  return `${file}${line > 0 ? `, line ${line + 1}` : ''}: ${message}`;
}

/** A workspace of these scenarios as their author made them. */
export function opened(given: readonly Scenario[]): Partial<Workspace> | undefined {
  const scenarios = given.map(asTyped);
  return (
    scenarios[0] && {
      scenarios,
      object: 0,
      ...openingView(scenarios[0]),
      release: false,
      follows: CHOSEN,
      unfitted: false,
    }
  );
}
