import { labelOf, nameItems } from '../explain/facts/changes.ts';
import type { PathElement } from '../fieldpath/path.ts';
import { alignLists, type Pairing } from '../patch/align-lists.ts';
import type { Type } from '../schema/type.ts';
import { compareKeys } from '../text/print-yaml.ts';
import { equal } from '../value/compare.ts';
import { groupBy } from '../value/group-by.ts';
import { toGoJson } from '../value/json.ts';
import { getKey, isList, isMap, keysOf, type Value, type ValueList } from '../value/value.ts';
import { diffLines } from './diff-lines.ts';

// Which keys, list items and lines of text stand level with each other in the three panes.

/** One thing as each pane has it. */
export interface Trio<Item = Value> {
  live: Item | undefined;
  applied: Item | undefined;
  merged: Item | undefined;
}

/** The keys of all three maps in kubectl's order, after those that say what the map is. */
export function pairKeys({ live, applied, merged }: Trio, leading: readonly string[]): string[] {
  const keys = isMap(live) ? [...keysOf(live)] : [];
  if (isMap(merged) && merged !== live)
    for (const key of keysOf(merged)) if (valueUnder(live, key) === undefined) keys.push(key);
  if (isMap(applied) && applied !== merged)
    for (const key of keysOf(applied))
      if (valueUnder(merged, key) === undefined && valueUnder(live, key) === undefined) keys.push(key);
  // A live object has its keys in order, and looking is much cheaper than sorting.
  if (keys.some((key, position) => position > 0 && compareKeys(keys[position - 1] as string, key) > 0))
    keys.sort(compareKeys);
  if (leading.every((key, position) => keys[position] === key)) return keys;
  return [...leading.filter((key) => keys.includes(key)), ...keys.filter((key) => !leading.includes(key))];
}

export function valueUnder(value: Value | undefined, key: string): Value | undefined {
  return isMap(value) ? getKey(value, key) : undefined;
}

export interface PairedItem extends Trio {
  element: PathElement;
  moved?: boolean;
  /** Among the items with one key: which this is, counted from 1, and how many each pane has. */
  copy?: { position: number; counts: Trio<number> };
}

/** The items of all three lists in Merged's order, with removed ones where they stood and duplicates together. */
export function pairItems(type: Type, trio: Trio): PairedItem[] {
  const [live, applied, merged] = [trio.live, trio.applied, trio.merged].map((value) =>
    namedItems(type, isList(value) ? value : []),
  ) as [NamedItems, NamedItems, NamedItems];
  // Items without a key or a name are known only by what they hold, like lines of text.
  const anonymous = type.list?.atomic !== false && [live, applied, merged].every(({ items }) => !items.some(labelOf));
  const pairings = alignThree(
    [live.identities, applied.identities, merged.identities],
    anonymous ? diffLines : (before, after) => alignLists(before, after, false),
  );
  const items = pairings.map(
    (at): PairedItem => ({
      element: (merged.elements[at.merged ?? -1] ??
        live.elements[at.live ?? -1] ??
        applied.elements[at.applied ?? -1]) as PathElement,
      live: live.items[at.live ?? -1],
      applied: applied.items[at.applied ?? -1],
      merged: merged.items[at.merged ?? -1],
      moved: at.moved,
    }),
  );
  if (![live, applied, merged].some(({ hasDuplicates }) => hasDuplicates)) return items;
  return [...groupBy(items, ({ element }) => element).values()].flatMap((group) =>
    group.length > 1 ? pairCopies(group) : group,
  );
}

interface NamedItems {
  items: ValueList;
  elements: readonly PathElement[];
  identities: readonly string[];
  hasDuplicates: boolean;
}

function namedItems(type: Type, items: ValueList): NamedItems {
  const { elements, duplicates } = nameItems(type, items);
  const identities = type.list?.atomic === false ? elements : items.map((item) => labelOf(item) ?? toGoJson(item));
  return { items, elements, identities, hasDuplicates: duplicates !== undefined };
}

/** A copy that survives stands beside its equal, and the others take the rows that are left. */
function pairCopies(group: [PairedItem, ...PairedItem[]]): PairedItem[] {
  const copiesIn = (pane: keyof Trio): Value[] =>
    group.flatMap((item) => (item[pane] === undefined ? [] : [item[pane]]));
  const [live, applied, merged] = [copiesIn('live'), copiesIn('applied'), copiesIn('merged')];
  const placedMerged = placeBeside(live, merged, group.length);
  const placedApplied = placeBeside(merged.length > 0 ? placedMerged : live, applied, group.length);
  const counts = { live: live.length, applied: applied.length, merged: merged.length };
  return group.map(({ element }, row) => ({
    element,
    live: live[row],
    applied: placedApplied[row],
    merged: placedMerged[row],
    copy: { position: row + 1, counts },
  }));
}

function placeBeside(fixed: readonly (Value | undefined)[], copies: ValueList, rows: number): (Value | undefined)[] {
  const beside = Array.from({ length: rows }, (_, row) => fixed[row]);
  const equals = groupBy([...beside.keys()].reverse(), (row) => toGoJson(beside[row] ?? null));
  const placed = beside.map((): Value | undefined => undefined);
  const leftovers = copies.filter((copy) => {
    const row = equals.get(toGoJson(copy))?.pop();
    if (row !== undefined) placed[row] = copy;
    return row === undefined;
  });
  const free = [...placed.keys()].filter((row) => placed[row] === undefined);
  free.sort((left, right) => Number(beside[left] === undefined) - Number(beside[right] === undefined));
  for (const [position, copy] of leftovers.entries()) placed[free[position] as number] = copy;
  return placed;
}

/** A string that is shown as a block of lines. */
export function isText(value: Value | undefined): value is string {
  return typeof value === 'string' && value.includes('\n');
}

export function pairLines(trio: Trio): Trio<string>[] {
  const [live = [], applied = [], merged = []] = [trio.live, trio.applied, trio.merged].map((value) =>
    isText(value) ? value.replace(/\n$/, '').split('\n') : [],
  );
  return alignThree([live, applied, merged], diffLines).map((at) => ({
    live: live[at.live ?? -1],
    applied: applied[at.applied ?? -1],
    merged: merged[at.merged ?? -1],
  }));
}

type Identities = readonly string[];
type Positions = Trio<number> & { moved?: boolean };

/** Live is aligned with Merged. Each item of Applied then joins the row of its match, or gets a row of its own. */
function alignThree(
  [live, applied, merged]: [Identities, Identities, Identities],
  alignTwo: (before: Identities, after: Identities) => Pairing[],
): Positions[] {
  function align(before: Identities, after: Identities): Pairing[] {
    if (after.length === 0) return before.map((_, at) => ({ before: at }));
    if (before.length === 0) return after.map((_, at) => ({ after: at }));
    return equal(before, after) ? before.map((_, at) => ({ before: at, after: at })) : alignTwo(before, after);
  }
  const rows = align(live, merged).map(
    ({ before, after, moved }): Positions => ({ live: before, applied: undefined, merged: after, moved }),
  );
  const candidates = merged.length > 0 ? rows.filter((row) => row.merged !== undefined) : rows;
  const extras = new Map<Positions | undefined, Positions[]>();
  let previous: Positions | undefined;
  for (const { before, after } of align(merged.length > 0 ? merged : live, applied)) {
    const row = candidates[before ?? -1];
    if (row) row.applied = after;
    else {
      const extra = { live: undefined, applied: after, merged: undefined };
      if (!extras.get(previous)?.push(extra)) extras.set(previous, [extra]);
    }
    previous = row ?? previous;
  }
  if (extras.size === 0) return rows;
  return [...(extras.get(undefined) ?? []), ...rows.flatMap((row) => [row, ...(extras.get(row) ?? [])])];
}
