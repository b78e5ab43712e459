import type { WorkerRequest } from './protocol.ts';

// Safari runs a worker's entry a second time if a lazy chunk imports from it, so the entry holds nothing to share.
const answering = import('./methods.ts');

addEventListener('message', ({ data }: MessageEvent<WorkerRequest>) => {
  answering.then(async ({ answer }) => postMessage(await answer(data))).catch(reportError);
});
