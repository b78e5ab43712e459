import { describe, expect, test } from 'vitest';
import { analyseSteps, configMap, problem, release, secret } from '../explain/explain.fixture.ts';
import { explainField } from '../explain/explain-field.ts';
import { analyse } from '../explain/facts/analyse.ts';
import { fieldPath } from '../fieldpath/path.ts';
import { applyJsonPatch } from '../patch/apply-json-patch.ts';
import { input } from '../release/inputs.fixture.ts';
import { apply } from '../scenario/story.fixture.ts';
import { markdownReport } from '../share/markdown-report.ts';
import { maskScenario } from '../share/mask-scenario.ts';
import { readValue } from '../text/read-value.ts';
import { completionsAt } from './completions.ts';
import { ownedManifest, ownersDifference } from './owners-view.ts';
import { patchesOf } from './patch-view.ts';

const analysis = analyse(release());
const APP = [...fieldPath('spec', 'template', 'spec', 'containers'), 'k:{"name":"app"}'];

describe('a field', () => {
  test.each([
    [fieldPath('spec', 'replicas'), /single value/, /refused.*\/scale.*from `4` to `2`/],
    [[...APP, 'f:env', 'k:{"name":"DEBUG_TOOLBAR"}', 'f:value'], /name="DEBUG_TOOLBAR"/, /kept by `mesh-injector`/],
    [[...APP, 'f:env', 'k:{"name":"REGION"}', 'f:value'], /more than once/, /collapse the 2 copies/],
    [[...APP, 'f:env'], /matched by `name`/, /1 change/],
    [[...APP, 'f:args', 'i:1'], /atomic/, /same value, and `helm` owns it/],
    [[...APP, 'f:name'], /single value/, /shares it with `mesh-injector`/],
    [[...APP, 'f:imagePullPolicy'], /single value/, /server's default/],
    [fieldPath('metadata', 'uid'), /single value/, /never conflicts/],
  ])('%j says how it merges, and why it ends as it does', (path, merges, reason) => {
    expect(explainField(analysis, 1, path)).toMatchObject({
      merges: expect.stringMatching(merges),
      reason: expect.stringMatching(reason),
    });
  });

  test('tells a default from what was applied', () => {
    const created = analyse(problem('quantity-spelling'));
    expect(explainField(created, 1, fieldPath('spec', 'revisionHistoryLimit')).reason).toBe(
      'Nothing sets it, so the server fills in `10`.',
    );
    expect(explainField(created, 1, [...APP, 'f:image']).reason).toMatch('by `bootstrap`, which now owns it');
  });

  test('has a history', () => {
    expect(
      explainField(analyse(problem('autoscaler-owns-replicas')), 4, fieldPath('spec', 'replicas')).history.map(
        ({ sentence }) => sentence,
      ),
    ).toEqual([
      'Added as `2` in a write by `deployer`. Now owned by `deployer`.',
      'Changed from `2` to `6` in a write by `kube-controller-manager`. Now owned by `kube-controller-manager/scale`. No longer owned by `deployer`.',
      '`deployer` is refused, in a conflict with `kube-controller-manager/scale`.',
    ]);
  });
});

describe('the Owners view', () => {
  const changes = ownersDifference(analysis, 1);

  test('shows what each manager gains and loses', () => {
    expect(changes.map(({ owner }) => owner.label)).toEqual([
      'helm',
      'kube-controller-manager/scale',
      'kubectl-set',
      'kubectl-patch',
    ]);
    expect(changes[0].gained.map(({ title }) => title)).toContain('.spec.replicas');
    expect(changes[0].lost.map(({ title }) => title.includes('DEBUG_TOOLBAR'))).toEqual([true, true, true]);
    expect(changes[1]).toMatchObject({ gained: [], lost: [{ title: '.spec.replicas' }] });
  });

  test('gives back the manifest that a manager applied', () => {
    const sent = readValue(release().steps[0].body);
    expect(readValue(ownedManifest(analysis, 1, changes[0].owner.id).text)).toMatchObject(sent);
    expect(ownedManifest(analysis, 1, changes[0].owner.id).text).not.toMatch(/proxy|dnsPolicy|status/);
  });
});

describe('the Patch view', () => {
  test("leads from the live object to the server's forced result", () => {
    const { jsonPatch, command, unifiedDiff } = patchesOf(analysis, 1);
    const patched = applyJsonPatch(readValue(release().live), readValue(jsonPatch.text));
    expect(patched.spec).toEqual(readValue(input('merged-when-forced.yaml').text).spec);
    expect(jsonPatch.text).not.toMatch(/generation|managedFields/);
    expect(command.text).toMatch(/^kubectl patch --type=json .*--namespace=shop .* Deployment.v1.apps\/storefront$/);
    expect(unifiedDiff).toContain('-  replicas: 4\n+  replicas: 2\n');
  });

  test('exports nothing that holds a masked value', () => {
    const { scenario } = maskScenario({
      version: 1,
      steps: ['YQ==', 'Yg=='].map((token) => apply('me', secret(`data: {token: ${token}}`))),
    });
    const masked = analyse(scenario);
    const { jsonPatch, command, result } = patchesOf(masked, 2);
    for (const exported of [
      jsonPatch,
      command,
      result,
      ownedManifest(masked, 2, '{"manager":"me","operation":"Apply"}'),
    ])
      expect(exported).toEqual({ withheld: expect.stringContaining('masked') });
  });
});

describe('completions', () => {
  const head = 'apiVersion: apps/v1\nkind: Deployment\nspec:\n';
  const names = (text) =>
    completionsAt(
      analyseSteps([apply('me', {})]),
      1,
      head + text.replace('|', ''),
      head.length + text.indexOf('|'),
    ).map(({ name }) => name);

  test('offer the fields of the map at the cursor, less those that it has', () => {
    expect(names('  paused: true\n  rep|\n  selector: {\n')).toEqual([
      'minReadySeconds',
      'progressDeadlineSeconds',
      'replicas',
      'revisionHistoryLimit',
      'strategy',
      'template',
    ]);
  });

  test.each([
    '  template:\n    spec:\n      containers:\n      - name: a\n        env:\n        - name: b\n          value: c\n        - |',
    '  template:\n    spec:\n      containers:\n        - image: a\n        - env:\n            # note\n            - na|',
  ])('follow list items', (text) => {
    expect(names(text).sort()).toEqual(['name', 'value', 'valueFrom']);
  });

  test('offer nothing within a value', () => {
    expect(names('  replicas: |')).toEqual([]);
  });
});

describe('the Markdown report', () => {
  test('has the verdict, conflicts, remedies and link', () => {
    const report = markdownReport(release(), 1, 'https://example.com/#v1.abc');
    for (const part of [
      '**Refused: 3 conflicts',
      '| `.spec.replicas` | `kube-controller-manager/scale` | `4` | `2` |',
      '- Leave `replicas`, force the rest',
      '(<https://example.com/#v1.abc>)',
    ])
      expect(report).toContain(part);
  });

  test('holds no secret', () => {
    const steps = [apply('a', secret('data: {token: aHVudGVyMg==}')), apply('b', secret('data: {token: b3RoZXI=}'))];
    const report = markdownReport({ version: 1, steps }, 2);
    expect(report).toContain('.data.token');
    expect(report).not.toMatch(/aHVudGVyMg|b3RoZXI|hunter2/);
  });

  test("leaves a user's markup only inside code", () => {
    const hostile = '`<img src=x> [a](b) @team | ```';
    const steps = [apply(hostile, { ...configMap(''), data: { a: hostile } }), apply('b', configMap('data: {a: b}'))];
    const prose = markdownReport({ version: 1, steps }, 2)
      .replace(/^(`{3,})text\n[\s\S]*?\n\1$/m, '')
      .replace(/(?<![`\\])(`+)(?!`).*?(?<!`)\1(?!`)/g, '');
    expect(prose).toContain('Refused');
    expect(prose).not.toMatch(/<img|\]\(b\)|@team/);
  });
});
