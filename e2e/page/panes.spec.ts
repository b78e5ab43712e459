import { readValue } from '../../core/text/read-value.ts';
import { expect, input, test } from './explorer.ts';

const PANES = ['Live', 'Applied', 'Merged'];
const topOf = async (locator) => (await locator.boundingBox()).y;

test.use({ viewport: { width: 1366, height: 657 } });

test('on a laptop, the whole story of the failed release is in sight, level across the panes', async ({
  explorer,
  page,
}) => {
  await explorer.openPair();
  await expect(explorer.recommended).toBeVisible();
  await expect(explorer.verdict).toContainText(/replicas.*image|image.*replicas/);
  await expect(explorer.verdict).toContainText('REGION');
  expect((await page.locator('.panes').boundingBox()).height).toBeGreaterThan(0.6 * 657);

  const fields = { 'replicas: ': PANES, 'image: ': PANES, 'name: REGION': PANES, DEBUG_TOOLBAR: ['Live', 'Merged'] };
  for (const [text, panes] of Object.entries(fields)) {
    const cells = panes.map((pane) => explorer.line(pane, text).first());
    for (const cell of cells) await expect(cell).toBeInViewport({ ratio: 1 });
    expect(new Set(await Promise.all(cells.map(topOf))).size).toBe(1);
  }
  await expect(explorer.line('Live', 'name: REGION')).toContainText(['copy 1 of 2', 'copy 2 of 2']);
  await expect(explorer.line('Live', 'value: south')).toBeInViewport({ ratio: 1 });
  expect(await topOf(explorer.line('Merged', 'copy 2 removed'))).toBe(
    await topOf(explorer.line('Live', 'copy 2 of 2')),
  );
  await expect(explorer.pane('Merged')).toHaveAccessibleName(/if forced/);
});

test('the drawer has the conflicts that kubectl printed, and each leads to its row', async ({ explorer }) => {
  await explorer.openPair();
  const printed = input('error-kubectl.txt');
  const drawer = await explorer.tab('Fixes');
  await expect(drawer.locator('.conflict').getByRole('button')).toHaveText(printed.match(/(?<=^- ).*/gm));
  expect(await explorer.copy('Copy the server’s message')).toContain('.spec.replicas');
  await explorer.button(/env\s*\[name="REGION"\]/).click();
  await expect(explorer.line('Applied', 'name: REGION')).toHaveAttribute('aria-selected', 'true');
});

test('with Force, Merged is what the server stored, and a selection of it has no removed lines', async ({
  explorer,
  page,
}) => {
  await explorer.openPair();
  await explorer.force.check();
  await expect(explorer.verdict).not.toContainText('Refused');
  await expect(explorer.pane('Merged')).toHaveAccessibleName(/what the server stores/);
  expect(readValue(await explorer.textOf('Merged')).spec).toEqual(readValue(input('merged-when-forced.yaml')).spec);
  expect(await explorer.textOf('Applied')).toBe(input('applied-deployment.yaml'));

  await explorer.line('Merged', 'env:').click({ position: { x: 27, y: 10 } });
  await page.keyboard.press('Escape');
  await explorer.line('Merged', 'value: "1"').click({ modifiers: ['Shift'], position: { x: 200, y: 10 } });
  const selected = await explorer.copied(() => page.keyboard.press('ControlOrMeta+C'));
  expect(readValue(selected).env.map(({ value }) => value)).toEqual(['info', 'north', '1']);
});

test('a row opens its story, with both values and a fix', async ({ explorer, page }) => {
  await explorer.openPair();
  await explorer.line('Live', 'image: ').click();
  await expect(explorer.story).toContainText(/kubectl-set owns it, and loses it if forced/);
  await expect(explorer.story.locator('.differs')).toHaveText(['4.1-hotfix', '5.0']);
  const fix = explorer.story.getByRole('list', { name: 'Fixes' }).getByRole('button').first();
  await expect(fix).toBeInViewport();
  await expect(explorer.line('Live', 'image: ')).toBeInViewport();
  await fix.click();
  await expect(page.locator('.pane-live [data-tone="conflict"]').filter({ hasText: 'image: ' })).toHaveCount(0);
});

test('keys step through the news, and a search reaches into folds', async ({ explorer, page }) => {
  await explorer.openPair();
  await explorer.pane('Merged').getByRole('listbox').focus();
  const selected = explorer.pane('Live').getByRole('option', { selected: true });
  for (const [key, text] of [
    ['n', 'version'],
    ['n', 'replicas'],
    ['n', 'REGION'],
    ['n', 'DEBUG_TOOLBAR'],
    ['p', 'REGION'],
  ]) {
    await page.keyboard.press(key);
    await expect(selected).toContainText(text);
  }
  await page.keyboard.press('/');
  await page.keyboard.type('clusterfirst');
  await expect(explorer.line('Merged', 'dnsPolicy').locator('mark')).toHaveText('ClusterFirst');
  await page.keyboard.press('Enter');
  await expect(explorer.story).toContainText('.dnsPolicy');
});

test('a fold, the strip, an owner and All each show more', async ({ explorer, page }) => {
  await explorer.openPair();
  await expect(explorer.line('Live', 'kind: Deployment')).toHaveCount(0);
  await explorer.button(/metadata › labels.*unchanged lines.*helm/).click();
  await expect(explorer.line('Live', 'kind: Deployment')).toBeVisible();

  const strip = page.locator('.strip-track');
  await strip.click({ position: { x: 6, y: (await strip.boundingBox()).height - 2 } });
  await expect(explorer.line('Live', 'updatedReplicas')).toBeInViewport();

  await explorer.button('kubectl-rollout').click();
  await expect(explorer.line('Live', 'restartedAt')).not.toHaveAttribute('data-faint');
  await expect(explorer.line('Live', 'replicas: 4')).toHaveAttribute('data-faint');

  await explorer.showAll();
  await expect(page.locator('.fold')).toHaveCount(0);
  await expect(explorer.line('Live', 'progressDeadlineSeconds')).toContainText('no owner');
  await expect(explorer.line('Live', 'DEBUG_TOOLBAR')).toContainText('helm, mesh-injector');
});

test('the result follows each key, and a mistake is marked on its line until it is fixed', async ({
  explorer,
  page,
}) => {
  await explorer.openPair();
  await explorer.line('Applied', 'replicas: 2').dblclick();
  await expect(page.locator('.active-line-number')).toHaveText('13');
  await page.keyboard.press('Backspace');
  await page.keyboard.type('7');
  await expect(explorer.line('Merged', 'replicas: 7')).toBeVisible();

  await page.keyboard.type(': x');
  await expect(
    explorer
      .line('Applied', /replicas:\s7/)
      .locator('.mistake')
      .first(),
  ).toBeVisible();
  await expect(explorer.pane('Applied').getByRole('button', { name: 'Line 13' })).toBeVisible();
  await expect(explorer.pane('Merged')).toContainText(/stale.*replicas: 7/);

  for (const _ of ': x') await page.keyboard.press('Backspace');
  await expect(explorer.pane('Merged')).not.toContainText('stale');
  await expect(page.locator('.mistake')).toHaveCount(0);

  await expect(explorer.pane('Applied')).toContainText('Esc leaves the editor');
  await page.keyboard.press('Escape');
  await expect(explorer.button('Edit Applied')).toBeFocused();
  expect(await explorer.textOf('Applied')).toBe(input('applied-deployment.yaml').replace('replicas: 2', 'replicas: 7'));
});

test("typing beside Helm's live object is kept key by key, while Monaco loads and after", async ({
  explorer,
  page,
}) => {
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await explorer.start();
  await explorer.pasteInto('Live', input('live-deployment.yaml'));
  await expect(explorer.line('Live', 'replicas: 4')).toContainText('kube-controller-manager/scale');
  expect(requests.filter((url) => url.includes('editor'))).toEqual([]);

  const lines = ['apiVersion: apps/v1', 'kind: Deployment', 'metadata: {name: "storefront"}', 'spec: {replicas: 9}'];
  await explorer.focusEditor('Applied');
  await page.keyboard.type(`${lines.slice(0, 2).join('\n')}\n`);
  await explorer.pane('Applied').locator('.monaco-editor').waitFor();
  await page.keyboard.type(lines.slice(2).join('\n'));
  expect(await explorer.textOf('Applied')).toBe(lines.join('\n'));
});

test('the editor completes field names, and undo works in it', async ({ explorer, page }) => {
  await explorer.openPair();
  await explorer.goToEndOf('Applied', 'replicas: 2');
  await page.keyboard.type('\nminRe');
  await expect(page.getByRole('option', { name: /minReadySeconds/ })).toBeVisible();
  await page.keyboard.press('Tab');
  await page.keyboard.type('5');
  await expect(explorer.line('Merged', 'minReadySeconds: 5')).toHaveAttribute('data-change', 'added');
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(explorer.line('Applied', /minReadySeconds:\s5/)).toHaveCount(0);
});

test('the operations of a JSON Patch stand level with their fields, and lead to their text', async ({
  explorer,
  page,
}) => {
  await explorer.visit('#example=per-key-patch');
  const removal = explorer.line('Applied', 'remove /metadata/labels/tier');
  await expect(explorer.line('Applied', 'team: checkout')).toContainText('replace /metadata/labels/example.com~1team');
  expect(await topOf(removal)).toBe(await topOf(explorer.line('Live', 'tier: web')));
  await removal.dblclick();
  await expect(page.locator('.active-line-number')).toHaveText('4');
});

test('owners over time show where a field changed hands, and a cell leads to its step', async ({ explorer }) => {
  await explorer.visit('#example=autoscaler');
  const row = (await explorer.tab('Owners')).getByRole('row').nth(1);
  await expect(row.getByRole('rowheader')).toHaveText('replicas');
  await row.getByRole('button', { name: /^Step 2: kube-controller-manager/ }).click();
  await expect(explorer.pane('Live')).toHaveAccessibleName(/after step 1/);
  await expect(explorer.story).toContainText('.spec.replicas');
});

test('a refused step has no patch, and a forced preview says that it is one', async ({ explorer, page }) => {
  await explorer.openPair();
  await expect(await explorer.tab('Patch')).toContainText(/if forced.*\+ {2}replicas: 2/s);
  await explorer.tab('Owners');
  await explorer.button('Manifest of helm').click();
  await expect(explorer.dialog).toContainText(/What helm owns now.*version: 2\.4\.0/s);
  await page.keyboard.press('Escape');
  await explorer.force.check();
  await explorer.goToEndOf('Applied', 'replicas: 2');
  await page.keyboard.type('\nstrategy: {type: Recreate}');
  await expect(await explorer.tab('Patch')).toContainText('rejected, so there is no patch');
});

test('a paste with a mistake opens in the editor, and the verdict leads to the line', async ({ explorer, page }) => {
  await explorer.start();
  await explorer.openFiles('live-deployment.yaml');
  await explorer.pasteInto('Applied', input('applied-deployment.yaml').replace('cpu: 250m', 'cpu:250m'));
  await explorer.verdict.getByRole('button', { name: /Applied, line 36/ }).click();
  await expect(page.locator('.active-line-number')).toHaveText('36');
  await explorer.line('Live', 'replicas: 4').click();
  await expect(page.locator('.story')).toContainText('once the text can be read');
});

test('panes resize by dragging and by keyboard', async ({ explorer, page }) => {
  await explorer.visit();
  const width = async () => (await explorer.pane('Live').boundingBox()).width;
  const splitter = page.getByRole('separator', { name: 'Width of Live' });
  await splitter.hover();
  await page.mouse.down();
  await page.mouse.move(300, 400);
  await page.mouse.up();
  expect(await width()).toBeCloseTo(300, -1);
  await splitter.press('ArrowRight');
  expect(await width()).toBeGreaterThan(320);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true });

  test('a first visit has the verdict and a conflict in sight, and a drawer opens into sight', async ({ explorer }) => {
    await explorer.visit();
    const conflict = explorer.line('Merged', 'replicas: 2');
    for (const part of [explorer.verdict, explorer.force, conflict]) await expect(part).toBeInViewport({ ratio: 1 });
    await explorer.button('Owners').tap();
    await expect(explorer.button('Manifest of helm')).toBeInViewport();
  });

  test('one can paste, read and edit in one column, without Monaco', async ({ explorer, page }) => {
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    await explorer.visit();
    await explorer.button('Paste your own').tap();
    await page.getByRole('textbox', { name: 'Live YAML' }).tap();
    await explorer.paste(input('live-deployment.yaml'));
    await explorer.button('Applied').tap();
    await page.getByRole('textbox', { name: 'Applied YAML' }).tap();
    await explorer.paste(input('applied-deployment.yaml'));

    await explorer.button('Merged').tap();
    await expect(explorer.line('Merged', 'replicas: 2').locator('del')).toHaveText('replicas: 4');
    await explorer.line('Merged', 'replicas: 2').tap();
    await expect(explorer.story.getByRole('heading')).toBeInViewport();
    await expect(explorer.line('Merged', 'replicas: 2')).toBeInViewport();

    await explorer.button('Applied').tap();
    await explorer.button('Edit Applied').tap();
    await page
      .getByRole('textbox', { name: 'Applied YAML' })
      .fill(input('applied-deployment.yaml').replace('replicas: 2', 'replicas: 7'));
    await explorer.button('Merged').tap();
    await expect(explorer.line('Merged', 'replicas: 7')).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    expect(requests.filter((url) => url.includes('editor'))).toEqual([]);
  });
});
