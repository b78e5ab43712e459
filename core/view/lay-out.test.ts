import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { analyseSteps, configMap, object, PROBLEMS, problem, release, secret } from '../explain/explain.fixture.ts';
import { analyse, situationOf } from '../explain/facts/analyse.ts';
import { fieldPath } from '../fieldpath/path.ts';
import { input } from '../release/inputs.fixture.ts';
import { apply, force, update } from '../scenario/story.fixture.ts';
import { printYaml } from '../text/print-yaml.ts';
import { readValue } from '../text/read-value.ts';
import { layOut } from './lay-out.ts';
import { PANES } from './layout.ts';
import { storedText } from './patch-view.ts';
import { drawPicture } from './picture.ts';
import { storyOf } from './story.ts';
import { viewStep } from './view-step.ts';

const pair = analyse(release());
const EVERYTHING = { all: true, mostRows: Number.POSITIVE_INFINITY };
const rowsOf = ({ rows }) => rows.filter(({ kind }) => kind === 'row');
const textOf = (layout, pane) =>
  `${rowsOf(layout)
    .flatMap((row) => (row[pane]?.text ? `${row[pane].text}\n` : []))
    .join('')}`;
const rowsWith = (layout, pane, text) => rowsOf(layout).filter((row) => row[pane]?.text.includes(text));
const marked = ({ text, differs }) => differs && text.slice(...differs);

/** A layout as a reader would copy it down. */
function sketch({ rows, owners }) {
  const cell = ({ text, note, owners: held = [] } = { text: '' }) =>
    [text, note && `(${note})`, ...held.map((owner) => `@${owners[owner].label}`)].filter(Boolean).join(' ');
  return rows.map((row) =>
    row.kind === 'fold'
      ? `… ${row.leadsTo.join(' > ')}`.trim()
      : `${row.conflict ? '!' : ' '} ${PANES.map((pane) => cell(row[pane])).join(' | ')}`.trimEnd(),
  );
}

describe('the failed release', () => {
  const layout = layOut(pair, 1);

  test('shows its news level across the panes, under the path to it', () => {
    expect(sketch(layout)).toMatchInlineSnapshot(`
      [
        "… metadata > labels",
        "  app.kubernetes.io/version: 2.4.0 @helm | app.kubernetes.io/version: 2.5.0 | app.kubernetes.io/version: 2.5.0 @helm",
        "… spec",
        "! replicas: 4 @kube-controller-manager/scale | replicas: 2 | replicas: 2 (taken from kube-controller-manager/scale) @helm",
        "… spec > template > spec > containers[app]",
        "  env: | env: | env:",
        "  - name: LOG_LEVEL @helm | - name: LOG_LEVEL | - name: LOG_LEVEL @helm",
        "    value: info @helm |   value: info |   value: info @helm",
        "! - name: REGION (copy 1 of 2) @kubectl-patch | - name: REGION | - name: REGION (replaces 2 copies) @helm",
        "!   value: north @kubectl-patch |   value: north |   value: north @helm",
        "! - name: REGION (copy 2 of 2) @kubectl-patch |  | (copy 2 removed)",
        "!   value: south @kubectl-patch |  |",
        "  - name: DEBUG_TOOLBAR @helm @mesh-injector |  | - name: DEBUG_TOOLBAR (kept by mesh-injector) @mesh-injector",
        "    value: "1" @helm @mesh-injector |  |   value: "1" @mesh-injector",
        "! image: registry.example.com/storefront:2.4.1-hotfix @kubectl-set | image: registry.example.com/storefront:2.5.0 | image: registry.example.com/storefront:2.5.0 (taken from kubectl-set) @helm",
        "…",
      ]
    `);
    expect(layout.news).toHaveLength(5);
  });

  test('marks the part of a value that differs', () => {
    const [image] = rowsWith(layout, 'live', 'storefront:');
    expect(PANES.map((pane) => marked(image[pane]))).toEqual(['4.1-hotfix', '5.0', '5.0']);
  });

  test('accounts for every line, and a fold says whose lines it hides', () => {
    expect(layout.rows.reduce((sum, row) => sum + (row.count ?? 1), 0)).toBe(layout.lineCount);
    expect(layout.strip.reduce((sum, band) => sum + band.count, 0)).toBe(layout.lineCount);
    expect(layout.strip.filter(({ news }) => news === 'conflict')).toHaveLength(4);
    expect(layout.owners[layout.rows.at(-1).owners[0]].label).toBe('kube-controller-manager/status');
  });

  test('reads the same from one line of JSON, and in any order of keys', () => {
    const reversed = (value) =>
      Array.isArray(value) || typeof value !== 'object'
        ? value
        : Object.fromEntries(
            Object.entries(value)
              .map(([key, child]) => [key, reversed(child)])
              .reverse(),
          );
    const [live, body] = [release().live, release().steps[0].body].map((text) =>
      JSON.stringify(reversed(readValue(text))),
    );
    expect(layOut(analyse(release({ body }, { live })), 1, EVERYTHING)).toEqual(layOut(pair, 1, EVERYTHING));
  });

  test('unfolds what is opened, selected, searched for or picked out by owner', () => {
    const shows = (unfolding, text) => rowsWith(layOut(pair, 1, unfolding), 'merged', text);
    expect(shows({}, 'dnsPolicy')).toEqual([]);
    expect(shows({ search: 'CLUSTERFIRST' }, 'dnsPolicy')[0].merged.note).toBe('default');
    expect(shows({ opened: [[0, 2]] }, 'kind: Deployment')).toHaveLength(1);
    expect(shows({ field: fieldPath('spec', 'strategy') }, 'maxSurge')).toHaveLength(1);
    const rollout = layout.owners.find(({ manager }) => manager === 'kubectl-rollout');
    expect(shows({ owner: rollout.id }, 'restartedAt')).toHaveLength(1);
  });
});

test('a live object alone opens unfolded, with its duplicates together', () => {
  const layout = layOut(pair, 0);
  expect(rowsOf(layout)).toHaveLength(layout.lineCount);
  expect(
    rowsOf(layout)
      .filter(({ duplicate }) => duplicate)
      .map(({ live }) => [live.text.trim(), live.note]),
  ).toEqual([
    ['- name: REGION', 'copy 1 of 2'],
    ['value: north', undefined],
    ['- name: REGION', 'copy 2 of 2'],
    ['value: south', undefined],
  ]);
});

test('input that allows no prediction is still seen side by side, and no field is called unowned', () => {
  const layout = layOut(analyse(release({}, { live: input('live-without-managed-fields.yaml').text })), 1);
  expect(layout).toMatchObject({ hasUnowned: false, filled: { live: true, applied: true, merged: false } });
  expect(rowsWith(layout, 'applied', 'replicas')[0].live.text).toBe('  replicas: 4');
});

test('on a screen, an object without news opens unfolded, with what the tool adds', () => {
  const body = release().steps[0].body.replace(/ {2}annotations:\n.*\n.*\n/, '');
  const upgrade = { op: 'helm-upgrade-server-side', manager: 'helm', force: true, body };
  const live = storedText(analyse(release(upgrade)), 1, 'merged').text;
  const { layout } = viewStep(analyse(release(upgrade, { live })), 1);
  expect(layout).toMatchObject({ all: true, news: [] });
  expect(rowsWith(layout, 'applied', 'release-name:')).toMatchObject([{ applied: { byTool: true } }]);
  expect(rowsOf(layout).map(({ applied }) => applied?.note)).toContain('added by Helm');
});

test('half-typed text is flagged, with its line', () => {
  expect(viewStep(analyse(release({ body: 'kind: Deployment\nspec: [\n' })), 1)).toMatchObject({
    unreadable: ['applied'],
    findings: [{ at: { pane: 'applied' } }],
  });
});

test('a refusal shows the refused object, with the cause at its row', () => {
  const layout = layOut(analyse(problem('strategy-recreate')), 2);
  expect(layout.mergedShows).toBe('refused');
  expect(rowsWith(layout, 'merged', 'rollingUpdate')[0].merged).toMatchObject({
    note: 'leftover',
    error: expect.any(String),
  });
});

test('a required field that is missing is told at the item that lacks it', () => {
  const body = release().steps[0].body.replace(/name: app\n.*image: .*/, 'name: side');
  const analysis = analyse(release({ body, force: true }));
  const [row] = rowsWith(layOut(analysis, 1), 'applied', '- name: side');
  expect(row.applied.error).toContain('image');
  expect(storyOf(analysis, 1, row.path).reason).toContain('required');
});

test('a conflict in another API version is marked on the field that stands for it', () => {
  const layout = layOut(analyse(problem('conflict-in-another-version')), 2);
  expect(rowsWith(layout, 'applied', 'averageUtilization')).toMatchObject([{ conflict: true }]);
});

test("a Secret's change is shown with the stringData that makes it", () => {
  const steps = ['old', 'new'].map((token) => apply('a', secret(`stringData: {token: ${token}}`)));
  expect(rowsWith(layOut(analyseSteps(steps), 2), 'applied', 'token: new')).toHaveLength(1);
});

describe('a JSON Patch', () => {
  const APP = '/spec/template/spec/containers/1';
  const patched = (...body) => layOut(analyse(release({ op: 'json-patch', manager: 'me', body })), 1);
  const operations = (layout) =>
    rowsOf(layout).flatMap(({ live, applied, merged }) =>
      applied?.note
        ? [[applied.note.replaceAll(APP, '…'), ...[live, applied, merged].map((cell) => cell?.text.trim())]]
        : [],
    );

  test('has each operation on the row of its field, with its value and the way to it', () => {
    const layout = patched(
      { op: 'test', path: '/kind', value: 'Deployment' },
      { op: 'replace', path: '/spec/replicas', value: 3 },
      { op: 'add', path: `${APP}/env/-`, value: { name: 'NEW', value: 'x' } },
      { op: 'remove', path: '/metadata/labels/app.kubernetes.io~1version' },
    );
    expect(operations(layout)).toEqual([
      ['test `/kind`', 'kind: Deployment', 'kind: Deployment', 'kind: Deployment'],
      ['remove `/metadata/labels/app.kubernetes.io~1version`', 'app.kubernetes.io/version: 2.4.0', '', ''],
      ['replace `/spec/replicas`', 'replicas: 4', 'replicas: 3', 'replicas: 3'],
      ['add `…/env/-`', undefined, '- name: NEW', '- name: NEW'],
    ]);
    expect(rowsWith(layout, 'applied', 'value: x')).toHaveLength(1);
    expect(rowsWith(layout, 'live', 'name: REGION').map(({ applied }) => applied)).toEqual([undefined, undefined]);
  });

  test('is followed through a list that it renumbers, to the very copy of a duplicate', () => {
    const { env } = readValue(release().live).spec.template.spec.containers[1];
    const south = env.findIndex(({ value }) => value === 'south');
    const layout = patched(
      { op: 'replace', path: `${APP}/env/0/value`, value: 'debug' },
      { op: 'add', path: `${APP}/env/0`, value: { name: 'FIRST' } },
      { op: 'remove', path: `${APP}/env/${south + 1}` },
    );
    expect(operations(layout).map(([, live, applied]) => [live, applied])).toEqual([
      [undefined, '- name: FIRST'],
      ['value: info', '- value: debug'],
      ['- name: REGION', ''],
    ]);
    expect(rowsOf(layout).find(({ applied }) => applied?.text === '').live.note).toBe('copy 2 of 2');
  });

  test('loses no operation, whatever they do to each other', () => {
    const path = fc.constantFrom('/spec/a', '/spec/a/0', '/spec/a/1', '/spec/a/-', '/spec/b', '/spec/b/c', '/spec/d');
    const op = fc.constantFrom('add', 'add', 'remove', 'replace', 'move', 'copy');
    const operation = fc.record({ op, path, from: path, value: fc.constantFrom('x', 'y', ['x'], { c: 'x' }) });
    const created = apply('a', object('example.com/v1', 'Widget')('spec: {a: [x, x, y], b: {c: y}}'));
    fc.assert(
      fc.property(fc.array(operation, { minLength: 1, maxLength: 4 }), (body) => {
        const layout = layOut(analyseSteps([created, { op: 'json-patch', manager: 'b', body }]), 2);
        fc.pre(layout.filled.merged);
        expect(operations(layout).flatMap(([note]) => note.split(', '))).toHaveLength(body.length);
      }),
      { seed: 15, numRuns: 100 },
    );
  });

  test('is shown as it was written if it fails', () => {
    expect(patched({ op: 'remove', path: '/spec/nothing' })).toMatchObject({
      aside: expect.stringContaining('path: /spec/nothing'),
      filled: { applied: false },
    });
  });
});

test('a field that only changes hands is the news where there is no other', () => {
  const layout = layOut(
    analyseSteps([apply('a', configMap('data: {k: v}')), apply('b', configMap('data: {k: v}'))]),
    2,
  );
  expect(sketch({ ...layout, rows: rowsOf(layout).filter(({ line }) => layout.news.includes(line)) })).toEqual([
    '  k: v @a | k: v | k: v @a @b',
  ]);
});

test('a changed flag stands beside its namesake', () => {
  const widget = (args) => object('example.com/v1', 'Widget')(`spec: {args: [${args}]}`);
  const layout = layOut(analyseSteps([apply('a', widget('--dns=x, --v=1')), apply('a', widget('--v=2'))]), 2);
  expect(rowsWith(layout, 'live', '- ').map(({ merged }) => merged.text)).toEqual(['', '- --v=2']);
});

test('the items of an atomic list are told apart', () => {
  const widget = (sizes) => object('example.com/v1', 'Widget')(`spec: {sizes: [${sizes}]}`);
  const layout = layOut(analyseSteps([apply('a', widget('s, m, l')), apply('b', widget('s, l, xl'))]), 2);
  expect(rowsWith(layout, 'live', '- ').map(({ change }) => change)).toEqual([undefined, 'removed', undefined]);
  expect(rowsWith(layout, 'merged', '- xl')).toMatchObject([{ change: 'added', conflict: true }]);
});

describe('a long text', () => {
  const file = (edit) => `${edit(Array.from({ length: 500 }, (_, line) => `setting_${line} = on`)).join('\n')}\n`;
  const withFile = (text) => ({ ...configMap(''), data: { 'app.conf': text } });
  const analysis = analyseSteps([
    apply('a', withFile(file((lines) => lines))),
    apply('b', withFile(file((lines) => lines.with(100, 'setting_100 = off').toSpliced(300, 1)))),
  ]);

  test('shows the lines that differ, and folds the rest', () => {
    const rows = rowsOf(layOut(analysis, 2)).filter(({ change }) => change);
    expect(rows.map(({ change, live }) => [change, live.text.trim(), marked(live)])).toEqual([
      ['changed', 'setting_100 = on', 'on'],
      ['removed', 'setting_300 = on', 'setting_300 = on'],
    ]);
  });

  test('has both values in its story', () => {
    const { values, topic } = storyOf(analysis, 2, fieldPath('data', 'app.conf'));
    expect(values.map(({ pane, lines }) => [pane, lines.map(marked)])).toEqual([
      ['live', ['on', 'setting_300 = on']],
      ['applied', ['off']],
    ]);
    expect(topic).toBeDefined();
  });
});

test('a long value is cut down to where it differs, and is whole in its story', () => {
  const withValue = (middle) => ({ ...configMap(''), data: { k: `${'a '.repeat(900)}${middle}${' z'.repeat(900)}` } });
  const analysis = analyseSteps([apply('a', withValue('old')), apply('a', withValue('new'))]);
  const [row] = rowsWith(layOut(analysis, 2), 'live', 'k: ');
  expect([marked(row.live), marked(row.merged), row.live.text.length < 300]).toEqual(['old', 'new', true]);
  expect(storyOf(analysis, 2, row.path).values[0].lines[0].text).toBe(`k: ${withValue('old').data.k}`);
});

test('with more news than room, the conflicts come first and a fold owns up to the rest', () => {
  const data = (value) => Object.fromEntries(Array.from({ length: 2000 }, (_, key) => [`k${key}`, value]));
  const layout = layOut(
    analyseSteps([
      apply('a', { ...configMap(''), data: data('old') }),
      force('b', configMap('data: {k1999: theirs}')),
      apply('a', { ...configMap(''), data: data('new') }),
    ]),
    3,
    { mostRows: 20 },
  );
  expect(rowsOf(layout).length).toBeLessThan(25);
  expect(rowsOf(layout).at(-1).conflict).toBe(true);
  expect(layout.rows.at(-2).summary).toMatch(/^19\d\d lines, all changed$/);
  expect(layout.news).toHaveLength(2000);
});

test('odd keys are ordinary', () => {
  const steps = [
    apply('a', configMap('data: {__proto__: x, constructor: z}')),
    update('b', configMap('data: {__proto__: z}')),
  ];
  const layout = layOut(analyseSteps(steps), 2);
  expect(rowsOf(layout).flatMap(({ change, live }) => (change ? `${change} ${live.text}` : []))).toEqual([
    'changed __proto__: x',
    'removed constructor: z',
  ]);
});

test('unfolded, each pane is its value, whatever the three are', () => {
  const text = fc.constantFrom('a', 'b', 'yes', '', 'x\ny', 'x\nz\n');
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, text, fc.nat(2), fc.array(tie('value'), { maxLength: 3 }), tie('map')),
    map: fc.dictionary(fc.constantFrom('name', 'p', 'q'), tie('value'), { noNullPrototype: true }),
  }));
  const widget = (spec) => ({ ...object('example.com/v1', 'Widget')(''), spec: { spec } });
  fc.assert(
    fc.property(value, value, (before, after) => {
      const analysis = analyseSteps([apply('a', widget(before)), apply('a', widget(after))]);
      const { live, manifest, merged } = situationOf(analysis, 2);
      const layout = layOut(analysis, 2, EVERYTHING);
      // Items that moved stand in Merged's order in every pane.
      const expected = rowsOf(layout).some(({ change }) => change === 'reordered')
        ? { merged }
        : { live, applied: manifest, merged };
      for (const [pane, { value }] of Object.entries(expected)) expect(readValue(textOf(layout, pane))).toEqual(value);
    }),
    { seed: 15, numRuns: 300 },
  );
});

test('every step of every public problem has a layout, stories and a picture', () => {
  for (const { scenario } of PROBLEMS) {
    const analysis = analyse(scenario);
    for (let step = 0; step <= scenario.steps.length; step++) {
      const layout = layOut(analysis, step);
      expect(layout.rows.reduce((sum, row) => sum + (row.count ?? 1), 0)).toBe(layout.lineCount);
      for (const { path } of rowsOf(layout).filter(({ line }) => layout.news.slice(0, 3).includes(line)))
        expect(storyOf(analysis, step, path).reason).not.toBe('');
      expect(drawPicture([{ analysis, step }])).not.toMatch(/="[^"]*(NaN|undefined)/);
    }
  }
});

describe('the picture', () => {
  const SECRET = 'hunter2';
  const hide = (text) => (text.includes(SECRET) ? 'MASKED' : text);

  test('holds the verdict and the rows, in both themes or in one', () => {
    const picture = drawPicture([{ analysis: pair, step: 1 }]);
    for (const part of ['Refused', 'DEBUG_TOOLBAR', 'copy 2 of 2', 'kubectl-set', 'prefers-color-scheme'])
      expect(picture).toContain(part);
    expect(drawPicture([{ analysis: pair, step: 1 }], { theme: 'dark' })).not.toMatch(/prefers-color-scheme|#ffffff/);
  });

  test('masks a value before it is quoted, split or cut, and keeps markup as text', () => {
    const data = (version) => ({
      quoted: `it's: ${SECRET}${version}`,
      lines: `first${version}\n${SECRET}\n`,
      long: `${version}${'x'.repeat(236)}${SECRET}`,
      markup: `<script>${version}</script>\u0007`,
    });
    const analysis = analyseSteps(
      [1, 2].map((version) => apply('a', printYaml({ ...configMap(''), data: data(version) }))),
    );
    const picture = drawPicture([{ analysis, step: 2 }], { masker: { text: hide, sentence: hide } });
    expect(picture.match(/>MASKED</g)).toHaveLength(9);
    expect(picture).not.toMatch(/hun|first|<script/);
    expect(picture).not.toContain('\u0007');
  });
});
