import { existsSync, readFileSync } from 'node:fs';
import { intake } from '../index.ts';
import { input } from '../release/inputs.fixture.ts';
import { yaml } from '../scenario/story.fixture.ts';
import { explainScenario } from './explain-scenario.ts';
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

/** A Deployment with one container. Each part is YAML for more fields at that place. */
export const deployment = ({ spec = '', pod = '', container = '', image = 'app:1.0' }) =>
  object(
    'apps/v1',
    'Deployment',
  )(
    `spec: {selector: {matchLabels: {app: a}}, template: {metadata: {labels: {app: a}}, spec: {containers: [{name: app, image: "${image}", ${container}}], ${pod}}}, ${spec}}`,
  );

export const lastStep = (steps, rest = {}) => explainScenario({ version: 1, steps, ...rest }).steps.at(-1);

/** The scenarios for a folder of `causes.fixture`, whose live objects come from Kubernetes 1.34.3. */
export function causeIn(folder, names = ['live.yaml', 'applied.yaml', 'crd.yaml', 'error.txt'], choices = {}) {
  const files = names.flatMap((name) => {
    const url = new URL(`causes.fixture/${folder}/${name}`, import.meta.url);
    return existsSync(url) ? { name, text: readFileSync(url, 'utf8') } : [];
  });
  return intake(files, { version: '1.34', ...choices }).objects.map(({ scenario }) => scenario);
}
