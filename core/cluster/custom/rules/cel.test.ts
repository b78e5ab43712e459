import { expect, test } from 'vitest';
import { apply } from '../../../index.ts';
import { crdWithRules, ERRING, FORMATS, HOLDING, SPEC, sample } from './expressions.fixture.ts';

const under = (rules, spec = SPEC) => apply(undefined, sample(spec), { manager: 'a', crds: [crdWithRules(rules)] });

test.each(HOLDING)('%s', (rule) => {
  expect(under([rule])).toMatchObject({ outcome: 'ok' });
  expect(under([rule]).unknowns).toBeUndefined();
  expect(under([`!(${rule})`]).message).toContain('failed rule');
});

test.each(ERRING)('%s is an error', (rule, error) =>
  expect(under([rule]).message).toContain(`spec: Invalid value: "object": ${error} evaluating rule: ${rule}`),
);

test.each(FORMATS)('the format %s', (format, good, bad) => {
  const fits = (text) => under([], { formats: { [format]: [text] } }).outcome === 'ok';
  expect([...good, ...bad].filter(fits)).toEqual(good);
});
