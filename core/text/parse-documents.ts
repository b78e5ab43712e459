import { parseJson } from '../value/json.ts';
import { excessOf, MAX_SIZE, TOO_LARGE } from '../value/limits.ts';
import type { Value } from '../value/value.ts';
import { buildPositions } from './build-positions.ts';
import { buildValue } from './build-value.ts';
import { parseSyntax, type Source, type Syntax } from './parse-events.ts';
import { endOfLine, type Layout, lineCounter, withLineFeeds } from './position.ts';
import { type TextError, UnreadableText, unreadable } from './text-error.ts';

const SEPARATOR = /(?:^\ufeff?|\n)---/g;
// Several JSON objects, one after the other, as `jq` prints them. No single JSON value holds this.
const SEPARATOR_OR_NEXT_OBJECT = /(?:^\ufeff?|\n)---|\}[ \t\r]*\n\s*(?=\{)/g;

/** kubectl cuts its input at every line that starts with `---` before it parses any of it. */
export function* splitDocuments(whole: string): Generator<Source> {
  const lineAt = lineCounter(whole);
  const cut = (start: number, end: number): Source => ({
    whole,
    start,
    line: lineAt(start),
    text: whole.slice(start, end),
  });
  let start = 0;
  for (const match of whole.matchAll(/^\s*\{\s*"/.test(whole) ? SEPARATOR_OR_NEXT_OBJECT : SEPARATOR)) {
    const after = match.index + match[0].length;
    const isDashes = match[0].endsWith('-');
    yield cut(start, isDashes ? after - 3 : after);
    start = isDashes ? whole.indexOf('\n', after) + 1 || whole.length : after;
    if (isDashes && /^\s*[^\s#]/.test(whole.slice(after, endOfLine(whole, after))))
      throw unreadable('syntax', 'Only a comment may follow `---` on its line.', whole, after);
  }
  yield cut(start, whole.length);
}

/** `positions` and `repeatedKeys` are worked out when first read. */
export interface ParsedDocument extends Readonly<Layout> {
  readonly value: Value;
  /** Its range in the text, comments included, and its first line, counted from 0. */
  readonly start: number;
  readonly end: number;
  readonly line: number;
  readonly isJson: boolean;
}

export interface ParsedText {
  /** Those before the error, if there is one. Empty documents are left out, as kubectl skips them. */
  documents: readonly ParsedDocument[];
  error?: TextError;
}

/** Reads YAML or JSON as kubectl does. It never throws. */
export function parseDocuments(text: string): ParsedText {
  const documents: ParsedDocument[] = [];
  let allowance = MAX_SIZE - text.length;
  try {
    if (allowance < 0) throw unreadable('too-large', TOO_LARGE);
    for (const source of splitDocuments(withLineFeeds(text))) {
      if (source.text.trim() === '') continue;
      const json = readJson(source.text);
      const syntax = json === undefined ? parseSyntax(source) : undefined;
      const { value, expansion } = syntax ? buildValue(syntax, allowance) : { value: json ?? null, expansion: 0 };
      allowance -= expansion;
      if (value !== null) documents.push(documentOf(value, source, syntax));
    }
    return { documents };
  } catch (error) {
    if (error instanceof UnreadableText) return { documents, error: error.error };
    throw error;
  }
}

/** Undefined for anything but faultless JSON: the YAML parser then reads it, or says where the fault is. */
function readJson(text: string): Value | undefined {
  if (!/^\ufeff?[ \t\r\n]*[{[]/.test(text)) return undefined;
  try {
    const value = parseJson(text.trimStart());
    return excessOf(value) ? undefined : value;
  } catch {
    return undefined;
  }
}

function documentOf(value: Value, source: Source, syntax: Syntax | undefined): ParsedDocument {
  const isJson = !syntax;
  let layout: Layout | undefined;
  function layOut(): Layout {
    layout ??= buildPositions(syntax ?? parseSyntax(source));
    syntax = undefined;
    return layout;
  }
  return {
    value,
    start: source.start,
    end: source.start + source.text.length,
    line: source.line,
    isJson,
    get positions() {
      return layOut().positions;
    },
    get repeatedKeys() {
      return layOut().repeatedKeys;
    },
  };
}
