import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { decodeLink, intake, runScenario } from '../index.ts';

// Links and scenario files of version 0.1.0, with the answers that it gave. Never make them anew.
const stored = readFileSync(new URL('released.fixture.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

test.each(stored)('the link to $name gives the same answers', ({ link, steps }) =>
  expect(runScenario(decodeLink(link).scenario).steps).toEqual(steps),
);

test.each(stored.filter(({ file }) => file))('the file of $name opens whole', ({ file, link, steps }) => {
  const { objects, problems } = intake([{ name: 'scenario.yaml', text: file }]);
  expect(problems).toEqual([]);
  expect(objects.map(({ scenario }) => scenario)).toEqual([decodeLink(link).scenario]);
  expect(runScenario(objects[0].scenario).steps).toEqual(steps);
});
