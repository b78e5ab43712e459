import { expect, input, THREE_CONFLICTS, test } from './explorer.ts';

const TEMPLATE = input('helm-template.yaml');

function configMap(name, value, live = false) {
  const entry =
    '{manager: kubectl, operation: Apply, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {"f:data": {"f:key": {}}}}';
  const stored = live ? `  uid: ${name}\n  managedFields: [${entry}]\n` : '';
  return `---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n  namespace: shop\n${stored}data:\n  key: ${value}\n`;
}

test('a release opens on its worst news, and Back leads from an object to it', async ({ explorer, page }) => {
  await explorer.start();
  await explorer.pasteInto('Applied', TEMPLATE);
  await expect(explorer.verdict).toContainText('3 objects: 3 created');
  await expect(page.getByRole('main')).toContainText('Without them, each counts as new');
  await explorer.paste(input('live-list.yaml'));
  await expect(explorer.verdict).toContainText('1 refused');
  await expect(explorer.objects.first()).toHaveText('Deployment storefront');

  await explorer.openObject('Deployment');
  await expect(explorer.verdict).toContainText(THREE_CONFLICTS);
  expect(TEMPLATE).toContain(await explorer.textOf('Applied'));
  await page.reload();
  await expect(explorer.verdict).toContainText(THREE_CONFLICTS);
  await page.goBack();
  await expect(explorer.verdict).toContainText('1 refused');
  await explorer.force.check();
  await expect(explorer.verdict).not.toContainText('refused');
  await explorer.openObject('Service');
  await expect(explorer.force).toBeChecked();
});

test('a chart pasted into Live is still taken for the manifests', async ({ explorer }) => {
  await explorer.start();
  await explorer.pasteInto('Live', TEMPLATE);
  await expect(explorer.verdict).toContainText('3 created');
  await explorer.paste(input('live-list.yaml'));
  await expect(explorer.verdict).toContainText('1 refused');
});

test('the plan of fixes ends in the tool’s own command, and gets the release through', async ({ explorer, page }) => {
  await explorer.openRelease();
  await expect(page.getByRole('region', { name: 'Plan of fixes' })).toContainText('- replicas: 2');
  expect(await explorer.copy('Copy the next command')).toMatch(/^helm upgrade .*--force-conflicts/);
  await explorer.button('Try it here').click();
  await expect(explorer.verdict).not.toContainText('refused');
  await explorer.notice.getByRole('button', { name: 'Undo' }).click();
  await expect(explorer.verdict).toContainText('1 refused');
});

test('a step added to one object has its own manager, and hides no refusal', async ({ explorer }) => {
  await explorer.openRelease();
  await explorer.openObject('Deployment');
  await explorer.addStep('Merge patch');
  await expect(explorer.manager).toHaveValue('kubectl-patch');
  await explorer.manager.fill('operator');
  await explorer.button('All 4 objects').click();
  await expect(explorer.verdict).toContainText('1 refused');
  await explorer.openObject('Secret');
  await expect(explorer.manager).toHaveValue('helm');
});

test('a fix that is sent by another manager does not become the release’s', async ({ explorer }) => {
  await explorer.openRelease();
  await explorer.force.check();
  await expect(explorer.verdict).not.toContainText('refused');
  await explorer.openObject('Deployment');
  await explorer.tab('Findings');
  await explorer.fix('DEBUG_TOOLBAR', /Release it as mesh-injector/);
  await expect(explorer.steps).toHaveCount(3);
  await explorer.openText('live.yaml', input('live-list.yaml').replace('replicas: 4', 'replicas: 5'));
  await explorer.openObject('Secret');
  await expect(explorer.manager).toHaveValue('helm');
});

test('an object whose live copy cannot be read is neither shown nor shared as a create', async ({ explorer }) => {
  await explorer.start();
  await explorer.openFiles('helm-template.yaml');
  await explorer.openText('live.yaml', 'kind: Service\nmetadata:\n  uid: a\n  managedFields: [\n');
  await explorer.button('All 4 objects').click();
  await explorer.openObject('Deployment');
  await expect(explorer.verdict).toContainText('No prediction');
  await expect(explorer.pane('Merged')).toHaveAccessibleName(/if it is new/);
  await explorer.button('Share').click();
  await expect(explorer.dialog).toContainText('cannot be shared without its live object');
  await expect(explorer.button('Copy link')).toHaveCount(0);
});

test('the previous manifests tell what is deleted', async ({ explorer }) => {
  await explorer.openRelease();
  await explorer.button('Add them').click();
  await explorer.dialog.getByLabel('Previous manifests').fill(TEMPLATE + configMap('retired', 'a'));
  await explorer.button('Add').click();
  await expect(explorer.verdict).toContainText('1 deleted');
  await explorer.openObject('retired');
  await expect(explorer.verdict).toContainText('Deleted');
});

test('in a large release the unchanged objects fold, and filters find any of them', async ({ explorer, page }) => {
  const names = Array.from({ length: 70 }, (_, index) => `monitoring-stack-with-a-rather-long-name-dashboard-${index}`);
  await explorer.start();
  await explorer.openText('live.yaml', names.map((name) => configMap(name, 'a', true)).join(''));
  await explorer.openText('next.yaml', names.map((name, index) => configMap(name, index === 41 ? 'b' : 'a')).join(''));
  await expect(explorer.verdict).toContainText('70 objects: 1 changed, 69 unchanged');
  await expect(explorer.objects.locator('b')).toHaveText(['41']);

  await page.getByLabel('Filter by name').pressSequentially('board-6');
  await expect(explorer.objects).toHaveCount(11);
  await explorer.openObject('dashboard-69');
  await explorer.button('All 70 objects').click();
  await expect(explorer.objects).toHaveCount(11);
  await page.getByLabel('Filter by name').clear();
  await explorer.button('69 objects').click();
  await expect(explorer.objects).toHaveCount(70);
});

test('live objects alone are surveyed, and a cell leads to their panes', async ({ explorer, page }) => {
  await explorer.visit();
  await explorer.openText(
    'dump.yaml',
    `${input('live-list.yaml')}${configMap('one', 'a', true)}${configMap('two', 'a', true)}`,
  );
  await expect(explorer.verdict).toContainText('6 objects, 8 managers');
  await expect(page.locator('.group').first()).toContainText(/Manual edits.*kubectl-set/);

  await explorer.button(/^kubectl: .* 2 of 2 ConfigMap$/).click();
  await expect(explorer.objects).toHaveText(['ConfigMap one', 'ConfigMap two']);
  await page.getByLabel('Filter by kind').selectOption('Every kind');
  await page.getByLabel('Filter by manager').selectOption('helm');
  await expect(explorer.objects.filter({ hasText: 'ConfigMap' })).toHaveCount(0);
  await explorer.button(/^mesh-injector: /).click();
  await expect(explorer.line('Live', 'kind: Deployment')).toBeVisible();
});

test('a manager keeps its colour and shape from the survey to each object', async ({ explorer, page }) => {
  const owned = (name: string, ...managers: string[]) =>
    `---\napiVersion: v1\nkind: ConfigMap\ndata: {${managers.map((manager) => `${manager}: a`)}}\nmetadata:\n  name: ${name}\n  uid: ${name}\n  managedFields:\n${managers
      .map(
        (manager) =>
          `  - {manager: ${manager}, operation: Apply, apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {"f:data": {"f:${manager}": {}}}}\n`,
      )
      .join('')}`;
  const lookOfBeta = (within) =>
    within
      .locator('.owner', { hasText: 'beta' })
      .first()
      .locator('svg')
      .evaluate((svg) => svg.outerHTML);
  await explorer.start();
  await explorer.openText('live.yaml', owned('first', 'alpha', 'beta') + owned('second', 'beta'));
  const inSurvey = await lookOfBeta(page.getByRole('region', { name: 'Managers and kinds' }));
  for (const name of ['second', 'first']) {
    await explorer.openObject(name);
    await expect(explorer.pane('Live')).toContainText(`name: ${name}`);
    expect(await lookOfBeta(page.locator('.legend'))).toBe(inSurvey);
    await explorer.button('All 2 objects').click();
  }
});
