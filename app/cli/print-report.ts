import { count, fullStop } from '../../core/explain/phrases.ts';
import type { Harm } from '../../core/explain/report.ts';
import type { ReportedFix } from '../../core/share/report/fixes.ts';
import type { ReleaseReport, ReportSection } from '../../core/share/report/report.ts';
import { holdsPlaceholder } from '../../core/value/placeholder.ts';
import { indent, paragraphs, type Style, shellComment, styled } from './terminal.ts';

const HARM_STYLES: Record<Harm, Style> = {
  unknown: 'yellow',
  refused: 'red',
  harmful: 'yellow',
  changed: 'cyan',
  relabelled: 'green',
  none: 'green',
};
const SEVERITY_STYLES = { error: 'red', warning: 'yellow', note: 'dim' } as const;

const MORE_FIXES = '--commands prints these as commands, and for a lone object the other fixes too.';

/** The report for a terminal or a log. It ends with the summary, which is all there is where nothing happens. */
export function textReport(
  { sections, fixes, advice, next, summary }: ReleaseReport,
  withCommands: boolean,
  diffOf?: (object: number, isNamed: boolean) => string[],
): string {
  const then = next ? [styled(`Then: ${next}`)] : [];
  const todo = [...fixes.flatMap(fixLines), ...(advice ? [styled(advice)] : [])];
  const everyFix = [...fixes, ...sections.flatMap(({ findings }) => findings.flatMap((finding) => finding.fixes))];
  return paragraphs([
    ...sections.map((section) => {
      const diffs = diffOf ? section.objects.flatMap((object) => diffOf(object, section.objects.length > 1)) : [];
      return [styled(section.title, 'bold'), ...indent([...sectionLines(section), ...diffs])];
    }),
    todo.length > 0 ? [styled('What to do', 'bold'), ...indent([...todo, ...(withCommands ? [] : then)])] : [],
    // The tool's own command comes after those that prepare for it.
    ...(withCommands ? [...everyFix.map(commandLines), then] : []),
    everyFix.length > 0 && !withCommands ? [styled(MORE_FIXES, 'dim')] : [],
    [styled(summary.sentence, 'bold', HARM_STYLES[summary.harm])],
  ]);
}

function sectionLines(section: ReportSection): string[] {
  const { verdicts, example, conflicts, moreConflicts, serverMessage, findings, misses } = section;
  return [
    ...verdicts.map(
      ({ step, sentence, harm }) => styled(step ? `${step}: ` : '', 'dim') + styled(sentence, HARM_STYLES[harm]),
    ),
    ...misses.map((miss) => `${styled('not as expected', 'red')}: ${styled(miss)}`),
    ...(example ? [styled(`In ${example}:`, 'dim')] : []),
    ...conflicts.flatMap(({ path, live, yours, lost = [], gained = [], story }, index) => [
      `${styled('conflict', 'red')}: ${styled(path)}`,
      ...indent([
        ...(lost.length + gained.length > 0 ? [] : [styled(`live ${live}, yours ${yours}`)]),
        ...lost.map((line) => styled(`only live:  ${line}`, 'red')),
        ...gained.map((line) => styled(`only yours: ${line}`, 'green')),
        // Conflicts with one owner stand together, and its story follows the last of them.
        ...(story === conflicts[index + 1]?.story ? [] : [styled(story, 'dim')]),
      ]),
    ]),
    ...(moreConflicts > 0 ? [`And ${count(moreConflicts, 'more conflict')}. -o json has them all.`] : []),
    ...(serverMessage ? [`${styled('refusal', 'red')}: ${styled(serverMessage.replaceAll('\n', '\n  '))}`] : []),
    // Mistakes in the input are on standard error, with their file and line.
    ...findings
      .filter(({ at }) => !at)
      .flatMap(({ code, severity, title, detail, fixes }) => [
        `${styled(severity, SEVERITY_STYLES[severity])}: ${styled(title)} ${styled(`[${code}]`, 'dim')}`,
        ...indent([
          styled(detail, 'dim'),
          ...fixes.map((fix) => styled(`Fix: ${fix.title}. ${fix.details.map(fullStop).join(' ')}`, 'cyan')),
        ]),
      ]),
  ];
}

function fixLines({ title, recommended, details, edit }: ReportedFix): string[] {
  const edits = (edit?.trimEnd().split('\n') ?? []).map((line) =>
    styled(line, line.startsWith('-') ? 'red' : line.startsWith('+') ? 'green' : 'dim'),
  );
  return [
    styled(title, 'cyan') + (recommended ? styled(' (recommended)', 'bold') : ''),
    ...indent([...details.map((detail) => styled(detail)), ...edits]),
    ...indent(holdsPlaceholder(edit) ? [styled('--show-secrets prints the edit with its real values.', 'dim')] : []),
  ];
}

/** Not indented, since a here-document would then not end. */
function commandLines({ title, command, withheld }: ReportedFix): string[] {
  if (!command && !withheld) return [];
  return [shellComment(title, withheld), ...(command ? [styled(command)] : [])];
}
