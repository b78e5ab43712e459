import { describeIdentity, identify } from '../../cluster/identity.ts';
import type { Owner } from '../../cluster/managed-fields.ts';
import { compareStrings } from '../../value/compare.ts';
import { groupBy, groupsOf } from '../../value/group-by.ts';
import { type Analysis, situationOf } from '../facts/analyse.ts';
import { findRefusals } from '../findings/findings-of.ts';
import { nameOwners } from '../name-owners.ts';
import { fullStop } from '../phrases.ts';
import { recommendedRemedy } from './remedies-for.ts';
import type { Remedy } from './remedy.ts';

/** The recommended fix for all the objects that are refused for one cause. */
export interface PlanFix {
  /** "Conflicts with `kubectl-edit`". */
  cause: string;
  title: string;
  why: string;
  sideEffects: readonly string[];
  /** `index` is into the plan. There is no remedy where none of those that were tried works. */
  objects: readonly { index: number; remedy?: Remedy }[];
  /** The edits to the manifests, each under its object's name. */
  edit?: string;
  /** The patches to run first. No manifest of the release is in them. */
  command?: string;
}

export interface PlanRemedies {
  fixes: readonly PlanFix[];
  /** How to make the edits, and force, in the user's tool. */
  advice?: string;
  /** What deploys the release once the fixes are made. */
  next?: string;
}

const MOST_SIDE_EFFECTS = 8;

/** One plan for a release: for each cause, the remedy that does the least harm. Only refused objects cost anything. */
export function remediesForPlan(analyses: readonly (Analysis | undefined)[]): PlanRemedies {
  const refused = analyses.flatMap((analysis, index) => {
    const step = analysis?.traces.length ?? 0;
    if (!analysis || analysis.traces.at(-1)?.result.outcome === 'ok') return [];
    const situation = situationOf(analysis, step);
    const { live, trace, conflicts } = situation;
    if (!trace) return [];
    const identity = identify(live.value ?? trace.body);
    const owners = trace.refusal ? [] : conflicts.map(({ owner }) => owner);
    const cause = trace.refusal ? (findRefusals(situation)[0]?.title ?? '') : conflictsWith(owners);
    return [
      { index, cause, owners, label: identity ? describeIdentity(identity) : '', ...recommendedRemedy(analysis, step) },
    ];
  });
  // Force is one flag for the whole release, whatever it overrides.
  const groups = groupsOf(refused, ({ cause, remedy }) =>
    remedy?.code === 'force' ? 'force' : `${cause} ${remedy?.code}`,
  );
  const fixes = groups.map((group): PlanFix => {
    const [{ cause, owners, whyNone = '' }] = group;
    const all = (pick: (object: (typeof group)[number]) => readonly string[] | string | undefined): string[] => [
      ...new Set(group.flatMap((object) => pick(object) ?? [])),
    ];
    const edits = groupsOf(
      group.filter(({ remedy }) => remedy?.edit),
      ({ remedy }) => remedy?.edit,
    ).map((alike) => `${alike.map(({ label }) => `# ${label}\n`).join('')}${alike[0].remedy?.edit}`);
    const [titles, commands] = [all(({ remedy }) => remedy?.title), all(({ remedy }) => remedy?.command)];
    return {
      cause: owners.length > 0 ? conflictsWith(group.flatMap((object) => object.owners)) : cause,
      title: titles.slice(0, 3).join('; ') || 'No tried fix works',
      why:
        all(({ remedy }) => remedy?.recommended)
          .slice(0, 3)
          .join(' ') || whyNone,
      sideEffects: all(({ remedy }) => [remedy?.withheld ?? [], remedy?.sideEffects ?? []].flat())
        .slice(0, MOST_SIDE_EFFECTS)
        .map(fullStop),
      objects: group.map(({ index, remedy }) => ({ index, ...(remedy && { remedy }) })),
      ...(edits.length > 0 && { edit: edits.join('\n') }),
      ...(commands.length > 0 && { command: commands.join('\n') }),
    };
  });
  const remedies = refused.flatMap(({ remedy }) => remedy ?? []);
  // One object that needs force decides the command.
  const next = remedies.some(({ withheld }) => withheld)
    ? undefined
    : (remedies.find(({ change }) => change?.force) ?? remedies[0])?.next;
  // The advice on editing comes before that on deploying.
  const told = remedies
    .toSorted((left, right) => Number(!left.edit) - Number(!right.edit))
    .flatMap(({ setting }) => setting?.advice.split(/(?<=\.) (?=[A-Z])/) ?? []);
  const byTitle = groupBy(fixes, ({ title }) => title);
  const toldApart = fixes.map((fix) =>
    byTitle.get(fix.title)?.[1]
      ? { ...fix, title: `${fix.title} (${fix.cause.replace(/^Conflicts/, 'conflicts')})` }
      : fix,
  );
  return { fixes: toldApart, ...(told.length > 0 && { advice: [...new Set(told)].join(' ') }), ...(next && { next }) };
}

function conflictsWith(owners: readonly Owner[]): string {
  return `Conflicts with ${nameOwners(owners.toSorted((left, right) => compareStrings(left.manager, right.manager)))}`;
}
