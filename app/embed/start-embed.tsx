import '../styles/base.css';
import { createRoot } from 'react-dom/client';
import { openAddress, openFiles } from '../store/open-input.ts';
import { keepResultsCurrent } from '../store/results.ts';
import { adoptWorker } from '../worker/client.ts';
import { Embed } from './embed.tsx';
import type { FrameMessage, HostMessage } from './messages.ts';

export function startEmbed(root: HTMLElement, worker: Worker): void {
  adoptWorker(worker, 'embed');
  keepResultsCurrent();
  const openFragment = (): unknown => location.hash && openAddress(location.hash);
  addEventListener('hashchange', openFragment);
  openFragment();

  addEventListener('message', ({ source, data }: MessageEvent<HostMessage | null>) => {
    if (source !== parent) return;
    if (data?.type === 'ssa-explorer:scenario') openFiles([{ name: 'The scenario', text: String(data.text) }]);
    if (data?.type === 'ssa-explorer:theme') document.documentElement.dataset.theme = data.theme;
  });
  tellHost({ type: 'ssa-explorer:ready' });
  createRoot(root).render(<Embed onHeight={(height) => tellHost({ type: 'ssa-explorer:height', height })} />);
}

/** Any page may embed the view, and these messages hold nothing of the scenario. */
function tellHost(message: FrameMessage): void {
  parent.postMessage(message, '*');
}
