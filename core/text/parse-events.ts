import { type Event, getScalarValue, parseEvents, SCALAR_STYLE, type ScalarEvent, YAMLException } from 'js-yaml';
import { MAX_DEPTH, TOO_DEEP } from '../value/limits.ts';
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
  /** Whether the parser saw another text than was typed, and so cannot tell which scalars need no decoding. */
  isRewritten: boolean;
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

/** Slips that the parser notices only on a later line. `mend` gives the line as it was meant. */
const SLIPS: readonly { pattern: RegExp; mend: string; message: string }[] = [
  { pattern: /^( *-)(?=[A-Za-z"'])/, mend: '$1 ', message: 'A space must follow the dash.' },
  { pattern: /^([ -]*[\w./-]+:)(?=[^\s:]\S*\s*$|["'[{])/, mend: '$1 ', message: 'A space must follow the colon.' },
  { pattern: /^([ -]*[\w./-]+)(?=\s*$| [^:]*$| \S+$)/, mend: '$1:', message: 'This key lacks its colon.' },
  { pattern: /^([ -]*(?:[\w./-]+: +)?(["'])(?:(?!\2).)*)$/, mend: '$1$2', message: 'This quote is not closed.' },
  { pattern: /^([ -]*[\w./-]+: +\[[^\]]+)$/, mend: '$1]', message: 'This bracket is not closed.' },
  { pattern: /^([ -]*[\w./-]+: +\{[^}]+)$/, mend: '$1}', message: 'This brace is not closed.' },
];
const HIDDEN_BREAK = 'This line holds U+0085, U+2028 or U+2029, which kubectl reads as a line break.';
const SLIP_SEARCH = { lines: 200, width: 1000, tries: 4 };

/** Line breaks in YAML 1.1, and so to kubectl. The parser follows YAML 1.2, in which they are text. */
export const OLD_BREAK = /[\x85\u2028\u2029]/g;

export function parseSyntax(typed: Source): Syntax {
  const source = { ...typed, text: typed.text.replace(OLD_BREAK, '\n') };
  const { events, flattened } = parseLikeKubectl(source.text);
  if (Array.isArray(events)) return { ...source, events, isRewritten: flattened || source.text !== typed.text };
  throw describe(source, events);
}

function parseLikeKubectl(text: string): { events: Event[] | YAMLException; flattened: boolean } {
  const events = attempt(text);
  const flat = Array.isArray(events) ? text : flattenFlow(text);
  return flat === text ? { events, flattened: false } : { events: attempt(flat), flattened: true };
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
  // The parser may stop one line after the one that such a break has started.
  for (const start of [lineStart, startOfLine(text, Math.max(lineStart - 1, 0))])
    if (start > 0 && source.whole[source.start + start - 1] !== '\n') return errorIn(source, start - 1, HIDDEN_BREAK);
  if (/^ *\t/.test(text.slice(lineStart, endOfLine(text, offset))))
    return errorIn(source, lineStart, 'This line is indented with a tab. YAML allows only spaces there.', 'tab');
  const slip = findSlip(text, offset);
  if (slip) return errorIn(source, slip.start, slip.message);
  const format = /^\s*\{/.test(text) ? 'JSON or YAML' : 'YAML';
  return errorIn(source, offset, `This is not valid ${format}: ${PLAINER.get(reason) ?? reason}.`);
}

/** The nearest line up to the parser's error that has a slip, and whose mending gets the parser further. */
function findSlip(text: string, offset: number): { start: number; message: string } | undefined {
  const errorLineEnd = endOfLine(text, offset);
  let tries = SLIP_SEARCH.tries;
  let start = startOfLine(text, offset);
  for (let lines = SLIP_SEARCH.lines; lines > 0 && tries > 0; lines--) {
    const end = endOfLine(text, start);
    const line = end - start < SLIP_SEARCH.width ? text.slice(start, end) : '';
    const slip = SLIPS.find(({ pattern }) => pattern.test(line));
    if (slip) {
      tries--;
      const { events } = parseLikeKubectl(
        text.slice(0, start) + line.replace(slip.pattern, slip.mend) + text.slice(end),
      );
      if (Array.isArray(events) || (events.mark?.position ?? 0) > errorLineEnd + 1)
        return { start: start + line.search(/\S/), message: slip.message };
    }
    if (start === 0) break;
    start = startOfLine(text, start - 1);
  }
  return undefined;
}

export function errorIn(
  source: Source,
  offset: number,
  message: string,
  code: TextErrorCode = 'syntax',
): UnreadableText {
  return unreadable(code, message, source.whole, source.start + Math.max(offset, 0));
}

export function scalarText({ whole, start, text, isRewritten }: Syntax, event: ScalarEvent): string {
  if (!isRewritten || event.valueStart === -1) return getScalarValue(text, event);
  let raw = whole.slice(start + event.valueStart, start + event.valueEnd).replaceAll('\x85', '\n');
  // kubectl knows the escape `\'`, which YAML does not.
  if (text[event.valueStart - 1] === '"') raw = raw.replace(/\\./g, (pair) => (pair === "\\'" ? "'" : pair));
  // U+2028 and U+2029 end a line and stay in the value. Each gets a line feed that decoding keeps, and loses it again.
  const isBlock = event.style === SCALAR_STYLE.LITERAL_BLOCK || event.style === SCALAR_STYLE.FOLDED_BLOCK;
  raw = isBlock
    ? raw.replace(/^(?=[\u2028\u2029])/gm, ' '.repeat(Math.max(event.indent, 0))).replace(/[\u2028\u2029]/g, '$&\n')
    : raw.replace(/(?<![ \t])[ \t]*([\u2028\u2029])/g, '$1\n\n');
  const value = getScalarValue(raw, { ...event, valueStart: 0, valueEnd: raw.length, fast: false });
  return /[\u2028\u2029]/.test(raw) ? value.replace(/([\u2028\u2029])[\n ]/g, '$1') : value;
}

// Indentation and dashes, then perhaps a key, then perhaps an anchor or tag.
const BEFORE_VALUE =
  /((?: *[-?](?= ))* *)((?:"[^"\n]*"|'[^'\n]*'|[^\s"'[{#|>](?:[^\n:#]|:(?=\S)|(?<=\S)#)*) ?:(?=\s))?[ \t]*(?:[&!]\S*[ \t]*)*/y;
const FLOW_TOKEN =
  /"[^"\\]*(?:\\[\s\S][^"\\]*)*"|'[^']*(?:''[^']*)*'|#.*|\s+|[[\]{},:]|[&!][^\s[\]{},]*|[^\s"'](?:[^\s[\]{},:]|:(?=\S)|[ \t]+(?=[^\s#]))*/y;

/**
 * kubectl ignores indentation inside quotes and brackets, and manifests rely on it: a `]` under its key, or a quoted
 * script at the margin. The YAML standard, and so the parser, does not. This puts each such value on one line, keeping
 * every offset, so that the parser finds the structure and scalars are then decoded from the original.
 */
function flattenFlow(text: string): string {
  try {
    return flattenLines(text);
  } catch (error) {
    // A single token of many megabytes overflows the stack of a regular expression.
    if (error instanceof RangeError) return text;
    throw error;
  }
}

function flattenLines(text: string): string {
  let flat = '';
  let copied = 0;
  let parentIndent = -1;
  let inScalar = false;
  for (let at = 0; at < text.length; at = text.indexOf('\n', at) + 1 || text.length) {
    const line = text.slice(at, endOfLine(text, at));
    const indent = line.search(/[^ ]/);
    if (indent === -1 || line[indent] === '#' || (inScalar && indent > parentIndent)) continue;
    BEFORE_VALUE.lastIndex = at;
    const [before = '', lead = '', key] = BEFORE_VALUE.exec(text) ?? [];
    if (key || lead.trim()) parentIndent = key ? lead.length : lead.trimEnd().length - 1;
    at += before.length;
    const first = text.charAt(at);
    inScalar = !/^[\s#"'[{]?$/.test(first);
    if (!/["'[{]/.test(first)) continue;
    const value = flattenValue(text, at);
    if (value === undefined) break;
    flat += text.slice(copied, at - before.length) + (key ? before.replaceAll('\t', ' ') : before) + value;
    at += value.length;
    copied = at;
  }
  return flat + text.slice(copied);
}

/** Undefined where the value is never closed. */
function flattenValue(text: string, start: number): string | undefined {
  let flat = '';
  let depth = 0;
  FLOW_TOKEN.lastIndex = start;
  do {
    const token = FLOW_TOKEN.exec(text)?.[0];
    if (token === undefined) return undefined;
    if (token === '[' || token === '{') depth++;
    if (token === ']' || token === '}') depth--;
    if (/^[\s#]/.test(token)) flat += ' '.repeat(token.length);
    else if (token === '-') flat += '_';
    else flat += /^["']/.test(token) ? token.replace(/\\[\r\n'\\]|[\r\n]/g, (part) => '_'.repeat(part.length)) : token;
  } while (depth > 0);
  // A comment needs no space before it either.
  const rest = text.slice(
    FLOW_TOKEN.lastIndex,
    text[FLOW_TOKEN.lastIndex] === '#' ? endOfLine(text, FLOW_TOKEN.lastIndex) : 0,
  );
  return flat + ' '.repeat(rest.length);
}
