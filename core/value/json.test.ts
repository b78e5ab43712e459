import { expect, test } from 'vitest';
import { compareStrings, equal } from './compare.ts';
import { parseJson, toGoJson } from './json.ts';

test('64-bit integers keep their digits, and strings that look like them stay strings', () => {
  const text = '{"a":9223372036854775807,"b":" 9223372036854775807","c":[1.5,"n1"]}';
  expect(parseJson(text)).toEqual({ a: 9223372036854775807n, b: ' 9223372036854775807', c: [1.5, 'n1'] });
  expect(toGoJson(parseJson(text))).toBe(text);
});

test('a number past 64 bits is a float', () => {
  expect(parseJson('99999999999999999999')).toBe(1e20);
});

test('inherited properties are not keys', () => {
  expect(equal(JSON.parse('{"__proto__":{}}'), { other: {} })).toBe(false);
});

test('strings are ordered by code point', () => {
  expect(['😀', '\uff21', 'b', 'B', ''].sort(compareStrings)).toEqual(['', 'B', 'b', '\uff21', '😀']);
});
