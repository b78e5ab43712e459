import { create } from 'zustand';
import { type Release, type StepPlace, textLength } from '../../core/release/release.ts';
import type { MethodOutput } from '../worker/protocol.ts';
import { BLANK, type Workspace } from './workspace.ts';

/** The worker's answer for one step of `release`. */
export interface Result extends StepPlace, MethodOutput<'result'> {
  release: Release<string>;
  opening: number;
  /** The text is half-typed, or could not be run, so what else the page shows is about an earlier text. */
  stale: boolean;
  /** When questions about it may begin: at once, unless the user is typing or the page is still starting. */
  askFrom: number;
}

interface Notice {
  text: string;
  tone: 'info' | 'error';
  action?: { label: string; run: () => void };
}

export interface State {
  workspace: Workspace;
  past: readonly Workspace[];
  future: readonly Workspace[];
  result?: Result;
  /** The worker has been at it for long enough to say so. */
  busy: boolean;
  notice?: Notice;
}

export const useStore = create<State>(() => ({ workspace: BLANK, past: [], future: [], busy: false }));

/** Undo goes back this many edits: fewer for large work, so that it holds about `UNDO_TEXT` characters at most. */
const UNDO_DEPTH = { least: 10, most: 200 };
const UNDO_TEXT = 100_000_000;
const TYPING_PAUSE_MS = 800;
let lastTyping: { into: string; at: number } | undefined;
let lastId = 0;

/** Ids also outlast a reload, so they come from the clock. */
function newId(): number {
  lastId = Math.max(Date.now(), lastId + 1);
  return lastId;
}

/**
 * - `edit` can be undone.
 * - `{ typing }` is an edit that joins the one before, if that was just now and into the same text.
 * - `quiet` is a selection, which is no step of undo.
 */
type Manner = 'edit' | 'quiet' | { typing: string };

/** Changes the work on the screen. The first edit of an example or a link leaves the original in the tab's history. */
export function write(change: Partial<Workspace>, manner: Manner): void {
  const workspace = currentWorkspace();
  if (manner === 'quiet') useStore.setState({ workspace: { ...workspace, ...change } });
  else {
    const id = workspace.address ? newId() : workspace.id;
    show({ ...workspace, id, address: '', isExample: false, ...change }, manner === 'edit' ? undefined : manner.typing);
  }
}

/** Shows new work in place of what is on the screen. */
export function open(work: Partial<Workspace>): void {
  const id = newId();
  show({ ...BLANK, ...work, id, opening: id });
}

/** Shows any workspace, as a step of undo. */
export function show(next: Workspace, typingInto?: string): void {
  const { workspace, past } = useStore.getState();
  const joins = isTyping() && lastTyping?.into === typingInto;
  lastTyping = typingInto === undefined ? undefined : { into: typingInto, at: Date.now() };
  const depth = Math.max(UNDO_DEPTH.least, Math.min(UNDO_DEPTH.most, UNDO_TEXT / textLength(workspace.release)));
  useStore.setState({
    workspace: next,
    past: joins || workspace.id === 0 ? past : [...past, workspace].slice(-depth),
    future: [],
    notice: undefined,
  });
}

export function isTyping(): boolean {
  return lastTyping !== undefined && Date.now() - lastTyping.at < TYPING_PAUSE_MS;
}

export function undo(): void {
  const { workspace, past, future } = useStore.getState();
  travel(past.at(-1), { past: past.slice(0, -1), future: [...future, workspace] });
}

export function redo(): void {
  const { workspace, past, future } = useStore.getState();
  travel(future.at(-1), { past: [...past, workspace], future: future.slice(0, -1) });
}

function travel(workspace: Workspace | undefined, history: Pick<State, 'past' | 'future'>): void {
  lastTyping = undefined;
  if (workspace) useStore.setState({ workspace, ...history, notice: undefined });
}

export function notify(notice: Notice | undefined): void {
  useStore.setState({ notice });
}

export function notifyUndoable(text: string): void {
  notify({ text, tone: 'info', action: { label: 'Undo', run: undo } });
}

export function notifyFailure(error: unknown): void {
  notify({ text: error instanceof Error ? error.message : String(error), tone: 'error' });
}

export function currentWorkspace(): Workspace {
  return useStore.getState().workspace;
}
