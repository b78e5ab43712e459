import fc from 'fast-check';
import { expect, test } from 'vitest';
import { deltaOf, withDelta } from './delta.ts';

test('a delta turns any plain data into any other', () => {
  const data = fc.jsonValue({ stringUnit: fc.constantFrom('a', 'b', '__proto__'), maxDepth: 4 });
  const property = fc.property(data, data, (before, after) => {
    expect(withDelta(before, structuredClone(deltaOf(before, after)))).toEqual(after);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('only the changed text is in it, and the other objects keep their identity', () => {
  const before = { objects: [{ live: 'first' }, { live: 'second', steps: [{ body: 'old' }] }] };
  const after = structuredClone(before);
  after.objects[1].steps[0].body = 'new';
  const delta = deltaOf(before, after);
  expect(JSON.stringify(delta)).not.toMatch(/first|second/);
  expect(withDelta(before, delta).objects[0]).toBe(before.objects[0]);
});
