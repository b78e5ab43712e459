import { type Analysis, objectOf } from '../explain/facts/analyse.ts';
import type { Pane } from '../explain/report.ts';
import { verdictAt } from '../explain/verdict.ts';
import { UNMASKED } from './align-step.ts';
import { layOut } from './lay-out.ts';
import {
  type Cell,
  type Fold,
  type Layout,
  MERGED_SHOWS,
  nameOwnersOf,
  PANE_NAMES,
  PANES,
  type Row,
  signOf,
  type TextMasker,
} from './layout.ts';
import { lookOf } from './owner-looks.ts';

// The folded panes as a standalone SVG: no script, no font and no link, so that it shows wherever a picture does.

export interface PictureOptions {
  masker?: TextMasker;
  /** Without it, the picture follows the reader's setting. */
  theme?: 'light' | 'dark';
}

const WIDTH = 1380;
const MARGIN = 16;
const GUTTER = 26;
const LINE = 19;
/** Text cannot be measured here, so all of it is set in a fixed-width font, in which a character is 0.6 em wide. */
const CHAR = 7.2;
const SMALL_CHAR = 6.3;
const LARGE_CHAR = 8.4;
const MOST_ROWS = 120;

const COLOURS = {
  paper: ['#ffffff', '#171a20'],
  band: ['#f6f7f9', '#101216'],
  rule: ['#e2e5ea', '#2a2f39'],
  text: ['#181c24', '#e7eaf0'],
  key: ['#46506a', '#a5b0c6'],
  muted: ['#596273', '#9aa3b4'],
  conflict: ['#bd2426', '#ff9088'],
  removed: ['#bd2426', '#ff9088'],
  added: ['#14703b', '#63cf8e'],
  changed: ['#b97d00', '#eebb5c'],
  reordered: ['#596273', '#9aa3b4'],
};

/** A drawing that grows downwards. */
interface Sheet {
  marks: string[];
  y: number;
}

/** Each step under its object's name and its verdict, one below the other. */
export function drawPicture(
  subjects: readonly { analysis: Analysis; step: number }[],
  { masker = UNMASKED, theme }: PictureOptions = {},
): string {
  const sheet: Sheet = { marks: [], y: 0 };
  const colours = new Set<number>();
  const verdicts = subjects.map(({ analysis, step }) => {
    const layout = layOut(analysis, step, { masker, mostRows: MOST_ROWS });
    const { kind, namespace, name } = objectOf(analysis);
    const verdict = verdictAt(analysis, step);
    const sentence = plain(masker.sentence(verdict.sentence));
    for (const { colour } of layout.owners) colours.add(colour);
    const title = [kind, [namespace, name].filter(Boolean).join('/')].map((part) => masker.text(part ?? '')).join(' ');
    drawHeading(sheet, title, sentence, verdict.kind === 'conflict' || verdict.kind === 'rejected');
    drawLegend(sheet, layout);
    drawPanes(sheet, layout);
    return sentence;
  });
  const height = sheet.y + 1;
  const dark = styleOf(1, colours);
  const style =
    theme === 'dark' ? dark : styleOf(0, colours) + (theme ? '' : `@media(prefers-color-scheme:dark){${dark}}`);
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img" xml:space="preserve" font-family="ui-monospace,'SF Mono',Menlo,Consolas,'Liberation Mono',monospace" font-size="12">
<title>${escapeXml(verdicts.join(' '))}</title>
<style>text{white-space:pre}${style}</style>
${box(0, 0, WIDTH, height, 'paper')}
${sheet.marks.join('\n')}
${[box(0, 0, WIDTH, 1), box(0, 0, 1, height), box(WIDTH - 1, 0, 1, height), box(0, height - 1, WIDTH, 1)].join('')}
</svg>
`;
}

function styleOf(scheme: 0 | 1, owners: ReadonlySet<number>): string {
  const named = Object.entries(COLOURS).map(([name, pair]) => `.${name}{fill:${pair[scheme]}}`);
  const owned = [...owners].map((colour) => `.o${colour}{fill:${lookOf(colour)[scheme ? 'dark' : 'light']}}`);
  return [...named, ...owned].join('');
}

function drawHeading(sheet: Sheet, title: string, verdict: string, refused: boolean): void {
  sheet.marks.push(box(0, sheet.y, WIDTH, 1), label(MARGIN, sheet.y + 10, title, 'muted'));
  sheet.y += 10 + LINE;
  for (const [start, end] of wrap(verdict, (WIDTH - 2 * MARGIN) / LARGE_CHAR)) {
    sheet.marks.push(label(MARGIN, sheet.y, verdict.slice(start, end), refused ? 'conflict' : 'text', 14));
    sheet.y += LINE + 2;
  }
}

function drawLegend(sheet: Sheet, { owners }: Layout): void {
  let x = MARGIN;
  sheet.y += 4;
  for (const { label: name, colour } of owners) {
    const width = 13 + columnsOf(name) * SMALL_CHAR;
    if (x > MARGIN && x + width > WIDTH - MARGIN) [x, sheet.y] = [MARGIN, sheet.y + LINE];
    sheet.marks.push(symbol(x, sheet.y, colour), label(x + 13, sheet.y, name, 'text', 10.5));
    x += width + 18;
  }
  sheet.y += (owners.length > 0 ? LINE : 0) + 8;
}

function drawPanes(sheet: Sheet, layout: Layout): void {
  const panes = PANES.filter((pane) => layout.filled[pane] || (pane === 'applied' && layout.aside));
  if (panes.length === 0) return;
  const width = WIDTH / panes.length;
  const top = sheet.y;
  sheet.marks.push(box(0, top, WIDTH, 1), box(0, top + 28, WIDTH, 1));
  panes.forEach((pane, column) => {
    const caption = pane === 'merged' ? ` (${MERGED_SHOWS[layout.mergedShows]})` : '';
    sheet.marks.push(
      label(column * width + MARGIN, top + 5, PANE_NAMES[pane] + caption, 'text', 12, ' font-weight="700"'),
    );
  });
  sheet.y += 29;
  for (const row of layout.rows) {
    if (row.kind === 'fold') drawFold(sheet, row, layout);
    else drawRow(sheet, row, layout, panes);
  }
  if (layout.aside) drawAside(sheet, layout.aside, panes.indexOf('applied') * width, top + 29, width);
  for (let column = 1; column < panes.length; column++) sheet.marks.push(box(column * width, top, 1, 28));
}

function drawFold(sheet: Sheet, { summary, leadsTo, owners }: Fold, layout: Layout): void {
  const { marks, y } = sheet;
  const symbols = owners.slice(0, 8);
  const right = WIDTH - 10 - 12 * symbols.length;
  marks.push(box(0, y, WIDTH, LINE + 2, 'band'), label(GUTTER, y + 1, leadsTo.join(' › '), 'key', 10.5));
  marks.push(label(right - 4, y + 1, summary, 'muted', 10.5, ' text-anchor="end"'));
  marks.push(...symbols.map((owner, at) => symbol(right + 2 + 12 * at, y + 1, layout.owners[owner]?.colour ?? 0)));
  sheet.y += LINE + 2;
}

function drawRow(sheet: Sheet, row: Row, layout: Layout, panes: readonly Pane[]): void {
  const width = WIDTH / panes.length;
  const columns = Math.floor((width - GUTTER - 10) / CHAR);
  const cells = panes.map((pane) => row[pane] && typeset(row[pane], layout, columns));
  const height = LINE * Math.max(1, ...cells.map((cell) => cell?.height ?? 0));
  panes.forEach((pane, column) => {
    const [x, y, cell, set] = [column * width, sheet.y, row[pane], cells[column]];
    const sign = signOf(row, pane);
    if (column > 0) sheet.marks.push(box(x, y, 1, height));
    if (!cell || !set) return;
    if (sign) sheet.marks.push(box(x, y, width, height, sign.tone, 0.09), label(x + 10, y, sign.symbol, sign.tone));
    const colours = (cell.owners ?? []).map((owner) => layout.owners[owner]?.colour ?? 0);
    for (const [at, colour] of colours.slice(0, 2).entries())
      sheet.marks.push(box(x + 1 + 3 * at, y, 3, height, `o${colour}`));
    sheet.marks.push(...set.draw(x + GUTTER, y, sign?.tone ?? 'changed'));
  });
  sheet.y += height;
}

interface Typeset {
  /** In lines. */
  height: number;
  draw: (x: number, y: number, tone: string) => string[];
}

/** The text, wrapped, and then the note and the owners: at the end of its last line if they fit, else below it. */
function typeset(cell: Cell, layout: Layout, columns: number): Typeset {
  const { text, valueStart, differs, note, error } = cell;
  const hanging = Math.min(text.search(/\S|$/) + 2, columns / 2);
  const lines = wrap(text, columns, columns - hanging);
  const { names, inNote } = nameOwnersOf(cell, layout.owners);
  const tag = plain([note, !inNote && names].filter(Boolean).join(' · '));
  const small = (columns * CHAR) / SMALL_CHAR;
  const used = columnsOf(text.slice(...(lines.at(-1) ?? []))) + (lines.length > 1 ? hanging : 0);
  const tagTop = lines.length - Number((used + 1) * CHAR + columnsOf(tag) * SMALL_CHAR <= columns * CHAR || !tag);
  const tagLines = wrap(tag, small).map((stretch) => tag.slice(...stretch));
  const errorLines = error ? wrap(plain(error), small).map((stretch) => plain(error).slice(...stretch)) : [];

  function draw(x: number, y: number, tone: string): string[] {
    const code = lines.flatMap(([start, end], line) => {
      const top = y + line * LINE;
      const clamp = (offset: number): number => Math.max(start, Math.min(offset, end));
      const xOf = (offset: number): number =>
        x + ((line > 0 ? hanging : 0) + columnsOf(text.slice(start, clamp(offset)))) * CHAR;
      return [
        differs ? box(xOf(differs[0]), top + 2, xOf(differs[1]) - xOf(differs[0]), LINE - 4, tone, 0.2) : '',
        label(xOf(start), top, text.slice(start, clamp(valueStart)), 'key'),
        label(xOf(valueStart), top, text.slice(clamp(valueStart), end), 'text'),
      ];
    });
    const right = x + columns * CHAR;
    return [
      code.join(''),
      ...tagLines.map((part, line) =>
        label(right, y + (tagTop + line) * LINE, part, 'muted', 10.5, ' text-anchor="end"'),
      ),
      ...errorLines.map((part, line) => label(x, y + (tagTop + tagLines.length + line) * LINE, part, 'conflict', 10.5)),
    ].filter(Boolean);
  }
  return { height: tagTop + tagLines.length + errorLines.length, draw };
}

function drawAside(sheet: Sheet, text: string, x: number, top: number, width: number): void {
  const lines = text
    .trimEnd()
    .split('\n', MOST_ROWS)
    .flatMap((line) => wrap(line, (width - 2 * MARGIN) / CHAR).map((stretch) => line.slice(...stretch)));
  sheet.y = Math.max(sheet.y, top + lines.length * LINE + 8);
  sheet.marks.push(box(x, top, width + 1, sheet.y - top), box(x + 1, top, width - 1, sheet.y - top, 'paper'));
  sheet.marks.push(...lines.map((line, at) => label(x + MARGIN, top + 4 + at * LINE, line, 'text')));
}

const WIDE =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Emoji_Presentation}\u3000-\u303f\u30fc\uff01-\uff60]/u;

function columnsOf(text: string): number {
  return [...text].reduce((sum, char) => sum + (WIDE.test(char) ? 2 : 1), 0);
}

/** The stretches of a text that fit on a line each. A line ends after a space or a slash where one is near. */
function wrap(text: string, first: number, later = first): [start: number, end: number][] {
  const lines: [number, number][] = [];
  let [start, offset, pause] = [0, 0, 0];
  let used = 0;
  for (const char of text) {
    used += columnsOf(char);
    if (used > (lines.length > 0 ? later : first)) {
      const end = pause > (start + offset) / 2 ? pause : offset;
      lines.push([start, end]);
      [start, used] = [end, columnsOf(text.slice(end, offset) + char)];
    }
    offset += char.length;
    if (' /,'.includes(char)) pause = offset;
  }
  return [...lines, [start, text.length]];
}

function box(x: number, y: number, width: number, height: number, fill = 'rule', opacity = 1): string {
  const faint = opacity < 1 ? ` opacity="${opacity}"` : '';
  return width > 0
    ? `<rect x="${round(x)}" y="${y}" width="${round(width)}" height="${height}" class="${fill}"${faint}/>`
    : '';
}

function label(x: number, top: number, text: string, fill: string, size = 12, more = ''): string {
  const sized = size === 12 ? '' : ` font-size="${size}"`;
  return text && `<text x="${round(x)}" y="${top + 14}" class="${fill}"${sized}${more}>${escapeXml(text)}</text>`;
}

function symbol(x: number, top: number, colour: number): string {
  return `<path transform="translate(${round(x)} ${top + 6})" d="${lookOf(colour).shape}" class="o${colour}"/>`;
}

function round(number: number): number {
  return Math.round(number * 10) / 10;
}

function plain(sentence: string): string {
  return sentence.replaceAll('`', '');
}

/** XML has no way to write most control characters, or half of a surrogate pair. */
function escapeXml(text: string): string {
  return text.replace(/[&<>]/g, (char) => `&#${char.charCodeAt(0)};`).replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ');
}
