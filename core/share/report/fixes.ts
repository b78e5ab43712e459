import type { Analysis } from '../../explain/facts/analyse.ts';
import { recommendedRemedy, remediesFor } from '../../explain/remedies/remedies-for.ts';
import { remediesForPlan } from '../../explain/remedies/remedies-for-plan.ts';
import type { Remedy } from '../../explain/remedies/remedy.ts';
import type { Topic } from '../../explain/report.ts';
import type { Masker } from '../masker.ts';

// Remedies as a report gives them, masked. Only those that will be printed are tried.

export interface ReportedFix {
  title: string;
  recommended: boolean;
  /** What comes of it, what it costs, and how it is done in the tool. */
  details: readonly string[];
  /** The manifest's edit, as lines that start with `-` or `+`. */
  edit?: string;
  command?: string;
  /** Why a command is missing. */
  withheld?: string;
}

/** What to do about all that is refused. */
export interface ReportedFixes {
  fixes: readonly ReportedFix[];
  /** Why there is no fix, or how to make them in the tool. */
  advice?: string;
  /** The tool's own next command. */
  next?: string;
}

export interface FixOptions {
  masker: Masker;
  /** Gives each fix's command too. */
  commands?: boolean;
  /** For a lone object, tries every fix for all its findings, and not only the one that is recommended. */
  everyFix?: boolean;
}

export const WITHHELD = 'The command is withheld, since it holds a value that is masked. `--show-secrets` prints it.';

export function fixesForStep(analysis: Analysis, step: number, options: FixOptions): ReportedFixes {
  if (options.everyFix) {
    const { remedies, whyNone } = remediesFor(analysis, step, 'all');
    const fixes = remedies.map((remedy) => fixOf(remedy, options));
    return withAdvice(fixes, whyNone, undefined, options);
  }
  const { remedy, whyNone } = recommendedRemedy(analysis, step);
  return withAdvice(remedy ? [fixOf(remedy, options)] : [], whyNone, remedy?.next, options);
}

export function fixesForFinding(analysis: Analysis, step: number, topic: Topic, options: FixOptions): ReportedFix[] {
  const { remedies } = remediesFor(analysis, step, topic);
  return remedies.slice(0, options.everyFix ? undefined : 1).map((remedy) => fixOf(remedy, options));
}

/** One fix for each cause. `refused` has an analysis for each object of the plan that needs one. */
export function fixesForRelease(
  refused: readonly (Analysis | undefined)[],
  name: (objects: readonly number[]) => string,
  options: FixOptions,
): ReportedFixes {
  const { fixes, advice, next } = remediesForPlan(refused);
  const reported = fixes.map(({ cause, title, why, sideEffects, objects, edit, command }) => {
    const details = [`${cause}, in ${name(objects.map(({ index }) => index))}.`, why, ...sideEffects];
    return masked({ title, recommended: false, details, edit, command }, options);
  });
  return withAdvice(reported, advice, next, options);
}

function withAdvice(
  fixes: ReportedFix[],
  advice: string | undefined,
  next: string | undefined,
  { masker }: FixOptions,
): ReportedFixes {
  return { fixes, advice: advice && masker.sentence(advice), next: next && masker.text(next) };
}

function fixOf(remedy: Remedy, options: FixOptions): ReportedFix {
  const { title, recommended = '', outcome, sideEffects, setting, edit, withheld } = remedy;
  const details = [outcome, recommended, ...sideEffects, setting ? `${setting.tool}: ${setting.advice}` : ''];
  const command = remedy.command && remedy.next ? chained(remedy.command, remedy.next) : remedy.command || remedy.next;
  return masked({ title, recommended: recommended !== '', details, edit, command, withheld }, options);
}

/** A here-document ends only at a bare `EOF`, so its `&&` stands on the line that opens it. */
function chained(script: string, next: string): string {
  return `${script.endsWith('\nEOF') ? script.replace(/^kubectl .* <<'EOF'$/m, '$& &&') : `${script} &&`}\n${next}`;
}

function masked(fix: ReportedFix, { masker, commands }: FixOptions): ReportedFix {
  const { title, recommended, details, edit, command, withheld } = fix;
  const isSecret = commands && command && masker.text(command) !== command;
  return {
    title: masker.sentence(title),
    recommended,
    details: details.filter(Boolean).map(masker.sentence),
    edit: edit && masker.text(edit),
    ...(commands && (isSecret ? { withheld: WITHHELD } : { command, withheld })),
  };
}
