import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pathsOf } from '../fieldpath/field-set.ts';
import { runScenario } from '../scenario/run.ts';
import { printYaml } from '../text/print-yaml.ts';
import { withIn } from '../value/nested.ts';
import { PROBLEMS } from './explain.fixture.ts';
import { explainField } from './explain-field.ts';
import { explainStep } from './explain-scenario.ts';
import { analyse, situationOf } from './facts/analyse.ts';

/** Each later step of each problem, as a user would paste it. */
const PASTED = PROBLEMS.flatMap(({ scenario }) =>
  runScenario(scenario)
    .steps.slice(0, -1)
    .flatMap(({ object, managedFields }, index) =>
      object
        ? {
            version: 1,
            crds: scenario.crds ?? [],
            live: withIn(object, ['metadata', 'managedFields'], managedFields),
            steps: [scenario.steps[index + 1]],
          }
        : [],
    ),
);

const locationsIn = (value, location) => [
  location,
  ...(typeof value === 'object' && value
    ? Object.entries(value).flatMap(([key, child]) =>
        locationsIn(child, [...location, Array.isArray(value) ? Number(key) : key]),
      )
    : []),
];
const junk = fc.constantFrom(undefined, null, '', 'v1', 'a: [', 0, 2n ** 60n, true, [], {}, [null], [[]], [{}, {}], {
  name: {},
});

test('whatever is damaged, all of it is explained in whole sentences', () => {
  fc.assert(
    fc.property(
      fc.constantFrom(...PASTED),
      fc.array(fc.tuple(fc.nat(2), fc.nat(), junk), { minLength: 1, maxLength: 3 }),
      fc.boolean(),
      (pasted, damage, typed) => {
        let scenario = pasted;
        for (const [part, pick, value] of damage) {
          const [source, root] = [
            [scenario.live, ['live']],
            [scenario.steps[0].body, ['steps', 0, 'body']],
            [scenario.crds[0], ['crds', 0]],
          ][part];
          const locations = source === undefined ? [['live']] : locationsIn(source, root);
          scenario = withIn(scenario, locations[pick % locations.length], value);
        }
        const [step] = scenario.steps;
        const text = (value) => (typed ? printYaml(value ?? null) : (value ?? null));
        scenario = { ...scenario, live: text(scenario.live), steps: [{ ...step, body: text(step.body) }] };
        const analysis = analyse(scenario);
        for (const number of [0, 1]) {
          const explained = explainStep(analysis, number);
          const { live, merged } = situationOf(analysis, number);
          const reasons = [...live.entries, ...merged.entries]
            .flatMap(({ fields }) => pathsOf(fields))
            .slice(0, 30)
            .map((path) => explainField(analysis, number, path).reason);
          const remedies = [explained, ...explained.findings].flatMap((each) => each.remedies);
          const said = [
            explained.verdict.sentence,
            ...reasons,
            ...explained.conflicts.flatMap(({ live, yours, story }) => [live, yours, story]),
            ...explained.findings.flatMap(({ title, detail }) => [title, detail]),
            ...remedies.flatMap(({ title, outcome, sideEffects, recommended }) => [
              title,
              outcome,
              recommended ?? '',
              ...sideEffects,
            ]),
          ];
          expect(said.join('\n')).not.toMatch(/\bundefined\b|\[object |NaN/);
        }
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});
