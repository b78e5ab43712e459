import { writeFileSync } from 'node:fs';
import { readValue } from '../../core/text/read-value.ts';
import { example, expect, input, PAIR, THREE_CONFLICTS, test } from './explorer.ts';

const LIVE = input('live-deployment.yaml');
const APPLIED = input('applied-deployment.yaml');

test('the tool is recognised from what is pasted, until the user chooses', async ({ explorer, page }) => {
  await explorer.start();
  await explorer.pasteInto('Applied', 'apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: storefront\n');
  await expect(explorer.button('Edit Applied')).toBeVisible();
  await expect(explorer.manager).toHaveValue('kubectl');
  await explorer.pasteInto('Live', LIVE);
  await explorer.pasteInto('Applied', APPLIED);
  await expect(explorer.verdict).toContainText(THREE_CONFLICTS);
  await expect(explorer.manager).toHaveValue('helm');
  await expect(explorer.tool).toHaveValue('helm-upgrade-server-side');
  await expect(page.locator('.narration')).toContainText('Helm');

  await explorer.tool.selectOption('Flux');
  await expect(explorer.manager).toHaveValue('kustomize-controller');
  await expect(explorer.force).toBeChecked();
  await explorer.pasteInto('Applied', APPLIED.replace('replicas: 2', 'replicas: 3'));
  await expect(explorer.verdict).toContainText(/Accepted.*4 → 3/);
  await explorer.choose('Recognise the tool and version again');
  await expect(explorer.verdict).toContainText(THREE_CONFLICTS);
});

test('a manifest typed key by key beside a Helm-owned object stays as it was typed', async ({ explorer, page }) => {
  await explorer.start();
  await explorer.pasteInto('Live', LIVE);
  await explorer.focusEditor('Applied');
  await page.keyboard.type('apiVersion: apps/v1');
  await explorer.pane('Applied').locator('.monaco-editor .view-lines').waitFor();
  await page.keyboard.type('\nkind: Deployment\nmetadata: {name: storefront, namespace: shop}\nspec: {replicas: 3}');
  await expect(explorer.manager).toHaveValue('helm');
  await expect(explorer.line('Merged', 'replicas: 3')).toBeAttached();
  expect(await explorer.textOf('Applied')).toBe(
    'apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: storefront, namespace: shop}\nspec: {replicas: 3}',
  );
});

test('pastes outside the panes find their side, and a live object alone shows its owners', async ({ explorer }) => {
  await explorer.visit('#example=first-apply');
  await explorer.paste(LIVE);
  await expect(explorer.line('Live', 'replicas: 4').first()).toContainText('kube-controller-manager/scale');
  await expect(explorer.pane('Applied')).toContainText('Paste the manifest');
  await explorer.paste(APPLIED);
  await expect(explorer.verdict).toContainText(THREE_CONFLICTS);
});

test('an apply added to a live object alone is recognised too', async ({ explorer }) => {
  await explorer.visit();
  await explorer.openFiles('live-deployment.yaml');
  await expect(explorer.verdict).toContainText('own fields');
  await explorer.addStep('A manifest, sent by your tool');
  await expect(explorer.tool).toBeVisible();
  await explorer.pasteInto('Applied', APPLIED);
  await expect(explorer.verdict).toContainText(THREE_CONFLICTS);
  await expect(explorer.tool).toHaveValue('helm-upgrade-server-side');
});

test('an error alone names the tool, the fields, and the command that gets the object', async ({ explorer, page }) => {
  await explorer.visit();
  await explorer.paste(input('error-helm.txt'));
  await expect(explorer.verdict).toContainText('Helm');
  await expect(page.getByRole('main')).toContainText(/kubectl get deployment\S* storefront/);
  await explorer.openFiles(...PAIR);
  await expect(explorer.verdict).toContainText(THREE_CONFLICTS);
  // The drawer that opened by itself for the error closes a moment after the verdict.
  await expect(page.getByRole('region', { name: 'Findings', exact: true })).toBeHidden();
  await expect(await explorer.tab('Findings')).toContainText(/agrees/);
});

test('the version is chosen in the top bar, and one that no server confirmed says so', async ({ explorer, page }) => {
  await explorer.openPair();
  await explorer.version.selectOption('1.37');
  await expect(page.locator('.narration')).toContainText('not compared with a server');
  await explorer.version.selectOption('1.31');
  await expect(page.locator('.narration')).not.toContainText('not compared');
  await page.goto(await explorer.link());
  await page.reload();
  await expect(explorer.version).toHaveValue('1.31');
  await explorer.version.selectOption('1.32');
  await page.goto(await explorer.link());
  await page.reload();
  await expect(explorer.version).toHaveValue('1.32');
});

test('dropped files open', async ({ explorer, page }) => {
  await explorer.start();
  const dataTransfer = await page.evaluateHandle(
    (files) => {
      const transfer = new DataTransfer();
      for (const [name, text] of files) transfer.items.add(new File([text], name));
      return transfer;
    },
    PAIR.map((name) => [name, input(name)]),
  );
  await explorer.pane('Merged').dispatchEvent('drop', { dataTransfer });
  await expect(explorer.verdict).toContainText(THREE_CONFLICTS);
});

for (const error of ['error-kubectl.txt', 'error-helm.txt']) {
  test(`${error}, pasted in mid-text, marks its fields and leaves the text alone`, async ({ explorer }) => {
    await explorer.openPair();
    await explorer.goToEndOf('Applied', 'replicas: 2');
    await explorer.paste(input(error));
    await expect(explorer.line('Live', 'replicas: 4')).toContainText('in the error');
    await expect(await explorer.tab('Findings')).toContainText(/agrees/);
    expect(await explorer.textOf('Applied')).toBe(APPLIED);
  });
}

test('a whole object pasted in mid-text replaces the pane, and undo gives the plain paste', async ({ explorer }) => {
  await explorer.openPair();
  const next = APPLIED.replace('replicas: 2', 'replicas: 4');
  await explorer.goToEndOf('Applied', 'replicas: 2');
  await explorer.paste(next);
  await expect(explorer.verdict).toContainText('Refused: image and env[REGION]');
  expect(await explorer.textOf('Applied')).toBe(next);
  await explorer.page.getByRole('banner').getByRole('button', { name: 'Undo' }).click();
  expect(await explorer.textOf('Applied')).toBe(APPLIED.replace('replicas: 2', `replicas: 2${next}`));
});

test('a CRD pasted below the manifest becomes its schema, and leaves the text alone', async ({ explorer, page }) => {
  const { crds, steps } = readValue(example('custom-resource'));
  await explorer.start();
  await explorer.pasteInto('Applied', steps[0].body);
  await expect(explorer.line('Merged', 'kind: Router')).toBeVisible();
  await explorer.focusEditor('Applied');
  await page.keyboard.press('ControlOrMeta+End');
  await explorer.paste(crds[0]);
  await expect(explorer.button('1 CRD')).toBeVisible();
  expect(await explorer.textOf('Applied')).toBe(steps[0].body);
});

test('a misspelled key of a scenario file is pointed out', async ({ explorer }) => {
  await explorer.start();
  await explorer.openText('mine.yaml', example('first-apply').replace(/^( +)manager: .*\n/m, '$&$1forced: true\n'));
  await expect(explorer.verdict).toContainText('Accepted');
  await expect(explorer.notice).toContainText(/mine.yaml, line \d+: The key forced/);
});

const MISTAKES = [
  ['a live object without managedFields', input('live-without-managed-fields.yaml'), APPLIED, /managedFields/],
  ['an unrendered template', LIVE, APPLIED.replace('replicas: 2', 'replicas: {{ .Values.replicas }}'), /template/i],
  ['a tab', LIVE, APPLIED.replace('  replicas', '\treplicas'), /tab/i],
];

for (const [name, live, applied, cause] of MISTAKES) {
  test(`${name}: the verdict names the cause, and leads to its line`, async ({ explorer, page }) => {
    await explorer.start();
    await explorer.pasteInto('Live', live);
    await explorer.pasteInto('Applied', applied);
    await expect(explorer.verdict).toContainText('No prediction');
    await expect(explorer.verdict).toContainText(cause);
    await explorer.verdict.getByRole('button', { name: /, line \d+$/ }).click();
    await expect(page.locator('.editor .mistaken').first()).toBeInViewport();
  });
}

test('Windows line ends and a byte order mark change nothing, and survive typing', async ({ explorer, page }) => {
  await explorer.start();
  await explorer.openText('live.yaml', `\uFEFF${LIVE.replaceAll('\n', '\r\n')}`);
  await expect(explorer.verdict).toContainText(/own/);
  await explorer.openText('next.yaml', `\uFEFF${APPLIED.replaceAll('\n', '\r\n')}`);
  await expect(explorer.verdict).toContainText(THREE_CONFLICTS);
  await expect(explorer.line('Live', 'replicas: 4')).toContainText('kube-controller-manager/scale');
  await explorer.goToEndOf('Applied', 'replicas: 2');
  await page.keyboard.type('0');
  await expect(explorer.verdict).toContainText('4 → 20');
});

test('UTF-16 opens as any text does, and a file that is too large is turned down', async ({ explorer }) => {
  await explorer.start();
  await explorer.openFiles('live-deployment.yaml');
  await explorer.openText('wide.yaml', Buffer.from(`\uFEFF${APPLIED}`, 'utf16le'));
  await expect(explorer.verdict).toContainText(THREE_CONFLICTS);
  const huge = test.info().outputPath('huge.yaml');
  writeFileSync(huge, Buffer.alloc(32 * 1024 * 1024 + 1, 'a'));
  await explorer.page.getByLabel('Open files').setInputFiles(huge);
  await expect(explorer.notice).toContainText('32 MiB');
  await expect(explorer.verdict).toContainText(THREE_CONFLICTS);
});

test('a 64-bit integer stays exact in the result and through a link', async ({ explorer }) => {
  await explorer.start();
  await explorer.pasteInto(
    'Applied',
    APPLIED.replace('      containers:', '      activeDeadlineSeconds: 9007199254740993\n$&').replace(
      'activeDeadlineSeconds',
      'terminationGracePeriodSeconds',
    ),
  );
  await expect(explorer.verdict).toContainText(/create/);
  await explorer.page.goto(await explorer.link());
  await explorer.page.reload();
  expect(await explorer.copy('Copy Merged')).toContain('terminationGracePeriodSeconds: 9007199254740993');
});
