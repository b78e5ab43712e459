import { create } from 'zustand';
import type { Pane } from '../../core/explain/report.ts';
import type { Path } from '../../core/fieldpath/path.ts';
import type { Layout, Row, Unfolding } from '../../core/view/layout.ts';
import type { StepView } from '../../core/view/view-step.ts';
import { selectPath } from '../store/edit.ts';
import { currentWorkspace, notifyFailure, useStore } from '../store/store.ts';
import type { EditablePane, Workspace } from '../store/workspace.ts';
import { ask } from '../worker/client.ts';

// How the user looks at the selected step. None of it is part of their work, so undo, links and drafts leave it out.

export type Drawer = 'Fixes' | 'Changes' | 'Findings' | 'Owners' | 'Patch';

/** Where an editor puts its cursor: on a line of its text, or at the field on a line of the layout. */
export interface EditorTarget {
  line?: number;
  row?: number;
}

interface PaneState {
  /** While a text is half-typed, its layout is still that of the last text that could be read. */
  view?: StepView;
  /** Names the step that `view` is about. */
  place?: string;
  /** The work that `view` was made from. */
  release?: Workspace['release'];
  unfolding: Omit<Unfolding, 'field'>;
  editing: Partial<Record<EditablePane, EditorTarget>>;
  /** The selected line, where a field has several. */
  cursor?: number;
  /** A line to bring into sight, as soon as it is unfolded. */
  wanted?: { line: number; select?: boolean };
  /** Absent until the user chooses. Findings may then open by itself. */
  drawer?: Drawer | 'closed';
  /** The pane that a narrow screen shows. */
  pane?: Pane;
}

export const usePanes = create<PaneState>(() => ({ unfolding: {}, editing: {} }));

/** A fold opens this many lines at a time. */
const PAGE = 200;

let latest = new AbortController();
/** While a layout is on its way, what is to be done once it is there. */
let afterLayout: (() => void)[] | undefined;

/** Lays the selected step out anew after each result, and whenever more or less of it is to be seen. */
export function followResults(): () => void {
  const stops = [
    useStore.subscribe(({ result, workspace }, before) => {
      forgetOnMove(workspace, before.workspace);
      const { field } = workspace;
      const hidden = field && field !== before.workspace.field && !selectedRow(usePanes.getState(), field);
      if (result !== before.result || hidden) refresh();
    }),
    usePanes.subscribe(({ unfolding }, before) => unfolding !== before.unfolding && refresh()),
  ];
  refresh();
  return () => {
    latest.abort();
    afterLayout = undefined;
    for (const stop of stops) stop();
    usePanes.setState(usePanes.getInitialState(), true);
  };
}

function placeOf({ opening, object, step }: Pick<Workspace, 'opening' | 'object' | 'step'>): string {
  return `${opening} ${object} ${step}`;
}

/** Moving to another object resets the view. Moving to another step keeps the search and the drawer. */
function forgetOnMove(now: Workspace, before: Workspace): void {
  if (placeOf(now) === placeOf(before)) return;
  const { view, place, unfolding, editing, drawer, pane } = usePanes.getState();
  const sameObject = now.opening === before.opening && now.object === before.object;
  // The first key in an empty Applied makes a step of it, and the typing goes on.
  const kept = {
    unfolding: { ...unfolding, opened: [] },
    drawer,
    pane,
    editing: now.release === before.release ? {} : editing,
  };
  usePanes.setState({ view, place, ...(sameObject ? kept : { unfolding: {}, editing: {} }) }, true);
}

function refresh(): void {
  const { result, workspace } = useStore.getState();
  const place = placeOf(workspace);
  const isCurrent = result?.release === workspace.release && placeOf(result) === place;
  // Either a newer result is on its way, or the worker failed and the page says so.
  if (!isCurrent || (result.stale && !result.unreadable)) return;
  const unfolding = { ...usePanes.getState().unfolding, field: workspace.field };
  latest.abort();
  latest = new AbortController();
  afterLayout ??= [];
  ask('panes', { object: result.object, step: result.step, unfolding }, latest.signal)
    .then((view) => {
      const { view: shown, place: shownPlace } = usePanes.getState();
      const last = shownPlace === place ? shown?.layout : undefined;
      const keepsLast = last && view.unreadable.length > 0 && last.rows.length > 0;
      const layout = keepsLast ? last : reuse(last, view.layout);
      usePanes.setState({ place, release: result.release, view: { ...view, layout } });
    }, notifyFailure)
    .finally(() => {
      const waiting = afterLayout ?? [];
      afterLayout = undefined;
      for (const action of waiting) action();
    });
}

/** What is the same as before keeps its identity, so that a keystroke draws only the rows that it changes. */
function reuse(before: Layout | undefined, after: Layout): Layout {
  if (!before) return after;
  const known = new Map([before.owners, before.strip, ...before.rows].map((part) => [JSON.stringify(part), part]));
  const same = <Part>(part: Part): Part => (known.get(JSON.stringify(part)) as Part) ?? part;
  return { ...after, owners: same(after.owners), strip: same(after.strip), rows: after.rows.map(same) };
}

export function shownRows(layout: Layout | undefined): Row[] {
  return layout?.rows.filter((row) => row.kind === 'row') ?? [];
}

export function liesIn({ path }: Row, field: Path): boolean {
  return field.every((element, depth) => path[depth] === element);
}

export function selectedRow({ view, cursor }: PaneState, field: Path | undefined): Row | undefined {
  const rows = field ? shownRows(view?.layout).filter((row) => liesIn(row, field)) : [];
  return rows.find(({ line }) => line === cursor) ?? rows[0];
}

export function selectRow(row: Row | undefined): void {
  usePanes.setState({ cursor: row?.line });
  selectPath(row?.path);
}

export function changeUnfolding(change: Partial<PaneState['unfolding']>): void {
  usePanes.setState(({ unfolding }) => ({ unfolding: { ...unfolding, ...change } }));
}

export function unfold(line: number, count: number): void {
  changeUnfolding({ opened: [...(usePanes.getState().unfolding.opened ?? []), [line, line + Math.min(count, PAGE)]] });
}

/** Scrolls to a line, which is unfolded with its neighbours if need be. */
export function goToLine(line: number, select = false): void {
  usePanes.setState({ wanted: { line, select } });
  if (!shownRows(usePanes.getState().view?.layout).some((row) => row.line === line)) unfold(line - 3, 16);
}

/** What the stepping keys visit: the matches while there is a search, and else the news. */
export function stopsIn({ view, unfolding: { search, owner } }: PaneState): readonly number[] {
  return (search || owner !== undefined ? view?.layout.matches : view?.layout.news) ?? [];
}

export function goToStop(direction: 1 | -1): void {
  // The matches of what has just been typed are not known yet.
  if (afterLayout?.push(() => goToStop(direction))) return;
  const state = usePanes.getState();
  const stops = stopsIn(state);
  const from = selectedRow(state, currentWorkspace().field)?.line;
  const next =
    direction > 0
      ? (stops.find((line) => line > (from ?? -1)) ?? stops[0])
      : (stops.findLast((line) => line < (from ?? 0)) ?? stops.at(-1));
  if (next !== undefined) goToLine(next, true);
}

export function edit(pane: EditablePane, target: EditorTarget | undefined): void {
  // An open story would take the room in which the result is to follow the keys.
  if (target?.row !== undefined) selectRow(undefined);
  usePanes.setState(({ editing }) => ({ editing: { ...editing, [pane]: target }, pane }));
}

/** Opens a pane's text at a line, counted from 0. */
export function revealLine(pane: Pane, line: number): void {
  if (pane !== 'merged') edit(pane, { line });
}
