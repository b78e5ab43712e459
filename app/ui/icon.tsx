import type { ReactNode } from 'react';

const RING = 'M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 0 0 0-12.5';

const STROKES = {
  down: 'm4.5 6.5 3.5 3.5 3.5-3.5',
  up: 'm4.5 9.5 3.5-3.5 3.5 3.5',
  right: 'm6.5 4.5 3.5 3.5-3.5 3.5',
  left: 'm9.5 4.5-3.5 3.5 3.5 3.5',
  plus: 'M8 3.5v9M3.5 8h9',
  close: 'm4 4 8 8M12 4l-8 8',
  more: 'M3 8h.5M7.75 8h.5M12.5 8h.5',
  search: 'M7 2.75a4.25 4.25 0 1 0 0 8.5a4.25 4.25 0 0 0 0-8.5M10.2 10.2l3.3 3.3',
  unfold: 'm5 5.5 3-3 3 3M5 10.5l3 3 3-3',
  check: 'm3.5 8.5 3 3 6-7',
  copy: 'M5.75 5.75h7.5v7.5h-7.5zM3 10.25h-.25v-7.5h7.5V3',
  undo: 'M5.5 3 2.5 6l3 3M2.5 6h7.25a3.5 3.5 0 0 1 0 7H7',
  redo: 'm10.5 3 3 3-3 3M13.5 6H6.25a3.5 3.5 0 0 0 0 7H9',
  external: 'M6.5 3.5h-3v9h9v-3M9.5 2.5h4v4M13.5 2.5 8 8',
  ok: `${RING}M5.4 8.2l1.8 1.8 3.4-3.8`,
  error: `${RING}M6 6l4 4M10 6l-4 4`,
  note: `${RING}M8 7.5V11M8 5.2v.1`,
  warning: 'M8 2.25 14.25 13.25H1.75zM8 6.5v3M8 11.3v.1',
};

export type IconName = keyof typeof STROKES;

export function Icon({ name }: { name: IconName }): ReactNode {
  return (
    <svg className={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={STROKES[name]} />
    </svg>
  );
}

interface ButtonProps {
  icon: IconName;
  label: string;
  disabled?: boolean;
  onClick: () => void;
}

export function IconButton({ icon, label, ...button }: ButtonProps): ReactNode {
  return (
    <button type="button" className="button quiet square" aria-label={label} title={label} {...button}>
      <Icon name={icon} />
    </button>
  );
}
