import type { CSSProperties, ReactNode } from 'react';
import { lookOf } from '../../core/view/owner-looks.ts';

/** Sets `--owner`, which the class `owner` turns into a text colour and a wash. */
export function ownerStyle(colour: number | undefined): CSSProperties | undefined {
  return colour === undefined ? undefined : ({ '--owner': ownerColour(colour) } as CSSProperties);
}

export function ownerColour(colour: number): string {
  const { light, dark } = lookOf(colour);
  return `light-dark(${light}, ${dark})`;
}

/** An owner's colour and shape, or a dotted ring for no owner. */
export function OwnerSymbol({ colour }: { colour?: number }): ReactNode {
  return (
    <svg
      className={`symbol ${colour === undefined ? 'unowned' : 'owner'}`}
      style={ownerStyle(colour)}
      aria-hidden="true"
    >
      <path d={lookOf(colour ?? 0).shape} />
    </svg>
  );
}

export function OwnerName({ label, colour }: { label: string; colour: number }): ReactNode {
  return (
    <span className="owner-name owner" style={ownerStyle(colour)}>
      <OwnerSymbol colour={colour} />
      {label}
    </span>
  );
}
