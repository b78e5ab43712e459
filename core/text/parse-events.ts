import { type Event, getScalarValue, parseEvents, type ScalarEvent, YAMLException } from 'js-yaml';
import { MAX_DEPTH, TOO_DEEP } from '../value/limits.ts';
import { flattenFlow } from './flatten-flow.ts';
import { endOfLine, startOfLine } from './position.ts';
import { NOT_UTF8, type TextErrorCode, type UnreadableText, unreadable } from './text-error.ts';

/** One document's text, within the whole. */
export interface Source {
  whole: string;
  start: number;
  line: number;
  text: string;
}

/** The parser's events for one document. Their offsets count from its start. */
export interface Syntax extends Source {
  events: readonly Event[];
  /** Whether the parser saw `flattenFlow`'s text, and so cannot tell which scalars need no decoding. */
  flattened: boolean;
}

// The parser also counts scalars and trial keys, so this only guards the stack; the exact limit is checked later.
const OPTIONS = { maxDepth: MAX_DEPTH + 10 };

const PLAINER = new Map([
  ['deficient indentation', 'a quote or bracket above is not closed'],
  [
    'end of the stream or a document separator is expected',
    'this line does not fit the one before, which may lack its `: `',
  ],
  ['bad indentation of a mapping entry', 'the line is indented wrongly, or has a value with `: ` that needs quotes'],
  [
    'can not read a block mapping entry; a multiline key may not be an implicit key',
    'a key above this line lacks its `: `',
  ],
]);

export function parseSyntax(source: Source): Syntax {
  const events = attempt(source.text);
  if (Array.isArray(events)) return { ...source, events, flattened: false };
  const flat = flattenFlow(source.text);
  const retried = flat === source.text ? events : attempt(flat);
  if (Array.isArray(retried)) return { ...source, events: retried, flattened: true };
  throw describe(source, retried);
}

function attempt(text: string): Event[] | YAMLException {
  try {
    return parseEvents(text, OPTIONS);
  } catch (error) {
    if (error instanceof YAMLException) return error;
    throw error;
  }
}

function describe(source: Source, { reason, mark }: YAMLException): UnreadableText {
  const { text } = source;
  const offset = Math.min(mark?.position ?? 0, text.trimEnd().length);
  if (reason.startsWith('nesting')) return errorIn(source, offset, TOO_DEEP, 'too-deep');
  if (reason.startsWith('null byte')) return errorIn(source, offset, NOT_UTF8, 'encoding');
  const lineStart = startOfLine(text, offset);
  if (/^ *\t/.test(text.slice(lineStart, endOfLine(text, offset))))
    return errorIn(source, lineStart, 'This line is indented with a tab. YAML allows only spaces there.', 'tab');
  const format = /^\s*\{/.test(text) ? 'JSON or YAML' : 'YAML';
  return errorIn(source, offset, `This is not valid ${format}: ${PLAINER.get(reason) ?? reason}.`);
}

export function errorIn(
  source: Source,
  offset: number,
  message: string,
  code: TextErrorCode = 'syntax',
): UnreadableText {
  return unreadable(code, message, source.whole, source.start + Math.max(offset, 0));
}

export function scalarText({ text, flattened }: Syntax, event: ScalarEvent): string {
  if (!flattened) return getScalarValue(text, event);
  const raw = text.slice(event.valueStart, event.valueEnd);
  // kubectl knows the escape `\'`, which YAML does not.
  const escaped =
    text[event.valueStart - 1] === '"' ? raw.replace(/\\./g, (pair) => (pair === "\\'" ? "'" : pair)) : raw;
  return getScalarValue(escaped, { ...event, valueStart: 0, valueEnd: escaped.length, fast: false });
}
