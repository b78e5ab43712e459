import { OPS } from '../clients/ops.ts';
import { type Identity, kindDefinedBy, kindKey, liveness } from '../cluster/identity.ts';
import { MAX_STEPS } from '../scenario/check-scenario.ts';
import { valueIfReadable } from '../text/read-value.ts';
import { groupsOf } from '../value/group-by.ts';
import { readObject } from './plan.ts';
import type { FilePart } from './read-file.ts';
import { type InputProblem, isSentWithRelease, type Release, type ReleaseObject, type ReleaseStep } from './release.ts';

type Role = NonNullable<FilePart['role']>;

/** An object of the release, and the parts that go to it. */
interface Slot {
  identity: Identity | undefined;
  existing?: ReleaseObject;
  live?: FilePart;
  previous?: FilePart;
  manifests: FilePart[];
}

export interface AddedObjects {
  release: Release;
  /** The objects that are new or changed. */
  touched: ReleaseObject[];
  /** How many texts took the place of another. */
  replaced: number;
  /** The kinds whose CRD came as a schema only. */
  schemas: FilePart[];
  problems: InputProblem[];
}

/**
 * Pairs objects by group, kind, namespace and name, with each other and with those of the release. A part takes the
 * place of its namesake's text, and leaves the object's other steps alone.
 */
export function addObjects(release: Release, parts: readonly FilePart[]): AddedObjects {
  const problems: InputProblem[] = [];
  const slots: Slot[] = release.objects.map((existing) => ({
    identity: readObject(existing).identity,
    existing,
    manifests: [],
  }));
  const byName = new Map(groupsOf(slots, nameKey).map((group): [unknown, Slot[]] => [nameKey(group[0]), group]));
  const roles = assignRoles(parts);
  const order = new Map(parts.map((part, index) => [part, index]));
  const fresh: Slot[] = [];

  for (const role of ['live', 'manifest', 'previous'] as const) {
    for (const part of parts) {
      if (roles.get(part) !== role) continue;
      const namesakes = byName.get(nameKey(part)) ?? [];
      const targets = part.identity ? targetsOf(part, role, namesakes, release.choices.namespace) : vacant(slots, role);
      if (targets.length === 0) {
        const slot: Slot = { identity: part.identity, manifests: [] };
        byName.set(nameKey(part), [...namesakes, slot]);
        fresh.push(slot);
        targets.push(slot);
      }
      for (const slot of targets) {
        if (role === 'manifest') slot.manifests.push(part);
        else slot[role] = part;
        if (role === 'live') slot.identity = part.identity ?? slot.identity;
      }
    }
  }

  const placeOf = (slot: Slot): number => (order.get(firstPart(slot)) ?? 0) + (slot.manifests[0] ? 0 : parts.length);
  const { kept, schemas, demoted } = setSchemasAside([...slots, ...fresh.sort((a, b) => placeOf(a) - placeOf(b))]);
  const filled = joinIfOnlyTwo(kept).map((slot) => ({ slot, object: fill(slot, problems) }));
  const crds = [...release.crds, ...demoted, ...schemas.map(({ text }) => text)];
  return {
    release: {
      ...release,
      objects: filled.map(({ object }) => object),
      crds:
        crds.length === release.crds.length
          ? release.crds
          : [...new Map(crds.map((crd) => [kindDefinedBy(valueIfReadable(crd)) ?? crd, crd])).values()],
    },
    touched: filled.filter(({ slot, object }) => object !== slot.existing).map(({ object }) => object),
    replaced: slots.reduce((sum, slot) => sum + countReplaced(slot), 0),
    schemas,
    problems,
  };
}

/** Nameless objects are all different. */
function nameKey(named: { identity: Identity | undefined }): unknown {
  return named.identity?.name ? `${kindKey(named.identity)}/${named.identity.name}` : named;
}

function firstPart({ live, manifests, previous }: Slot): FilePart {
  return (live ?? manifests[0] ?? previous) as FilePart;
}

/** Of several copies of one object, the one most like a server's is live. An edited export is then a manifest. */
function assignRoles(parts: readonly FilePart[]): Map<FilePart, Role> {
  const roles = new Map(parts.map((part): [FilePart, Role] => [part, part.role ?? 'manifest']));
  const rank = ({ role, value }: FilePart): number => (role === undefined ? liveness(value) : role === 'live' ? 3 : 0);
  for (const namesakes of groupsOf(parts, nameKey)) {
    for (const copies of groupsOf(namesakes, ({ identity }) => identity?.namespace)) {
      const [live] = copies.filter(rank).sort((left, right) => rank(right) - rank(left));
      if (live) roles.set(live, 'live');
    }
  }
  return roles;
}

/** A manifest without a namespace matches any, unless one was chosen. */
function targetsOf(part: FilePart, role: Role, namesakes: readonly Slot[], chosen = ''): Slot[] {
  const wanted = part.identity?.namespace || (role === 'live' ? '' : chosen);
  if (!wanted && role !== 'live') return [...namesakes];
  const inNamespace = (namespace: string): Slot | undefined =>
    namesakes.find(({ identity }) => identity?.namespace === namespace);
  return [inNamespace(wanted) ?? inNamespace('') ?? []].flat();
}

/** Text that names no object can only be meant for the empty side of the only one. */
function vacant(slots: readonly Slot[], role: Role): Slot[] {
  const [only, second] = slots;
  if (!only?.existing || second || role === 'previous') return [];
  const isTaken =
    role === 'live' ? only.live || hasText(only.existing.live) : only.manifests[0] || hasManifest(only.existing);
  return isTaken ? [] : [only];
}

export function hasText(document: unknown): boolean {
  return typeof document === 'string' ? document.trim() !== '' : document !== undefined;
}

/** The step whose body a newer manifest replaces, or -1. */
function manifestStep({ steps }: ReleaseObject): number {
  const sentWithRelease = steps.findLastIndex(isSentWithRelease);
  return sentWithRelease !== -1 ? sentWithRelease : steps.findLastIndex(({ op }) => op && OPS[op].body === 'manifest');
}

function hasManifest(object: ReleaseObject): boolean {
  const step = object.steps[manifestStep(object)];
  return step !== undefined && 'body' in step && hasText(step.body);
}

function countReplaced({ existing, live, manifests }: Slot): number {
  return existing
    ? Number(live !== undefined && hasText(existing.live)) + Number(manifests.length > 0 && hasManifest(existing))
    : 0;
}

/**
 * A live CRD without a manifest is there for its schema. So is the manifest of one that came in a file of its own,
 * beside objects of its kind, unless it was said to be a manifest. With no other object, a CRD is the object.
 */
function setSchemasAside(slots: readonly Slot[]): { kept: Slot[]; schemas: FilePart[]; demoted: string[] } {
  const isCrd = ({ identity }: Slot): boolean => identity?.kind === 'CustomResourceDefinition';
  const others = slots.filter((slot) => !isCrd(slot));
  const usedKinds = new Set(others.map(({ identity }) => identity && kindKey(identity)));
  const files = new Set(others.flatMap(({ manifests }) => manifests.map(({ origin }) => origin.file)));
  const cameFirst = !others.some(({ existing }) => existing);
  const schemas: FilePart[] = [];
  const demoted: string[] = [];
  const kept = slots.filter((slot) => {
    const { existing, live, previous, manifests } = slot;
    if (!isCrd(slot) || others.length === 0 || previous) return true;
    if (existing) {
      const texts = [existing.live, ...existing.steps.map((step) => 'body' in step && step.body)].filter(hasText);
      const [text] = texts;
      const isUsed = typeof text === 'string' && usedKinds.has(kindDefinedBy(valueIfReadable(text)));
      if (!cameFirst || live || manifests[0] || texts.length > 1 || !isUsed) return true;
      return !demoted.push(text);
    }
    const part = firstPart(slot);
    const isAlone = !part.role && !files.has(part.origin.file) && usedKinds.has(kindDefinedBy(part.value));
    return (live ? manifests.length > 0 : !isAlone) || !schemas.push(part);
  });
  return { kept, schemas, demoted };
}

/** One live object and one manifest were meant for each other, so their difference is a mistake and not a create. */
function joinIfOnlyTwo(slots: Slot[]): Slot[] {
  const [create, held, third] = slots;
  if (!create || !held || third || slots.some(({ existing, previous }) => existing || previous)) return slots;
  const isPair = !create.live && create.manifests.length === 1 && held.manifests.length === 0;
  return isPair ? [{ ...held, manifests: create.manifests }] : slots;
}

function fill({ existing, live, previous, manifests }: Slot, problems: InputProblem[]): ReleaseObject {
  if (existing && !live && !previous && manifests.length === 0) return existing;
  const object = existing ?? { steps: [] };
  const [steps, origins] = [[...object.steps], [...(object.origins ?? [])]];
  origins[0] = live?.origin ?? origins[0];
  for (const [index, { text, origin }] of manifests.entries()) {
    const replaced = index === 0 ? manifestStep(object) : -1;
    const at = replaced === -1 ? steps.length : replaced;
    if (at >= MAX_STEPS) {
      problems.push({ severity: 'error', message: `This object is given more than ${MAX_STEPS} times.`, origin });
      break;
    }
    steps[at] = { ...steps[at], body: text } as ReleaseStep;
    origins[at + 1] = origin;
  }
  const message =
    'This object is given again, so the manifests are applied one after the other. A live object needs its `managedFields`.';
  if (manifests[1]) problems.push({ severity: 'note', message, origin: manifests[1].origin });
  return { ...object, ...(live && { live: live.text }), ...(previous && { previous: previous.text }), steps, origins };
}
