import { readFileSync } from 'node:fs';
import { inflateRawSync } from 'node:zlib';
import { expect, input, test } from './explorer.ts';

const VALUE = 'made-up-token-for-tests';
const FORMS = [VALUE, btoa(VALUE).replace(/=+$/, '')];

/** The text, and what every link in it holds. */
function unpacked(text) {
  const links = [...text.matchAll(/#v1\.([\w-]+)/g)];
  return [text, ...links.map(([, payload]) => inflateRawSync(Buffer.from(payload, 'base64url')))].join('\n');
}

test('a link, a report, a download, a picture and both snippets hold a Secret’s value in no form', async ({
  explorer,
  page,
}) => {
  await explorer.start();
  await explorer.openFiles('live-secret.yaml');
  await expect(explorer.line('Live', /kind:\sSecret/)).toBeVisible();
  const shared = [await explorer.link(), await explorer.copy('Copy as Markdown')];
  await expect(explorer.dialog).toContainText('masked-value-1');
  const download = page.waitForEvent('download');
  await explorer.button('Download YAML').click();
  shared.push(readFileSync(await (await download).path(), 'utf8'));
  await page.getByRole('tab', { name: 'Picture' }).click();
  const picture = page.waitForEvent('download');
  await explorer.button('Download SVG').click();
  shared.push(readFileSync(await (await picture).path(), 'utf8'));
  await page.getByRole('tab', { name: 'Embed' }).click();
  shared.push(await explorer.copy('Copy element'), await explorer.copy('Copy frame'));

  for (const text of shared.map(unpacked)) {
    expect(text).toContain('api-key');
    for (const form of FORMS) expect(text).not.toContain(form);
  }
  expect(new URL(page.url()).hash).toBe('');

  await explorer.dialog.getByLabel('Include all the real values').check();
  expect(unpacked(await explorer.copy('Copy frame'))).toContain(VALUE);
});

test('the dialog shows what will leave, and reveals one value at a time', async ({ explorer }) => {
  await explorer.start();
  await explorer.pasteInto(
    'Applied',
    'apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData: {a: first-Zq7, b: second-Zq7}\n',
  );
  await expect(explorer.verdict).toContainText('Accepted');
  expect(unpacked(await explorer.link())).not.toContain('Zq7');
  await explorer.dialog.getByText('Show exactly what will leave').click();
  await expect(explorer.dialog.locator('pre')).toContainText('masked-value-2');
  await explorer.dialog.getByLabel('second-Zq7').check();
  await expect(explorer.dialog.locator('pre')).toContainText('second-Zq7');
  const link = unpacked(await explorer.copy('Copy link'));
  expect(link).toContain('second-Zq7');
  expect(link).not.toContain('first-Zq7');
});

test('the snippet of an example at another step opens at that step', async ({ explorer, page }) => {
  await explorer.visit('#example=shared-ownership');
  await explorer.steps.filter({ hasText: /^2/ }).click();
  await explorer.button('Share').click();
  await page.getByRole('tab', { name: 'Embed' }).click();
  expect(unpacked(await explorer.copy('Copy element'))).toContain('"step":2');
});

test('text that does not parse is shared only when asked', async ({ explorer }) => {
  await explorer.start();
  await explorer.pasteInto('Applied', `kind: Secret\nstringData:\n  key: "${VALUE}\n`);
  await expect(explorer.verdict).toContainText('No prediction');
  expect(unpacked(await explorer.link())).not.toContain(VALUE);
  await expect(explorer.dialog).toContainText('cannot be masked');
  await explorer.dialog.getByLabel('Include it as it is').check();
  expect(unpacked(await explorer.copy('Copy link'))).toContain(VALUE);
});

test('a masked link exports no placeholder', async ({ explorer, page }) => {
  await explorer.start();
  await explorer.pasteInto('Live', input('live-secret.yaml'));
  await explorer.pasteInto(
    'Applied',
    'apiVersion: v1\nkind: Secret\nmetadata:\n  name: tokens\ndata:\n  other: bmV3\n',
  );
  await expect(explorer.line('Merged', 'other: bmV3')).toBeVisible();
  await page.goto(await explorer.link());
  await page.reload();
  await expect(await explorer.tab('Patch')).toContainText(/masked/);
  await expect(explorer.button('Copy the JSON Patch')).toHaveCount(0);
  await explorer.button('Copy Merged').click();
  await expect(explorer.notice).toContainText(/masked/);
});

test('the page requests nothing from another origin, and its policy allows none', async ({
  explorer,
  page,
  context,
  baseURL,
}) => {
  const requests = [];
  const complaints = [];
  context.on('request', (request) => requests.push(request.url()));
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  await explorer.openPair();
  await explorer.focusEditor('Live');
  await page.keyboard.press('ControlOrMeta+F');
  await explorer.link();
  expect(requests.filter((url) => !url.startsWith(baseURL))).toEqual([]);
  expect(complaints).toEqual([]);

  // The same test server under another name is another origin.
  const blocked = await page.evaluate(
    (url) =>
      new Promise((resolve) => {
        addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective));
        fetch(url, { mode: 'no-cors' }).then(
          () => resolve('nothing'),
          () => undefined,
        );
      }),
    baseURL.replace('127.0.0.1', 'localhost'),
  );
  expect(blocked).toBe('connect-src');
});

test('names, keys and titles are shown as text', async ({ explorer, page }) => {
  const markup = '<u id=made>x</u>';
  const body = { [markup]: markup };
  const schema = { root: 'any', types: [{ name: 'any', map: { elementType: { scalar: 'string' } } }] };
  const steps = [
    { op: 'apply', manager: markup, body },
    { op: 'apply', manager: 'other', about: markup, body: { [markup]: 'new' } },
  ];
  await explorer.start();
  await explorer.openText('scenario.json', JSON.stringify({ version: 1, title: markup, schema, steps }));
  await expect(explorer.verdict).toContainText(markup);
  await explorer.line('Applied', 'new').click();
  await expect(explorer.story).toContainText(markup);
  await expect(page.locator('#made')).toHaveCount(0);
});
