import type { Value } from '../../value/value.ts';

/** An amount of a resource, and the family of suffixes in which it was written. */
export interface Quantity {
  nanos: bigint;
  style: 'decimal' | 'binary' | 'exponent';
  /** The text as written, where the server takes it for canonical without rewriting it. */
  verbatim?: string;
  /** The power of ten of the last digit that was written. */
  scale?: number;
}

const SYNTAX = /^([+-]?)0*(\d*)(?:\.(\d*))?([eEinumkKMGTP]*[+-]?\d*)$/;
const DECIMAL_SUFFIXES = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E'];
const BINARY_SUFFIXES = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];
const UNIT = 10n ** 9n;
const MILLI = 10n ** 6n;
const LARGEST_BINARY = (2n ** 63n - 1n) * UNIT;
/** Past this the digits would take too long to work out. */
const LARGEST_EXPONENT = 10_000;

/** Gives the server's complaint in place of a quantity that it cannot read. */
export function parseQuantity(value: Value | undefined): Quantity | string {
  const text = typeof value === 'object' ? '' : String(value).trim();
  const match = text && SYNTAX.exec(text);
  if (!match) return "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'";
  const [, sign, whole, fraction = '', suffix = ''] = match;
  const digits = (whole || '0') + fraction;
  const kibis = Math.max(BINARY_SUFFIXES.indexOf(suffix), 0);
  const decimal = DECIMAL_SUFFIXES.indexOf(suffix);
  const style = kibis > 0 ? 'binary' : decimal >= 0 ? 'decimal' : 'exponent';
  const exponent = { binary: 0, decimal: decimal * 3 - 9, exponent: Number(/^[eE]([+-]?\d+)$/.exec(suffix)?.[1]) }[
    style
  ];
  if (!(Math.abs(exponent) <= LARGEST_EXPONENT)) return "unable to parse quantity's suffix";

  const scale = exponent - fraction.length;
  const scaled = BigInt(digits) * 1024n ** BigInt(kibis) * 10n ** BigInt(Math.max(scale + 9, 0));
  let nanos = divideUp(scaled, 10n ** BigInt(Math.max(-scale - 9, 0)));
  if (style === 'binary' && nanos > LARGEST_BINARY) nanos = LARGEST_BINARY;
  const looksCanonical =
    style === 'binary'
      ? !fraction && digits.length + kibis * 3 <= 14 && Number(digits) % 8 !== 0
      : digits.length <= 18 && scale >= -9 && scale % 3 === 0 && !/^0|000$/.test(digits);
  return { nanos: sign === '-' ? -nanos : nanos, style, scale, verbatim: looksCanonical ? text : undefined };
}

export function formatQuantity({ nanos, style, verbatim }: Quantity): string {
  if (verbatim) return verbatim;
  if (nanos === 0n) return '0';
  const binary = style === 'binary' && nanos % UNIT === 0n && (nanos < 0n ? -nanos : nanos) >= 1024n * UNIT;
  const base = binary ? 1024n : 1000n;
  let amount = binary ? nanos / UNIT : nanos;
  let steps = 0;
  for (; amount % base === 0n; steps++) amount /= base;
  if (style === 'exponent') return steps === 3 ? `${amount}` : `${amount}e${steps * 3 - 9}`;
  return amount + ((binary ? BINARY_SUFFIXES : DECIMAL_SUFFIXES)[steps] ?? '');
}

/** Requests, limits and the like are rounded away from zero, to thousandths. */
export function roundToMilli(quantity: Quantity): Quantity {
  const { nanos, style, scale = 0 } = quantity;
  if (scale >= -3) return quantity;
  return { nanos: nanos < 0n ? -divideUp(-nanos, MILLI) * MILLI : divideUp(nanos, MILLI) * MILLI, style };
}

function divideUp(amount: bigint, divisor: bigint): bigint {
  return (amount + divisor - 1n) / divisor;
}

/** The spelling that the server stores, or nothing if the value is not a quantity. */
export function canonicalQuantity(value: Value | undefined): string | undefined {
  const quantity = parseQuantity(value);
  return typeof quantity === 'string' ? undefined : formatQuantity(quantity);
}

/** In billionths. */
export function amountOf(value: Value | undefined): bigint | undefined {
  const quantity = parseQuantity(value);
  return typeof quantity === 'string' ? undefined : quantity.nanos;
}

export function sameAmount(left: Value | undefined, right: Value | undefined): boolean {
  const amount = amountOf(left);
  return amount !== undefined && amount === amountOf(right);
}
