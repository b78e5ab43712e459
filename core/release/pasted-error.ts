import { readErrors } from './read-errors.ts';

export function splitFailures(text: string): string[] {
  return readErrors(text).map((failure) => `${failure.text}\n\n`);
}
