import type { Location } from '../value/nested.ts';

/** Where a key or item stands in typed text, with its value. Offsets count from the start of the whole text. */
export interface Position {
  /** Counted from 0, both included. */
  line: number;
  lastLine: number;
  /** Of the key, or of the item's dash. */
  start: number;
  /** After the colon or dash. */
  afterMark: number;
  /** Of the value, with its anchor and tag. */
  valueStart: number;
  end: number;
  style: 'block' | 'flow' | 'plain' | 'quoted' | 'block-scalar' | 'alias';
  /** Neither is there for a scalar or an alias. Keys that come from a `<<` have no entry of their own. */
  entries?: ReadonlyMap<string, Position>;
  items?: readonly Position[];
}

/** A key that stands twice in one map. The last one counts. */
export interface RepeatedKey {
  location: Location;
  overridden: Position;
  /** The line of the key that overrides it. */
  line: number;
}

export interface TextLayout {
  positions: Position;
  repeatedKeys: readonly RepeatedKey[];
}

export function childPosition(parent: Position, key: string | number): Position | undefined {
  return typeof key === 'number' ? parent.items?.[key] : parent.entries?.get(key);
}

/** The position of `location`, or of its nearest ancestor that is written out. */
export function nearestPosition(root: Position, location: Location): Position {
  let position = root;
  for (const key of location) {
    const child = childPosition(position, key);
    if (!child) break;
    position = child;
  }
  return position;
}

/** Gives the line, from 0, of each of a rising series of offsets, in one pass over the text. */
export function lineCounter(text: string, firstLine = 0): (offset: number) => number {
  let line = firstLine;
  let next = text.indexOf('\n');
  return (offset) => {
    for (; next !== -1 && next < offset; next = text.indexOf('\n', next + 1)) line++;
    return line;
  };
}

export function startOfLine(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

/** The offset of the line's break, or the end of the text. */
export function endOfLine(text: string, offset: number): number {
  const feed = text.indexOf('\n', offset);
  if (feed === -1) return text.length;
  return feed > offset && text[feed - 1] === '\r' ? feed - 1 : feed;
}

/** Text whose lines all end in a bare carriage return gets line feeds instead. Every offset stays. */
export function withLineFeeds(text: string): string {
  return text.includes('\n') ? text : text.replaceAll('\r', '\n');
}
