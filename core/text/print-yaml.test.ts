import fc from 'fast-check';
import { expect, test } from 'vitest';
import { equal } from '../value/compare.ts';
import { printJson } from './print-json.ts';
import { printYaml } from './print-yaml.ts';
import { readValue } from './read-value.ts';
import { anyMap } from './value.fixture.ts';

test("prints in kubectl's layout and order", () => {
  const value = { b: [{ z: 1, a: [[1, 2], {}] }], a10: 'x\ny\n', a9: [], B: null, _: 2n ** 62n };
  expect(printYaml(value)).toBe(
    '_: 4611686018427387904\nB: null\na9: []\na10: |\n  x\n  y\nb:\n- a:\n  - - 1\n    - 2\n  - {}\n  z: 1\n',
  );
});

test('quotes what kubectl would misread', () => {
  const strings = ['yes', '0644', '1e3', '', '2026-01-01T00:00:00Z', '12:30', 'a: b', '*', '500m', '--port=80'];
  expect(printYaml(strings).replaceAll('\n-', '')).toBe(
    `- "yes" "0644" "1e3" "" "2026-01-01T00:00:00Z" "12:30" 'a: b' '*' 500m --port=80\n`,
  );
});

test('a very long key can be read back', () => {
  const value = [{ ['k'.repeat(2000)]: { a: 1 } }];
  expect(readValue(printYaml(value))).toEqual(value);
});

test('whatever is printed reads back the same', () => {
  fc.assert(
    fc.property(anyMap, (value) => {
      const text = printYaml(value);
      expect(equal(readValue(text), value), text).toBe(true);
      expect(equal(readValue(printJson(value, 2)), value)).toBe(true);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test('JSON keeps every digit', () => {
  expect(printJson({ a: [9007199254740993n], b: {} }, 1)).toBe('{\n "a": [\n  9007199254740993\n ],\n "b": {}\n}');
});
