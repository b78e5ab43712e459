import { expect, test, vi } from 'vitest';
import { readRecordings } from '../../../e2e/cluster/histories/recordings.ts';
import { Referee } from '../../../e2e/cluster/histories/referee.ts';
import { clusterOf } from '../cluster.ts';
import { VERSIONS } from '../versions.ts';
import { RULES } from './kinds.ts';

/** Every check of the tables, with where it was written, and the complaints that checks have made since it was last emptied. */
const spy = vi.hoisted(() => {
  const spy = { checks: new Map(), wrappers: new Map(), complaints: [], loading: true };
  spy.watch = (check, place = new Error().stack.match(/rules\/(?!checks)[\w-]+\.ts:\d+/g)?.join(' from ')) => {
    if (!spy.loading || spy.checks.has(check)) return check;
    if (!spy.wrappers.has(check)) {
      const watched = (site) => {
        const known = site.write.causes.length;
        check(site);
        for (const { message } of site.write.causes.slice(known)) spy.complaints.push({ watched, message });
      };
      spy.wrappers.set(check, watched);
      spy.checks.set(watched, `${place} ${check.name}`);
    }
    return spy.wrappers.get(check);
  };
  return spy;
});

// A check inside another counts apart, so the functions that make checks are watched too.
vi.mock('./rules/checks.ts', async (importOriginal) => {
  const original = await importOriginal();
  const makers = `refuse needs excludes clashes between wellFormed atMostOne unique immutable strictlyImmutable
    immutableExcept neverDecreases`.split(/\s+/);
  const watchAll = (checks) => checks.map((check) => spy.watch(check));
  return {
    ...original,
    ...Object.fromEntries(makers.map((name) => [name, (...given) => spy.watch(original[name](...given))])),
    when: (test, ...checks) => original.when(test, ...watchAll(checks)),
    within: (path, ...checks) => original.within(path, ...watchAll(checks)),
  };
});

const tables = Object.entries(RULES);
for (const [struct, rules] of tables)
  for (const list of ['checks', 'updateChecks', 'statusChecks'])
    rules[list] &&= rules[list].map((check, index) => spy.watch(check, `${struct}.${list}[${index}]`));
spy.loading = false;

test('every rule is about a struct that some version has', () => {
  const catalogs = VERSIONS.map((version) => clusterOf(version).catalog);
  expect(tables.filter(([struct]) => !catalogs.some(({ structs }) => structs[struct]))).toEqual([]);
});

test('every check makes a complaint that a real server made, in some recorded step', () => {
  const silent = new Map(spy.checks);
  for (const { version, crd, judged } of readRecordings().filter(({ crd }) => !crd)) {
    const referee = new Referee(version, crd);
    for (const { observation } of judged) {
      spy.complaints = [];
      referee.judge(observation);
      for (const { watched, message } of spy.complaints)
        if (observation.refusal?.includes(message.split(': ', 2).join(': '))) silent.delete(watched);
    }
  }
  expect(spy.checks.size).toBeGreaterThan(400);
  expect([...silent.values()]).toEqual([]);
});
