import { scalesDown, scalingIn } from '../effects.ts';
import { type Change, isBlank } from '../facts/changes.ts';
import { type Dispute, disputesIn } from '../facts/disputes.ts';
import { startsWith } from '../facts/paths.ts';
import { isSecret, perSituation, type Situation } from '../facts/situation.ts';
import { type Standing, standingOf } from '../facts/standing.ts';
import { type Amendments, amendmentsIn, asStructure } from './amendments.ts';

/** What counts against a remedy. The unit is one value that is overwritten, as the manifest asks. */
export const HARM = {
  notOnFreshInstall: 0.5,
  overwritten: 1,
  editedManifest: 1,
  conflictReturns: 1,
  twoDeployers: 2,
  olderThanHotfix: 2,
  changesMore: 2,
  detour: 2,
  disrupts: 3,
  yoursNotApplied: 4,
  secretInManifest: 4,
  scaledDown: 4,
  lost: 6,
  putBack: 6,
  outage: 6,
  deleted: 8,
  noFreshInstall: 8,
  stillRefused: 12,
  dataLost: 20,
};

/** The ways to settle a field that another manager has, in the order in which they win a tie. */
export const CHOICES = ['leave', 'share', 'keep-both', 'force'] as const;
export type SettlingChoice = (typeof CHOICES)[number];

interface DisputeFacts extends Dispute {
  /** What the field's owners are. Where they differ, the one that matters most. */
  role: Standing['role'];
  reconciles: boolean;
  amendments: Amendments;
  /** They have added something that changes with each rollout, and so has no place in a manifest. */
  isFleeting: boolean;
  /** The live value is yours with more added, so writing it loses nothing of yours. */
  isAmended: boolean;
  /** A difference in which yours is an older version of the same thing, such as an image's tag. */
  downgrade: Change | undefined;
  isUpgrade: boolean;
  scalesDown: boolean;
  /** A list, a map or a text of several lines. */
  isComposite: boolean;
}

export interface WeighedDispute extends DisputeFacts {
  /** The harm of each choice, as far as it shows before the choice is tried. It is infinite where one is not open. */
  harms: Record<SettlingChoice, number>;
}

const ROLES: readonly Standing['role'][] = ['controller', 'deployer', 'unknown', 'person', 'predecessor'];

/** Whether some field in conflict shows the manifest to be a later version of the one that is live. */
const isLaterVersion = perSituation((situation) =>
  [...disputesIn(situation).values()].some(({ differences }) => differences.some(({ from, to }) => isOlder(from, to))),
);

export function weigh(situation: Situation, dispute: Dispute): WeighedDispute {
  const { path, owners, yours, differences, losses, lines } = dispute;
  const standings = owners.map((owner) => standingOf(situation, owner));
  const role = ROLES.find((candidate) => standings.some((standing) => standing.role === candidate)) ?? 'predecessor';
  const amendments = amendmentsIn(dispute);
  // Extra items from another manifest are that manifest's version of the value, not additions to yours.
  const isTheirs = role !== 'predecessor' && role !== 'deployer' && amendments.edits.length > 0 && !amendments.unsure;
  const isFleeting = amendments.edits.some(({ location }) => /hash|checksum|revision/i.test(`${location.at(-1)}`));
  const amends = isTheirs && !isFleeting;
  const changesNothing = lines
    ? lines.gained.length === 0 && lines.theirs.length === lines.lost.length
    : losses.length === differences.length;
  const scaling = scalingIn(situation);
  const facts: DisputeFacts = {
    ...dispute,
    role,
    reconciles: standings.some(({ reconciles }) => reconciles),
    amendments,
    isFleeting,
    isAmended: amends && changesNothing,
    downgrade: differences.find(({ from, to }) => isOlder(to, from)),
    isUpgrade: differences.some(({ from, to }) => isOlder(from, to)),
    scalesDown: !!scaling && startsWith(scaling.path, path) && scalesDown(scaling),
    isComposite: typeof asStructure(yours) === 'object' || lines !== undefined,
  };
  const harms = {
    leave: harmOfLeaving(facts),
    share: harmOfSharing(facts, isSecret(situation)),
    'keep-both': amends && !changesNothing ? HARM.editedManifest + HARM.overwritten : Infinity,
    force: harmOfForcing(facts, isLaterVersion(situation)),
  };
  return { ...facts, harms };
}

/** Whether a controller has chosen the live value, and will insist on it. */
function isControllersChoice({ role, live, isUpgrade, isRewritten }: DisputeFacts): boolean {
  // A controller that only respells a value, or points an image at a mirror, will accept the next version too.
  return role === 'controller' && !isBlank(asStructure(live[0])) && !isUpgrade && !isRewritten;
}

function harmOfForcing(facts: DisputeFacts, supersedes: boolean): number {
  const { role, reconciles, harmless, amendments, losses, lines, downgrade, scalesDown } = facts;
  const fight = reconciles ? HARM.twoDeployers : 0;
  if (harmless) return fight;
  // An upgrade is meant to drop what the older manifest had.
  if (role === 'predecessor' || (role === 'deployer' && supersedes && !downgrade && !scalesDown))
    return HARM.overwritten + fight;
  // An item or a line that is only changed is overwritten, like any value.
  const shrinks = lines ? lines.lost.length > lines.gained.length && lines.theirs.length > 0 : losses.length > 0;
  const loses = amendments.edits.length > 0 || (shrinks && (amendments.unsure || lines !== undefined));
  // Between two manifests, losing theirs is no worse than losing yours. Going back a version is.
  const [loss, stepBack] = role === 'deployer' ? [HARM.yoursNotApplied, HARM.lost] : [HARM.lost, HARM.olderThanHotfix];
  return (
    HARM.overwritten +
    (isControllersChoice(facts) ? HARM.putBack : fight) +
    (loses ? loss : 0) +
    (downgrade ? stepBack : 0) +
    (scalesDown ? HARM.scaledDown : 0)
  );
}

function harmOfSharing({ live, harmless, isAmended, isFleeting, role }: DisputeFacts, inSecret: boolean): number {
  // An apply cannot list an item twice.
  if (live.length > 1) return Infinity;
  if (isFleeting) return HARM.yoursNotApplied + HARM.putBack + HARM.conflictReturns;
  if (harmless || isAmended) return HARM.editedManifest;
  return (
    HARM.yoursNotApplied + (role === 'controller' ? HARM.conflictReturns : 0) + (inSecret ? HARM.secretInManifest : 0)
  );
}

function harmOfLeaving(facts: DisputeFacts): number {
  const { role, yours, harmless, isComposite, scalesDown } = facts;
  const isPlaceholder = !harmless && role !== 'predecessor' && (isBlank(yours) || (yours === 0 && role === 'unknown'));
  if (isPlaceholder || (isControllersChoice(facts) && !isComposite)) return HARM.editedManifest;
  if (isComposite) return HARM.yoursNotApplied + HARM.lost;
  return HARM.yoursNotApplied + (scalesDown ? 0 : HARM.notOnFreshInstall);
}

/** A name, and then a version of two or three numbers. An IP address has four. */
const VERSIONED = /^(?:.*\/)?((?:[^/]*[^\w./])?v?)(\d+(?:\.\d+){1,2})(?:[-+@][^.]*)?$/;

/** Whether two texts are the same thing in two versions, and the first is the older. */
function isOlder(left: unknown, right: unknown): boolean {
  const [one, other] = [left, right].map(
    (text) => typeof text === 'string' && text.length < 300 && VERSIONED.exec(text),
  );
  if (!one || !other || one[1] !== other[1]) return false;
  const [older = [], newer = []] = [one, other].map((match) => (match[2] ?? '').split('.').map(Number));
  return (older.map((number, index) => number - (newer[index] ?? 0)).find(Boolean) ?? 0) < 0;
}
