import { fromUtf8 } from '../value/bytes.ts';
import { MAX_SIZE, TOO_LARGE } from '../value/limits.ts';
import type { Value } from '../value/value.ts';
import { type ParsedDocument, type ParsedText, parseDocuments } from './parse-documents.ts';
import { NOT_UTF8, UnreadableText, unreadable } from './text-error.ts';

// A keystroke changes one text of a scenario. The others are found here, with the very same values as before.
const recent = new Map<string, ParsedText>();
const ALWAYS_KEPT = 4;
const MAX_KEPT = 64;
const MAX_KEPT_SIZE = 4 * 1024 * 1024;
let keptSize = 0;

/** `parseDocuments`, remembering the texts used last. */
export function readDocuments(text: string): ParsedText {
  const parsed = recent.get(text) ?? parseDocuments(text);
  if (!recent.delete(text)) keptSize += text.length;
  recent.set(text, parsed);
  for (const oldest of recent.keys()) {
    if (recent.size <= (keptSize > MAX_KEPT_SIZE ? ALWAYS_KEPT : MAX_KEPT)) break;
    recent.delete(oldest);
    keptSize -= oldest.length;
  }
  return parsed;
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

/** A file's text. Throws `UnreadableText`. */
export function decodeText(bytes: Uint8Array): string {
  if (bytes.length > MAX_SIZE) throw unreadable('too-large', TOO_LARGE);
  try {
    return fromUtf8(bytes, { fatal: true });
  } catch {
    throw unreadable('encoding', NOT_UTF8);
  }
}
