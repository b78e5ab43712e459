import { sameAmount } from '../../cluster/builtin/quantity.ts';
import type { Entry } from '../../cluster/managed-fields.ts';
import type { Path } from '../../fieldpath/path.ts';
import { groupBy } from '../../value/group-by.ts';
import { toGoJson } from '../../value/json.ts';
import type { Value } from '../../value/value.ts';
import { type Change, changesFrom, isVoid } from './changes.ts';
import { earlierVersion } from './last-manifest.ts';
import { copiesIn, typeAt, valueIn } from './ownership.ts';
import { nameAt, pathKey } from './paths.ts';
import { otherOwners, perSituation, type Situation } from './situation.ts';
import { entryOf } from './standing.ts';

/** A field in conflict, with all of its owners, and how the two values differ. */
export interface Dispute {
  path: Path;
  owners: readonly Entry[];
  /** One value, or the copies of a duplicate. */
  live: readonly Value[];
  /** What forcing would store. */
  yours: Value | undefined;
  /** What your last manifest had, if that is known. */
  earlier: Value | undefined;
  /** From the live value to yours, without mere spellings and empty values. */
  differences: readonly Change[];
  /** The removals among those, except of what you took out of your own manifest. */
  losses: readonly Change[];
  /** Forcing changes nothing that means anything. */
  harmless: boolean;
  /** The live value has other spellings or empty values, so its owner may only have written it back. */
  isRewritten: boolean;
  /** Of a text with several lines: those that only the live value has, those of them that you never wrote, and your new ones. */
  lines?: Record<'lost' | 'theirs' | 'gained', readonly string[]>;
}

/** By `pathKey`. They refuse the step, or it overrides them. */
export const disputesIn = perSituation((situation): ReadonlyMap<string, Dispute> => {
  const disputes = new Map<string, Dispute>();
  for (const [key, group] of groupBy(situation.conflicts, ({ at }) => pathKey(at))) {
    const owners = group.map(({ owner }) => entryOf(situation, owner));
    disputes.set(key, compareAt(situation, group[0].at, owners));
  }
  return disputes;
});

export function isDisputed(situation: Situation, path: Path): boolean {
  return disputesIn(situation).has(pathKey(path));
}

/** Also for a field that a write overrides without a conflict, as a client-side one does. */
export function disputeAt(situation: Situation, path: Path): Dispute {
  return disputesIn(situation).get(pathKey(path)) ?? compareAt(situation, path, otherOwners(situation, path));
}

function compareAt(situation: Situation, path: Path, owners: readonly Entry[]): Dispute {
  const { type, merged, manifest } = situation;
  const live = copiesIn(situation.live, path);
  const yours = valueIn(merged.value === undefined ? manifest : merged, path);
  const all = changesFrom(typeAt(type, path), live[0], yours, path);
  const differences = all.filter((change) => !isVoid(change) && !isRespelling(change));
  const isRewritten = differences.length < all.length;
  const harmless = live.length < 2 && differences.length === 0;
  const last = earlierVersion(situation);
  const earlier = last && valueIn(last, path);
  const isRemoval = ({ kind }: Change): boolean => kind === 'removed';
  // Positions shift between versions of a list, so a part is known by its name and value.
  const idOf = ({ path, from = null }: Change): string => nameAt(path, -1) + toGoJson(from);
  const takenOut = new Set(changesFrom(typeAt(type, path), earlier, yours).filter(isRemoval).map(idOf));
  const losses = differences.filter((change) => isRemoval(change) && !takenOut.has(idOf(change)));
  const lines = compareLines(live[0], yours, earlier);
  return { path, owners, live, yours, earlier, differences, losses, harmless, isRewritten, lines };
}

/** `2000m` and `2` are one amount. Plain numbers are left out, since `1.10` and `1.1` may be two versions. */
export function isRespelling({ from, to }: Change): boolean {
  return sameAmount(from, to) && (typeof from !== typeof to || /[a-z]/i.test(`${from}${to}`));
}

function compareLines(live: Value | undefined, yours: Value | undefined, earlier: Value | undefined): Dispute['lines'] {
  if (typeof live !== 'string' || typeof yours !== 'string' || live === yours) return undefined;
  const [held, written] = [linesOf(live), linesOf(yours)];
  if (held.length < 2 && written.length < 2) return undefined;
  const lost = linesNotIn(held, written);
  return { lost, theirs: linesNotIn(lost, linesOf(earlier)), gained: linesNotIn(written, held) };
}

function linesOf(text: Value | undefined): string[] {
  return typeof text === 'string' ? text.split('\n').filter((line) => line.trim()) : [];
}

function linesNotIn(lines: readonly string[], others: readonly string[]): string[] {
  const known = new Set([...others, '[]', '{}']);
  return lines.filter((line) => !known.has(line));
}
