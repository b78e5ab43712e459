import '../styles/base.css';
import { createRoot } from 'react-dom/client';
import { followHistory } from '../store/history.ts';
import { pasteAnywhere } from '../store/open-input.ts';
import { keepResultsCurrent } from '../store/results.ts';
import { redo, undo } from '../store/store.ts';
import { adoptWorker } from '../worker/client.ts';
import { Page } from './page.tsx';

export function startPage(root: HTMLElement, worker: Worker): void {
  adoptWorker(worker, 'page');
  keepResultsCurrent();
  addEventListener('keydown', onHistoryKey);
  addEventListener('paste', (event) => {
    if (!isTextBox(event.target)) pasteAnywhere(event.clipboardData);
  });
  followHistory();
  createRoot(root).render(<Page />);
}

function onHistoryKey(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !['y', 'z'].includes(key) || isTextBox(event.target)) return;
  event.preventDefault();
  if (key === 'y' || event.shiftKey) redo();
  else undo();
}

function isTextBox(target: EventTarget | null): boolean {
  return target instanceof Element && target.closest('input[type="text"], textarea, .editor, dialog') !== null;
}
