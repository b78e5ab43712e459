import { beforeAll, expect, inject, test } from 'vitest';
import {
  crdWithRules,
  ERRING,
  FORMATS,
  HOLDING,
  SPEC,
  sample,
} from '../../core/cluster/custom/rules/expressions.fixture.ts';
import { apply } from '../../core/index.ts';
import { connect, established } from './connect.ts';

const client = connect(inject('kubeconfig'));
const crd = crdWithRules([...HOLDING, ...HOLDING.map((rule) => `!(${rule})`), ...ERRING.map(([rule]) => rule)]);

beforeAll(async () => {
  const { body } = await client.request('POST', '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', crd);
  if (body.message) throw new Error(body.message);
  await established(client, crd.metadata.name);
});

async function expectSameCauses(spec) {
  const { body } = await client.request('POST', '/apis/rules.example.com/v1/samples?dryRun=All', sample(spec));
  const { message } = apply(undefined, sample(spec), { manager: 'a', crds: [crd] });
  const causesIn = (text) =>
    text
      .replace(/^.*?is invalid: \[|\]$/g, '')
      .split(/, (?=spec\b|<nil>)/)
      .sort();
  expect(causesIn(message)).toEqual(causesIn(body.message));
}

test('every CEL rule holds, fails or errs as on the server', () => expectSameCauses(SPEC));

test('every format takes what the server takes', () =>
  expectSameCauses({ formats: Object.fromEntries(FORMATS.map(([format, good, bad]) => [format, [...good, ...bad]])) }));
