import type { Analysis } from '../explain/facts/analyse.ts';
import { shortElement } from '../explain/name-fields.ts';
import { count } from '../explain/phrases.ts';
import { printYaml } from '../text/print-yaml.ts';
import { isList, isMap, type Value } from '../value/value.ts';
import { lineage, type News, type Slot, slotsAt, subjectOf } from './align.ts';
import { type AlignedStep, alignStep, UNMASKED } from './align-step.ts';
import type { Band, Fold, Layout, Row, TextMasker, Unfolding } from './layout.ts';
import { LONGEST_IN_ROW, maskScalar, printRow } from './print-row.ts';

// Chooses the lines that are shown, and prints only those.

export interface LayoutOptions extends Unfolding {
  masker?: TextMasker;
  /** The rows that a screen holds. With it, `all` is also the default for an object that fits or has no news. */
  screenRows?: number;
}

const MOST_ROWS = { all: 300, news: 100 };
const MOST_MATCHES = 1000;
const MOST_BANDS = 200;
/** A piece of news is shown whole up to this many lines. */
const SHORT = 10;
/** A selected field is shown up to this many lines. */
const SELECTED = 60;
/** A fold takes a row itself, so it never hides fewer lines than this. */
const LEAST_FOLDED = 3;

/** The three panes of one step. Steps count from 1, and 0 is the live object alone. */
export function layOut(analysis: Analysis, step: number, options: LayoutOptions = {}): Layout {
  const { masker = UNMASKED, screenRows } = options;
  const aligned = alignStep(analysis, step, masker);
  const { lines, owners, mergedShows, filled, aside } = aligned;
  const news = newsIn(aligned);
  const matches = findMatches(aligned, options);
  const compares = (filled.live && filled.merged) || news.some(({ kind }) => kind === 'conflict');
  const foldsInVain = screenRows !== undefined && (lines.length <= screenRows || news.length === 0);
  const all = options.all ?? (!compares || foldsInVain);
  const shown = chooseLines(lines, news, matches, { ...options, all });
  return {
    owners,
    hasUnowned: lines.some(({ liveOwners, mergedOwners }) => liveOwners?.length === 0 || mergedOwners?.length === 0),
    mergedShows,
    filled,
    all,
    rows: printRows(aligned, shown, masker),
    lineCount: lines.length,
    news: stopsAmong(news),
    matches,
    strip: stripOf(lines, news),
    ...(aside !== undefined && { aside: printYaml(maskValue(aside, masker), { keepOrder: true }) }),
  };
}

/** Changes of owner alone count only if nothing else happens in the step. */
function newsIn({ news }: AlignedStep): readonly News[] {
  const weighty = news.filter(({ kind }) => kind !== 'owners');
  return weighty.length > 0 ? weighty : news;
}

/** The lines that Next and Previous visit. They skip news inside other news, and a duplicate's later copies. */
function stopsAmong(news: readonly News[]): number[] {
  let covered = 0;
  return news.flatMap(({ slot }) => {
    const isStop = slot.line >= covered && (slot.copy?.position ?? 1) === 1;
    covered = Math.max(covered, slot.end);
    return isStop ? slot.line : [];
  });
}

function findMatches({ lines, owners }: AlignedStep, { search = '', owner }: Unfolding): number[] {
  if (!search && owner === undefined) return [];
  const wanted = search.toLowerCase();
  const index = owners.findIndex(({ id }) => id === owner);
  const hasOwner = (held: readonly number[] | undefined): boolean =>
    owner === undefined || (owner === '' ? held?.length === 0 : held?.includes(index) === true);
  const matches: number[] = [];
  for (const { line, end, name, live, applied, merged, liveOwners, mergedOwners } of lines) {
    const holds = (value: Value | undefined): boolean => {
      const shown = end > line + 1 || typeof value === 'object' ? '' : value;
      return value !== undefined && `${name && `${name}: `}${shown}`.toLowerCase().includes(wanted);
    };
    const isMatch = (hasOwner(liveOwners) || hasOwner(mergedOwners)) && [live, applied, merged].some(holds);
    if (isMatch && matches.push(line) === MOST_MATCHES) break;
  }
  return matches;
}

/** For each line, whether it is shown. */
function chooseLines(
  lines: readonly Slot[],
  news: readonly News[],
  matches: number[],
  unfolding: Unfolding,
): Uint8Array {
  const shown = new Uint8Array(lines.length);
  let room = unfolding.mostRows ?? MOST_ROWS[unfolding.all ? 'all' : 'news'];
  function show(start: number, end: number): void {
    for (let line = Math.max(start, 0); line < Math.min(end, lines.length); line++) {
      if (!shown[line]) room--;
      shown[line] = 1;
    }
  }

  for (const line of matches) if (room > 0) show(line, line + 1);
  for (const { slot } of [...news.filter(({ kind }) => kind === 'conflict'), ...news]) {
    if (room <= 0) break;
    const { line, end, change, parent } = slot;
    show(line, end - line <= SHORT ? end : line + (change ? SHORT - LEAST_FOLDED : 1));
    if (parent?.role === 'item' && parent.line === line - 1) show(line - 1, line);
    // As in any diff of text, a line comes with its neighbours.
    if (parent && slot.role === 'text') show(line - 1, Math.min(line + 2, parent.end));
  }
  for (let line = 0; unfolding.all && room > 0 && line < lines.length; line++) show(line, line + 1);
  for (const [start, end] of unfolding.opened ?? []) show(start, end);
  for (const { line, end } of unfolding.field?.length ? slotsAt(lines, unfolding.field) : [])
    if (!shown[line]) show(line, Math.min(end, line + SELECTED));

  const closeGaps = (): void => {
    for (const [start, end] of runsOf(shown, false)) if (end - start < LEAST_FOLDED) show(start, end);
  };
  closeGaps();
  // A fold shows the path that all rows below it share. If the first row lies deeper, its remaining parents get rows.
  for (const [start, end] of runsOf(shown, true)) {
    const shared = placeOf(lines, start, end).length;
    for (const { line } of lineage(lines[start]).slice(shared)) show(line, line + 1);
  }
  closeGaps();
  return shown;
}

/** The stretches of lines that are shown, or else those that are folded. */
function runsOf(shown: Uint8Array, visible: boolean): [start: number, end: number][] {
  const runs: [number, number][] = [];
  for (let line = 0; line < shown.length; line++) {
    if (Boolean(shown[line]) !== visible) continue;
    const last = runs.at(-1);
    if (last?.[1] === line) last[1]++;
    else runs.push([line, line + 1]);
  }
  return runs;
}

/** The slots that hold all of a stretch of lines, from the top level down. */
function placeOf(lines: readonly Slot[], start: number, end: number): Slot[] {
  return lineage(subjectOf(lines[start] as Slot).parent).filter((slot) => slot.end >= end);
}

function printRows(aligned: AlignedStep, shown: Uint8Array, masker: TextMasker): (Row | Fold)[] {
  const { lines, defaultedIn } = aligned;
  const rows: (Row | Fold)[] = [];
  let printed = 0;
  for (const [start, end] of runsOf(shown, true)) {
    const place = placeOf(lines, start, end);
    if (start > printed) rows.push(foldOf(lines, printed, start, namePlace(place, masker)));
    const margin = (lineage(lines[start])[place.length] ?? lines[start])?.depth ?? 0;
    const printing = { lines, margin, masker, defaultedIn, longestValue: LONGEST_IN_ROW };
    for (const slot of lines.slice(start, end)) rows.push(printRow(slot, printing));
    printed = end;
  }
  if (printed < lines.length) rows.push(foldOf(lines, printed, lines.length, []));
  return rows;
}

/** `spec`, `containers[app]`: an item joins the name of its list. */
function namePlace(place: readonly Slot[], masker: TextMasker): string[] {
  const names: string[] = [];
  for (const { role, name, element } of place)
    names.push(role === 'key' ? name : (names.pop() ?? '') + shortElement(element));
  return names.map((name) => masker.text(name));
}

function foldOf(lines: readonly Slot[], start: number, end: number, leadsTo: string[]): Fold {
  const hidden = lines.slice(start, end);
  const changed = hidden.reduce((sum, { change }) => sum + Number(change !== undefined), 0);
  const compared = hidden.some(({ merged }) => merged !== undefined);
  const summary =
    changed > 0
      ? `${count(hidden.length, 'line')}, ${changed === hidden.length ? 'all' : changed} changed`
      : count(hidden.length, compared ? 'unchanged line' : 'line');
  return { kind: 'fold', line: start, count: hidden.length, summary, owners: ownersAmong(hidden), leadsTo };
}

/** The owner of most lines first. */
function ownersAmong(slots: readonly Slot[]): number[] {
  const lineCounts = new Map<number, number>();
  for (const { liveOwners, mergedOwners } of slots)
    for (const owner of liveOwners ?? mergedOwners ?? []) lineCounts.set(owner, (lineCounts.get(owner) ?? 0) + 1);
  return [...lineCounts].sort(([, left], [, right]) => right - left).map(([owner]) => owner);
}

function stripOf(lines: readonly Slot[], news: readonly News[]): Band[] {
  const size = Math.ceil(lines.length / MOST_BANDS);
  const bands: Band[] = [];
  for (let line = 0; line < lines.length; line += size) {
    const slots = lines.slice(line, line + size);
    bands.push({ line, count: slots.length, owner: ownersAmong(slots)[0] });
  }
  for (const { slot, kind } of news) {
    const band = bands[Math.floor(slot.line / size)] as Band;
    if (band.news !== 'conflict') band.news = kind === 'conflict' ? kind : 'change';
  }
  return bands.reduce<Band[]>((joined, band) => {
    const last = joined.at(-1);
    if (last && last.owner === band.owner && !last.news && !band.news) last.count += band.count;
    else joined.push(band);
    return joined;
  }, []);
}

function maskValue(value: Value, masker: TextMasker): Value {
  if (isList(value)) return value.map((item) => maskValue(item, masker));
  if (isMap(value))
    return Object.fromEntries(
      Object.entries(value).map(([key, child]) => [masker.text(key), maskValue(child, masker)]),
    );
  return maskScalar(value, masker);
}
