import { expect, test } from 'vitest';
import { configMap, release, secret } from '../../explain/explain.fixture.ts';
import { plan } from '../../release/plan.ts';
import { releaseOfScenarios } from '../../release/release.ts';
import { apply } from '../../scenario/story.fixture.ts';
import { maskerFor } from '../masker.ts';
import { diffOf } from './diff.ts';
import { markdownReport } from './markdown.ts';
import { judgeObject, reportOn } from './report.ts';

function markdown(scenarios, link?: string) {
  const masker = maskerFor(scenarios);
  const objects = plan(releaseOfScenarios(scenarios)).objects.map((planned) => judgeObject(planned));
  return markdownReport(reportOn(objects, { masker, everyFix: true, commands: true }), {
    link,
    diffOf: (index) => diffOf(objects[index], masker),
  });
}

test('Markdown has the verdict, the conflicts, the fixes, the lines and the link', () => {
  const report = markdown([release()], 'https://example.com/#v1.abc');
  for (const part of [
    'Refused: `replicas`',
    '| `.spec.replicas` | `kube-controller-manager/scale` | `4` | `2` |',
    '- **Leave `replicas`, force the rest** (recommended)',
    '+ replicas: 2',
    '(<https://example.com/#v1.abc>)',
  ])
    expect(report).toContain(part);
});

test('it holds no secret', () => {
  const steps = [apply('a', secret('data: {token: aHVudGVyMg==}')), apply('b', secret('data: {token: b3RoZXI=}'))];
  const report = markdown([{ version: 1, steps }]);
  expect(report).toContain('.data.token');
  expect(report).not.toMatch(/aHVudGVyMg|b3RoZXI|hunter2/);
});

test("a user's markup stands only inside code", () => {
  const hostile = '`<img src=x> [a](b) @team | ```';
  const steps = [apply(hostile, { ...configMap(''), data: { a: hostile } }), apply('b', configMap('data: {a: b}'))];
  const prose = markdown([{ version: 1, title: hostile, steps }])
    .replace(/^( *`{3,})\w+\n[\s\S]*?\n\1$/gm, '')
    .replace(/(?<![`\\])(`+)(?!`).*?(?<!`)\1(?!`)/g, '');
  expect(prose).toContain('Refused');
  expect(prose).not.toMatch(/<img|\]\(b\)|@team/);
});

test("a large release fits GitHub's limit, keeps its worst news and says what is left out", () => {
  const scenarios = Array.from({ length: 500 }, (_, index) => {
    const named = (value: string) => ({
      ...configMap(`data: {key${index}: ${value}}`),
      metadata: { name: `map-${index}` },
    });
    return { version: 1, steps: [apply('a', named('info')), apply(index < 100 ? 'a' : 'b', named('debug'))] };
  });
  const report = markdown(scenarios);
  expect(Buffer.byteLength(report)).toBeLessThan(65_536);
  expect(report).toMatch(/^.*400 refused.*\n\n### ❌ ConfigMap map-100\n/);
  expect(report).toMatch(/\d+ more objects with news did not fit/);
});

test('like objects keep a verdict, and what a finding says is not said in it too', () => {
  const named = (name: string, rest: string) => ({ ...configMap(rest), metadata: { name } });
  const refused = (name: string) => ({ version: 1, steps: [apply('a', named(name, 'dta: {a: b}'))] });
  const alone = { version: 1, steps: [apply('a', named('three', 'data: {a b: c}'))] };
  const scenarios = [refused('one'), refused('two'), alone];
  const objects = plan(releaseOfScenarios(scenarios)).objects.map((planned) => judgeObject(planned));
  const { sections } = reportOn(objects, { masker: maskerFor(scenarios) });
  expect(sections.map(({ objects, verdicts, findings }) => [objects, verdicts[0].sentence, findings.length])).toEqual([
    [[0, 1], 'Rejected.', 1],
    [[2], 'Rejected.', 1],
  ]);
});
