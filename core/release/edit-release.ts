// The user's edits to a release. Each gives a new one, in which the other objects keep their identity.

import { isWrite, OPS } from '../clients/ops.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { equal } from '../value/compare.ts';
import type { Value } from '../value/value.ts';
import {
  type Choices,
  isSentWithRelease,
  type Release,
  type ReleaseObject,
  type ReleaseStep,
  type StepPlace,
  type TextPlace,
} from './release.ts';

/** The text behind a pane. Undefined where the pane shows a result, and not input. */
export function textAt<Text extends Value>(
  release: Release<Text>,
  { object, step, side }: TextPlace,
): Text | '' | undefined {
  const { live = '', steps = [] } = release.objects[object] ?? {};
  if (side === 'live') return step <= 1 ? live : undefined;
  const chosen = steps[step - 1];
  return steps.length === 0 ? '' : chosen && 'body' in chosen ? chosen.body : undefined;
}

/** Typing a manifest beside a live object that has no step gives it one. */
export function withText<Text extends Value>(
  release: Release<Text>,
  { object, step, side }: TextPlace,
  text: Text,
): Release<Text> {
  const { steps = [] } = release.objects[object] ?? {};
  const edited = textAt(release, { object, step, side }) ? afterEdit(release.objects[object]) : {};
  if (side === 'live') return withObject(release, object, { ...edited, live: text });
  const index = Math.max(step - 1, 0);
  const typed = { ...steps[index], body: text } as ReleaseStep<Text>;
  return withObject(release, object, { ...edited, steps: steps.toSpliced(index, 1, typed) });
}

/** After an edit, the prediction need not agree with the error. An error that shows a live copy to be missing still holds. */
export function afterEdit(object: ReleaseObject | undefined): Pick<ReleaseObject, 'changedSinceError'> {
  return object?.error && (object.live || !object.existed) ? { changedSinceError: true } : {};
}

export function withObject<Text extends Value>(
  release: Release<Text>,
  object: number,
  change: Partial<ReleaseObject<Text>>,
): Release<Text> {
  return {
    ...release,
    objects: release.objects.toSpliced(object, 1, { steps: [], ...release.objects[object], ...change }),
  };
}

export function withoutObject<Text extends Value>(release: Release<Text>, object: number): Release<Text> {
  return { ...release, objects: release.objects.toSpliced(object, 1) };
}

/** For adding, moving and deleting steps. */
export function withSteps<Text extends Value>(
  release: Release<Text>,
  object: number,
  steps: readonly ReleaseStep<Text>[],
): Release<Text> {
  return withObject(release, object, { steps, origins: release.objects[object]?.origins?.slice(0, 1) });
}

/** Changes how a step is sent: for the whole release if the step is sent with it, and otherwise for that step alone. */
export function withSender<Text extends Value>(
  release: Release<Text>,
  { object, step }: StepPlace,
  change: Choices,
): Release<Text> {
  const steps = release.objects[object]?.steps ?? [];
  const chosen = steps[step - 1];
  const withStep = (changed: ReleaseStep<Text>): Release<Text> =>
    withObject(release, object, { steps: steps.with(step - 1, changed) });
  if (chosen?.op !== undefined && isWrite(chosen)) {
    const { version = release.choices.version, namespace = release.choices.namespace, ...sender } = change;
    const changed = { ...chosen, ...sender, op: sender.op ?? chosen.op, manager: sender.manager ?? chosen.manager };
    const sent =
      Object.keys(sender).length > 0
        ? withStep(OPS[changed.op].force ? changed : { ...changed, force: undefined })
        : release;
    return { ...sent, choices: { ...release.choices, version, namespace } };
  }
  // A remedy may have forced this one object. The control that shows it must also be able to undo it.
  const isOverridden = isSentWithRelease(chosen) && 'force' in change && chosen.force !== undefined;
  const sent = isOverridden ? withStep({ ...chosen, force: undefined }) : release;
  return { ...sent, choices: { ...release.choices, ...change } };
}

/**
 * Takes a remedy, which is a changed copy of the object's planned scenario. A step that is still sent as the release is
 * goes on following it, and keeps only what the remedy changed.
 */
export function withScenario<Text extends Value>(
  release: Release<Text>,
  object: number,
  planned: Scenario,
  remedy: Scenario,
): Release<Text> {
  const own = release.objects[object]?.steps ?? [];
  const followed = own.findLastIndex(isSentWithRelease);
  const { body: _, ...filled } = (planned.steps[followed] ?? {}) as Record<string, unknown>;
  const stated = (own[followed] ?? {}) as Record<string, unknown>;
  const same = (left: unknown, right: unknown): boolean => equal(left as Value, right as Value);
  // Without its live copy, an object no longer shows which tool sends it.
  const losesEvidence = planned.live !== undefined && remedy.live === undefined;
  const steps = remedy.steps.map((step) => {
    if (losesEvidence || !('body' in step) || step.op !== filled.op || step.manager !== filled.manager) return step;
    if (own.some((other) => other.op === step.op && other.manager === step.manager && other.body === step.body))
      return step;
    return Object.fromEntries(
      Object.entries(step).filter(([key, value]) => stated[key] !== undefined || !same(value, filled[key])),
    );
  });
  return withObject(withSteps(release, object, steps as ReleaseStep<Text>[]), object, {
    live: remedy.live as Text | undefined,
    ...(planned.error && { changedSinceError: true }),
    ...(!same(remedy.cluster, planned.cluster) && { cluster: remedy.cluster }),
    ...(!same(remedy.crds, planned.crds) && { crds: remedy.crds as Text[] | undefined }),
  });
}
