import type { Browser } from '@playwright/test';
import { Explorer } from '../page/explorer.ts';
import { type Goal, ms, percentile, printTable, times } from './measure.ts';
import { heapBytes, installProbes, longestTask, retype } from './page-probes.ts';
import { SMALL, type Workload, writeWorkload } from './workloads.ts';

/** Between two keys of a fast typist. It varies, so that keys fall anywhere between two frames. */
const typingPause = (count: number): number => 100 + ((count * 7) % 17);

const SLOW = { timeout: 60_000 };

/** On the first object, in the aligned view. */
async function open(
  browser: Browser,
  baseURL: string,
  workload: Workload,
): Promise<{ explorer: Explorer; opening: number }> {
  const page = await browser.newPage({ baseURL, viewport: { width: 1440, height: 900 } });
  const explorer = new Explorer(page);
  await installProbes(page);
  await explorer.start();
  await page.waitForTimeout(1000);
  await longestTask(page);
  await page.evaluate(
    `addEventListener('change', () => { pressedAt = performance.now(); }, true); watchVerdict(/refused/i)`,
  );
  await page.getByLabel('Open files').setInputFiles(writeWorkload(workload));
  const opening = await page.evaluate<number>('repainted');
  if (workload.live.includes('\n---\n')) await page.locator('.object').first().click(SLOW);
  // A locator by role would run long tasks of its own in the page.
  await page.locator('.cell').first().waitFor(SLOW);
  await page.waitForTimeout(2000);
  return { explorer, opening };
}

/** Puts the cursor after the character to retype. */
async function startTyping(explorer: Explorer, { typing }: Workload): Promise<void> {
  await explorer.focusEditor('Applied');
  for (const key of ['ControlOrMeta+Home', ...Array(typing.line).fill('ArrowDown'), 'End'])
    await explorer.page.keyboard.press(key);
  await explorer.page.waitForTimeout(1000);
  await longestTask(explorer.page);
}

/** As a finger does, a key stays down for half of the pause, unless it is released at once. */
async function keystrokes({ page }: Explorer, workload: Workload, isHeld: boolean): Promise<number[]> {
  const samples: number[] = [];
  for (let count = 0; count < (workload === SMALL ? 100 : 20); count++) {
    const pause = typingPause(count);
    samples.push(await retype(page, workload.typing.keys[count % 2] as string, pause, isHeld ? pause / 2 : 0));
  }
  return samples;
}

/** From the click until the masked link can be copied. */
async function timeSharing(explorer: Explorer): Promise<number> {
  const start = performance.now();
  await explorer.button('Share').click();
  await explorer.button('Copy link').waitFor(SLOW);
  return performance.now() - start;
}

/** `kubectlDiff` is its median on the small input, if that was measured. */
export async function timePage(
  browser: Browser,
  baseURL: string,
  workloads: readonly Workload[],
  kubectlDiff?: number,
): Promise<Goal[]> {
  const rows: string[][] = [];
  const goals: Goal[] = [];
  let limit = 100;
  for (const workload of workloads) {
    const { explorer, opening } = await open(browser, baseURL, workload);
    const { page } = explorer;
    const whileOpening = await longestTask(page);
    await page.mouse.move(300, 500);
    for (let count = 0; count < 60; count++) await page.mouse.wheel(0, 600);
    const whileScrolling = await longestTask(page);
    await startTyping(explorer, workload);
    const samples = await keystrokes(explorer, workload, true);
    const tasks = [whileOpening, await longestTask(page), whileScrolling];
    const slowest = percentile(samples, 0.95);
    const work = `A keystroke on ${workload.name}, 95th percentile`;
    if (workload === SMALL) {
      limit = Math.max(limit, 3 * slowest);
      const released = percentile(await keystrokes(explorer, workload, false), 0.95);
      if (kubectlDiff)
        goals.push({
          work: `${work}, with the key released at once`,
          measured: `${ms(released)}, ${times(released / kubectlDiff)} \`kubectl diff\``,
          goal: '0.5x',
          isMet: released <= kubectlDiff / 2,
        });
    } else goals.push({ work, measured: ms(slowest), goal: ms(limit), isMet: slowest <= limit });
    rows.push([
      workload.name,
      ...[opening, percentile(samples, 0.5), slowest, await timeSharing(explorer)].map(ms),
      tasks.map((task) => (task ? ms(task) : '< 50 ms')).join(', '),
    ]);
    await page.close();
  }
  printTable(
    'Page',
    [
      'Input',
      'Open to verdict',
      'Keystroke, median',
      'Keystroke, 95th percentile',
      'Share',
      'Longest task: opening, typing, scrolling',
    ],
    rows,
  );
  return goals;
}

export async function watchHeap(browser: Browser, baseURL: string): Promise<void> {
  const { explorer } = await open(browser, baseURL, SMALL);
  const { page } = explorer;
  await startTyping(explorer, SMALL);
  const marks = [0, 100, 200, 300, 400];
  const sizes: string[] = [];
  for (let edits = 0; edits <= 400; edits++) {
    if (marks.includes(edits)) sizes.push(`${((await heapBytes(page)) / 2 ** 20).toFixed(1)} MiB`);
    await retype(page, SMALL.typing.keys[edits % 2] as string);
    // A comment that counts makes every text a new one.
    await page.keyboard.press('Shift+End');
    await page.keyboard.insertText(` # ${edits}`);
    for (const _ of ` # ${edits}`) await page.keyboard.press('ArrowLeft');
  }
  await page.close();
  printTable('Heap of the page and its workers', ['Edits', ...marks.map(String)], [['Used', ...sizes]]);
}
