import { diffChars } from 'diff';

/** The name that a word is most likely a misspelling of. */
export function closestName(word: string, names: readonly string[]): string | undefined {
  const typed = word.toLowerCase();
  const allowed = typed.length > 4 ? [0, 1, 2] : [0, 1];
  return allowed
    .map((maxEditLength) =>
      names.find((name) =>
        maxEditLength ? diffChars(typed, name.toLowerCase(), { maxEditLength }) : typed === name.toLowerCase(),
      ),
    )
    .find(Boolean);
}
