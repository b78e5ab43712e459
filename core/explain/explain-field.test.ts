import { describe, expect, test } from 'vitest';
import { fieldPath } from '../fieldpath/path.ts';
import { problem, release } from './explain.fixture.ts';
import { explainField } from './explain-field.ts';
import { analyse } from './facts/analyse.ts';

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

test('an edit reruns only the steps from it on, and another version reruns all', () => {
  const scenario = problem('autoscaler-owns-replicas');
  const before = analyse(scenario);
  const steps = scenario.steps.with(2, { ...scenario.steps[2], force: true });
  const kept = (changed) => analyse(changed, before).traces.map((trace, index) => trace === before.traces[index]);
  expect(kept({ ...scenario, steps }).slice(0, 3)).toEqual([true, true, false]);
  expect(kept({ ...scenario, cluster: { version: '1.31' } })).not.toContain(true);
});
