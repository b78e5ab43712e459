import { type ReactNode, useId, useLayoutEffect, useRef, useState } from 'react';
import { Lazily } from './lazily.tsx';

const MARGIN = 8;

interface Props {
  /** What the button shows. */
  face: ReactNode;
  /** The button's name, where its face has no words. */
  label?: string;
  className?: string;
  children: ReactNode;
}

/** A button with a panel under it. The browser closes it on Escape and on a click elsewhere. */
export function Popover({ face, label, className = 'button quiet', children }: Props): ReactNode {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const panel = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);

  useLayoutEffect(() => {
    if (!open || !button.current || !panel.current) return;
    const { left, bottom } = button.current.getBoundingClientRect();
    const { current } = panel;
    Object.assign(current.style, { top: `${bottom + 4}px`, maxHeight: `${innerHeight - bottom - 2 * MARGIN}px` });
    // Its contents may still be loading.
    const observer = new ResizeObserver(() => {
      const furthest = document.documentElement.clientWidth - current.offsetWidth - MARGIN;
      current.style.left = `${Math.max(MARGIN, Math.min(left, furthest))}px`;
    });
    observer.observe(current);
    return () => observer.disconnect();
  }, [open]);

  return (
    <>
      <button ref={button} type="button" className={className} popoverTarget={id} aria-label={label} title={label}>
        {face}
      </button>
      <div
        ref={panel}
        id={id}
        className="popover"
        popover="auto"
        onToggle={({ newState }) => setOpen(newState === 'open')}
      >
        <Lazily>{open && children}</Lazily>
      </div>
    </>
  );
}

interface ItemProps {
  disabled?: boolean;
  onChoose: () => void;
  children: ReactNode;
}

/** A choice in a popover, which closes it. */
export function MenuItem({ disabled, onChoose, children }: ItemProps): ReactNode {
  return (
    <button
      type="button"
      className="menu-item"
      disabled={disabled}
      onClick={({ currentTarget }) => {
        currentTarget.closest<HTMLElement>('[popover]')?.hidePopover();
        onChoose();
      }}
    >
      {children}
    </button>
  );
}
