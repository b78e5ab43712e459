import { Explorer, example, expect, test } from './explorer.ts';

test.use({ viewport: { width: 700, height: 560 } });

test('it steps, explains and forces, with no Monaco and no storage', async ({ explorer, page, context }) => {
  const requests = [];
  context.on('request', (request) => requests.push(request.url()));
  await page.addInitScript(() => {
    for (const name of ['sessionStorage', 'localStorage', 'indexedDB']) {
      Object.defineProperty(window, name, { get: () => reportError(new Error(`${name} was touched`)) });
    }
  });
  await explorer.visit('?embed#example=autoscaler');
  await expect(explorer.verdict).toContainText('Refused');
  await explorer.line('Live', 'replicas:').first().click();
  await expect(explorer.story).toContainText('.spec.replicas');
  await expect(explorer.story).toBeInViewport();
  await expect(page.getByRole('link', { name: 'Open in the explorer' })).toBeInViewport({ ratio: 1 });

  await explorer.button('Previous step').click();
  await expect(explorer.verdict).not.toContainText('Refused');
  await explorer.button('Next step').click();
  await explorer.force.check();
  await expect(explorer.verdict).not.toContainText('Refused');
  expect(requests.filter((url) => url.includes('editor'))).toEqual([]);

  const opener = page.getByRole('link', { name: 'Open in the explorer' });
  const opened = context.waitForEvent('page');
  await opener.click();
  const full = new Explorer(await opened);
  await expect(full.force).toBeChecked();
  await expect(full.button('Share')).toBeVisible();
});

test('with no fragment it waits for a scenario, and takes a theme', async ({ explorer, page }) => {
  await explorer.visitEmbed(
    { type: 'ssa-explorer:scenario', text: example('failed-release') },
    { type: 'ssa-explorer:theme', theme: 'dark' },
  );
  await expect(explorer.verdict).toContainText('Refused');
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
});

test('every scenario of a file can be chosen', async ({ explorer, page }) => {
  await explorer.visitEmbed({
    type: 'ssa-explorer:scenario',
    text: ['first-apply', 'autoscaler'].map(example).join('---\n'),
  });
  await page.getByLabel('Scenario').selectOption({ index: 0 });
  await expect(explorer.verdict).toContainText('Accepted');
  await page.getByLabel('Scenario').selectOption({ index: 1 });
  await expect(explorer.verdict).toContainText('Refused');
});
