import { expect, test } from 'vitest';
import { canonicalQuantity, sameAmount } from './quantity.ts';

test.each([
  [0.5, '500m'],
  ['1000m', '1'],
  ['1024Mi', '1Gi'],
  ['1.5Gi', '1536Mi'],
  ['0.1Ki', '102400m'],
  ['1000', '1k'],
  ['12e6', '12e6'],
  ['-0.0', '0'],
  ['1e-12', '1e-9'],
  ['16Ei', '9223372036854775807'],
  // The server takes these for canonical, and keeps them as written.
  ['1.500', '1.500'],
  ['+2', '+2'],
])('%s is stored as %s', (written, stored) => {
  expect(canonicalQuantity(written)).toBe(stored);
});

test.each(['', 'many', '1 Gi', '1KB', '1K', true, null, [1]])('%j is not a quantity', (written) => {
  expect(canonicalQuantity(written)).toBeUndefined();
});

test('amounts compare across suffixes', () => {
  expect(sameAmount('1Gi', 1073741824)).toBe(true);
  expect(sameAmount('1G', '1Gi')).toBe(false);
  expect(sameAmount('many', 'many')).toBe(false);
});
