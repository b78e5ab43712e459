import { fieldElement, formatElement, indexElement, isIndex, type PathElement } from '../fieldpath/path.ts';
import {
  type ListType,
  type MapType,
  type ScalarKind,
  shapeOf,
  type Type,
  typeOfKey,
  UNTYPED_ATOMIC,
} from '../schema/type.ts';
import { goQuote, goSyntax, goText, goTypeName } from '../value/go-format.ts';
import type { Location } from '../value/nested.ts';
import { isList, isMap, rereadKeys, type Value, type ValueList, type ValueMap } from '../value/value.ts';
import { reindexList } from './index-list.ts';

/** A way in which a value does not fit its type. */
export interface Fault {
  code: 'unknown-field' | 'wrong-type' | 'duplicate-key' | 'missing-key';
  /** In the server's words, with the path first. */
  message: string;
  location: Location;
  /** For a duplicate, the first copy. */
  related?: Location[];
}

interface Found {
  code: Fault['code'];
  path: string;
  problem: string;
  location: Location;
  firstCopy?: number;
}

interface Rules {
  /** An applied manifest may not hold duplicates; a live or updated object may. */
  allowDuplicates?: boolean;
  /** Judges keys as strict decoding does. */
  strict?: boolean;
  /** Before structured-merge-diff 6.3, an item needs all its keys, and a percent sign garbles some messages. */
  olderMerge?: boolean;
}

export function validate(type: Type, value: Value, rules: Rules = {}): Fault[] {
  return (check(type, value, rules) ?? []).map(({ code, path, problem, location, firstCopy }) => ({
    code,
    message: path ? `${path}: ${problem}` : problem,
    location,
    ...(firstCopy !== undefined && { related: [[...location.slice(0, -1), firstCopy]] }),
  }));
}

export function describeFaults(faults: readonly Fault[]): string {
  const messages = faults.map((fault) => fault.message);
  return (messages.length > 1 ? ['errors:', ...messages] : messages).join('\n  ');
}

function check(type: Type, value: Value, rules: Rules): Found[] | undefined {
  if (value === null || type === UNTYPED_ATOMIC) return undefined;
  if (typeof value !== 'object') {
    if (type.scalar && fitsScalar(type.scalar, value)) return undefined;
  } else if (Array.isArray(value)) {
    if (type.list) return checkList(type.list, value, rules);
  } else if (type.map) return checkMap(type.map, value as ValueMap, rules);
  const shape = shapeOf(type, value);
  const problem = describeWrongType(shape === 'scalar' ? (type.scalar ?? 'untyped') : shape, value);
  const garbles = rules.olderMerge && shape !== 'scalar';
  return [{ code: 'wrong-type', path: '', problem: garbles ? asGoFormat(problem) : problem, location: [] }];
}

function fitsScalar(kind: ScalarKind, value: Value): boolean {
  if (kind === 'untyped') return true;
  if (typeof value === 'string') return kind === 'string';
  return kind === (typeof value === 'boolean' ? 'boolean' : 'numeric');
}

function checkMap(type: MapType, map: ValueMap, rules: Rules): Found[] | undefined {
  let found: Found[] | undefined;
  if (type.rest) for (const key of rereadKeys(map)) found = checkKey(type, key, map[key] as Value, rules, found);
  else for (const key in map) found = checkKey(type, key, map[key] as Value, rules, found);
  return found;
}

function checkKey(type: MapType, key: string, value: Value, rules: Rules, found?: Found[]): Found[] | undefined {
  const childType = rules.strict && type.fieldless ? undefined : typeOfKey(type, key);
  if (typeof value === 'string' && childType?.scalar === 'string') return found;
  const below = childType ? check(childType, value, rules) : [UNDECLARED];
  return below ? addBelow(found, below, fieldElement(key), key) : found;
}

const UNDECLARED: Found = { code: 'unknown-field', path: '', problem: 'field not declared in schema', location: [] };

function checkList(type: ListType, list: ValueList, rules: Rules): Found[] | undefined {
  const index = type.atomic ? undefined : reindexList(type, list);
  let found: Found[] | undefined;
  for (let position = 0; position < list.length; position++) {
    const item = list[position] as Value;
    const element = index?.elements[position];
    const omitted = index && rules.olderMerge ? describeOmittedKey(type, item) : undefined;
    if (omitted || isIndex(element)) {
      const problem = `element ${position}: ${omitted ?? describeMissingKey(type, item)}`;
      return [...(found ?? []), { code: 'missing-key', path: '', problem, location: [position] }];
    }
    const firstCopy = element && index?.duplicates && !rules.allowDuplicates ? index.positions.get(element) : position;
    if (element && firstCopy !== position) {
      const problem = `duplicate entries for key ${formatElement(element)}`;
      found ??= [];
      found.push({ code: 'duplicate-key', path: '', problem, location: [position], firstCopy });
    }
    const below = check(type.item, item, rules);
    if (below) found = addBelow(found, below, element ?? indexElement(position), position);
  }
  return found;
}

/** Paths are built on the way out, so that a valid value costs none. */
function addBelow(found: Found[] = [], below: Found[], element: PathElement, key: string | number): Found[] {
  const prefix = formatElement(element);
  for (const fault of below) found.push({ ...fault, path: prefix + fault.path, location: [key, ...fault.location] });
  return found;
}

// The server's messages show Go's view of the value, and people search for them word for word.

function describeWrongType(expected: ScalarKind | 'list' | 'map', value: Value): string {
  if (expected === 'numeric') return `expected numeric (int or float), got ${goTypeName(value)}`;
  if (expected === 'string') return `expected string, got &value.valueUnstructured{Value:${goSyntax(value)}}`;
  return `expected ${expected === 'untyped' ? 'any scalar' : expected}, got &{${goText(value)}}`;
}

/** What Go prints when a text is taken for a format, with nothing to fill in. */
function asGoFormat(text: string): string {
  return text.replace(/%[-+# \d.]*(.)/gsu, (_, verb) => (verb === '%' ? verb : `%!${verb}(MISSING)`));
}

function describeMissingKey({ keys, declaredKeys = keys }: ListType, item: Value): string {
  if (keys.length === 0) {
    if (isList(item)) return 'not supported: associative list with lists as elements';
    return `associative list without keys has an element that's ${item === null ? 'an explicit null' : 'a map type'}`;
  }
  if (!isMap(item))
    return `associative list with keys may not have ${item === null ? 'a null element' : 'non-map elements'}`;
  return `associative list with keys has an element that omits all key fields [${declaredKeys.map(goQuote).join(' ')}] (and doesn't have default values for any key fields)`;
}

function describeOmittedKey({ keys, declaredKeys = keys, item: { map } }: ListType, item: Value): string | undefined {
  const key =
    isMap(item) &&
    declaredKeys.find((name) => item[name] === undefined && map?.fields.get(name)?.default === undefined);
  return key
    ? `associative list with keys has an element that omits key field ${goQuote(key)} (and doesn't have default value)`
    : undefined;
}
