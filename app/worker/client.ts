import type { Release } from '../../core/release/release.ts';
import { currentWorkspace, useStore } from '../store/store.ts';
import { deltaOf } from './delta.ts';
import { newWorker } from './new-worker.ts';
import type { Method, MethodInput, MethodOutput, Reply, WorkerRequest } from './protocol.ts';

const PROGRESS_AFTER_MS = 300;
const STUCK_AFTER_MS = 20_000;

const RESULT_METHODS: readonly Method[] = ['result', 'panes'];
const OPENING_METHODS: readonly Method[] = ['readExample', 'readLink'];

interface Call {
  method: Method;
  input: MethodInput<Method>;
  release: Release<string>;
  isSparing: boolean;
  signal: AbortSignal | undefined;
  settle: (reply: Reply) => void;
}

let worker: Worker | undefined;
let isEmbedded = false;
let mirrored: Release<string> | undefined;
let waiting: Call[] = [];
let running: Call | undefined;
let stuckTimer: number | undefined;
let progressTimer: number | undefined;

/** Asks about the release as it is now. Once `signal` aborts, the answer is stale and the promise never settles. */
export function ask<M extends Method>(
  method: M,
  input: MethodInput<M>,
  signal?: AbortSignal,
): Promise<MethodOutput<M>> {
  return new Promise((resolve, reject) => {
    const call: Call = {
      method,
      input,
      signal,
      release: currentWorkspace().release,
      isSparing: isSparing(method),
      settle: (reply) =>
        'output' in reply ? resolve(reply.output as MethodOutput<M>) : reject(new Error(reply.failure)),
    };
    // The verdict and the panes go before everything that is asked on demand.
    if (RESULT_METHODS.includes(method)) waiting.unshift(call);
    else waiting.push(call);
    progressTimer ??= window.setTimeout(() => useStore.setState({ busy: true }), PROGRESS_AFTER_MS);
    sendNext();
  });
}

/**
 * An embed loads what it needs, and so does the first sight of an example or a link. For anything else the page loads
 * every kind, so that the files it asks its host for tell nothing of what the user brought.
 */
function isSparing(method: Method): boolean {
  const { address, isExample } = currentWorkspace();
  const isPublished = isExample === true || address !== '';
  return isEmbedded || OPENING_METHODS.includes(method) || (isPublished && RESULT_METHODS.includes(method));
}

/** Takes over the worker that was started while the view's own code was on its way. */
export function adoptWorker(started: Worker, view: 'page' | 'embed'): void {
  worker = listenTo(started);
  isEmbedded = view === 'embed';
}

function listenTo(started: Worker): Worker {
  started.onmessage = ({ data }: MessageEvent<Reply>) => finish(data);
  started.onerror = () => replaceWorker('The analysis crashed');
  return started;
}

function sendNext(): void {
  waiting = waiting.filter(({ signal }) => !signal?.aborted);
  if (running) return;
  running = waiting.shift();
  if (!running) {
    clearTimeout(progressTimer);
    progressTimer = undefined;
    if (useStore.getState().busy) useStore.setState({ busy: false });
    return;
  }
  const { method, input, release, isSparing } = running;
  worker ??= listenTo(newWorker());
  worker.postMessage({ method, input, delta: deltaOf(mirrored, release), isSparing } satisfies WorkerRequest);
  mirrored = release;
  stuckTimer = window.setTimeout(() => replaceWorker('The analysis got stuck'), STUCK_AFTER_MS);
}

function finish(reply: Reply): void {
  clearTimeout(stuckTimer);
  if (!running?.signal?.aborted) running?.settle(reply);
  running = undefined;
  // Whoever got the reply may ask again at once, and progress then goes on without a break.
  setTimeout(sendNext);
}

function replaceWorker(cause: string): void {
  worker?.terminate();
  worker = undefined;
  mirrored = undefined;
  const failure = `${cause} and was restarted. Your text is unchanged.`;
  useStore.setState({ notice: { text: failure, tone: 'error' } });
  finish({ failure });
}
