import { openAddress, openFiles } from '../store/open-input.ts';
import type { FrameMessage, HostMessage } from './messages.ts';

export function startEmbed(): void {
  const openFragment = (): unknown => location.hash && openAddress(location.hash);
  addEventListener('hashchange', openFragment);
  openFragment();

  addEventListener('message', ({ source, data }: MessageEvent<HostMessage | null>) => {
    if (source !== parent) return;
    if (data?.type === 'ssa-explorer:scenario') openFiles([{ name: 'The scenario', text: String(data.text) }]);
    if (data?.type === 'ssa-explorer:theme') document.documentElement.dataset.theme = data.theme;
  });
  tellHost({ type: 'ssa-explorer:ready' });
}

/** The height at which the panes would not have to scroll. */
export function askForHeight(height: number): void {
  tellHost({ type: 'ssa-explorer:height', height });
}

/** Any page may embed the view, and these messages hold nothing of the scenario. */
function tellHost(message: FrameMessage): void {
  parent.postMessage(message, '*');
}
