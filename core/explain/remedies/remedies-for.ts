import { ownerId } from '../../cluster/managed-fields.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import { ledgerOf } from '../../server/ledger.ts';
import { conflictTopic, refusingConflicts } from '../conflicts.ts';
import { type Analysis, situationOf } from '../facts/analyse.ts';
import { uniquePaths } from '../facts/ownership.ts';
import type { DetailedFinding } from '../findings/finding.ts';
import { findingsOf, findingTopic } from '../findings/findings-of.ts';
import type { Topic } from '../report.ts';
import type { SolvableFinding, Suggester, WriteSituation } from './candidate.ts';
import { claimThenDrop, handOver, letGo, migrate, removeEntry, takeOver } from './change-owners.ts';
import {
  blank,
  dropFromManifest,
  followLiveOrder,
  force,
  keepBoth,
  keepInManifest,
  leave,
  leaveAndForce,
  respell,
  revert,
  share,
  useOwnName,
} from './edit-step.ts';
import { commandFor, MASKED, type ShellCommand, toScript } from './kubectl-command.ts';
import { deleteByPatch, dropThenAdd, removeCopies, sendToStatus, swapByPatch } from './patch-live.ts';
import type { Remedies, Remedy } from './remedy.ts';
import {
  cleanExport,
  dropRepeats,
  fixKind,
  fixPointers,
  fixQuotes,
  fixSpelling,
  patchByKey,
  sendAsApply,
} from './repair-body.ts';
import { describeSideEffects } from './side-effects.ts';
import { settingFor } from './tool-settings.ts';
import { describeOutcome, type RemedyTrial, tryCandidate } from './trial.ts';

const STAYS = [letGo, migrate, claimThenDrop, deleteByPatch, removeEntry];

/** What is tried for each finding, the gentlest first. To add a remedy, write a suggester and list it here. */
export const SUGGESTERS: Partial<Record<SolvableFinding['code'], readonly Suggester[]>> = {
  conflict: [leaveAndForce, migrate, leave, share, force, removeCopies, letGo, removeEntry],
  'self-conflict': [migrate, force],
  'equal-values': [share, leave],
  'duplicates-collapse': [leave, removeCopies, force],
  duplicates: [removeCopies],
  'atomic-loss': [leave, keepBoth],

  kept: STAYS,
  'left-behind': STAYS,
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
  'string-data-overwrites': [leave],

  'status-ignored': [sendToStatus, dropFromManifest],
  'unknown-dropped': [dropFromManifest],
  'owned-but-absent': [dropFromManifest],
  respelled: [respell],
  reordered: [followLiveOrder],
  'tool-takeover': [takeOver],

  leftover: [letGo, claimThenDrop, blank, deleteByPatch, swapByPatch, removeEntry],
  'duplicate-key': [dropRepeats],
  'unknown-kind': [fixKind],
  'unknown-field': [fixSpelling, dropFromManifest],
  'wrong-type': [fixQuotes],
  required: [keepInManifest],
  immutable: [revert],
  stale: [cleanExport],
  'managed-fields': [cleanExport],
  patch: [fixPointers],
  emptied: [dropThenAdd, dropFromManifest],
  'old-version': [removeEntry],
};

/** Runs each candidate fix for a topic through the core, and gives those that work. */
export function remediesFor(analysis: Analysis, step: number, topic: Topic): Remedies {
  const situation = situationOf(analysis, step);
  const { findings, blocker } = findingsOf(analysis, step);
  if (blocker) return { remedies: [], whyNone: blocker.detail };
  const write = situation.step && situation.trace && { ...situation, step: situation.step, trace: situation.trace };
  const targets = write ? solvableFindings(write, findings, topic) : [];
  if (!write || targets.length === 0) return { remedies: [], whyNone: 'Nothing is in the way.' };

  const remedies = new Map<string, Remedy>();
  for (const target of targets) {
    for (const candidate of (SUGGESTERS[target.code] ?? []).flatMap((suggester) => suggester(target, write))) {
      const trial = remedies.has(candidate.code + candidate.title) ? undefined : tryCandidate(candidate, target, write);
      if (trial)
        remedies.set(
          candidate.code + candidate.title,
          offer(trial, target, write, withTrial(analysis.scenario, step, trial)),
        );
    }
  }
  if (remedies.size > 0) return { remedies: [...remedies.values()] };
  const advice = targets.find(({ otherwise }) => otherwise)?.otherwise;
  const rejectedAnyway =
    write.refusal &&
    !targets[0]?.causes &&
    'The server would reject the result either way. Resolve that finding first.';
  return { remedies: [], whyNone: advice ?? (rejectedAnyway || 'None of the known fixes works on this object.') };
}

function solvableFindings(
  write: WriteSituation,
  findings: readonly DetailedFinding[],
  topic: Topic,
): SolvableFinding[] {
  const conflicts = refusingConflicts(write).filter(({ owner }) => topic === 'all' || conflictTopic(owner) === topic);
  const ledger = ledgerOf(write.live.entries);
  const owners = [...new Set(conflicts.map(({ owner }) => owner))].map(
    (owner) => ledger.get(ownerId(owner)) ?? { ...owner, fields: undefined },
  );
  const disputes: SolvableFinding[] =
    conflicts.length > 0
      ? [{ code: 'conflict', goal: 'accepted', paths: uniquePaths(conflicts.map(({ at }) => at)), owners }]
      : [];
  const chosen = findings.filter((finding) => (topic === 'all' ? finding.causes : findingTopic(finding) === topic));
  return [
    ...disputes,
    ...chosen.flatMap(({ goal, owners = [], ...finding }) => (goal ? [{ ...finding, goal, owners }] : [])),
  ];
}

function withTrial(scenario: Scenario, step: number, { traces }: RemedyTrial): Scenario {
  const steps = scenario.steps.toSpliced(step - 1, 1, ...traces.map((trace) => trace.step));
  return { ...scenario, steps, view: { ...scenario.view, step: step - 1 + traces.length } };
}

function offer(trial: RemedyTrial, target: SolvableFinding, write: WriteSituation, scenario: Scenario): Remedy {
  const { candidate, after } = trial;
  const toolSetting = settingFor(write.step.manager, candidate);
  return {
    code: candidate.code,
    title: candidate.title,
    outcome: describeOutcome(trial, target, write),
    accepted: after.shows === 'result',
    sideEffects: describeSideEffects(trial, target, write),
    scenario,
    ...(write.resource && commandsOf(trial)),
    ...(toolSetting && { setting: toolSetting }),
  };
}

/** The commands run as far as they are sure to do what the trial did. */
function commandsOf({ traces }: RemedyTrial): Pick<Remedy, 'command' | 'withheld'> {
  const commands: ShellCommand[] = [];
  for (const trace of traces) {
    const command =
      trace.result.outcome === 'ok'
        ? commandFor(trace)
        : 'The apply itself has no command until nothing else is in its way.';
    if (command === MASKED || (typeof command === 'string' && commands.length === 0)) return { withheld: command };
    if (typeof command === 'string') return { command: toScript(commands), withheld: command };
    commands.push(command);
  }
  return { command: toScript(commands) };
}
