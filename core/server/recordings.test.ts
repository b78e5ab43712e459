import { expect, test } from 'vitest';
import { compareAnswers } from '../../e2e/cluster/histories/compare-answers.ts';
import { readRecordings } from '../../e2e/cluster/histories/recordings.ts';
import { Referee } from '../../e2e/cluster/histories/referee.ts';
import { OPS } from '../clients/ops.ts';

const recordings = readRecordings();
const labels = [...new Set(recordings.map(({ label }) => label))].sort();
const steps = recordings.flatMap(({ judged }) => judged);
const refused = steps.filter(({ observation }) => observation.refusal);

test('the recordings cover the 57 built-in resources, custom resources and every op that is no tool of its own', () => {
  const random = readRecordings('1.34-random');
  expect(new Set(random.map(({ label }) => label)).size).toBe(58);
  const ops = new Set(steps.map(({ observation }) => observation.step.op));
  expect(Object.keys(OPS).filter((op) => !ops.has(op) && (OPS[op].tool ?? 'kubectl') === 'kubectl')).toEqual([]);
});

test.each(labels)('%s: the core answers as the real server did, with the recorded verdicts', (label) => {
  for (const { version, crd, judged } of recordings.filter((recording) => recording.label === label)) {
    const referee = new Referee(version, crd);
    for (const { observation, verdict } of judged) expect(referee.judge(observation), version).toEqual(verdict);
  }
});

test.each([
  ['accepting', { outcome: 'ok', object: {}, managedFields: [] }],
  ['a blank conflict for', { outcome: 'conflict', conflicts: [], message: '' }],
  ['a blank refusal for', { outcome: 'rejected', message: '' }],
])('%s any one recorded refusal would change its verdict', (_, result) => {
  expect(refused.length).toBeGreaterThan(300);
  const unnoticed = refused.filter(
    ({ observation, verdict }) => compareAnswers(observation, result).kind === verdict.kind,
  );
  expect(unnoticed).toEqual([]);
});
