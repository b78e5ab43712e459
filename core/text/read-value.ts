import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { decodeStrictly } from '../value/bytes.ts';
import { MAX_SIZE, TOO_LARGE } from '../value/limits.ts';
import type { Value } from '../value/value.ts';
import {
  type KnownDocument,
  type ParsedDocument,
  type ParsedText,
  parseDocuments,
  parsedAs,
} from './parse-documents.ts';
import { NOT_UTF8, UnreadableText, unreadable } from './text-error.ts';

/** A cache of parsed texts. When it is overfull, those used longest ago are dropped. */
class ParsedTexts {
  readonly #texts = new Map<string, ParsedText>();
  readonly #isOverfull: (count: number, size: number) => boolean;
  #size = 0;

  constructor(isOverfull: (count: number, size: number) => boolean) {
    this.#isOverfull = isOverfull;
  }

  get(text: string): ParsedText | undefined {
    return this.#texts.get(text);
  }

  keep(text: string, parsed: ParsedText): ParsedText {
    if (!this.#texts.delete(text)) this.#size += text.length;
    this.#texts.set(text, parsed);
    while (this.#isOverfull(this.#texts.size, this.#size)) {
      const [oldest = ''] = this.#texts.keys();
      this.#texts.delete(oldest);
      this.#size -= oldest.length;
    }
    return parsed;
  }
}

// A keystroke changes one text of a scenario. The others are found here, with the very same values as before.
const recent = new ParsedTexts((count, size) => count > (size > 4 * 1024 * 1024 ? 4 : 64));
// The objects of files are kept apart, so that neither their number nor typing pushes them out.
const opened = new ParsedTexts((_count, size) => size > MAX_SIZE);

/** `parseDocuments`, remembering the texts used last. */
export function readDocuments(text: string): ParsedText {
  return opened.get(text) ?? recent.keep(text, recent.get(text) ?? parseDocuments(text));
}

/** Spares one object of a file from being parsed a second time, on its own. */
export function rememberDocument(text: string, known: KnownDocument): void {
  opened.keep(text, opened.get(text) ?? recent.get(text) ?? parsedAs(text, known));
}

/** The one document of a text, or undefined if it is blank. Throws `UnreadableText`. */
export function readDocument(text: string): ParsedDocument | undefined {
  const { documents, error } = readDocuments(text);
  if (error) throw new UnreadableText(error);
  const [first, second] = documents;
  if (second)
    throw unreadable('several-documents', 'A second document starts here, where one is expected.', text, second.start);
  return first;
}

/** A scenario's `live`, `body` or CRD, which is a value or its text. Throws `UnreadableText`. */
export function readValue(valueOrText: Value | undefined): Value | undefined {
  return typeof valueOrText === 'string' ? readDocument(valueOrText)?.value : valueOrText;
}

/** `readValue`, with undefined for text that cannot be read. */
export function valueIfReadable(valueOrText: Value | undefined): Value | undefined {
  if (typeof valueOrText !== 'string') return valueOrText;
  const { documents, error } = readDocuments(valueOrText);
  return error || documents.length > 1 ? undefined : documents[0]?.value;
}

/** A file's text: UTF-8, or as kubectl also reads it, UTF-16 with a byte order mark. Throws `UnreadableText`. */
export function decodeText(bytes: Uint8Array): string {
  if (bytes.length > MAX_SIZE) throw unreadable('too-large', TOO_LARGE);
  try {
    return decodeStrictly(bytes, getBOMEncoding(bytes) ?? 'utf-8');
  } catch {
    throw unreadable('encoding', NOT_UTF8);
  }
}
