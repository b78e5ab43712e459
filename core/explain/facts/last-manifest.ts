import { OPS } from '../../clients/ops.ts';
import type { Entry } from '../../cluster/managed-fields.ts';
import { difference, type FieldSet, intersection, nodeAt } from '../../fieldpath/field-set.ts';
import type { Path } from '../../fieldpath/path.ts';
import { fieldPath } from '../../fieldpath/path.ts';
import { LAST_APPLIED } from '../../server/last-applied.ts';
import { valueIfReadable } from '../../text/read-value.ts';
import { stringIn } from '../../value/nested.ts';
import { knownManager } from './known-managers.ts';
import { leavesOf, ownersOf, partsOf, type TypedValue, valueIn } from './ownership.ts';
import { isTracked, isWriter, perSituation, type Situation, trackedFields } from './situation.ts';
import { standingOf } from './standing.ts';

// What the writer sent before, and how this manifest differs from that.

/** The parts of a set that the manifest does not set. */
export function leftOut({ manifest, claimed }: Situation, fields: FieldSet): Path[] {
  if (manifest.value === undefined || !fields) return [];
  return partsOf(difference(fields, claimed())).filter((path) => !nodeAt(claimed(), path));
}

/** What the writer's last manifest had, as far as that is known, and this one lacks. */
export const droppedFrom = perSituation((situation): Path[] => {
  const { step, prior, live, resource } = situation;
  if (!step || OPS[step.op].body !== 'manifest' || live.value === undefined) return [];
  // A client-side tool that sends nothing has dropped nothing.
  if (situation.trace?.writes.length === 0) return [];
  const last = situation.applies ? undefined : lastManifest(situation);
  const fields = last ? trackedFields(resource, last) : prior;
  return leftOut(situation, fields).filter((path) => isTracked(resource, path));
});

/** The step's `previous`, or else what the last-applied annotation holds, unless that is another's manifest. */
const lastManifest = perSituation((situation): TypedValue | undefined => {
  const { step, live, type, applies } = situation;
  // A client-side apply goes by the annotation, whoever wrote it.
  const isCompared = step && !applies && !OPS[step.op].readsPrevious;
  const isYours = ownersOf(live, fieldPath(...LAST_APPLIED)).every(
    (owner) => isOwn(situation, owner) || knownManager(owner)?.role === 'record',
  );
  const value = valueIfReadable(
    step?.previous ?? (isCompared || isYours ? stringIn(live.value, ...LAST_APPLIED) : undefined),
  );
  return value ? { type, value } : undefined;
});

function isOwn(situation: Situation, owner: Entry): boolean {
  return isWriter(situation, owner) || standingOf(situation, owner).role === 'predecessor';
}

/** The last manifest, unless this one lacks half of it, and so is more likely a part than its next version. */
export const earlierVersion = perSituation((situation): TypedValue | undefined => {
  const { step, resource } = situation;
  const last = step && OPS[step.op].body === 'manifest' ? lastManifest(situation) : undefined;
  const fields = last && trackedFields(resource, last);
  return 2 * leavesOf(intersection(fields, situation.claimed())).length > leavesOf(fields).length ? last : undefined;
});

/** Whether a live field is only what an earlier version of this manifest set, so that changing it takes nobody's work. */
export function isOwnPast(situation: Situation, path: Path): boolean {
  const isYours = ownersOf(situation.live, path).every((owner) => isOwn(situation, owner));
  const earlier = isYours ? earlierVersion(situation) : undefined;
  return earlier !== undefined && valueIn(earlier, path) !== undefined;
}
