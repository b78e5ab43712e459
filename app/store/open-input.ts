import { BLANK_RELEASE, type InputFile, type Release } from '../../core/release/release.ts';
import { HANDOFF_FRAGMENT, receiveHandoff } from '../handoff.ts';
import { ask } from '../worker/client.ts';
import { withDelta } from '../worker/delta.ts';
import type { MethodInput } from '../worker/protocol.ts';
import { currentWorkspace, notify, notifyFailure, notifyUndoable, open, useStore, write } from './store.ts';
import { isOwnWork, openingPlace, type Workspace } from './workspace.ts';

const FIRST_EXAMPLE = 'failed-release';
export const PASTED = 'The pasted text';
/** A link from any host, as mail, chat and Markdown hand it on: wrapped, in brackets, or at the end of a sentence. */
const LINK =
  /^(?:\[[^\]\n]*\])?[<("'`]*(?:[a-z]+:\/\/[^\s#]*)?(#(?:v\d+\.|example=|handoff=)[\w.~\r\n-]*?)[>)"'`.,;:!?]*$/;

/** Counts what has been asked for, so that an address which is slow to open gives way to anything later. */
let requests = 0;
/** Input is added in the order in which it was brought, however long each takes. */
let adding: Promise<unknown> = Promise.resolve();

export function cancelOpening(): void {
  requests++;
}

function openRelease(release: Release<string>, marks?: Partial<Workspace>): void {
  const wasEdited = useStore.getState().past.length > 0 && isOwnWork(currentWorkspace());
  open({ release, ...openingPlace(release, 0), overview: release.objects.length > 1, ...marks });
  if (wasEdited && release !== BLANK_RELEASE) notifyUndoable('Opened in place of your work, which is kept.');
}

export function openBlank(): void {
  cancelOpening();
  adding = adding.then(() => openRelease(BLANK_RELEASE));
}

/** Opens a link, an example or the command's input. Without a fragment, it opens the example of a first visit. */
export async function openAddress(fragment: string): Promise<void> {
  const request = ++requests;
  const { id } = currentWorkspace();
  try {
    const [release, marks] = await workAt(fragment);
    if (request === requests && id === currentWorkspace().id) openRelease(release, marks);
  } catch (error) {
    notifyFailure(error);
  }
}

async function workAt(address: string): Promise<[Release<string>, Partial<Workspace>?]> {
  if (address.startsWith(HANDOFF_FRAGMENT)) return [await receiveHandoff(address)];
  const name = address ? /^#example=([\w-]*)/.exec(address)?.[1] : FIRST_EXAMPLE;
  if (name === undefined) return [await ask('readLink', { address }), { address }];
  const response = await fetch(`examples/${name}.yaml`);
  // Many static hosts answer an unknown path with the front page.
  if (!response.ok || response.headers.get('content-type')?.includes('html')) {
    throw new Error(`There is no example named “${name}”.`);
  }
  return [await ask('readExample', { text: await response.text() }), { address, isExample: true }];
}

type Arrival = MethodInput<'addInput'>;

/** Whether any of it was taken. */
export function bring(arrival: Arrival): Promise<boolean> {
  cancelOpening();
  const added = adding.then(() => addNow(arrival));
  adding = added.catch(() => undefined);
  return added;
}

async function addNow(arrival: Arrival): Promise<boolean> {
  const { release: before, id, isExample } = currentWorkspace();
  const { delta, isNew, link, focus, done, problems } = await ask('addInput', {
    ...arrival,
    isExample: !arrival.role && (isExample || !id),
  });
  // The user has typed since. A paste at the cursor then stays where it is, and anything else is added afresh.
  if (currentWorkspace().release !== before) return arrival.into?.was === undefined && addNow(arrival);
  if (link) openAddress(linkIn(link) ?? link);
  const release = withDelta(before, delta);
  if (isNew) openRelease(release);
  else if (delta) {
    const { object, step } = currentWorkspace();
    const kept = release.objects[object] && { object, step: Math.min(step, release.objects[object].steps.length) };
    const overview = !focus && release.objects.length > 1;
    write({ release, overview, ...(focus ?? kept ?? openingPlace(release, 0)) }, 'edit');
  }
  if (problems.length > 0) notify({ text: problems.join('\n'), tone: 'error' });
  else if (done) notifyUndoable(done);
  return delta !== undefined;
}

export function openFiles(files: readonly (File | InputFile)[]): void {
  if (files.length > 0) bring({ files }).catch(notifyFailure);
}

export function linkIn(text: string): string | undefined {
  const fragment = LINK.exec(text.trim())?.[1]?.replace(/\s/g, '');
  // The command's key is only for the server that printed it.
  return fragment?.startsWith(HANDOFF_FRAGMENT) && !text.includes(`${location.origin}/`) ? undefined : fragment;
}

export function pasteAnywhere(clipboard: DataTransfer | null): void {
  const text = clipboard?.getData('text/plain') ?? '';
  const link = linkIn(text);
  if (link) openAddress(link);
  else openFiles(text && !clipboard?.files.length ? [{ name: PASTED, text }] : [...(clipboard?.files ?? [])]);
}
