import { describe, expect, test } from 'vitest';
import { builtinResource } from '../cluster/builtin/resources.ts';
import { clusterOf } from '../cluster/cluster.ts';
import { yaml } from '../scenario/story.fixture.ts';
import { applyJsonPatch } from './apply-json-patch.ts';
import { applyStrategicPatch } from './apply-strategic-patch.ts';
import { applyMergePatch, threeWayMergePatch } from './merge-patch.ts';
import { threeWayStrategicPatch } from './three-way-strategic.ts';

describe('JSON Patch', () => {
  const target = yaml('list: [1, 2], map: {a/b: 1}');

  test.each([
    ['op: add, path: /list/-, value: 3', 'list: [1, 2, 3], map: {a/b: 1}'],
    ['op: add, path: /list/0, value: 0', 'list: [0, 1, 2], map: {a/b: 1}'],
    ['op: remove, path: /map/a~1b', 'list: [1, 2], map: {}'],
    ['op: move, from: /list/0, path: /map/c', 'list: [2], map: {a/b: 1, c: 1}'],
  ])('%s', (operation, result) => {
    expect(applyJsonPatch(target, [yaml(operation)])).toEqual(yaml(result));
  });

  test.each([
    'op: add, path: /none/a, value: 1',
    'op: remove, path: /map/constructor',
    'op: test, path: /list/0, value: 2',
    'op: add, path: /list/3, value: 1',
  ])('%s does not apply', (operation) => {
    expect(() => applyJsonPatch(target, [yaml(operation)])).toThrow('operation 1 does not apply');
  });
});

test('a JSON Patch leaves its target alone, and a copy is a value of its own', () => {
  const target = yaml('a: {x: 1}');
  const patch = yaml('[{op: add, path: /a/z, value: 2}, {op: copy, from: /a, path: /b}, {op: remove, path: /b/x}]');
  expect(applyJsonPatch(target, patch)).toEqual(yaml('a: {x: 1, z: 2}, b: {z: 2}'));
  expect(target).toEqual(yaml('a: {x: 1}'));
});

test('copies that keep doubling the object are refused', () => {
  const patch = Array.from({ length: 40 }, (_, index) => ({ op: 'copy', from: '/a', path: `/a/${index}` }));
  expect(() => applyJsonPatch({ a: {} }, patch)).toThrow('more than 3 MiB');
});

test('copies that keep doubling the depth are refused', () => {
  const patch = Array.from({ length: 16 }, (_, round) => ({
    op: 'copy',
    from: '/a',
    path: '/a'.repeat(2 ** round + 1),
  }));
  expect(() => applyJsonPatch({ a: {} }, patch)).toThrow('nested deeper');
});

test('moves that nest past the limit are refused', () => {
  const wrap = [
    { op: 'add', path: '/b', value: {} },
    { op: 'move', from: '/a', path: '/b/a' },
    { op: 'move', from: '/b', path: '/a' },
  ];
  expect(() => applyJsonPatch({ a: {} }, Array(3000).fill(wrap).flat())).toThrow('nested deeper');
});

test('a merge patch removes with null and replaces lists', () => {
  expect(applyMergePatch(yaml('a: {b: 1, c: 2}, l: [1]'), yaml('a: {b: null}, l: [2]'))).toEqual(
    yaml('a: {c: 2}, l: [2]'),
  );
});

test('a three-way merge patch deletes only what the last manifest had', () => {
  expect(threeWayMergePatch(yaml('a: 1, b: 1'), yaml('a: 2'), yaml('a: 1, b: 1, c: 1'))).toEqual({ a: 2, b: null });
});

describe('strategic merge', () => {
  const { type } = builtinResource('', 'Pod', clusterOf().catalog).versions.get('v1');
  const pod = (spec) => yaml(`spec: {${spec}}`);
  const containers = (names) => pod(`containers: [${names.split(' ').map((name) => `{name: ${name}}`)}]`);

  test('new items come first', () => {
    expect(applyStrategicPatch(type, containers('a b'), containers('c'))).toEqual(containers('c a b'));
  });

  test('a deletion removes every copy', () => {
    expect(applyStrategicPatch(type, containers('a b a'), pod('containers: [{name: a, $patch: delete}]'))).toEqual(
      containers('b'),
    );
  });

  test.each([
    [containers('a b'), containers('a'), containers('a b sidecar'), containers('a sidecar')],
    [
      {},
      pod('volumes: [{name: v, secret: {}}]'),
      pod('volumes: [{name: v, emptyDir: {}}]'),
      pod('volumes: [{name: v, secret: {}}]'),
    ],
  ])('kubectl apply drops what it wrote, and what a one-of left over (%#)', (last, manifest, live, result) => {
    expect(applyStrategicPatch(type, live, threeWayStrategicPatch(type, last, manifest, live))).toEqual(result);
  });
});
