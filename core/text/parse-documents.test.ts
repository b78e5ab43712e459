import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MAX_SIZE } from '../value/limits.ts';
import { parseDocuments } from './parse-documents.ts';
import { nearestPosition } from './position.ts';
import { decodeText, readDocument, readValue } from './read-value.ts';
import { awkwardString } from './value.fixture.ts';

describe('reads as kubectl 1.34 does', () => {
  test.each([
    ['[yes, no, on, Off, y, N, TRUE, "yes", yEs]', [true, false, true, false, true, false, true, 'yes', 'yEs']],
    [
      '[0644, 0o17, 0x1F, -0x1f, 0b11, 1_000, 1e3, 1.0, +5, .5, 089, 1.10]',
      [420, 15, 31, -31, 3, 1000, 1000, 1, 5, 0.5, 89, 1.1],
    ],
    [
      '[2024-01-01, 12:30, 1.2.3, 500m, =, _1, 1e400, ._5]',
      ['2024-01-01', '12:30', '1.2.3', '500m', '=', '_1', '1e400', '._5'],
    ],
    ['[9223372036854775807, 18446744073709551615, 1e18, x]', [9223372036854775807n, 2 ** 64, 10n ** 18n, 'x']],
    ['a:\t[cat,\t-]', { a: ['cat', '-'] }],
    ['{"a": 9223372036854775807}', { a: 9223372036854775807n }],
    ['{on: a, 0x10: b, 1.23456789012: c, 1000000.0: d}', { true: 'a', 16: 'b', '1.2345679': 'c', '1e+06': 'd' }],
    ['[!!str 1, !!int "1", !!binary aGk=, !other 1, !!bool "yes"]', ['1', 1, 'hi', '1', true]],
    ['a: &a {x: 1}\nb: *a\nc: {<<: *a, z: 2}', { a: { x: 1 }, b: { x: 1 }, c: { x: 1, z: 2 } }],
    ['b: 3\n<<: [{b: 1}, {b: 2, c: 2}]\n"<<": 4', { b: 1, c: 2, '<<': 4 }],
    ['\ufeff---\r\na: |\r\n  één\r\n  twee\r\n', { a: 'één\ntwee\n' }],
    ['a:\n  b: [\n    1, # one\n\t"]"\n  ]\n  c: {\n  x: it\'s }', { a: { b: [1, ']'], c: { x: "it's" } } }],
    ['s: |\n  k: "\na:\n- b: "x\ny \\\nz \\\'"#c\n  c: \'p\n\nq\'', { s: 'k: "\n', a: [{ b: "x y z '", c: 'p\nq' }] }],
    ['{1e39: a, -.INF: b}', { '.inf': 'a', '-.inf': 'b' }],
    ["a: 'x\u2028    y'\nb: |\n  x\n\u2029  y\u2028c: z", { a: 'x\u2028y', b: 'x\n\u2029y\u2028', c: 'z' }],
    ['a: "x \x85 y" # one\u2028b: |\n  x\x85  y\n', { a: 'x y', b: 'x\ny\n' }],
  ])('%j', (text, value) => expect(readValue(text)).toEqual(value));

  test('__proto__ is an ordinary key', () => {
    expect(Object.entries(readValue('__proto__: {a: 1}') as object)).toEqual([['__proto__', { a: 1 }]]);
  });

  test('documents are cut at dashes or between JSON objects, and empty ones skipped', () => {
    const read = (text: string) => parseDocuments(text).documents.map(({ value, line }) => [value, line]);
    expect(read('---\n# empty\n--- # note\na: 1\n---\nb: 2\n')).toEqual([
      [{ a: 1 }, 3],
      [{ b: 2 }, 5],
    ]);
    expect(read('{"a": 1}\n{\n"b": 2\n}\n')).toEqual([
      [{ a: 1 }, 0],
      [{ b: 2 }, 1],
    ]);
    expect(readValue(' \n# nothing\n')).toBeUndefined();
  });

  test.each(['a:\n  b: 1\n  b: 2\n', '{"a": {\n"b": 1,\n"b": 2}}'])('the last of a repeated key wins: %j', (text) => {
    const document = readDocument(text);
    expect(document?.value).toEqual({ a: { b: 2 } });
    expect(document?.repeatedKeys).toMatchObject([{ location: ['a', 'b'], line: 2, overridden: { line: 1 } }]);
  });
});

describe('errors', () => {
  test.each([
    ['a: 1\n---\nb:\n\tc: 1', 'tab', 3],
    ['a: 1\nb: c: d', 'syntax', 1],
    ['a: 1\nb: *gone', 'syntax', 1],
    ['a: &x [*x]', 'syntax', 0],
    ['a: 1\nb: .inf', 'syntax', 1],
    ['a: 1\nb: {{ x }}', 'syntax', 1],
    ['a: 1\n--- b', 'syntax', 1],
    ['a: 1\n...\nb: 2', 'syntax', 1],
    ['\f{"a": 1}', 'syntax', 0],
    ['a\0:\0', 'encoding', 0],
  ])('%j is %s', (text, code, line) => expect(parseDocuments(text).error).toMatchObject({ code, line }));

  test('a line break that editors do not show is named, and adds no line', () => {
    expect(parseDocuments('a: 1\nb: x\u2028y\nc: 2').error).toMatchObject({
      line: 1,
      message: expect.stringContaining('U+2028'),
    });
    expect(readDocument("a: 'x\u2028  y'\nb: 2")?.positions.entries?.get('b')?.line).toBe(1);
  });

  test('readValue refuses a second document', () => {
    expect(() => readValue('a: 1\n---\nb: 2')).toThrow('line 3: A second document');
  });

  test('a file that is not UTF-8 says so', () => {
    expect(decodeText(Buffer.from('\ufeffé'))).toBe('é');
    expect(() => decodeText(Buffer.from('é: 1', 'latin1'))).toThrow('not in UTF-8');
  });

  test('UTF-16 with a byte order mark is read, in either byte order', () => {
    expect(decodeText(Buffer.from('\ufeffé: 1', 'utf16le'))).toBe('é: 1');
    expect(decodeText(Buffer.from('\ufeffé: 1', 'utf16le').swap16())).toBe('é: 1');
  });

  const typed =
    'kind: A\nspec:\n  replicas: 2\n  script: |\n    run it\n  items:\n  - name: app\n    args: [a, b]\n    image: "x"\n    tag: v1\nlast: 1\n';
  test.each([
    ['replicas: 2', 'replicas:2', 2, 'space must follow the colon'],
    ['name: app', 'name:app', 6, 'space must follow the colon'],
    ['tag: v1', 'tag:v1', 9, 'space must follow the colon'],
    ['- name', '-name', 6, 'space must follow the dash'],
    ['spec:', 'spec', 1, 'lacks its colon'],
    ['  items:', '  items', 5, 'lacks its colon'],
    ['replicas: 2', 'replicas 2', 2, 'lacks its colon'],
    ['"x"', '"x', 8, 'quote is not closed'],
    ['kind: A', "kind: 'A", 0, 'quote is not closed'],
    ['[a, b]', '[a, b', 7, 'bracket is not closed'],
  ])('%j typed as %j is marked on its own line', (meant, slip, line, message) => {
    expect(parseDocuments(typed.replace(meant, slip)).error).toMatchObject({
      line,
      message: expect.stringContaining(message),
    });
  });

  test('no text makes it throw', () => {
    const text = fc.array(fc.oneof(awkwardString, fc.constantFrom('\n', ': ', '- ', '&a ', '*a', ']', '}', '!!int ')));
    fc.assert(
      fc.property(text, (parts) => {
        for (const { positions } of parseDocuments(parts.join('')).documents)
          expect(positions.lastLine).toBeGreaterThanOrEqual(positions.line);
      }),
      { seed: 1, numRuns: 5000 },
    );
  });
});

describe('limits', () => {
  const nested = (depth: number, inner = '1') => '['.repeat(depth) + inner + ']'.repeat(depth);

  test.each(['1', 'x'])('500 levels are read, and no more', (inner) => {
    expect(parseDocuments(nested(500, inner)).error).toBeUndefined();
    expect(parseDocuments(nested(501, inner)).error?.code).toBe('too-deep');
    expect(parseDocuments(nested(200_000, inner)).error?.code).toBe('too-deep');
  });

  test('a huge broken line is an error like any other', () => {
    expect(parseDocuments(`${'x '.repeat(8_000_000)}: :\n]`).error?.code).toBe('syntax');
  });

  test('a string of 6 MB is read', () => {
    expect(readValue(`a: ${'x'.repeat(6_000_000)}`)).toEqual({ a: 'x'.repeat(6_000_000) });
  });

  test('an object of too many keys is refused, and a List of as many is not', () => {
    const ones = (count: number) => JSON.stringify({ list: Array(count).fill(1) });
    expect(parseDocuments(ones(500_000)).error?.message).toContain('500,000 keys');
    expect(parseDocuments(`data:\n${'  k: v\n'.repeat(2_500_000)}`).error?.message).toContain('500,000 keys');
    expect(parseDocuments(`{"items": [${ones(300_000)}, ${ones(300_000)}]}`).error).toBeUndefined();
  });

  test('depth counts through aliases', () => {
    expect(parseDocuments(`a: &a ${nested(300)}\nb: ${nested(300, '*a')}`).error?.code).toBe('too-deep');
  });

  test('size counts before and after expanding aliases', () => {
    expect(parseDocuments(' '.repeat(MAX_SIZE + 1)).error?.code).toBe('too-large');
    const levels = Array.from({ length: 30 }, (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]`);
    expect(parseDocuments(`a0: &a0 x\n${levels.join('\n')}`).error?.code).toBe('too-large');
  });
});

test('every key and item has its lines and range', () => {
  const text =
    '---\n# top\nlist:\n  # - no\n  - name: "a" # c\n    run: |\n      x\n\n  -\n  - [1, {b: 2}\n  ]\nempty:\n';
  const at = (...location: (string | number)[]) => {
    const { line, lastLine, start, end } = nearestPosition(readDocument(text)?.positions as never, location);
    return [line, lastLine, text.slice(start, end)];
  };
  expect(at('list', 0, 'name')).toEqual([4, 4, 'name: "a"']);
  expect(at('list', 0, 'run')).toEqual([5, 6, 'run: |\n      x']);
  expect(at('list', 1)).toEqual([8, 8, '-']);
  expect(at('list', 2)).toEqual([9, 10, '- [1, {b: 2}\n  ]']);
  expect(at('list', 2, 1, 'b')).toEqual([9, 9, 'b: 2']);
  expect(at('empty', 'absent')).toEqual([11, 11, 'empty:']);
});
