import { readFileSync } from 'node:fs';
import { input } from '../release/inputs.fixture.ts';
import { yaml } from '../scenario/story.fixture.ts';
import { analyse } from './facts/analyse.ts';

/** Problems from public reports, each with the outcomes that Kubernetes 1.34.3 gave its steps. */
export const PROBLEMS = readFileSync(new URL('problems.fixture.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

export const problem = (name) => PROBLEMS.find((candidate) => candidate.name.endsWith(`/${name}`)).scenario;

/** The Helm release that fails with three conflicts. */
export const release = (step = {}, rest = {}) => ({
  version: 1,
  live: input('live-deployment.yaml').text,
  steps: [{ op: 'apply', manager: 'helm', body: input('applied-deployment.yaml').text, ...step }],
  ...rest,
});

export const analyseSteps = (steps, rest = {}) => analyse({ version: 1, steps, ...rest });

export const object = (apiVersion, kind) => (fields) => ({
  apiVersion,
  kind,
  metadata: { name: 'thing' },
  ...yaml(fields),
});
export const configMap = object('v1', 'ConfigMap');
export const secret = object('v1', 'Secret');
