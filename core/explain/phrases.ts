// The page's main bundle uses these, so they import nothing.

/** A user's text inside a sentence. It cannot end its own backticks, or its line. */
export function code(text: string): string {
  return `\`${
    shorten(text, 160)
      .replaceAll('`', "'")
      .replace(/\p{Cc}/gu, ' ') || '""'
  }\``;
}

export function count(number: number, noun: string, plural = `${noun}s`): string {
  return `${number} ${number === 1 ? noun : plural}`;
}

/** The word that agrees with a list: `agree(paths, 'stays', 'stay')`. */
export function agree({ length }: { length: number }, one: string, several: string): string {
  return length === 1 ? one : several;
}

export function itOrThem(items: { length: number }): string {
  return agree(items, 'it', 'them');
}

/** "a", "a and b", "a, b and c", "a, b and 7 more". Only the items that are shown are named. */
export function listOf<Item>(items: readonly Item[], name: (item: Item) => string = String, most = 3): string {
  const shown = items.length > most ? most - 1 : most;
  const names = items.slice(0, shown).map((item) => name(item));
  if (items.length > shown) names.push(`${items.length - shown} more`);
  return names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names.at(-1)}` : (names[0] ?? '');
}

export function sentences(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}

/** An image with its digest still fits. */
const LONGEST_WORD = 160;

/** Cuts only between words, because masking could not recognise half of a secret. */
export function shorten(text: string, most: number): string {
  if (text.length <= most || (text.length <= LONGEST_WORD && !/\s/.test(text))) return text;
  const start = text.slice(0, most).replace(/\S*$/, '');
  return start.trim() ? `${start}…` : `(${text.length} characters)`;
}

export function capitalise(text: string): string {
  return text.replace(/^./, (letter) => letter.toUpperCase());
}

/** A title as the end of a sentence. A name such as `Helm` or `CRD` keeps its capital. */
export function asClause(title: string): string {
  return title.replace(/^(?:An?|The|This|Your|No)\b/, (word) => word.toLowerCase());
}

export function fullStop(text: string): string {
  return text.replace(/\.?$/, '.');
}
