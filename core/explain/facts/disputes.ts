import { sameAmount } from '../../cluster/builtin/quantity.ts';
import type { Entry } from '../../cluster/managed-fields.ts';
import type { Path } from '../../fieldpath/path.ts';
import { equal } from '../../value/compare.ts';
import { groupBy } from '../../value/group-by.ts';
import type { Value } from '../../value/value.ts';
import { type Change, changesFrom, isVoid } from './changes.ts';
import { copiesIn, pathKey, typeAt, valueIn } from './ownership.ts';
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
  /** From the live value to yours, without mere spellings and empty values. */
  differences: readonly Change[];
  /** Forcing changes nothing that means anything. */
  harmless: boolean;
  /** The live value has other spellings or empty values, so its owner may only have written it back. */
  isRewritten: boolean;
  /** Of a text with several lines: those that only the live value has, and those that only yours has. */
  lines?: { lost: readonly string[]; gained: readonly string[] };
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
  return { path, owners, live, yours, differences, harmless, isRewritten, lines: compareLines(live[0], yours) };
}

/** `2000m` and `2` are one amount. Plain numbers are left out, since `1.10` and `1.1` may be two versions. */
export function isRespelling({ from, to }: Change): boolean {
  return sameAmount(from, to) && (typeof from !== typeof to || /[a-z]/i.test(`${from}${to}`));
}

function compareLines(live: Value | undefined, yours: Value | undefined): Dispute['lines'] {
  if (typeof live !== 'string' || typeof yours !== 'string' || equal(live, yours)) return undefined;
  const [theirs = [], ours = []] = [live, yours].map((text) => text.split('\n').filter((line) => line.trim()));
  const only = (lines: string[], others: Set<string>): string[] =>
    lines.filter((line) => !others.has(line) && !/^(\[\]|\{\})$/.test(line));
  return theirs.length > 1 || ours.length > 1
    ? { lost: only(theirs, new Set(ours)), gained: only(ours, new Set(theirs)) }
    : undefined;
}
