import { applyPatch } from 'diff';
import { describe, expect, test } from 'vitest';
import { analyseSteps, problem, release, secret } from '../explain/explain.fixture.ts';
import { analyse } from '../explain/facts/analyse.ts';
import { applyJsonPatch } from '../patch/apply-json-patch.ts';
import { input } from '../release/inputs.fixture.ts';
import { apply } from '../scenario/story.fixture.ts';
import { maskScenario } from '../share/mask-scenario.ts';
import { readValue } from '../text/read-value.ts';
import { completionsAt } from './completions.ts';
import { layOut } from './lay-out.ts';
import { handoversIn, ownedManifest, ownersOverTime } from './owners-view.ts';
import { patchesOf, storedText } from './patch-view.ts';
import { typedMarks } from './typed-marks.ts';

const analysis = analyse(release());
const idOf = (manager) => layOut(analysis, 1).owners.find((owner) => owner.manager === manager).id;

describe('owners', () => {
  test('gain and lose fields in a step', () => {
    const handovers = handoversIn(analysis, 1);
    const of = (manager) => handovers.find(({ ownerId }) => ownerId === idOf(manager));
    expect(handovers).toHaveLength(4);
    expect(of('helm').gained.map(({ title }) => title)).toContain('.spec.replicas');
    expect(of('helm').lost.map(({ title }) => title.includes('DEBUG_TOOLBAR'))).toEqual([true, true, true]);
    expect(of('kubectl-set')).toMatchObject({ gained: [], lost: [{ title: expect.stringContaining('.image') }] });
  });

  test('keep what they own now when a step is refused, and own the manifest when it is forced', () => {
    const refused = ownedManifest(analysis, 1, idOf('helm'));
    expect([refused.when, readValue(refused.manifest.text).spec.replicas]).toEqual(['now', undefined]);
    const forced = ownedManifest(analyse(release({ force: true })), 1, idOf('helm'));
    expect(readValue(forced.manifest.text)).toMatchObject(readValue(release().steps[0].body));
    expect(forced.manifest.text).not.toMatch(/proxy|dnsPolicy|status/);
  });

  test('are followed over time, with the fields that changed hands first', () => {
    const { owners, rows } = ownersOverTime(analyse(problem('autoscaler-owns-replicas')));
    const cells = rows[0].cells.map(
      (cell) => cell.owners.map((owner) => owners[owner].label) + (cell.refused ? '!' : ''),
    );
    expect(rows[0].names).toBe('`replicas`');
    expect(cells.slice(0, 4)).toEqual([
      '',
      'deployer',
      'kube-controller-manager/scale',
      'kube-controller-manager/scale!',
    ]);
  });
});

describe('patches', () => {
  const forced = readValue(input('merged-when-forced.yaml').text);

  test("lead from the live object to the server's forced result", () => {
    const { jsonPatch, command } = patchesOf(analysis, 1);
    expect(applyJsonPatch(readValue(release().live), readValue(jsonPatch.text)).spec).toEqual(forced.spec);
    expect(jsonPatch.text).not.toMatch(/generation|managedFields/);
    expect(command.text).toMatch(/^kubectl patch --type=json .*--namespace=shop .* Deployment.v1.apps\/storefront$/);
  });

  test.each(['live-deployment.yaml', 'live-deployment.json'])('give a diff that applies to the text of %s', (name) => {
    const live = input(name).text;
    const { unifiedDiff } = patchesOf(analyse(release({}, { live })), 1);
    expect(readValue(applyPatch(live, unifiedDiff)).spec).toEqual(forced.spec);
    expect(unifiedDiff).not.toMatch(/^[-+].*(managedFields|readinessProbe)/m);
  });

  test('are not given for a rejected step', () => {
    expect(patchesOf(analyse(problem('strategy-recreate')), 2)).toEqual({ none: expect.stringContaining('rejected') });
  });

  test('hold no masked value', () => {
    const { scenario } = maskScenario({
      version: 1,
      steps: ['YQ==', 'Yg=='].map((token) => apply('me', secret(`data: {token: ${token}}`))),
    });
    const masked = analyse(scenario);
    const { jsonPatch, command } = patchesOf(masked, 2);
    const { manifest } = ownedManifest(masked, 2, '{"manager":"me","operation":"Apply"}');
    for (const exported of [jsonPatch, command, storedText(masked, 2, 'merged'), manifest])
      expect(exported).toEqual({ withheld: expect.stringContaining('masked') });
  });
});

test('the text as typed has its conflicts marked on their own lines', () => {
  const text = release().steps[0].body;
  const lines = typedMarks(analysis, 1, 'applied', text).flatMap(({ line, conflict }) => (conflict ? line : []));
  expect(lines.sort((left, right) => left - right).map((line) => text.split('\n')[line].trim())).toEqual([
    'replicas: 2',
    'image: registry.example.com/storefront:2.5.0',
    '- name: REGION',
    'value: north',
  ]);
});

test.each([
  ['replicas: 2', 'replicas:2', 'space must follow'],
  ['name: LOG_LEVEL\n              value: info', 'value: info', 'name'],
  ['name: app\n          image: registry.example.com/storefront:2.5.0', 'name: side', 'image'],
])('with %j typed as %j, that line is marked', (right, wrong, words) => {
  const body = release().steps[0].body.replace(right, wrong);
  const marks = typedMarks(analyse(release({ body, force: true })), 1, 'applied', body).filter(
    ({ mistake }) => mistake,
  );
  expect(marks.map(({ line, mistake }) => [body.split('\n')[line], mistake.text])).toEqual([
    [expect.stringContaining(wrong), expect.stringContaining(words)],
  ]);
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
