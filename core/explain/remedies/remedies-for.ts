import { OPS } from '../../clients/ops.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import { conflictTopic } from '../conflicts.ts';
import { type Analysis, situationOf } from '../facts/analyse.ts';
import { uniquePaths } from '../facts/paths.ts';
import type { PlacedConflict, Situation } from '../facts/situation.ts';
import { refusingConflicts } from '../facts/situation.ts';
import { entryOf } from '../facts/standing.ts';
import { checkInput, findingsIn, findingTopic, findRefusals } from '../findings/findings-of.ts';
import type { Topic } from '../report.ts';
import type { Candidate, SolvableFinding, Suggester, WriteSituation } from './candidate.ts';
import { claimThenDrop, handOver, letGo, migrate, moveOwnersToVersion, removeEntry } from './change-owners.ts';
import {
  blank,
  dropFromManifest,
  followLiveOrder,
  keepInManifest,
  leaveStringData,
  respell,
  revert,
  sendServerSide,
  useOwnName,
} from './edit-step.ts';
import { commandsOf, describeEdits, toolStepsOf } from './instructions.ts';
import {
  adopt,
  deleteByPatch,
  dropThenAdd,
  patchStoredVersions,
  recreate,
  removeCopies,
  sendAsStatus,
  sendStatusFirst,
  swapByPatch,
  upgradeCrd,
} from './patch-live.ts';
import type { Remedies, Remedy } from './remedy.ts';
import {
  cleanExport,
  dropRepeats,
  fixIndentation,
  fixKind,
  fixPointers,
  fixQuotes,
  fixSpelling,
  patchByKey,
  sendAsApply,
} from './repair-body.ts';
import { force, keepBoth, leave, settleEach, share } from './resolve-conflicts.ts';
import { type SideEffect, sideEffectsOf } from './side-effects.ts';
import { describeOutcome, type RemedyTrial, tryCandidate } from './trial.ts';
import { HARM } from './weigh.ts';

const STAYS = [letGo, migrate, claimThenDrop, deleteByPatch, removeEntry];
const INVALID = [keepInManifest, upgradeCrd];

/** What is tried for each finding. Of two that do the same harm, the earlier wins. To add a remedy, list it here. */
const SUGGESTERS: Partial<Record<SolvableFinding['code'], readonly Suggester[]>> = {
  conflict: [settleEach, leave, share, keepBoth, force, migrate, removeCopies, letGo, removeEntry],
  duplicates: [removeCopies],
  'atomic-loss': [keepBoth, share, leave],
  'lines-lost': [keepBoth, share, leave],
  'writes-again': [leave, share],
  'scaled-down': [leave, share],

  kept: STAYS,
  'left-behind': STAYS,
  'manual-edit': [deleteByPatch, keepInManifest],
  'set-by-others': [deleteByPatch, keepInManifest],
  'server-keeps': [keepInManifest],
  restored: [claimThenDrop, blank, deleteByPatch],
  'string-data-stays': [claimThenDrop, deleteByPatch],
  'null-is-not-delete': [deleteByPatch],

  dropped: [keepInManifest, handOver],
  reset: [keepInManifest, handOver],
  'replicas-reset': [handOver, keepInManifest],
  'name-reused': [useOwnName, keepInManifest],
  'migration-deletes': [keepInManifest, handOver],
  'deleted-with-parent': [keepInManifest, handOver],
  overwritten: [patchByKey, sendAsApply, keepInManifest],
  'string-data-overwrites': [leaveStringData],

  'status-only': [sendAsStatus],
  'status-ignored': [sendStatusFirst, dropFromManifest],
  'unknown-dropped': [upgradeCrd, dropFromManifest],
  'owned-but-absent': [dropFromManifest],
  respelled: [respell],
  reordered: [followLiveOrder],

  leftover: [letGo, claimThenDrop, blank, deleteByPatch, migrate, swapByPatch, removeEntry, keepInManifest],
  'duplicate-key': [dropRepeats],
  'unknown-kind': [upgradeCrd, fixKind],
  'unknown-field': [upgradeCrd, fixSpelling, fixIndentation, dropFromManifest],
  'wrong-type': [upgradeCrd, fixQuotes],
  required: INVALID,
  'one-of': INVALID,
  mismatch: INVALID,
  'not-allowed': INVALID,
  'out-of-range': INVALID,
  rule: INVALID,
  'too-long': [sendServerSide],
  immutable: [revert, recreate],
  'stored-version': [patchStoredVersions],
  'not-in-release': [adopt],
  stale: [cleanExport],
  'managed-fields': [cleanExport],
  patch: [fixPointers],
  emptied: [dropThenAdd, dropFromManifest],
  'old-version': [moveOwnersToVersion, removeEntry],
};

/** A trial, with all that counts against it. */
interface JudgedTrial extends RemedyTrial {
  finding: SolvableFinding;
  sideEffects: readonly SideEffect[];
  harm: number;
}

/** Runs each candidate fix for a topic through the core, and gives those that work, the least harmful first. */
export function remediesFor(analysis: Analysis, step: number, topic: Topic): Remedies {
  const { trials, whyNone } = search(analysis, step, topic, 'all');
  const remedies = trials.map((trial, rank) => offer(analysis, step, trial, rank === 0));
  return { remedies, ...(whyNone && { whyNone }) };
}

/**
 * The first of the remedies for all that refuses a step, found without trying the others where none could beat it. Its
 * `command` has only what comes ahead of the step.
 */
export function recommendedRemedy(analysis: Analysis, step: number): { remedy?: Remedy; whyNone?: string } {
  const { trials, whyNone } = search(analysis, step, 'all', 'best');
  return trials[0] ? { remedy: offer(analysis, step, trials[0], true, false) } : { whyNone };
}

function search(
  analysis: Analysis,
  step: number,
  topic: Topic,
  wanted: 'all' | 'best',
): { trials: JudgedTrial[]; whyNone?: string } {
  const situation = situationOf(analysis, step);
  const { blocker } = checkInput(analysis, step);
  if (blocker) return { trials: [], whyNone: blocker.detail };
  const findings = isWriteSituation(situation) ? solvableFindings(situation, topic) : [];
  if (!isWriteSituation(situation) || findings.length === 0) return { trials: [], whyNone: 'Nothing is in the way.' };

  const trials = new Map<string, JudgedTrial>();
  let least: number | undefined;
  for (const [finding, candidate] of candidatesFor(findings, situation)) {
    // The first candidate for a conflict weighs the least that any can.
    least ??= finding.code === 'conflict' ? (candidate.harm ?? 0) : 0;
    const trial = trials.has(candidate.title) ? undefined : tryCandidate(candidate, finding, situation);
    if (!trial) continue;
    const sideEffects = sideEffectsOf(trial, finding, situation);
    const harm = sideEffects.reduce((sum, effect) => sum + effect.harm, candidate.harm ?? 0);
    trials.set(candidate.title, { ...trial, finding, sideEffects, harm });
    if (wanted === 'best' && harm <= least) break;
  }
  if (trials.size > 0) return { trials: [...trials.values()].sort((left, right) => left.harm - right.harm) };
  const advice = findings.find(({ otherwise }) => otherwise)?.otherwise;
  const rejectedAnyway =
    situation.refusal &&
    !findings[0]?.causes &&
    'The server would reject the result either way. Resolve that finding first.';
  return { trials: [], whyNone: advice ?? (rejectedAnyway || 'None of the known fixes works on this object.') };
}

function isWriteSituation(situation: Situation): situation is WriteSituation {
  return situation.step !== undefined;
}

/** The conflicts of a topic count as one finding, which comes first. */
function solvableFindings(situation: WriteSituation, topic: Topic): SolvableFinding[] {
  const all = refusingConflicts(situation);
  const conflicts = topic === 'all' ? all : all.filter(({ owner }) => conflictTopic(owner) === topic);
  const asFinding = (some: readonly PlacedConflict[]): SolvableFinding => ({
    code: 'conflict',
    severity: 'error',
    goal: 'accepted',
    paths: uniquePaths(some.map(({ at }) => at)),
    owners: [...new Set(some.map(({ owner }) => owner))].map((owner) => entryOf(situation, owner)),
    isPartial: some.length < all.length,
    whole: some.length < all.length ? asFinding(all) : undefined,
  });
  const findings =
    topic === 'all'
      ? findRefusals(situation)
      : findingsIn(situation).filter((finding) => findingTopic(finding) === topic);
  return [
    ...(conflicts.length > 0 ? [asFinding(conflicts)] : []),
    ...findings.flatMap(({ goal, owners = [], ...finding }) =>
      goal ? [{ ...finding, goal, owners, isPartial: topic !== 'all' }] : [],
    ),
  ];
}

/** Lazily, since making a candidate can cost as much as trying it. */
function* candidatesFor(
  findings: readonly SolvableFinding[],
  situation: WriteSituation,
): Generator<[SolvableFinding, Candidate]> {
  const conflict = findings.find(({ code }) => code === 'conflict');
  for (const finding of findings) {
    for (const suggester of SUGGESTERS[finding.code] ?? []) {
      for (const candidate of [suggester(finding, situation) ?? []].flat())
        yield [finding, conflict ? pastConflicts(candidate, finding, conflict, situation) : candidate];
    }
  }
}

/**
 * Completes a candidate for a step that conflicts. If it only gets the owners out of the way, it overwrites what force
 * would, and so does that harm too. If it is for a refusal behind the conflicts, it must also settle the conflicts.
 */
function pastConflicts(
  candidate: Candidate,
  finding: SolvableFinding,
  conflict: SolvableFinding,
  situation: WriteSituation,
): Candidate {
  if (candidate.recreates || (finding === conflict && candidate.harm !== undefined)) return candidate;
  const forced = force(conflict, situation) as Candidate;
  if (finding === conflict)
    return {
      ...candidate,
      harm: (forced.harm ?? 0) + HARM.detour,
      caveats: [...(candidate.caveats ?? []), ...(forced.caveats ?? [])],
    };
  const mixed = settleEach(conflict, situation);
  const settled = mixed?.code === 'leave-and-force' ? mixed : forced;
  return {
    ...candidate,
    title: `${candidate.title}, and ${settled.title.replace(/^./, (letter) => letter.toLowerCase())}`,
    harm: (candidate.harm ?? 0) + (settled.harm ?? 0),
    edits: [...(settled.edits ?? []), ...(candidate.edits ?? [])],
    change: { ...candidate.change, force: true },
    keeps: settled.keeps,
    caveats: [...(candidate.caveats ?? []), ...(settled.caveats ?? [])],
  };
}

function offer(analysis: Analysis, step: number, trial: JudgedTrial, isBest: boolean, withStep = true): Remedy {
  const { candidate, finding, after, sideEffects } = trial;
  const situation = situationOf(analysis, step) as WriteSituation;
  const { code, title, why, edits = [], change } = candidate;
  const commands = situation.resource ? commandsOf(trial, situation, withStep) : {};
  const { setting, next } = situation.resource ? toolStepsOf(trial) : {};
  // After commands that stop short, sending the step would do what the remedy is there to prevent.
  const isNext = after.shows === 'result' && !commands.withheld && !(withStep && OPS[situation.step.op].kubectl);
  return {
    code,
    title,
    outcome: describeOutcome(trial, finding, situation),
    accepted: after.shows === 'result',
    sideEffects: sideEffects.map(({ sentence }) => sentence),
    ...(isBest && finding.severity !== 'note' && { recommended: why }),
    scenario: withTrial(analysis.scenario, step, trial),
    ...(edits.length > 0 && { edit: describeEdits(situation, edits) }),
    ...(change && Object.keys(change).length > 0 && { change }),
    ...commands,
    ...(setting && { setting }),
    ...(next && isNext && { next }),
  };
}

function withTrial(scenario: Scenario, step: number, { candidate, traces }: RemedyTrial): Scenario {
  // A scenario has no step that deletes, so one whose object is recreated starts anew.
  const { live: _, ...anew } = scenario;
  const earlier = candidate.recreates ? [] : scenario.steps.slice(0, step - 1);
  const steps = [...earlier, ...traces.map((trace) => trace.step), ...scenario.steps.slice(step)];
  return {
    ...(candidate.recreates ? anew : scenario),
    ...(scenario.error && { changedSinceError: true }),
    steps,
    view: { ...scenario.view, step: earlier.length + traces.length },
  };
}
