import { isWrite, type PartOf, type WriteOp } from '../clients/ops.ts';
import type { Subresource } from '../cluster/resource.ts';
import type { Path } from '../fieldpath/path.ts';
import type { BareSchema } from '../schema/bare-schema.ts';
import { printAfresh } from '../text/print-yaml.ts';
import type { Value, ValueMap } from '../value/value.ts';

/** One object and what is done to it. Files, links, examples, tests and the command all use this format. */
export interface Scenario {
  version: 1;
  title?: string;
  about?: string;
  /** Absent: Kubernetes 1.34. */
  cluster?: { version: string };
  /** CustomResourceDefinitions, each a value or text. */
  crds?: readonly Value[];
  schema?: BareSchema;
  /** A value, or YAML or JSON as it was typed. Absent or blank: the object does not exist yet. */
  live?: Value;
  /** An error that a tool printed. */
  error?: string;
  /** The live object or the manifest was edited after `error` was printed, so the two need not agree. */
  changedSinceError?: boolean;
  view?: View;
  steps: readonly Step[];
}

export interface View {
  /** Counted from 1; 0 is the live object alone. */
  step?: number;
  field?: Path;
}

export type Step = WriteStep | SchemaStep;

export interface WriteStep {
  op: WriteOp;
  manager: string;
  force?: boolean;
  subresource?: Subresource;
  apiVersion?: string;
  time?: string;
  /** Narration, shown with the step. */
  about?: string;
  /** A value, or YAML or JSON as it was typed. */
  body: Value;
  /** The manifest that the tool deployed last, in the same forms. Absent: not known. Blank: there is none. */
  previous?: Value;
  partOf?: PartOf;
  /** Where a new object goes if its manifest names no namespace. */
  namespace?: string;
  expect?: Expectation;
}

/** What a step should come to. Fields are named by their paths, as the server prints them in a conflict. */
export interface Expectation {
  outcome?: 'ok' | 'conflict' | 'rejected';
  /** All the managers of each field. */
  owners?: Readonly<Record<string, string | readonly string[]>>;
  /** A map from each field to its value, or the text of that map. Null stands for no value. */
  values?: Value;
}

export interface SchemaStep {
  op: 'change-schema';
  about?: string;
  crds?: readonly Value[];
  schema?: BareSchema;
}

/** A scenario is plain data, which its interfaces do not let the compiler see. */
export function scenarioValue(scenario: Scenario): ValueMap {
  return scenario as unknown as ValueMap;
}

/** Changes each value or text that a scenario holds: objects, CRDs and expected values. `place` names it for people. */
export function mapSources(scenario: Scenario, change: (source: Value, place: string) => Value): Scenario {
  const crdsOf = ({ crds }: Pick<Scenario, 'crds'>, place: string): Pick<Scenario, 'crds'> =>
    crds ? { crds: crds.map((crd, index) => change(crd, `${place}CRD ${index + 1}`)) } : {};
  const write = (step: WriteStep, place: string): WriteStep => ({
    ...step,
    body: change(step.body, place),
    ...(step.previous !== undefined && { previous: change(step.previous, `${place}, previous manifest`) }),
    ...(step.expect?.values !== undefined && {
      expect: { ...step.expect, values: change(step.expect.values, `${place}, expected values`) },
    }),
  });
  return {
    ...scenario,
    ...(scenario.live !== undefined && { live: change(scenario.live, 'live') }),
    steps: scenario.steps.map((step, index) =>
      isWrite(step) ? write(step, `step ${index + 1}`) : { ...step, ...crdsOf(step, `step ${index + 1}, `) },
    ),
    ...crdsOf(scenario, ''),
  };
}

export function sourcesOf(scenario: Scenario): Value[] {
  const sources: Value[] = [];
  mapSources(scenario, (source) => sources.push(source));
  return sources;
}

/** A scenario file, with one document for each. Text stays exactly as it was typed. */
export function printScenarios(scenarios: readonly Scenario[]): string {
  return scenarios
    .map(({ version, title, about, steps, ...others }) =>
      printAfresh(scenarioValue({ version, title, about, ...others, steps })),
    )
    .join('---\n');
}
