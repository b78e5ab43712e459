import fc from 'fast-check';
import { expect, test } from 'vitest';
import { equal } from '../value/compare.ts';
import { type Location, withIn } from '../value/nested.ts';
import type { Value } from '../value/value.ts';
import { editText } from './edit-text.ts';
import { printJson } from './print-json.ts';
import { printYaml } from './print-yaml.ts';
import { readValue } from './read-value.ts';
import { anyMap, anyValue, locationsIn } from './value.fixture.ts';

const edit = (text: string, ...edits: [Location, Value?][]) =>
  editText(
    text,
    edits.map(([location, value]) => ({ location, value })),
  );

const manifest = `# top
spec:
    replicas: 2   # tuned
    image: "web:1"

    # variables
    env:
      - name: A
        value: a
      - name: B # second
      - name: C
`;

test('a value changes in place', () => {
  expect(edit(manifest, [['spec', 'replicas'], 4], [['spec', 'image'], 'web:2'])).toBe(
    manifest.replace(': 2 ', ': 4 ').replace('web:1', 'web:2'),
  );
});

test('removals take their lines, and do not shift one another', () => {
  expect(
    edit(manifest, [['spec', 'replicas']], [['spec', 'env', 0, 'name']], [['spec', 'env', 1]], [['spec', 'env', 2]]),
  ).toBe('# top\nspec:\n    image: "web:1"\n\n    # variables\n    env:\n      - value: a\n');
});

test('additions follow their siblings, creating maps on the way', () => {
  expect(edit(manifest, [['spec', 'env', 3], { name: 'D', value: 'on' }], [['metadata', 'labels', 'a'], 'b'])).toBe(
    `${manifest}      - name: D\n        value: "on"\nmetadata:\n  labels:\n    a: b\n`,
  );
});

test.each<[string, [Location, Value?], string]>([
  ['a:\n  b: 1\nc: 2 # c\n', [['a', 'b']], 'a: {}\nc: 2 # c\n'],
  ['a: # none\nc: 2\n', [['a', 'b'], 1], 'a: # none\n  b: 1\nc: 2\n'],
  ['a: 1 # c\n', [['a'], 'x\ny'], 'a: |- # c\n  x\n  y\n'],
  ['\ufeffa: 1\r\nb: 2\r\n', [['a'], { c: 1 }], '\ufeffa:\r\n  c: 1\r\nb: 2\r\n'],
  ['a: [x, z, w] # c\n', [['a', 1]], 'a: [x, w] # c\n'],
  ['{\n  "a": 1\n}\n', [['b'], [2]], '{\n  "a": 1,\n  "b": [\n    2\n  ]\n}\n'],
  ['a: &a\n  x: 1 # c\nb: *a\n', [['a', 'x'], 2], 'a: &a\n  x: 2 # c\nb:\n  x: 1\n'],
  ['# c\nm:\n  a: 1\n  a: 2\n  b: 3\n', [['m', 'a']], '# c\nm:\n  b: 3\n'],
])('%j with %j', (text, change, expected) => expect(edit(text, change)).toBe(expected));

test('any edit gives the edited value and keeps a comment elsewhere', () => {
  fc.assert(
    fc.property(anyMap, fc.nat(), fc.option(anyValue, { nil: undefined }), fc.boolean(), (map, pick, value, flow) => {
      const all = locationsIn(map, ['root']);
      const location = all[pick % all.length] as Location;
      const text = `first: 1 # kept\n${flow ? `root: ${printJson(map, 2)}\n` : printYaml({ root: map })}`;
      const edited = edit(text, [location, value]);
      expect(equal(readValue(edited), withIn({ first: 1, root: map }, location, value)), edited).toBe(true);
      expect(edited).toContain('# kept');
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test('removing the first key of an item keeps the comment above the second', () => {
  const text = 'items:\n- image: old # goes\n  # why this name\n  name: app\n';
  expect(editText(text, [{ location: ['items', 0, 'image'], value: undefined }])).toBe(
    'items:\n- # why this name\n  name: app\n',
  );
});
