import { AxeBuilder } from '@axe-core/playwright';
import { expect, PAIR, test } from './explorer.ts';

async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))).toEqual([]);
}

for (const colorScheme of ['light', 'dark']) {
  test.describe(colorScheme, () => {
    test.use({ colorScheme });

    test('axe finds nothing serious in the panes, the story, the editor or the drawer', async ({ explorer, page }) => {
      test.slow();
      await explorer.start();
      await expectAccessible(page);
      await explorer.openFiles(...PAIR);
      await explorer.line('Live', 'replicas: 4').click();
      await expect(explorer.story.getByRole('list', { name: 'Fixes' })).toBeVisible();
      await expectAccessible(page);
      await explorer.goToEndOf('Applied', 'replicas: 2');
      for (const name of ['Fixes', 'Changes', 'Findings', 'Owners', 'Patch']) {
        await expect(await explorer.tab(name)).toContainText(/replicas|DEBUG_TOOLBAR/);
        await expectAccessible(page);
      }
      await explorer.visit('#example=autoscaler');
      await expect((await explorer.tab('Owners')).getByRole('table')).toBeVisible();
      await expectAccessible(page);
    });

    test('axe finds nothing serious in the dialogs and menus', async ({ explorer, page }) => {
      test.slow();
      await explorer.visit();
      for (const name of ['Share', 'Examples', 'Add a step', 'More']) {
        await explorer.button(name).first().click();
        await expect(page.locator('dialog[open], :popover-open').getByRole('button').last()).toBeEnabled();
        await expectAccessible(page);
        await page.keyboard.press('Escape');
      }
    });

    test('axe finds nothing serious in the embed, with twelve managers', async ({ explorer, page }) => {
      const steps = Array.from({ length: 12 }, (_, index) => ({
        op: 'apply',
        manager: `manager-${index}`,
        body: { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'shared' }, data: { [`key-${index}`]: 'x' } },
      }));
      await explorer.visitEmbed({ type: 'ssa-explorer:scenario', text: JSON.stringify({ version: 1, steps }) });
      const symbols = page.getByRole('group', { name: 'Owners' }).locator('.symbol.owner');
      await expect(symbols).toHaveCount(12);
      for (const cue of ['fill', 'd']) {
        const looks = await symbols.evaluateAll(
          (all, name) => all.map((symbol) => getComputedStyle(symbol.firstChild)[name]),
          cue,
        );
        expect(new Set(looks).size).toBe(12);
      }
      await expectAccessible(page);
    });
  });
}

test('the keyboard edits, leaves the editor, reads a field and takes a fix', async ({ explorer, page }) => {
  await explorer.visit();
  async function tabTo(target) {
    await target.waitFor({ state: 'attached' });
    for (let presses = 0; presses < 40; presses++) {
      await page.keyboard.press('Tab');
      if (await target.evaluate((element) => element === document.activeElement)) return;
    }
    throw new Error(`Tab does not reach ${target}`);
  }
  await tabTo(explorer.button('Edit Live'));
  await page.keyboard.press('Enter');
  await explorer.pane('Live').locator('.monaco-editor').waitFor();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Escape');
  await expect(explorer.button('Edit Live')).toBeFocused();

  await tabTo(explorer.pane('Merged').getByRole('listbox'));
  await page.keyboard.press('Home');
  await page.keyboard.press('ArrowDown');
  await expect(explorer.story).toContainText('.spec.replicas');

  const before = await explorer.verdict.textContent();
  await expect(explorer.recommended).toBeEnabled();
  await tabTo(explorer.recommended);
  await expect(explorer.recommended).toHaveCSS('outline-style', 'solid');
  await page.keyboard.press('Enter');
  await expect(explorer.verdict).not.toHaveText(before);
  await expect(page.locator('.scroller')).toBeFocused();
});
