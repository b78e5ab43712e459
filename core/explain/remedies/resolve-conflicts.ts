import type { Path } from '../../fieldpath/path.ts';
import { locate } from '../../merge/locate.ts';
import type { Edit } from '../../text/edit-value.ts';
import { groupBy } from '../../value/group-by.ts';
import { scalingIn } from '../effects.ts';
import { isBlank } from '../facts/changes.ts';
import { type Dispute, disputeAt } from '../facts/disputes.ts';
import { knownManager } from '../facts/known-managers.ts';
import { startsWith } from '../facts/ownership.ts';
import { standingOf } from '../facts/standing.ts';
import { nameField, nameFields, nameFieldsBriefly, quoteValue } from '../name-fields.ts';
import { nameOwners, warnOfReturn } from '../name-owners.ts';
import { agree, capitalise, listOf } from '../phrases.ts';
import { type Amendments, amendmentsIn, asStructure } from './amendments.ts';
import { bodyOf, type Candidate, copies, removals, type SolvableFinding, type WriteSituation } from './candidate.ts';

// The four ways to settle a field that another manager has, and which of them does the least harm to each field.

/** In the order in which they win a tie. */
const CHOICES = ['leave', 'share', 'keep-both', 'force'] as const;
type Choice = (typeof CHOICES)[number];

interface Weighed extends Dispute {
  amendments: Amendments;
  /** The harm of each choice that is open, as far as it shows before the choice is tried. */
  harms: Partial<Record<Choice, number>>;
  /** The live value is yours with more added, so writing it loses nothing of yours. */
  isAmended: boolean;
  isDowngrade: boolean;
  reconciles: boolean;
}

/** The unit of harm is one value that is overwritten as the manifest asks. */
const HARM = {
  notOnFreshInstall: 0.5,
  editedManifest: 1,
  twoDeployers: 2,
  yoursNotApplied: 4,
  secretInManifest: 4,
  scaledDown: 4,
  lost: 6,
  putBack: 6,
};

function weigh(situation: WriteSituation, dispute: Dispute): Weighed {
  const { path, owners, live, yours, harmless, differences, lines } = dispute;
  const standings = owners.map((owner) => standingOf(situation, owner));
  const is = (role: string): boolean => standings.some((standing) => standing.role === role);
  const [isTended, isOwnPast] = [is('controller'), standings.every(({ role }) => role === 'predecessor')];
  const reconciles = standings.some((standing) => standing.reconciles);
  const amendments = amendmentsIn(situation, dispute);
  // What another manifest has more is its own version of the value, and no amendment of yours.
  const amends = !isOwnPast && !is('deployer') && amendments.edits.length > 0 && !amendments.unsure;
  const isAmended = amends && (lines ? lines.gained.length === 0 : differences.every(({ kind }) => kind === 'removed'));
  const [isWhole, isPlaceholder] = [typeof asStructure(yours) === 'object' || !!lines, isBlank(asStructure(live[0]))];
  const isDowngrade = differences.some(({ from, to }) => isOlder(to, from));
  // A controller that rewrites an image's registry, say, does the same for the next version.
  const isUpgrade = differences.some(({ from, to }) => isOlder(from, to));
  const scaling = scalingIn(situation);
  const scalesDown = !!scaling && startsWith(scaling.path, path) && Number(scaling.to) < Number(scaling.from);
  const loses = !isOwnPast && (amendments.edits.length > 0 || amendments.unsure || !!lines?.lost.length);

  const overwrite =
    1 +
    (isTended && !isPlaceholder && !isUpgrade && !dispute.isRewritten
      ? HARM.putBack
      : reconciles
        ? HARM.twoDeployers
        : 0) +
    (loses ? (is('deployer') ? HARM.yoursNotApplied : HARM.lost) : 0) +
    (isDowngrade && !isOwnPast ? (is('deployer') ? HARM.lost : 2) : 0) +
    (scalesDown && !isOwnPast ? HARM.scaledDown : 0);
  const givesUpNothing = harmless || isAmended;
  const isTheirsToFill =
    !isPlaceholder &&
    !isOwnPast &&
    (isBlank(yours) || (isTended && !isWhole && !isUpgrade) || (yours === 0 && is('unknown')));
  const harms = {
    force: harmless ? (reconciles ? HARM.twoDeployers : 0) : overwrite,
    // Writing down a controller's value of today only puts the conflict off.
    share:
      live.length > 1
        ? undefined
        : givesUpNothing
          ? HARM.editedManifest
          : HARM.yoursNotApplied + Number(isTended) + (isSecret(situation) ? HARM.secretInManifest : 0),
    leave: isTheirsToFill
      ? HARM.editedManifest
      : HARM.yoursNotApplied + (isWhole ? HARM.lost : scalesDown ? 0 : HARM.notOnFreshInstall),
    'keep-both': amends && !isAmended ? 2 * HARM.editedManifest : undefined,
  };
  return { ...dispute, amendments, harms, isAmended, isDowngrade, reconciles };
}

function isSecret({ resource }: WriteSituation): boolean {
  return resource?.kind === 'Secret' && resource.origin === 'built-in';
}

const VERSION = /^(.*?)(\d+(?:\.\d+){1,2})([-+@][^.]*)?$/;

/** Whether two texts are the same thing in two versions, such as two tags of an image, and the first is the older. */
function isOlder(left: unknown, right: unknown): boolean {
  const [one, other] = [left, right].map((text) => typeof text === 'string' && text.length < 300 && VERSION.exec(text));
  const nameOf = (match: RegExpExecArray): string | undefined => match[1]?.split('/').at(-1);
  const isVersioned = one && other && nameOf(one) === nameOf(other) && /(^|[^\w.])v?$/.test(one[1] ?? '');
  return !!isVersioned && (one[2] ?? '').localeCompare(other[2] ?? '', 'en', { numeric: true }) < 0;
}

const weighed = new WeakMap<SolvableFinding, Weighed[]>();

function fieldsOf(finding: SolvableFinding, situation: WriteSituation): Weighed[] {
  const fields = weighed.get(finding) ?? finding.paths.map((path) => weigh(situation, disputeAt(situation, path)));
  weighed.set(finding, fields);
  return fields;
}

function leastHarmful({ harms }: Weighed): Choice {
  return CHOICES.reduce((best, choice) => ((harms[choice] ?? Infinity) < (harms[best] ?? Infinity) ? choice : best));
}

/** Settles each field in the way that does it the least harm. No other way of settling them weighs less. */
export function settleEach(finding: SolvableFinding, situation: WriteSituation): Candidate[] {
  const [own] = settle(finding, situation, leastHarmful);
  // Force is for the whole apply, so the other conflicts are then settled too.
  const [whole] = own?.change?.force && finding.whole ? settleEach(finding.whole, situation) : [];
  return own ? [{ ...(whole ?? own), harm: own.harm }] : [];
}

export function leave(finding: SolvableFinding, situation: WriteSituation): Candidate[] {
  return settle(finding, situation, () => 'leave');
}

export function share(finding: SolvableFinding, situation: WriteSituation): Candidate[] {
  return settle(finding, situation, () => 'share');
}

export function force(finding: SolvableFinding, situation: WriteSituation): Candidate[] {
  return settle(finding, situation, () => 'force');
}

export function keepBoth(finding: SolvableFinding, situation: WriteSituation): Candidate[] {
  const canKeepBoth = ({ harms }: Weighed): boolean => harms['keep-both'] !== undefined;
  const choose = (field: Weighed): Choice => (canKeepBoth(field) ? 'keep-both' : field.isAmended ? 'share' : 'force');
  return fieldsOf(finding, situation).some(canKeepBoth) ? settle(finding, situation, choose) : [];
}

function settle(finding: SolvableFinding, situation: WriteSituation, choose: (field: Weighed) => Choice): Candidate[] {
  const fields = fieldsOf(finding, situation);
  const harm = fields.reduce((sum, field) => sum + (field.harms[choose(field)] ?? Infinity), 0) / fields.length;
  if (!Number.isFinite(harm)) return [];
  const chosen = groupBy(fields, choose);
  const [left = [], shared = [], joined = [], forced = []] = CHOICES.map((choice) => chosen.get(choice));
  const pathsOf = (some: readonly Weighed[]): Path[] => some.map(({ path }) => path);
  const ownersOf = (some: readonly Weighed[]): Dispute['owners'] => some.flatMap(({ owners }) => owners);
  const body = bodyOf(situation);
  const joins = joined.flatMap(({ path, amendments }): Edit[] =>
    locate(body.type, body.value, path).flatMap((at) =>
      amendments.edits.map(({ location, value }) => ({ location: [...at, ...location], value })),
    ),
  );
  const forces = situation.shows !== 'result' && joined.length + forced.length > 0;
  const [only] = chosen.size === 1 ? chosen.keys() : [];
  const strangers = ownersOf(forced).filter(
    (owner) => standingOf(situation, owner).role === 'unknown' && !knownManager(owner),
  );
  const downgraded = forced.filter(({ isDowngrade }) => isDowngrade);
  const notApplied = [...left, ...shared].filter(
    ({ harmless, isAmended, yours }) => !harmless && !isAmended && !isBlank(yours),
  );
  return [
    {
      code: only ?? (joined.length > 0 ? 'keep-both' : left.length > 0 && forces ? 'leave-and-force' : 'settle-each'),
      title: only ? titleOf(only, fields, forces) : titleOfMix(chosen, forces),
      why: [...chosen].map(([choice, some]) => REASONS[choice](some, situation)).join(' '),
      harm,
      edits: [...removals(body, pathsOf(left)), ...copies(situation, situation.live, pathsOf(shared)), ...joins],
      change: forces ? { force: true } : undefined,
      keeps: pathsOf([...left, ...shared]),
      caveats: [
        notApplied.length > 0 &&
          `Your ${agree(notApplied, 'value', 'values')} for ${nameFields(pathsOf(notApplied))} ${agree(notApplied, 'is', 'are')} not applied.`,
        shared.length > 0 && `The conflict returns once you or ${nameOwners(ownersOf(shared))} want another value.`,
        shared.length > 0 && isSecret(situation) && "A live Secret's value then stands in your manifest.",
        downgraded.length > 0 && `An older version comes back: ${listOf(downgraded, describeDowngrade)}.`,
        warnOfReturn(situation, ownersOf(forced)),
        strangers.length > 0 &&
          `If ${nameOwners(strangers)} is a program that looks after ${named(forced)}, it will write again.`,
      ],
    },
  ];
}

function describeDowngrade({ differences }: Weighed): string {
  const change = differences.find(({ from, to }) => isOlder(to, from));
  return `${nameField(change?.path ?? [])} goes from ${quoteValue(change?.from)} to ${quoteValue(change?.to)}`;
}

function titleOf(choice: Choice, fields: readonly Weighed[], forces: boolean): string {
  if (choice === 'force') return 'Force';
  if (choice === 'leave') return `Leave ${agree(fields, 'it to its owner', 'them to their owners')}`;
  if (choice === 'keep-both') return `Add their items to yours${forces ? ', and force' : ''}`;
  if (fields.every(({ harmless }) => harmless)) return `Write ${agree(fields, 'it', 'them')} as stored`;
  if (fields.every(({ harmless, isAmended }) => harmless || isAmended)) return 'Add their items to yours';
  return `Share ${agree(fields, 'it: write the live value', 'them: write the live values')}`;
}

function titleOfMix(chosen: ReadonlyMap<Choice, readonly Weighed[]>, forces: boolean): string {
  const say = (choice: Choice, verb: string): string[] => {
    const paths = chosen.get(choice)?.map(({ path }) => path);
    return paths ? [`${verb} ${nameFieldsBriefly(paths)}`] : [];
  };
  const parts = [
    ...say('leave', 'leave'),
    ...say('share', 'write the live'),
    ...say('keep-both', 'add their items to'),
  ];
  return capitalise([...parts, ...(forces ? [chosen.has('force') ? 'force the rest' : 'and force'] : [])].join(', '));
}

/** Why a choice is the best for some fields. */
const REASONS: Record<Choice, (fields: readonly Weighed[], situation: WriteSituation) => string> = {
  leave: (fields) =>
    fields.some(({ reconciles }) => reconciles)
      ? `${owning(fields)} ${agree(
          [...new Set(fields.flatMap(({ owners }) => owners))],
          'looks',
          'look',
        )} after ${named(fields)}, and would undo a forced value.`
      : `It keeps the live ${named(fields)}, which forcing would harm.`,
  share: (fields) =>
    fields.every(({ harmless, isAmended }) => harmless || isAmended)
      ? `All that you wrote in ${named(fields)} is live already, so nothing is lost, here or on a fresh install.`
      : `Forcing ${named(fields)} would take away what ${owning(fields)} has put there.`,
  'keep-both': (fields) => `It applies your ${named(fields)} without losing what ${owning(fields)} added.`,
  force: (fields, situation) => {
    if (fields.every(({ harmless }) => harmless))
      return `Forcing ${named(fields)} changes nothing: the values mean the same.`;
    const roles = new Set(fields.flatMap(({ owners }) => owners.map((owner) => standingOf(situation, owner).role)));
    const [role] = roles.size === 1 ? roles : [];
    if (role === 'person')
      return `${named(fields)} ${agree(fields, 'was', 'were')} edited by hand, and the manifest is meant to replace that.`;
    if (role === 'predecessor') return `${owning(fields)} is only how this object was written before.`;
    return `It is the least harmful way to get your ${named(fields)} applied.`;
  },
};

function named(fields: readonly Weighed[]): string {
  return nameFieldsBriefly(fields.map(({ path }) => path));
}

function owning(fields: readonly Weighed[]): string {
  return nameOwners(fields.flatMap(({ owners }) => owners));
}
