import { sortedEntries } from './compare.ts';
import { isList, isMap, type Value } from './value.ts';

const NAMED_ESCAPES: Record<string, string> = {
  '"': '\\"',
  '\\': '\\\\',
  '\x07': '\\a',
  '\b': '\\b',
  '\f': '\\f',
  '\n': '\\n',
  '\r': '\\r',
  '\t': '\\t',
  '\v': '\\v',
};

/** A string as Go's `%q` prints it in the server's messages. */
export function goQuote(text: string): string {
  return `"${text.replace(/["\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, escapeCharacter)}"`;
}

function escapeCharacter(char: string): string {
  const code = char.codePointAt(0) ?? 0;
  const [prefix, width] = code < 0x80 ? ['x', 2] : code <= 0xffff ? ['u', 4] : ['U', 8];
  return NAMED_ESCAPES[char] ?? `\\${prefix}${code.toString(16).padStart(width, '0')}`;
}

/** A float64 as Go's `%v` prints it. */
export function goFloat(value: number): string {
  const [digits, exponent] = value.toExponential().split('e') as [string, string];
  if (Number(exponent) >= -4 && Number(exponent) < 6) return String(value);
  return `${digits}e${exponent[0]}${exponent.slice(1).padStart(2, '0')}`;
}

/** A decoded JSON value as Go's `%v` prints it. */
export function goText(value: Value): string {
  if (value === null) return '<nil>';
  if (isList(value)) return `[${value.map(goText).join(' ')}]`;
  if (isMap(value))
    return `map[${sortedEntries(value)
      .map(([key, child]) => `${key}:${goText(child)}`)
      .join(' ')}]`;
  return typeof value === 'number' && !Number.isSafeInteger(value) ? goFloat(value) : String(value);
}

/** A decoded JSON value as Go's `%#v` prints it. */
export function goSyntax(value: Value): string {
  if (value === null) return 'interface {}(nil)';
  if (typeof value !== 'object') return typeof value === 'string' ? goQuote(value) : goText(value);
  const parts = isList(value)
    ? value.map(goSyntax)
    : sortedEntries(value).map(([key, child]) => `${goQuote(key)}:${goSyntax(child)}`);
  return `${goTypeName(value)}{${parts.join(', ')}}`;
}

/** The type of a decoded JSON value as Go's `%T` prints it. */
export function goTypeName(value: Value): string {
  if (value === null) return '<nil>';
  if (typeof value === 'object') return isList(value) ? '[]interface {}' : 'map[string]interface {}';
  if (typeof value === 'string') return 'string';
  if (typeof value === 'boolean') return 'bool';
  return typeof value === 'bigint' || Number.isInteger(value) ? 'int64' : 'float64';
}
