import { describe, expect, test } from 'vitest';
import { runScenario } from '../scenario/run.ts';
import { apply, force, story, update, yaml } from '../scenario/story.fixture.ts';
import { schema, schemaWith } from './schema.fixture.ts';

const run = (...steps) => story(steps, { schema });
const names = ({ object }) => object.env.map(({ name }) => name).join(' ');
const env = (list) => ({ env: list.split(' ').map((name) => ({ name })) });

describe('ownership', () => {
  test('an equal value is shared, and stays until its last owner lets go', () => {
    const shared = [apply('a', 'count: 1, labels: {x: one}'), apply('b', 'count: 1')];
    expect(run(...shared).owners).toEqual({ a: ['.count', '.labels.x'], b: ['.count'] });
    expect(run(...shared, apply('a', 'labels: {x: one}')).object.count).toBe(1);
    expect(run(...shared, apply('a', 'labels: {x: one}'), apply('b', '{}')).object).toEqual(yaml('labels: {x: one}'));
  });

  test('another value conflicts, and force takes the field', () => {
    expect(run(apply('a', 'count: 1'), apply('b', 'count: 2')).conflicts).toEqual([
      { manager: 'a', operation: 'Apply', path: '.count' },
    ]);
    expect(run(apply('a', 'count: 1'), force('b', 'count: 2')).owners).toEqual({ b: ['.count'] });
  });

  test('an update takes what it changes, and removes without a conflict', () => {
    const { owners } = run(
      apply('a', 'count: 1, args: [x], labels: {x: one}'),
      update('b', 'count: 2, labels: {x: one}'),
    );
    expect(owners).toEqual({ a: ['.labels.x'], b: ['.count'] });
  });

  test('a dropped item goes, even if an updater owns a field in it', () => {
    const { object, owners } = run(
      apply('a', env('p q')),
      update('b', 'env: [{name: p}, {name: q, value: 1}]'),
      apply('a', env('p')),
    );
    expect(object).toEqual(env('p'));
    expect(owners.b).toBeUndefined();
  });

  test('null does not empty a granular map', () => {
    expect(run(apply('a', 'labels: {x: one}'), apply('b', 'labels: null')).object.labels).toEqual({ x: 'one' });
  });

  test.each(['__proto__', 'constructor', '9000'])('%s is an ordinary key', (key) => {
    const withKey = (value) => JSON.parse(`{"labels": {"${key}": "${value}"}}`);
    const first = [apply('a', 'labels: {x: one}'), apply('b', withKey('v'))];
    expect(Object.keys(run(...first).object.labels).sort()).toEqual([key, 'x']);
    expect(run(...first, apply('c', withKey('w'))).conflicts[0].path).toBe(`.labels.${key}`);
    expect(Object.keys(run(...first, apply('b', '{}')).object.labels)).toEqual(['x']);
  });
});

describe('lists', () => {
  test('an atomic list is one value, and a set merges by value', () => {
    expect(run(apply('a', 'args: [x]'), apply('b', 'args: [x, z]')).conflicts[0].path).toBe('.args');
    expect(run(apply('a', 'tags: [x]'), apply('b', 'tags: [z]')).owners).toEqual({
      a: ['.tags[="x"]'],
      b: ['.tags[="z"]'],
    });
  });

  test.each([
    ['p q', 'r', 'p q r'],
    ['p q', 'r q', 'p r q'],
    ['p q r', 'r p', 'q r p'],
    ['p q r s', 'q t', 'p q r s t'],
  ])('live %s, applied %s gives %s', (live, applied, merged) => {
    expect(names(run(apply('a', env(live)), apply('b', env(applied))))).toBe(merged);
  });

  test('a key takes its default, and one without a default may be left out', () => {
    expect(run(apply('a', 'ports: [{port: 53}, {protocol: UDP}]')).owners.a.slice(0, 2)).toEqual([
      '.ports[port=53,protocol="TCP"]',
      '.ports[protocol="UDP"]',
    ]);
  });

  test('untyped maps merge by key, and untyped lists are atomic', () => {
    expect(run(apply('a', 'free: {m: {x: 1}, l: [1]}')).owners.a).toEqual(['.free.l', '.free.m', '.free.m.x']);
  });
});

describe('duplicates', () => {
  const written = update('u', 'env: [{name: p, value: 1}, {name: q, value: 1}, {name: p, value: 2}]');

  test('all copies are owned as one', () => {
    expect(run(written).owners.u.filter((path) => path.includes('"p"'))).toEqual(['.env[name="p"]']);
  });

  test('they survive a change outside the list, or to another item', () => {
    expect(names(run(written, apply('a', 'count: 1')))).toBe('p q p');
    expect(names(run(written, force('a', 'env: [{name: q, value: 3}]')))).toBe('p q p');
  });

  test('naming the key conflicts even when it equals a copy, and replaces every copy', () => {
    const body = 'env: [{name: p, value: 1}]';
    expect(run(written, apply('a', body)).conflicts[0].path).toBe('.env[name="p"]');
    expect(names(run(written, force('a', body)))).toBe('p q');
  });

  test('a manifest may not hold any', () => {
    expect(run(apply('a', env('p p'))).message).toBe('.env: duplicate entries for key [name="p"]');
  });
});

test('a refusal names every fault with its path', () => {
  expect(run(apply('a', 'count: x, env: [{name: p, colour: red}]')).message).toBe(
    'errors:\n  .count: expected numeric (int or float), got string\n  .env[name="p"].colour: field not declared in schema',
  );
});

test('when a map becomes atomic, the owner of a key owns all of it', () => {
  const change = { op: 'change-schema', schema: schemaWith('atomic') };
  expect(run(apply('a', 'labels: {x: one}'), change, apply('b', 'count: 1')).owners.a).toEqual(['.labels']);
});

test('a body that is edited in place between two runs is read afresh', () => {
  const scenario = { version: 1, schema, steps: [apply('a', env('p q'))] };
  runScenario(scenario);
  scenario.steps[0].body.env[1].name = 'p';
  expect(runScenario(scenario).steps[0].outcome).toBe('rejected');
});
