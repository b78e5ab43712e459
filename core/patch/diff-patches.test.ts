import { applyPatch } from 'diff';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { UNTYPED } from '../schema/type.ts';
import { applyJsonPatch } from './apply-json-patch.ts';
import { diffStringMap, diffToJsonPatch, samePatch } from './diff-json-patch.ts';
import { unifiedDiff } from './unified-diff.ts';

const KEYED = {
  map: { fields: new Map(), atomic: false, rest: { list: { item: UNTYPED, atomic: false, keys: ['name'] } } },
};
const named = (...names) => ({ list: names.map((name) => ({ name })) });

describe('JSON Patch', () => {
  test('edits a keyed item in place, behind a guard on its key', () => {
    const before = { list: [{ name: 'a' }, { name: 'b', 'x/y': 1 }] };
    const after = { list: [{ name: 'a' }, { name: 'b', 'x/y': 2 }] };
    const patch = diffToJsonPatch(before, after, KEYED);
    expect(patch).toEqual([
      { op: 'test', path: '/list/1/name', value: 'b' },
      { op: 'replace', path: '/list/1/x~1y', value: 2 },
    ]);
    expect(() => applyJsonPatch({ list: before.list.toReversed() }, patch)).toThrow('another value');
  });

  test('moves the one item that moved', () => {
    expect(diffToJsonPatch(named('a', 'b', 'c', 'd'), named('b', 'c', 'd', 'a'), KEYED)).toEqual([
      { op: 'test', path: '/list/0/name', value: 'a' },
      { op: 'move', from: '/list/0', path: '/list/3' },
    ]);
  });

  test('guards a copy of a duplicate by its whole value', () => {
    const list = [
      { name: 'a', value: 1 },
      { name: 'a', value: 2 },
    ];
    expect(diffToJsonPatch({ list }, { list: [list[0]] }, KEYED)).toEqual([
      { op: 'test', path: '/list/1', value: list[1] },
      { op: 'remove', path: '/list/1' },
    ]);
  });

  test('replaces a list that is shuffled all over', () => {
    const list = Array.from({ length: 500 }, (_, index) => index);
    expect(diffToJsonPatch({ list }, { list: list.toReversed() }).map(({ op }) => op)).toEqual(['test', 'replace']);
  });

  test('always leads from the one value to the other', () => {
    const item = fc.record(
      { name: fc.constantFrom(...'abcdef'), inner: fc.array(fc.nat(3), { maxLength: 4 }) },
      { noNullPrototype: true },
    );
    const object = fc.dictionary(fc.constantFrom('a', '~/', 'constructor'), fc.array(item), { noNullPrototype: true });
    fc.assert(
      fc.property(object, object, fc.constantFrom(KEYED, UNTYPED), (before, after, type) => {
        expect(JSON.parse(JSON.stringify(applyJsonPatch(before, diffToJsonPatch(before, after, type))))).toEqual(after);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

describe('string-map diff', () => {
  test('has one operation for each key that differs, escaped and sorted', () => {
    expect(
      diffStringMap('/metadata/labels/', { same: '1', b: '1', gone: '1' }, { same: '1', b: '2', 'a/~': '' }, true),
    ).toEqual([
      { op: 'add', path: '/metadata/labels/a~1~0', value: '' },
      { op: 'replace', path: '/metadata/labels/b', value: '2' },
      { op: 'remove', path: '/metadata/labels/gone' },
    ]);
  });

  test('spares the keys of others when the old map is empty', () => {
    const patch = diffStringMap('/labels', {}, { mine: '1' }, true);
    expect(applyJsonPatch({ labels: { theirs: '1' } }, patch)).toEqual({ labels: { theirs: '1', mine: '1' } });
  });

  test('creates the map only where it is missing and needed', () => {
    expect(applyJsonPatch({}, diffStringMap('/labels', { a: '1', b: '1' }, { a: '2' }, false))).toEqual({
      labels: { a: '2' },
    });
    expect(diffStringMap('/labels', { a: '1' }, {}, false)).toEqual([]);
  });

  test('patches compare in any order, and are left as they were', () => {
    const patch = Object.freeze(diffStringMap('/labels', { a: '1' }, { b: '1', c: '1' }, true));
    expect(samePatch(patch, Object.freeze(patch.toReversed()))).toBe(true);
    expect(samePatch(patch, [...patch, patch[0]])).toBe(false);
  });
});

describe('unified diff', () => {
  test('shows the changed line in its context', () => {
    expect(unifiedDiff('a\nb\n', 'a\nc\n', 'live', 'merged')).toBe(
      '--- live\n+++ merged\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n',
    );
  });

  test('still applies when the texts have nothing in common', () => {
    const [before, after] = ['a', 'b'].map((mark) =>
      Array.from({ length: 1500 }, (_, line) => `${mark}${line}\n`).join(''),
    );
    expect(applyPatch(before, unifiedDiff(before, after, 'live', 'merged'))).toBe(after);
  });
});
