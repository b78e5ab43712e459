import { draftWith, keepDrafts, ownDrafts, readDrafts } from './drafts.ts';
import { cancelOpening, openAddress } from './open-input.ts';
import { currentWorkspace, open, show, useStore, write } from './store.ts';
import type { Workspace } from './workspace.ts';

/** An entry of the tab's history holds nothing of the work, since browsers keep history for longer than a tab. */
interface HistoryEntry {
  id: number;
  /** The history's length when the entry was made. While that holds, there is nothing to go forward to. */
  length: number;
  overview?: boolean;
  /** It was made for a look at one object, and the entry before it has the overview. */
  isInner?: boolean;
}

/**
 * Gives each piece of work an entry in the tab's history, so that Back, Forward and reload return it as it was left.
 * The address bar names an example or a link for as long as that is what the page shows, and is otherwise bare.
 */
export async function followHistory(): Promise<void> {
  readDrafts();
  keepDrafts();
  useStore.subscribe(({ workspace }, { workspace: before }) => {
    if (workspace.id !== before.id) enter(workspace, before);
    else if (workspace.overview !== before.overview) turn(workspace, before);
  });
  addEventListener('popstate', showEntry);
  addEventListener('pageshow', ({ persisted }) => {
    if (!persisted) return;
    // While the browser had this page frozen, another in the same tab may have gone on with the work.
    readDrafts();
    showEntry();
  });

  await showEntry();
  const { workspace, notice, past } = useStore.getState();
  // If the first thing to open fails, the page still starts, and says why.
  const [latest] = ownDrafts();
  if (workspace.id === 0 && latest) show(latest);
  else if (workspace.id === 0) open({});
  const earlier = ownDrafts().find(({ id }) => id !== currentWorkspace().id);
  useStore.setState({ notice, past: earlier && past.length === 0 ? [earlier] : past });
}

async function showEntry(): Promise<void> {
  cancelOpening();
  const entry: HistoryEntry | null = history.state;
  const left = draftWith(entry?.id);
  // An entry without state is taken by whatever is shown next.
  if (!left) history.replaceState(null, '');
  const draft = left ?? (location.hash ? undefined : ownDrafts()[0]);
  if (!draft) await openAddress(location.hash);
  else {
    const overview = (left ? entry : draft)?.overview && draft.release.objects.length > 1;
    if (draft === currentWorkspace()) write({ overview }, 'quiet');
    else show({ ...draft, overview });
  }
}

function enter({ id, opening, address, overview }: Workspace, before: Workspace): void {
  const entry: HistoryEntry | null = history.state;
  if (entry?.id === id) return;
  const url = location.pathname + location.search + address;
  // A new entry would drop those ahead. So if there are any, the first edit of an example or link takes over its entry.
  const keepsAhead = entry?.length !== history.length && opening === before.opening && before.address !== '';
  if (entry && !keepsAhead) history.pushState(null, '', url);
  history.replaceState({ id, overview, length: keepsAhead ? 0 : history.length } satisfies HistoryEntry, '', url);
}

/** Choosing an object in the overview adds an entry, so that Back returns to the overview. */
function turn({ id, overview, release }: Workspace, before: Workspace): void {
  const entry: HistoryEntry | null = history.state;
  if (entry?.id !== id || !entry.overview === !overview) return;
  const goesIn = !overview && release === before.release && !entry.isInner && entry.length === history.length;
  if (goesIn) history.pushState(null, '');
  const inner = goesIn && { isInner: true, length: history.length };
  history.replaceState({ ...entry, overview, ...inner } satisfies HistoryEntry, '');
}
