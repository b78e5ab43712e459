import { type Analysis, situationOf } from '../explain/facts/analyse.ts';
import { childType } from '../explain/facts/changes.ts';
import { describeType } from '../explain/name-fields.ts';
import { findTarget } from '../scenario/world.ts';
import type { Type } from '../schema/type.ts';

/** A field name that the schema allows at the cursor. */
export interface Completion {
  name: string;
  /** "string", "list, keyed by name". */
  detail: string;
}

/** A line of block YAML: its indentation, its dashes, and its key if it has one. */
const LINE = /^( *)((?:- +)*)(?:(["']?)([^\s"'#][^"'#]*?)\3:(?:\s|$))?/;
const STARTED_KEY = /^ *(?:- +)*[\w-]*$/;

interface Line {
  /** The column of the first dash, if there is one. */
  indent: number;
  /** The column of the key. */
  column: number;
  dashes: number;
  key: string | undefined;
}

/** The field names that may stand at an offset. Half-typed text does not parse, so this goes by indentation alone. */
export function completionsAt(analysis: Analysis, step: number, text: string, offset: number): Completion[] {
  const above = text.slice(0, offset).split(/\r?\n/);
  const typed = above.pop() ?? '';
  if (!STARTED_KEY.test(typed)) return [];
  const here = readLine(typed);
  const [earlier, later] = [above.reverse(), text.slice(offset).split(/\r?\n/).slice(1)];
  const type = ancestry(here, earlier).reduce(childType, rootType(analysis, step, text));
  const taken = new Set([...(here.dashes > 0 ? [] : siblings(here, earlier, true)), ...siblings(here, later, false)]);
  return [...(type.map?.fields ?? [])]
    .filter(([name]) => !taken.has(name))
    .map(([name, field]) => ({ name, detail: describeType(field.type) }));
}

function rootType(analysis: Analysis, step: number, text: string): Type {
  const { trace, type } = situationOf(analysis, step);
  const world = trace?.before ?? analysis.start;
  const [apiVersion = '', kind = ''] = ['apiVersion', 'kind'].map(
    (key) => new RegExp(`^${key}: *["']?([\\w./-]+)`, 'm').exec(text)?.[1],
  );
  const target = world.bareType
    ? undefined
    : findTarget(world, { op: 'apply', manager: '', body: null }, { apiVersion, kind });
  return target?.resource.versions.get(target.apiVersion)?.type ?? world.bareType ?? type;
}

function readLine(text: string): Line {
  const [, spaces = '', dashes = '', , key] = LINE.exec(text) ?? [];
  return { indent: spaces.length, column: spaces.length + dashes.length, dashes: dashes.split('-').length - 1, key };
}

function* contentOf(lines: readonly string[]): Generator<Line> {
  for (const text of lines) if (!/^\s*(#|$)/.test(text)) yield readLine(text);
}

/** The keys that lead to a line, with 0 for each list item. */
function ancestry(here: Line, earlier: readonly string[]): (string | number)[] {
  const keys: (string | number)[] = Array(here.dashes).fill(0);
  let { indent } = here;
  // A list's dashes may stand in the column of its key.
  let inList = here.dashes > 0;
  for (const line of contentOf(earlier)) {
    const isParent = line.key !== undefined && (line.column < indent || (inList && line.column === indent));
    const opensItem = line.dashes > 0 && line.indent < indent;
    if (isParent) keys.push(line.key as string);
    if (opensItem) keys.push(...Array(line.dashes).fill(0));
    if (isParent || opensItem) [indent, inList] = [line.indent, opensItem];
  }
  return keys.reverse();
}

/** The keys of the same map, on one side of a line. */
function siblings({ column }: Line, lines: readonly string[], upwards: boolean): string[] {
  const keys: string[] = [];
  for (const line of contentOf(lines)) {
    const leaves = line.indent < column;
    if (line.key && line.column === column && (upwards || !leaves)) keys.push(line.key);
    if (leaves) break;
  }
  return keys;
}
