import { newWorker } from './worker/new-worker.ts';

// The worker is the largest download, so it begins first.
const worker = newWorker();
const root = document.getElementById('root') as HTMLElement;

if (new URLSearchParams(location.search).has('embed'))
  import('./embed/start-embed.tsx').then(({ startEmbed }) => startEmbed(root, worker));
else import('./page/start-page.tsx').then(({ startPage }) => startPage(root, worker));
