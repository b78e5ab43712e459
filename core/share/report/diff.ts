import { layOut } from '../../view/lay-out.ts';
import type { Cell, Layout, Row } from '../../view/layout.ts';
import type { Masker } from '../masker.ts';
import type { JudgedObject } from './report.ts';

/** The three panes in one column, as a unified diff has them. A line is printed as its `text` and then its `comment`. */
export interface Diff {
  label: string;
  lines: readonly DiffLine[];
}

interface DiffLine {
  /** `!` is a line of the manifest that is refused, and `@` a fold. */
  sign: ' ' | '-' | '+' | '!' | '@';
  text: string;
  /** Its owners, and what else there is to say of it. */
  comment: string;
}

/** The rows that matter, from Live to Merged. There are none for an object to which nothing is sent. */
export function diffOf({ planned, analysis, news }: JudgedObject, masker: Masker): Diff {
  const label = masker.sentence(planned.label);
  if (['unknown', 'deleted', 'kept', 'skipped', 'live'].includes(news.fate)) return { label, lines: [] };
  const layout = layOut(analysis, news.step, { masker, mostRows: Number.POSITIVE_INFINITY });
  const lines = layout.rows.flatMap((row): DiffLine[] => {
    if (row.kind === 'row') return linesOf(row, layout);
    const place = row.leadsTo.length > 0 ? `, then in ${row.leadsTo.join(' > ')}` : '';
    return [{ sign: '@', text: row.summary + place, comment: '' }];
  });
  return { label, lines: inColumns(lines) };
}

function linesOf({ live, applied, merged, change, conflict }: Row, layout: Layout): DiffLine[] {
  const line = (
    sign: DiffLine['sign'],
    cell: Cell | undefined,
    ...notes: (string | false | undefined)[]
  ): DiffLine[] =>
    cell?.text
      ? [{ sign, text: cell.text, comment: [ownersOfCell(cell, layout), ...notes].filter(Boolean).join('; ') }]
      : [];
  const refused = applied?.error ? line('!', { ...applied, owners: undefined }, applied.error) : [];
  if (!change && !conflict) {
    const cell = merged?.text ? merged : (live ?? applied);
    return refused.length > 0 && !live
      ? refused
      : [...line(' ', cell, cell?.note ?? live?.note, cell !== applied && cell?.error), ...refused];
  }
  const after = change === 'removed' ? undefined : (merged ?? applied);
  if (live && after?.text === live.text && refused.length === 0) {
    const [before, now] = [live, after].map((cell) => ownersOfCell(cell, layout));
    const owners = before === now || !before ? now : `${before} → ${now}`;
    const notes = [owners, conflict && 'conflict', live.note, after.note, after.error];
    return line(' ', { ...live, owners: undefined }, ...notes);
  }
  return [
    ...line('-', live, conflict && 'conflict', live?.note, !after?.text && merged?.note),
    ...(refused.length > 0 ? refused : line('+', after, after?.note, after?.error)),
  ];
}

export function ownersOfCell({ owners }: Cell, layout: Layout): string {
  return owners?.length === 0 ? 'no owner' : (owners ?? []).map((index) => layout.owners[index]?.label).join(', ');
}

/** Comments line up, except after the few lines that are much longer than the rest. */
function inColumns(lines: readonly DiffLine[]): DiffLine[] {
  const column = lines.reduce(
    (widest, { text, comment }) => (comment && text.length <= 60 ? Math.max(widest, text.length) : widest),
    0,
  );
  return lines.map(({ sign, text, comment }) => ({
    sign,
    text: sign === '@' ? `@@ ${text} @@` : `${sign} ${text.padEnd(comment ? column : 0)}`,
    comment: comment && `  # ${comment}`,
  }));
}
