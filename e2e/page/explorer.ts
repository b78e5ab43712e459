import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { test as base, expect, type Locator, type Page } from '@playwright/test';
import type { HostMessage } from '../../app/embed/messages.ts';
import { Panes } from './panes.ts';

export const PAIR = ['live-deployment.yaml', 'applied-deployment.yaml'];
/** The verdict on those two. */
export const THREE_CONFLICTS = 'Refused: replicas, image and env[REGION]';

export function inputPath(name: string): string {
  return fileURLToPath(new URL(`../inputs/${name}`, import.meta.url));
}

export function input(name: string): string {
  return readFileSync(inputPath(name), 'utf8');
}

export function example(name: string): string {
  return readFileSync(new URL(`../../public/examples/${name}.yaml`, import.meta.url), 'utf8');
}

/** The page, as a user handles it. */
export class Explorer extends Panes {
  readonly verdict: Locator;
  readonly notice: Locator;
  readonly dialog: Locator;
  readonly tool: Locator;
  readonly version: Locator;
  readonly objects: Locator;
  readonly manager: Locator;
  readonly force: Locator;
  readonly steps: Locator;

  constructor(page: Page) {
    super(page);
    this.verdict = page.getByRole('status').first();
    this.notice = page.getByRole('main').getByRole('alert');
    this.dialog = page.getByRole('dialog');
    this.tool = page.getByLabel('Sent by', { exact: true });
    this.version = page.getByLabel('Kubernetes version');
    this.objects = page.getByRole('navigation', { name: 'Objects' }).locator('.object');
    this.manager = page.getByLabel('Manager', { exact: true });
    this.force = page.getByRole('checkbox', { name: 'Force' });
    this.steps = page.getByRole('list', { name: 'Steps' }).getByRole('button');
  }

  async visit(address = ''): Promise<void> {
    await this.page.goto(`./${address}`);
    await expect(this.verdict).not.toBeEmpty();
  }

  /** Opens the page with nothing in it. */
  async start(): Promise<void> {
    await this.visit();
    await this.pasteYourOwn();
  }

  async pasteYourOwn(): Promise<void> {
    await this.button('Paste your own').click();
    await expect(this.pane('Merged')).toContainText('The result appears here');
  }

  /** Opens the embedded view with no fragment, and posts to it once it listens. */
  async visitEmbed(...messages: HostMessage[]): Promise<void> {
    await this.page.addInitScript((all) => {
      addEventListener('message', ({ data }) => {
        if (data.type === 'ssa-explorer:ready') for (const message of all) postMessage(message);
      });
    }, messages);
    await this.page.goto('./?embed');
  }

  async openFiles(...names: string[]): Promise<void> {
    await this.page.getByLabel('Open files').setInputFiles(names.map(inputPath));
  }

  async openText(name: string, text: string | Buffer): Promise<void> {
    await this.page.getByLabel('Open files').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
  }

  async openPair(): Promise<void> {
    await this.start();
    await this.openFiles(...PAIR);
    await expect(this.verdict).toContainText(THREE_CONFLICTS);
    // The rows follow the verdict.
    await expect(this.pane('Merged')).toContainText('DEBUG_TOOLBAR');
  }

  async openExample(title: string | RegExp): Promise<void> {
    await this.button('Examples').click();
    await this.page.getByRole('button', { name: title }).click();
  }

  /** Opens the release of four objects, on its overview. */
  async openRelease(): Promise<void> {
    await this.start();
    await this.openFiles('live-list.yaml', 'helm-template.yaml');
    await expect(this.verdict).toContainText('4 objects: 1 refused');
  }

  /** From the overview. */
  async openObject(name: string): Promise<void> {
    await this.objects.filter({ hasText: name }).first().click();
    await expect(this.page.getByRole('navigation', { name: 'Object', exact: true })).toContainText(name);
  }

  async addStep(op: string): Promise<void> {
    await this.button('Add a step').click();
    await this.button(op).click();
  }

  async choose(item: string): Promise<void> {
    await this.button('More').click();
    await this.button(item).click();
  }

  /** Opens Share, and leaves it open. */
  async link(): Promise<string> {
    await this.button('Share').click();
    return this.copy('Copy link');
  }
}

/** Every test also fails on an uncaught error in the page. */
export const test = base.extend<{ explorer: Explorer }>({
  explorer: async ({ page }, use) => {
    const errors: unknown[] = [];
    page.on('pageerror', (error) => errors.push(error.stack));
    await use(new Explorer(page));
    expect(errors).toEqual([]);
  },
});

export { expect };
