import { type FieldSet, type FieldsV1, fromFieldsV1, toFieldsV1 } from '../fieldpath/field-set.ts';
import { compareStrings } from '../value/compare.ts';
import { goQuote } from '../value/go-format.ts';
import { toGoJson } from '../value/json.ts';
import { getIn, stringIn, withIn } from '../value/nested.ts';
import { isList, type Value, type ValueMap } from '../value/value.ts';
import { refusalAt } from './refusal.ts';

export type Operation = 'Apply' | 'Update';

export interface Owner {
  readonly manager: string;
  readonly operation: Operation;
  /** Empty on a bare schema. */
  readonly apiVersion: string;
  readonly subresource?: string;
  readonly time?: string;
}

/** An entry of `managedFields`, read. */
export interface Entry extends Owner {
  readonly fields: FieldSet;
}

/** An entry of `managedFields`, as the API spells it. */
export interface ManagedFieldsEntry {
  manager: string;
  operation: Operation;
  apiVersion?: string;
  subresource?: string;
  time?: string;
  fieldsType: 'FieldsV1';
  fieldsV1: FieldsV1;
}

/** An entry is never changed, and most pass through a step as they are, so what follows from one is worked out once. */
function perOwner<Key extends object, Result>(derive: (owner: Key) => Result): (owner: Key) => Result {
  const known = new WeakMap<Key, Result>();
  return (owner) => {
    let result = known.get(owner);
    if (result === undefined) {
      result = derive(owner);
      known.set(owner, result);
    }
    return result;
  };
}

/**
 * An owner is a name, an operation and a subresource, and for an update also the API version.
 * The server orders its messages by this very text.
 */
export const ownerId = perOwner(({ manager, operation, apiVersion, subresource }: Owner): string => {
  const part = (name: string, value: string | undefined): string => (value ? `,"${name}":${toGoJson(value)}` : '');
  const version = operation === 'Update' ? part('apiVersion', apiVersion) : '';
  return `{${(part('manager', manager) + part('operation', operation)).slice(1)}${version}${part('subresource', subresource)}}`;
});

export const MANAGED_FIELDS = ['metadata', 'managedFields'] as const;

/** Reads the value of `metadata.managedFields`. Throws a `Refusal` that points at a broken entry. */
export function readEntries(managedFields: Value | undefined): Entry[] {
  if (managedFields === undefined || managedFields === null) return [];
  if (!isList(managedFields))
    throw refusalAt('managed-fields', MANAGED_FIELDS, 'failed to decode managed fields: not a list');
  return managedFields.map((entry, index) => {
    try {
      return readEntry(entry, index);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      throw refusalAt(
        'managed-fields',
        [...MANAGED_FIELDS, index],
        `failed to decode managed fields: ${error.message}`,
      );
    }
  });
}

function readEntry(entry: Value, index: number): Entry {
  const [operation, apiVersion, fieldsType, manager = '', subresource, time] = [
    'operation',
    'apiVersion',
    'fieldsType',
    'manager',
    'subresource',
    'time',
  ].map((key) => stringIn(entry, key));
  if (operation !== 'Apply' && operation !== 'Update') throw new SyntaxError('operation must be `Apply` or `Update`');
  if (!apiVersion) throw new SyntaxError('apiVersion must not be empty');
  if (!fieldsType) throw new SyntaxError(`missing fieldsType in managed fields entry ${index}`);
  if (fieldsType !== 'FieldsV1')
    throw new SyntaxError(`invalid fieldsType ${goQuote(fieldsType)} in managed fields entry ${index}`);
  const fields = fromFieldsV1(getIn(entry, ['fieldsV1']) ?? null);
  return { manager, operation, apiVersion, ...(subresource && { subresource }), ...(time && { time }), fields };
}

export function writeEntries(entries: readonly Entry[]): ManagedFieldsEntry[] {
  return entries.map(({ manager, operation, apiVersion, time, subresource, fields }) => ({
    manager,
    operation,
    ...(apiVersion && { apiVersion }),
    ...(time && { time }),
    fieldsType: 'FieldsV1',
    fieldsV1: toFieldsV1(fields),
    ...(subresource && { subresource }),
  }));
}

/** The object as a client gets it, with its owners in `metadata.managedFields`. */
export function withManagedFields(object: ValueMap, entries: readonly Entry[]): ValueMap {
  return entries.length === 0
    ? object
    : withIn(
        object,
        MANAGED_FIELDS,
        writeEntries(entries).map((entry) => ({ ...entry })),
      );
}

export function withoutManagedFields(object: ValueMap): ValueMap {
  return withIn(object, MANAGED_FIELDS, undefined);
}

/** An entry without a time counts as the oldest. */
export const secondsOf = perOwner(
  ({ time }: { readonly time?: string }) => Math.floor(Date.parse(time ?? '') / 1000) || 0,
);

/** The server's order: applies first, then by time. */
export function sortEntries(entries: readonly Entry[]): Entry[] {
  return entries.toSorted(
    (left, right) =>
      compareStrings(left.operation, right.operation) ||
      secondsOf(left) - secondsOf(right) ||
      compareStrings(left.manager, right.manager) ||
      compareStrings(left.apiVersion, right.apiVersion) ||
      compareStrings(left.subresource ?? '', right.subresource ?? ''),
  );
}
