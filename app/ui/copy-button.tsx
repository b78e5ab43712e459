import { type ReactNode, useEffect, useState } from 'react';
import { notifyFailure } from '../store/store.ts';
import { Icon } from './icon.tsx';

const CONFIRM_MS = 1500;

interface Props {
  /** Or a way to get it. */
  text: string | undefined | (() => Promise<string>);
  label: string;
  /** Absent: an icon alone. */
  look?: 'plain' | 'primary';
}

export function CopyButton({ text, label, look }: Props): ReactNode {
  const [copied, setCopied] = useState(false);

  useEffect(() => {
    const timer = copied ? setTimeout(() => setCopied(false), CONFIRM_MS) : undefined;
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy(): Promise<void> {
    const wanted = Promise.resolve(typeof text === 'function' ? text() : (text ?? ''));
    try {
      // Safari allows a write only during the click, so the clipboard is handed the promise of the text.
      const blob = wanted.then((ready) => new Blob([ready], { type: 'text/plain' }));
      await navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
      setCopied(true);
    } catch {
      // A failure to get the text has its own message.
      await wanted;
      notifyFailure('The browser did not allow copying. Select the text and copy it by hand.');
    }
  }

  return (
    <button
      type="button"
      className={`button ${look ?? 'quiet square'}`}
      aria-label={label}
      title={look ? undefined : label}
      disabled={!text}
      onClick={() => copy().catch(notifyFailure)}
    >
      <Icon name={copied ? 'check' : 'copy'} />
      {look && label}
    </button>
  );
}
