import { fromBase64, toBase64 } from '../../value/bytes.ts';
import { goQuote } from '../../value/go-format.ts';
import type { Location } from '../../value/nested.ts';
import {
  type DraftMap,
  isEmptyMap,
  isList,
  isMap,
  mapItems,
  mapValues,
  type Value,
  type ValueMap,
} from '../../value/value.ts';
import { Refusal } from '../refusal.ts';
import { type Catalog, catalogOf, type FieldFacts, perCatalog } from './catalog.ts';
import { RULES } from './kinds.ts';
import { formatQuantity, parseQuantity, type Quantity, roundToMilli } from './quantity.ts';

/** From `storage`, an empty list reads as none. A `fragment` is being converted to another version, without defaults. */
type Source = 'request' | 'storage' | 'fragment';

/** Reads one value. What needs no change comes back by identity. */
type Reader = (value: Value, source: Source) => Value;

/** A struct after Go's JSON decoder and the server's defaulting. Throws a `Refusal` for a value that cannot be read. */
export function decodeStruct(
  struct: string,
  value: Value,
  source: Source = 'request',
  catalog = catalogOf(),
): ValueMap {
  try {
    return readerOf(catalog, struct)(value, source) as ValueMap;
  } catch (failure) {
    if (!(failure instanceof Unreadable)) throw failure;
    const { complaint, goType, fields, location } = failure;
    const target = failure.struct ? `struct field ${failure.struct.split('.').at(-1)}.${fields.join('.')}` : 'value';
    const message = goType ? `json: cannot unmarshal ${complaint} into Go ${target} of type ${goType}` : complaint;
    throw new DecodingRefusal(message, location, goType);
  }
}

export class DecodingRefusal extends Refusal {
  /** The type that was wanted, where the value has another. */
  readonly goType: string | undefined;

  constructor(message: string, location: Location, goType: string | undefined) {
    super(message, [{ code: 'wrong-type', message, within: 'body', location }]);
    this.goType = goType;
  }
}

const readerOf = perCatalog((catalog, type): Reader => {
  if (type.startsWith('[]')) return listReader(catalog, type);
  if (type.startsWith('{}')) return mapReader(catalog, type);
  if (catalog.structs[type]) return structReader(catalog, type);
  const leaf = LEAVES[type];
  // Go holds bytes as a slice, so a null stays null until it is stored.
  if (leaf)
    return (value, source) =>
      value !== null ? leaf.read(value) : type === 'bytes' && source !== 'storage' ? null : leaf.zero;
  return (value, source) => (value === null ? null : readerOf(catalog, unionMember(type, value))(value, source));
});

function goName(type: string): string {
  const inner = type.slice(2);
  if (type.startsWith('[]')) return `[]${goName(inner)}`;
  if (type === '{}MilliQuantity') return 'v1.ResourceList';
  if (type.startsWith('{}')) return `map[string]${goName(inner)}`;
  return LEAVES[type] ? type : type.replace(/^\w+\.(?=v\d)|^(?=[A-Z])/, (group) => (group ? '' : 'v1.'));
}

function readAt(read: Reader, value: Value, source: Source, key: string | number, struct?: string): Value {
  try {
    return read(value, source);
  } catch (failure) {
    if (failure instanceof Unreadable) {
      failure.location.unshift(key);
      failure.struct ??= struct;
      if (struct) failure.fields.unshift(`${key}`);
    }
    throw failure;
  }
}

function listReader(catalog: Catalog, type: string): Reader {
  const readItem = readerOf(catalog, type.slice(2));
  return (list, source) => {
    if (list === null || (source === 'storage' && isList(list) && list.length === 0)) return null;
    if (!isList(list)) throw wrongType(list, goName(type));
    return mapItems(list, (item, index) => readAt(readItem, item, source, index));
  };
}

function mapReader(catalog: Catalog, type: string): Reader {
  const readItem = readerOf(catalog, type.slice(2));
  return (map, source) => {
    if (map === null) return null;
    if (!isMap(map)) throw wrongType(map, goName(type));
    return mapValues(map, (item, key) => readAt(readItem, item, source, key));
  };
}

/** Whether a value that was read counts as left out. */
function omissionTest({ type, keepsZero }: FieldFacts): (value: Value) => boolean {
  const leaf = LEAVES[type];
  if (!keepsZero && type.startsWith('[]')) return (value) => !isList(value) || value.length === 0;
  if (!keepsZero && type.startsWith('{}')) return (value) => !isMap(value) || isEmptyMap(value);
  const zero = !keepsZero && leaf?.omitsZero ? leaf.zero : null;
  return (value) => value === null || value === zero;
}

function structReader(catalog: Catalog, struct: string): Reader {
  const declared = Object.entries(catalog.fieldsOf(struct));
  // Readers are found on first use, since a struct may hold itself and most fields are never met.
  const fields = new Map<string, { facts: FieldFacts; isOmitted: (value: Value) => boolean; read?: Reader }>(
    declared.map(([key, facts]) => [key, { facts, isOmitted: omissionTest(facts) }]),
  );
  const filled = declared.filter(([, { absent }]) => absent !== undefined);
  const { defaults, defaultsToZero } = RULES[struct] ?? {};

  return (value, source) => {
    const sent = value ?? {};
    if (!isMap(sent)) throw wrongType(sent, goName(struct));
    let draft: DraftMap | undefined;
    for (const key in sent) {
      const field = fields.get(key);
      const before = sent[key] as Value;
      let after: Value | undefined;
      if (field && before !== null) {
        field.read ??= readerOf(catalog, field.facts.type);
        after = readAt(field.read, before, source, key, struct);
        if (field.isOmitted(after)) after = undefined;
      }
      if (after === before || (before === null && field?.facts.absent === null)) continue;
      draft ??= { ...sent };
      if (after === undefined) delete draft[key];
      else draft[key] = after;
    }
    for (const [key, { type, absent, keepsZero }] of filled) {
      const isDefault = isMap(absent) ? keepsZero : absent || defaultsToZero?.includes(key);
      if ((draft ?? sent)[key] !== undefined || (source === 'fragment' && isDefault)) continue;
      draft ??= { ...sent };
      draft[key] = isMap(absent) ? readerOf(catalog, type)(absent, source) : (absent as Value);
    }
    return defaults && source !== 'fragment' ? defaults(draft ?? sent, sent, catalog.minor) : (draft ?? sent);
  };
}

/** A value that Go's JSON decoder turns down. The decoder fills in where it stands, on its way out. */
class Unreadable {
  readonly location: (string | number)[] = [];
  /** The innermost struct around it. */
  struct: string | undefined;
  /** The struct fields that lead to it. */
  readonly fields: string[] = [];
  readonly complaint: string;
  /** Set for a value of the wrong type. */
  readonly goType: string | undefined;

  constructor(complaint: string, goType?: string) {
    this.complaint = complaint;
    this.goType = goType;
  }
}

function wrongType(value: Value, goType: string): Unreadable {
  const names: Record<string, string> = { boolean: 'bool', bigint: 'number' };
  return new Unreadable(isList(value) ? 'array' : (names[typeof value] ?? typeof value), goType);
}

function reject(failure: Unreadable): never {
  throw failure;
}

function readInteger(value: Value, bits: 32 | 64): Value {
  if (typeof value !== 'number' && typeof value !== 'bigint') throw wrongType(value, `int${bits}`);
  const fits = bits === 32 ? value === (Number(value) | 0) : typeof value === 'bigint' || Number.isSafeInteger(value);
  return fits ? value : reject(new Unreadable(`number ${value}`, `int${bits}`));
}

function readQuantity(value: Value): Quantity {
  const quantity = parseQuantity(value);
  return typeof quantity === 'string' ? reject(new Unreadable(quantity)) : quantity;
}

function readBytes(value: Value): Value {
  if (isList(value))
    return toBase64(
      Uint8Array.from(value, (byte) => (typeof byte === 'number' ? byte : reject(wrongType(byte, 'uint8')))),
    );
  if (typeof value !== 'string') throw wrongType(value, '[]uint8');
  const text = value.replace(/[\r\n]/g, '');
  const stray = text.search(/[^A-Za-z0-9+/]/);
  const end = stray < 0 ? text.length : stray;
  const lastGroup = end - (end % 4);
  if (text.slice(end) !== ['', undefined, '==', '='][end % 4]) {
    const padded = end % 4 > 1 && text[end] === '=' ? Math.min(lastGroup + 4, text.length) : end;
    throw new Unreadable(`illegal base64 data at input byte ${stray < 0 ? lastGroup : padded}`);
  }
  // Only the last group can have a second spelling, in its unused bits.
  return text.slice(0, lastGroup) + toBase64(fromBase64(text.slice(lastGroup)) ?? new Uint8Array());
}

const TIME = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:[.,](\d+))?(Z|[+-]\d\d:\d\d)$/;

/** In UTC, to the second or the microsecond. Go's zero time is written as null. */
function readTime(value: Value, micro: boolean): Value {
  if (typeof value !== 'string') throw wrongType(value, 'string');
  const [, clock, fraction = '', zone] = TIME.exec(value) ?? [];
  const instant = Date.parse(`${clock}${zone}`);
  const exists = !Number.isNaN(instant) && new Date(`${clock}Z`).toISOString().startsWith(`${clock}`);
  if (!exists || (micro && fraction.length !== 6)) {
    const layout = `2006-01-02T15:04:05${micro ? '.000000' : ''}Z07:00`;
    throw new Unreadable(`parsing time ${goQuote(value)} as "${layout}": cannot parse ${goQuote(value)} as "2006"`);
  }
  const utc = new Date(instant).toISOString().slice(0, 19);
  if (utc === '0001-01-01T00:00:00' && !Number(fraction)) return null;
  return micro ? `${utc}.${fraction}Z` : `${utc}Z`;
}

interface Leaf {
  read(value: Value): Value;
  /** What a null becomes as an item of a list or a map. */
  zero: Value;
  /** Whether Go's `omitempty` leaves `zero` out. */
  omitsZero?: boolean;
}

const expecting =
  (goType: string, ...allowed: string[]) =>
  (value: Value): Value =>
    allowed.includes(typeof value) ? value : reject(wrongType(value, goType));
const verbatim: Leaf = { read: (value) => value, zero: null };

/** Every type that is neither a struct, a list nor a map. */
const LEAVES: Record<string, Leaf> = {
  string: { read: expecting('string', 'string'), zero: '', omitsZero: true },
  bool: { read: expecting('bool', 'boolean'), zero: false, omitsZero: true },
  float64: { read: expecting('float64', 'number', 'bigint'), zero: 0, omitsZero: true },
  int32: { read: (value) => readInteger(value, 32), zero: 0, omitsZero: true },
  int64: { read: (value) => readInteger(value, 64), zero: 0, omitsZero: true },
  bytes: { read: readBytes, zero: '', omitsZero: true },
  IntOrString: { read: (value) => (typeof value === 'string' ? value : readInteger(value, 32)), zero: 0 },
  Quantity: { read: (value) => formatQuantity(readQuantity(value)), zero: '0' },
  MilliQuantity: { read: (value) => formatQuantity(roundToMilli(readQuantity(value))), zero: '0' },
  Time: { read: (value) => readTime(value, false), zero: null },
  MicroTime: { read: (value) => readTime(value, true), zero: null },
  RawExtension: verbatim,
  FieldsV1: verbatim,
  JSON: verbatim,
};

/** A CRD's schema has fields that hold either a schema or something else. */
function unionMember(type: string, value: Value): string {
  if (isMap(value)) return 'JSONSchemaProps';
  if (type.endsWith('Bool')) return 'bool';
  return type.endsWith('StringArray') ? '[]string' : '[]JSONSchemaProps';
}
