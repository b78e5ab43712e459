import { isWriteOp, opsFor } from '../clients/ops.ts';
import { VERSIONS } from '../cluster/versions.ts';
import { parseElement } from '../fieldpath/path.ts';
import { isBareSchema } from '../schema/bare-schema.ts';
import { type Location, withIn } from '../value/nested.ts';
import { isList, isMap, type Value, type ValueMap } from '../value/value.ts';
import { closestName } from './closest-name.ts';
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
  /** The keys of a map. */
  keys?: Rules;
}
type Rules = Record<string, Rule>;

const TEXT: Rule = { accepts: (value) => typeof value === 'string', expected: 'text (quote a number, `yes` or `no`)' };
const oneOf = (...options: Value[]): Rule => ({
  accepts: (value) => options.includes(value),
  expected: `${options.length > 1 ? 'one of ' : ''}${options.map((option) => `\`${option}\``).join(', ')}`,
});
const mapOf = (keys: Rules): Rule => ({
  accepts: isMap,
  expected: `a map of ${Object.keys(keys)
    .map((key) => `\`${key}\``)
    .join(', ')}`,
  keys,
});
const ANY: Rule = { accepts: () => true, expected: 'an object, a patch, or the text of one' };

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
  cluster: mapOf({
    version: {
      ...oneOf(...VERSIONS),
      expected: `one of ${VERSIONS.map((version) => `\`"${version}"\``).join(', ')}`,
      required: true,
    },
  }),
  live: ANY,
  error: TEXT,
  changedSinceError: oneOf(true, false),
  view: ANY,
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
  namespace: TEXT,
  partOf: mapOf({ name: { ...TEXT, required: true }, namespace: TEXT }),
  body: { ...ANY, required: true },
  previous: ANY,
  expect: mapOf({
    outcome: oneOf('ok', 'conflict', 'rejected'),
    owners: {
      accepts: (value) => isMap(value) && Object.values(value).flat(1).every(TEXT.accepts),
      expected: 'a map from paths such as `.spec.replicas` to lists of managers',
    },
    values: {
      accepts: (value) => isMap(value) || TEXT.accepts(value),
      expected: 'a map from paths such as `.spec.replicas` to values',
    },
  }),
};

const [ON_KUBERNETES, ON_BARE_SCHEMA] = [stepRules(opsFor(false)), stepRules(opsFor(true))];

function stepRules(ops: readonly string[]): { write: Rules; changeSchema: Rules } {
  const op = { ...oneOf(...ops), required: true };
  return { write: { op, ...WRITE_STEP }, changeSchema: { op, ...SHARED } };
}

function rulesOfStep({ op }: ValueMap, { schema }: ValueMap): Rules {
  return (schema ? ON_BARE_SCHEMA : ON_KUBERNETES)[isWriteOp(String(op)) ? 'write' : 'changeSchema'];
}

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
    const stepFault = breach(step, rulesOfStep(step, scenario), ['steps', index]);
    if (stepFault) return stepFault;
  }
  const view = scenario.view === undefined ? {} : { view: usableView(scenario.view, steps.length) };
  return { scenario: { ...scenario, ...view, steps } as unknown as Scenario };
}

/** A key that is ignored, but is nearly one that the map lacks. */
export interface NearMiss {
  location: Location;
  key: string;
  meant: string;
}

export function findNearMisses(scenario: Scenario): NearMiss[] {
  const value = scenarioValue(scenario);
  const steps = (value.steps ?? []) as ValueMap[];
  // `checkScenario` adds an empty `steps`, which would hide that a key such as `step` was meant for it.
  const stated = steps.length > 0 ? value : withIn(value, ['steps'], undefined);
  return [
    ...nearMissesIn(stated, SCENARIO, []),
    ...steps.flatMap((step, index) => nearMissesIn(step, rulesOfStep(step, value), ['steps', index])),
  ];
}

function nearMissesIn(map: ValueMap, rules: Rules, location: Location): NearMiss[] {
  const lacking = Object.keys(rules).filter((key) => map[key] === undefined);
  return Object.entries(map).flatMap(([key, value]) => {
    const rule = Object.hasOwn(rules, key) ? rules[key] : undefined;
    if (rule) return rule.keys && isMap(value) ? nearMissesIn(value, rule.keys, [...location, key]) : [];
    const meant = closestName(key, lacking);
    return meant ? [{ location: [...location, key], key, meant }] : [];
  });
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
  for (const key in rules) {
    const { accepts, expected, required, keys } = rules[key] as Rule;
    const value = map[key];
    if (value === undefined ? !required : accepts(value)) {
      const below = keys && isMap(value) ? breach(value, keys, [...location, key]) : undefined;
      if (below) return below;
      continue;
    }
    const isStep = location[0] === 'steps';
    const subject = isStep ? `Step ${Number(location[1]) + 1}` : 'The scenario';
    const name = [...location.slice(isStep ? 2 : 0), key].join('.');
    const near = nearMissesIn(map, rules, location).find(({ meant }) => meant === key);
    const problem = `${value === undefined ? 'has no' : 'has a wrong'} \`${name}\`${near ? `, only \`${near.key}\`` : ''}`;
    return refuse('invalid', `${subject} ${problem}. It must be ${expected}.`, near?.location ?? [...location, key]);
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
