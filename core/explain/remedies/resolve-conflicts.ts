import type { Entry } from '../../cluster/managed-fields.ts';
import { locate } from '../../merge/locate.ts';
import type { Edit } from '../../text/edit-value.ts';
import { groupBy } from '../../value/group-by.ts';
import { type Change, isBlank } from '../facts/changes.ts';
import { type Dispute, disputeAt } from '../facts/disputes.ts';
import { knownManager } from '../facts/known-managers.ts';
import { earlierVersion } from '../facts/last-manifest.ts';
import { pathsIn } from '../facts/paths.ts';
import { isSecret } from '../facts/situation.ts';
import { standingOf } from '../facts/standing.ts';
import { nameField, nameFields, nameFieldsBriefly, quoteValue, showValue } from '../name-fields.ts';
import { nameOwners, warnOfReturn } from '../name-owners.ts';
import { agree, capitalise, code, itOrThem, listOf, sentences } from '../phrases.ts';
import {
  bodyOf,
  type Candidate,
  copies,
  removals,
  type SolvableFinding,
  type Suggester,
  type WriteSituation,
} from './candidate.ts';
import { CHOICES, type SettlingChoice, type WeighedDispute, weigh } from './weigh.ts';

// Remedies for fields that another manager has: leave them, share them, keep both, force, or the best of these for each.

const weighed = new WeakMap<SolvableFinding, WeighedDispute[]>();

function weighFields(finding: SolvableFinding, situation: WriteSituation): WeighedDispute[] {
  const fields = weighed.get(finding) ?? finding.paths.map((path) => weigh(situation, disputeAt(situation, path)));
  weighed.set(finding, fields);
  return fields;
}

function leastHarmful({ harms }: WeighedDispute): SettlingChoice {
  return CHOICES.reduce((best, choice) => (harms[choice] < harms[best] ? choice : best));
}

/** Settles each field in the way that does it the least harm. No other way of settling them weighs less. */
export function settleEach(finding: SolvableFinding, situation: WriteSituation): Candidate | undefined {
  const own = settle(finding, situation, leastHarmful);
  // Force is for the whole apply, so the other conflicts are then settled too.
  const whole = own?.change?.force && finding.whole ? settleEach(finding.whole, situation) : undefined;
  return own && { ...(whole ?? own), harm: own.harm };
}

export const leave: Suggester = (finding, situation) => settle(finding, situation, () => 'leave');
export const share: Suggester = (finding, situation) => settle(finding, situation, () => 'share');
export const force: Suggester = (finding, situation) => settle(finding, situation, () => 'force');

export function keepBoth(finding: SolvableFinding, situation: WriteSituation): Candidate | undefined {
  const canKeepBoth = ({ harms }: WeighedDispute): boolean => Number.isFinite(harms['keep-both']);
  const choose = (field: WeighedDispute): SettlingChoice =>
    canKeepBoth(field) ? 'keep-both' : field.isAmended ? 'share' : 'force';
  return weighFields(finding, situation).some(canKeepBoth) ? settle(finding, situation, choose) : undefined;
}

function settle(
  finding: SolvableFinding,
  situation: WriteSituation,
  choose: (field: WeighedDispute) => SettlingChoice,
): Candidate | undefined {
  const fields = weighFields(finding, situation);
  const harm = fields.reduce((sum, field) => sum + field.harms[choose(field)], 0) / fields.length;
  if (!Number.isFinite(harm) || fields.some(({ owners }) => owners.length === 0)) return undefined;
  const chosen = groupBy(fields, choose);
  const [left = [], shared = [], joined = [], forced = []] = CHOICES.map((choice) => chosen.get(choice));
  const body = bodyOf(situation);
  const joins = joined.flatMap(({ path, amendments }): Edit[] =>
    locate(body.type, body.value, path).flatMap((at) =>
      amendments.edits.map(({ location, value }) => ({ location: [...at, ...location], value })),
    ),
  );
  const forces = situation.shows !== 'result' && joined.length + forced.length > 0;
  const [only] = chosen.size === 1 ? chosen.keys() : [];
  return {
    code: only ?? (joined.length > 0 ? 'keep-both' : left.length > 0 && forces ? 'leave-and-force' : 'settle-each'),
    title: only ? titleOf(only, fields, forces) : titleOfMix(chosen, forces),
    why: [...chosen].map(([choice, some]) => REASONS[choice](some)).join(' '),
    harm,
    edits: [...removals(body, pathsIn(left)), ...copies(situation, situation.live, pathsIn(shared)), ...joins],
    change: forces ? { force: true } : undefined,
    keeps: pathsIn([...left, ...shared]),
    caveats: caveatsOf(chosen, situation),
  };
}

type Chosen = ReadonlyMap<SettlingChoice, readonly WeighedDispute[]>;

const ownersAmong = (fields: readonly Dispute[]): Entry[] => [...new Set(fields.flatMap(({ owners }) => owners))];

function caveatsOf(chosen: Chosen, situation: WriteSituation): Candidate['caveats'] {
  const [left = [], shared = [], joined = [], forced = []] = CHOICES.map((choice) => chosen.get(choice));
  const theirs = [...joined, ...shared.filter(({ isAmended }) => isAmended)].filter(({ lines }) => !lines);
  const additions = theirs.flatMap(({ amendments }) => amendments.edits.slice(0, 10));
  const show = ({ location, value }: Edit): string =>
    code(typeof location.at(-1) === 'string' ? `${location.at(-1)}: ${showValue(value)}` : showValue(value));
  const adopted = [...new Set(additions.map(show))];
  const strangers = ownersAmong(forced).filter(
    (owner) => standingOf(situation, owner).role === 'unknown' && !knownManager(owner),
  );
  const downgraded = forced.flatMap(({ downgrade }) => downgrade ?? []);
  const notApplied = [...left, ...shared].filter(
    ({ harmless, isAmended, yours }) => !harmless && !isAmended && !isBlank(yours),
  );
  return [
    notApplied.length > 0 &&
      `Your ${agree(notApplied, 'value', 'values')} for ${nameFields(pathsIn(notApplied))} ${agree(notApplied, 'is', 'are')} not applied.`,
    shared.length > 0 && `The conflict returns once you or ${nameOwners(ownersAmong(shared))} want another value.`,
    shared.length > 0 && isSecret(situation) && "A live Secret's value then stands in your manifest.",
    adopted.length > 0 &&
      `It keeps ${listOf(adopted, String, 4)}.${earlierVersion(situation) ? '' : ` Check that none of that is left from your own older manifest.`}`,
    downgraded.length > 0 && `An older version comes back: ${listOf(downgraded, describeDowngrade)}.`,
    warnOfReturn(situation, ownersAmong(forced)),
    strangers.length > 0 &&
      `If ${nameOwners(strangers)} is a program that looks after ${named(forced)}, it will write again.`,
  ];
}

function describeDowngrade({ path, from, to }: Change): string {
  return `${nameField(path)} goes from ${quoteValue(from)} to ${quoteValue(to)}`;
}

function titleOf(choice: SettlingChoice, fields: readonly WeighedDispute[], forces: boolean): string {
  if (choice === 'force') return 'Force';
  if (choice === 'leave') return `Leave ${agree(fields, 'it to its owner', 'them to their owners')}`;
  if (choice === 'keep-both') return `Add their items to yours${forces ? ', and force' : ''}`;
  if (fields.every(({ harmless }) => harmless)) return `Write ${itOrThem(fields)} as stored`;
  if (fields.every(({ harmless, isAmended }) => harmless || isAmended)) return 'Add their items to yours';
  return `Share ${agree(fields, 'it: write the live value', 'them: write the live values')}`;
}

function titleOfMix(chosen: Chosen, forces: boolean): string {
  const say = (choice: SettlingChoice, verb: string): string[] => {
    const fields = chosen.get(choice);
    return fields ? [`${verb} ${named(fields)}`] : [];
  };
  const parts = [
    ...say('leave', 'leave'),
    ...say('share', 'write the live'),
    ...say('keep-both', 'add their items to'),
  ];
  return capitalise([...parts, ...(forces ? [chosen.has('force') ? 'force the rest' : 'and force'] : [])].join(', '));
}

/** Why a choice is the best for some fields. */
const REASONS: Record<SettlingChoice, (fields: readonly WeighedDispute[]) => string> = {
  leave: (fields) => {
    const [tended, others] = [
      fields.filter(({ reconciles }) => reconciles),
      fields.filter(({ reconciles }) => !reconciles),
    ];
    return sentences(
      tended[0] &&
        `${owning(tended)} ${agree(ownersAmong(tended), 'looks', 'look')} after ${named(tended)}, and would undo a forced value.`,
      others[0] && `It keeps the live ${named(others)}, which forcing would harm.`,
    );
  },
  share: (fields) =>
    fields.every(({ harmless, isAmended }) => harmless || isAmended)
      ? `All that you wrote in ${named(fields)} is live already, so nothing is lost, here or on a fresh install.`
      : `Forcing ${named(fields)} would take away what ${owning(fields)} has put there.`,
  'keep-both': (fields) => `It applies your ${named(fields)} without losing what ${owning(fields)} added.`,
  force: (fields) => {
    if (fields.every(({ harmless }) => harmless))
      return `Forcing ${named(fields)} changes nothing: the values mean the same.`;
    const role = fields.every((field) => field.role === fields[0]?.role) && fields[0]?.role;
    if (role === 'person')
      return `${named(fields)} ${agree(fields, 'was', 'were')} edited by hand, and the manifest is meant to replace that.`;
    if (role === 'predecessor') return `${owning(fields)} is only how this object was written before.`;
    return `It is the least harmful way to get your ${named(fields)} applied.`;
  },
};

function named(fields: readonly WeighedDispute[]): string {
  return nameFieldsBriefly(pathsIn(fields));
}

function owning(fields: readonly WeighedDispute[]): string {
  return nameOwners(ownersAmong(fields));
}
