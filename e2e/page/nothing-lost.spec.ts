import { readFileSync } from 'node:fs';
import { Explorer, expect, input, test } from './explorer.ts';

const APPLIED = input('applied-deployment.yaml');
const EDITED = APPLIED.replace('replicas: 2', 'replicas: 2  #   mine');

async function edit(explorer) {
  await explorer.openRelease();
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
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type('# end');
  await page.keyboard.press('ControlOrMeta+Z');
  expect(await explorer.textOf('Applied')).toBe(text);
  await page.keyboard.press('ControlOrMeta+Y');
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
  await expect(explorer.line('Applied', 'ConfigMap')).toBeVisible();
  const asked = page.waitForEvent('dialog');
  await page.evaluate(() => void setTimeout(() => location.reload()));
  expect((await asked).type()).toBe('beforeunload');
  await (await asked).dismiss();
  await expect(explorer.line('Applied', 'ConfigMap')).toBeVisible();
});

test('opening an example, a link or a file over edited work can be undone', async ({ explorer, page }) => {
  await edit(explorer);
  const openers = [
    () => explorer.openExample(/autoscaler/),
    () => page.evaluate(() => location.assign('#example=first-apply')),
    () => explorer.openFiles('live-secret.yaml'),
  ];
  for (const open of openers) {
    await open();
    await expect(explorer.verdict).not.toContainText('3 conflicts');
    await page.getByRole('banner').getByRole('button', { name: 'Undo' }).click();
    await expect(explorer.verdict).toContainText('3 conflicts');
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

test('two pastes both arrive, even if the first is still being read', async ({ explorer, page }) => {
  await explorer.start();
  await explorer.focusEditor('Live');
  await page.workers()[0].evaluate(() => {
    const post = self.postMessage.bind(self);
    self.postMessage = (reply) => setTimeout(() => post(reply), 1000);
  });
  await explorer.pasteInto('Live', input('live-deployment.yaml'));
  await explorer.pasteInto('Applied', APPLIED);
  await expect(explorer.verdict).toContainText('3 conflicts');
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
  await edit(explorer);
  await page.workers()[0].evaluate(() => {
    self.postMessage = () => undefined;
  });
  await explorer.force.check();
  await expect(page.getByRole('progressbar', { name: 'Working' })).toBeVisible();
  await expect(explorer.notice).toContainText('stuck', { timeout: 40_000 });
  await explorer.force.uncheck();
  await explorer.manager.fill('someone-else');
  await expect(explorer.verdict).toContainText('4 conflicts');
  expect(await explorer.textOf('Applied')).toBe(EDITED);
});
