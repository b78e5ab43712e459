import { isEmptyMap, isList, isMap, type Scalar, type Value, type ValueMap } from '../value/value.ts';
import { INVISIBLE, printJson } from './print-json.ts';
import { resolveScalar } from './read-scalar.ts';

// Most strings: too long, or with the wrong first letter, to be a word such as `null`; or a key of FieldsV1.
const ORDINARY = /^(?:[A-Za-z][\w./-]{5,}|[a-eg-mp-su-x][\w./-]*|f:[\w./-]+)$/;
// kubectl reads these as text, but quotes them for the sake of other YAML readers.
const DATE_OR_BASE_60 = /^(?:\d{4}-\d\d?-\d\d?(?:[Tt ]\d\d?:\d.*)?|[-+]?\d[\d_]*(?::[0-5]?\d)+(?:\.[\d_]*)?|<<)$/;
const NOT_PLAIN = /^(?:[ #,[\]{}&*!|>'"%@`]|[-?](?: |$)|---|\.\.\.)|:(?: |$)| #| $/;

/** A scalar on one line, quoted where kubectl would read it as something else. */
export function printScalar(value: Scalar): string {
  if (typeof value !== 'string') return String(value);
  if (ORDINARY.test(value)) return value;
  if (resolveScalar(value) !== value || DATE_OR_BASE_60.test(value) || value.includes('\n') || INVISIBLE.test(value))
    return printJson(value);
  return NOT_PLAIN.test(value) ? `'${value.replaceAll("'", "''")}'` : value;
}

/** The header and lines of a `|` block, where the text has several lines and a block holds it exactly. */
function literalBlock(text: string): { header: string; lines: string[] } | undefined {
  if (!text.includes('\n') || INVISIBLE.test(text.replaceAll('\t', '')) || / \n| $|^\s*$/.test(text)) return undefined;
  const chomping = text.endsWith('\n\n') ? '+' : text.endsWith('\n') ? '' : '-';
  const lines = (chomping === '-' ? text : text.slice(0, -1)).split('\n');
  return { header: `|${/^\s/.test(text) ? 2 : ''}${chomping}`, lines };
}

const isDigit = (text: string, index: number): boolean => text.charAt(index) >= '0' && text.charAt(index) <= '9';
const isLetter = (char: string): boolean => (char >= 'a' && char <= 'z') || (char >= 'A' && /\p{L}/u.test(char));

/** The order of keys in kubectl's YAML: numbers by size, and punctuation and digits before letters. */
export function compareKeys(left: string, right: string): number {
  let index = 0;
  while (index < left.length && left.charCodeAt(index) === right.charCodeAt(index)) index++;
  if (index === left.length || index === right.length) return left.length - right.length;
  const byCode = left.charCodeAt(index) - right.charCodeAt(index);
  const letters = Number(isLetter(left.charAt(index))) + 2 * Number(isLetter(right.charAt(index)));
  if (letters !== 0) return letters === 3 ? byCode : letters === 1 ? 1 : -1;
  let start = index;
  while (isDigit(left, start - 1)) start--;
  const [leftDigits, rightDigits] = [digitsAt(left, start), digitsAt(right, start)];
  return Number(leftDigits) - Number(rightDigits) || leftDigits.length - rightDigits.length || byCode;
}

function digitsAt(text: string, start: number): string {
  let end = start;
  while (isDigit(text, end)) end++;
  return text.slice(start, end);
}

// YAML allows no longer key without a `?`.
const LONGEST_KEY = 1000;

/** YAML in kubectl's layout, except that long lines are not folded. Keys are in kubectl's order unless `keepOrder`. */
export function printYaml(root: Value, options: { keepOrder?: boolean } = {}): string {
  const lines: string[] = [];

  /** `head` is the line up to the value, and `indent` that of its key or dash. */
  function print(value: Value, head: string, indent: string, underKey: boolean): void {
    const inner = head === '' ? '' : `${indent}  `;
    if (isList(value) ? value.length > 0 : isMap(value) && !isEmptyMap(value)) {
      const own = underKey && isList(value) ? indent : inner;
      if (underKey) lines.push(head);
      const first = underKey ? own : head;
      if (!isList(value)) printEntries(value as ValueMap, first, own);
      else for (const [index, item] of value.entries()) print(item, `${index === 0 ? first : own}- `, own, false);
    } else printLeaf(value, underKey ? `${head} ` : head, inner);
  }

  function printLeaf(value: Value, head: string, indent: string): void {
    const block = typeof value === 'string' && indent !== '' ? literalBlock(value) : undefined;
    if (block) {
      lines.push(head + block.header);
      for (const line of block.lines) lines.push(line && indent + line);
    } else if (typeof value === 'object' && value !== null) lines.push(head + (isList(value) ? '[]' : '{}'));
    else lines.push(head + printScalar(value));
  }

  function printEntries(map: ValueMap, first: string, indent: string): void {
    const keys = Object.keys(map).filter((key) => map[key] !== undefined);
    for (const [index, key] of (options.keepOrder ? keys : keys.sort(compareKeys)).entries()) {
      const lead = index === 0 ? first : indent;
      const name = printScalar(key);
      const isLong = name.length > LONGEST_KEY;
      if (isLong) lines.push(`${lead}? ${name}`);
      print(map[key] ?? null, `${isLong ? indent : lead + name}:`, indent, true);
    }
  }

  print(root, '', '', false);
  return `${lines.join('\n')}\n`;
}

/** A value with its keys in their own order, in the format of the text that it came from. */
export function printAfresh(value: Value, asJson = false): string {
  return asJson ? `${printJson(value, 2)}\n` : printYaml(value, { keepOrder: true });
}
