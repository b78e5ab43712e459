import { writeFileSync } from 'node:fs';
import { expect, input, RELEASE, test } from './explorer.ts';

const LIVE = input('live-deployment.yaml');
const APPLIED = input('applied-deployment.yaml');

test('pasting into the panes picks the manager, until the user sets one', async ({ explorer, page }) => {
  await explorer.start();
  await explorer.pasteInto('Applied', APPLIED);
  await expect(explorer.verdict).toContainText(/create/);
  await expect(explorer.manager).toHaveValue('kubectl');
  await explorer.pasteInto('Live', LIVE);
  await expect(explorer.verdict).toContainText('3 conflicts');
  await expect(explorer.manager).toHaveValue('helm');
  await expect(page.getByLabel('Send as')).toHaveValue('apply');

  await explorer.manager.fill('kubectl');
  await expect(page.getByLabel('Send as')).toHaveValue('kubectl-apply-server-side');
  await explorer.pasteInto('Applied', APPLIED.replace('replicas: 2', 'replicas: 3'));
  await expect(explorer.verdict).toContainText('4 → 3');
  await expect(explorer.manager).toHaveValue('kubectl');
});

test('pastes outside the panes find their side, and a live object alone shows its owners', async ({ explorer }) => {
  await explorer.visit('#example=first-apply');
  await explorer.paste(LIVE);
  await expect(explorer.row('Live', 167)).toContainText('kube-controller-manager/scale');
  await expect(explorer.pane('Applied')).toContainText('Paste the manifest');
  await explorer.paste(APPLIED);
  await expect(explorer.verdict).toContainText('3 conflicts');
});

test('dropped files open', async ({ explorer, page }) => {
  await explorer.start();
  const dataTransfer = await page.evaluateHandle(
    (files) => {
      const transfer = new DataTransfer();
      for (const [name, text] of files) transfer.items.add(new File([text], name));
      return transfer;
    },
    RELEASE.map((name) => [name, input(name)]),
  );
  await explorer.pane('Merged').dispatchEvent('drop', { dataTransfer });
  await expect(explorer.verdict).toContainText('3 conflicts');
});

test('a whole release is paired and listed worst first, with Helm’s own metadata added', async ({ explorer, page }) => {
  await explorer.start();
  await explorer.pasteInto('Applied', input('helm-template.yaml'));
  const objects = page.getByRole('navigation', { name: 'Objects' }).getByRole('button');
  await expect(objects.first()).toContainText('applies');
  await explorer.pasteInto('Live', input('live-list.yaml'));
  await expect(objects.first()).toContainText(/Deployment.*storefront.*conflict/);
  await objects.first().click();
  await expect(explorer.verdict).toContainText('3 conflicts');
  expect(input('helm-template.yaml')).toContain(await explorer.textOf('Applied'));
  await expect(await explorer.tab('Changes')).not.toContainText('meta.helm.sh');

  await explorer.force.check();
  await expect(objects.filter({ hasText: 'conflict' })).toHaveCount(0);
  await objects.filter({ hasText: 'Service' }).click();
  await expect(explorer.line('Applied', /kind:\sService/)).toBeVisible();
  await expect(explorer.force).toBeChecked();
});

for (const error of ['error-kubectl.txt', 'error-helm.txt']) {
  test(`${error}, pasted in mid-text, marks its fields and leaves the text alone`, async ({ explorer }) => {
    await explorer.openRelease();
    await explorer.goToEndOf('Applied', 'replicas: 2');
    await explorer.paste(input(error));
    await expect(explorer.row('Live', 167)).toContainText('in the error');
    await expect(await explorer.tab('Findings')).toContainText(/agrees/);
    expect(await explorer.textOf('Applied')).toBe(APPLIED);
  });
}

test('a whole object pasted in mid-text replaces the pane, and undo gives the plain paste', async ({ explorer }) => {
  await explorer.openRelease();
  const next = APPLIED.replace('replicas: 2', 'replicas: 4');
  await explorer.goToEndOf('Applied', 'replicas: 2');
  await explorer.paste(next);
  await expect(explorer.verdict).toContainText('2 conflicts');
  expect(await explorer.textOf('Applied')).toBe(next);
  await explorer.notice.getByRole('button', { name: 'Undo' }).click();
  expect(await explorer.textOf('Applied')).toBe(APPLIED.replace('replicas: 2', `replicas: 2${next}`));
});

const MISTAKES = [
  ['a live object without managedFields', input('live-without-managed-fields.yaml'), APPLIED, /--show-managed-fields/],
  ['swapped panes', APPLIED, LIVE, /swapped/i],
  ['two different objects', LIVE, APPLIED.replace('name: storefront\n', 'name: other\n'), /different objects/i],
  ['an unrendered template', LIVE, APPLIED.replace('replicas: 2', 'replicas: {{ .Values.replicas }}'), /template/i],
  [
    'kubectl describe output',
    'Name:         storefront\nNamespace:    shop\nLabels:       <none>\n',
    APPLIED,
    /describe/,
  ],
  ['a tab', LIVE, APPLIED.replace('  replicas', '\treplicas'), /tab/i],
  ['broken managedFields', LIVE.replace('f:replicas', 'replicas'), APPLIED, /managedFields/],
];

for (const [name, live, applied, cause] of MISTAKES) {
  test(`${name}: the cause is named, at its line`, async ({ explorer }) => {
    await explorer.start();
    await explorer.pasteInto('Live', live);
    await explorer.pasteInto('Applied', applied);
    await expect(explorer.verdict).toContainText('No prediction');
    await expect(await explorer.tab('Findings')).toContainText(cause);
    await (await explorer.tab('Findings'))
      .getByRole('button', { name: /, line \d+$/ })
      .first()
      .click();
    await expect(explorer.page.locator('.underline').first()).toBeInViewport();
  });
}

test('Windows line ends and a byte order mark change nothing, and survive typing', async ({ explorer, page }) => {
  await explorer.start();
  await explorer.openText('live.yaml', `\uFEFF${LIVE.replaceAll('\n', '\r\n')}`);
  await expect(explorer.verdict).toContainText(/own/);
  await explorer.openText('next.yaml', `\uFEFF${APPLIED.replaceAll('\n', '\r\n')}`);
  await expect(explorer.verdict).toContainText('3 conflicts');
  await expect(explorer.row('Live', 167)).toContainText('kube-controller-manager/scale');
  await explorer.goToEndOf('Applied', 'replicas: 2');
  await page.keyboard.type('0');
  await expect(explorer.verdict).toContainText('4 → 20');
});

test('a file that cannot be read is refused with its cause, and the work stays', async ({ explorer }) => {
  await explorer.openRelease();
  await explorer.openText('wide.yaml', Buffer.from(`\uFEFF${APPLIED}`, 'utf16le'));
  await expect(explorer.notice).toContainText(/wide\.yaml.*UTF-8/);
  const huge = test.info().outputPath('huge.yaml');
  writeFileSync(huge, Buffer.alloc(32 * 1024 * 1024 + 1, 'a'));
  await explorer.page.getByLabel('Open files').setInputFiles(huge);
  await expect(explorer.notice).toContainText('32 MiB');
  await expect(explorer.verdict).toContainText('3 conflicts');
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
