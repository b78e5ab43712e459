import { count } from '../../core/explain/phrases.ts';
import { ask } from '../worker/client.ts';
import { currentWorkspace, isTyping, notify, useStore, write } from './store.ts';

declare global {
  interface Navigator {
    scheduling?: { isInputPending(): boolean };
  }
}

/** Long enough that nothing else is asked between two keystrokes. */
const QUIET_MS = 400;
const LONGEST_QUIET_MS = 1500;

let latest = new AbortController();

/** Has the worker rerun the selected step after every change. Other objects wait until they are shown. */
export function keepResultsCurrent(): void {
  useStore.subscribe(({ workspace }, before) => {
    if ((['release', 'object', 'step', 'opening'] as const).some((key) => workspace[key] !== before.workspace[key]))
      refresh();
  });
}

function refresh(): void {
  latest.abort();
  latest = new AbortController();
  showResult(latest.signal).catch((error: Error) => {
    useStore.setState(({ result }) => ({ result: result && { ...result, stale: true } }));
    const retry = (): void => {
      notify(undefined);
      refresh();
    };
    notify({ text: error.message, tone: 'error', action: { label: 'Try again', run: retry } });
  });
}

async function showResult(signal: AbortSignal): Promise<void> {
  const { release, object, step, opening } = currentWorkspace();
  bookFrame();
  const askedAt = Date.now();
  const reply = await ask('result', { object, step }, signal);
  const last = useStore.getState().result;
  const samePlace = last?.opening === opening && last.object === object && last.step === step;
  const stale = reply.unreadable && samePlace && (last.stale || !last.unreadable);
  // Trying fixes takes several runs, which the next key would wait for. So a slow object needs a longer pause.
  const pause = isTyping() ? Math.max(QUIET_MS, Math.min(6 * (Date.now() - askedAt), LONGEST_QUIET_MS)) : 0;
  const askFrom = Date.now() + (last ? pause : QUIET_MS);
  useStore.setState({ result: { ...reply, stale, release, opening, object, step, askFrom } });
  const label = release.objects.length > 1 ? count(release.objects.length, 'object') : reply.label;
  if (label !== currentWorkspace().label) write({ label }, 'quiet');
}

/**
 * The next frame shows the typed character, and the worker's answer comes just after it. Unless the frame after that
 * has been asked for by then, Chromium may skip it and paint the answer a whole frame later. With more input pending,
 * a booked frame would instead hold the answer back.
 */
function bookFrame(): void {
  requestAnimationFrame(() => {
    if (!navigator.scheduling?.isInputPending()) requestAnimationFrame(() => undefined);
  });
}
