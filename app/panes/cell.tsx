import { type CSSProperties, memo, type ReactNode } from 'react';
import type { Pane } from '../../core/explain/report.ts';
import { type Cell, type Layout, nameOwnersOf, type Row, signOf } from '../../core/view/layout.ts';
import { OwnerSymbol, ownerColour } from '../ui/owner-name.tsx';
import { Sentence, withBreaks } from '../ui/sentence.tsx';

interface Props {
  row: Row;
  pane: Pane;
  legend: Layout['owners'];
  /** The row above has the same owners, so their symbols are enough. */
  sameOwners: boolean;
  selected: boolean;
  /** It is the only pane in sight, so it also tells what Live had. */
  alone: boolean;
  search: string | undefined;
  /** The one owner whose fields stand out, by id; '' for no owner. */
  isolated: string | undefined;
}

const MOST_SYMBOLS = 6;

export function cellId(pane: Pane, line: number): string {
  return `${pane}-${line}`;
}

/** One row of one pane. */
export const PaneCell = memo(function PaneCell(props: Props): ReactNode {
  const { row, pane, legend, sameOwners, selected, alone, search, isolated } = props;
  const cell = row[pane];
  if (!cell) return <div className="gap" data-row={row.line} data-selected={selected || undefined} aria-hidden />;
  const sign = signOf(row, alone && row.conflict ? 'live' : pane);
  const owners = cell.owners?.flatMap((owner) => legend[owner] ?? []);
  const stands =
    isolated === undefined || (owners?.length ? owners.some(({ id }) => id === isolated) : owners && !isolated);
  const [first, second] = owners?.map(({ colour }) => ownerColour(colour)) ?? [];
  const before = alone && pane === 'merged' && row.change && row.change !== 'reordered' ? row.live : undefined;
  const { names, inNote } = nameOwnersOf(cell, legend);

  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the list keeps the focus, and points at its selected option.
    <div
      id={cellId(pane, row.line)}
      role="option"
      aria-selected={selected}
      className="cell"
      data-row={row.line}
      data-tone={sign?.tone}
      data-change={row.change}
      data-selected={selected || undefined}
      data-duplicate={row.duplicate}
      data-faint={!stands || undefined}
      data-by-tool={cell.byTool}
      style={{ '--first': first, '--second': second } as CSSProperties}
    >
      {sign && (
        <span className="sign" role="img" aria-label={sign.tone}>
          {sign.symbol}
        </span>
      )}
      <div className="cell-body">
        {before && (
          <del>
            <CellText cell={before} search={search} />
          </del>
        )}
        <CellText cell={cell} search={search} />
        <span className="tag">
          {cell.note && (
            <span className="tag-note">
              <Sentence text={cell.note} />
            </span>
          )}{' '}
          {cell.unknown && (
            <span className="unknown" role="img" aria-label={cell.unknown} title={cell.unknown}>
              ?
            </span>
          )}
          {owners && <span className={sameOwners || inNote ? 'visually-hidden' : 'tag-owners'}>{names}</span>}
        </span>
      </div>
      <span className="symbols">
        {owners?.length === 0 && <OwnerSymbol />}
        {owners?.slice(0, MOST_SYMBOLS).map(({ id, colour }) => (
          <OwnerSymbol key={id} colour={colour} />
        ))}
      </span>
      {cell.error && (alone || pane !== 'merged' || cell.error !== row.applied?.error) && (
        <span className="cell-error">
          <Sentence text={cell.error} />
        </span>
      )}
    </div>
  );
});

/** A line of YAML. Where it wraps, it goes on under its own indentation. */
export function CellText({ cell, search }: { cell: Cell; search?: string }): ReactNode {
  const { text, valueStart, differs: [from, to] = [0, 0] } = cell;
  const foundAt = search ? text.toLowerCase().indexOf(search.toLowerCase()) : -1;
  const foundTo = foundAt < 0 ? 0 : foundAt + (search?.length ?? 0);
  const edges = [...new Set([0, valueStart, from, to, Math.max(foundAt, 0), foundTo])].sort(
    (left, right) => left - right,
  );
  return (
    <code className="yaml" style={{ '--hang': `${text.search(/[^\s-]|$/) + 2}ch` } as CSSProperties}>
      {edges.map((start, position) => {
        const Part = start >= foundAt && start < foundTo ? 'mark' : 'span';
        const look = start < valueStart ? 'key' : start >= from && start < to ? 'differs' : undefined;
        return (
          start < text.length && (
            <Part key={start} className={look}>
              {withBreaks(text.slice(start, edges[position + 1]))}
            </Part>
          )
        );
      })}
    </code>
  );
}
