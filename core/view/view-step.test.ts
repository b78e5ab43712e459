import { describe, expect, test } from 'vitest';
import { analyseSteps, configMap, marksOn, object, problem, release } from '../explain/explain.fixture.ts';
import { analyse } from '../explain/facts/analyse.ts';
import { verdictsOf } from '../explain/verdict.ts';
import { input } from '../release/inputs.fixture.ts';
import { apply, update } from '../scenario/story.fixture.ts';
import { viewStep } from './view-step.ts';

const view = (scenario, step = 1) => viewStep(analyse(scenario), step);
const codes = ({ findings }) => findings.map(({ code }) => code);

describe('the failed release', () => {
  const failed = view(release());

  test('has the verdict, and the conflicts of the real error', () => {
    expect(failed.verdict).toEqual({
      kind: 'conflict',
      sentence: 'Refused: 3 conflicts with 3 managers. Forcing would scale 4 → 2 and restart the pods.',
    });
    expect(input('error-kubectl.txt').text).toContain(failed.serverMessage);
    expect(failed.conflicts[0]).toMatchObject({ path: '.spec.replicas', live: '4', yours: '2' });
    expect(failed.mergedShows).toBe('forced');
  });

  test('marks the text as it was typed', () => {
    expect(failed.panes.live.text).toBe(release().live);
    expect(failed.panes.applied.text).toBe(release().steps[0].body);
    expect(marksOn(failed, 'applied', 'replicas')).toEqual([
      { conflict: true, owners: ['kube-controller-manager/scale'] },
    ]);
    expect(marksOn(failed, 'live', 'DEBUG_TOOLBAR')).toEqual([{ owners: ['helm', 'mesh-injector'] }]);
    expect(marksOn(failed, 'live', '--port=8080')).toEqual([{ owners: ['helm'] }]);
    expect(marksOn(failed, 'live', 'dnsPolicy')).toEqual([{ owners: [] }]);
    expect(marksOn(failed, 'live', 'uid:')).toEqual([{}]);
  });

  test('marks duplicates as a group, and shows the copy that goes where it stood', () => {
    expect(marksOn(failed, 'live', 'REGION').map(({ duplicate }) => duplicate)).toEqual(
      [1, 2].map((position) => ({ key: 'name="REGION"', position, count: 2, first: true })),
    );
    expect(marksOn(failed, 'merged', 'REGION')).toMatchObject([{ note: 'replaces 2 copies' }, { change: 'removed' }]);
  });

  test('says in Merged what changes, what stays, and what is a default', () => {
    expect(marksOn(failed, 'merged', 'replicas: 2')[0]).toMatchObject({
      change: 'changed',
      was: '4',
      owners: ['helm'],
    });
    expect(marksOn(failed, 'merged', 'DEBUG_TOOLBAR')).toEqual([
      { owners: ['mesh-injector'], note: 'kept by mesh-injector' },
    ]);
    expect(marksOn(failed, 'merged', 'maxSurge')).toEqual([{ owners: [], note: 'default' }]);
    expect(marksOn(failed, 'merged', 'generation')).toEqual([{}]);
  });

  test('gives a field one number in all panes', () => {
    const numbers = Object.values(failed.panes).map(
      ({ text, lineFields }) => lineFields[text.split('\n').findIndex((line) => /^ {2}replicas/.test(line))],
    );
    expect(numbers).toEqual(Array(3).fill(failed.conflicts[0].field));
  });

  test('reads the same from JSON', () => {
    const fromJson = view(release({}, { live: input('live-deployment.json').text }));
    expect(fromJson.owners).toEqual(failed.owners);
    expect(marksOn(fromJson, 'live', '"REGION"').map(({ duplicate }) => duplicate.position)).toEqual([1, 2]);
  });

  test('is compared with a pasted error', () => {
    const error = input('error-helm.txt').text;
    const agreeing = view(release({}, { error }));
    expect(codes(agreeing)).toContain('pasted-error-agrees');
    expect(marksOn(agreeing, 'applied', 'image')[0].named).toBe(true);
    expect(
      view(release({ manager: 'other' }, { error })).findings.find(({ code }) => code === 'pasted-error-differs')
        .detail,
    ).toContain('version');
  });
});

describe('input that allows no prediction', () => {
  test('a live object without managedFields is not taken for one without conflicts', () => {
    const blind = view(release({}, { live: input('live-without-managed-fields.yaml').text }));
    expect([blind.verdict.kind, blind.mergedShows, codes(blind)]).toEqual([
      'unknown',
      'nothing',
      ['no-managed-fields'],
    ]);
    expect(blind.unowned.live).toBe(0);
  });

  test('half-typed text is flagged, with its line', () => {
    const broken = view(release({ body: 'kind: Deployment\nspec: [\n' }));
    expect(broken).toMatchObject({
      unreadable: true,
      verdict: { kind: 'unknown' },
      findings: [{ at: { pane: 'applied' } }],
    });
    expect(broken.panes.applied.text).toBe('kind: Deployment\nspec: [\n');
  });
});

test('a live object alone, or with a blank manifest, shows its owners', () => {
  const verdicts = verdictsOf(analyse(release({ body: '' })));
  expect(verdicts).toEqual(Array(2).fill({ kind: 'ownership', sentence: '7 managers own fields of this Deployment.' }));
});

test('a refusal shows the refused object, with its cause underlined', () => {
  const refused = view(problem('strategy-recreate'), 2);
  expect(refused.mergedShows).toBe('refused');
  expect(marksOn(refused, 'merged', 'rollingUpdate')[0]).toMatchObject({
    note: 'leftover',
    error: expect.stringContaining('Forbidden'),
  });
});

test('a manifest that repeats a key has both copies marked', () => {
  expect(
    marksOn(view(problem('duplicate-env'), 2), 'applied', 'BREW').map(({ duplicate, error }) => [
      duplicate.position,
      Boolean(error),
    ]),
  ).toEqual([
    [1, true],
    [2, true],
  ]);
});

test('a conflict in another API version is marked on the field that stands for it', () => {
  expect(marksOn(view(problem('conflict-in-another-version'), 2), 'applied', 'averageUtilization')).toEqual([
    { conflict: true, owners: ['installer'] },
  ]);
});

test('owners of one name are told apart, and keep their colours across steps', () => {
  const [first, second] = [1, 2].map((step) => view(problem('same-name-update-and-apply'), step).owners);
  expect(second.map(({ label }) => label)).toEqual(['helm (Update)', 'helm (Apply)']);
  expect(second[0].colour).toBe(first[0].colour);
});

test('a kind without its CRD is marked as inferred', () => {
  const widget = object('example.com/v1', 'Widget');
  const inferred = viewStep(
    analyseSteps([apply('a', widget('spec: {sizes: [1]}')), apply('a', widget('spec: {sizes: [2]}'))]),
    2,
  );
  expect(codes(inferred)).toContain('no-crd');
  expect(marksOn(inferred, 'merged', 'sizes')[0].uncertain).toMatch('No CRD');
});

test('a bare schema has owners, moves and removals too', () => {
  const schema = {
    root: 'root',
    types: [
      {
        name: 'root',
        map: {
          fields: [
            { name: 'set', type: { list: { elementType: { scalar: 'string' }, elementRelationship: 'associative' } } },
          ],
        },
      },
    ],
  };
  const moved = viewStep(
    analyseSteps([apply('a', 'set: [one, two, three, four]'), apply('a', 'set: [three, one, two]')], { schema }),
    2,
  );
  expect(moved.changes.map(({ path, kind }) => `${kind} ${path}`)).toEqual([
    'reordered .set[="three"]',
    'removed .set[="four"]',
  ]);
  expect(marksOn(moved, 'merged', 'one')).toEqual([{ owners: ['a'] }]);
});

test('odd keys are ordinary', () => {
  const steps = [
    apply('a', configMap('data: {__proto__: x, constructor: z}')),
    update('b', configMap('data: {__proto__: z}')),
  ];
  const odd = viewStep(analyseSteps(steps), 2);
  expect(marksOn(odd, 'merged', '__proto__')).toMatchObject([{ change: 'changed', was: 'x', owners: ['b'] }]);
  expect(marksOn(odd, 'merged', 'constructor')).toMatchObject([{ change: 'removed' }]);
});

test('an edit reruns only the steps from it on', () => {
  const scenario = problem('autoscaler-owns-replicas');
  const first = analyse(scenario);
  const edited = structuredClone(scenario);
  edited.steps[2].force = true;
  expect(analyse(edited, first).traces.map((trace, index) => trace === first.traces[index])).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

test('the lines of a JSON Patch lead to the field that it changes', () => {
  const patched = view(problem('json-patch-escaping'), 3);
  expect(patched.panes.applied.lineFields[0]).toBe(patched.changes[0].field);
});

test('a rejected result gives its applier none of the fields that nobody owns', () => {
  const body = { ...configMap('data: {a: b}'), metadata: { name: 'thing', labels: { 'not a key': 'x' } } };
  const rejected = viewStep(analyseSteps([apply('one', body)]), 1);
  expect(rejected.mergedShows).toBe('refused');
  expect(marksOn(rejected, 'merged', 'kind:')[0].owners).toBeUndefined();
  expect(rejected.owners[0].fieldCount.merged).toBe(2);
});
