import { expect, test } from 'vitest';
import { checkScenario, findNearMisses } from './check-scenario.ts';
import { missesOf } from './expectations.ts';
import { traceScenario } from './run.ts';
import { sourcesOf } from './scenario.ts';
import { apply, story, yaml } from './story.fixture.ts';
import { startWorld } from './world.ts';

const live = (metadata) => `{apiVersion: v1, kind: ConfigMap, metadata: {name: c, ${metadata}}}`;

test('a live object that no server could hold is at fault itself', () => {
  expect(startWorld({ live: live('generation: "6"') }).unusable).toMatch(
    /^no server could hold the live object: .*generation/,
  );
});

test("the first step comes a second after the object's latest time", () => {
  expect(startWorld({ live: live('creationTimestamp: "2026-03-01T10:00:59Z"') }).clock).toBe('2026-03-01T10:01:00Z');
});

test("a step's namespace is for a new object whose manifest names none", () => {
  const namespaceOf = (metadata) =>
    story([apply('a', live(metadata), { namespace: 'shop' })]).object.metadata.namespace;
  expect([namespaceOf(''), namespaceOf('namespace: own')]).toEqual(['shop', 'own']);
});

test('every text of a step is one of its sources', () => {
  const step = { op: 'helm-upgrade', manager: 'helm', body: 'a', previous: 'b', expect: { values: 'c' } };
  expect(sourcesOf({ steps: [step] })).toEqual(['a', 'b', 'c']);
});

test.each([
  ['cluster: {version: 1.30}', /^The scenario has a wrong `cluster.version`. It must be one of `"1.29"`, `"1.30"`/],
  ['steps: [{op: apply, Manager: a, body: {}}]', /^Step 1 has no `manager`, only `Manager`/],
  ['steps: [{op: apply, manager: a, body: {}, expect: {outcome: fine}}]', /^Step 1 has a wrong `expect.outcome`/],
  ['steps: [{op: apply, manager: a, body: {}, expect: {owners: [a]}}]', /^Step 1 has a wrong `expect.owners`/],
])('%s is refused', (text, message) => {
  expect(checkScenario(yaml(`version: 1, ${text}`)).error.message).toMatch(message);
});

test.each([
  ['step: [], Live: a, notes: a, owner: a', ['step steps', 'Live live']],
  ['steps: [{op: apply, manager: a, body: {}, forced: true, expect: {value: {}}}]', ['forced force', 'value values']],
  ['title: a, titles: b', []],
])('the keys of %s that are nearly known ones', (text, misses) => {
  const { scenario } = checkScenario(yaml(`version: 1, ${text}`));
  expect(findNearMisses(scenario).map(({ key, meant }) => `${key} ${meant}`)).toEqual(misses);
});

function missesAfterTwoAppliers(expectation) {
  const pod = yaml(
    `apiVersion: v1, kind: Pod, metadata: {name: p, labels: {a.b/c: d}}, spec: {containers: [{name: app, image: one, args: [x]}]}`,
  );
  return missesOf(
    traceScenario({ version: 1, steps: [apply('b', pod), apply('a', pod, { expect: expectation })] }).steps[1],
  );
}

test('a step that gets what it expects has no misses', () => {
  expect(
    missesAfterTwoAppliers({
      outcome: 'ok',
      owners: { '.metadata.labels.a.b/c': ['b', 'a'], 'spec.containers[0].args[0]': ['a', 'b'], '.spec.dnsPolicy': [] },
      values: {
        '.spec.containers[name="app"].image': 'one',
        '.spec.containers[0].args': ['x'],
        '.spec.nodeName': null,
      },
    }),
  ).toEqual([]);
});

test('each miss has what was expected and what is there', () => {
  expect(
    missesAfterTwoAppliers({
      outcome: 'conflict',
      owners: { '.spec.containers[0].image': 'a' },
      values: '.spec.typo: 1',
    }),
  ).toEqual([
    { what: 'outcome', expected: 'conflict', actual: 'ok' },
    { what: 'owners of .spec.containers[0].image', expected: ['a'], actual: ['a', 'b'] },
    { what: 'value of .spec.typo', expected: 1, actual: undefined },
  ]);
});
