import { MANAGED_FIELDS, readEntries } from '../cluster/managed-fields.ts';
import type { Managers } from '../fieldpath/managers.ts';
import { ledgerOf, managersOf } from '../server/ledger.ts';
import { readValue } from '../text/read-value.ts';
import { getIn, withIn } from '../value/nested.ts';
import type { Value, ValueMap } from '../value/value.ts';
import { checked } from './check-scenario.ts';
import type { StepResult } from './run.ts';
import { runScenario } from './run.ts';
import type { Scenario, WriteStep } from './scenario.ts';

export type WriteOptions = Pick<WriteStep, 'manager' | 'force' | 'subresource' | 'time'> & Pick<Scenario, 'crds'>;

/** When the write goes through, `live` is the object with its `managedFields`, ready for the next write. */
export type WriteResult = (StepResult & { outcome: 'ok'; live: ValueMap }) | Exclude<StepResult, { outcome: 'ok' }>;

/** One server-side apply. Objects are values or text, and `live` is undefined if the object does not exist yet. */
export function apply(live: Value | undefined, manifest: Value, options: WriteOptions): WriteResult {
  return writeOnce('apply', live, manifest, options);
}

/** One PUT. */
export function update(live: Value, object: Value, options: WriteOptions): WriteResult {
  return writeOnce('update', live, object, options);
}

function writeOnce(
  op: WriteStep['op'],
  live: Value | undefined,
  body: Value,
  { crds, ...step }: WriteOptions,
): WriteResult {
  const result = runScenario(checked({ version: 1, crds, live, steps: [{ ...step, op, body }] }))
    .steps[0] as StepResult;
  if (result.outcome !== 'ok') return result;
  const entries = result.managedFields.map((entry) => ({ ...entry }));
  return { ...result, live: withIn(result.object as ValueMap, MANAGED_FIELDS, entries) };
}

/** What each owner of an object holds, by `ownerId`. Throws if its `managedFields` are broken. */
export function readManagers(live: Value): Managers {
  return managersOf(ledgerOf(readEntries(getIn(readValue(live), MANAGED_FIELDS))));
}
