import { describeIdentity, type Identity } from '../../cluster/identity.ts';
import { count, fullStop } from '../../explain/phrases.ts';
import type { Harm } from '../../explain/report.ts';
import { CONCERNS } from '../../survey/concerns.ts';
import { describeSurvey, type Survey } from '../../survey/survey.ts';
import { toUtf8 } from '../../value/bytes.ts';
import { groupsOf } from '../../value/group-by.ts';
import type { Diff } from './diff.ts';
import type { ReportedFix } from './fixes.ts';
import type { ReleaseReport, ReportSection } from './report.ts';

/** GitHub refuses a comment of more than 65,536 characters. This leaves room for a line or two of the workflow's. */
const MOST_BYTES = 64_000;

const MOST_ITEMS = 20;

const MARKS: Record<Harm, string> = {
  unknown: '❓',
  refused: '❌',
  harmful: '⚠️',
  changed: '✏️',
  relabelled: '✅',
  none: '✅',
};

export interface MarkdownOptions {
  link?: string;
  /** Of the object with that index in the plan. */
  diffOf?(object: number): Diff;
}

/** A comment for a pull request or a bug tracker. Where it would be too long, what matters least is left out. */
export function markdownReport(
  { sections, fixes, advice, next, summary }: ReleaseReport,
  options: MarkdownOptions = {},
): string {
  const page = new Page();
  page.add(`${MARKS[summary.harm]} **${inline(summary.sentence)}**`);
  if (options.link)
    page.add(`[Open in SSA Explorer](<${options.link.replace(/[<>\s\\]/g, encodeURIComponent)}>)`, 1 / 2);
  const shown = page.addAll(sections, sectionBlocks, 2 / 3);
  const leftOut = sections.slice(shown).reduce((sum, { objects }) => sum + objects.length, 0);
  if (leftOut > 0) page.note(`${count(leftOut, 'more object')} with news did not fit in this comment.`);

  if (fixes.length > 0 || advice) page.add('### What to do');
  const unlisted = fixes.length - page.addAll(fixes, (fix) => fixItem(fix, ''));
  if (unlisted > 0) page.note(`${count(unlisted, 'more fix', 'more fixes')} did not fit.`);
  if (advice) page.add(inline(advice));
  if (next) page.add(fenced(next, 'sh'));

  const { diffOf } = options;
  const objects = sections.flatMap((section) => section.objects);
  if (diffOf && page.addAll(objects, (object) => diffBlock(diffOf(object))) < objects.length)
    page.note('The other lines did not fit. `ssa-explorer run --diff` prints them all.');
  return page.toString();
}

function sectionBlocks(section: ReportSection): string {
  const { harm, title, verdicts, example, conflicts, moreConflicts, serverMessage, findings, misses } = section;
  const blocks = [
    `### ${MARKS[harm]} ${inline(title)}`,
    ...verdicts
      .slice(-MOST_ITEMS)
      .map(({ step, sentence }) => (step ? `${inline(`${step}:`)} ` : '') + inline(sentence)),
    example && `In ${inline(example)}:`,
    conflicts.length > 0 &&
      table(
        ['Field', 'Owner', 'Live', 'Yours'],
        conflicts.map(({ path, owner, live, yours, lost, gained }) => [
          cell(path),
          cell(owner),
          ...(lost || gained ? [lost, gained].map(onlyHere) : [live, yours].map(cell)),
        ]),
      ),
    moreConflicts > 0 && `And ${count(moreConflicts, 'more conflict')}.`,
    serverMessage && fenced(serverMessage.slice(0, 4000), 'text'),
    [
      ...misses.slice(0, MOST_ITEMS).map((miss) => `- ${inline(miss)}`),
      ...findings
        .slice(0, MOST_ITEMS)
        .flatMap(({ code, severity, title, detail, fixes }) => [
          `- **${inline(title)}.** ${detail.split('\n').map(inline).join('<br>')} <sub>${severity} \`${code}\`</sub>`,
          ...fixes.map((fix) => fixItem(fix, '  ')),
        ]),
    ].join('\n'),
  ];
  return blocks.filter(Boolean).join('\n\n');
}

/** The lines or items of a long value that the other side lacks. */
function onlyHere(parts: readonly string[] = []): string {
  return parts.length === 0 ? '' : ['Only here:', ...parts.map(cell)].join('<br>');
}

function fixItem({ title, recommended, details, edit, command, withheld }: ReportedFix, indent: string): string {
  const sentences = [...details, withheld ?? []].flat().map((detail) => inline(fullStop(detail)));
  const blocks = [edit && fenced(edit, 'diff'), command && fenced(command, 'sh')].filter(Boolean).join('\n');
  const heading = `- **${inline(title)}**${recommended ? ' (recommended)' : ''}: ${sentences.join(' ')}`;
  return (blocks ? `${heading}\n${blocks.replace(/^/gm, '  ')}` : heading).replace(/^/gm, indent);
}

function diffBlock({ label, lines }: Diff): string {
  if (lines.length === 0) return '';
  const diff = fenced(lines.map(({ text, comment }) => text + comment).join('\n'), 'diff');
  const summary = label.replace(/[^\w /.-]/gu, (char) => `&#${char.codePointAt(0)};`);
  return `<details><summary><code>${summary}</code></summary>\n\n${diff}\n\n</details>`;
}

/** A survey, after any lines about its only object. */
export function markdownSurvey(survey: Survey, lines: readonly string[] = []): string {
  const page = new Page();
  page.add(`**${inline(describeSurvey(survey))}**`);
  const rows = survey.managers
    .slice(0, 200)
    .map(({ manager, objects, fields, lastWrite = '' }) => [
      cell(manager),
      `${objects}`,
      `${fields}`,
      inline(lastWrite),
    ]);
  page.add(table(['Manager', 'Objects', 'Fields', 'Last write'], rows));
  if (lines.length > 0 && !page.add(fenced(lines.join('\n'), 'text'), 2 / 3)) page.note('The object did not fit.');
  const groups = groupsOf(survey.concerns, ({ code }) => code);
  for (const [rank, group] of groups.entries()) {
    const { title, detail } = CONCERNS[group[0].code];
    page.add(`### ${title} (${group.length})\n\n${detail}`);
    const item = ({ object, sentence }: (typeof group)[number]): string =>
      `- ${cell(describeIdentity(survey.objects[object] as Identity))}: ${inline(sentence)}`;
    const more = group.length - page.addAll(group, item, 1 / (groups.length - rank));
    if (more > 0) page.note(`And ${more} more.`);
  }
  return page.toString();
}

/** Blocks of Markdown, within the size limit. */
class Page {
  readonly #blocks: string[] = [];
  /** Notes are short and few, and have this room kept for them. */
  #room = MOST_BYTES - 1000;

  /** It may take this share of the room that is left. Says whether it fitted. */
  add(block: string, share = 1): boolean {
    return this.addAll([block], String, share) === 1;
  }

  /** Stops at the first that does not fit, and gives the number of those before it. */
  addAll<Item>(items: readonly Item[], print: (item: Item) => string, share = 1): number {
    const floor = this.#room * (1 - share);
    for (const [index, item] of items.entries()) {
      const block = print(item);
      const size = toUtf8(block).length + 2;
      if (this.#room - size < floor) return index;
      this.#room -= size;
      if (block) this.#blocks.push(block);
    }
    return items.length;
  }

  note(sentence: string): void {
    this.#blocks.push(`_${sentence}_`);
  }

  toString(): string {
    return `${this.#blocks.join('\n\n')}\n`;
  }
}

function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** A sentence's `code` stays code. In the rest, nothing may become markup, a link or a mention. */
function inline(sentence: string): string {
  const parts = sentence.replace(/\s+/g, ' ').split(/(`[^`]+`)/);
  const plain = (text: string): string =>
    text.replace(/[\\`*_[\]<>&|~$!]/g, '\\$&').replace(/[@#]|:(?=\/\/)|(?<=www)(?=\.)/gi, '$&\u200b');
  return parts.map((part, index) => (index % 2 === 1 ? part : plain(part))).join('');
}

function cell(text: string): string {
  const ticks = longerThanAny(text, 1);
  return `${ticks} ${text.replace(/\s+/g, ' ').replaceAll('|', '\\|')} ${ticks}`.replace(/^` (.*) `$/, '`$1`');
}

function fenced(text: string, language: string): string {
  const fence = longerThanAny(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

/** A run of backticks that the text cannot close. */
function longerThanAny(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), least));
}
