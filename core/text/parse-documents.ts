import { parseJson } from '../value/json.ts';
import { excessOf, MAX_SIZE, TOO_LARGE } from '../value/limits.ts';
import { isList, isMap, type Value } from '../value/value.ts';
import { buildPositions } from './build-positions.ts';
import { buildValue } from './build-value.ts';
import { errorIn, parseSyntax, type Source, type Syntax } from './parse-events.ts';
import { endOfLine, lineCounter, type TextLayout, withLineFeeds } from './position.ts';
import { type TextError, UnreadableText, unreadable } from './text-error.ts';

const SEPARATOR = /(?:^\ufeff?|\n)---/g;
// Several JSON objects, one after the other, as `jq` prints them. No single JSON value holds this.
const SEPARATOR_OR_NEXT_OBJECT = /(?:^\ufeff?|\n)---|\}[ \t\r]*\n\s*(?=\{)/g;

/** kubectl cuts its input at every line that starts with `---` before it parses any of it. */
function* sourcesIn(whole: string): Generator<Source> {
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
export interface ParsedDocument extends Readonly<TextLayout> {
  readonly value: Value;
  /** Its range in the text, comments included, and its first line, counted from 0. */
  readonly start: number;
  readonly end: number;
  readonly line: number;
  readonly isJson: boolean;
  /** False where it is known, without working out positions, that no key is repeated. */
  readonly mayRepeatKeys: boolean;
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
    for (const source of sourcesIn(withLineFeeds(text))) {
      if (source.text.trim() === '') continue;
      if (isPlainlyOverfull(source.text)) throw errorIn(source, 0, TOO_MANY_VALUES, 'too-large');
      const json = readJson(source.text);
      if (json !== undefined) {
        const { keys, count } = countWithin(json);
        checkCount(source, json, count);
        documents.push(
          documentOf(source, { value: json, isJson: true, mayRepeatKeys: countKeyEnds(source.text) !== keys }),
        );
        continue;
      }
      const syntax = parseSyntax(source);
      const { expansion, count, ...built } = buildValue(syntax, allowance);
      allowance -= expansion;
      checkCount(source, built.value, count);
      // Positions are mostly asked of a text that is one document. Keeping the syntax of hundreds would waste memory.
      const kept = source.text.length * 2 > text.length ? syntax : undefined;
      if (built.value !== null) documents.push(documentOf(source, { ...built, isJson: false }, kept));
    }
    return { documents };
  } catch (error) {
    if (error instanceof UnreadableText) return { documents, error: error.error };
    throw error;
  }
}

/** No server takes a request that is large enough to hold more. */
const MAX_VALUES = 500_000;
const TOO_MANY_VALUES = 'This object has more than the limit of 500,000 keys and list items.';

/** Counts colons and dashes, to refuse a text far past the limit without parsing it. A `List` is many objects. */
function isPlainlyOverfull(text: string): boolean {
  if (text.length < 8 * MAX_VALUES || /^(?:items:|- |\[)|"items": ?\[/m.test(text)) return false;
  let marks = 0;
  for (const mark = /[:-]\s|":/g; mark.test(text); ) if (++marks > 4 * MAX_VALUES) return true;
  return false;
}

function checkCount(source: Source, value: Value, count: number): void {
  if (count <= MAX_VALUES) return;
  const items = isMap(value) ? value.items : value;
  const objects = isList(items) && items.every(isMap) ? items : [value];
  if (objects.some((object) => countWithin(object).count > MAX_VALUES))
    throw errorIn(source, 0, TOO_MANY_VALUES, 'too-large');
}

function countWithin(root: Value): { keys: number; count: number } {
  let [keys, items] = [0, 0];
  function visit(value: Value): void {
    if (isList(value)) {
      items += value.length;
      for (const item of value) visit(item);
    } else if (isMap(value)) {
      for (const key in value) {
        keys++;
        visit(value[key] ?? null);
      }
    }
  }
  visit(root);
  return { keys, count: keys + items };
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

/** Every key ends in a quote and a colon, so where there are no more of those than keys, none was overridden. */
function countKeyEnds(json: string): number {
  let keyEnds = 0;
  for (const keyEnd = /"(?<![^\\]\\")\s*:/g; keyEnd.test(json); ) keyEnds++;
  return keyEnds;
}

export type KnownDocument = Pick<ParsedDocument, 'value' | 'isJson' | 'mayRepeatKeys'>;

/** What `parseDocuments` would give for a text of one document, whose value was read as a part of a larger text. */
export function parsedAs(text: string, known: KnownDocument): ParsedText {
  const sources = [...sourcesIn(text)].filter((source) => source.text.trim() !== '');
  return sources.length === 1
    ? { documents: sources.map((source) => documentOf(source, known)) }
    : parseDocuments(text);
}

function documentOf(source: Source, { value, isJson, mayRepeatKeys }: KnownDocument, syntax?: Syntax): ParsedDocument {
  let layout: TextLayout | undefined;
  function layOut(): TextLayout {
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
    mayRepeatKeys,
    get positions() {
      return layOut().positions;
    },
    get repeatedKeys() {
      return mayRepeatKeys ? layOut().repeatedKeys : [];
    },
  };
}
