import type { Page } from '@playwright/test';

// The probes are text, because the TypeScript loader would put its own helpers into functions sent to the page.
const PROBES = `
  window.longestTask = 0;
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) window.longestTask = Math.max(window.longestTask, duration);
  }).observe({ type: 'longtask' });
  addEventListener('keydown', ({ timeStamp }) => { window.pressedAt = timeStamp; }, true);
  window.watchVerdict = (wanted = /./) => {
    const verdict = () => document.querySelector('[role=status]').textContent;
    const before = verdict();
    window.repainted = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (verdict() === before || !wanted.test(verdict())) return;
        observer.disconnect();
        // A message posted from a frame callback arrives once that frame has been painted.
        requestAnimationFrame(() => {
          const { port1, port2 } = new MessageChannel();
          port1.onmessage = () => resolve(performance.now() - window.pressedAt);
          port2.postMessage(0);
        });
      });
      observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    });
  };
`;

export async function installProbes(page: Page): Promise<void> {
  await page.addInitScript(PROBES);
}

/**
 * Types over the character before the cursor, and gives the time until the new verdict is painted. The key stays
 * down for `held` milliseconds.
 */
export async function retype(page: Page, key: string, pause = 0, held = 0): Promise<number> {
  await page.waitForTimeout(pause);
  await page.keyboard.press('Shift+ArrowLeft');
  await page.evaluate('watchVerdict()');
  await page.waitForTimeout(pause);
  await page.keyboard.press(key, { delay: held });
  return page.evaluate<number>('repainted');
}

/** Since the last call. The browser only reports tasks of 50 ms and more. */
export async function longestTask(page: Page): Promise<number> {
  return page.evaluate<number>('[longestTask, (longestTask = 0)][0]');
}

/** The heaps of the page and its workers, after collecting garbage. */
export async function heapBytes(page: Page): Promise<number> {
  const session = await page.context().newCDPSession(page);
  const { targetInfo: own } = await session.send('Target.getTargetInfo');
  const { targetInfos } = await session.send('Target.getTargets');
  const workers = targetInfos.filter(
    ({ type, browserContextId }) => type === 'worker' && browserContextId === own.browserContextId,
  );
  let total = 0;
  for (const { targetId } of [own, ...workers]) {
    const { sessionId } = await session.send('Target.attachToTarget', { targetId });
    const call = (id: number, method: string): Promise<{ usedSize: number }> =>
      new Promise((resolve) => {
        session.on('Target.receivedMessageFromTarget', (event) => {
          const reply = JSON.parse(event.message);
          if (event.sessionId === sessionId && reply.id === id) resolve(reply.result);
        });
        session.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id, method }) });
      });
    await call(1, 'HeapProfiler.collectGarbage');
    total += (await call(2, 'Runtime.getHeapUsage')).usedSize;
  }
  await session.detach();
  return total;
}
