import { expect, test } from 'vitest';
import { onDemand, whenLoaded } from './load-on-demand.ts';

test('an answer that went on without a missing module is forgotten, and given again', async () => {
  const part = onDemand(async () => ({ answer: 'with it' }));
  let remembered: string | undefined;
  async function attempt() {
    try {
      remembered ??= part.get().answer;
    } catch {
      remembered = 'without it';
    }
    return remembered;
  }
  expect(await whenLoaded(attempt, () => (remembered = undefined))).toBe('with it');
});

test('a module that cannot be fetched fails the answer, and the next one asks again', async () => {
  let isOnline = false;
  const part = onDemand(async () => (isOnline ? { answer: 1 } : Promise.reject(new Error('offline'))));
  const ask = () =>
    whenLoaded(
      async () => part.get().answer,
      () => {},
    );
  await expect(ask()).rejects.toThrow('offline');
  isOnline = true;
  expect(await ask()).toBe(1);
});
