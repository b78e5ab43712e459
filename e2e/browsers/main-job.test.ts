import { once } from 'node:events';
import { createServer } from 'node:http';
import { resolve } from 'node:path';
import sirv from 'sirv';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { BROWSERS, KEYS, withBrowser } from './webdriver.ts';

const PORT = Number(process.env.TEST_PORT ?? 4179);
const SITE = `http://127.0.0.1:${PORT}/`;
const server = createServer(sirv('dist/site'));

beforeAll(() => once(server.listen(PORT, '127.0.0.1'), 'listening'));
afterAll(() => void server.close());

test.each(Object.keys(BROWSERS))('%s: a failed release is opened, edited, reloaded, shared and fixed', (name) =>
  withBrowser(BROWSERS[name], PORT + 1, async (browser) => {
    const verdict = () => expect.poll(() => browser.sendTo('//*[@role="status"]', 'text'));
    const textIn = (label) =>
      browser.sendTo(`//*[@aria-label="${label}"][self::input or self::textarea]`, 'property/value');
    await browser.send('/window/rect', { width: 1366, height: 768 });
    await browser.send('/url', { url: SITE });
    await verdict().toContain('Refused');

    await browser.click('Paste your own');
    await verdict().not.toContain('Refused');
    const files = ['live-deployment.yaml', 'applied-deployment.yaml'].map((file) => resolve('e2e/inputs', file));
    await browser.sendTo('//input[@type="file"]', 'value', { text: files.join('\n') });
    await verdict().toContain('4 → 2 ');

    await browser.click('Edit Applied');
    await browser.sendTo('//*[contains(@class, "conflict-line")]', 'name');
    await browser.sendTo('//*[@class="view-line"][contains(., "replicas:")]', 'click', {});
    await browser.sendTo('//*[contains(@class, "active-line-number")][.="13"]', 'name');
    await browser.type(`${KEYS.end}0`);
    await verdict().toContain('4 → 20');

    await browser.click('More');
    await browser.click('Add or edit CRDs…');
    await browser.sendTo('//textarea[@aria-label="Schema YAML" and not(@disabled)]', 'click', {});
    await browser.type(`unsaved${KEYS.escape}${KEYS.escape}`);
    await browser.send('/refresh', {});
    await expect.poll(() => textIn('Schema YAML')).toBe('unsaved');
    await browser.click('Cancel');
    await verdict().toContain('4 → 20');

    await browser.click('Share');
    await browser.click('Copy link');
    // The icon becomes a tick only once the clipboard has the text.
    await browser.sendTo('//button[@aria-label="Copy link"]/*[contains(@class, "icon-check")]', 'name');
    const link = await textIn('Link');
    await browser.send('/url', { url: 'about:blank' });
    await browser.send('/url', { url: link });
    await verdict().toContain('4 → 20');

    await browser.sendTo('//button[contains(@class, "fix") and not(@disabled)]', 'click', {});
    await verdict().toContain('Accepted');
    await browser.send('/back', {});
    await verdict().toContain('4 → 20');
  }),
);
