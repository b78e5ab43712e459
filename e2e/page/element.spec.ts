import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { test as base, expect } from './explorer.ts';

const INLINE = `<ssa-explorer><script type="application/yaml">
    version: 1
    steps:
      - op: apply
        manager: <b>deployer</b>
        body: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {colour: blue}}
  </script></ssa-explorer>`;

/** `docs(html)` opens a docs page on an origin of its own. */
const test = base.extend({
  docs: async ({ page }, use) => {
    let body = '';
    const server = createServer(({ url }, response) => {
      if (url === '/') response.setHeader('content-type', 'text/html').end(body);
      else if (url === '/own.yaml') response.end(readFileSync('public/examples/atomic-list.yaml'));
      else response.writeHead(404).end();
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    await use(async (html) => {
      body = `<!doctype html><meta name="viewport" content="width=device-width"><style>.dark { background: #111; color: #eee }</style>${html}`;
      await page.goto(`http://127.0.0.1:${server.address().port}/`);
    });
    server.closeAllConnections();
    server.close();
  },
});

const script = (baseURL) => `<script src="${baseURL}ssa-explorer.js" defer></script>`;
const embed = (page, index) => page.locator('ssa-explorer iframe').nth(index).contentFrame();

for (const width of [700, 390]) {
  test(`three embeds share a page of another origin at ${width} px`, async ({ page, docs, baseURL }, info) => {
    await page.setViewportSize({ width, height: 800 });
    await docs(`${script(baseURL)}<h1>Docs</h1><ssa-explorer example="autoscaler"></ssa-explorer>
      <p>A file of this site:</p><ssa-explorer src="own.yaml"></ssa-explorer><p style="height: 2000px">Inline:</p>${INLINE}`);
    await expect(page.locator('ssa-explorer iframe').nth(2)).not.toHaveAttribute('src');

    for (const [index, verdict] of ['Refused', 'Refused', 'create'].entries()) {
      const frame = page.locator('ssa-explorer iframe').nth(index);
      await frame.scrollIntoViewIfNeeded();
      await expect(embed(page, index).getByRole('status').first()).toContainText(verdict);
      const overflow = () =>
        embed(page, index)
          .locator('html')
          .evaluate((root) => [
            root.scrollWidth - innerWidth,
            Math.abs(Math.round(root.getBoundingClientRect().height) - innerHeight) > 1,
          ]);
      await expect.poll(overflow).toEqual([0, false]);
      await frame.screenshot({ path: info.outputPath(`embed-${index}.png`) });
    }
    await expect(embed(page, 2).getByText('<b>deployer</b>').first()).toBeVisible();

    await embed(page, 1).getByRole('checkbox', { name: 'Force' }).check();
    await expect(embed(page, 1).getByRole('status').first()).not.toContainText('Refused');
    await expect(embed(page, 0).getByRole('status').first()).toContainText('Refused');
  });
}

test("an embed follows its page's theme, also while it is hidden", async ({ page, docs, baseURL }) => {
  await docs(`${script(baseURL)}<ssa-explorer example="first-apply"></ssa-explorer>`);
  await expect(embed(page, 0).getByRole('status').first()).not.toBeEmpty();
  await expect(embed(page, 0).locator('html')).toHaveCSS('color-scheme', 'light');
  await page.evaluate(() => document.body.classList.add('dark'));
  await expect(embed(page, 0).locator('html')).toHaveCSS('color-scheme', 'dark');

  const element = page.locator('ssa-explorer');
  await element.evaluate((host) => host.toggleAttribute('hidden'));
  await expect(element).toBeHidden();
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  await page.evaluate(() => document.body.classList.remove('dark'));
  await element.evaluate((host) => host.toggleAttribute('hidden'));
  await expect(embed(page, 0).locator('html')).toHaveCSS('color-scheme', 'light');
});

test('an embed never shrinks as it loads, and grows at most once', async ({ page, docs, baseURL }) => {
  await docs(`<script src="${baseURL}ssa-explorer.js"></script><ssa-explorer example="failed-release"></ssa-explorer>
    <script>heights = []; new ResizeObserver(([{ contentRect }]) => heights.push(contentRect.height)).observe(document.querySelector('ssa-explorer'))</script>`);
  await expect(embed(page, 0).getByRole('option', { name: 'image: ' }).first()).toBeInViewport();
  const heights = await page.evaluate(() => window.heights);
  expect(heights.length).toBeLessThan(3);
  expect(heights).toEqual(heights.toSorted((left, right) => left - right));
});

test('a link from another host opens, and a missing file says so', async ({ explorer, page, docs, baseURL }) => {
  await explorer.openPair();
  const link = (await explorer.link()).replace(baseURL, 'https://docs.example/explorer/');
  await docs(
    `${script(baseURL)}<ssa-explorer src="gone.yaml"></ssa-explorer><ssa-explorer src="${link}"></ssa-explorer>`,
  );
  await expect(page.getByText('could not load gone.yaml: status 404')).toBeVisible();
  await expect(embed(page, 0).getByRole('status').first()).toContainText('Refused');
});

test('job: put an example into a docs page', async ({ explorer, page, docs }) => {
  await explorer.visit();
  await explorer.openExample(/autoscaler/);
  await expect(explorer.verdict).toContainText('Refused');
  await explorer.button('Share').click();
  await page.getByRole('tab', { name: 'Embed' }).click();
  const snippets = [await explorer.copy('Copy element'), await explorer.copy('Copy frame')];
  for (const snippet of snippets) {
    await docs(snippet);
    await expect(page.frameLocator('iframe').getByRole('status').first()).toContainText('Refused');
  }
});
