import type { Entry } from '../cluster/managed-fields.ts';
import { Refusal } from '../cluster/refusal.ts';
import { apply, singleVersion, update } from '../merge/apply.ts';
import { reconcile } from '../merge/reconcile.ts';
import { describeFaults, validate } from '../merge/validate.ts';
import type { Type } from '../schema/type.ts';
import { conflictMessage } from '../server/conflict-message.ts';
import { entriesAfter, ledgerOf, listConflicts, managersOf } from '../server/ledger.ts';
import type { Request, WriteTrace } from '../server/write-trace.ts';
import type { Value } from '../value/value.ts';
import type { WriteStep } from './scenario.ts';
import type { World } from './world.ts';

/** A write on a bare schema: the merge alone, with nothing of the API server around it. */
export function writeBare(
  type: Type,
  { stored, schemaChanged, clock }: World,
  step: WriteStep,
  body: Value,
): WriteTrace {
  const { op: verb, manager, force } = step;
  if (verb !== 'apply' && verb !== 'update') throw new Refusal(`${verb} does not exist on a bare schema`);
  const live = stored?.object ?? null;
  check(type, body, 'body', verb === 'update');
  // What earlier steps wrote is known to fit.
  if (schemaChanged || !stored?.rewritten) check(type, live, 'result', true);
  const carriedOver = (entry: Entry): Entry =>
    schemaChanged ? { ...entry, fields: reconcile(type, entry.fields) } : entry;
  const entries = stored?.entries.map(carriedOver) ?? [];
  const ledger = ledgerOf(entries, (owner) => owner.manager);
  const managers = managersOf(ledger);
  const request: Request = { verb, manager, force, apiVersion: '', namespace: '', time: clock, body };
  const accept = (object: Value, after: typeof managers): WriteTrace['outcome'] => {
    const writer = { manager, operation: verb === 'apply' ? 'Apply' : 'Update', apiVersion: '' } as const;
    return {
      kind: 'ok',
      stored: { object, entries: entriesAfter(after, ledger, manager, writer), rewritten: true },
      unknowns: [],
    };
  };

  if (verb === 'update') {
    const updated = update(singleVersion(type), { live, updated: body, managers, manager });
    const outcome = accept(body, updated.managers);
    return { request, type, before: stored, stages: { entries, requested: body }, conflicts: [], outcome };
  }
  const { overlaid, pruned, settle, ...applied } = apply(singleVersion(type), {
    live,
    manifest: body,
    managers,
    manager,
  });
  const conflicts = listConflicts(applied.conflicts, ledger);
  const outcome: WriteTrace['outcome'] =
    force || conflicts.length === 0
      ? accept(pruned, settle())
      : { kind: 'conflict', message: conflictMessage(conflicts), reported: conflicts };
  return { request, type, before: stored, stages: { entries, overlaid, requested: pruned }, conflicts, outcome };
}

function check(type: Type, value: Value, within: 'body' | 'result', allowDuplicates: boolean): void {
  const faults = validate(type, value, { allowDuplicates });
  if (faults.length > 0)
    throw new Refusal(
      describeFaults(faults),
      faults.map((fault) => ({ ...fault, within })),
    );
}
