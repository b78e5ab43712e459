import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromFieldsV1 } from '../fieldpath/field-set.ts';
import { apply, force, story } from '../scenario/story.fixture.ts';
import { fromBareSchema } from '../schema/bare-schema.ts';
import { compare } from './compare.ts';
import { extract } from './filter-children.ts';
import { schema } from './schema.fixture.ts';

const type = fromBareSchema(schema);
const word = fc.constantFrom('p', 'q', 'r', 'constructor');
const small = fc.integer({ min: 0, max: 2 });
const manifest = fc.record(
  {
    count: small,
    labels: fc.dictionary(word, word, { minKeys: 1, noNullPrototype: true }),
    args: fc.array(word, { maxLength: 2 }),
    tags: fc.uniqueArray(word, { minLength: 1 }),
    env: fc.uniqueArray(fc.record({ name: word, value: small }, { requiredKeys: ['name'] }), {
      minLength: 1,
      selector: ({ name }) => name,
    }),
  },
  { requiredKeys: ['count'] },
);
const history = fc.array(
  fc.tuple(fc.constantFrom('a', 'b', 'c'), manifest).map(([manager, body]) => force(manager, body)),
  { minLength: 1, maxLength: 5 },
);
const check = (predicate) => fc.assert(fc.property(history, predicate), { seed: 1, numRuns: 300 });

test('applying the same manifest again neither conflicts nor changes a field', () => {
  check((steps) => {
    const once = story(steps, { schema });
    const twice = story([...steps, apply(steps.at(-1).manager, steps.at(-1).body)], { schema });
    expect(compare(type, once.object, twice.object)).toEqual({});
    expect(twice.owners).toEqual(once.owners);
  });
});

test('extracting what the last applier owns gives its manifest back', () => {
  check((steps) => {
    const { manager, body } = steps.at(-1);
    const { object, managedFields } = story(steps, { schema });
    const owned = fromFieldsV1(managedFields.find((entry) => entry.manager === manager).fieldsV1);
    expect(compare(type, extract(type, object, owned), body)).toEqual({});
  });
});

test('when every applier lets go, nothing is left', () => {
  check((steps) => {
    const { object, owners } = story([...steps, ...['a', 'b', 'c'].map((manager) => apply(manager, '{}'))], { schema });
    expect({ ...object, ...owners }).toEqual({});
  });
});
