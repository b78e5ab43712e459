import { describeIdentity, type Identity } from '../../core/cluster/identity.ts';
import type { Analysis } from '../../core/explain/facts/analyse.ts';
import { code, count } from '../../core/explain/phrases.ts';
import { quote, toScript } from '../../core/explain/remedies/kubectl-command.ts';
import { formatPath } from '../../core/fieldpath/path.ts';
import type { Masker } from '../../core/share/masker.ts';
import { ownersOfCell } from '../../core/share/report/diff.ts';
import { markdownSurvey } from '../../core/share/report/markdown.ts';
import type { CleanUp } from '../../core/survey/clean-up.ts';
import { CONCERNS } from '../../core/survey/concerns.ts';
import { describeSurvey, type Survey } from '../../core/survey/survey.ts';
import { groupsOf } from '../../core/value/group-by.ts';
import { layOut } from '../../core/view/lay-out.ts';
import type { Layout } from '../../core/view/layout.ts';
import { drawPicture } from '../../core/view/picture.ts';
import type { CommandLine } from './arguments.ts';
import { indent, paragraphs, shellComment, styled } from './terminal.ts';

/** An object that is printed line by line. */
export interface ShownObject {
  analysis: Analysis;
  masker: Masker;
}

export type MaskedCleanUp = Identity & CleanUp & { withheld?: string };

/** Of each kind of concern. */
const MOST_LISTED = 50;

export function formatSurvey(survey: Survey, lone: ShownObject | undefined, { format }: CommandLine): string {
  if (format === 'svg') {
    if (!lone) throw new Error('A picture is of one object. For many, use -o markdown, or open them in the page.');
    return drawPicture([{ analysis: lone.analysis, step: 0 }], { masker: lone.masker });
  }
  const layout =
    lone && layOut(lone.analysis, 0, { masker: lone.masker, all: true, mostRows: Number.POSITIVE_INFINITY });
  if (format === 'json')
    return JSON.stringify({ ...jsonOf(survey), fields: lone && layout && fieldsOf(layout, lone.masker) });
  const lines = layout ? ownedLines(layout) : [];
  const plain = lines.map((parts) => parts.join('').trimEnd());
  if (format === 'markdown') return styled(markdownSurvey(survey, plain).trimEnd());
  return paragraphs([
    lines.map(([owners, text, note]) => styled(owners, 'cyan') + styled(text) + styled(note, 'yellow')),
    managerTable(survey),
    ...concernBlocks(survey, lone !== undefined),
    [styled(describeSurvey(survey), 'bold')],
  ]);
}

/** Each line of the object, after all its owners. */
function ownedLines(layout: Layout): [owners: string, text: string, note: string][] {
  const cells = layout.rows.flatMap((row) => (row.kind === 'row' && row.live ? row.live : []));
  const owners = cells.map((cell) => ownersOfCell(cell, layout));
  const width = owners.reduce((widest, { length }) => (length <= 48 ? Math.max(widest, length) : widest), 0);
  return cells.map(({ text, note }, index) => [`${owners[index]?.padEnd(width)}  `, text, note ? `  # ${note}` : '']);
}

function fieldsOf(layout: Layout, masker: Masker): object[] {
  const fields = layout.rows.flatMap((row) =>
    row.kind === 'row' && row.live?.owners
      ? {
          path: masker.text(formatPath(row.path)),
          owners: row.live.owners.map((index) => layout.owners[index]?.label),
          duplicate: row.duplicate,
        }
      : [],
  );
  // A long text has a row for each of its lines.
  return fields.filter(({ path }, index) => path !== fields[index - 1]?.path);
}

function jsonOf({ objects, kinds, managers, concerns, unrecorded, unlisted }: Survey): object {
  return {
    objects: objects.length,
    kinds,
    managers: managers.map((manager) => ({
      ...manager,
      kinds: manager.kinds.map(({ kind, objects, fields }) => ({ kind, objects: objects.length, fields })),
    })),
    concerns: concerns.map(({ object, ...concern }) => ({ ...objects[object], ...concern })),
    unrecorded,
    unlisted,
  };
}

function managerTable({ managers }: Survey): string[] {
  const head = ['MANAGER', 'OBJECTS', 'FIELDS', 'LAST WRITE', 'WHAT IT IS'];
  const rows = managers.map(({ manager, objects, fields, lastWrite = '-', about = '' }) =>
    [manager || '(no name)', `${objects}`, `${fields}`, lastWrite, about].map((cell) => cell.replace(/\s/g, ' ')),
  );
  const widths = head.map((title, column) =>
    rows.reduce((widest, row) => Math.max(widest, `${row[column]}`.length), title.length),
  );
  const isNumber = (column: number): boolean => column === 1 || column === 2;
  const align = (cells: string[]): string =>
    cells
      .map((cell, column) => cell[isNumber(column) ? 'padStart' : 'padEnd'](widths[column] ?? 0))
      .join('  ')
      .trimEnd();
  return [styled(align(head), 'bold'), ...rows.map((row) => styled(align(row)))];
}

function concernBlocks({ objects, concerns }: Survey, isLone: boolean): string[][] {
  return groupsOf(concerns, ({ code }) => code).map((group) => {
    const { title, detail } = CONCERNS[group[0].code];
    const lines = group
      .slice(0, MOST_LISTED)
      .map(({ object, sentence }) =>
        styled(isLone ? sentence : `${describeIdentity(objects[object] as Identity)}: ${sentence}`),
      );
    const more = group.length > MOST_LISTED ? [`And ${group.length - MOST_LISTED} more. -o json has them all.`] : [];
    return [
      styled(`${title} (${group.length})`, 'bold', 'yellow'),
      ...indent([styled(detail, 'dim'), ...lines, ...more]),
    ];
  });
}

/** As text it is a shell script, in which all else is a comment. */
export function formatCleanUps(
  manager: string,
  cleanUps: readonly MaskedCleanUp[],
  { format, context }: CommandLine,
): string {
  const kubectl = context === undefined ? 'kubectl' : `kubectl ${quote(`--context=${context}`)}`;
  const scriptOf = ({ command }: MaskedCleanUp): string | undefined =>
    command && toScript([{ ...command, line: command.line.replace(/^kubectl/, () => kubectl) }]);
  if (format === 'json') return cleanUps.map((each) => JSON.stringify({ ...each, command: scriptOf(each) })).join('\n');

  const blocks = cleanUps.map((each) => {
    const { sentence, deletes, withheld } = each;
    const script = scriptOf(each);
    const next =
      deletes.length > 0
        ? 'The next apply then deletes these, or sets them back to their defaults, unless its manifest has them:'
        : (script ?? withheld) && 'The next apply then deletes nothing more than before.';
    const comment = shellComment(`${describeIdentity(each)}: ${sentence}`, next, indent(deletes).join('\n'), withheld);
    return script ? `${comment}\n${styled(script)}` : comment;
  });
  const patches = cleanUps.filter(({ command }) => command).length;
  const summary = `${count(patches, 'patch', 'patches')} for the ${count(cleanUps.length, 'object')} that ${code(manager)} has written. Nothing was run.`;
  return [...blocks, shellComment(summary)].join('\n\n');
}
