import { defineConfig } from '@playwright/test';
import { launchOptions } from './e2e/page/chromium.ts';

const port = Number(process.env.TEST_PORT ?? 4179);
// Every test runs under a sub-path, as the site does on most static hosts.
const base = '/tools/explorer/';
const baseURL = `http://127.0.0.1:${port}${base}`;

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
  use: {
    baseURL,
    viewport: { width: 1440, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
    actionTimeout: 20_000,
    launchOptions: launchOptions(),
  },
  webServer: {
    // `npm start` may be serving the same build on its own port.
    command: `npx vite preview --bypass-lock --host 127.0.0.1 --port ${port} --strictPort --base ${base}`,
    url: baseURL,
  },
});
