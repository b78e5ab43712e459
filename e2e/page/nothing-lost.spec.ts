import { readFileSync } from 'node:fs';
import { Explorer, expect, input, THREE_CONFLICTS, test } from './explorer.ts';

const APPLIED = input('applied-deployment.yaml');
const EDITED = APPLIED.replace('replicas: 2', 'replicas: 2  #   mine');

async function edit(explorer) {
  await explorer.openPair();
  await explorer.goToEndOf('Applied', 'replicas: 2');
  await explorer.page.keyboard.type('  #   mine');
}

test('a reload restores the work as typed, and nothing outlives the tab', async ({ explorer, page, context }) => {
  await edit(explorer);
  await page.reload();
  expect(await explorer.textOf('Applied')).toBe(EDITED);
  expect(new URL(page.url()).hash).toBe('');
  expect(await context.storageState({ indexedDB: true })).toEqual({ cookies: [], origins: [] });
});

test('a long text opens whole, and an edit to it survives undo, redo and a reload', async ({ explorer, page }) => {
  const data = Array.from({ length: 8000 }, (_, index) => `  key-${index}: ${'x'.repeat(80)}\n`).join('');
  const text = `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: big\ndata:\n${data}`;
  await explorer.start();
  await explorer.openText('big.yaml', text);
  await expect(explorer.verdict).toContainText('create');
  await expect.poll(() => explorer.textOf('Applied')).toBe(text);
  await explorer.focusEditor('Applied');
  await page.keyboard.press('ControlOrMeta+End');
  // Keys that are far apart in time would be undone one by one.
  await page.keyboard.insertText('# end');
  await page.keyboard.press('ControlOrMeta+Z');
  expect(await explorer.textOf('Applied')).toBe(text);
  await explorer.button('Redo').click();
  await page.reload();
  await expect.poll(() => explorer.textOf('Applied')).toBe(`${text}# end`);
});

// Each line holds a draft that version 0.1.0 wrote, with the verdict and the merged object that it showed.
const FIRST_DRAFTS = readFileSync(new URL('first-drafts.fixture.jsonl', import.meta.url), 'utf8');

for (const { name, draft, verdict, merged } of FIRST_DRAFTS.trim()
  .split('\n')
  .map((line) => JSON.parse(line))) {
  test(`a draft of version 1 opens whole, with the same answer: ${name}`, async ({ explorer, page }) => {
    const { scenarios, object, step } = JSON.parse(draft);
    await page.goto('examples/index.json');
    await page.evaluate((text) => sessionStorage.setItem('ssa-explorer.draft.1', text), draft);
    await explorer.visit();
    await page.reload();
    await expect(explorer.verdict).toContainText(/^\w+/.exec(verdict)[0]);
    if (scenarios.length > 1) await expect(explorer.button(`All ${scenarios.length} objects`)).toBeVisible();
    expect(await explorer.copy('Copy Merged')).toBe(merged);
    expect(await explorer.textOf('Applied')).toBe(scenarios[object].steps[step - 1].body);
    const [{ release }] = JSON.parse(await page.evaluate(() => sessionStorage.getItem('ssa-explorer.draft.2')));
    const texts = ({ live, crds, steps }) => [live, crds, steps.map(({ body }) => body)];
    expect(release.objects.map(texts)).toEqual(scenarios.map(texts));
  });
}

test('two tabs keep their own work', async ({ explorer, page, context }) => {
  await edit(explorer);
  const other = new Explorer(await context.newPage());
  await other.start();
  await other.openFiles('live-secret.yaml');
  await expect(other.line('Live', /kind:\sSecret/)).toBeVisible();
  await other.page.reload();
  await expect(other.line('Live', /kind:\sSecret/)).toBeVisible();
  await page.bringToFront();
  await page.reload();
  expect(await explorer.textOf('Applied')).toBe(EDITED);
});

test('leaving asks first where the work is too large to keep', async ({ explorer, page }) => {
  await explorer.start();
  const data = Array.from({ length: 60_000 }, (_, index) => `  key-${index}: ${'x'.repeat(80)}\n`).join('');
  await explorer.openText('big.yaml', `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: big\ndata:\n${data}`);
  await expect(explorer.verdict).toContainText('too long');
  const asked = page.waitForEvent('dialog');
  await page.evaluate(() => void setTimeout(() => location.reload()));
  expect((await asked).type()).toBe('beforeunload');
  await (await asked).dismiss();
  await expect(explorer.verdict).toContainText('too long');
});

test('opening an example, a link or a blank page over edited work can be undone', async ({ explorer, page }) => {
  await edit(explorer);
  const openers = [
    () => explorer.openExample(/autoscaler/),
    () => page.evaluate(() => location.assign('#example=first-apply')),
    () => explorer.button('Paste your own').click(),
  ];
  for (const open of openers) {
    await open();
    await expect(explorer.verdict).not.toContainText(THREE_CONFLICTS);
    await page.getByRole('banner').getByRole('button', { name: 'Undo' }).click();
    await expect(explorer.verdict).toContainText(THREE_CONFLICTS);
    expect(await explorer.textOf('Applied')).toBe(EDITED);
  }
});

test('work that a link was opened over comes back by undo after a reload', async ({ explorer, page }) => {
  await edit(explorer);
  await explorer.openExample(/autoscaler/);
  await expect(page).toHaveURL(/#example=autoscaler$/);
  await page.reload();
  await explorer.button('Undo').click();
  expect(await explorer.textOf('Applied')).toBe(EDITED);
});

test('opening the live file again keeps the steps', async ({ explorer }) => {
  await explorer.openPair();
  await explorer.addStep('Merge patch');
  await expect(explorer.steps).toHaveCount(3);
  await explorer.openText('live.yaml', input('live-deployment.yaml').replace('replicas: 4', 'replicas: 5'));
  await expect(explorer.notice).toContainText('replaced');
  await explorer.steps.nth(1).click();
  await expect(explorer.verdict).toContainText('5 → 2');
  await expect(explorer.steps).toHaveCount(3);
});

test('other input is added to edited work, or turned down', async ({ explorer, page }) => {
  await edit(explorer);
  await explorer.openText('README.md', '# Storefront\n\nRun the chart.\n');
  await expect(explorer.notice).toContainText('README.md');
  await page.keyboard.press('Escape');
  await explorer.paste('See you at lunch.');
  await expect(explorer.notice).toContainText('The pasted text');
  await explorer.openText('extra.yaml', 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: extra\n');
  await explorer.button('All 2 objects').click();
  await explorer.openObject('Deployment');
  expect(await explorer.textOf('Applied')).toBe(EDITED);
});

test('an edited manifest takes its place in a link, beside the live object', async ({ explorer, page }) => {
  await explorer.openPair();
  await page.goto(await explorer.link());
  await page.reload();
  await expect(explorer.verdict).toContainText(THREE_CONFLICTS);
  await explorer.openText('next.yaml', APPLIED.replace('replicas: 2', 'replicas: 3'));
  await expect(explorer.verdict).toContainText(/Refused.*4 → 3/);
});

test('two pastes both arrive, even if the first is still being read', async ({ explorer, page }) => {
  await explorer.start();
  await explorer.focusEditor('Live');
  await page.workers()[0].evaluate(() => {
    const post = self.postMessage.bind(self);
    self.postMessage = (reply) => setTimeout(() => post(reply), 1000);
  });
  await explorer.pasteInto('Live', input('live-deployment.yaml'));
  await explorer.pasteInto('Applied', APPLIED);
  await expect(explorer.verdict).toContainText(THREE_CONFLICTS);
});

test('a crashed worker is replaced, with a message, and the text stays', async ({ explorer, page }) => {
  await edit(explorer);
  await page.workers()[0].evaluate(() => reportError(new Error('out of order')));
  await expect(explorer.notice).toContainText('crashed');
  await explorer.force.check();
  await expect(explorer.verdict).not.toContainText('Refused');
  expect(await explorer.textOf('Applied')).toBe(EDITED);
});

test('a stuck worker shows progress, and is then replaced', async ({ explorer, page }) => {
  // Monaco does not run under a fake clock, so this work is not typed.
  await page.clock.install();
  await explorer.openPair();
  await page.workers()[0].evaluate(() => {
    self.postMessage = () => undefined;
  });
  await explorer.force.check();
  await expect(page.getByRole('progressbar', { name: 'Working' })).toBeVisible();
  await page.clock.fastForward('01:00');
  await expect(explorer.notice).toContainText('stuck');
  await explorer.force.uncheck();
  await explorer.manager.fill('someone-else');
  await expect(explorer.verdict).toContainText(/Refused.*version/);
  expect(await explorer.textOf('Applied')).toBe(APPLIED);
});
