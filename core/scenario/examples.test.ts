import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { maskScenario, runScenario } from '../index.ts';
import { readValue } from '../text/read-value.ts';
import { checkScenario } from './check-scenario.ts';

const read = (file) => readValue(readFileSync(`public/examples/${file}`, 'utf8'));

/** What each example's narration promises. */
const OUTCOMES = {
  'failed-release': 'conflict',
  'first-apply': 'ok ok',
  'shared-ownership': 'ok ok conflict ok ok',
  autoscaler: 'ok ok conflict ok',
  'dropped-field-stays': 'ok ok ok',
  migration: 'ok ok',
  'helm-3-to-4': 'ok ok conflict ok',
  'flux-takeover': 'ok ok ok',
  'atomic-list': 'ok ok conflict ok',
  'equal-amounts': 'ok conflict ok',
  'leftover-default': 'ok rejected ok ok',
  'invalid-together': 'ok ok rejected',
  'one-name-twice': 'ok ok ok',
  'custom-resource': 'ok ok conflict',
  'schema-change': 'ok ok ok conflict ok',
  'duplicates-outside': 'ok ok',
  'duplicates-other-item': 'ok ok',
  'duplicates-same-item': 'ok conflict ok',
  'per-key-patch': 'ok ok ok ok',
};

test('the index lists every example by its title', () => {
  const index = read('index.json');
  expect(['index.json', ...index.map(({ name }) => `${name}.yaml`)].sort()).toEqual(
    readdirSync('public/examples').sort(),
  );
  expect(index).toEqual(Object.keys(OUTCOMES).map((name) => ({ name, title: read(`${name}.yaml`).title })));
});

test.each(Object.entries(OUTCOMES))('%s: %s', (name, outcomes) => {
  expect(
    runScenario(read(`${name}.yaml`))
      .steps.map(({ outcome }) => outcome)
      .join(' '),
  ).toBe(outcomes);
});

test.each([
  ['helm-3-to-4', { region: 'south', logLevel: 'info' }],
  ['flux-takeover', { region: 'north', logLevel: 'info' }],
])('%s ends with only what its manifest has', (name, data) =>
  expect(runScenario(read(`${name}.yaml`)).steps.at(-1).object.data).toEqual(data),
);

test.each(Object.keys(OUTCOMES))('%s has nothing to mask', (name) =>
  expect(maskScenario(checkScenario(read(`${name}.yaml`)).scenario).masked).toEqual([]),
);
