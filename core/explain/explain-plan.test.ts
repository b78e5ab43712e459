import { expect, test } from 'vitest';
import { intake } from '../index.ts';
import { apply, step } from '../scenario/story.fixture.ts';
import { printYaml } from '../text/print-yaml.ts';
import { configMap, deployment, PROBLEMS } from './explain.fixture.ts';
import { explainObject, explainPlan } from './explain-plan.ts';
import { analyse } from './facts/analyse.ts';
import { recommendedRemedy, remediesFor } from './remedies/remedies-for.ts';
import { remediesForPlan } from './remedies/remedies-for-plan.ts';

const named = (name, object, labels = {}) => ({ ...object, metadata: { name, labels } });
const planned = (...steps) => intake([{ name: 's.yaml', text: printYaml({ version: 1, steps }) }]).objects[0];
const helm = (body) =>
  step('helm-upgrade-server-side')('helm', body, { partOf: { name: 'shop', namespace: 'default' } });
const change = (name, before, after) => planned(helm(named(name, before)), helm(named(name, after)));
const hotfixed = (name) =>
  planned(
    helm(named(name, deployment({}))),
    step('strategic-patch')('kubectl-set', 'spec: {template: {spec: {containers: [{name: app, image: hotfix}]}}}'),
    helm(named(name, deployment({ image: 'app:2.0' }))),
  );
const chart = (version) => helm(named('relabelled', configMap(''), { 'helm.sh/chart': `shop-${version}` }));
const autoscaled = planned(
  helm(named('autoscaled', deployment({ spec: 'replicas: 2' }))),
  step('merge-patch')('keda', 'spec: {replicas: 5}', { subresource: 'scale' }),
  helm(named('autoscaled', deployment({ spec: 'replicas: 2' }))),
);

const OBJECTS = [
  change('same', configMap(''), configMap('')),
  planned(chart(1), chart(2)),
  change('one', deployment({}), deployment({ image: 'app:2.0' })),
  change('two', deployment({}), deployment({ image: 'app:3.0' })),
  change('shrunk', deployment({ spec: 'replicas: 6' }), deployment({ spec: 'replicas: 1' })),
  { ...planned(apply('helm', configMap(''))), fate: 'deleted', why: 'It has left the chart.' },
  hotfixed('a'),
  hotfixed('b'),
  autoscaled,
];

test('a plan is counted, ranked by harm, and like news is grouped', () => {
  const { verdict, groups } = explainPlan(OBJECTS.map((object) => explainObject(object)));
  expect(verdict).toEqual({
    kind: 'conflict',
    harm: 'refused',
    sentence:
      '9 objects: 3 refused, 1 deleted, 3 changed, 1 with only new version labels, 1 unchanged. 2 with a warning.',
  });
  expect(groups.map(({ harm, objects }) => [harm, ...objects].join(' '))).toEqual([
    'refused 6 7',
    'refused 8',
    'harmful 5',
    'harmful 4',
    'changed 2 3',
    'relabelled 1',
    'none 0',
  ]);
});

test('an ignored warning does no harm', () => {
  const { verdict, warnings } = explainObject(OBJECTS[4], undefined, { ignores: (code) => code === 'scaled-down' });
  expect([verdict.harm, warnings]).toEqual(['changed', []]);
});

test('a release gets one fix for each cause, and one command of its tool', () => {
  const { fixes, next } = remediesForPlan(OBJECTS.map(({ scenario }) => analyse(scenario)));
  expect(fixes.map(({ title, objects, edit, command }) => [title, objects.length, edit, command])).toEqual([
    ['Force', 2, undefined, undefined],
    ['Leave it to its owner', 1, '# Deployment default/autoscaled\n@@ .spec\n- replicas: 2', undefined],
  ]);
  expect(next).toMatch(/^helm upgrade shop CHART .*--force-conflicts/);
});

test('the search for the best remedy alone finds the first of all', () => {
  for (const { scenario } of PROBLEMS) {
    const analysis = analyse(scenario);
    for (const number of analysis.traces.keys()) {
      const [first, ...others] = remediesFor(analysis, number + 1, 'all').remedies;
      expect(recommendedRemedy(analysis, number + 1).remedy?.title).toBe(first?.title);
      expect(others.filter(({ recommended, title }) => recommended || title === first.title)).toEqual([]);
    }
  }
});

test('a hook is no news, whether or not its last run is still there', () => {
  const hook = helm({ ...configMap(''), metadata: { name: 'hook', annotations: { 'helm.sh/hook': 'pre-upgrade' } } });
  const news = [planned(hook), planned(hook, hook)].map((object) => explainObject(object));
  expect(explainPlan(news).groups).toMatchObject([{ fate: 'recreated', harm: 'none', objects: [0, 1] }]);
});

test('an object that was not read has no prediction, unless that is ignored', () => {
  const unread = { ...OBJECTS[0], fate: 'missing', why: 'It may not be read.' };
  const fates = [undefined, (code) => code === 'unread'].map(
    (ignores) => explainObject(unread, undefined, { ignores }).fate,
  );
  expect(fates).toEqual(['unknown', 'skipped']);
});

test('all that force settles is one fix, whoever the owners are', () => {
  const edited = (manager) =>
    planned(
      apply('me', configMap('data: {a: a}')),
      step('merge-patch')(manager, 'data: {a: b}'),
      apply('me', configMap('data: {a: c}')),
    );
  const { fixes } = remediesForPlan(['kubectl-edit', 'k9s'].map((manager) => analyse(edited(manager).scenario)));
  expect(fixes).toMatchObject([{ title: 'Force', cause: 'Conflicts with `k9s` and `kubectl-edit`' }]);
});
