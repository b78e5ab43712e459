import { COLLECTION_STYLE, EVENT_ID, type Event, SCALAR_STYLE, type ScalarEvent } from 'js-yaml';
import type { Syntax } from './parse-events.ts';
import { endOfLine, lineCounter, type Position, type RepeatedKey, type TextLayout } from './position.ts';
import { isMergeKey, readKey } from './read-scalar.ts';

/** The parser places scalars and the starts of collections. A cursor finds the punctuation between them. */
export function buildPositions(syntax: Syntax): TextLayout {
  const { events, text, start: base } = syntax;
  const lineAt = lineCounter(syntax.whole.slice(base, base + text.length), syntax.line);
  const repeatedKeys: RepeatedKey[] = [];
  const location: (string | number)[] = [];
  let index = 1;
  let cursor = 0;

  function nextToken(): number {
    let at = cursor;
    for (let code = text.charCodeAt(at); code <= 32 || code === 35 || code === 0xfeff; code = text.charCodeAt(at))
      at = code === 35 ? endOfLine(text, at) : at + 1;
    return at;
  }

  function skip(mark: string): void {
    const at = nextToken();
    if (text[at] === mark) cursor = at + 1;
  }

  function readNode(start: number, line: number): Position {
    const event = events[index++] as Exclude<Event, { type: typeof EVENT_ID.POP | typeof EVENT_ID.DOCUMENT }>;
    const propertiesEnd = Math.max(event.anchorEnd, 'tagEnd' in event ? event.tagEnd : -1);
    const isEmpty = event.type === EVENT_ID.SCALAR && event.valueStart === -1 && propertiesEnd === -1;
    const position: Position = {
      line,
      lastLine: line,
      start: base + start,
      afterMark: base + Math.max(cursor, start),
      valueStart: base + (isEmpty ? cursor : nextToken()),
      end: 0,
      style: 'alias',
    };
    cursor = Math.max(cursor, propertiesEnd);
    if (event.type === EVENT_ID.SCALAR) position.style = passScalar(event);
    else if (event.type !== EVENT_ID.ALIAS) {
      const isFlow = event.style === COLLECTION_STYLE.FLOW;
      const [open, close] = event.type === EVENT_ID.MAPPING ? '{}' : '[]';
      // A pair in a flow list is a map without braces.
      const hasBrackets = isFlow && text[event.start] === open;
      position.style = isFlow ? 'flow' : 'block';
      cursor = event.start + Number(hasBrackets);
      if (event.type === EVENT_ID.MAPPING) position.entries = readEntries(hasBrackets);
      else position.items = readItems(isFlow);
      index++;
      if (hasBrackets) skip(close as string);
    }
    position.end = base + cursor;
    position.lastLine = lineAt(cursor - 1);
    return position;
  }

  function passScalar({ style, valueEnd }: ScalarEvent): Position['style'] {
    const isQuoted = style === SCALAR_STYLE.SINGLE_QUOTED || style === SCALAR_STYLE.DOUBLE_QUOTED;
    cursor = Math.max(cursor, valueEnd + Number(isQuoted));
    if (isQuoted || style === SCALAR_STYLE.PLAIN) return isQuoted ? 'quoted' : 'plain';
    while (text[cursor - 1] === '\n' || text[cursor - 1] === '\r') cursor--;
    return 'block-scalar';
  }

  function readItems(isFlow: boolean): Position[] {
    const items: Position[] = [];
    while (events[index]?.type !== EVENT_ID.POP) {
      const start = nextToken();
      cursor = start + Number(!isFlow);
      location.push(items.length);
      items.push(readNode(start, lineAt(start)));
      location.pop();
      if (isFlow) skip(',');
    }
    return items;
  }

  function readEntries(hasCommas: boolean): Map<string, Position> {
    const entries = new Map<string, Position>();
    for (let key = events[index] as Event; key.type !== EVENT_ID.POP; key = events[index] as Event) {
      const start = nextToken();
      const line = lineAt(start);
      const name = key.type === EVENT_ID.SCALAR ? readKey(syntax, key, start) : undefined;
      if (key.type === EVENT_ID.SCALAR) passScalar(key);
      else if (key.type === EVENT_ID.ALIAS) cursor = key.anchorEnd;
      index++;
      skip(':');
      location.push(name ?? '');
      const position = readNode(start, line);
      const overridden = name === undefined ? undefined : entries.get(name);
      if (overridden && !isMergeKey(syntax, key as ScalarEvent))
        repeatedKeys.push({ location: [...location], overridden, line });
      location.pop();
      if (name !== undefined) entries.set(name, position);
      if (hasCommas) skip(',');
    }
    return entries;
  }

  const start = nextToken();
  return { positions: readNode(start, lineAt(start)), repeatedKeys };
}
