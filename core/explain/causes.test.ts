import { expect, test } from 'vitest';
import { runScenario } from '../scenario/run.ts';
import { causeIn } from './explain.fixture.ts';
import { explainScenario } from './explain-scenario.ts';

const explain = (scenario) => explainScenario(scenario).steps.at(-1);
const explainCause = (...where) => explain(causeIn(...where)[0]);
const resultOf = ({ scenario }) => runScenario(scenario).steps.at(-1).object;
const find = (list, code) => list.find((item) => item.code === code);

test('leaving the rules of a NetworkPolicy would delete them, so forcing a mere default is recommended', () => {
  const { verdict, remedies } = explainCause('leaving-deletes-the-rules');
  expect(verdict.sentence).toContain('Forcing it changes nothing');
  expect(remedies[0]).toMatchObject({ code: 'force', recommended: expect.stringContaining('changes nothing') });
  for (const remedy of remedies) expect(resultOf(remedy).spec.ingress).toHaveLength(1);
});

test('only what the other writer added joins your arguments, and Helm is left to deploy it', () => {
  const [first] = explainCause('their-items-hold-an-old-flag').remedies;
  expect(resultOf(first).spec.template.spec.containers[0].args).toEqual([
    '--v=2',
    '--solver-image=registry.example.com/solver:2.0',
    '--nameservers=192.0.2.53',
  ]);
  expect(first.edit).toContain('+ - --nameservers=192.0.2.53');
  expect([first.command, first.next]).toEqual([
    undefined,
    expect.stringMatching(/^helm upgrade issuer .*--force-conflicts/),
  ]);
});

test('a selector that AKS amends is written as it is live, since leaving it out would match every namespace', () => {
  const { conflicts, remedies } = explainCause('platform-rewrites-selector');
  expect(conflicts[0].story).toMatch(/AKS.*will write again/);
  expect(remedies[0].code).toBe('share');
  expect(find(remedies, 'leave').sideEffects.join()).toMatch(/fresh install.*matches everything/);
});

test('a list that differs only by empty values stays in the chart', () => {
  const { findings, remedies } = explainCause('operator-adds-empty-values');
  expect(find(findings, 'equal-values').title).toBe('`nodeSets` conflicts only by empty values');
  expect(remedies.map(({ code }) => code)).toEqual(['share', 'force', 'leave']);
});

test('of two copies, the empty one goes and the Secret reference stays', () => {
  const { remedies } = explainCause('empty-copy-shadows-secret');
  expect(remedies).toMatchObject([
    { title: expect.stringMatching(/last copy.*secretKeyRef/), accepted: true },
    { title: 'Keep the first copy, which is empty' },
  ]);
  const fixed = explainCause('empty-copy-shadows-secret', ['live.yaml', 'applied-fixed.yaml'], {
    op: 'helm-upgrade-server-side',
  });
  expect(fixed.verdict.kind).toBe('ok');
});

test('the lines that forcing removes are shown, and the recommended fix keeps them', () => {
  const { conflicts, remedies } = explainCause('long-value-hides-loss');
  expect(conflicts[0].lost).toContain('  rolearn: arn:example:iam::000000000000:role/workers');
  expect(find(remedies, 'force').sideEffects.join()).toContain('role/workers');
  expect(resultOf(remedies[0]).data).toEqual({
    mapRoles: expect.stringMatching(/role\/admins.*role\/workers/s),
    mapUsers: expect.stringContaining('user/ci'),
  });
});

test('forcing an older CRD would remove a field from its schema, so it is not recommended', () => {
  const { verdict, findings, remedies } = causeIn('two-nameless-errors')
    .map(explain)
    .find(({ conflicts }) => conflicts.length === 2);
  expect(verdict.sentence).toContain('Forcing would delete `properties.retries`');
  expect(find(findings, 'pasted-error-agrees')).toBeDefined();
  expect(JSON.stringify(resultOf(remedies[0]).spec)).toContain('retries');
});

test('a version that is still stored refuses even force, until the list is patched', () => {
  const { verdict, remedies } = explainCause('stored-version-dropped');
  expect(verdict.sentence).toMatch(/belong to `cluster-addons`. Even with force.*`status.storedVersions`/);
  expect(remedies[0]).toMatchObject({ code: 'patch-stored-versions', accepted: true });
  expect(resultOf(remedies[0]).status.storedVersions).toEqual(['v1']);
});

test("a default of a new version is solved by one patch of every owner's API version", () => {
  const { findings, remedies } = explainCause('default-of-a-new-version');
  expect(findings[0]).toMatchObject({ code: 'old-version', detail: expect.stringContaining('`policy` is a default') });
  const { managedFields } = runScenario(remedies[0].scenario).steps.at(-1);
  expect(managedFields.map(({ apiVersion }) => apiVersion)).toEqual(Array(2).fill('mesh.example.com/v1beta3'));
  const withoutCrd = explainCause('default-of-a-new-version', ['live.yaml', 'applied.yaml']);
  expect(find(withoutCrd.findings, 'conversion-webhook')).toBeUndefined();
});

test('a manual edit that survives is in the verdict', () => {
  const { verdict, findings } = explainCause('manual-edit-survives');
  expect(verdict.sentence).toContain('`suspend: true`, set by `kubectl-patch`, stays');
  expect(resultOf(findings[0].remedies[0]).spec.suspend).toBe(false);
});

test("a chart's lookup is the likely cause of server metadata, and an error that contradicts is no pass", () => {
  expect(explainCause('chart-looks-up-secret').findings[0].detail).toContain('`lookup`');
  const offline = explainCause('chart-looks-up-secret', ['live.yaml', 'applied-offline.yaml', 'error.txt']);
  expect(offline.verdict.kind).toBe('unknown');
});
