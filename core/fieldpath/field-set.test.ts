import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  difference,
  fromFieldsV1,
  intersection,
  pathsOf,
  setOf,
  symmetricDifference,
  toFieldsV1,
  union,
} from './field-set.ts';
import { managersDifference } from './managers.ts';
import { fieldPath, formatPath, keyElement, valueElement } from './path.ts';

const paths = fc.array(fc.array(fc.constantFrom('f:a', 'f:b', 'k:{"n":1}'), { minLength: 1, maxLength: 3 }), {
  maxLength: 8,
});

test.each([
  ['union', union, (left, right) => left || right],
  ['intersection', intersection, (left, right) => left && right],
  ['difference', difference, (left, right) => left && !right],
  ['symmetric difference', symmetricDifference, (left, right) => left !== right],
])('%s agrees with plain sets of paths', (_, operation, keeps) => {
  fc.assert(
    fc.property(paths, paths, (left, right) => {
      const isIn = (list, path) => list.some((other) => other.join() === path.join());
      const kept = [...left, ...right].filter((path) => keeps(isIn(left, path), isIn(right, path)));
      expect(operation(setOf(left), setOf(right))).toEqual(setOf(kept));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a set survives FieldsV1', () => {
  fc.assert(
    fc.property(paths, (list) => {
      expect(pathsOf(fromFieldsV1(JSON.parse(JSON.stringify(toFieldsV1(setOf(list))))))).toEqual(pathsOf(setOf(list)));
    }),
    { seed: 1 },
  );
});

test('keys are spelled as the server spells them', () => {
  expect(keyElement({ port: 80, name: '<é&>' })).toBe('k:{"name":"\\u003cé\\u0026\\u003e","port":80}');
  expect(valueElement(9007199254740993n)).toBe('v:9007199254740993');
  expect(toFieldsV1(fromFieldsV1({ 'k:{ "b": 1.0, "a": "<" }': { '.': {} } }))).toEqual({
    'k:{"a":"\\u003c","b":1}': {},
  });
});

test('malformed FieldsV1 is refused', () => {
  for (const fields of [{ spec: {} }, { 'k:{': {} }, { 'f:a': 1 }])
    expect(() => fromFieldsV1(fields)).toThrow(SyntaxError);
});

test('paths come in the order of messages: members first, numbers by size', () => {
  const set = setOf([fieldPath('a', 'x'), fieldPath('b'), ['f:c', 'k:{"n":10}'], ['f:c', 'k:{"n":9}']]);
  expect(pathsOf(set).map(formatPath)).toEqual(['.b', '.a.x', '.c[n=9]', '.c[n=10]']);
});

test("the managers' difference", () => {
  const owns = (apiVersion, ...names) => ({
    fields: setOf(names.map((name) => fieldPath(name))),
    apiVersion,
    applied: true,
  });
  const managers = (entries) => new Map(Object.entries(entries));
  const left = managers({
    gone: owns('v1', 'a'),
    moved: owns('v1', 'a'),
    changed: owns('v1', 'a', 'b'),
    same: owns('v1', 'a'),
  });
  const right = managers({
    come: owns('v1', 'b'),
    moved: owns('v2', 'a'),
    changed: owns('v1', 'b', 'c'),
    same: owns('v1', 'a'),
  });
  expect(managersDifference(left, right)).toEqual(
    managers({ gone: owns('v1', 'a'), moved: owns('v2', 'a'), changed: owns('v1', 'a', 'c'), come: owns('v1', 'b') }),
  );
});
