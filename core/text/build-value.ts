import { type AliasEvent, EVENT_ID, type Event, type ScalarEvent } from 'js-yaml';
import { MAX_DEPTH, TOO_DEEP } from '../value/limits.ts';
import { type DraftMap, isList, isMap, setKey, type Value } from '../value/value.ts';
import { errorIn, type Syntax } from './parse-events.ts';
import { isMergeKey, readKey, readScalar } from './read-scalar.ts';

interface Anchored {
  value: Value;
  nodes: number;
  size: number;
  height: number;
}

const TOO_MANY_ALIASES = 'Expanding the aliases would make the input larger than the limit of 32 MiB.';

export interface BuiltValue {
  value: Value;
  /** How many characters its aliases add. */
  expansion: number;
  mayRepeatKeys: boolean;
  /** How many keys and list items it holds. */
  count: number;
}

/** The document's value. Its aliases may add at most `allowance` characters. */
export function buildValue(syntax: Syntax, allowance: number): BuiltValue {
  const { events, text } = syntax;
  const anchors = new Map<string, Anchored | undefined>();
  let index = 1;
  let nodes = 0;
  let size = 0;
  let deepest = 0;
  let expansion = 0;
  let mayRepeatKeys = false;

  function readNode(depth: number): Value {
    const event = events[index++] as Event;
    if (event.type === EVENT_ID.ALIAS) return expand(event, depth);
    if (!('anchorStart' in event) || event.anchorStart === -1) return readContent(event, depth);
    const name = text.slice(event.anchorStart, event.anchorEnd);
    const before = { nodes, size, deepest };
    anchors.set(name, undefined);
    deepest = depth;
    const value = readContent(event, depth);
    anchors.set(name, { value, nodes: nodes - before.nodes, size: size - before.size, height: deepest - depth });
    deepest = Math.max(deepest, before.deepest);
    return value;
  }

  function expand({ anchorStart, anchorEnd }: AliasEvent, depth: number): Value {
    const name = text.slice(anchorStart, anchorEnd);
    const anchored = anchors.get(name);
    const problem = anchors.has(name) ? 'stands inside its own anchor' : 'has no anchor before it';
    if (!anchored) throw errorIn(syntax, anchorStart - 1, `The alias \`*${name}\` ${problem}.`);
    // What the copy would take as text, with its indentation.
    expansion += anchored.size + anchored.nodes * 2 * (depth + 1);
    if (expansion > allowance) throw errorIn(syntax, anchorStart - 1, TOO_MANY_ALIASES, 'too-large');
    reach(depth + anchored.height, anchorStart - 1);
    nodes += anchored.nodes;
    size += anchored.size;
    return anchored.value;
  }

  function reach(depth: number, offset: number): void {
    if (depth > MAX_DEPTH) throw errorIn(syntax, offset, TOO_DEEP, 'too-deep');
    if (depth > deepest) deepest = depth;
  }

  function readContent(event: Event, depth: number): Value {
    nodes++;
    if (event.type === EVENT_ID.SCALAR) {
      size += event.valueEnd - event.valueStart;
      return readScalar(syntax, event);
    }
    const start = 'start' in event ? event.start : 0;
    reach(depth + 1, start);
    const value = event.type === EVENT_ID.SEQUENCE ? readList(depth + 1) : readMap(depth + 1, start);
    index++;
    return value;
  }

  function readList(depth: number): Value {
    const list: Value[] = [];
    while (events[index]?.type !== EVENT_ID.POP) list.push(readNode(depth));
    return list;
  }

  function readMap(depth: number, start: number): Value {
    const map: DraftMap = {};
    for (let key = events[index] as Event; key.type !== EVENT_ID.POP; key = events[index] as Event) {
      const name = readName(key, depth, start);
      const value = readNode(depth);
      mayRepeatKeys ||= map[name] !== undefined;
      if (key.type === EVENT_ID.SCALAR && isMergeKey(syntax, key)) merge(map, value, key);
      else setKey(map, name, value);
    }
    return map;
  }

  function readName(key: Event, depth: number, mapStart: number): string {
    if (key.type === EVENT_ID.SCALAR) {
      if (key.anchorStart === -1) index++;
      else readNode(depth);
      size += key.valueEnd - key.valueStart;
      return readKey(syntax, key, mapStart);
    }
    const value = readNode(depth);
    if (typeof value !== 'object') return String(value);
    throw errorIn(syntax, 'start' in key ? key.start : mapStart, 'A key must be text, not a map or a list.');
  }

  /** Unlike the standard, kubectl lets a merge override the keys before it. Among several maps, the first wins. */
  function merge(map: DraftMap, value: Value, key: ScalarEvent): void {
    for (const other of isList(value) ? value.toReversed() : [value]) {
      if (!isMap(other)) throw errorIn(syntax, key.valueStart, '`<<` must be given a map, or a list of maps.');
      for (const name in other) setKey(map, name, other[name] ?? null);
    }
  }

  const value = events.length === 0 ? null : readNode(0);
  if (events.length > index + 1) {
    const message = 'kubectl ignores everything after `...`. Write `---` to start another document.';
    throw errorIn(syntax, text.search(/^\.\.\./m), message);
  }
  return { value, expansion, mayRepeatKeys, count: nodes - 1 };
}
