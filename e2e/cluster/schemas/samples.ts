import { innermostType } from '../../../core/cluster/builtin/catalog.ts';
import type { Value } from '../../../core/value/value.ts';

const SAMPLES: Record<string, Value> = {
  string: 'a',
  int32: 1,
  int64: 1,
  float64: 1,
  bool: true,
  bytes: 'YQ==',
  Quantity: '1',
  MilliQuantity: '1',
  IntOrString: 1,
  Time: '2026-01-01T00:00:00Z',
  MicroTime: '2026-01-01T00:00:00.000000Z',
  JSONSchemaPropsOrStringArray: ['a'],
};
const ZEROS: Record<string, Value> = { string: '', int32: 0, int64: 0, float64: 0, bool: false, bytes: '' };

/** A value of a type that the server can read, and that is not Go's zero value. It need not be valid. */
export function sampleOf(type: string): Value {
  return wrap(type, SAMPLES[innermostType(type)] ?? {});
}

/** The value that Go leaves out of a field that is not a pointer. Structs have none. */
export function zeroOf(type: string): Value | undefined {
  if (type.startsWith('[]')) return [];
  return type.startsWith('{}') ? {} : ZEROS[type];
}

/** Puts a value into the lists and maps that a type names. */
export function wrap(type: string, value: Value): Value {
  if (type.startsWith('[]')) return [wrap(type.slice(2), value)];
  return type.startsWith('{}') ? { a: wrap(type.slice(2), value) } : value;
}

/** Where `wrap` puts the value. */
export function stepsInto(type: string): (string | number)[] {
  return (type.match(/\[]|{}/g) ?? []).map((container) => (container === '[]' ? 0 : 'a'));
}
