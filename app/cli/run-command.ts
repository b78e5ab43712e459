import { explainPlan } from '../../core/explain/explain-plan.ts';
import { analyse } from '../../core/explain/facts/analyse.ts';
import type { Verdict } from '../../core/explain/report.ts';
import type { IgnoreFinding } from '../../core/explain/verdict.ts';
import { formatPath } from '../../core/fieldpath/path.ts';
import type { PlannedObject } from '../../core/release/plan.ts';
import type { Masker } from '../../core/share/masker.ts';
import { findingsFor, type JudgedObject, judgeObject, reportOn } from '../../core/share/report/report.ts';
import { printJson } from '../../core/text/print-json.ts';
import type { Value } from '../../core/value/value.ts';
import type { CommandLine } from './arguments.ts';
import { textReport } from './print-report.ts';
import { gatherInput, type Input, reportMistakes } from './read-input.ts';
import { EXIT, print, type Style, showProgress, styled } from './terminal.ts';

const EXITS: Record<Verdict['kind'], number> = {
  unknown: EXIT.unusable,
  rejected: EXIT.refused,
  conflict: EXIT.refused,
  ok: EXIT.applies,
  ownership: EXIT.applies,
};

export async function runCommand(commandLine: CommandLine): Promise<number> {
  const input = await gatherInput(commandLine);
  const objects = input.plan.objects.map((planned, index, { length }) => {
    showProgress(`Checking object ${index + 1} of ${length}`);
    const ignores = ignoresFor(planned, commandLine);
    reportMistakes(planned, ignores);
    return judgeObject(planned, { ignores }, analyse(planned.scenario, undefined, input.plan.managers));
  });
  await print(await OUTPUTS[commandLine.format](objects, input, commandLine));
  const isWarned = commandLine.failOnWarning && input.plan.problems.some(({ severity }) => severity === 'warning');
  return objects.reduce<number>(
    (worst, object) => Math.max(worst, exitFor(object, commandLine)),
    isWarned ? EXIT.refused : EXIT.applies,
  );
}

function ignoresFor({ identity }: PlannedObject, { ignored }: CommandLine): IgnoreFinding | undefined {
  const own = ignored.filter(
    ({ kind, namespace, name }) =>
      kind === undefined ||
      (kind.toLowerCase() === identity?.kind.toLowerCase() &&
        name === identity.name &&
        (namespace === undefined || namespace === identity.namespace)),
  );
  return own.length === 0 ? undefined : (code) => own.some((finding) => finding.code === code);
}

function exitFor(object: JudgedObject, { failOnWarning }: CommandLine): number {
  const { news, misses, isExpected } = object;
  if (isExpected) return EXIT.applies;
  const fails =
    misses.length > 0 || (failOnWarning && findingsFor(object, true).some(({ severity }) => severity !== 'note'));
  return Math.max(EXITS[news.verdict.kind], fails ? EXIT.refused : EXIT.applies);
}

type Output = (objects: readonly JudgedObject[], input: Input, commandLine: CommandLine) => Promise<string>;

const SIGN_STYLES: Record<string, Style[]> = { '-': ['red'], '+': ['green'], '!': ['red', 'bold'], '@': ['dim'] };

// Each loads the layout of rows only if it prints some.
const OUTPUTS: Record<CommandLine['format'], Output> = {
  async text(objects, { plan, masker }, { diff, commands }) {
    // The plan's warnings are on standard error, with their file and line.
    const problems = plan.problems.filter(({ severity }) => severity === 'note');
    const report = reportOn(objects, { ...plan, problems, masker, commands, everyFix: commands });
    if (!diff) return textReport(report, commands);
    const { diffOf } = await import('../../core/share/report/diff.ts');
    return textReport(report, commands, (index, isNamed) => {
      const { label, lines } = diffOf(objects[index] as JudgedObject, masker);
      const printed = lines.map(
        ({ sign, text, comment }) => styled(text, ...(SIGN_STYLES[sign] ?? [])) + styled(comment, 'dim'),
      );
      return lines.length === 0 ? [] : ['', ...(isNamed ? [styled(label, 'bold')] : []), ...printed];
    });
  },

  async json(objects, { masker }) {
    return objects.map((object) => printJson(jsonOf(object, masker))).join('\n');
  },

  async markdown(objects, { plan, masker }, { diff, commands }) {
    const { markdownReport } = await import('../../core/share/report/markdown.ts');
    const { diffOf } = await import('../../core/share/report/diff.ts');
    const report = reportOn(objects, { ...plan, masker, commands, everyFix: commands });
    const markdown = markdownReport(report, {
      diffOf: diff ? (index) => diffOf(objects[index] as JudgedObject, masker) : undefined,
    });
    return styled(markdown.trimEnd());
  },

  async svg(objects, { masker }) {
    const { drawPicture } = await import('../../core/view/picture.ts');
    const { groups } = explainPlan(objects.map(({ news }) => news));
    const news = groups.filter(({ harm }) => harm !== 'none' && harm !== 'relabelled');
    const drawn = (news.length > 0 ? news.flatMap((group) => group.objects) : [0]).map(
      (index) => objects[index] as JudgedObject,
    );
    return drawPicture(
      drawn.map(({ analysis, news: { step } }) => ({ analysis, step })),
      { masker },
    );
  },
};

function jsonOf(object: JudgedObject, masker: Masker): Value {
  const { planned, analysis, news, misses } = object;
  const { kind, namespace, name, fate, verdict } = news;
  // Where input is missing or unreadable, the steps ran on less than there is.
  const hasAnswer = verdict.kind !== 'unknown' && planned.fate !== 'missing';
  const line = {
    kind,
    namespace,
    name,
    fate,
    verdict,
    findings: findingsFor(object, true).map(({ code, severity, title, detail, paths }) => ({
      code,
      severity,
      title,
      detail,
      paths: paths.map(formatPath),
    })),
    ...(misses.length > 0 && { misses: misses.map((sentence) => ({ sentence })) }),
    steps: analysis.traces.map(({ result }) =>
      hasAnswer ? result : { outcome: 'unknown', message: verdict.sentence },
    ),
  };
  return masker.value(line as unknown as Value);
}
