import { sortedEntries, sortStrings } from '../value/compare.ts';
import { goQuote, goText } from '../value/go-format.ts';
import { compareValues, parseJson, toGoJson } from '../value/json.ts';
import { isList, isMap, type Value, type ValueMap } from '../value/value.ts';

/** One step of a path, spelled as its FieldsV1 key: `f:name`, `k:{"name":"app"}`, `v:"a"` or `i:0`. */
export type PathElement = string;
export type Path = readonly PathElement[];

export type ParsedElement =
  | { kind: 'field'; name: string }
  | { kind: 'key'; key: ValueMap }
  | { kind: 'value'; value: Value }
  | { kind: 'index'; index: number };

// A string that is built anew must be hashed and interned again before it can be a key, which doubles a walk's cost.
const fieldElements = new Map<string, PathElement>();

export function fieldElement(name: string): PathElement {
  let element = fieldElements.get(name);
  if (element === undefined) {
    element = `f:${name}`;
    fieldElements.set(name, element);
  }
  return element;
}

/** Each run starts with this, so that names do not pile up. */
export function forgetFieldElements(): void {
  fieldElements.clear();
}

export const keyElement = (key: ValueMap): PathElement => `k:${toGoJson(key)}`;
export const valueElement = (value: Value): PathElement => `v:${toGoJson(value)}`;
export const indexElement = (index: number): PathElement => `i:${index}`;
export const fieldPath = (...names: string[]): Path => names.map(fieldElement);

export const isField = (element: PathElement | undefined): boolean => element?.[0] === 'f';
export const isKeyedItem = (element: PathElement | undefined): boolean => element?.[0] === 'k';
export const isSetItem = (element: PathElement | undefined): boolean => element?.[0] === 'v';
export const isIndex = (element: PathElement | undefined): boolean => element?.[0] === 'i';
export const fieldName = (field: PathElement): string => field.slice(2);

/** A key of one plain string, as nearly every key is. It has one spelling, and sorts and prints without being parsed. */
export const PLAIN_KEY = /^k:\{"(\w+)":("[\w./-]*")\}$/;

/** Throws a SyntaxError on a malformed element. */
export function parseElement(element: PathElement): ParsedElement {
  const content = element.slice(2);
  const prefix = element.slice(0, 2);
  if (prefix === 'f:') return { kind: 'field', name: content };
  if (prefix === 'v:') return { kind: 'value', value: parseJson(content) };
  if (prefix === 'i:' && /^[+-]?\d+$/.test(content)) return { kind: 'index', index: Number(content) };
  const key = prefix === 'k:' ? parseJson(content) : undefined;
  if (isMap(key)) return { kind: 'key', key };
  throw new SyntaxError(`${goQuote(element)} is not a path element`);
}

/** A path as the server prints it: `.spec.containers[name="app"].image`. */
export function formatPath(path: Path): string {
  let printed = '';
  for (const element of path) printed += formatElement(element);
  return printed;
}

export function formatElement(element: PathElement): string {
  if (element.startsWith('f:')) return `.${fieldName(element)}`;
  const plain = PLAIN_KEY.exec(element);
  if (plain) return `[${plain[1]}=${plain[2]}]`;
  const parsed = parseElement(element);
  if (parsed.kind === 'field') return `.${parsed.name}`;
  if (parsed.kind === 'index') return `[${parsed.index}]`;
  if (parsed.kind === 'value') return `[=${formatKeyValue(parsed.value)}]`;
  return `[${sortedEntries(parsed.key).map(([name, value]) => `${name}=${formatKeyValue(value)}`)}]`;
}

function formatKeyValue(value: Value): string {
  if (typeof value === 'string') return goQuote(value);
  if (isList(value)) return `[${value.map(formatKeyValue)}]`;
  if (isMap(value))
    return sortedEntries(value)
      .map(([name, child]) => `${name}=${formatKeyValue(child)}`)
      .join('');
  return typeof value === 'number' ? goText(value) : toGoJson(value);
}

const KIND_ORDER = 'fkvi';

/** The server's order: fields, keys, values, indexes, and each by content. */
export function sortElements(elements: readonly PathElement[]): PathElement[] {
  if (elements.length < 2) return [...elements];
  if (elements.every((element) => isField(element) || PLAIN_KEY.test(element))) return sortStrings(elements);
  return elements
    .map((element) => ({
      element,
      terms: [KIND_ORDER.indexOf(element.charAt(0)), ...sortTerms(parseElement(element))],
    }))
    .sort((left, right) => compareTerms(left.terms, right.terms))
    .map(({ element }) => element);
}

function sortTerms(parsed: ParsedElement): Value[] {
  if (parsed.kind === 'key') return sortedEntries(parsed.key).flat(1) as Value[];
  if (parsed.kind === 'field') return [parsed.name];
  return [parsed.kind === 'value' ? parsed.value : parsed.index];
}

function compareTerms(left: Value[], right: Value[]): number {
  for (let index = 0; index < left.length && index < right.length; index++) {
    const order = compareValues(left[index] ?? null, right[index] ?? null);
    if (order !== 0) return order;
  }
  return left.length - right.length;
}
