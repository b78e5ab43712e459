import './dialog.css';
import { type ReactNode, useEffect, useRef } from 'react';
import { IconButton } from './icon.tsx';

interface Props {
  title: string;
  /** It holds unsaved text, so a stray click or Escape does not close it. */
  guarded?: boolean;
  onClose: () => void;
  children: ReactNode;
}

export function Dialog({ title, guarded, onClose, children }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      aria-label={title}
      closedby={guarded ? 'none' : 'any'}
      // Safari has no `closedby`, and closes on Escape unless the key itself is cancelled.
      onKeyDown={(event) => guarded && event.key === 'Escape' && event.preventDefault()}
      onClose={onClose}
    >
      <div className="dialog-head">
        <h2>{title}</h2>
        <IconButton icon="close" label="Close" onClick={() => dialog.current?.close()} />
      </div>
      <div className="dialog-body">{children}</div>
    </dialog>
  );
}
