import { readValue } from '../../core/text/read-value.ts';
import { example, expect, input, THREE_CONFLICTS, test } from './explorer.ts';

// Whole jobs, as a new user does them. Putting an example into a docs page is in element.spec.ts.

/** What `kubectl get` would print after a step of an example. */
async function liveAfter(explorer, name, step) {
  await explorer.visit(`#example=${name}`);
  await explorer.steps.nth(step - 1).click();
  const live = await explorer.copy('Copy Merged');
  await explorer.pasteYourOwn();
  return live;
}

test('job: fix the failed Helm release', async ({ explorer }) => {
  await explorer.start();
  await explorer.pasteInto('Live', input('live-deployment.yaml'));
  await explorer.pasteInto('Applied', input('applied-deployment.yaml'));
  await expect(explorer.verdict).toContainText(THREE_CONFLICTS);
  await expect(await explorer.tab('Fixes')).toContainText('helm upgrade');
  await explorer.recommended.click();
  await expect(explorer.verdict).toContainText(/Accepted.*DEBUG_TOOLBAR/);
  const { spec } = readValue(await explorer.copy('Copy Merged'));
  expect(spec.replicas).toBe(4);
  expect(spec.template.spec.containers[1].image).toMatch(/2\.5\.0$/);
  expect(await explorer.textOf('Applied')).toBe(input('applied-deployment.yaml').replace('  replicas: 2\n', ''));

  await explorer.page.keyboard.press('ControlOrMeta+Z');
  await expect(explorer.verdict).toContainText(THREE_CONFLICTS);
});

test('job: find out why a dropped field stays, and get rid of it', async ({ explorer }) => {
  await explorer.openPair();
  await explorer.force.check();
  await expect(explorer.verdict).toContainText('Accepted');
  await expect(explorer.pane('Merged')).toHaveAccessibleName(/what the server stores/);
  const line = explorer.line('Merged', 'name: DEBUG_TOOLBAR');
  await expect(line).toContainText('kept by mesh-injector');
  await line.click();
  await expect(explorer.story).toContainText(/DEBUG_TOOLBAR.*mesh-injector/);

  await explorer.tab('Findings');
  await explorer.fix('DEBUG_TOOLBAR', /Release it/);
  await expect(explorer.steps).toHaveCount(3);
  await explorer.steps.last().click();
  await expect(explorer.manager).toHaveValue('helm');
  expect(await explorer.copy('Copy Merged')).not.toContain('DEBUG_TOOLBAR');
});

test('job: move from client-side to server-side apply without loss', async ({ explorer }) => {
  await explorer.pasteInto('Live', await liveAfter(explorer, 'migration', 1));
  await explorer.pasteInto('Applied', readValue(example('migration')).steps[1].body);
  await expect(explorer.tool).toHaveValue('kubectl-apply-server-side');
  await expect(explorer.verdict).toContainText(/delete/);
  await expect(explorer.line('Live', 'logLevel: info')).toBeVisible();
  expect(await explorer.textOf('Merged')).not.toMatch(/^ {2}logLevel/m);

  await explorer.tab('Findings');
  await explorer.fix('deleted', /Keep them/);
  await expect(explorer.verdict).not.toContainText(/delete/);
  const { data, metadata } = readValue(await explorer.copy('Copy Merged'));
  expect(data).toEqual({ region: 'south', logLevel: 'info', retries: '3' });
  expect(metadata.managedFields.map(({ manager }) => manager)).not.toContain('kubectl-client-side-apply');
});

test('job: debug a custom resource without its CRD, and then with it', async ({ explorer }) => {
  const { crds, steps } = readValue(example('custom-resource'));
  await explorer.pasteInto('Live', await liveAfter(explorer, 'custom-resource', 2));
  await explorer.pasteInto('Applied', steps[2].body);
  await explorer.button('Known names').click();
  await explorer.page.locator('.popover').getByRole('button', { name: 'checkout' }).click();
  await expect(explorer.verdict).toContainText('Refused: hosts');
  const findings = await explorer.tab('Findings');
  await expect(findings).toContainText('CRD');

  await explorer.pasteInto('Applied', crds[0]);
  await expect(explorer.button('1 CRD')).toBeVisible();
  await expect(findings).not.toContainText('CRD');
  await explorer.tab('Fixes');
  await explorer.fix('hosts', /Share it/);
  await expect(explorer.verdict).toContainText('Accepted');
  expect(readValue(await explorer.copy('Copy Merged')).spec.hosts).toEqual(['shop.example.com']);
});
