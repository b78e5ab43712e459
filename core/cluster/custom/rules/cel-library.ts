// The functions that Kubernetes adds to CEL: apiserver's pkg/cel/library, and cel-go's strings, sets and lists.

import { Optional } from '@marcbachmann/cel-js';
import { fromUtf8 } from '../../../value/bytes.ts';
import { compareStrings } from '../../../value/compare.ts';
import { goQuote } from '../../../value/go-format.ts';
import { parseQuantity } from '../../builtin/quantity.ts';
import { formatProblems } from '../../formats.ts';
import { type Address, formatTest, parseAddress, parseRange, parseUrl } from './formats.ts';
import { regexOf } from './patterns.ts';

/** An error that the server's evaluation meets too. Any other error means that the rule cannot be evaluated here. */
export class RuleError extends Error {}

function fail(message: string): never {
  throw new RuleError(message);
}

/** A value of one of Kubernetes' own types. As a map, it is equal to another by its content. */
type Opaque = Map<string, unknown>;
const opaque = (type: string, content: unknown): Opaque =>
  new Map([
    ['@type', type],
    ['@', content],
  ]);
const contentOf = <Content>(value: unknown): Content => (value as Opaque).get('@') as Content;
const typeOf = (value: unknown): unknown => (value instanceof Map ? value.get('@type') : undefined);

/** Equal values have equal keys. */
function keyOf(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(keyOf)}]`;
  if (typeof value !== 'object' || value === null)
    return typeof value === 'string' ? JSON.stringify(value) : `${value}`;
  const isPlain = value instanceof Map || Object.getPrototypeOf(value) === Object.prototype;
  return isPlain ? `{${pairsOf(value).map(keyOf).sort()}}` : `${value.valueOf()}`;
}

function pairsOf(collection: object): unknown[][] {
  if (Array.isArray(collection)) return collection.map((item, position) => [BigInt(position), item]);
  return collection instanceof Map ? [...collection] : Object.entries(collection);
}

function compare(left: unknown, right: unknown): number {
  if (typeOf(left) === 'semver') return compareVersions(contentOf(left), contentOf(right));
  if (typeOf(left)) return compare(contentOf(left), contentOf(right));
  if (typeof left === 'string') return Math.sign(compareStrings(left, right as string));
  return (left as number) < (right as number) ? -1 : Number((left as number) > (right as number));
}

function extreme(name: string, sign: number): (list: unknown[]) => unknown {
  return (list) =>
    list.length === 0
      ? fail(`${name} called on empty list`)
      : list.reduce((best, item) => (compare(item, best) === sign ? item : best));
}

const includesAll = (list: unknown[], wanted: unknown[]): boolean =>
  wanted.every(
    (
      (keys) => (item: unknown) =>
        keys.has(keyOf(item))
    )(new Set(list.map(keyOf))),
  );

function search(last: boolean): (within: string | unknown[], wanted: unknown, from?: bigint) => bigint {
  return (within, wanted, from) => {
    const [items, key] = typeof within === 'string' ? [within, wanted as string] : [within.map(keyOf), keyOf(wanted)];
    return BigInt(last ? items.lastIndexOf(key, Number(from ?? items.length)) : items.indexOf(key, Number(from ?? 0)));
  };
}

function findAll(text: string, pattern: string, most = -1n): string[] {
  const [matcher, found] = [regexOf(pattern).matcher(text), [] as string[]];
  while (found.length !== Number(most) && matcher.find()) found.push(matcher.group() ?? '');
  return found;
}

function show(value: unknown): string {
  if (typeOf(value)) return String(contentOf(value));
  if (value instanceof Uint8Array) return fromUtf8(value);
  if (Array.isArray(value))
    return `[${value.map((item) => (typeof item === 'string' ? goQuote(item) : show(item))).join(', ')}]`;
  return value instanceof Date
    ? value.toISOString().replace(/\.?0*Z/, (end) => (end.includes('.') ? 'Z' : end))
    : String(value);
}

function formatText(template: string, values: unknown[]): string {
  const waiting = [...values];
  return template.replace(/%(?:\.(\d+))?(.)/g, (_clause, precision = '6', verb) => {
    if (verb === '%') return verb;
    if (verb === 'f') return Number(waiting.shift()).toFixed(Number(precision));
    if (verb === 's' || verb === 'd') return show(waiting.shift());
    throw new Error(`the clause %${verb} of format is not supported`);
  });
}

const LISTS_AND_STRINGS = {
  isSorted: (list: unknown[]) => list.every((item, at) => at === 0 || compare(list[at - 1], item) <= 0),
  sum: (list: bigint[]) => (list.length === 0 ? 0n : list.reduce((sum, item) => sum + item)),
  min: extreme('min', -1),
  max: extreme('max', 1),
  indexOf: search(false),
  lastIndexOf: search(true),
  sort: (list: unknown[]) => list.toSorted(compare),
  distinct: (list: unknown[]) => [...new Map(list.map((item) => [keyOf(item), item])).values()],
  flatten: (list: unknown[], depth = 1n) => list.flat(Number(depth)),
  slice: (list: unknown[], start: bigint, end: bigint) => list.slice(Number(start), Number(end)),
  reverse: (items: unknown[] | string) =>
    typeof items === 'string' ? [...items].reverse().join('') : items.toReversed(),
  first: (list: unknown[]) => (list.length > 0 ? Optional.of(list[0]) : Optional.none()),
  last: (list: unknown[]) => (list.length > 0 ? Optional.of(list.at(-1)) : Optional.none()),
  'lists.range': (length: bigint) => Array.from({ length: Math.min(Number(length), 1e6) }, (_, at) => BigInt(at)),
  'sets.contains': includesAll,
  'sets.equivalent': (left: unknown[], right: unknown[]) => includesAll(left, right) && includesAll(right, left),
  'sets.intersects': (left: unknown[], right: unknown[]) => right.some((item) => includesAll(left, [item])),
  '@pairs': pairsOf,
  '@merge': (maps: object[]) => new Map(maps.flatMap(pairsOf) as [unknown, unknown][]),
  '@sortBy': (list: unknown[], keys: unknown[]) =>
    [...list.keys()].sort((left, right) => compare(keys[left], keys[right])).map((at) => list[at]),
  matches: (text: string, pattern: string) => regexOf(pattern).test(text),
  find: (text: string, pattern: string) => findAll(text, pattern, 1n)[0] ?? '',
  findAll,
  charAt: (text: string, at: bigint) =>
    at < 0 || at > [...text].length ? fail(`index out of range: ${at}`) : ([...text][Number(at)] ?? ''),
  lowerAscii: (text: string) => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()),
  upperAscii: (text: string) => text.replace(/[a-z]+/g, (letters) => letters.toUpperCase()),
  replace(text: string, old: string, replacement: string, most = -1n) {
    let left = most;
    return text.replaceAll(old, (found) => (left === 0n ? found : left-- && replacement) as string);
  },
  join: (list: string[], separator = '') => list.join(separator),
  format: formatText,
  'strings.quote': goQuote,
  string: show,
};

const UNIT = 10n ** 9n;
const nanosOf = (amount: unknown): bigint => (typeof amount === 'bigint' ? amount * UNIT : contentOf(amount));
const isWhole = (quantity: Opaque): boolean =>
  nanosOf(quantity) % UNIT === 0n && BigInt.asIntN(64, nanosOf(quantity) / UNIT) === nanosOf(quantity) / UNIT;

const QUANTITIES = {
  quantity(text: string) {
    const parsed = parseQuantity(text);
    return typeof parsed === 'string' ? fail(parsed) : opaque('quantity', parsed.nanos);
  },
  isQuantity: (text: string) => text === text.trim() && typeof parseQuantity(text) !== 'string',
  sign: (quantity: Opaque) => BigInt(compare(nanosOf(quantity), 0n)),
  isInteger: isWhole,
  asInteger: (quantity: Opaque) =>
    isWhole(quantity) ? nanosOf(quantity) / UNIT : fail('cannot convert value to integer'),
  asApproximateFloat: (quantity: Opaque) => Number(nanosOf(quantity)) / 1e9,
  add: (left: Opaque, right: unknown) => opaque('quantity', nanosOf(left) + nanosOf(right)),
  sub: (left: Opaque, right: unknown) => opaque('quantity', nanosOf(left) - nanosOf(right)),
  isGreaterThan: (left: Opaque, right: Opaque) => compare(left, right) > 0,
  isLessThan: (left: Opaque, right: Opaque) => compare(left, right) < 0,
  compareTo: (left: Opaque, right: Opaque) => BigInt(compare(left, right)),
};

const partsOf = (url: Opaque): NonNullable<ReturnType<typeof parseUrl>> =>
  parseUrl(contentOf(url)) ??
  fail(`URL parse error during conversion from string: parse ${goQuote(contentOf(url))}: invalid URI for request`);

const URLS = {
  url: (text: string) => partsOf(opaque('url', text)) && opaque('url', text),
  isURL: (text: string) => parseUrl(text) !== undefined,
  getScheme: (url: Opaque) => partsOf(url).scheme,
  getHost: (url: Opaque) => partsOf(url).host,
  getHostname: (url: Opaque) =>
    partsOf(url)
      .host.replace(/:\d*$/, '')
      .replace(/^\[(.*)\]$/, '$1'),
  getPort: (url: Opaque) => /:(\d*)$/.exec(partsOf(url).host)?.[1] ?? '',
  getEscapedPath: (url: Opaque) => partsOf(url).path.replace(/[^%]+/g, encodeURI),
  getQuery(url: Opaque) {
    const query = new Map<string, string[]>();
    for (const pair of partsOf(url).query.split('&').filter(Boolean)) {
      const [key = '', value = ''] = pair.split(/=(.*)/).map((part) => decodeURIComponent(part.replaceAll('+', ' ')));
      query.set(key, [...(query.get(key) ?? []), value]);
    }
    return query;
  },
};

const isPlainAddress = (address: Address | undefined): address is Address =>
  address !== undefined && address.range() !== 'ipv4Mapped';

function addressOf(given: unknown): Address {
  const address = parseAddress(show(given));
  return isPlainAddress(address)
    ? address
    : fail(`IP Address ${goQuote(show(given))} parse error during conversion from string`);
}

function rangeOf(given: unknown): [Address, number] {
  const range = parseRange(show(given));
  return range && isPlainAddress(range[0]) ? range : fail('network address parse error during conversion from string');
}

function isWithin(address: Address, ...ranges: unknown[]): boolean {
  return ranges.map(rangeOf).some(([base, bits]) => base.kind() === address.kind() && address.match(base, bits));
}

const within =
  (...ranges: string[]) =>
  (ip: Opaque): boolean =>
    isWithin(addressOf(ip), ...ranges);
const NOT_GLOBAL = '0.0.0.0/32 255.255.255.255/32 127.0.0.0/8 224.0.0.0/4 169.254.0.0/16 ::/127 ff00::/8 fe80::/10';

const ADDRESSES = {
  ip: (given: unknown) => opaque('ip', String(typeOf(given) === 'cidr' ? rangeOf(given)[0] : addressOf(given))),
  isIP: (text: string) => isPlainAddress(parseAddress(text)),
  'ip.isCanonical': (text: string) => String(addressOf(text)) === text,
  family: (ip: Opaque) => (addressOf(ip).kind() === 'ipv4' ? 4n : 6n),
  isUnspecified: within('0.0.0.0/32', '::/128'),
  isLoopback: within('127.0.0.0/8', '::1/128'),
  isLinkLocalMulticast: within('224.0.0.0/24', 'ff02::/16'),
  isLinkLocalUnicast: within('169.254.0.0/16', 'fe80::/10'),
  isGlobalUnicast: (ip: Opaque) => !isWithin(addressOf(ip), ...NOT_GLOBAL.split(' ')),
  cidr: (text: string) => opaque('cidr', rangeOf(text).join('/')),
  isCIDR: (text: string) => isPlainAddress(parseRange(text)?.[0]),
  containsIP: (cidr: Opaque, ip: unknown) => isWithin(addressOf(ip), cidr),
  containsCIDR: (cidr: Opaque, inner: unknown) =>
    rangeOf(inner)[1] >= rangeOf(cidr)[1] && isWithin(rangeOf(inner)[0], cidr),
  prefixLength: (cidr: Opaque) => BigInt(rangeOf(cidr)[1]),
  masked(cidr: Opaque) {
    const [address, bits] = rangeOf(cidr);
    const family = address.constructor as unknown as { networkAddressFromCIDR(range: string): Address };
    return opaque('cidr', `${family.networkAddressFromCIDR(show(cidr))}/${bits}`);
  },
};

const NUMBER = '(0|[1-9]\\d*)';
const VERSION = new RegExp(`^${NUMBER}\\.${NUMBER}\\.${NUMBER}(?:-([\\w-]+(?:\\.[\\w-]+)*))?(?:\\+[\\w.-]+)?$`);

/** Three numbers, and then the parts of a pre-release. */
function readVersion(text: string, normalise = false): (bigint | string)[] | undefined {
  const padded = text.replace(/^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?/, (_all, ...numbers) =>
    numbers
      .slice(0, 3)
      .map((number = 0) => BigInt(number))
      .join('.'),
  );
  const [, major, minor, patch, early] = VERSION.exec(normalise ? padded : text) ?? [];
  const parts = [major, minor, patch, ...(early?.split('.') ?? [])] as string[];
  return major ? parts.map((part) => (/^\d+$/.test(part) ? BigInt(part) : part)) : undefined;
}

function compareVersions(left: (bigint | string)[], right: (bigint | string)[]): number {
  for (let at = 0; at < Math.min(left.length, right.length); at++) {
    const order =
      typeof left[at] === typeof right[at] ? compare(left[at], right[at]) : typeof left[at] === 'string' ? 1 : -1;
    if (order !== 0) return order;
  }
  // A release comes after its pre-releases.
  return Math.sign(left.length - right.length) * (Math.min(left.length, right.length) === 3 ? -1 : 1) || 0;
}

const VERSIONS = {
  semver: (text: string, normalise?: boolean) =>
    opaque('semver', readVersion(text, normalise) ?? fail('No Major.Minor.Patch elements found')),
  isSemver: (text: string, normalise?: boolean) => readVersion(text, normalise) !== undefined,
  major: (version: Opaque) => contentOf<bigint[]>(version)[0],
  minor: (version: Opaque) => contentOf<bigint[]>(version)[1],
  patch: (version: Opaque) => contentOf<bigint[]>(version)[2],
};

const NAMES = { dns1123Label: 'label', dns1123Subdomain: 'subdomain', dns1035Label: 'serviceLabel' } as const;
const COMPLAINTS = {
  uri: 'invalid URI',
  uuid: 'does not match the UUID format',
  byte: 'invalid base64',
  date: 'invalid date',
  datetime: 'invalid datetime',
};

/** Each gives what is wrong with a text. */
const NAMED_FORMATS = new Map<string, (text: string) => string[]>([
  ...Object.entries({ ...NAMES, qualifiedName: 'qualifiedName', labelValue: 'labelValue' } as const).map(
    ([name, format]) => [name, (text: string) => formatProblems(format, text)] as const,
  ),
  ...Object.entries(NAMES).map(
    ([name, format]) =>
      [`${name}Prefix`, (text: string) => formatProblems(format, text.replace(/(?<=.)-$/, 'a'))] as const,
  ),
  ...Object.entries(COMPLAINTS).map(
    ([name, complaint]) => [name, (text: string) => (formatTest(name, 0)?.(text) ? [] : [complaint])] as const,
  ),
]);

const FORMATS = {
  ...Object.fromEntries([...NAMED_FORMATS.keys()].map((name) => [`format.${name}`, () => opaque('format', name)])),
  'format.named': (name: string) => (NAMED_FORMATS.has(name) ? Optional.of(opaque('format', name)) : Optional.none()),
  validate(format: Opaque, text: string) {
    const problems = NAMED_FORMATS.get(contentOf(format))?.(text) ?? [];
    return problems.length > 0 ? Optional.of(problems) : Optional.none();
  },
};

/** By name. A method takes its target first. */
export const LIBRARY: Readonly<Record<string, (...operands: never[]) => unknown>> = {
  ...LISTS_AND_STRINGS,
  ...QUANTITIES,
  ...URLS,
  ...ADDRESSES,
  ...VERSIONS,
  ...FORMATS,
};
