import fc from 'fast-check';
import { expect, test } from './explorer.ts';

// A model of the tab's history. Each entry is an example or a ConfigMap of the user's, with what has been done to it.

const manifest = (value) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: own\ndata:\n  key: ${value}`;
const EXAMPLE = { force: false, steps: 0 };

class Tab {
  entries = [{ ...EXAMPLE, title: 'A Helm upgrade that fails', isBare: true }];
  at = 0;
  /** Every piece of the user's own work, also those that the browser has dropped from its history. */
  own = [];

  constructor(explorer) {
    this.explorer = explorer;
    this.page = explorer.page;
  }

  get work() {
    return this.entries[this.at];
  }

  enter(work) {
    this.entries.splice(++this.at, this.entries.length, work);
  }

  /** The first edit of an example gets an entry of its own, unless that would drop the entries ahead. */
  edit(change) {
    if (!this.work.isBare && this.at === this.entries.length - 1) this.enter({ ...this.work });
    Object.assign(this.work, change, { isBare: true });
  }

  async check() {
    const { explorer, page } = this;
    const { title, value, force, steps, dialog } = this.work;
    if (title) await expect(page.locator('.narration').first()).toContainText(title);
    else
      await expect(
        page.locator('.pane-merged .cell', { hasText: new RegExp(`key: ${value}(?![0-9x])`) }),
      ).toBeAttached();
    if (!title) await expect(page.locator('.timeline li')).toHaveCount(steps);
    await expect(page.locator('.sender .check input')).toBeChecked({ checked: force });
    if (dialog) await expect(page.getByLabel('Schema YAML')).toHaveValue(dialog);
    else await expect(explorer.dialog).toHaveCount(0);
  }
}

/** Each gives false where it cannot be done. */
const MOVES = {
  async back(tab) {
    if (tab.at === 0) return false;
    tab.at--;
    await tab.page.goBack();
  },
  async forward(tab) {
    if (tab.at === tab.entries.length - 1) return false;
    tab.at++;
    await tab.page.goForward();
  },
  reload: (tab) => tab.page.reload(),
};

const EDITS = {
  async openExample(tab) {
    // The same example may be on the screen already, and then only its entry is new.
    const entry = () => tab.page.evaluate(() => history.state?.id);
    const before = await entry();
    await tab.explorer.openExample(/autoscaler/);
    await expect.poll(entry).not.toBe(before);
    await expect(tab.page).toHaveURL(/#example=autoscaler$/);
    tab.enter({ ...EXAMPLE, title: 'autoscaler' });
  },
  async pasteOwn(tab) {
    const work = { ...EXAMPLE, value: `v${tab.own.length}`, isBare: true };
    await tab.explorer.pasteYourOwn();
    await tab.explorer.paste(manifest(work.value));
    tab.enter(work);
    tab.own.push(work);
  },
  async type(tab) {
    if (tab.work.title) return false;
    await tab.explorer.focusEditor('Applied');
    await tab.page.keyboard.press('ControlOrMeta+End');
    await tab.page.keyboard.type('xx');
    tab.edit({ value: `${tab.work.value}xx` });
  },
  async force(tab) {
    await tab.explorer.force.click();
    tab.edit({ force: !tab.work.force });
  },
  async addStep(tab) {
    if (tab.work.title) return false;
    await tab.explorer.addStep('A manifest, sent by your tool');
    tab.edit({ steps: Math.max(tab.work.steps, 1) + 1 });
  },
  async typeInDialog(tab) {
    await tab.explorer.choose('Add or edit CRDs…');
    tab.work.dialog = `# note ${tab.at}`;
    await expect(tab.page.getByLabel('Schema YAML')).toBeEnabled();
    await tab.page.getByLabel('Schema YAML').pressSequentially(tab.work.dialog);
  },
};

async function play(explorer, actions) {
  const tab = new Tab(explorer);
  await explorer.visit();
  for (const action of actions) {
    await test.step(action, async () => {
      if (action in EDITS && tab.work.dialog) {
        await explorer.button('Cancel').click();
        tab.work.dialog = undefined;
      }
      if ((await { ...MOVES, ...EDITS }[action](tab)) !== false) await tab.check();
    });
  }
  if (tab.work.dialog) await explorer.button('Cancel').click();
  return tab;
}

const STORIES = [
  'openExample pasteOwn type back back reload forward forward',
  'pasteOwn addStep addStep openExample force reload back back',
  'pasteOwn typeInDialog reload back forward openExample typeInDialog back reload forward',
  'openExample pasteOwn back force forward',
];

for (const story of STORIES) test(story, ({ explorer }) => play(explorer, story.split(' ')));

const action = fc.oneof(fc.constantFrom(...Object.keys(MOVES)), fc.constantFrom('back', ...Object.keys(EDITS)));
const SEQUENCES = Number(process.env.SEQUENCES ?? 3);

for (let seed = 1; seed <= SEQUENCES; seed++) {
  test(`random actions return each piece of work as it was left, seed ${seed}`, async ({ explorer }) => {
    await play(explorer, ['pasteOwn', 'openExample', ...fc.sample(action, { seed, numRuns: 20 })]);
  });
}

test('work that the browser dropped from its history is listed, until it is forgotten', async ({ explorer, page }) => {
  const tab = await play(explorer, ['pasteOwn', 'type', 'back', 'openExample', 'reload']);
  await explorer.openExample(/ConfigMap own/);
  tab.enter(tab.own[0]);
  await tab.check();

  await explorer.pasteYourOwn();
  await explorer.openExample('Forget earlier work');
  expect(await page.evaluate(() => JSON.stringify({ ...sessionStorage }))).not.toContain('v0xx');
});
