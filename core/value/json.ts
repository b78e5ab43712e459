import { compareStrings, sortedEntries } from './compare.ts';
import { isList, type Value } from './value.ts';

const NEEDS_ESCAPE = /[^ !#-%'-;=?-[\]-~]/;
const ESCAPED_BY_GO = /[<>&\u2028\u2029]/g;

/** JSON as Go writes it: sorted keys, HTML characters escaped, and every digit of a 64-bit integer. */
export function toGoJson(value: Value): string {
  if (typeof value === 'string') return quote(value);
  if (typeof value !== 'object' || value === null) return String(value);
  if (isList(value)) return `[${value.map(toGoJson).join(',')}]`;
  return `{${sortedEntries(value).map(([key, child]) => `${quote(key)}:${toGoJson(child)}`)}}`;
}

function quote(text: string): string {
  if (!NEEDS_ESCAPE.test(text)) return `"${text}"`;
  return JSON.stringify(text).replace(
    ESCAPED_BY_GO,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

const LONG_NUMBER = /(?:^|[[:,\s])-?\d{16}/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?|-?\d[\d.eE+-]*/g;

/** `JSON.parse`, except that a 64-bit integer stays exact. Throws a SyntaxError. */
export function parseJson(text: string): Value {
  const rounded: Value = JSON.parse(text);
  if (!LONG_NUMBER.test(text)) return rounded;
  // Node 20 gives a reviver no source text, so every scalar travels through it as a tagged string.
  const tagged = text.replace(STRING_OR_NUMBER, (token, colon) => {
    if (colon) return token;
    return token.startsWith('"') ? `"s${token.slice(1)}` : `"n${token}"`;
  });
  return JSON.parse(tagged, (_key, value) => {
    if (typeof value !== 'string') return value;
    return value.startsWith('s') ? value.slice(1) : parseNumber(value.slice(1));
  });
}

/** A decimal number as the server reads it: exact if it fits 64 bits, else the nearest float. */
export function parseNumber(digits: string): number | bigint {
  const nearest = Number(digits);
  if (Number.isSafeInteger(nearest) || !/^-?\d{1,19}$/.test(digits)) return nearest;
  const exact = BigInt(digits);
  return BigInt.asIntN(64, exact) === exact ? exact : nearest;
}

/** The server's order of values: numbers, strings, booleans, lists, maps, null. */
export function compareValues(left: Value, right: Value): number {
  const byRank = rank(left) - rank(right);
  if (byRank !== 0 || left === null || right === null) return byRank;
  if (typeof left === 'string') return compareStrings(left, right as string);
  if (typeof left === 'object') return compareStrings(toGoJson(left), toGoJson(right));
  return left < right ? -1 : Number(left > right);
}

function rank(value: Value): number {
  if (typeof value === 'number' || typeof value === 'bigint') return 0;
  if (typeof value === 'string') return 1;
  if (typeof value === 'boolean') return 2;
  if (value === null) return 5;
  return isList(value) ? 3 : 4;
}
