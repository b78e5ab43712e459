import { draftWith, keepDrafts, ownDrafts, readDrafts } from './drafts.ts';
import { cancelOpening, openAddress } from './open-input.ts';
import { currentWorkspace, show, useStore } from './store.ts';
import { BLANK, type Workspace } from './workspace.ts';

/** An entry of the tab's history holds only numbers, since browsers keep history for longer than a tab. */
interface HistoryEntry {
  id: number;
  /** The history's length when the entry was made. While that holds, there is nothing to go forward to. */
  length: number;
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
  if (workspace.id === 0) show(ownDrafts()[0] ?? { ...BLANK, id: 1, opening: 1 });
  const earlier = ownDrafts().find(({ id }) => id !== currentWorkspace().id);
  useStore.setState({ notice, past: earlier && past.length === 0 ? [earlier] : past });
}

async function showEntry(): Promise<void> {
  cancelOpening();
  const left = draftWith((history.state as HistoryEntry | null)?.id);
  // An entry without state is taken by whatever is shown next.
  if (!left) history.replaceState(null, '');
  const draft = left ?? (location.hash ? undefined : ownDrafts()[0]);
  if (!draft) await openAddress(location.hash);
  else if (draft !== currentWorkspace()) show(draft);
}

function enter({ id, opening, address }: Workspace, before: Workspace): void {
  const entry: HistoryEntry | null = history.state;
  if (entry?.id === id) return;
  const url = location.pathname + location.search + address;
  // A new entry drops those ahead of it, and the unedited example or link is not worth that.
  const keepsAhead = entry?.length !== history.length && opening === before.opening && before.address !== '';
  if (entry && !keepsAhead) history.pushState(null, '', url);
  history.replaceState({ id, length: keepsAhead ? 0 : history.length } satisfies HistoryEntry, '', url);
}
