import { toUtf8 } from '../value/bytes.ts';

// What can be wrong with a text. These follow apimachinery's pkg/util/validation/validation.go.

const LABEL = '[a-z0-9]([-a-z0-9]*[a-z0-9])?';
const SUBDOMAIN = `${LABEL}(\\.${LABEL})*`;
const SERVICE_LABEL = '[a-z]([-a-z0-9]*[a-z0-9])?';
const NAME = '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]';
const OCTET = '0*(25[0-5]|2[0-4]\\d|1?\\d?\\d)';

type Flaw = (text: string) => boolean;

function matches(pattern: RegExp): Flaw {
  return (text) => pattern.test(text);
}

function isNot(pattern: string, flags = ''): Flaw {
  const whole = new RegExp(`^(${pattern})$`, flags);
  return (text) => !whole.test(text);
}

/** A flaw in one part of a qualified name, such as `example.com/name`. */
function inPart(part: 'prefix' | 'name', flaw: Flaw): Flaw {
  return (text) => {
    const parts = text.split('/', 3);
    const held = parts.at(part === 'name' ? -1 : -2);
    return parts.length < 3 && held !== undefined && flaw(held);
  };
}

const notLabel = isNot(LABEL);
const notSubdomain = isNot(SUBDOMAIN);
const notIpv4 = isNot(`(${OCTET}\\.){3}${OCTET}`);
const notHextet = isNot('[\\da-f]{1,4}', 'i');
const backstep = matches(/(^|\/)\.\.(\/|$)/);

/** Whether texts together take more bytes than that. A code unit takes one to three, so few need encoding to tell. */
export function areLongerThan(texts: readonly string[], bytes: number): boolean {
  const length = texts.reduce((sum, text) => sum + text.length, 0);
  if (length > bytes || length * 3 <= bytes) return length > bytes;
  return texts.some((text) => /[\u0080-\uffff]/.test(text)) && toUtf8(texts.join('')).length > bytes;
}

/** 4 or 6, for an address in a form that Go's lenient parser reads. */
export function ipFamilyOf(text: string): 4 | 6 | undefined {
  if (!notIpv4(text.replace(/^::ffff:/i, ''))) return 4;
  const halves = text.replace(/(?<=:)[\d.]+$/, (end) => (notIpv4(end) ? end : '0:0')).split('::');
  const groups = halves.flatMap((half) => (half ? half.split(':') : []));
  const complete = halves.length === 1 ? groups.length === 8 : halves.length === 2 && groups.length < 8;
  return complete && !groups.some(notHextet) ? 6 : undefined;
}

export function cidrFamilyOf(text: string): 4 | 6 | undefined {
  const [, address = '', bits] = /^([^/]*)\/(\d+)$/.exec(text) ?? [];
  return Number(bits) <= (address.includes(':') ? 128 : 32) ? ipFamilyOf(address) : undefined;
}

/** By name. The probe of a real server finds out which of these each of its complaints stands for. */
export const FLAWS = {
  dottedLabel: (text) => notLabel(text) && !notSubdomain(text),
  notServiceLabel: isNot(SERVICE_LABEL),
  notSubdomain,
  notSubdomainInAnyCase: isNot(SUBDOMAIN, 'i'),
  notSearchDomain: isNot(`\\.\\.?|${SUBDOMAIN}\\.?`),
  notRelaxedSearchDomain: isNot(`\\.\\.?|_?[a-z0-9]([-_a-z0-9]*[a-z0-9])?(\\._?[a-z0-9]([-_a-z0-9]*[a-z0-9])?)*\\.?`),
  notLabelValue: isNot(`(${NAME})?`),
  twoSlashes: matches(/\/.*\//s),
  emptyPrefix: inPart('prefix', (prefix) => !prefix),
  longPrefix: inPart('prefix', (prefix) => prefix.length > 253),
  badPrefix: inPart('prefix', (prefix) => prefix !== '' && notSubdomain(prefix)),
  badPrefixInAnyCase: inPart('prefix', (prefix) => prefix !== '' && notSubdomain(prefix.toLowerCase())),
  emptyName: inPart('name', (name) => !name),
  longName: inPart('name', (name) => name.length > 63),
  badName: inPart('name', isNot(NAME)),
  notStandardFinalizer: isNot('.*/.*|kubernetes|orphan|foregroundDeletion', 's'),
  notPortName: isNot('[-a-z0-9]+'),
  noLetter: (text) => !/[a-z]/.test(text),
  doubleHyphen: matches(/--/),
  outerHyphen: matches(/^-|-$/),
  notKey: isNot('[-._a-zA-Z0-9]+'),
  notVariable: isNot('[-._a-zA-Z][-._a-zA-Z0-9]*'),
  notRelaxedVariable: isNot('[ -<>-~]+'),
  notIdentifier: isNot('[A-Za-z_]\\w*'),
  notReason: isNot('[A-Za-z]([\\w,:]*\\w)?'),
  notHeader: isNot('[-A-Za-z0-9]+'),
  dot: matches(/^\.$/),
  twoDots: matches(/^\.\.$/),
  startsWithTwoDots: matches(/^\.\../s),
  hiddenPath: matches(/^\.\.(?!\/)/),
  backstep,
  absolute: matches(/^\//),
  relative: matches(/^[^/]/),
  slash: matches(/\//),
  percentSign: matches(/%/),
  outerSpace: matches(/^\s|\s$/),
  notPercentage: isNot('\\d+%'),
  overHundredPercent: (text) => /^\d+%$/.test(text) && Number.parseInt(text, 10) > 100,
  notIp: (text) => !ipFamilyOf(text),
  notCidr: (text) => !cidrFamilyOf(text),
} satisfies Record<string, Flaw>;

export type FlawName = keyof typeof FLAWS;

const ENDS = 'and must start and end with an alphanumeric character';
const CHARACTERS = `consist of alphanumeric characters, '-', '_' or '.', ${ENDS}`;
const example = (examples: string, pattern: string): string =>
  `(e.g. '${examples.replaceAll(' ', "',  or '")}', regex used for validation is '${pattern}')`;
const NAME_RULE = `must ${CHARACTERS} ${example('MyName my.name 123-abc', NAME)}`;
const SUBDOMAIN_RULE = `a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', ${ENDS} ${example('example.com', SUBDOMAIN)}`;
const atMost = (length: number): [Flaw, string] => [
  (text) => text.length > length,
  `must be no more than ${length} characters`,
];

/** The formats that metadata and the rule tables name, each flaw with the server's words. */
const FORMATS = {
  label: [
    atMost(63),
    [FLAWS.dottedLabel, 'must not contain dots'],
    [
      notSubdomain,
      `a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', ${ENDS} ${example('my-name 123-abc', LABEL)}`,
    ],
  ],
  subdomain: [atMost(253), [notSubdomain, SUBDOMAIN_RULE]],
  serviceLabel: [
    atMost(63),
    [
      FLAWS.notServiceLabel,
      `a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an alphabetic character, and end with an alphanumeric character ${example('my-name abc-123', SERVICE_LABEL)}`,
    ],
  ],
  ip: [[FLAWS.notIp, 'must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)']],
  cidr: [[FLAWS.notCidr, 'must be a valid CIDR value, (e.g. 10.9.8.0/24 or 2001:db8::/64)']],
  labelValue: [
    atMost(63),
    [
      FLAWS.notLabelValue,
      `a valid label must be an empty string or ${CHARACTERS} ${example('MyValue my_value 12345', `(${NAME})?`)}`,
    ],
  ],
  qualifiedName: [
    [
      FLAWS.twoSlashes,
      `a qualified name ${NAME_RULE} with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')`,
    ],
    [FLAWS.emptyPrefix, 'prefix part must be non-empty'],
    [FLAWS.longPrefix, 'prefix part must be no more than 253 characters'],
    [FLAWS.badPrefix, `prefix part ${SUBDOMAIN_RULE}`],
    [FLAWS.emptyName, 'name part must be non-empty'],
    [FLAWS.longName, 'name part must be no more than 63 characters'],
    [FLAWS.badName, `name part ${NAME_RULE}`],
  ],
} satisfies Record<string, [Flaw, string][]>;

export type FormatName = keyof typeof FORMATS;

export function formatProblems(format: FormatName, text: string): string[] {
  return FORMATS[format].flatMap(([flaw, words]) => (flaw(text) ? [words] : []));
}

export function kindProblems(kind: string): string[] {
  const problems = formatProblems('serviceLabel', kind.toLowerCase());
  return problems.length > 0 ? [`may have mixed case, but should otherwise match: ${problems}`] : [];
}

export function groupVersionProblems(apiVersion: string): string[] {
  return FLAWS.twoSlashes(apiVersion) ? [`unexpected GroupVersion string: ${apiVersion}`] : [];
}
