import { DEFAULT_VERSION } from '../../core/cluster/versions.ts';
import { textLength } from '../../core/release/release.ts';
import type { Scenario, WriteStep } from '../../core/scenario/scenario.ts';
import { useStore } from './store.ts';
import { BLANK, isOwnWork, type TypedObject, type Workspace } from './workspace.ts';

/** A reload may bring a later version of the page, so a change to `Workspace` needs a new number and a migration. */
const KEY = 'ssa-explorer.draft.2';
const FIRST_KEY = 'ssa-explorer.draft.1';
/** Browsers keep about five million characters for each origin. */
const LARGEST_SAVE = 4_000_000;
/** Saving more would interrupt typing, so it waits until the tab is hidden or left. */
const LARGEST_AUTOSAVE = 500_000;
const SAVE_DELAY_MS = 400;

/** Every piece of work of this tab as it was left, the one shown last first. */
let drafts: Workspace[] = [];
let isSaved = true;

export function draftWith(id: number | undefined): Workspace | undefined {
  return drafts.find((draft) => draft.id === id);
}

export function ownDrafts(): Workspace[] {
  return drafts.filter(isOwnWork);
}

export function forgetEarlierDrafts(): void {
  drafts = drafts.slice(0, 1);
  useStore.setState({ past: [], future: [] });
  isSaved = false;
  save();
}

/** Keeps the drafts in this tab's session storage. Where that fails, leaving the page asks first. */
export function keepDrafts(): void {
  let timer: number | undefined;
  useStore.subscribe(({ workspace }, before) => {
    if (workspace === before.workspace) return;
    drafts = [workspace, ...drafts.filter(({ id }) => id !== workspace.id)];
    isSaved = false;
    clearTimeout(timer);
    const length = drafts.reduce((sum, { release }) => sum + textLength(release), 0);
    if (length <= LARGEST_AUTOSAVE) timer = window.setTimeout(save, SAVE_DELAY_MS);
  });
  document.addEventListener('visibilitychange', save);
  addEventListener('pagehide', save);
  addEventListener('beforeunload', (event) => {
    save();
    if (!isSaved) event.preventDefault();
  });
}

export function readDrafts(): void {
  try {
    const first = sessionStorage.getItem(FIRST_KEY);
    drafts = first ? [fromFirstDraft(JSON.parse(first))] : JSON.parse(sessionStorage.getItem(KEY) ?? '[]');
  } catch {
    // Storage is forbidden, so there is nothing to read.
  }
}

/** Stores as many of the drafts as fit, preferring recent ones. */
function save(): void {
  if (isSaved) return;
  let room = LARGEST_SAVE;
  const stored = drafts.filter(({ release }) => {
    const fits = textLength(release) <= room;
    if (fits) room -= textLength(release);
    return fits;
  });
  while (!store(stored) && stored.length > 0) stored.pop();
  isSaved = ownDrafts().every((draft) => stored.includes(draft));
}

function store(stored: readonly Workspace[]): boolean {
  try {
    sessionStorage.removeItem(FIRST_KEY);
    sessionStorage.setItem(KEY, JSON.stringify(stored));
    return true;
  } catch {
    return false;
  }
}

interface FirstDraft extends Pick<Workspace, 'object' | 'step' | 'field' | 'opening'> {
  scenarios: Scenario[];
  /** The objects were the user's own, and their last steps were sent together. */
  release: boolean;
}

/** Version 1 wrote the sender into every step, and knew one Kubernetes version. Both are kept, and so are the answers. */
function fromFirstDraft({ scenarios, release: together, object, step, field, opening }: FirstDraft): Workspace {
  const lastSteps = scenarios.map(({ steps }) => steps.at(-1) as WriteStep | undefined);
  const { op, manager, force } = lastSteps.find((last) => last?.body) ?? {};
  const isSentAlike = (last: WriteStep): boolean =>
    last.op === op && last.manager === manager && !last.force === !force;
  const objects = scenarios.map(({ version: _, steps, ...rest }, index) => {
    const last = lastSteps[index];
    const follows = together && last && (last.body === '' || isSentAlike(last));
    const followed = { ...last, op: undefined, manager: undefined, force: undefined };
    return { ...rest, steps: follows ? [...steps.slice(0, -1), followed] : steps } as TypedObject;
  });
  const choices = { version: DEFAULT_VERSION, ...(together && { op, manager, force }) };
  return { ...BLANK, release: { ...BLANK.release, objects, choices }, object, step, field, id: opening, opening };
}
