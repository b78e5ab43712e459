import type { ValueMap } from '../../../value/value.ts';

/** Rules about `SPEC`, one a line. The core and a real server are asked the same about each. */
export const HOLDING = String.raw`
self.text.matches('^(?i)HELLO\\s\\pL+$') && matches(self.text, 'world')
self.text.find('l+') == 'll' && self.text.findAll('o.') == ['o ', 'or'] && self.text.findAll('l', 1) == ['l']
self.text.lowerAscii().charAt(0) == 'h' && self.text.upperAscii().indexOf('O', 5) == 7 && self.text.lastIndexOf('o') == 7
self.text.replace('l', 'L', 2) == 'HeLLo world' && self.text.split(' ')[1] == 'world' && self.labels.map(k, k).size() == 1
self.text.substring(1, 4).trim() == 'ell' && strings.quote('a"') == '"a\\""' && '%s has %d'.format([self.text, 2]) == 'Hello world has 2'
self.numbers.sum() == 6 && self.numbers.min() == 1 && self.numbers.max() == 3 && !self.numbers.isSorted()
self.numbers.indexOf(1) == 1 && self.numbers.lastIndexOf(9) == -1 && 2 in self.numbers
sets.contains(self.numbers, [1, 2]) && sets.equivalent(self.numbers, [1, 2, 3, 3]) && !sets.intersects(self.numbers, [4])
self.numbers.all(i, n, i < 3 && n > 0) && self.labels.exists(k, v, k == 'a' && v == 'x') && self.numbers.existsOne(i, n, n == i + 3)
self.numbers.transformList(i, n, i > 0, n * 2) == [2, 4] && self.labels.transformMap(k, v, v + k) == {'a': 'xa'}
self.numbers.filter(n, n > 1).map(n, n - 1) == [2, 1] && self.numbers.exists_one(n, n == 2) && self.labels.all(k, k == 'a')
self.ratio > 1 && self.ratio + 0.5 == 2.5 && double(self.numbers[0]) / self.ratio == 1.5 && int(self.ratio) == 2
type(self.port) == string && self.port == 'http' && (type(self.port) == int ? self.port > 0 : true)
self.timeout > duration('1m') && self.timeout.getSeconds() == 90 && self.since + self.timeout > timestamp('2026-01-01T00:01:00Z')
self.since.getFullYear() == 2026 && string(self.since) == '2026-01-01T00:00:00Z' && string(self.blob) == 'hi' && size(self.blob) == 2
self.a__dash__b == 1 && self.__namespace__ == 'shop' && !has(self.absent) && !has(self.nothing) && has(self.items[0].name)
self.?absent.orValue('x') == 'x' && self.?text.optMap(t, size(t)).value() == 11 && !self.labels[?'b'].hasValue()
self.items.all(x, self.items.exists_one(y, x.name == y.name)) && self.items[0] != self.items[1]
quantity('1Gi').isGreaterThan(quantity('1G')) && quantity('500m').add(quantity('500m')) == quantity('1') && quantity('2k').sub(1).asInteger() == 1999
isQuantity('1.5Mi') && !isQuantity('1MB') && !quantity('1m').isInteger() && quantity('1.5').asApproximateFloat() == 1.5 && quantity('1').compareTo(quantity('2')) == -1
isURL('https://example.com') && isURL('/path') && !isURL('example.com') && !isURL('https://a b') && !isURL('http://h:x')
url('https://u@[::1]:80/a b?k=1&k=2').getHostname() == '::1' && url('https://h:80/a b').getEscapedPath() == '/a%20b' && url('https://h:80').getPort() == '80' && url('/?k=1&k=2').getQuery() == {'k': ['1', '2']}
isIP('::1') && !isIP('010.0.0.1') && !isIP('1.2.3') && !isIP('::ffff:1.2.3.4') && ip('10.0.0.1').family() == 4 && ip('::1').isLoopback() && ip('8.8.8.8').isGlobalUnicast()
ip.isCanonical('2001:db8::1') && !ip.isCanonical('2001:DB8::1') && string(ip('0::1')) == '::1' && ip('fe80::1').isLinkLocalUnicast()
isCIDR('10.0.0.1/8') && !isCIDR('10.0.0.0/33') && cidr('10.0.0.0/8').containsIP('10.1.1.1') && !cidr('10.0.0.0/16').containsCIDR('10.0.0.0/8')
cidr('10.0.0.1/8').masked() == cidr('10.0.0.0/8') && cidr('10.0.0.1/8').ip() == ip('10.0.0.1') && cidr('::/64').prefixLength() == 64
!format.dns1123Label().validate('a-b').hasValue() && format.dns1035Label().validate('1a').hasValue() && !format.named('x').hasValue()
!format.dns1123SubdomainPrefix().validate('a.b-').hasValue() && format.qualifiedName().validate('a/b/c').hasValue() && format.uuid().validate('a').hasValue()
isSemver('1.2.3-rc.1') && !isSemver('v1.2') && isSemver('v1.2', true) && semver('1.2.3-rc.1').isLessThan(semver('1.2.3')) && semver('1.10.0').minor() == 10
`
  .trim()
  .split('\n');

/** With the server's words before `evaluating rule`. */
export const ERRING: [rule: string, error: string][] = [
  ["self.absent == 'x'", 'no such key: absent'],
  ["self.labels['b'] == 'x'", 'no such key: b'],
  ['self.numbers[5] == 1', 'index out of bounds: 5'],
  ['self.numbers[6] == self.numbers[7]', 'index out of bounds: 6'],
  ['1 / (self.numbers[1] - 1) == 1', 'division by zero'],
  ['int(self.text) == 1', "type conversion error from 'string' to 'int'"],
  ['self.numbers.filter(n, n > 5).min() == 1', 'min called on empty list'],
];

/** A format, what fits it, and what does not. */
export const FORMATS: [format: string, good: string[], bad: string[]][] = [
  ['uri', ['https://a.b/c?d', '/a', 'mailto:a@b'], ['a/b', 'http://a b', '']],
  ['email', ['a@b.c', 'A B <a@b>'], ['a', 'a@', 'a b@c']],
  ['hostname', ['a', 'a-b.example.com', 'ü.de'], ['-a', 'a..b', 'a.b', 'ab-c']],
  ['ipv4', ['1.2.3.4', '01.2.3.4', '::ffff:1.2.3.4'], ['1.2.3', '::1', '1.2.3.256']],
  ['ipv6', ['::', '2001:db8::1'], ['1.2.3.4', ':::', 'fe80::1%eth0']],
  ['cidr', ['10.0.0.1/8', '::/0'], ['10.0.0.0', '10.0.0.0/33']],
  ['mac', ['00:1a:2b:3c:4d:5e', '001a.2b3c.4d5e'], ['00:1a:2b', '00:1a-2b:3c:4d:5e']],
  ['uuid4', ['0f8fad5b-d9cb-469f-a165-70867728950e'], ['0f8fad5b-d9cb-369f-a165-70867728950e']],
  ['isbn', ['0321751043', '978-0321751041'], ['0321751044']],
  ['creditcard', ['4111 1111 1111 1111'], ['4111 1111 1111 1112']],
  ['ssn', ['111-11-1111'], ['111111111']],
  ['hexcolor', ['#fff', 'A0A0A0'], ['#ffff']],
  ['rgbcolor', ['rgb(0, 1,255)'], ['rgb(0,0,256)']],
  ['byte', ['aGk='], ['aGk', '']],
  ['date', ['2024-02-29'], ['2023-02-29', '2024-2-1']],
  ['date-time', ['2026-01-01T00:00:00.5+01:00'], ['2026-01-01', '2026-01-01T24:00:00Z', '2026-01-01T00:00:00']],
  ['duration', ['1h30m', '3 days', '0'], ['1', 'soon', '5 y']],
  ['k8s-short-name', ['a', 'Not checked before 1.35'], []],
  ['made-up', ['anything'], []],
];

const text = { type: 'string', maxLength: 64 };
const list = (items: ValueMap): ValueMap => ({ type: 'array', maxItems: 8, items });

const PROPERTIES = {
  text,
  absent: text,
  namespace: text,
  nothing: { ...text, nullable: true },
  'a-b': { type: 'integer' },
  ratio: { type: 'number' },
  port: { 'x-kubernetes-int-or-string': true },
  timeout: { ...text, format: 'duration' },
  since: { ...text, format: 'date-time' },
  blob: { ...text, format: 'byte' },
  numbers: list({ type: 'integer' }),
  items: list({ type: 'object', properties: { name: text } }),
  labels: { type: 'object', maxProperties: 8, additionalProperties: text },
  formats: {
    type: 'object',
    properties: Object.fromEntries(FORMATS.map(([format]) => [format, list({ type: 'string', format })])),
  },
};

export const SPEC = {
  text: 'Hello world',
  namespace: 'shop',
  nothing: null,
  'a-b': 1,
  ratio: 2,
  port: 'http',
  timeout: '1m30s',
  since: '2026-01-01T00:00:00Z',
  blob: 'aGk=',
  numbers: [3, 1, 2],
  items: [{ name: 'a' }, { name: 'b' }],
  labels: { a: 'x' },
};

export function crdWithRules(rules: readonly string[]): ValueMap {
  const spec = { type: 'object', properties: PROPERTIES, 'x-kubernetes-validations': rules.map((rule) => ({ rule })) };
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec } } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'samples.rules.example.com' },
    spec: {
      group: 'rules.example.com',
      scope: 'Cluster',
      names: { kind: 'Sample', plural: 'samples' },
      versions: [{ name: 'v1', served: true, storage: true, schema }],
    },
  };
}

export function sample(spec: ValueMap): ValueMap {
  return { apiVersion: 'rules.example.com/v1', kind: 'Sample', metadata: { name: 'a' }, spec };
}
