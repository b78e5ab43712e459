import { expect, test } from 'vitest';
import { factsAbout } from '../../core/cluster/builtin/catalog.ts';
import * as whole from '../../core/cluster/builtin/kinds.ts';
import * as tables from '../../core/cluster/builtin/rules/index.ts';
import { minorOf, VERSIONS } from '../../core/cluster/versions.ts';
import { kindIn, kindsOnDemand } from '../worker/kinds-on-demand.ts';
import { whenLoaded } from '../worker/load-on-demand.ts';
import { FIRST_SLICE, IDS_BY_VERSION, sliceOf } from './split-kinds.ts';

const partOf = ({ tables: names, ...data }) => ({
  ...data,
  RULES: Object.assign({}, ...names.map((name) => Reflect.get(tables, name))),
});
const PARTS = [...new Set(whole.ALL_KINDS.map(kindIn))].map((kind) => [kind, partOf(sliceOf(kind))]);

function newWorker(version) {
  const fetched = [];
  const fetcher = (name, part) => async () => {
    fetched.push(name);
    return part;
  };
  const fetchers = Object.fromEntries(PARTS.map(([kind, part]) => [kind, fetcher(kind, part)]));
  const kinds = kindsOnDemand(IDS_BY_VERSION, partOf(FIRST_SLICE), fetchers, fetcher('all', whole));
  const facts = kinds.factsOf(version);
  const read = (id) =>
    whenLoaded(
      async () => knowledgeOf(kinds, facts, id, version),
      () => {},
    );
  return { fetched, read };
}

/** All that the core can reach from one kind, as text. */
function knowledgeOf({ PROBED, RULES }, facts, id, version) {
  const { kinds, structs } = factsAbout([id], { kinds: { [id]: facts.kinds[id] }, structs: facts.structs });
  const spellOut = (name) => {
    const { values = [], below = {}, required } = PROBED.places[name];
    return [required, values.map((rule) => [rule, PROBED.formats[rule.format]]), Object.values(below).map(spellOut)];
  };
  const [, roots] = Object.entries(PROBED.roots).findLast(([minor]) => Number(minor) <= minorOf(version));
  const root = roots[kinds[id].struct];
  const reached = Object.keys(structs).sort();
  return JSON.stringify([
    kinds,
    root && spellOut(root),
    reached.map((name) => [structs[name], RULES[name] === whole.RULES[name]]),
  ]);
}

test.each(VERSIONS)('on %s, the part of each kind gives all that the whole does', async (version) => {
  const facts = whole.factsOf(version);
  for (const id of Object.keys(facts.kinds)) {
    const { fetched, read } = newWorker(version);
    expect(await read(id), id).toBe(knowledgeOf(whole, facts, id, version));
    expect(fetched).toEqual(`${id} ${version}` === 'apps/v1 Deployment 1.34' ? [] : [kindIn(id)]);
  }
});

test('a later kind leaves the earlier ones as they are, and the fourth brings all the rest', async () => {
  const { fetched, read } = newWorker('1.29');
  const ids = ['batch/v1 Job', 'v1 Service', 'v1 Secret', 'v1 Pod', 'v1 Node'];
  for (const id of ids) {
    for (const each of [id, ids[0]])
      expect(await read(each)).toBe(knowledgeOf(whole, whole.factsOf('1.29'), each, '1.29'));
  }
  expect(fetched).toEqual(['Job', 'Service', 'Secret', 'all']);
});
