import './panes.css';
import './rows.css';
import {
  type CSSProperties,
  lazy,
  type MouseEvent,
  type ReactNode,
  type RefObject,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
  useSyncExternalStore,
} from 'react';
import { useShallow } from 'zustand/shallow';
import type { Pane } from '../../core/explain/report.ts';
import type { Path } from '../../core/fieldpath/path.ts';
import { type Fold, type Layout, PANE_NAMES, PANES, type Row } from '../../core/view/layout.ts';
import type { StepView } from '../../core/view/view-step.ts';
import { useStore } from '../store/store.ts';
import { typedText } from '../store/workspace.ts';
import { Icon } from '../ui/icon.tsx';
import { Lazily } from '../ui/lazily.tsx';
import { OwnerSymbol } from '../ui/owner-name.tsx';
import { PaneColumn, type Tools, type Track } from './pane.tsx';
import { edit, liesIn, selectedRow, selectRow, shownRows, unfold, usePanes } from './pane-store.ts';
import { Strip } from './strip.tsx';

const Story = lazy(() => import('./story.tsx'));

const NARROW = matchMedia('(width < 680px)');
/** With more folds than this, Tab would take too long to get past them. "All" opens them too. */
const MOST_TAB_STOPS = 12;
/** A story opens below its field's last row, unless that is further down than this. */
const STORY_WITHIN = 14;

/**
 * Live, Applied and Merged on one grid, with one scroll bar. Each pane is a column of the document, so that text is
 * selected and read pane by pane, and folds and the story lie across them. On a phone there is one pane at a time.
 */
export function Panes({ view, tools }: { view: StepView; tools?: Tools }): ReactNode {
  const { layout } = view;
  const scroller = useRef<HTMLDivElement>(null);
  /** The first click of a double one may move the rows, by opening or closing a story. */
  const clicked = useRef<number>(undefined);
  const narrow = useSyncExternalStore(onWidthChange, () => NARROW.matches);
  const [edges, setEdges] = useState<readonly [number, number]>();
  const chosen = usePanes(({ pane }) => pane) ?? (layout.filled.merged ? 'merged' : 'live');
  const field = useStore(({ workspace }) => workspace.field);
  const selected = usePanes((state) => selectedRow(state, field));
  const asText = usePanesAsText(view, tools !== undefined);
  const typing = usePanes(({ editing }) => editing.applied !== undefined);
  const liveAlone = layout.filled.live && !layout.filled.applied && !layout.filled.merged && !layout.aside;
  const [first, second] = edges ?? (liveAlone && !typing ? [54, 80] : [33.6, 66.4]);
  const panes = narrow ? [chosen] : PANES;
  const tracks = withStory(layout, selected, field);
  const hasRows = (pane: Pane): boolean => layout.filled[pane] && !asText.includes(pane);
  const columns = spanOf(panes, hasRows);
  const tabIndex = layout.rows.filter(({ kind }) => kind === 'fold').length > MOST_TAB_STOPS ? -1 : 0;
  useScrolling(scroller, layout, selected);

  function onClick({ target, detail }: MouseEvent): void {
    const cell = (target as Element).closest<HTMLElement>('[data-row]');
    const row = shownRows(layout).find(({ line }) => `${line}` === cell?.dataset.row);
    // A drag that selects text is no click on a row.
    if (!row || detail > 1 || getSelection()?.isCollapsed === false) return;
    clicked.current = row.line;
    selectRow(row === selected ? undefined : row);
  }

  function onDoubleClick({ target }: MouseEvent): void {
    const pane = (target as Element).closest('.cells')?.closest<HTMLElement>('.pane:has(.pane-edit)')?.dataset.pane;
    if (pane === 'live' || pane === 'applied') edit(pane, { row: clicked.current });
  }

  const style = {
    gridTemplateColumns: narrow ? '100%' : `${first}% ${second - first}% ${100 - second}%`,
    gridTemplateRows: `auto ${columns && tracks.length > 0 ? `repeat(${tracks.length}, auto)` : ''} 1fr`,
  };
  return (
    <div
      className="panes"
      data-narrow={narrow || undefined}
      data-plain={liveAlone || undefined}
      data-split={(!narrow && hasRows('live') && !hasRows('applied') && hasRows('merged')) || undefined}
    >
      {narrow && <PaneSwitch chosen={chosen} />}
      <div ref={scroller} className="scroller" tabIndex={-1}>
        {/* biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useKeyWithClickEvents: each pane's list takes the keys. */}
        <div className="sheet" style={style} onClick={onClick} onDoubleClick={onDoubleClick}>
          {panes.map((pane) => (
            <PaneColumn
              key={pane}
              {...{ pane, view, tracks, selected, tools }}
              alone={narrow}
              showsText={asText.includes(pane)}
            />
          ))}
          {columns &&
            tracks.map((track, position) => {
              const area = { gridRow: position + 2, gridColumn: columns };
              if (track.kind === 'fold')
                return <FoldBar key={track.line} fold={track} {...{ layout, area, tabIndex }} />;
              return (
                track.kind === 'story' && (
                  <div key="story" className="story-place" style={area}>
                    <Lazily>{field && <Story path={field} withRemedies={tools !== undefined} />}</Lazily>
                  </div>
                )
              );
            })}
          {!narrow && tools?.PaneSplitters && <tools.PaneSplitters edges={[first, second]} onChange={setEdges} />}
        </div>
      </div>
      {!narrow && <Strip layout={layout} scroller={scroller} />}
    </div>
  );
}

function onWidthChange(notify: () => void): () => void {
  NARROW.addEventListener('change', notify);
  return () => NARROW.removeEventListener('change', notify);
}

/** A pane shows its text while it is edited, and whenever that text gives no rows: it is empty, or has a mistake. */
function usePanesAsText({ layout, unreadable }: StepView, editable: boolean): Pane[] {
  const editing = usePanes((state) => state.editing);
  return useStore(
    useShallow(({ workspace }) =>
      (['live', 'applied'] as const).filter((pane) => {
        const hasRows = (layout.filled[pane] || (pane === 'applied' && layout.aside)) && !unreadable.includes(pane);
        return editable && typedText(workspace, pane) !== undefined && (editing[pane] || !hasRows);
      }),
    ),
  );
}

function withStory({ rows }: Layout, selected: Row | undefined, field: Path | undefined): readonly Track[] {
  if (!selected || !field) return rows;
  const start = rows.indexOf(selected) + 1;
  const within = rows.slice(start, start + STORY_WITHIN + 1);
  const length = [...within, undefined].findIndex((row) => row?.kind !== 'row' || !liesIn(row, field));
  return (rows as readonly Track[]).toSpliced(start + (length > STORY_WITHIN ? 0 : length), 0, {
    kind: 'story',
    line: -1,
  });
}

/** The grid columns that folds and the story lie across: the last panes with rows that stand side by side. */
function spanOf(panes: readonly Pane[], hasRows: (pane: Pane) => boolean): string | undefined {
  const last = panes.findLastIndex(hasRows);
  const before = panes.findLastIndex((pane, column) => column < last && !hasRows(pane));
  return last < 0 ? undefined : `${before + 2} / ${last + 2}`;
}

/** A step opens at its worst news, and a line that is selected or asked for comes into sight. */
function useScrolling(scroller: RefObject<HTMLElement | null>, layout: Layout, selected: Row | undefined): void {
  const place = usePanes((state) => state.place);
  const wanted = usePanes((state) => state.wanted);
  const line = selected?.line;

  useLayoutEffect(() => {
    const frame = scroller.current;
    if (!place || !frame) return;
    frame.scrollTop = 0;
    const worst = frame.querySelector<HTMLElement>('[data-selected]') ?? frame.querySelector('[data-tone="conflict"]');
    const top = worst ? worst.getBoundingClientRect().top - frame.getBoundingClientRect().top : 0;
    if (top > frame.clientHeight - 60) frame.scrollTop = top - frame.clientHeight / 3;
  }, [place, scroller]);

  const opened = useRef(line);
  useEffect(() => {
    // The page around an embed must not move before the reader has touched it.
    if (line !== opened.current)
      scroller.current?.querySelector('[data-selected]')?.scrollIntoView({ block: 'nearest' });
    opened.current = line;
  }, [line, scroller]);

  useEffect(() => {
    const row = wanted && shownRows(layout).find((shown) => shown.line === wanted.line);
    if (!row) return;
    usePanes.setState({ wanted: undefined });
    if (wanted.select) selectRow(row);
    else scroller.current?.querySelector(`[data-row="${row.line}"]`)?.scrollIntoView({ block: 'center' });
  }, [wanted, layout, scroller]);
}

function PaneSwitch({ chosen }: { chosen: Pane }): ReactNode {
  return (
    <fieldset className="segments pane-switch" aria-label="Pane">
      {PANES.map((pane) => (
        <button key={pane} type="button" aria-pressed={pane === chosen} onClick={() => usePanes.setState({ pane })}>
          {PANE_NAMES[pane]}
        </button>
      ))}
    </fieldset>
  );
}

const MOST_NAMED = 3;

function FoldBar(props: { fold: Fold; layout: Layout; area: CSSProperties; tabIndex: number }): ReactNode {
  const { fold, layout, area, tabIndex } = props;
  const owners = fold.owners.flatMap((owner) => layout.owners[owner] ?? []);

  function open({ currentTarget }: MouseEvent): void {
    // This button is about to go.
    currentTarget.parentElement?.querySelector<HTMLElement>('.cells')?.focus({ preventScroll: true });
    unfold(fold.line, fold.count);
  }

  return (
    <button type="button" className="fold" style={area} tabIndex={tabIndex} onClick={open}>
      <Icon name="unfold" />
      <span className="fold-path">{fold.leadsTo.join(' › ')}</span>{' '}
      <span className="fold-summary">
        {fold.summary}
        {owners.slice(0, MOST_NAMED).map(({ id, label, colour }) => (
          <span key={id} className="fold-owner">
            {' '}
            <span>{label}</span> <OwnerSymbol colour={colour} />
          </span>
        ))}
        {owners.length > MOST_NAMED && ` +${owners.length - MOST_NAMED} more`}
      </span>
    </button>
  );
}
