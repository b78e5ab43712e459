import { readFileSync } from 'node:fs';
import { Explorer, expect, THREE_CONFLICTS, test } from './explorer.ts';

test('a link shows the same panes, step and field in a fresh profile', async ({ explorer, page, browser }) => {
  await explorer.visit('#example=autoscaler');
  await explorer.steps.nth(0).click();
  await explorer.goToEndOf('Applied', 'replicas: 2');
  await page.keyboard.type('1 # as typed');
  await explorer.line('Merged', 'replicas: 21').click();
  const link = await explorer.link();
  await expect(explorer.dialog).toContainText(`${link.length} characters`);
  await page.keyboard.press('Escape');
  const seen = async (one) => [
    await one.verdict.innerText(),
    await one.textOf('Applied'),
    await one.copy('Copy Merged'),
  ];
  const mine = await seen(explorer);

  const profile = await browser.newContext();
  const reader = new Explorer(await profile.newPage());
  await reader.page.goto(link);
  await expect(reader.steps.nth(0)).toHaveAttribute('aria-current', 'step');
  await expect(reader.line('Merged', 'replicas: 21')).toHaveAttribute('aria-selected', 'true');
  expect(await seen(reader)).toEqual(mine);
  await profile.close();
});

test('a link from an overview holds only its worst object', async ({ explorer, page }) => {
  await explorer.openRelease();
  await page.goto(await explorer.link());
  await page.reload();
  await expect(explorer.verdict).toContainText(THREE_CONFLICTS);
  await expect(page.getByRole('navigation')).toHaveCount(0);
});

test('a link from another host opens when pasted, and one that is cut off or newer says so', async ({
  explorer,
  page,
}) => {
  await explorer.openPair();
  const { hash } = new URL(await explorer.link());
  await page.keyboard.press('Escape');
  const link = `https://docs.example.org/explorer/${hash}`;
  for (const pasted of [link, `${link}.`, `<${link}>`, `[this](${link})`]) {
    await explorer.pasteYourOwn();
    await explorer.pasteInto('Live', pasted);
    await expect(explorer.verdict).toContainText(THREE_CONFLICTS);
  }
  await explorer.pasteYourOwn();
  await explorer.openText('link.txt', `${link}\n`);
  await expect(page).toHaveURL(/#v1/);

  for (const [address, message] of [
    [hash.slice(0, 200), 'cut off'],
    ['#v2.abc', 'newer'],
    ['#example=none-such', 'no example named'],
  ]) {
    await page.goto('about:blank');
    await explorer.visit(address);
    await expect(explorer.notice).toContainText(message);
  }
});

test('back and forward move between examples and edited work', async ({ explorer, page }) => {
  await explorer.visit();
  await explorer.openExample(/autoscaler/);
  await expect(page).toHaveURL(/#example=autoscaler$/);
  await explorer.force.check();
  await expect(page).toHaveURL(/\/$/);

  await page.goBack();
  await expect(explorer.force).not.toBeChecked();
  await expect(explorer.verdict).toContainText('Refused: replicas belongs');
  await page.goBack();
  await expect(explorer.verdict).toContainText(THREE_CONFLICTS);
  await page.goForward();
  await page.goForward();
  await expect(explorer.force).toBeChecked();
});

test('a downloaded scenario opens again, and the report is ready for a bug tracker', async ({ explorer, page }) => {
  await explorer.openPair();
  const link = await explorer.link();
  const report = await explorer.copy('Copy as Markdown');
  for (const part of ['Refused', 'replicas', 'kubectl-set', link]) expect(report).toContain(part);
  const download = page.waitForEvent('download');
  await explorer.button('Download YAML').click();
  const file = readFileSync(await (await download).path());
  await page.keyboard.press('Escape');
  await explorer.pasteYourOwn();
  await explorer.openText('saved.yaml', file);
  await expect(explorer.verdict).toContainText(THREE_CONFLICTS);
});

test('every example opens from the menu', async ({ explorer, page }) => {
  await explorer.visit();
  for (const { name, title } of await (await page.request.get('examples/index.json')).json()) {
    await explorer.openExample(title);
    await expect(page).toHaveURL(new RegExp(`#example=${name}$`));
    await expect(page.getByRole('main').getByText(title, { exact: true })).toBeVisible();
    await expect(explorer.steps.filter({ hasText: 'no prediction' })).toHaveCount(0);
  }
});
