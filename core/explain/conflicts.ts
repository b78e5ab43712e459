import { type Owner, ownerId, secondsOf } from '../cluster/managed-fields.ts';
import { isField, isIndex } from '../fieldpath/path.ts';
import { conflictPath } from '../server/conflict-message.ts';
import { getIn } from '../value/nested.ts';
import type { Value } from '../value/value.ts';
import { type Change, changesFrom } from './facts/changes.ts';
import { type Dispute, disputeAt } from './facts/disputes.ts';
import { aboutManager } from './facts/known-managers.ts';
import { typeAt, valueIn } from './facts/ownership.ts';
import { type PlacedConflict, perSituation, type Situation } from './facts/situation.ts';
import { shortElement, showValue } from './name-fields.ts';
import { warnOfReturn } from './name-owners.ts';
import { code, count, listOf, sentences, shorten } from './phrases.ts';
import type { ConflictReport, Topic } from './report.ts';

export function conflictTopic(owner: Owner): Topic {
  return `conflict:${ownerId(owner)}`;
}

const MOST_PARTS = 20;

export function describeConflict(situation: Situation, { owner, path, at }: PlacedConflict): ConflictReport {
  const dispute = disputeAt(situation, at);
  const [lost = [], gained = []] = dispute.lines
    ? [dispute.lines.lost, dispute.lines.gained].map((lines) =>
        lines.slice(0, MOST_PARTS).map((line) => shorten(line, 160)),
      )
    : (['from', 'to'] as const).map((end) => partsThatDiffer(dispute, end));
  return {
    path: conflictPath(path),
    ...contrast(situation, dispute),
    ...(lost.length > 0 && { lost }),
    ...(gained.length > 0 && { gained }),
    story: sentences(
      tellOwner(situation, owner),
      at !== path && `It wrote in ${owner.apiVersion}, where this field goes by the name shown.`,
      warnOfReturn(situation, [owner]),
    ),
    topic: conflictTopic(owner),
  };
}

/** The items and keys inside a list or map that one side has, and the other has not or has otherwise. */
function partsThatDiffer({ path, differences, live }: Dispute, end: 'from' | 'to'): string[] {
  const parts = live.length > 1 ? [] : differences.filter((change) => change.path.length > path.length);
  const isItem = (change: Change): boolean => change.path.length === path.length + 1 && !isField(change.path.at(-1));
  return parts
    .filter((change) => change[end] !== undefined)
    .slice(0, MOST_PARTS)
    .map((change) => (isItem(change) ? showValue(change[end]) : showPart(change, change[end])));
}

function showPart({ path }: Change, value: Value | undefined): string {
  const parts = path.slice(path.findLastIndex(isField)).filter((element) => !isIndex(element));
  return `${parts.map(shortElement).join('').slice(1)}: ${showValue(value)}`;
}

/** Both values on one line each. Where either would be cut, they are shown from where they differ. */
function contrast(
  { manifest, trace, step, type }: Situation,
  dispute: Dispute,
): Pick<ConflictReport, 'live' | 'yours'> {
  const { path, live: copies, lines } = dispute;
  const written = step?.subresource === 'scale' ? getIn(trace?.body, ['spec', 'replicas']) : valueIn(manifest, path);
  const [live, yours] = [showValue(copies[0]), showValue(written)];
  if (copies.length > 1) return { live: `${copies.length} copies: ${listOf(copies, showValue, 2)}`, yours };
  if (lines && lines.lost.length + lines.gained.length > 0) {
    const size = (text: Value | undefined): string => count(String(text).trimEnd().split('\n').length, 'line');
    return {
      live: `${size(copies[0])}, ${lines.lost.length} not in yours`,
      yours: `${size(written)}, ${lines.gained.length} new`,
    };
  }
  const [first] = changesFrom(typeAt(type, path), copies[0], written, path);
  if (!first || (live !== yours && !`${live}${yours}`.includes('…'))) return { live, yours };
  if (first.kind === 'reordered') return { live, yours: 'the same items in another order' };
  const [from, to] = fromFirstDifference(first);
  return first.path.length > path.length
    ? { live: `… ${showPart(first, from)}`, yours: `… ${showPart(first, to)}` }
    : { live: showValue(from), yours: showValue(to) + (showValue(from) === showValue(to) ? ', but another' : '') };
}

/** Two long texts without the words that they both start with. */
function fromFirstDifference({ from, to }: Change): [Value | undefined, Value | undefined] {
  if (typeof from !== 'string' || typeof to !== 'string') return [from, to];
  let common = 0;
  while (common < from.length && from[common] === to[common]) common++;
  const start = from.lastIndexOf(' ', common - 1);
  return start > 20 ? [`…${from.slice(start)}`, `…${to.slice(start)}`] : [from, to];
}

const latestWrite = perSituation(({ live }) => Math.max(0, ...live.entries.map(secondsOf)));

/** How and when an owner wrote: "Set through /scale by `keda`. It last wrote on 2026-01-02 at 09:30 UTC." */
export function tellOwner(situation: Situation, owner: Owner): string {
  const through = owner.subresource ? ` through /${owner.subresource}` : '';
  const about = aboutManager(owner);
  const who = `${owner.operation === 'Apply' ? 'Applied' : 'Set'}${through} by ${code(owner.manager)}${about ? ` (${about})` : ''}.`;
  // An entry has one time for all its fields: that of its manager's last change.
  return owner.time
    ? `${who} It last wrote on ${owner.time.replace(/T(\d\d:\d\d).*Z$/, ' at $1 UTC')}${secondsOf(owner) === latestWrite(situation) ? ', and nobody has since' : ''}.`
    : who;
}
