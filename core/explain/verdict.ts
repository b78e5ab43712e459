import { ownerId } from '../cluster/managed-fields.ts';
import { describeEffects } from './effects.ts';
import { type Analysis, situationOf } from './facts/analyse.ts';
import { uniquePaths } from './facts/ownership.ts';
import { kindOf, type Situation } from './facts/situation.ts';
import type { DetailedFinding } from './findings/finding.ts';
import { checkInput } from './findings/findings-of.ts';
import { findKept, findLeftBehind } from './findings/kept.ts';
import { findRefusals } from './findings/refusal.ts';
import { nameOwners } from './name-owners.ts';
import { agree, count, nameFields, sentences } from './phrases.ts';
import type { Verdict } from './report.ts';

/** By step number: the first is for the live object alone. */
export function verdictsOf(analysis: Analysis): Verdict[] {
  return Array.from({ length: analysis.traces.length + 1 }, (_, step) =>
    verdictOn(situationOf(analysis, step), checkInput(analysis, step).blocker),
  );
}

const known = new WeakMap<Situation, Verdict>();

export function verdictOn(situation: Situation, blocker?: DetailedFinding): Verdict {
  if (blocker) return { kind: 'unknown', sentence: `No prediction. ${fullStop(blocker.title)}` };
  const verdict = known.get(situation) ?? judge(situation);
  known.set(situation, verdict);
  return verdict;
}

function judge(situation: Situation): Verdict {
  const { trace, step, live, conflicts } = situation;
  const kind = kindOf(situation);
  if (!trace) return { kind: 'ownership', sentence: describeOwnership(situation) };
  if (trace.refusal) {
    const [first, ...others] = findRefusals(situation);
    const more = others.length > 0 ? `, for ${others.length + 1} reasons` : '';
    return { kind: 'rejected', sentence: `Rejected${more}. ${fullStop(first?.title ?? '')}` };
  }
  if (!step) return { kind: 'ok', sentence: 'The schema changes. Ownership is fitted to it at the next write.' };

  const effects = describeEffects(situation);
  const owners = conflicts.map(({ owner }) => owner);
  const managers = new Set(owners.map(ownerId)).size;
  const others = managers > 1 ? `${managers} managers` : nameOwners(owners);
  if (trace.result.outcome === 'conflict') {
    const forcing = situation.refusal ? 'Forcing would fail too.' : `Forcing would ${effects}.`;
    return { kind: 'conflict', sentence: `Refused: ${count(conflicts.length, 'conflict')} with ${others}. ${forcing}` };
  }
  if (live.value === undefined) return { kind: 'ok', sentence: `Accepted. It would create the ${kind}.` };
  const accepted =
    step.force && conflicts.length > 0
      ? `Accepted by force, taking ${count(uniquePaths(conflicts.map(({ at }) => at)).length, 'field')} from ${others}.`
      : 'Accepted.';
  const kept = [...findKept(situation), ...findLeftBehind(situation)].flatMap(({ paths }) => paths);
  const stays = kept.length > 0 && `${nameFields(kept)} ${agree(kept, 'stays', 'stay')}, although not in the manifest.`;
  return { kind: 'ok', sentence: sentences(accepted, `It would ${effects}.`, stays) };
}

function describeOwnership(situation: Situation): string {
  const { value, entries } = situation.live;
  if (value === undefined) return 'There is no object yet. Paste a live object, a manifest, or both.';
  const managers = new Set(entries.map(ownerId)).size;
  return `${managers === 0 ? 'Nobody owns' : count(managers, 'manager owns', 'managers own')} fields of this ${kindOf(situation)}.`;
}

function fullStop(text: string): string {
  return text.replace(/\.?$/, '.');
}
