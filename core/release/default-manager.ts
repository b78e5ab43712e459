import type { WriteOp } from '../clients/ops.ts';
import { MANAGED_FIELDS } from '../cluster/managed-fields.ts';
import { parseElement } from '../fieldpath/path.ts';
import { KUBECTL } from '../server/last-applied.ts';
import { valueIfReadable } from '../text/read-value.ts';
import { getIn, listIn, mapIn, stringIn } from '../value/nested.ts';
import { isEmptyMap, isList, isMap, type Value, type ValueList } from '../value/value.ts';

/** The live object's applier that owns most of the manifest, else `kubectl`. Each is a value or its text. */
export function defaultManager(live: Value | undefined, manifest: Value | undefined): string {
  return bestApplier(valueIfReadable(live), valueIfReadable(manifest)) ?? KUBECTL;
}

/** Only kubectl migrates client-side ownership before it applies. */
export function defaultOp(manager: string): WriteOp {
  return manager === KUBECTL ? 'kubectl-apply-server-side' : 'apply';
}

export function bestApplier(live: Value | undefined, manifest: Value | undefined): string | undefined {
  let best: { manager?: string; matched: number } = { matched: 0 };
  for (const entry of listIn(live, ...MANAGED_FIELDS) ?? []) {
    if (stringIn(entry, 'operation') !== 'Apply' || stringIn(entry, 'subresource')) continue;
    try {
      const matched = countMatches(mapIn(entry, 'fieldsV1'), manifest);
      if (matched > best.matched) best = { manager: stringIn(entry, 'manager'), matched };
    } catch (error) {
      // A broken entry matches nothing. `findMistakes` reports it.
      if (!(error instanceof SyntaxError)) throw error;
    }
  }
  return best.manager;
}

/** How many leaves of a FieldsV1 the value has. It needs no schema, since items are found by one of their keys. */
function countMatches(fields: Value | undefined, value: Value | undefined, keyName?: string): number {
  if (!isMap(fields) || value === undefined) return 0;
  if (isEmptyMap(fields)) return 1;
  let items: Map<Value | undefined, Value> | undefined;
  let count = 0;
  for (const key in fields) {
    // Whoever touches an item also owns its key, so that says nothing.
    if (key === '.' || key === `f:${keyName}`) continue;
    const element = parseElement(key);
    if (element.kind === 'field') count += countMatches(fields[key], getIn(value, [element.name]));
    if (!isList(value)) continue;
    if (element.kind === 'value') {
      items ??= indexBy(value, []);
      count += Number(items.has(element.value));
    } else if (element.kind === 'key') {
      const [name = ''] = Object.keys(element.key);
      items ??= indexBy(value, [name]);
      count += countMatches(fields[key], items.get(element.key[name]), name);
    }
  }
  return count;
}

function indexBy(list: ValueList, location: string[]): Map<Value | undefined, Value> {
  return new Map(list.map((item) => [getIn(item, location), item]));
}
