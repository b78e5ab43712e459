import { explainStep, type StepExplanation } from '../../core/explain/explain-scenario.ts';
import { type Analysis, analyse } from '../../core/explain/facts/analyse.ts';
import type { Remedies } from '../../core/explain/remedies/remedy.ts';
import type { Verdict } from '../../core/explain/report.ts';
import { verdictsOf } from '../../core/explain/verdict.ts';
import { type PlannedObject, plan } from '../../core/release/plan.ts';
import type { Release } from '../../core/release/release.ts';
import { traceScenario } from '../../core/scenario/run.ts';
import { maskScenario } from '../../core/share/mask-scenario.ts';
import { printJson } from '../../core/text/print-json.ts';
import type { Value } from '../../core/value/value.ts';
import type { CommandLine } from './arguments.ts';
import { reportMistakes } from './read-input.ts';
import { EXIT, printError, type Style, styled } from './terminal.ts';

export function runCommand(release: Release, { json, commands }: CommandLine): number {
  const { objects } = plan(release);
  const isUsable = objects.map((object) => !reportMistakes(object).some(({ blocks }) => blocks));
  const codes = json ? objects.map(printResult) : printReport(objects, commands);
  return isUsable.includes(false) ? EXIT.unusable : codes.reduce((worst, code) => Math.max(worst, code));
}

function printResult({ scenario, label }: PlannedObject): number {
  const trace = traceScenario(scenario);
  const steps = trace.steps.map(({ result }) => result);
  console.log(printJson({ steps } as unknown as Value));
  if (!trace.start.unusable) return (steps.at(-1)?.outcome ?? 'ok') === 'ok' ? EXIT.applies : EXIT.refused;
  printError(`${label}: ${trace.start.unusable}`);
  return EXIT.unusable;
}

/** Worst first. */
const VERDICTS: Record<Verdict['kind'], { exit: number; style: Style }> = {
  unknown: { exit: EXIT.unusable, style: 'yellow' },
  rejected: { exit: EXIT.refused, style: 'red' },
  conflict: { exit: EXIT.refused, style: 'red' },
  ok: { exit: EXIT.applies, style: 'green' },
  ownership: { exit: EXIT.applies, style: 'cyan' },
};
const SEVERITIES = { error: 'red', warning: 'yellow', note: 'dim' } as const;

/** Prints every step's verdict and all about the last one. Gives each object's exit status. */
function printReport(objects: readonly PlannedObject[], withCommands = false): number[] {
  const ranks = Object.keys(VERDICTS);
  const reports = objects.map(({ label, scenario }) => {
    // Masking comes first, so that nothing below can hold a secret. Text that is unreadable is never printed.
    const analysis = analyse(maskScenario(scenario, { keepUnreadable: true }).scenario);
    const last = explainStep(analysis, scenario.steps.length);
    const lines = [
      styled(analysis.scenario.title || label, 'bold'),
      ...indent([...verdictLines(analysis), ...detailLines(last)]),
      ...(withCommands ? commandLines(last) : []),
    ];
    return { kind: last.verdict.kind, text: lines.join('\n') };
  });
  reports.sort((left, right) => ranks.indexOf(left.kind) - ranks.indexOf(right.kind));
  console.log(reports.map(({ text }) => text).join('\n\n'));
  return reports.map(({ kind }) => VERDICTS[kind].exit);
}

function verdictLines(analysis: Analysis): string[] {
  const { steps } = analysis.scenario;
  const verdicts = verdictsOf(analysis);
  return verdicts.slice(Math.min(1, steps.length)).map(({ kind, sentence }, index) => {
    const step = steps[index];
    const sender = step && 'manager' in step ? ` by ${step.manager}${step.force ? ', forced' : ''}` : '';
    const heading = step ? styled(`${steps.length > 1 ? `${index + 1}. ` : ''}${step.op}${sender}: `, 'dim') : '';
    return heading + styled(sentence, VERDICTS[kind].style);
  });
}

function detailLines({ conflicts, findings, serverMessage, verdict, ...remedies }: StepExplanation): string[] {
  const conflictLines = conflicts.flatMap(({ path, live, yours, story }) => [
    styled(path, 'red'),
    ...indent([styled(`live ${live}, yours ${yours}`), styled(story)]),
  ]);
  // Mistakes in the input are on standard error, with their file and line.
  const findingLines = findings
    .filter(({ at }) => !at)
    .flatMap(({ severity, title, detail, ...own }) => [
      `${styled(severity, SEVERITIES[severity])}: ${styled(title)}`,
      ...indent([
        styled(detail),
        ...own.remedies.map((remedy) => styled(`Fix: ${remedy.title} (${remedy.outcome})`, 'cyan')),
      ]),
    ]);
  return [
    ...section('Conflicts', conflictLines),
    ...section('The server says', verdict.kind === 'rejected' && serverMessage ? [styled(serverMessage)] : []),
    ...section('Findings', findingLines),
    ...section('Remedies', remedyLines(remedies)),
  ];
}

function remedyLines({ remedies, whyNone }: Remedies): string[] {
  if (whyNone) return [styled(whyNone)];
  return remedies.flatMap(({ title, outcome, sideEffects, setting }) => [
    styled(title, 'cyan'),
    ...indent(
      [outcome, ...sideEffects, setting && `${setting.tool}: ${setting.advice}`].flatMap((line) =>
        line ? styled(line) : [],
      ),
    ),
  ]);
}

/** Not indented, since a here-document would then not end. */
function commandLines({ remedies, findings }: StepExplanation): string[] {
  return [...remedies, ...findings.flatMap((finding) => finding.remedies)].flatMap(({ title, withheld, command }) => [
    '',
    styled([title, withheld ?? []].flat().join('\n').replace(/^/gm, '# '), 'dim'),
    ...(command ? [styled(command)] : []),
  ]);
}

function section(title: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : ['', styled(title, 'bold'), ...indent(lines)];
}

function indent(lines: string[]): string[] {
  return lines.map((line) => line.replace(/^(?=.)/gm, '  '));
}
