import type { ChangeKind, NamedOwner, Pane } from '../explain/report.ts';
import type { Path } from '../fieldpath/path.ts';

// One step as Live, Applied and Merged side by side. The page, the embed, the terminal and the picture all draw this.
// A line is a line of the unfolded whole, counted from 0. A row is a line that is shown.

export const PANES = ['live', 'applied', 'merged'] as const;
export const PANE_NAMES: Record<Pane, string> = { live: 'Live', applied: 'Applied', merged: 'Merged' };

export const MERGED_SHOWS: Record<Layout['mergedShows'], string> = {
  result: 'what the server stores',
  forced: 'if forced',
  refused: 'refused, not stored',
  nothing: '',
};

export interface Layout {
  /** The legend. Every other `owners` holds indexes into it. */
  owners: readonly OwnerInLegend[];
  hasUnowned: boolean;
  /** What Merged shows: the result, the result if forced, or the object that the server would refuse. */
  mergedShows: 'result' | 'forced' | 'refused' | 'nothing';
  /** Whether a pane has any cells. */
  filled: Record<Pane, boolean>;
  /** Whether lines are shown that do not matter. */
  all: boolean;
  rows: readonly (Row | Fold)[];
  lineCount: number;
  /** The first line of each conflict, change, duplicate and finding, whether it is shown or folded. */
  news: readonly number[];
  /** The lines that hold the text, or have the owner, that is searched for. */
  matches: readonly number[];
  /** The whole object in order, in at most 200 bands. */
  strip: readonly Band[];
  /** A body that has no place among the object's fields, such as a JSON Patch that fails. Applied then has no cells. */
  aside?: string;
}

export interface OwnerInLegend extends NamedOwner {
  /** An atomic value counts as one field, and so do the copies of a duplicate. */
  fieldCount: Record<'live' | 'merged', number>;
}

/** One field, or one line of a long text, in all three panes. A pane that lacks it has no cell. */
export interface Row extends Partial<Record<Pane, Cell>> {
  kind: 'row';
  line: number;
  path: Path;
  /** From Live to Merged. */
  change?: ChangeKind;
  conflict?: boolean;
  /** On every row of an item whose key stands in its list more than once. */
  duplicate?: boolean;
}

export interface Cell {
  /** A line of YAML, indented from the path of the fold above. Empty where only the note is left, as for "removed". */
  text: string;
  /** Where the value starts in `text`, after the indentation, the dash and the key. */
  valueStart: number;
  /** The stretch of `text` in which the panes differ. */
  differs?: readonly [start: number, end: number];
  /** Empty: nobody owns it. Absent: ownership does not apply, as for a heading or the server's own metadata. */
  owners?: readonly number[];
  /** A few words for the end of the line: "default", "kept by mesh-injector", "copy 1 of 2". */
  note?: string;
  /** Why the server or the tool refuses this value. */
  error?: string;
  /** Why this cannot be known for sure. */
  unknown?: string;
  /** The tool sends this, and the manifest does not have it. */
  byTool?: boolean;
}

/** Lines that are not shown. */
export interface Fold {
  kind: 'fold';
  line: number;
  count: number;
  /** "14 unchanged lines". */
  summary: string;
  /** Whose lines it hides, the owner of most first. */
  owners: readonly number[];
  /** Where the rows below stand: `spec`, `template`, `spec`, `containers[app]`. Empty at the top level. */
  leadsTo: readonly string[];
}

export interface Band {
  line: number;
  count: number;
  /** Of most of its lines, in Live where that has them. */
  owner?: number;
  /** The worst in it. */
  news?: 'conflict' | 'change';
}

/** Replaces what must not be seen. It gets each key and value whole, before any is quoted, split or cut. */
export interface TextMasker {
  text(text: string): string;
  sentence(sentence: string): string;
}

/** What to show besides the news. */
export interface Unfolding {
  /** Everything, up to `mostRows`. It is the default where there is nothing to compare. */
  all?: boolean;
  /** Stretches of lines, each from its first up to its end. */
  opened?: readonly (readonly [start: number, end: number])[];
  field?: Path;
  /** Lines that hold this text, in any case. */
  search?: string;
  /** Lines of this owner, by id; '' for those without one. */
  owner?: string;
  /** What `all`, the news and the search may add up to. The worst news comes first, and the rest is folded. */
  mostRows?: number;
}

const SYMBOLS = { conflict: '!', added: '+', removed: '−', changed: '~', reordered: '↕' };

/** What stands in a cell's gutter. Conflicts are between Live and Applied, and changes are told in Merged. */
export function signOf(row: Row, pane: Pane): { tone: keyof typeof SYMBOLS; symbol: string } | undefined {
  const refused = row[pane]?.error !== undefined || (row.conflict && pane !== 'merged');
  const change = pane === 'merged' || (pane === 'live' && row.change === 'removed') ? row.change : undefined;
  const tone = refused ? 'conflict' : change;
  return tone && { tone, symbol: SYMBOLS[tone] };
}

/** A cell's owners in words, and whether its note says as much, as "kept by mesh-injector" and "default" do. */
export function nameOwnersOf({ owners, note }: Cell, legend: Layout['owners']): { names: string; inNote: boolean } {
  const names = owners?.map((owner) => legend[owner]?.label).join(', ') ?? '';
  const inNote = note?.replaceAll('`', '').endsWith(names && `by ${names}`) ?? false;
  return { names: owners?.length === 0 ? 'no owner' : names, inNote };
}
