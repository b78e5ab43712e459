import { withMetadata } from '../../core/cluster/system-metadata.ts';
import { runScenario } from '../../core/scenario/run.ts';
import type { Scenario, WriteStep } from '../../core/scenario/scenario.ts';
import { printYaml } from '../../core/text/print-yaml.ts';
import type { Value, ValueMap } from '../../core/value/value.ts';
import { input } from '../page/explorer.ts';

/** Two files, as a user would bring them. */
export interface Workload {
  name: string;
  live: string;
  applied: string;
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
export function workloadOf(name: string, shapes: readonly Shape[]): Workload {
  const live = shapes.map((shape) => {
    const steps: WriteStep[] = [
      { op: 'apply', manager: 'deployer', body: shape(1, false) },
      { op: 'update', manager: 'kubectl-edit', body: shape(1, true) },
    ];
    const result = runScenario({ version: 1, steps }).steps.at(-1);
    if (result?.outcome !== 'ok') throw new Error(`${name} cannot be made: ${result?.message}`);
    return printYaml(
      withMetadata(result.object as ValueMap, { managedFields: result.managedFields as unknown as Value }),
    );
  });
  const applied = shapes.map((shape) => {
    const { metadata = null, ...rest } = shape(2, false);
    return printYaml({ metadata }) + printYaml(rest);
  });
  return { name, live: live.join('---\n'), applied: applied.join('---\n'), typing: { line: 2, keys: ['b', 'a'] } };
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

export const SMALL: Workload = {
  name: 'Helm Deployment',
  live: input('live-deployment.yaml'),
  applied: input('applied-deployment.yaml'),
  typing: { line: 12, keys: ['4', '2'] },
};

export function allWorkloads(): Workload[] {
  return [
    SMALL,
    workloadOf('1.5 MiB ConfigMap', [configMap(14_000)]),
    workloadOf('10,000 list items', [deployment(10_000)]),
    workloadOf('500 objects', release(500)),
  ];
}
