import { expect, test } from 'vitest';
import { startWorld } from './world.ts';

const live = (metadata) => `{apiVersion: v1, kind: ConfigMap, metadata: {name: c, ${metadata}}}`;

test('a live object that no server could hold is at fault itself', () => {
  expect(startWorld({ live: live('generation: "6"') }).unusable).toMatch(
    /^no server could hold the live object: .*generation/,
  );
});

test("the first step comes a second after the object's latest time", () => {
  expect(startWorld({ live: live('creationTimestamp: "2026-03-01T10:00:59Z"') }).clock).toBe('2026-03-01T10:01:00Z');
});
