import { type Owner, ownerId, secondsOf } from '../cluster/managed-fields.ts';
import { conflictPath } from '../server/conflict-message.ts';
import { getIn } from '../value/nested.ts';
import { aboutManager } from './facts/known-managers.ts';
import { copiesIn, valueIn } from './facts/ownership.ts';
import type { PlacedConflict, Situation } from './facts/situation.ts';
import { code, count, listOf, sentences, showValue } from './phrases.ts';
import type { ConflictView, Topic } from './report.ts';

/** The conflicts that refuse the step, as opposed to those that it overrides. */
export function refusingConflicts({ trace, conflicts }: Situation): readonly PlacedConflict[] {
  return trace?.result.outcome === 'conflict' ? conflicts : [];
}

export function conflictTopic(owner: Owner): Topic {
  return `conflict:${ownerId(owner)}`;
}

export function describeConflict(
  situation: Situation,
  { owner, path, at }: PlacedConflict,
): Omit<ConflictView, 'field' | 'owner'> {
  const { live, manifest, trace, step } = situation;
  const copies = copiesIn(live, at);
  const yours = step?.subresource === 'scale' ? getIn(trace?.body, ['spec', 'replicas']) : valueIn(manifest, at);
  return {
    path: conflictPath(path),
    live: copies.length > 1 ? `${copies.length} copies: ${listOf(copies, showValue, 2)}` : showValue(copies[0]),
    yours: showValue(yours),
    story: sentences(
      tellOwner(situation, owner),
      at !== path && `It wrote in ${owner.apiVersion}, where this field goes by the name shown.`,
    ),
    topic: conflictTopic(owner),
  };
}

/** How and when an owner wrote: "Set through /scale by `kube-controller-manager`, 2 min before the last write." */
export function tellOwner({ live }: Situation, owner: Owner): string {
  const through = owner.subresource ? ` through /${owner.subresource}` : '';
  const about = aboutManager(owner);
  const who = `${owner.operation === 'Apply' ? 'Applied' : 'Set'}${through} by ${code(owner.manager)}${about ? ` (${about})` : ''}`;
  if (!owner.time) return `${who}.`;
  // An entry has one time for all its fields: that of its manager's last change.
  const age = Math.max(...live.entries.map(secondsOf)) - secondsOf(owner);
  return `${who}, last active ${age > 0 ? `${duration(age)} before` : 'at'} the object's latest write.`;
}

function duration(seconds: number): string {
  if (seconds < 120) return `${seconds} s`;
  if (seconds < 7200) return `${Math.round(seconds / 60)} min`;
  return seconds < 172_800 ? `${Math.round(seconds / 3600)} h` : count(Math.round(seconds / 86_400), 'day');
}
