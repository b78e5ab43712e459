// Whole releases, from the files that a user brings to what is said about each object.

import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { explainObject } from '../explain/explain-plan.ts';
import { explainScenario } from '../explain/explain-scenario.ts';
import { readRelease } from '../release/add-input.ts';
import { plan } from '../release/plan.ts';
import { runScenario } from '../scenario/run.ts';

function open(folder, choices = {}, leftOut = 'live-one.yaml') {
  const url = new URL(`releases.fixture/${folder}/`, import.meta.url);
  const files = readdirSync(url)
    .filter((name) => name !== leftOut)
    .map((name) => ({
      name,
      text: readFileSync(new URL(name, url), 'utf8'),
      ...(name === 'previous.yaml' && { role: 'previous' }),
    }));
  const planned = plan(readRelease(files, choices).release);
  const objects = planned.objects.map((object) => ({
    ...explainObject(object),
    scenario: object.scenario,
    result: runScenario(object.scenario).steps.at(-1),
    changes: explainScenario(object.scenario)
      .steps.at(-1)
      .changes.map(({ kind, path }) => `${kind} ${path}`),
  }));
  return { ...planned, objects, fates: Object.fromEntries(objects.map(({ name, fate }) => [name, fate])) };
}

test.each(['live-one.yaml', 'error.txt'])(
  "Helm refuses an object that is not the Helm release's, without %s",
  (leftOut) => {
    const { fates, objects } = open('not-the-releases-object', {}, leftOut);
    expect(fates).toEqual({ issuer: 'unchanged', 'issuer-extra': 'refused' });
    const error = readFileSync(new URL('releases.fixture/not-the-releases-object/error.txt', import.meta.url), 'utf8');
    const { message } = objects.find(({ fate }) => fate === 'refused').result;
    expect(`Error: UPGRADE FAILED: unable to continue with update: ${message}\n`).toBe(error);
  },
);

test('Helm deletes what left the chart, unless it is to be kept', () => {
  expect(open('chart-drops-objects').fates).toMatchObject({ 'issuer-legacy': 'deleted', 'issuer-keys': 'kept' });
});

test('a hook is created again, so its template may change', () => {
  const { fates, objects } = open('hook-job');
  expect(fates).toEqual({ 'issuer-migrate': 'recreated' });
  expect(objects[0].result.object.spec.template.spec.containers[0].image).toMatch(/issuer:2\.0$/);
});

test("all the objects of one error are Helm's, each with its own conflict", () => {
  const { objects } = open('one-error-three-objects');
  expect(objects.map(({ scenario, result }) => [scenario.steps[0].manager, result.conflicts.length])).toEqual(
    Array(3).fill(['helm', 1]),
  );
  expect(open('one-error-three-objects', {}, 'live.yaml').fates).toEqual({
    pull: 'unknown',
    'keeper-certs': 'unknown',
    'keeper-main': 'refused',
  });
});

test.each([{ op: 'flux-reconcile' }, { manager: 'kustomize-controller' }])(
  'moving to Flux deletes a manual edit, and says so: %o',
  (choices) => {
    const [{ verdict, result }] = open('moving-to-flux', choices).objects;
    expect(result.managedFields.map(({ manager }) => manager)).toEqual(['kustomize-controller']);
    expect(JSON.stringify(result.object)).not.toContain('HTTPS_PROXY');
    expect(JSON.stringify(verdict)).toContain('HTTPS_PROXY');
  },
);

test("Flux's own labels are no change", () => {
  const { fates, recognised, objects } = open('flux-unchanged');
  expect([fates, objects[0].warnings]).toEqual([{ till: 'unchanged' }, []]);
  expect(recognised).toMatch(/^Flux, since `kustomize-controller` applied the live object\./);
});

test("Argo CD's default mode changes only the image", () => {
  const { sender, objects } = open('argocd-default-mode');
  expect(sender).toMatchObject({ op: 'argocd-sync', manager: 'argocd-controller' });
  expect(objects[0].changes.filter((change) => !change.includes('last-applied'))).toEqual([
    'changed .spec.template.spec.containers[name="app"].image',
  ]);
});

test('kubectl migrates under any name, and the bare request does not', () => {
  const dataAs = (choices) => open('kubectl-under-another-name', choices).objects[0].result.object.data;
  expect(dataAs({ manager: 'ci' })).toEqual({ a: '1' });
  expect(dataAs({ manager: 'ci', op: 'apply' })).toEqual({ a: '1', old: '2' });
});

test('a manifest with only a status is sent as the manager that applies the status', () => {
  const { recognised, objects } = open('status-only-manifest');
  expect(recognised).toContain('`status` subresource');
  expect(objects[0].result.object.status).toEqual({ phase: 'Up' });
});
