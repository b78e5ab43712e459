import { identify } from '../cluster/identity.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { withLineFeeds } from '../text/position.ts';
import { readDocuments, valueIfReadable } from '../text/read-value.ts';
import { MAX_SIZE, TOO_LARGE } from '../value/limits.ts';
import { addPairs } from './add-pairs.ts';
import { classify } from './classify.ts';
import type { Candidate, InputFile, Intake, IntakeOptions, IntakeProblem } from './intake-types.ts';
import { assignFailures } from './pasted-error.ts';
import { readScenarioDocument } from './read-scenario-file.ts';
import { splitFile } from './split-file.ts';

// Taking a failed export for an absent object would predict a create, and so no conflicts.
const EMPTY =
  'This is empty, so the command that wrote it may have failed. If the object does not exist yet, leave it out.';
const LOOKS_LIVE = /^[ \t]*"?(?:managedFields|uid|resourceVersion)"?:|^Name: {2}/m;

/** Tells files apart by content, and makes one scenario for each object. It never throws. */
export function intake(files: readonly InputFile[], options: IntakeOptions = {}): Intake {
  const result: Intake = { objects: [], problems: [] };
  const candidates: Candidate[][] = [];
  const errors: InputFile[] = [];
  let size = 0;
  for (const file of files) {
    size += file.text.length;
    if (size > MAX_SIZE) return { objects: [], problems: [problemIn(file, 'error', TOO_LARGE)] };
  }
  for (const file of files) {
    const content = classify(file.text);
    if (content === 'error') errors.push(file);
    else if (content === 'scenario') addScenarios(file, options, result);
    else if (content === 'link')
      result.problems.push(problemIn(file, 'error', 'This is a link. Open it in a browser.'));
    else if (!file.role && file.text.trim() === '') result.problems.push(problemIn(file, 'error', EMPTY));
    else {
      candidates.push(candidatesIn(file));
      if (candidates.at(-1)?.length === 0)
        result.problems.push(problemIn(file, 'note', 'There is no object in this file.'));
    }
  }
  addPairs(candidates.flat(), options, result);
  for (const file of errors) addError(file, result);
  return result;
}

function problemIn({ name }: InputFile, severity: IntakeProblem['severity'], message: string): IntakeProblem {
  return { severity, message, origin: { file: name, line: 0 } };
}

function addScenarios({ name, text }: InputFile, options: IntakeOptions, { objects, problems }: Intake): void {
  for (const document of readDocuments(text).documents) {
    const read = readScenarioDocument(name, document);
    if ('scenario' in read) objects.push({ ...read, scenario: withLastStepAs(read.scenario, options) });
    else problems.push(read);
  }
}

function withLastStepAs(scenario: Scenario, { manager, force }: IntakeOptions): Scenario {
  const last = scenario.steps.at(-1);
  if (!last || last.op === 'change-schema') return scenario;
  return {
    ...scenario,
    steps: scenario.steps.with(-1, { ...last, ...(manager && { manager }), ...(force && { force }) }),
  };
}

export function candidatesIn({ name: file, text, role }: InputFile): Candidate[] {
  const { documents, error } = readDocuments(text);
  const parts = error ? [{ value: undefined, text, line: 0 }] : splitFile(withLineFeeds(text), documents);
  return parts.map(({ value, ...origin }) => {
    const identity = identify(value);
    const guess = !identity && LOOKS_LIVE.test(origin.text) ? 'live' : undefined;
    return { value, identity, origin: { file, ...origin }, role: role ?? guess };
  });
}

function addError(file: InputFile, { objects, problems }: Intake): void {
  if (objects.length === 0) objects.push({ scenario: { version: 1, steps: [] }, label: file.name, origins: [] });
  const lives = objects.map(({ scenario }) => valueIfReadable(scenario.live));
  const failures = objects.length === 1 ? [file.text] : assignFailures(file.text, lives);
  for (const [index, object] of objects.entries())
    if (failures[index]) object.scenario = { ...object.scenario, error: failures[index] };
  if (!failures.some(Boolean)) problems.push(problemIn(file, 'note', 'This error is about none of the live objects.'));
}
