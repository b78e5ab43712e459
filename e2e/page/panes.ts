import { expect, type Locator, type Page } from '@playwright/test';

type PaneName = 'Live' | 'Applied' | 'Merged';
type DrawerName = 'Fixes' | 'Changes' | 'Findings' | 'Owners' | 'Patch';

/** The panes and the bar under them, as a user handles them. */
export class Panes {
  readonly page: Page;
  /** The explanation at the selected row. */
  readonly story: Locator;
  readonly recommended: Locator;

  constructor(page: Page) {
    this.page = page;
    this.story = page.getByRole('region', { name: 'Field', exact: true });
    this.recommended = page.getByRole('region', { name: 'Details' }).locator('.bar .fix');
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  pane(name: PaneName): Locator {
    return this.page.getByRole('region', { name: new RegExp(`^${name}`) });
  }

  /** A row with its note and owners or, while the pane is edited, a line of Monaco. Folded lines need `showAll`. */
  line(pane: PaneName, text: string | RegExp): Locator {
    return this.pane(pane).locator('.view-line, .cell').filter({ hasText: text });
  }

  async showAll(): Promise<void> {
    await this.button('All').click();
  }

  /** Opens the drawer under the panes. */
  async tab(name: DrawerName): Promise<Locator> {
    const button = this.page.locator('.bar-tabs').getByRole('button', { name: name === 'Fixes' ? 'How to fix' : name });
    if ((await button.getAttribute('aria-expanded')) === 'false') await button.click();
    return this.page.getByRole('region', { name, exact: true });
  }

  /** In the open drawer, takes a fix for the conflict or finding that mentions `about`. */
  async fix(about: string | RegExp, title: RegExp): Promise<void> {
    const problem = this.page.locator('.problem').filter({ hasText: about });
    await problem.getByRole('list', { name: 'Fixes' }).getByRole('button', { name: title }).first().click();
  }

  /** Puts the focus into a pane's text: Monaco, or the text box of a pane that is still empty. */
  async focusEditor(pane: PaneName): Promise<void> {
    const [edit, box] = [this.button(`Edit ${pane}`), this.pane(pane).getByRole('textbox', { name: `${pane} YAML` })];
    await edit.or(box).waitFor({ state: 'attached' });
    if (await edit.isVisible()) await edit.click();
    if ((await this.pane(pane).locator('.invitation').count()) === 0)
      await this.pane(pane).locator('.monaco-editor .view-lines').waitFor();
    await box.focus();
  }

  /** Puts the cursor at the end of the first line that has this text. */
  async goToEndOf(pane: PaneName, text: string): Promise<void> {
    await this.focusEditor(pane);
    await this.page.keyboard.press('ControlOrMeta+Home');
    await this.page.keyboard.press('ControlOrMeta+F');
    await this.pane(pane).getByRole('textbox', { name: 'Find' }).fill(text);
    await expect(this.pane(pane).locator('.currentFindMatch').first()).toBeAttached();
    await this.page.keyboard.press('Escape');
    await this.page.keyboard.press('End');
  }

  /** Pastes wherever the focus is. */
  async paste(text: string): Promise<void> {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.page.keyboard.press('ControlOrMeta+V');
  }

  async pasteInto(pane: PaneName, text: string): Promise<void> {
    await this.focusEditor(pane);
    await this.page.keyboard.press('ControlOrMeta+A');
    await this.paste(text);
  }

  /** An input as it was typed, or Merged as it is stored. */
  textOf(pane: PaneName): Promise<string> {
    return this.copy(`Copy ${pane}`);
  }

  copy(button: string): Promise<string> {
    return this.copied(() => this.button(button).click());
  }

  async copied(copy: () => Promise<void>): Promise<string> {
    const read = (): Promise<string> => this.page.evaluate(() => navigator.clipboard.readText());
    await this.page.evaluate(() => navigator.clipboard.writeText(''));
    await copy();
    await expect.poll(read).not.toBe('');
    return read();
  }
}
