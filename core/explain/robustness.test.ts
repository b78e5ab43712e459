import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runScenario } from '../scenario/run.ts';
import { markdownReport } from '../share/markdown-report.ts';
import { printYaml } from '../text/print-yaml.ts';
import { withIn } from '../value/nested.ts';
import { completionsAt } from '../view/completions.ts';
import { ownedManifest, ownersDifference } from '../view/owners-view.ts';
import { patchesOf } from '../view/patch-view.ts';
import { viewStep } from '../view/view-step.ts';
import { PROBLEMS } from './explain.fixture.ts';
import { explainField } from './explain-field.ts';
import { analyse } from './facts/analyse.ts';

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

test('whatever is damaged, every view is made and fits its text', () => {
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
          const { panes, fields, owners, verdict } = viewStep(analysis, number);
          for (const { text, lineFields, lineMarks, marks } of Object.values(panes)) {
            expect([lineFields.length, lineMarks.length]).toEqual(Array(2).fill(text.split('\n').length));
            expect(marks.flatMap((mark) => mark.owners ?? []).filter((owner) => !owners[owner])).toEqual([]);
          }
          const pathOf = (field) => (field < 0 ? [] : [...pathOf(fields.parents[field]), fields.elements[field]]);
          const reasons = [...fields.parents.keys()]
            .slice(0, 30)
            .map((field) => explainField(analysis, number, pathOf(field)).reason);
          expect([verdict.sentence, ...reasons, markdownReport(scenario, number)].join('\n')).not.toMatch(
            /\bundefined\b|\[object /,
          );
          for (const { owner } of ownersDifference(analysis, number)) ownedManifest(analysis, number, owner.id);
          patchesOf(analysis, number);
          completionsAt(analysis, number, panes.applied.text, panes.applied.text.length);
        }
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});
