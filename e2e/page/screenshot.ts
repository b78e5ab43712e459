import { chromium } from '@playwright/test';
import { preview } from 'vite';
import { launchOptions } from './chromium.ts';
import { Panes } from './panes.ts';

// The README's picture: the built site as a first visit sees it on a laptop.
const server = await preview({ preview: { port: 0 } });
const browser = await chromium.launch(launchOptions());
const page = await browser.newPage({ viewport: { width: 1366, height: 657 }, deviceScaleFactor: 1.5 });
await page.goto(server.resolvedUrls?.local[0] ?? '');
await new Panes(page).recommended.waitFor();
await page.screenshot({ path: 'docs/screenshot.png' });
await browser.close();
await server.close();
