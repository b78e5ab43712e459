/** How an owner is drawn. Its shape is a second cue beside its colour. */
export interface OwnerLook {
  light: string;
  dark: string;
  /** An SVG path in a box of 8 by 8. */
  shape: string;
}

// The colours stay apart under simulated protanopia, deuteranopia and tritanopia. None is red, which means a conflict.
const LOOKS: readonly OwnerLook[] = [
  { light: '#3965d4', dark: '#6991f6', shape: 'M4 0a4 4 0 1 0 0 8a4 4 0 0 0 0-8' },
  { light: '#d38f0a', dark: '#e89f31', shape: 'M.4.4h7.2v7.2H.4z' },
  { light: '#009d8e', dark: '#25c9a9', shape: 'M4 0l4.2 7.6H-.2z' },
  { light: '#652295', dark: '#8c44b0', shape: 'M4-.4 8.4 4 4 8.4-.4 4z' },
  { light: '#40b8d2', dark: '#92f6ff', shape: 'M-.2.4h8.4L4 8z' },
  { light: '#9a5600', dark: '#c06422', shape: 'M3 0h2v3h3v2H5v3H3V5H0V3h3z' },
  { light: '#cba2ff', dark: '#b8b6ff', shape: 'M0 0h8v8H0zM2 2v4h4V2z' },
  { light: '#004e47', dark: '#299060', shape: 'M.4-.2 8 4 .4 8.2z' },
  { light: '#dcca08', dark: '#eed948', shape: 'M0 0h8L0 8h8z' },
  { light: '#331867', dark: '#6548f1', shape: 'M0 1h8v2H0zM0 5h8v2H0z' },
  { light: '#97d9b0', dark: '#d7fdb6', shape: 'M0 0l8 8H0z' },
  { light: '#735c92', dark: '#8f82b0', shape: 'M1 0h2v8H1zM5 0h2v8H5z' },
];

/** Past twelve owners, colour and shape no longer go together, so that each pair stays unique. */
export function lookOf(colour: number): OwnerLook {
  const at = (index: number): OwnerLook => LOOKS[index % LOOKS.length] as OwnerLook;
  return { ...at(colour), shape: at(colour + Math.floor(colour / LOOKS.length)).shape };
}
