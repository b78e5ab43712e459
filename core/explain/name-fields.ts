import { formatPath, isField, isKeyedItem, type Path, type PathElement, parseElement } from '../fieldpath/path.ts';
import type { Type } from '../schema/type.ts';
import { printScalar } from '../text/print-yaml.ts';
import { groupBy } from '../value/group-by.ts';
import { isList, type Value } from '../value/value.ts';
import { nameAt } from './facts/paths.ts';
import { code, listOf, shorten } from './phrases.ts';

// Fields, values and types, as they are named in a sentence.

/** A value on one short line. */
export function showValue(value: Value | undefined): string {
  if (value === undefined) return 'not set';
  return shorten(inFlow(value, 3), 80);
}

/** YAML's one-line form, of only as much as could be shown. */
function inFlow(value: Value, depth: number): string {
  if (typeof value !== 'object' || value === null) return printScalar(value);
  const entries = Object.entries(value);
  const parts = entries
    .slice(0, depth > 0 ? 8 : 0)
    .map(([key, child]) => (isList(value) ? '' : `${key}: `) + inFlow(child, depth - 1));
  const content = [...parts, ...(entries.length > parts.length ? ['…'] : [])].join(', ');
  return isList(value) ? `[${content}]` : `{${content}}`;
}

export function quoteValue(value: Value | undefined): string {
  return value === undefined ? 'not set' : code(showValue(value));
}

/** The end of a path, enough to know the field by: `replicas`, `env[REGION]`, `containers[app].image`. */
export function shortPath(path: Path): string {
  const starts = [...path.keys()].filter((index) => isField(path[index]));
  const [parent = 0, last = 0] = starts.slice(-2);
  const alone = last < path.length - 1 || ['spec', 'metadata'].includes(nameAt(path, parent));
  // A pod template's label is not to be taken for the object's own.
  const isNested = parent > 1 && nameAt(path, parent - 1) === 'metadata';
  const tail = [
    ...(isNested ? path.slice(parent - 2, parent - 1) : []),
    ...path.slice(starts.length > 1 && alone ? last : parent),
  ];
  return tail.map(shortElement).join('').replace(/^\./, '');
}

export function shortElement(element: PathElement): string {
  const parsed = parseElement(element);
  if (parsed.kind === 'field') return `.${parsed.name}`;
  if (parsed.kind === 'index') return `[${parsed.index}]`;
  const parts = parsed.kind === 'key' ? Object.values(parsed.key) : [parsed.value];
  return `[${parts.map((part) => (typeof part === 'string' ? part : showValue(part))).join('/')}]`;
}

/** What tells the last item of a path from its siblings: `name="app"`. */
export function itemKey(path: Path): string {
  return formatPath(path.slice(-1)).slice(1, -1);
}

export function nameField(path: Path): string {
  return path.length === 0 ? 'the object' : code(shortPath(path));
}

/** Naming a field takes parsing its path, so past this many the rest are only counted. */
const MOST_COMPARED = 200;

/** Fields with the same short name are named once: "`valueFrom.fieldRef` in 4 places". */
export function nameFields(paths: readonly Path[], most = 3): string {
  const alike = nameAlike(paths);
  if (alike) return alike;
  const groups = [...groupBy(paths.slice(0, MOST_COMPARED), nameField)];
  const shown = groups.length > most ? groups.slice(0, most - 1) : groups;
  const rest = shown.reduce((left, [, group]) => left - group.length, paths.length);
  const names = shown.map(([name, { length }]) => (length > 1 ? `${name} in ${length} places` : name));
  return listOf([...names, ...(rest > 0 ? [`${rest} more`] : [])], String, most + 1);
}

/** One field in several items of a list: "`namespaceSelector` in 5 `webhooks`". */
function nameAlike(paths: readonly Path[]): string | undefined {
  const [first = [], second] = paths;
  const item = first.findLastIndex(isKeyedItem);
  const isAlike = (path: Path): boolean =>
    path.length === first.length &&
    path.every((element, depth) => (element === first[depth]) !== (depth === item) || path === first);
  if (!second || item < 0 || item === first.length - 1 || !paths.every(isAlike)) return undefined;
  const list = nameAt(first, item - 1);
  // A variable's name says more than `value` does.
  return list === 'env' ? undefined : `${nameField(first.slice(item + 1))} in ${paths.length} ${code(list)}`;
}

/** For a verdict: `image` in place of `containers[app].image`, unless two fields would then read alike. */
export function nameFieldsBriefly(paths: readonly Path[]): string {
  const isInItem = (path: Path): boolean =>
    isField(path.at(-1)) && isKeyedItem(path.at(-2)) && !/^(value|valueFrom|name)$/.test(nameAt(path, -1));
  const brief = (path: Path): string => nameField(isInItem(path) ? path.slice(-1) : path);
  const shown = paths.slice(0, 4);
  return !nameAlike(paths) && new Set(shown.map(brief)).size === shown.length
    ? listOf(paths, brief)
    : nameFields(paths);
}

const SCALARS = { string: 'string', numeric: 'number', boolean: 'boolean', untyped: 'string or number' };

/** A type in a few words, to follow "a". */
export function describeType({ scalar, list, map }: Type): string {
  if (scalar) return list || map ? 'value of any type' : SCALARS[scalar];
  if (!list) return map?.atomic ? 'map, replaced whole' : 'map';
  if (list.atomic) return 'list, replaced whole';
  return list.keys.length > 0 ? `list, keyed by ${listOf(list.keys)}` : 'set';
}
