import ipaddr from 'ipaddr.js';
import { cidrFamilyOf, formatProblems, ipFamilyOf } from '../../formats.ts';
import { matches } from './patterns.ts';

export type Address = ipaddr.IPv4 | ipaddr.IPv6;

/** Without a zone, and without the leading zeros that old Go read as decimal. */
export function parseAddress(text: string): Address | undefined {
  return ipFamilyOf(text) && !/(?:^|[.:])0\d+\.|\.0\d/.test(text) ? ipaddr.parse(text) : undefined;
}

export function parseRange(text: string): [Address, number] | undefined {
  const [, base = '', bits = ''] = /^(.*)\/(\d{1,3})$/.exec(text) ?? [];
  const address = parseAddress(base);
  return address && Number(bits) <= address.toByteArray().length * 8 ? [address, Number(bits)] : undefined;
}

/** The parts of an absolute URL or path, as Go's url.ParseRequestURI accepts them. */
export function parseUrl(text: string): Record<'scheme' | 'host' | 'path' | 'query', string> | undefined {
  const [, scheme = '', authority, path = '', query = ''] =
    /^(?:([a-z][a-z\d+.-]*):(?:\/\/([^/?#]*))?)?([^?#]*)(?:\?([^#]*))?/i.exec(text) ?? [];
  const host = authority?.slice(authority.lastIndexOf('@') + 1) ?? '';
  const isSound =
    (scheme !== '' || path.startsWith('/') || text === '*') &&
    !/\p{Cc}/u.test(text) &&
    !/%(?![\da-f]{2})/i.test(path.startsWith('/') ? path : '') &&
    /^(?:\[[^\]]*\]|[^ "^`{|}\\%]*?)(?::\d*)?$/.test(host) &&
    !/^[^[].*:\d*[^\d:][^:]*$/.test(host);
  return isSound ? { scheme: scheme.toLowerCase(), host, path: path.startsWith('/') ? path : '', query } : undefined;
}

function isDate(text: string): boolean {
  const time = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) : Number.NaN;
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(text);
}

function isDateTime(text: string): boolean {
  const [date = '', time = ''] = text.toLowerCase().split('t');
  return isDate(date) && /^(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:.\d+)?(?:z|[+-]\d\d:\d\d)$/.test(time);
}

/** The sum of the digits, each times its weight, is a multiple of the modulus. */
function checksOut(digits: string, modulus: number, weigh: (digit: number, position: number) => number): boolean {
  return (
    [...digits].reduce((sum, digit, position) => sum + weigh(digit === 'X' ? 10 : Number(digit), position), 0) %
      modulus ===
    0
  );
}

function isIsbn(text: string, ...lengths: number[]): boolean {
  const digits = text.replace(/[\s-]/g, '');
  if (!lengths.includes(digits.length) || !/^(?:\d{9}X|\d+)$/.test(digits)) return false;
  return digits.length === 10
    ? checksOut(digits, 11, (digit, position) => digit * (position + 1))
    : checksOut(digits, 10, (digit, position) => digit * (position % 2 === 0 ? 1 : 3));
}

function isCardNumber(text: string): boolean {
  const digits = text.replace(/\D/g, '');
  const issued =
    /^(?:4\d{12}(?:\d{3})?|5[1-5]\d{14}|6(?:011|5\d\d)\d{12}|3[47]\d{13}|3(?:0[0-5]|[68]\d)\d{11}|(?:2131|1800|35\d{3})\d{11})$/;
  const doubled = (digit: number): number => (digit * 2) % 9 || digit;
  return (
    issued.test(digits) &&
    checksOut(digits, 10, (digit, at) => ((digits.length - at) % 2 === 0 ? doubled(digit) : digit))
  );
}

const like =
  (pattern: string) =>
  (text: string): boolean =>
    matches(pattern, text) === true;
const uuid = (version: string, variant = '[\\da-f]'): ((text: string) => boolean) =>
  like(`(?i)^[\\da-f]{8}-?[\\da-f]{4}-?${version}[\\da-f]{3}-?${variant}[\\da-f]{3}-?[\\da-f]{12}$`);
const LETTER = String.raw`[a-zA-Z\d\p{S}\p{L}]`;
const BYTE = String.raw`\s*(0|[1-9]\d?|1\d\d|2[0-4]\d|25[0-5])\s*`;

/** The formats that the server checks, by their names without dashes: kube-openapi's pkg/validation/strfmt. */
const FORMATS: Record<string, (text: string) => boolean> = {
  bsonobjectid: like('^[\\da-fA-F]{24}$'),
  uri: (text) => parseUrl(text) !== undefined,
  email: like(
    String.raw`^\s*(?:[^<>]*<)?(?:"[^"]*"|[^\s"(),.:;<>@[\]\\]+(?:\.[^\s"(),.:;<>@[\]\\]+)*)@[^\s"(),.:;<>@\\]+(?:\.[^\s"(),.:;<>@\\]+)*>?\s*$`,
  ),
  hostname: (text) =>
    text.length <= 255 &&
    text.split('.').every(({ length }) => length <= 63) &&
    like(`^(?:${LETTER}-?${LETTER}*|(?:${LETTER}(?:(?:-|${LETTER})*${LETTER})?\\.)+[a-zA-Z\\p{L}]{2,})$`)(text),
  ipv4: (text) => text.includes('.') && ipFamilyOf(text) !== undefined,
  ipv6: (text) => text.includes(':') && parseAddress(text) !== undefined,
  cidr: (text) => cidrFamilyOf(text) !== undefined,
  mac: (text) =>
    /^(?:[\da-f]{2}([:-])(?:[\da-f]{2}\1)+[\da-f]{2}|[\da-f]{4}(?:\.[\da-f]{4})+)$/i.test(text) &&
    [12, 16, 40].includes(text.replace(/\W/g, '').length),
  uuid: uuid('[\\da-f]'),
  uuid3: uuid('3'),
  uuid4: uuid('4', '[89ab]'),
  uuid5: uuid('5', '[89ab]'),
  isbn: (text) => isIsbn(text, 10, 13),
  isbn10: (text) => isIsbn(text, 10),
  isbn13: (text) => isIsbn(text, 13),
  creditcard: isCardNumber,
  ssn: like('^\\d{3}[- ]\\d{2}[- ]\\d{4}$'),
  hexcolor: like('^#?([\\da-fA-F]{3}){1,2}$'),
  rgbcolor: like(`^rgb\\(${BYTE},${BYTE},${BYTE}\\)$`),
  byte: (text) => text.length % 4 === 0 && /^[A-Za-z\d+/]+={0,2}$/.test(text),
  password: () => true,
  date: isDate,
  datetime: isDateTime,
  duration: like(
    '^[-+]?(0|((\\d+\\.?\\d*|\\.\\d+)(ns|us|µs|μs|ms|s|m|h))+)$|\\d\\s*(?i:(ns|us|µs|ms|s|m|h|hr|d|w|wk)([^a-zµ]|$)|nano|micro|milli|sec|min|hour|day|week)',
  ),
  k8sshortname: (text) => formatProblems('label', text).length === 0,
  k8slongname: (text) => formatProblems('subdomain', text).length === 0,
};

/** Undefined for a format that the server ignores. It knows Kubernetes' own from 1.34, and uses them a version later. */
export function formatTest(format: string, minor: number): ((text: string) => boolean) | undefined {
  const name = format.replaceAll('-', '');
  return Object.hasOwn(FORMATS, name) && (minor >= 35 || !name.startsWith('k8s')) ? FORMATS[name] : undefined;
}
