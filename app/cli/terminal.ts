import { styleText } from 'node:util';
import type { InputProblem, Origin } from '../../core/release/release.ts';
import type { Masker } from '../../core/share/masker.ts';

/** Ordered, so that the worst of several is the greatest. */
export const EXIT = { applies: 0, refused: 1, unusable: 2 } as const;

export type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';

/** Whatever came from a file goes through here once it is masked, since it could hold escape sequences. */
export function styled(text: string, ...styles: Style[]): string {
  const plain = text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');
  return styles.length > 0 && text !== '' && isFancy(process.stdout) && !process.env.NO_COLOR
    ? styleText(styles, plain)
    : plain;
}

function isFancy(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY && process.env.TERM !== 'dumb';
}

export function indent(lines: readonly string[]): string[] {
  return lines.map((line) => line.replace(/^(?=.)/gm, '  '));
}

/** Blocks of lines, with a blank line between those that are not empty. */
export function paragraphs(blocks: readonly (readonly string[])[]): string {
  return blocks.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n');
}

/** Lines of a shell script that are only comments. */
export function shellComment(...lines: (string | undefined)[]): string {
  return styled(lines.filter(Boolean).join('\n').replace(/^/gm, '# '), 'dim');
}

/** Throws if the text cannot be written, as to a full disk. A reader such as `head` may stop early. */
export async function print(text: string): Promise<void> {
  endProgress();
  if (process.stdout.listenerCount('error') === 0) process.stdout.on('error', () => {});
  const error = await new Promise<NodeJS.ErrnoException | null | undefined>((resolve) =>
    process.stdout.write(`${text}\n`, resolve),
  );
  if (error && error.code !== 'EPIPE') throw new Error(`Standard output could not be written: ${error.message}`);
}

/** Input that gives no answer. */
export class InputError extends Error {
  readonly problems: readonly Pick<InputProblem, 'message' | 'origin'>[];

  constructor(...problems: InputError['problems']) {
    super(problems[0]?.message);
    this.problems = problems;
  }
}

/** Set it before input is read or kubectl is run, since a message could quote either. */
let masker: Masker | undefined;

export function maskErrorsWith(next: Masker): void {
  masker = next;
}

/** Another program's message. An object that it quotes is left out with the rest of the text, since it may be cut short. */
export function maskMessage(text: string): string {
  if (!masker || masker.revealsAll) return text;
  return styled(masker.message(text.replace(/\{\s*\\*"[\s\S]*/, '(left out)\n')));
}

/** With an origin it prints `file:line: message`, as editors and CI systems read it. Gives what it printed. */
export function printError(message: string, origin?: Origin): string {
  const line = styled((origin ? `${origin.file}:${origin.line + 1}: ` : '') + (masker?.sentence(message) ?? message));
  endProgress();
  console.error(`ssa-explorer: ${line}`);
  return line;
}

/** Work that ends sooner than this shows nothing. */
const QUIET_MS = 500;
const REDRAW_MS = 100;
let progressShownAt = 0;

/** One line on a terminal's standard error, which the next call replaces. It must quote no value. */
export function showProgress(line: string): void {
  const now = process.uptime() * 1000;
  if (now < QUIET_MS || now < progressShownAt + REDRAW_MS || !isFancy(process.stderr)) return;
  progressShownAt = now;
  process.stderr.write(`\r\x1b[K${styled(line).slice(0, (process.stderr.columns || 80) - 1)}`);
}

export function endProgress(): void {
  if (progressShownAt > 0) process.stderr.write('\r\x1b[K');
  progressShownAt = 0;
}
