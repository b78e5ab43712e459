import { SCALAR_STYLE, type ScalarEvent } from 'js-yaml';
import { fromBase64, fromUtf8 } from '../value/bytes.ts';
import { goFloat } from '../value/go-format.ts';
import { parseNumber } from '../value/json.ts';
import type { Scalar } from '../value/value.ts';
import { errorIn, type Syntax, scalarText } from './parse-events.ts';

const spellings = (value: Scalar, words: string): [string, Scalar][] => words.split(' ').map((word) => [word, value]);

const WORDS = new Map([
  ...spellings(true, 'y Y yes Yes YES true True TRUE on On ON'),
  ...spellings(false, 'n N no No NO false False FALSE off Off OFF'),
  ...spellings(null, ' ~ null Null NULL'),
  ...spellings(Number.NaN, '.nan .NaN .NAN'),
  ...spellings(Number.POSITIVE_INFINITY, '.inf .Inf .INF +.inf +.Inf +.INF'),
  ...spellings(Number.NEGATIVE_INFINITY, '-.inf -.Inf -.INF'),
]);

const SMALL_DECIMAL = /^[1-9]\d{0,14}$/;
const INTEGER = /^([-+]?)(0x[\da-f]+|0o?[0-7]+|0b[01]+|0|[1-9]\d*)$/i;
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?$/i;

/** What an unquoted scalar means to kubectl: YAML 1.1's booleans and octals, but not its dates or base 60. */
export function resolveScalar(source: string): Scalar {
  const word = source.length <= 5 ? WORDS.get(source) : undefined;
  if (word !== undefined) return word;
  const first = source.charAt(0);
  if (first > '9' || first < '+') return source;
  if (SMALL_DECIMAL.test(source)) return Number(source);
  return resolveInteger(source) ?? resolveFloat(source) ?? source;
}

function resolveInteger(source: string): number | bigint | undefined {
  const [, sign, digits] = INTEGER.exec(source.replaceAll('_', '')) ?? [];
  if (digits === undefined || digits.length > 100) return undefined;
  const magnitude = BigInt(digits.replace(/^0(?=\d)/, '0o'));
  if (magnitude >= 2n ** 64n) return undefined;
  return parseNumber(String(sign === '-' ? -magnitude : magnitude));
}

function resolveFloat(source: string): number | bigint | undefined {
  const digits = source.replaceAll('_', '');
  if (!FLOAT.test(digits) || source.startsWith('._') || !Number.isFinite(Number(digits))) return undefined;
  // kubectl sends JSON, in which a whole float is an integer.
  return parseNumber(String(Number(digits)));
}

/** The text that an unquoted key becomes, since JSON has only string keys. A null key has none. */
function resolveKey(source: string): string | undefined {
  const value = resolveScalar(source);
  if (value === null) return undefined;
  if (typeof value === 'string') return value;
  if (typeof value === 'boolean' || resolveInteger(source) !== undefined) return String(value);
  return printFloat32(Math.fround(Number(value)));
}

/** The fewest digits that give the same 32-bit float, as `convertToJSONableObject` in sigs.k8s.io/yaml prints it. */
function printFloat32(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? '.nan' : value > 0 ? '.inf' : '-.inf';
  let precision = 1;
  while (precision < 9 && Math.fround(Number(value.toPrecision(precision))) !== value) precision++;
  return goFloat(Number(value.toPrecision(precision)));
}

/** The tags that kubectl checks. Under any other, a scalar is text. */
const FITS_TAG = new Map<string, (value: Scalar, source: string) => boolean>([
  ['!!null', (value) => value === null],
  ['!!bool', (value) => typeof value === 'boolean'],
  ['!!int', (_value, source) => resolveInteger(source) !== undefined],
  ['!!float', (value) => typeof value === 'number' || typeof value === 'bigint'],
]);

export function readScalar(syntax: Syntax, event: ScalarEvent): Scalar {
  const source = scalarText(syntax, event);
  if (event.tagStart === -1 && event.style !== SCALAR_STYLE.PLAIN) return source;
  const value = event.tagStart === -1 ? resolveScalar(source) : readTagged(syntax, event, source);
  if (typeof value !== 'number' || Number.isFinite(value)) return value;
  throw errorIn(syntax, event.valueStart, `JSON has no number \`${source}\`. Quote it if it is text.`);
}

function readTagged(syntax: Syntax, { tagStart, tagEnd }: ScalarEvent, source: string): Scalar {
  const tag = syntax.text.slice(tagStart, tagEnd).replace(/^!<tag:yaml.org,2002:(.*)>$/, '!!$1');
  const fits = FITS_TAG.get(tag);
  if (!fits && tag !== '!!binary') return source;
  const bytes = fits ? undefined : fromBase64(source);
  if (bytes) return fromUtf8(bytes);
  const value = resolveScalar(source);
  if (fits?.(value, source)) return value;
  throw errorIn(syntax, tagStart, `This value is not a \`${tag}\`.`);
}

export function readKey(syntax: Syntax, event: ScalarEvent, mapStart: number): string {
  if (event.style !== SCALAR_STYLE.PLAIN || event.tagStart !== -1) return String(readScalar(syntax, event));
  const key = resolveKey(scalarText(syntax, event));
  if (key !== undefined) return key;
  throw errorIn(syntax, Math.max(event.valueStart, mapStart), 'A key cannot be null or empty. Quote it if it is text.');
}

export function isMergeKey({ text }: Syntax, { style, valueStart, valueEnd }: ScalarEvent): boolean {
  return valueEnd - valueStart === 2 && style === SCALAR_STYLE.PLAIN && text.startsWith('<<', valueStart);
}
