import { styleText } from 'node:util';
import type { Origin } from '../../core/release/release.ts';

/** Ordered, so that the worst of several is the greatest. */
export const EXIT = { applies: 0, refused: 1, unusable: 2 } as const;

export type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';

/** Text for standard output. Whatever came from a file goes through here, since it could hold escape sequences. */
export function styled(text: string, ...styles: Style[]): string {
  const isColoured = process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  return isColoured && styles.length > 0 ? styleText(styles, harmless(text)) : harmless(text);
}

export function printError(message: string): void {
  console.error(harmless(`ssa-explorer: ${message}`));
}

/** `file:line: message`, as editors and CI systems read it. */
export function located(origin: Origin | undefined, message: string): string {
  return origin ? `${origin.file}:${origin.line + 1}: ${message}` : message;
}

function harmless(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');
}
