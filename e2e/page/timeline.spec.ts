import { expect, input, THREE_CONFLICTS, test } from './explorer.ts';

async function addStep(explorer, op) {
  const selected = explorer.steps.and(explorer.page.locator('[aria-current="step"]'));
  const before = (await selected.count()) > 0 ? Number.parseInt(await selected.innerText(), 10) : 1;
  await explorer.addStep(op);
  await expect(selected).toHaveText(new RegExp(`^${before + 1} `));
}

test('a step of every op can be added, and works as it comes', async ({ explorer }) => {
  await explorer.visit('#example=first-apply');
  await explorer.steps.last().click();
  const ops = [
    'Merge patch',
    'Strategic merge patch',
    'JSON Patch',
    'Update (PUT)',
    'Server-side apply',
    'kubectl apply (client side)',
    'kubectl apply --server-side',
  ];
  for (const op of ops) {
    await addStep(explorer, op);
    await expect(explorer.steps.last()).toContainText('applies');
  }
  await addStep(explorer, 'Create (POST)');
  await expect(explorer.verdict).toContainText(/exists/);
});

test('steps are edited, reordered and deleted, and undo and redo cover all of it', async ({ explorer, page }) => {
  await explorer.openPair();
  await addStep(explorer, 'Merge patch');
  await explorer.pasteInto('Applied', 'spec:\n  replicas: 2\n');
  await expect(explorer.verdict).toContainText(/Accepted.*4 → 2/);
  await explorer.manager.fill('operator');
  await explorer.button('More').click();
  await page.getByLabel('Subresource').selectOption('scale');
  await explorer.button('Move earlier').click();
  await expect(explorer.steps).toHaveText(['Start', /operator merge patch \/scale applies/, /helm/]);
  await explorer.steps.last().click();
  await expect(explorer.verdict).toContainText('Refused: image and env[REGION]');

  await explorer.steps.last().dragTo(explorer.steps.nth(1));
  await expect(explorer.verdict).toContainText(THREE_CONFLICTS);
  await explorer.choose('Delete step 1');
  await expect(explorer.steps).toHaveCount(0);
  await expect(explorer.manager).toHaveValue('operator');

  await explorer.button('Undo').click();
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(explorer.verdict).toContainText('Refused: image and env[REGION]');
  await page.keyboard.press('ControlOrMeta+Shift+Z');
  await expect(explorer.verdict).toContainText(THREE_CONFLICTS);
});

test('undo in the editor takes back typing and other edits, in order', async ({ explorer, page }) => {
  await explorer.openPair();
  await explorer.force.check();
  await explorer.goToEndOf('Applied', 'replicas: 2');
  await page.keyboard.type('0');
  await expect(explorer.verdict).toContainText('4 → 20');
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(explorer.force).toBeChecked();
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(explorer.force).not.toBeChecked();
  expect(await explorer.textOf('Applied')).toBe(input('applied-deployment.yaml'));
});

test('a change of schema is a step', async ({ explorer }) => {
  await explorer.visit('#example=custom-resource');
  await explorer.steps.first().click();
  await addStep(explorer, 'Change the schema');
  const text = explorer.dialog.getByLabel('Schema YAML');
  await expect(text).toHaveValue(/CustomResourceDefinition/);
  const crd = await text.inputValue();
  await text.fill('kind: Other');
  await explorer.button('Save').click();
  await expect(explorer.dialog.getByRole('alert')).toContainText('not a CustomResourceDefinition');
  await text.fill(crd.replace('x-kubernetes-list-type: map', 'x-kubernetes-list-type: atomic'));
  await explorer.button('Save').click();
  await expect(explorer.dialog).toBeHidden();
  await explorer.button('Edit the new schema').click();
  await expect(text).toHaveValue(/list-type: atomic/);
});

test('an update after a patch is accepted, as an edit with kubectl is', async ({ explorer }) => {
  await explorer.visit();
  await explorer.openFiles('live-deployment.yaml');
  await expect(explorer.verdict).toContainText('own fields');
  await explorer.addStep('Merge patch');
  await expect(explorer.verdict).toContainText('labels.example');
  await addStep(explorer, 'Update (PUT)');
  await expect(explorer.verdict).toContainText('Accepted');
});

test('two string maps make a step', async ({ explorer }) => {
  await explorer.openPair();
  await explorer.addStep('Patch labels or annotations…');
  await explorer.dialog.getByLabel('New keys').pressSequentially('example.com/team: shop');
  await expect(explorer.dialog).toContainText(/example.com~1team\s+value: shop/);
  await explorer.button('Add as a step').click();
  await expect(explorer.line('Merged', 'example.com/team: shop')).toContainText('Terraform');
});
