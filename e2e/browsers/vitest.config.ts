import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['e2e/browsers/*.test.ts'], testTimeout: 180_000, expect: { poll: { timeout: 20_000 } } },
});
