import type { IntakeObject } from '../../core/release/intake-types.ts';
import { traceScenario } from '../../core/scenario/run.ts';
import { printJson } from '../../core/text/print-json.ts';
import type { Value } from '../../core/value/value.ts';
import type { Options } from './parse-arguments.ts';
import { reportMistakes } from './report-mistakes.ts';
import { EXIT, printError } from './terminal.ts';

export async function runCommand(objects: readonly IntakeObject[], { json, commands }: Options): Promise<number> {
  const isUsable = objects.map((object) => !reportMistakes(object).some(({ blocks }) => blocks));
  const codes = json ? objects.map(printResult) : (await import('./print-report.ts')).printReport(objects, commands);
  return isUsable.includes(false) ? EXIT.unusable : codes.reduce((worst, code) => Math.max(worst, code));
}

function printResult({ scenario, label }: IntakeObject): number {
  const trace = traceScenario(scenario);
  const steps = trace.steps.map(({ result }) => result);
  console.log(printJson({ steps } as unknown as Value));
  if (!trace.start.unusable) return (steps.at(-1)?.outcome ?? 'ok') === 'ok' ? EXIT.applies : EXIT.refused;
  printError(`${label}: ${trace.start.unusable}`);
  return EXIT.unusable;
}
