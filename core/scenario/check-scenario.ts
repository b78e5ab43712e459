import { isWriteOp, opsFor } from '../clients/ops.ts';
import { parseElement } from '../fieldpath/path.ts';
import { isBareSchema } from '../schema/bare-schema.ts';
import type { Location } from '../value/nested.ts';
import { isList, isMap, type Value, type ValueMap } from '../value/value.ts';
import { type Scenario, scenarioValue } from './scenario.ts';

export const MAX_STEPS = 500;

export interface ScenarioError {
  code: 'invalid' | 'newer' | 'too-many-steps';
  message: string;
  location: Location;
}

export type CheckedScenario =
  { scenario: Scenario; error?: undefined } | { scenario?: undefined; error: ScenarioError };

interface Rule {
  accepts(value: Value): boolean;
  expected: string;
  required?: boolean;
}
type Rules = Record<string, Rule>;

const TEXT: Rule = { accepts: (value) => typeof value === 'string', expected: 'text (quote a number, `yes` or `no`)' };
const oneOf = (...options: Value[]): Rule => ({
  accepts: (value) => options.includes(value),
  expected: `${options.length > 1 ? 'one of ' : ''}${options.map((option) => `\`${option}\``).join(', ')}`,
});
const OP: Rule = { ...oneOf(...opsFor(false)), required: true };
const BARE_OP: Rule = { ...oneOf(...opsFor(true)), required: true };

const SHARED: Rules = {
  about: TEXT,
  crds: {
    accepts: (value) => isList(value) && value.every((crd) => isMap(crd) || typeof crd === 'string'),
    expected: 'a list of CustomResourceDefinitions',
  },
  schema: {
    accepts: isBareSchema,
    expected: "a map of `root` and `types`, in structured-merge-diff's schema format",
  },
};

const SCENARIO: Rules = {
  version: { ...oneOf(1), required: true },
  ...SHARED,
  title: TEXT,
  error: TEXT,
  steps: { accepts: (value) => isList(value) && value.every(isMap), expected: 'a list of steps, each a map' },
};

const WRITE_STEP: Rules = {
  about: TEXT,
  manager: { ...TEXT, required: true },
  force: oneOf(true, false),
  subresource: oneOf('status', 'scale'),
  apiVersion: TEXT,
  time: {
    accepts: (value) =>
      typeof value === 'string' &&
      /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[-+][\d:]+)$/.test(value) &&
      !Number.isNaN(Date.parse(value)),
    expected: 'a time such as `2026-01-01T00:00:00Z`',
  },
  body: { accepts: () => true, expected: 'an object, a patch, or the text of one', required: true },
};

/** Checks the shape of a scenario, but not the objects in it. Blank keys count as absent, and unknown ones are kept. */
export function checkScenario(value: Value | undefined): CheckedScenario {
  if (!isMap(value)) return refuse('invalid', 'A scenario is a map with `version` and `steps`.', []);
  if (typeof value.version === 'number' && value.version > 1)
    return refuse('newer', `This scenario has version ${value.version}, which needs a newer SSA Explorer.`, [
      'version',
    ]);
  const scenario = withoutBlanks(value);
  const fault = breach(scenario, SCENARIO, []);
  if (fault) return fault;
  const steps = ((scenario.steps ?? []) as ValueMap[]).map(withoutBlanks);
  if (steps.length > MAX_STEPS)
    return refuse('too-many-steps', `This scenario has ${steps.length} steps, and the limit is ${MAX_STEPS}.`, [
      'steps',
      MAX_STEPS,
    ]);
  for (const [index, step] of steps.entries()) {
    const rules = { op: scenario.schema ? BARE_OP : OP, ...(isWriteOp(String(step.op)) ? WRITE_STEP : SHARED) };
    const stepFault = breach(step, rules, ['steps', index]);
    if (stepFault) return stepFault;
  }
  const view = scenario.view === undefined ? {} : { view: usableView(scenario.view, steps.length) };
  return { scenario: { ...scenario, ...view, steps } as unknown as Scenario };
}

/** For callers whose types were not checked. Throws an error that names the fault. */
export function checked(scenario: Scenario): Scenario {
  const result = checkScenario(scenarioValue(scenario));
  if (result.error) throw new TypeError(result.error.message);
  return result.scenario;
}

function refuse(code: ScenarioError['code'], message: string, location: Location): CheckedScenario {
  return { error: { code, message, location } };
}

/** On a bare schema, `null` is a body like any other. */
function withoutBlanks(map: ValueMap): ValueMap {
  return Object.fromEntries(
    Object.entries(map).filter(([key, value]) => value !== undefined && (value !== null || key === 'body')),
  );
}

function breach(map: ValueMap, rules: Rules, location: Location): CheckedScenario | undefined {
  const subject = location.length === 0 ? 'The scenario' : `Step ${Number(location[1]) + 1}`;
  for (const [key, { accepts, expected, required }] of Object.entries(rules)) {
    const value = map[key];
    if (value === undefined ? !required : accepts(value)) continue;
    const problem = value === undefined ? 'has no' : 'has a wrong';
    return refuse('invalid', `${subject} ${problem} \`${key}\`. It must be ${expected}.`, [...location, key]);
  }
  return undefined;
}

/** A selection that points nowhere is dropped: it is no reason to refuse the scenario. */
function usableView(view: Value, stepCount: number): ValueMap {
  const { step, field, ...others } = isMap(view) ? view : ({} as ValueMap);
  const isStep = Number.isInteger(step) && Number(step) >= 0 && Number(step) <= stepCount;
  return {
    ...others,
    ...(isStep && { step: Number(step) }),
    ...(isList(field) && field.every(isPathElement) && { field }),
  };
}

function isPathElement(element: Value): boolean {
  try {
    return typeof element === 'string' && Boolean(parseElement(element));
  } catch {
    return false;
  }
}
