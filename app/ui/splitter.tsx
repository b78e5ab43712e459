import './splitter.css';
import type { KeyboardEvent, PointerEvent, ReactNode } from 'react';

const KEY_STEPS: Record<string, number> = { ArrowLeft: -2, ArrowUp: -2, ArrowRight: 2, ArrowDown: 2 };

interface Props {
  label: string;
  /** Where it stands in its parent. */
  percent: number;
  min: number;
  max: number;
  horizontal?: boolean;
  onChange: (percent: number) => void;
}

export function Splitter({ label, percent, min, max, horizontal, onChange }: Props): ReactNode {
  const moveTo = (wanted: number): void => onChange(Math.min(Math.max(wanted, min), max));

  function onPointerMove({ currentTarget, pointerId, clientX, clientY }: PointerEvent): void {
    const parent = currentTarget.parentElement?.getBoundingClientRect();
    if (!parent || !currentTarget.hasPointerCapture(pointerId)) return;
    moveTo(100 * (horizontal ? (clientY - parent.top) / parent.height : (clientX - parent.left) / parent.width));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = KEY_STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    moveTo(percent + step);
  }

  return (
    <hr
      className="splitter"
      tabIndex={0}
      aria-label={label}
      aria-orientation={horizontal ? 'horizontal' : 'vertical'}
      aria-valuenow={Math.round(percent)}
      aria-valuemin={Math.round(min)}
      aria-valuemax={Math.round(max)}
      style={{ [horizontal ? 'top' : 'left']: `${percent}%` }}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={onPointerMove}
      onKeyDown={onKeyDown}
    />
  );
}
