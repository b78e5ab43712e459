import type { Release } from '../../core/release/release.ts';
import { currentWorkspace, useStore } from '../store/store.ts';
import { deltaOf } from './delta.ts';
import type { Method, MethodInput, MethodOutput, Reply, WorkerRequest } from './protocol.ts';

const PROGRESS_AFTER_MS = 300;
const STUCK_AFTER_MS = 20_000;

const RESULT_METHODS: readonly Method[] = ['result', 'panes'];

/** The releases that are the first example, unedited. */
export const firstExamples = new WeakSet<Release<string>>();

interface Call {
  method: Method;
  input: MethodInput<Method>;
  release: Release<string>;
  signal: AbortSignal | undefined;
  settle: (reply: Reply) => void;
}

let worker: Worker | undefined;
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

/** Fetching the worker takes longer than anything else at start-up, so it may begin before the first question. */
export function startWorker(): Worker {
  if (worker) return worker;
  worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  worker.onmessage = ({ data }: MessageEvent<Reply>) => finish(data);
  worker.onerror = () => replaceWorker('The analysis crashed');
  return worker;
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
  const { method, input, release } = running;
  const isFirstResult = method === 'readExample' || (RESULT_METHODS.includes(method) && firstExamples.has(release));
  startWorker().postMessage({
    method,
    input,
    delta: deltaOf(mirrored, release),
    isFirstResult,
  } satisfies WorkerRequest);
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
