import { type KeyboardEvent, type ReactNode, useRef } from 'react';
import type { Pane } from '../../core/explain/report.ts';
import { type Fold, type Layout, MERGED_SHOWS, PANE_NAMES, PANES, type Row } from '../../core/view/layout.ts';
import type { StepView } from '../../core/view/view-step.ts';
import { useStore } from '../store/store.ts';
import { type EditablePane, typedText } from '../store/workspace.ts';
import { cellId, PaneCell } from './cell.tsx';
import { edit, selectRow, shownRows, usePanes } from './pane-store.ts';

/** One track of the grid that the panes share. */
export type Track = Row | Fold | { kind: 'story'; line: -1 };

/** Absent where nothing can be edited, and empty until they have loaded. */
export type Tools = Partial<typeof import('./pane-tools.tsx')> | undefined;

interface Props {
  pane: Pane;
  view: StepView;
  tracks: readonly Track[];
  selected: Row | undefined;
  alone: boolean;
  tools: Tools;
  showsText: boolean;
}

export function PaneColumn({ pane, view, tracks, selected, alone, tools, showsText }: Props): ReactNode {
  const { layout } = view;
  const head = useRef<HTMLDivElement>(null);
  const step = useStore(({ result }) => result?.step ?? 0);
  const editable = useStore(({ workspace }) => tools && pane !== 'merged' && typedText(workspace, pane) !== undefined);
  const name = PANE_NAMES[pane];
  const caption = captionOf(pane, view, step);
  const aside = pane === 'applied' ? layout.aside : undefined;
  const enter = editable ? () => edit(pane as EditablePane, { row: selected?.line }) : undefined;

  function leave(): void {
    edit(pane as EditablePane, undefined);
    (head.current?.querySelector<HTMLElement>('.pane-edit') ?? head.current)?.focus();
  }

  return (
    <section
      className={`pane pane-${pane}`}
      aria-label={caption ? `${name} (${caption})` : name}
      data-pane={pane}
      style={{ gridColumn: alone ? 1 : PANES.indexOf(pane) + 1 }}
    >
      <div ref={head} className="pane-head" tabIndex={-1}>
        <h2 className={alone ? 'visually-hidden' : undefined}>{name}</h2>
        {caption && (
          <span className={pane === 'merged' && caption !== MERGED_SHOWS.result ? 'pill warning' : 'muted'}>
            {caption}
          </span>
        )}
        {pane === 'merged' && layout.filled.merged && view.unreadable.length > 0 && <span className="pill">stale</span>}
        {tools?.PaneActions && <tools.PaneActions {...{ pane, view, showsText }} onEdit={enter} onLeave={leave} />}
      </div>
      {showsText ? (
        tools?.TextPane && <tools.TextPane pane={pane as EditablePane} onLeave={leave} />
      ) : aside ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
        <pre className="pane-sheet aside" tabIndex={0}>
          {aside}
        </pre>
      ) : layout.filled[pane] ? (
        <Cells pane={pane} layout={layout} tracks={tracks} selected={selected} alone={alone} onEdit={enter} />
      ) : (
        <p className="pane-sheet absence">{absenceOf(pane, view)}</p>
      )}
    </section>
  );
}

const SENDS: Record<NonNullable<StepView['sends']>, string> = {
  manifest: 'your manifest',
  object: 'the whole object',
  patch: 'the patch',
  operations: 'the JSON Patch',
  schema: 'the new schema',
};

function captionOf(pane: Pane, { layout, sends, lacksLive }: StepView, step: number): string {
  if (pane === 'merged' && lacksLive && layout.mergedShows === 'result') return 'if it is new';
  if (pane === 'merged') return MERGED_SHOWS[layout.mergedShows];
  if (pane === 'live') return step > 1 ? `after step ${step - 1}` : 'in the cluster now';
  return SENDS[sends ?? 'manifest'];
}

function absenceOf(pane: Pane, { layout, findings }: StepView): string {
  if (pane === 'live') return 'The object does not exist before this step.';
  if (pane === 'applied') return 'Nothing is sent at this point.';
  const failed = layout.filled.applied && findings[0]?.severity === 'error';
  return failed ? 'There is no result for this input.' : 'The result appears here, with the owners of every field.';
}

const KEY_STEPS: Record<string, number> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -15,
  PageDown: 15,
  Home: Number.NEGATIVE_INFINITY,
  End: Number.POSITIVE_INFINITY,
};

interface CellsProps extends Pick<Props, 'pane' | 'tracks' | 'selected' | 'alone'> {
  layout: Layout;
  onEdit?: () => void;
}

function Cells({ pane, layout, tracks, selected, alone, onEdit }: CellsProps): ReactNode {
  const search = usePanes(({ unfolding }) => unfolding.search);
  const isolated = usePanes(({ unfolding }) => unfolding.owner);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter' && onEdit) {
      event.preventDefault();
      onEdit();
    }
    const distance = KEY_STEPS[event.key];
    if (distance === undefined) return;
    event.preventDefault();
    const rows = shownRows(layout).filter((row) => row[pane] || row === selected);
    const position = (selected ? rows.indexOf(selected) : -1) + distance;
    selectRow(rows[Math.max(0, Math.min(position, rows.length - 1))]);
  }

  return (
    <div
      className="cells"
      role="listbox"
      tabIndex={0}
      aria-label={`Fields of ${PANE_NAMES[pane]}`}
      aria-activedescendant={selected?.[pane] && cellId(pane, selected.line)}
      onKeyDown={onKeyDown}
    >
      {tracks.map((track, position) => {
        if (track.kind === 'story') return <div key="story" aria-hidden />;
        if (track.kind === 'fold')
          return (
            <div key={`fold ${track.line}`} className="under-fold" data-path={track.leadsTo.join(' › ')} aria-hidden />
          );
        const above = tracks[position - (tracks[position - 1]?.kind === 'story' ? 2 : 1)];
        return (
          <PaneCell
            key={track.line}
            row={track}
            pane={pane}
            legend={layout.owners}
            sameOwners={above?.kind === 'row' && `${above[pane]?.owners}` === `${track[pane]?.owners}`}
            selected={track === selected}
            alone={alone}
            search={search}
            isolated={pane === 'applied' ? undefined : isolated}
          />
        );
      })}
    </div>
  );
}
