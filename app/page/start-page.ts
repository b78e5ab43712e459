import { followHistory } from '../store/history.ts';
import { pasteAnywhere } from '../store/open-input.ts';
import { redo, undo } from '../store/store.ts';

export function startPage(): void {
  addEventListener('keydown', onHistoryKey);
  addEventListener('paste', (event) => {
    if (!isTextBox(event.target)) pasteAnywhere(event.clipboardData);
  });
  followHistory();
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
