import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { itemsOf } from '../../core/cluster/identity.ts';
import { withMetadata } from '../../core/cluster/system-metadata.ts';
import { runScenario } from '../../core/scenario/run.ts';
import type { Scenario, WriteStep } from '../../core/scenario/scenario.ts';
import { printYaml } from '../../core/text/print-yaml.ts';
import { readValue } from '../../core/text/read-value.ts';
import type { Value, ValueMap } from '../../core/value/value.ts';
import { input } from '../page/explorer.ts';

/** The files, as a user would bring them. */
export interface Workload {
  name: string;
  live: string;
  applied: string;
  crd?: string;
  /** The line of the first applied object whose last character is retyped, counted from 0. Each key flips the verdict. */
  typing: { line: number; keys: readonly [string, string] };
}

/** An object at one release; a hotfix has changed every hundredth part of it. */
type Shape = (release: number, hotfixed: boolean) => ValueMap;

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);
const partOf = (index: number, release: number, hotfixed: boolean): string =>
  hotfixed && index % 100 === 0 ? 'hotfix' : `value-${index}-${index % 10 === 1 ? release : 0}`;
const metadata = (name: string, hotfixed: boolean): ValueMap => ({
  labels: { a: hotfixed ? 'b' : 'a' },
  name,
  namespace: 'default',
});

export const configMap =
  (keys: number): Shape =>
  (release, hotfixed) => ({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: metadata('large', hotfixed),
    data: Object.fromEntries(
      range(keys).map((index) => [`key-${index}`, `${partOf(index, release, hotfixed)}-${'x'.repeat(60)}`]),
    ),
  });

export const deployment =
  (variables: number, name = 'long'): Shape =>
  (release, hotfixed) => {
    const env = range(variables).map((index) => ({ name: `VAR_${index}`, value: partOf(index, release, hotfixed) }));
    const template = {
      metadata: { labels: { app: name } },
      spec: { containers: [{ name: 'app', image: `app:${release}`, env }] },
    };
    return {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata: metadata(name, hotfixed),
      spec: { selector: { matchLabels: { app: name } }, template },
    };
  };

export function release(objects: number): Shape[] {
  return range(objects).map((index) => deployment(10, `app-${index}`));
}

/** The next release meets a hotfix. */
export function workloadOf(name: string, shapes: readonly Shape[], crd?: string): Workload {
  const live = shapes.map((shape) => {
    const steps: WriteStep[] = [
      { op: 'apply', manager: 'deployer', body: shape(1, false) },
      { op: 'update', manager: 'kubectl-edit', body: shape(1, true) },
    ];
    const result = runScenario({ version: 1, crds: crd ? [crd] : [], steps }).steps.at(-1);
    if (result?.outcome !== 'ok') throw new Error(`${name} cannot be made: ${result?.message}`);
    return printYaml(
      withMetadata(result.object as ValueMap, { managedFields: result.managedFields as unknown as Value }),
    );
  });
  const applied = shapes.map((shape) => {
    const { metadata = null, ...rest } = shape(2, false);
    return printYaml({ metadata }) + printYaml(rest);
  });
  return { name, crd, live: live.join('---\n'), applied: applied.join('---\n'), typing: { line: 2, keys: ['b', 'a'] } };
}

/** Releases and hotfixes in turn, on a small Deployment. */
export function history(steps: number): Scenario {
  const shape = deployment(10);
  return {
    version: 1,
    steps: range(steps).map((index) => ({
      op: 'apply',
      manager: index % 2 ? 'hotfix' : 'deployer',
      force: index % 4 !== 2,
      body: printYaml(shape(index, index % 2 === 1)),
    })),
  };
}

/** Each step is another manager's, with a key of its own. */
export function managersInTurn(managers: number): Scenario {
  const steps = range(managers).map(
    (index): WriteStep => ({
      op: 'apply',
      manager: `manager-${index}`,
      body: printYaml(settings({ [`key-${index}`]: 'theirs' })),
    }),
  );
  return { version: 1, steps };
}

/** One apply that conflicts with each of that many managers. */
export function conflictingManagers(managers: number): Scenario {
  const dataOf = (value: string): ValueMap =>
    Object.fromEntries(range(managers).map((index) => [`key-${index}`, value]));
  const managedFields = range(managers).map((index) => ({
    manager: `manager-${index}`,
    operation: 'Apply',
    apiVersion: 'v1',
    fieldsType: 'FieldsV1',
    fieldsV1: { 'f:data': { [`f:key-${index}`]: {} } },
  }));
  const live = printYaml(withMetadata(settings(dataOf('theirs')), { managedFields }));
  return { version: 1, live, steps: [{ op: 'apply', manager: 'deployer', body: printYaml(settings(dataOf('ours'))) }] };
}

function settings(data: ValueMap): ValueMap {
  return { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'shared' }, data };
}

/** A CRD of the size and build of the Prometheus Operator's largest: mostly descriptions, with patterns and rules. */
function largeCrd(): string {
  const description = (name: string): string =>
    `${name} ${'says how this part of the monitor behaves, and when. '.repeat(5)}`.trim();
  const leaves: ValueMap[] = [
    { type: 'string' },
    { type: 'string', pattern: '^(0|([0-9]+h)?([0-9]+m)?([0-9]+s)?)$', maxLength: 32 },
    { type: 'integer', format: 'int32', minimum: 0 },
    { type: 'string', enum: ['keep', 'drop'], default: 'keep' },
    { type: 'boolean' },
  ];
  const struct = (name: string, more: ValueMap = {}): ValueMap => ({
    type: 'object',
    description: description(name),
    properties: {
      ...Object.fromEntries(
        range(10).map((index) => [`field${index}`, { description: description(name), ...leaves[index % 5] }]),
      ),
      ...more,
    },
  });
  const section = (name: string): ValueMap => ({
    ...struct(name, {
      first: struct(name),
      second: struct(name),
      items: { type: 'array', maxItems: 100, items: struct(name) },
    }),
    'x-kubernetes-validations': [{ rule: '!has(self.field2) || !has(self.field7) || self.field2 <= self.field7' }],
  });
  const spec = struct(
    'spec',
    Object.fromEntries(range(41).map((index) => [`section${index}`, section(`section${index}`)])),
  );
  return printYaml({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'monitors.example.com' },
    spec: {
      group: 'example.com',
      scope: 'Namespaced',
      names: { kind: 'Monitor', plural: 'monitors' },
      versions: [
        {
          name: 'v1',
          served: true,
          storage: true,
          schema: { openAPIV3Schema: { type: 'object', properties: { spec } } },
        },
      ],
    },
  });
}

const monitor =
  (name: string): Shape =>
  (release, hotfixed) => ({
    apiVersion: 'example.com/v1',
    kind: 'Monitor',
    metadata: metadata(name, hotfixed),
    spec: Object.fromEntries(
      range(6).map((index) => [
        `section${index}`,
        {
          field0: partOf(index, release, hotfixed),
          field1: '30s',
          field2: 1,
          field7: 2,
          items: [{ field1: '5m', field4: true }],
        },
      ]),
    ),
  });

/** A cluster's objects, as the items of a `List`: the four of a small namespace, over and over. */
export function* dumpOf(objects: number): Generator<ValueMap> {
  const samples = itemsOf(readValue(input('live-list.yaml'))) as ValueMap[];
  for (const index of range(objects))
    yield withMetadata(samples[index % samples.length] as ValueMap, {
      name: `storefront-${index}`,
      namespace: `team-${index % 500}`,
    });
}

export const SMALL: Workload = {
  name: 'Helm Deployment',
  live: input('live-deployment.yaml'),
  applied: input('applied-deployment.yaml'),
  typing: { line: 12, keys: ['4', '2'] },
};

export function allWorkloads(): Workload[] {
  const crd = largeCrd();
  return [
    SMALL,
    workloadOf('1.5 MiB ConfigMap', [configMap(14_000)]),
    workloadOf('10,000 list items', [deployment(10_000)]),
    workloadOf('500 objects', release(500)),
    workloadOf(
      `100 resources of one ${Math.round(crd.length / 1000)} KB CRD`,
      range(100).map((index) => monitor(`monitor-${index}`)),
      crd,
    ),
  ];
}

/** It is removed when the benchmark ends. */
export const FOLDER = mkdtempSync(join(tmpdir(), 'ssa-bench-'));
process.on('exit', () => rmSync(FOLDER, { recursive: true }));

/** Writes a workload over the last one, and gives the paths: live, applied, and the CRD if there is one. */
export function writeWorkload({ live, applied, crd }: Workload): [live: string, applied: string, ...crd: string[]] {
  const write = (name: string, text: string): string => {
    writeFileSync(join(FOLDER, name), text);
    return join(FOLDER, name);
  };
  return [write('live.yaml', live), write('applied.yaml', applied), ...(crd ? [write('crd.yaml', crd)] : [])];
}
