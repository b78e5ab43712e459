import { ownerId } from '../../cluster/managed-fields.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import { ledgerOf } from '../../server/ledger.ts';
import { conflictTopic, refusingConflicts } from '../conflicts.ts';
import { type Analysis, situationOf } from '../facts/analyse.ts';
import { uniquePaths } from '../facts/ownership.ts';
import { findingsOf, findingTopic } from '../findings/diagnose.ts';
import type { Diagnosis } from '../findings/diagnosis.ts';
import type { Topic } from '../report.ts';
import { describeOutcome } from './describe-outcome.ts';
import { type Command, commandFor, MASKED, toScript } from './kubectl-command.ts';
import type { Problem, Setting } from './plan.ts';
import { PLANNERS } from './planners.ts';
import type { Remedies, Remedy } from './remedy.ts';
import { describeSideEffects } from './side-effects.ts';
import { settingFor } from './tool-settings.ts';
import { type Trial, tryPlan } from './try-plan.ts';

/** Runs each candidate fix for a topic through the core, and gives those that work. */
export function remediesFor(analysis: Analysis, step: number, topic: Topic): Remedies {
  const situation = situationOf(analysis, step);
  const { diagnoses, blocker } = findingsOf(analysis, step);
  if (blocker) return { remedies: [], whyNone: blocker.detail };
  const setting = situation.step && situation.trace && { ...situation, step: situation.step, trace: situation.trace };
  const problems = setting ? problemsOf(setting, diagnoses, topic) : [];
  if (!setting || problems.length === 0) return { remedies: [], whyNone: 'Nothing is in the way.' };

  const remedies = new Map<string, Remedy>();
  for (const problem of problems) {
    for (const plan of (PLANNERS[problem.code] ?? []).flatMap((planner) => planner(problem, setting))) {
      const trial = remedies.has(plan.code + plan.title) ? undefined : tryPlan(plan, problem, setting);
      if (trial)
        remedies.set(plan.code + plan.title, offer(trial, problem, setting, withTrial(analysis.scenario, step, trial)));
    }
  }
  if (remedies.size > 0) return { remedies: [...remedies.values()] };
  const advice = problems.find(({ otherwise }) => otherwise)?.otherwise;
  const rejectedAnyway =
    setting.refusal &&
    !problems[0]?.causes &&
    'The server would reject the result either way. Resolve that finding first.';
  return { remedies: [], whyNone: advice ?? (rejectedAnyway || 'None of the known fixes works on this object.') };
}

function problemsOf(setting: Setting, diagnoses: readonly Diagnosis[], topic: Topic): Problem[] {
  const conflicts = refusingConflicts(setting).filter(({ owner }) => topic === 'all' || conflictTopic(owner) === topic);
  const ledger = ledgerOf(setting.live.entries);
  const holders = [...new Set(conflicts.map(({ owner }) => owner))].map(
    (owner) => ledger.get(ownerId(owner)) ?? { ...owner, fields: undefined },
  );
  const disputes: Problem[] =
    conflicts.length > 0
      ? [{ code: 'conflict', goal: 'accepted', paths: uniquePaths(conflicts.map(({ at }) => at)), holders }]
      : [];
  const findings = diagnoses.filter((diagnosis) =>
    topic === 'all' ? diagnosis.causes : findingTopic(diagnosis) === topic,
  );
  return [
    ...disputes,
    ...findings.flatMap(({ goal, holders = [], ...diagnosis }) => (goal ? [{ ...diagnosis, goal, holders }] : [])),
  ];
}

function withTrial(scenario: Scenario, step: number, { traces }: Trial): Scenario {
  const steps = scenario.steps.toSpliced(step - 1, 1, ...traces.map((trace) => trace.step));
  return { ...scenario, steps, view: { ...scenario.view, step: step - 1 + traces.length } };
}

function offer(trial: Trial, problem: Problem, setting: Setting, scenario: Scenario): Remedy {
  const { plan, after } = trial;
  const toolSetting = settingFor(setting.step.manager, plan);
  return {
    code: plan.code,
    title: plan.title,
    outcome: describeOutcome(trial, problem, setting),
    accepted: after.shows === 'result',
    sideEffects: describeSideEffects(trial, problem, setting),
    scenario,
    ...(setting.resource && commandsOf(trial)),
    ...(toolSetting && { setting: toolSetting }),
  };
}

/** The commands run as far as they are sure to do what the trial did. */
function commandsOf({ traces }: Trial): Pick<Remedy, 'command' | 'withheld'> {
  const commands: Command[] = [];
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
