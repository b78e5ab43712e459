import { OPS, type WriteOp } from '../clients/ops.ts';
import { describeIdentity, type Identity, identify, kindDefinedBy, kindKey } from '../cluster/identity.ts';
import type { Scenario, Step } from '../scenario/scenario.ts';
import { editText } from '../text/edit-text.ts';
import { valueIfReadable } from '../text/read-value.ts';
import type { Value } from '../value/value.ts';
import { bestApplier, defaultOp } from './default-manager.ts';
import { releaseOf, withHelmMetadata } from './helm-metadata.ts';
import {
  type Choices,
  type InputProblem,
  isSentWithRelease,
  type Origin,
  type Release,
  type ReleaseObject,
} from './release.ts';

/** What a release comes to. */
export interface Plan {
  /** In the order of the release's objects, and with the same steps. */
  objects: readonly PlannedObject[];
  /** How the release is sent: the choices, and the evidence for the rest. */
  sender: Choices & { op: WriteOp; manager: string };
  /** One line on what was recognised and why, or ''. */
  recognised: string;
  problems: readonly InputProblem[];
}

/**
 * - `sent`: the scenario's steps say what happens.
 * - `live-only`: nothing is sent to it.
 * - `deleted`, `kept`: it has left the release, and the tool deletes it, or does not.
 * - `missing`: it exists, but its live copy was not given, so nothing can be predicted.
 */
export type Fate = 'sent' | 'live-only' | 'deleted' | 'kept' | 'missing';

export interface PlannedObject {
  scenario: Scenario;
  identity: Identity | undefined;
  /** `Deployment shop/storefront`, or a scenario's title. */
  label: string;
  /** Of the live object at 0, and of each step's body at its number. */
  origins: readonly (Origin | undefined)[];
  fate: Fate;
  /** A sentence on a fate other than `sent` and `live-only`. */
  why?: string;
}

/** The values of an object's texts. */
export interface ReadObject {
  live: Value | undefined;
  /** That of the last step which is sent with the release. */
  manifest: Value | undefined;
  identity: Identity | undefined;
}

/** All that an object's plan depends on besides the object. Its values are compared with `===`. */
interface Setting extends Choices {
  op: WriteOp;
  manager: string;
  crd: Value | undefined;
  helmName: string | undefined;
  helmNamespace: string | undefined;
}

// A release is never changed in place, so an object that is the same one has the same texts.
const read = new WeakMap<ReleaseObject, ReadObject & { applier?: string }>();
const planned = new WeakMap<ReleaseObject, { setting: Setting; result: PlannedObject }>();

export function readObject(object: ReleaseObject): ReadObject & { applier?: string } {
  const known = read.get(object);
  if (known) return known;
  const live = valueIfReadable(object.live);
  const manifest = valueIfReadable(object.steps.findLast(isSentWithRelease)?.body);
  const first = object.steps.find((step) => 'body' in step)?.body;
  const identity = identify(live) ?? identify(manifest ?? valueIfReadable(first ?? object.previous));
  const result = { live, manifest, identity, applier: bestApplier(live, manifest) };
  read.set(object, result);
  return result;
}

/** A scenario for each object. An object that has not changed, nor has how it is sent, keeps its very same plan. */
export function plan(release: Release): Plan {
  const { choices } = release;
  const objects = release.objects.map(readObject);
  const crds = crdsByKind(release);
  const usual = choices.manager ?? commonest(objects.map(({ applier }) => applier)) ?? OPS.apply.manager;
  const usualHelm = objects.map(({ live, applier }) => (choices.manager ?? applier) && releaseOf(live)).find(Boolean);
  return {
    objects: release.objects.map((object) => {
      const { live, identity, applier } = readObject(object);
      const manager = choices.manager ?? applier ?? (live ? OPS.apply.manager : usual);
      const helm = releaseOf(live) ?? (usualHelm || undefined);
      const setting: Setting = {
        ...choices,
        op: choices.op ?? defaultOp(manager),
        manager,
        crd: identity && crds.get(kindKey(identity)),
        helmName: helm?.name,
        helmNamespace: helm?.namespace,
      };
      const last = planned.get(object);
      if (last && sameEntries(last.setting, setting)) return last.result;
      const result = planObject(object, setting);
      planned.set(object, { setting, result });
      return result;
    }),
    sender: { ...choices, op: choices.op ?? defaultOp(usual), manager: usual },
    recognised: '',
    problems: [],
  };
}

/** A release applies its CRDs first, so a manifest's CRD overrides the live one. */
function crdsByKind({ objects, crds }: Release): Map<string | undefined, Value | undefined> {
  const byKind = new Map<string | undefined, Value | undefined>();
  for (const crd of crds) byKind.set(kindDefinedBy(valueIfReadable(crd)), crd);
  for (const object of objects) {
    const defined = kindDefinedBy(readObject(object).manifest);
    if (defined) byKind.set(defined, object.steps.findLast(isSentWithRelease)?.body);
  }
  return byKind;
}

function planObject(object: ReleaseObject, setting: Setting): PlannedObject {
  const { origins = [], previous: _, steps, ...stated } = object;
  const { identity } = readObject(object);
  const { op, manager, force, subresource, crd, helmName, helmNamespace } = setting;
  const helm = helmName && helmNamespace ? { name: helmName, namespace: helmNamespace } : undefined;
  const others = stated.crds?.filter((own) => !identity || kindDefinedBy(valueIfReadable(own)) !== kindKey(identity));
  const scenario: Scenario = {
    version: 1,
    ...stated,
    ...(crd && { crds: [...(others ?? []), crd] }),
    steps: steps.map((step): Step => {
      if (!isSentWithRelease(step)) return step;
      const text = String(step.body);
      return {
        ...step,
        op,
        manager,
        ...((step.force ?? force) && { force: true }),
        ...(subresource && { subresource }),
        body: withHelmMetadata(object.live ? text : inNamespace(text, setting.namespace), manager, helm),
      };
    }),
  };
  const file = origins.find(Boolean)?.file ?? 'The object';
  const label = object.title ?? (identity ? describeIdentity(identity) : file);
  return { scenario, identity, label, origins, fate: steps.length > 0 ? 'sent' : 'live-only' };
}

/** A new object has no live one to take its namespace from. */
function inNamespace(manifest: string, namespace: string | undefined): string {
  if (!namespace || identify(valueIfReadable(manifest))?.namespace !== '') return manifest;
  return editText(manifest, [{ location: ['metadata', 'namespace'], value: namespace }]);
}

function sameEntries<Shape extends object>(left: Shape, right: Shape): boolean {
  return (Object.keys({ ...left, ...right }) as (keyof Shape)[]).every((key) => left[key] === right[key]);
}

function commonest(names: readonly (string | undefined)[]): string | undefined {
  const counts = new Map<string, number>();
  for (const name of names) if (name !== undefined) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].sort((left, right) => right[1] - left[1])[0]?.[0];
}
