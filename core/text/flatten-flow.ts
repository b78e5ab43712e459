import { endOfLine } from './position.ts';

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
export function flattenFlow(text: string): string {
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
