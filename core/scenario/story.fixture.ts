import { fromFieldsV1, pathsOf } from '../fieldpath/field-set.ts';
import { formatPath } from '../fieldpath/path.ts';
import { readValue } from '../text/read-value.ts';
import { runScenario } from './run.ts';

/** A one-line flow mapping needs no braces. */
export const yaml = (text) => readValue(text.includes('\n') || /^[[{]/.test(text) ? text : `{${text}}`);

export const step =
  (op) =>
  (manager, body, options = {}) => ({ op, manager, body: typeof body === 'string' ? yaml(body) : body, ...options });
export const apply = step('apply');
export const update = step('update');
export const force = (manager, body, options = {}) => apply(manager, body, { force: true, ...options });

/** Runs the steps, and gives the last one's result with each owner's paths. */
export function story(steps, rest = {}) {
  const result = runScenario({ version: 1, steps, ...rest }).steps.at(-1);
  const owners = (result.managedFields ?? []).map(({ manager, subresource, fieldsV1 }) => [
    subresource ? `${manager}/${subresource}` : manager,
    pathsOf(fromFieldsV1(fieldsV1)).map(formatPath),
  ]);
  return { ...result, owners: Object.fromEntries(owners) };
}
