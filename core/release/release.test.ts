import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { WriteStep } from '../scenario/scenario.ts';
import { addInput, readRelease } from './add-input.ts';
import { textAt, withScenario, withSender, withSteps, withText } from './edit-release.ts';
import { configMap, crd, files, input } from './inputs.fixture.ts';
import { type PlannedObject, plan } from './plan.ts';
import { asTyped } from './read-object.ts';
import { BLANK_RELEASE, type Release, releaseOfScenarios } from './release.ts';

const [live, applied] = [input('live-deployment.yaml').text, input('applied-deployment.yaml').text];
const [list, template] = [input('live-list.yaml').text, input('helm-template.yaml').text];
const WIDGET = 'apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: one}\n';
const PATCH: WriteStep = { op: 'merge-patch', manager: 'kubectl-patch', body: 'metadata: {labels: {a: b}}' };
const APPLIED = { object: 0, step: 1, side: 'manifest' } as const;

const open = (release: Release, ...texts: string[]) => addInput(release, files(...texts)).release;
const inTurn = (...texts: string[]) => texts.reduce<Release>((release, text) => open(release, text), BLANK_RELEASE);
const stepsOf = (release: Release) => plan(release).objects.map(({ scenario }) => scenario.steps as WriteStep[]);
const managers = (release: Release) => stepsOf(release).map((steps) => steps.map(({ manager }) => manager).join());
const labels = (release: Release) => plan(release).objects.map(({ label, fate }) => `${label} ${fate}`);
const rendered = (path: string, text: string) => `---\n# Source: storefront/${path}\n${text}`;

describe('work is never lost', () => {
  test('files give the same scenarios in any order, together or one by one', () => {
    const scenarios = (release: Release) => new Set(plan(release).objects.map(({ scenario }) => scenario));
    const together = scenarios(open(BLANK_RELEASE, list, template));
    expect(together.size).toBe(4);
    expect(scenarios(inTurn(template, list))).toEqual(together);
    expect(scenarios(inTurn(list, template))).toEqual(together);
  });

  test('no input, in any order, drops a step or an object', () => {
    const text = fc.constantFrom(
      live,
      applied,
      list,
      template,
      WIDGET,
      crd('Widget'),
      input('error-helm.txt').text,
      'kind: "',
      'hello',
    );
    const into = fc.constantFrom(undefined, APPLIED, { ...APPLIED, side: 'live' } as const);
    const start = withSteps(inTurn(list, template), 0, [{ body: applied }, PATCH, { ...PATCH, manager: 'me' }]);
    fc.assert(
      fc.property(
        fc.array(fc.tuple(fc.array(text, { minLength: 1, maxLength: 2 }), into), { maxLength: 5 }),
        (arrivals) => {
          const end = arrivals.reduce(
            (release, [texts, pane]) => addInput(release, files(...texts), pane).release,
            start,
          );
          expect(end.objects[0]?.steps.slice(1, 3)).toEqual(start.objects[0]?.steps.slice(1));
          expect(end.objects.slice(0, 4).map(({ live }) => Boolean(live))).toEqual([true, true, true, true]);
        },
      ),
      { seed: 1, numRuns: 60 },
    );
  });

  test('the live file again is a new start for the same steps', () => {
    const release = withSteps(inTurn(live, applied), 0, [{ body: applied }, PATCH, PATCH]);
    const newer = live.replace('generation: 6', 'generation: 7');
    expect(open(release, newer).objects).toMatchObject([{ live: newer, steps: release.objects[0]?.steps }]);
  });

  test('an edited manifest takes its namesake’s place, also in a scenario', () => {
    const scenario = { version: 1, live, steps: [{ op: 'apply', manager: 'me', body: applied }, PATCH] } as const;
    const edited = applied.replace('replicas: 2', 'replicas: 3');
    const { release, done } = addInput(releaseOfScenarios([scenario]), files(edited));
    expect(release.objects).toMatchObject([{ live, steps: [{ manager: 'me', body: edited }, PATCH] }]);
    expect(done).toContain('replaced');
  });

  test('a new object joins the release, in its namespace, and the others stay as they are', () => {
    const before = inTurn(list, template);
    const { release, focus } = addInput(before, files(configMap('name: new')));
    for (const [index, object] of before.objects.entries()) expect(release.objects[index]).toBe(object);
    expect(focus).toEqual({ object: 4, step: 1 });
    expect(labels(release)[4]).toBe('ConfigMap shop/new sent');
    expect(managers(release)[4]).toBe('helm');
  });

  test.each(['# Title\n\nSome words: here.\nAnd more.', 'a sentence', ' '])('%j is turned down', (text) => {
    const before = inTurn(live, applied);
    const { release, problems } = addInput(before, files(text));
    expect(release).toBe(before);
    expect(problems).toMatchObject([{ severity: 'error' }]);
  });

  test.each([
    [crd('Widget'), WIDGET],
    [WIDGET, crd('Widget')],
  ])('a CRD before or after its object is the schema (%#)', (...texts) => {
    expect(plan(inTurn(...texts)).objects.map(({ scenario }) => scenario.crds)).toEqual([[crd('Widget')]]);
  });

  test('a live CRD that was set aside is paired once its manifest comes', () => {
    const held = crd('Widget').replace('{name', '{uid: u, name');
    const release = inTurn(`${held}---\n${live}`, `${crd('Widget')}---\n${applied}`);
    expect(release.objects.map((object) => [object.live, object.steps.length])).toEqual([
      [live, 1],
      [held, 1],
    ]);
  });

  test('a CRD that is opened first is used for the objects that follow', () => {
    const held = WIDGET.replace('{name', '{uid: u, name');
    const { objects } = plan(open(inTurn(crd('Widget')), held, WIDGET));
    expect(objects.map(({ scenario }) => scenario)).toMatchObject([{ live: held, crds: [crd('Widget')] }]);
  });

  test('a CRD pasted below the text is not merged into it', () => {
    const pasted = withText(inTurn(WIDGET), APPLIED, WIDGET + crd('Widget'));
    const { release } = addInput(pasted, files(crd('Widget')), { ...APPLIED, was: WIDGET });
    expect([textAt(release, APPLIED), release.crds]).toEqual([WIDGET, [crd('Widget')]]);
  });

  test('a piece of an object stays where it was pasted, and so does text that cannot be read', () => {
    const pasted = withText(inTurn(WIDGET), APPLIED, `${WIDGET}error: retry\n`);
    expect(addInput(pasted, files('error: retry\n'), { ...APPLIED, was: WIDGET }).release).toBe(pasted);
    expect(textAt(addInput(inTurn(live), files('key: "open'), APPLIED).release, APPLIED)).toBe('key: "open');
  });
});

describe('who sends it', () => {
  test('a manifest that is typed key by key stays as typed, and stays Helm’s', () => {
    let release = inTurn(live);
    for (let length = 1; length <= applied.length; length += 7) {
      release = withText(release, APPLIED, applied.slice(0, length));
      expect(stepsOf(release)).toMatchObject([[{ manager: 'helm', body: applied.slice(0, length) }]]);
    }
  });

  test('a choice holds for the release, and an added step keeps its own', () => {
    const release = withSteps(inTurn(list, template), 0, [{ body: applied }, PATCH]);
    expect(managers(withSender(release, { object: 0, step: 2 }, { manager: 'me' }))).toEqual([
      'helm,me',
      'helm',
      'helm',
      '',
    ]);
    expect(managers(withSender(release, { object: 1, step: 1 }, { manager: 'me' }))).toEqual([
      'me,kubectl-patch',
      'me',
      'me',
      '',
    ]);
  });

  test('after a remedy, the release’s step still follows the release', () => {
    const before = inTurn(list, template);
    const planned = plan(before).objects[0]?.scenario as never;
    const forced = { ...stepsOf(before)[0]?.[0], force: true } as WriteStep;
    const release = withScenario(before, 0, planned, {
      version: 1,
      live,
      steps: [{ ...PATCH, manager: 'mesh' }, forced],
    });
    expect(release.objects[0]?.steps[1]).toEqual({ body: forced.body, force: true });
    expect(managers(open(release, list))).toEqual(['mesh,helm', 'helm', 'helm', '']);
    expect(stepsOf(withSender(release, { object: 0, step: 2 }, { force: false }))[0]?.[1]?.force).toBeFalsy();
  });

  test('a remedy that deletes the object keeps its tool, and is a create in spite of the error', () => {
    const before = inTurn(live, applied, input('error-helm.txt').text);
    const { scenario } = plan(before).objects[0] as PlannedObject;
    const release = withScenario(before, 0, scenario, { ...scenario, live: undefined });
    expect([managers(release), labels(release)]).toEqual([['helm'], ['Deployment shop/storefront sent']]);
  });

  test('one line says what was recognised, and the version', () => {
    const { recognised, versionReason, sender } = plan(inTurn(live, applied));
    expect(recognised).toMatch(/^Helm.* since /);
    expect(versionReason).toMatch(/^Kubernetes 1\.34, since /);
    expect(sender).toMatchObject({ op: 'helm-upgrade-server-side', manager: 'helm', version: '1.34' });
  });

  test('a scenario is on its own version, unless one is chosen', () => {
    const release = releaseOfScenarios([{ version: 1, steps: [] }]);
    expect(plan(release).objects[0]?.scenario.cluster).toBeUndefined();
    expect(plan({ ...release, choices: { version: '1.30' } }).objects[0]?.scenario.cluster).toEqual({
      version: '1.30',
    });
  });
});

test('a keystroke gives a new plan only to its own object', () => {
  const release = inTurn(list, template);
  const [before, after] = [plan(release), plan(withText(release, APPLIED, `${applied}# `))];
  expect(after.objects.map((object, index) => object === before.objects[index])).toEqual([false, true, true, true]);
});

describe('a release is more than its objects', () => {
  const dropped =
    rendered('templates/a.yaml', configMap('name: legacy')) +
    rendered('templates/b.yaml', configMap('name: keys, annotations: {helm.sh/resource-policy: keep}'));
  const withPrevious = (choices = {}) =>
    readRelease([...files(list, template), { name: 'old', text: template + dropped, role: 'previous' }], choices)
      .release;

  test('what left the chart is deleted, unless its policy keeps it', () => {
    expect(labels(withPrevious()).slice(-2)).toEqual(['ConfigMap shop/legacy deleted', 'ConfigMap shop/keys kept']);
    expect(stepsOf(withPrevious())[0]?.[0]?.previous).toContain('kind: Deployment');
  });

  test('kubectl deletes nothing', () => {
    expect(labels(withPrevious({ op: 'kubectl-apply' })).at(-2)).toBe('ConfigMap legacy kept');
  });

  test('without the previous manifests, it says what cannot be known', () => {
    expect(plan(inTurn(list, template)).problems).toMatchObject([
      { message: expect.stringContaining('cannot be known') },
    ]);
    const stray = configMap('name: legacy, uid: u, annotations: {meta.helm.sh/release-name: storefront}');
    expect(plan(inTurn(list, template, stray)).problems[0]?.message).toContain('may delete `ConfigMap legacy`');
    expect(plan(withPrevious()).problems).toEqual([]);
  });

  test('every document of a file in crds/ is known to be from there', () => {
    const chart = rendered('crds/all.yaml', `---\n${crd('Widget')}---\n${crd('Gadget')}`) + template;
    const sources = stepsOf(inTurn(chart)).map(([step]) => /crds\/|templates\//.exec(String(step?.body))?.[0]);
    expect(sources).toEqual(['crds/', 'crds/', 'templates/', 'templates/', 'templates/']);
  });
});

test('two files that are pasted into each other’s panes go to their own sides', () => {
  const first = addInput(BLANK_RELEASE, files(template), { ...APPLIED, side: 'live' }).release;
  const both = addInput(first, files(list), APPLIED).release;
  expect(labels(both).sort()).toEqual(labels(open(BLANK_RELEASE, list, template)).sort());
  // Now that could replace a manifest, so the pane decides.
  const again = addInput(both, files(template.replace('replicas: 2', 'replicas: 7')), { ...APPLIED, side: 'live' });
  expect(again.release.objects.flatMap(({ steps }) => steps)).toEqual(both.objects.flatMap(({ steps }) => steps));
});

test('an object that the release moves to another namespace gets no warning', () => {
  const inNamespace = (name: string) => applied.replace('metadata:', `metadata:\n  namespace: ${name}`);
  const moved = { name: 'next', text: inNamespace('lab') };
  const warnings = (...more) =>
    plan(readRelease([...files(list), moved, ...more]).release).problems.filter(
      ({ severity }) => severity === 'warning',
    );
  expect(warnings()).toHaveLength(1);
  expect(warnings({ name: 'old', text: inNamespace('shop'), role: 'previous' })).toEqual([]);
});

test('an expected 64-bit integer reaches the page as text, with every digit', () => {
  const steps = [{ ...PATCH, expect: { values: { '.spec': 9007199254740993n } } }];
  expect(JSON.stringify(asTyped(releaseOfScenarios([{ version: 1, steps }])))).toContain('.spec: 9007199254740993');
});
