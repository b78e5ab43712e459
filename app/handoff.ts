import type { Release } from '../core/release/release.ts';

/** The command prints an address that ends in this and a random key. A fragment is never sent to a server. */
export const HANDOFF_FRAGMENT = '#handoff=';
export const HANDOFF_PATH = 'handoff';

/** The release that the command holds for the page with this fragment. */
export async function receiveHandoff(fragment: string): Promise<Release<string>> {
  // Gone from the address bar, the key is not copied by accident, and a reload keeps the user's edits.
  if (location.hash === fragment) history.replaceState(history.state, '', location.pathname + location.search);
  const authorization = `Bearer ${fragment.slice(HANDOFF_FRAGMENT.length)}`;
  const response = await fetch(HANDOFF_PATH, { headers: { authorization } });
  if (!response.ok)
    throw new Error('This address is from an earlier run of ssa-explorer. Use the one it printed last.');
  return response.json();
}
