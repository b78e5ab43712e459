import { ownerId } from '../cluster/managed-fields.ts';
import { describeEffects, isVersionBump, realChanges, restartsPods } from './effects.ts';
import { type Analysis, situationOf } from './facts/analyse.ts';
import { disputesIn } from './facts/disputes.ts';
import { pathsIn, uniquePaths } from './facts/paths.ts';
import { kindOf, type Situation } from './facts/situation.ts';
import type { DetailedFinding } from './findings/finding.ts';
import { checkInput, findRefusals, warningsIn } from './findings/findings-of.ts';
import { comparePastedError } from './findings/pasted-error.ts';
import { nameFields, nameFieldsBriefly } from './name-fields.ts';
import { nameOwners } from './name-owners.ts';
import { agree, count, fullStop, itOrThem, sentences } from './phrases.ts';
import type { FindingCode, Harm, Verdict } from './report.ts';

/** Whether the user has chosen to pass over a finding. */
export type IgnoreFinding = (code: FindingCode) => boolean;

/** By step number: the first is for the live object alone. */
export function verdictsOf(analysis: Analysis): Verdict[] {
  return Array.from({ length: analysis.traces.length + 1 }, (_, step) => verdictAt(analysis, step));
}

/** The one-line answer for a step. It works out no finding that is only a note, and tries no remedy. */
export function verdictAt(analysis: Analysis, step: number, ignores?: IgnoreFinding): Verdict {
  const { blocker } = checkInput(analysis, step);
  const situation = situationOf(analysis, step);
  const pasted = analysis.scenario.error ? comparePastedError(analysis, step) : [];
  const alone = !situation.trace && situation.live.value === undefined && pasted[0];
  if (alone) return unknown(fullStop(alone.title));
  const predicted = verdictOn(situation, blocker, ignores);
  const differing = !blocker && pasted.find(({ severity, code }) => severity !== 'note' && !ignores?.(code));
  if (!differing) return predicted;
  return predicted.kind === 'ok' && differing.severity === 'error'
    ? unknown(`${fullStop(differing.title)} From this input alone: ${predicted.sentence}`)
    : { ...predicted, sentence: `${predicted.sentence} ${fullStop(differing.title)}` };
}

function unknown(sentence: string): Verdict {
  return { kind: 'unknown', harm: 'unknown', sentence };
}

function verdictOn(situation: Situation, blocker?: DetailedFinding, ignores?: IgnoreFinding): Verdict {
  const { trace, step } = situation;
  if (blocker) return unknown(`No prediction. ${fullStop(blocker.title)}`);
  if (!trace) return { kind: 'ownership', harm: 'none', sentence: describeOwnership(situation) };
  if (trace.refusal) {
    const [first, ...others] = findRefusals(situation);
    const more = others.length > 0 ? `, for ${others.length + 1} reasons` : '';
    return { kind: 'rejected', harm: 'refused', sentence: `Rejected${more}. ${fullStop(first?.title ?? '')}` };
  }
  if (!step)
    return {
      kind: 'ok',
      harm: 'changed',
      sentence: 'The schema changes. Ownership is fitted to it at the next write.',
    };
  if (trace.result.outcome === 'conflict')
    return { kind: 'conflict', harm: 'refused', sentence: describeConflicts(situation) };
  const findings = warningsIn(situation).filter(({ code }) => !ignores?.(code));
  return { kind: 'ok', harm: harmOf(situation, findings), sentence: describeAccepted(situation, findings) };
}

/** A warning that the step does harm, as opposed to one that the answer is not sure. */
export function isHarm({ severity, doubt }: DetailedFinding): boolean {
  return severity === 'warning' && !doubt;
}

/** A hook that is made anew, as opposed to one that is patched or passed over. */
export function runsAsHook({ trace, live }: Situation): boolean {
  return !!trace?.isHook && (trace.recreated !== undefined || live.value === undefined);
}

function harmOf(situation: Situation, findings: readonly DetailedFinding[]): Harm {
  const { live, merged, trace } = situation;
  const changes = realChanges(situation);
  if (findings.some(isHarm)) return 'harmful';
  if (runsAsHook(situation)) return 'none';
  if (trace?.recreated || (live.value === undefined && merged.value !== undefined)) return 'changed';
  if (changes.length === 0) return 'none';
  return changes.every(isVersionBump) && !restartsPods(situation, live.value, merged.value) ? 'relabelled' : 'changed';
}

function nameOthers({ conflicts, writer }: Situation, several: (managers: number) => string): string {
  const owners = conflicts.map(({ owner }) => owner);
  const managers = new Set([...new Set(owners)].map(ownerId)).size;
  return managers > 1 ? several(managers) : nameOwners(owners, writer);
}

function describeConflicts(situation: Situation): string {
  const disputes = [...disputesIn(situation).values()];
  // What is outermost in the object is named first.
  const paths = pathsIn(disputes).sort((left, right) => left.length - right.length);
  const refused = `Refused: ${nameFieldsBriefly(paths)} ${agree(paths, 'belongs', 'belong')} to ${nameOthers(situation, () => 'others')}.`;
  const [cause] = findRefusals(situation);
  if (cause) return `${refused} ${fullStop(cause.title)}`;
  if (!disputes.every(({ harmless }) => harmless)) return `${refused} Forcing would ${describeEffects(situation)}.`;
  const effects = realChanges(situation).length > 0 && `The rest would ${describeEffects(situation)}.`;
  return sentences(refused, `Forcing ${itOrThem(paths)} changes nothing: the values mean the same.`, effects);
}

function describeAccepted(situation: Situation, findings: readonly DetailedFinding[]): string {
  const { trace, live, conflicts } = situation;
  if (trace?.skipped) return `Skipped. ${trace.skipped}`;
  const taken = trace?.main?.request.force ? uniquePaths(conflicts.map(({ at }) => at)) : [];
  const forced =
    taken.length > 0 &&
    ` by force, taking ${nameFieldsBriefly(taken)} from ${nameOthers(situation, (managers) => `${managers} managers`)}`;
  const doubt = findings.find((finding) => finding.doubt)?.doubt;
  const accepted = `Accepted${forced || ''}${doubt ? `, ${doubt}` : ''}.`;
  if (trace?.recreated) return `${accepted} ${trace.recreated}`;
  const effects = live.value === undefined ? `create the ${kindOf(situation)}` : describeEffects(situation);
  const repeated = findings.filter(({ inVerdict }) => inVerdict);
  const staying = repeated.flatMap(({ goal, paths }) => (goal === 'gone' ? paths : []));
  const besides =
    repeated.length > 1 && staying.length > 0
      ? `${nameFields(staying)} ${agree(staying, 'stays', 'stay')}, although not in the manifest.`
      : repeated[0] && fullStop(repeated[0].title);
  return sentences(accepted, `It would ${effects}.`, besides);
}

function describeOwnership(situation: Situation): string {
  const { value, entries } = situation.live;
  if (value === undefined) return 'There is no object yet. Paste a live object, a manifest, or both.';
  const managers = new Set(entries.map(ownerId)).size;
  return `${managers === 0 ? 'Nobody owns' : count(managers, 'manager owns', 'managers own')} fields of this ${kindOf(situation)}.`;
}
