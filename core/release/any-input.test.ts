import { readdirSync, readFileSync } from 'node:fs';
import { deflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { explainScenario } from '../explain/explain-scenario.ts';
import { analyse } from '../explain/facts/analyse.ts';
import { verdictsOf } from '../explain/verdict.ts';
import { intake } from '../index.ts';
import { checkScenario } from '../scenario/check-scenario.ts';
import { runScenario } from '../scenario/run.ts';
import { mapSources, type Scenario, scenarioValue } from '../scenario/scenario.ts';
import { decodeLink } from '../share/link.ts';
import { makeLink } from '../share/make-link.ts';
import { applyEdits, editTree } from '../text/edit-value.ts';
import { printJson } from '../text/print-json.ts';
import { valueIfReadable } from '../text/read-value.ts';
import { anyValue, awkwardString, locationsIn } from '../text/value.fixture.ts';
import { getIn } from '../value/nested.ts';
import type { Value } from '../value/value.ts';
import { input } from './inputs.fixture.ts';

const settings = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 150) };
const folder = new URL('../../public/examples/', import.meta.url);
const examples = readdirSync(folder)
  .filter((name) => name.endsWith('.yaml'))
  .map((name) => readFileSync(new URL(name, folder), 'utf8'));
const saved = [
  'live-deployment.yaml',
  'live-deployment.json',
  'applied-deployment.yaml',
  'live-list.yaml',
  'helm-template.yaml',
  'live-secret.yaml',
  'error-helm.txt',
].map((name) => input(name).text);
const scenarios = intake(examples.map((text) => ({ name: '', text }))).objects.map(({ scenario }) =>
  scenarioValue(mapSources(scenario, (source) => valueIfReadable(source) ?? null)),
);

function useInEveryWay(scenario: Scenario) {
  expect(runScenario(scenario).steps).toHaveLength(scenario.steps.length);
  expect(explainScenario(scenario).steps).toHaveLength(scenario.steps.length || 1);
  for (const { sentence } of verdictsOf(analyse(scenario))) expect(sentence).not.toBe('');
  expect(decodeLink(makeLink(scenario).link)?.kind).toBe('scenario');
}

const damage = (text: fc.Arbitrary<string>) =>
  fc.tuple(text, fc.array(fc.tuple(fc.nat(), fc.nat(40), awkwardString), { maxLength: 2 })).map(([whole, cuts]) =>
    cuts.reduce((damaged, [pick, length, filler]) => {
      const at = pick % (damaged.length + 1);
      return damaged.slice(0, at) + filler + damaged.slice(at + length);
    }, whole),
  );

/** An example with some part removed, replaced by anything, or replaced by another of its parts. */
const twistedScenario = fc
  .tuple(
    fc.constantFrom(...scenarios),
    fc.array(
      fc.record({
        at: fc.nat(),
        value: fc.oneof(anyValue, fc.constant(undefined)),
        from: fc.option(fc.nat(), { freq: 2 }),
      }),
      { minLength: 1, maxLength: 3 },
    ),
  )
  .map(([scenario, twists]) =>
    twists.reduce<Value>((value, twist) => {
      const all = locationsIn(value, []);
      const pick = (index: number) => all[index % all.length] ?? [];
      return (
        applyEdits(
          value,
          editTree([
            { location: pick(twist.at), value: twist.from === null ? twist.value : getIn(value, pick(twist.from)) },
          ]),
        ) ?? null
      );
    }, scenario),
  );

test('no text makes the core throw', () => {
  const files = fc.array(damage(fc.constantFrom(...saved, ...saved, ...examples)), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(files, (texts) => {
      const { objects, problems } = intake(texts.map((text) => ({ name: 'file', text })));
      expect(objects.length + problems.length).toBeGreaterThan(0);
      for (const { scenario } of objects) useInEveryWay(scenario);
    }),
    settings,
  );
});

test('no scenario makes the core throw', () => {
  fc.assert(
    fc.property(twistedScenario, (value) => {
      const { scenario, error } = checkScenario(value);
      if (scenario) useInEveryWay(scenario);
      else expect(error.message).not.toBe('');
    }),
    settings,
  );
});

test('an object at the limit of nesting goes through all of the core', () => {
  const body = (leaf: string) =>
    `apiVersion: example.com/v1\nkind: A\nmetadata: {name: a}\nspec: ${'{a: '.repeat(499)}${leaf}${'}'.repeat(499)}`;
  const scenario: Scenario = {
    version: 1,
    steps: ['one', 'two'].map((manager) => ({ op: 'apply', manager, body: body(manager) })),
  };
  expect(runScenario(scenario).steps.map(({ outcome }) => outcome)).toEqual(['ok', 'conflict']);
  useInEveryWay(scenario);
});

test('no link makes the core throw', () => {
  const payloads = damage(twistedScenario.map((value) => deflateRawSync(printJson(value)).toString('base64url')));
  fc.assert(
    fc.property(payloads, (payload) => {
      const decoded = decodeLink(`#v1.${payload}`);
      if (decoded?.kind === 'scenario') useInEveryWay(decoded.scenario);
      else expect(decoded?.kind).toBe('error');
    }),
    settings,
  );
});
