import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { Browser } from '@playwright/test';
import { type Goal, printTable } from './measure.ts';

const kilobytes = (paths: readonly string[]): number =>
  Math.round(paths.reduce((sum, path) => sum + gzipSync(readFileSync(`dist/site${path}`)).length, 0) / 1000);

/** Every file that was asked for by the time of the first coloured line, and every one after that. */
export async function weighSite(browser: Browser, baseURL: string): Promise<Goal[]> {
  const goals: Goal[] = [];
  const rows: string[][] = [];
  for (const [name, address, most] of [
    ['Page', './', 170],
    ['Page, on another example', './#example=autoscaler', undefined],
    ['Embed', './?embed#example=failed-release', 220],
  ] as const) {
    const context = await browser.newContext({ baseURL, viewport: { width: 1440, height: 900 } });
    const page = await context.newPage();
    const requests = new Map<string, () => number>();
    context.on('request', (request) => {
      const path = new URL(request.url()).pathname.replace(/\/$/, '/index.html');
      if (!requests.has(path)) requests.set(path, () => request.timing().startTime);
    });
    await page.addInitScript(
      `new MutationObserver(() => { if (document.querySelector('.cell')?.closest('[role=region], section') && /Refused|Accepted/.test(document.querySelector('[role=status]')?.textContent)) window.colouredAt ??= Date.now(); }).observe(document, { subtree: true, childList: true, characterData: true });`,
    );
    await page.goto(address);
    await page.waitForTimeout(4000);
    const colouredAt = await page.evaluate<number>('colouredAt');
    const paths = [...requests.keys()];
    const first = paths.filter((path) => (requests.get(path)?.() ?? 0) < colouredAt);
    if (!colouredAt) throw new Error(`${name} showed no result.`);
    const [before, after] = [kilobytes(first), kilobytes(paths.filter((path) => !first.includes(path)))];
    rows.push([name, `${before} KB`, `${after} KB`]);
    if (most)
      goals.push({
        work: `${name}, before the first result`,
        measured: `${before} KB`,
        goal: `${most} KB`,
        isMet: before <= most,
      });
    await context.close();
  }
  printTable('Transferred, gzipped', ['View', 'Before the first coloured result', 'Afterwards'], rows);
  return goals;
}
