import { OPS } from '../clients/ops.ts';
import { type Identity, identify, kindDefinedBy, kindKey, liveness } from '../cluster/identity.ts';
import { MAX_STEPS } from '../scenario/check-scenario.ts';
import { rememberDocument, valueIfReadable } from '../text/read-value.ts';
import { groupBy, groupsOf } from '../value/group-by.ts';
import { stringIn } from '../value/nested.ts';
import type { Value } from '../value/value.ts';
import { afterEdit } from './edit-release.ts';
import type { FilePart } from './read-file.ts';
import { hasText, readObject } from './read-object.ts';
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
  schemas: string[];
  problems: InputProblem[];
}

/**
 * Pairs objects by group, kind, namespace and name, with each other and with those of the release. A part takes the
 * place of its namesake's text, and leaves the object's other steps alone.
 */
export function addObjects(release: Release, given: readonly FilePart[]): AddedObjects {
  const problems: InputProblem[] = [];
  const slots = release.objects.map(
    (existing): Slot => ({ identity: readObject(existing).identity, existing, manifests: [] }),
  );
  const byName: Map<unknown, Slot[]> = groupBy(slots, nameKey);
  const rejoining = otherSidesOf(given, release.crds);
  const parts = [...given, ...rejoining];
  for (const { text, document } of parts) if (document) rememberDocument(text, document);
  const hasOwnManifest = (part: FilePart): boolean =>
    byName.get(nameKey(part))?.some(({ existing }) => existing && hasManifest(existing)) ?? false;
  const roles = assignRoles(parts, hasOwnManifest, problems);
  const order = new Map(parts.map((part, index) => [part, index]));
  const fresh: Slot[] = [];

  for (const role of ['live', 'manifest', 'previous'] as const) {
    for (const part of parts) {
      if (roles.get(part) !== role) continue;
      const namesakes = byName.get(nameKey(part)) ?? [];
      const targets = part.identity ? targetsOf(part, role, namesakes, release.choices.namespace) : vacant(slots, role);
      if (targets.length === 0) {
        const slot: Slot = { identity: part.identity, manifests: [] };
        namesakes.push(slot);
        byName.set(nameKey(part), namesakes);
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
  const all = [...slots, ...fresh.sort((left, right) => placeOf(left) - placeOf(right))];
  const schemas = schemasAmong(all);
  const filled = joinIfOnlyTwo(all.filter((slot) => !schemas.has(slot))).map((slot) => ({
    slot,
    object: fill(slot, problems),
  }));
  const stillAside = release.crds.filter((crd) => !rejoining.some(({ text }) => text === crd));
  const crds = new Map(
    [...stillAside, ...schemas.values()].map((crd) => [kindDefinedBy(valueIfReadable(crd)) ?? crd, crd]),
  );
  return {
    release: {
      ...release,
      objects: filled.map(({ object }) => object),
      crds: schemas.size + rejoining.length > 0 ? [...crds.values()] : release.crds,
    },
    touched: filled.filter(({ slot, object }) => object !== slot.existing).map(({ object }) => object),
    replaced: slots.reduce((sum, slot) => sum + countReplaced(slot), 0),
    schemas: [...schemas.values()].map((crd) => stringIn(valueIfReadable(crd), 'spec', 'names', 'kind') ?? ''),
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

/** A CRD that was set aside as a schema is an object after all, once its live copy or its manifest comes. */
function otherSidesOf(parts: readonly FilePart[], crds: readonly Value[]): FilePart[] {
  const brought = groupBy(parts, ({ value }) => kindDefinedBy(value));
  return crds.flatMap((text) => {
    const value = valueIfReadable(text);
    const kind = kindDefinedBy(value);
    const [part, second] = (kind && brought.get(kind)) || [];
    if (!part || second || typeof text !== 'string' || !liveness(value) === !liveness(part.value)) return [];
    return { text, value, identity: identify(value), origin: { file: 'The earlier CRD', line: 0 }, role: undefined };
  });
}

/**
 * Of several copies of one object, the one most like a server's is live, and of those the newest. Another export is
 * then an edited manifest, unless it is plainly an older snapshot, which gets no role.
 */
function assignRoles(
  parts: readonly FilePart[],
  hasOwnManifest: (part: FilePart) => boolean,
  problems: InputProblem[],
): Map<FilePart, Role> {
  const roles = new Map(parts.map((part): [FilePart, Role] => [part, part.role ?? 'manifest']));
  const rank = ({ role, value }: FilePart): number => (role === undefined ? liveness(value) : role === 'live' ? 3 : 0);
  const revision = ({ value }: FilePart): number => Number(stringIn(value, 'metadata', 'resourceVersion')) || 0;
  for (const namesakes of groupsOf(parts, nameKey)) {
    const isSent =
      namesakes.some((part) => rank(part) === 0 && part.role !== 'previous') || hasOwnManifest(namesakes[0]);
    for (const copies of groupsOf(namesakes.filter(rank), ({ identity }) => identity?.namespace)) {
      const [live, ...others] = copies.sort(
        (left, right) => rank(right) - rank(left) || revision(right) - revision(left),
      );
      roles.set(live, 'live');
      for (const other of others) {
        const isBeside =
          other.origin.file === live.origin.file && (revision(other) !== revision(live) || other.text === live.text);
        if (!other.role && !isSent && !isBeside) continue;
        roles.delete(other);
        const message =
          'This object is exported more than once. The newest copy is taken as live, and this one is left out.';
        if (other.text !== live.text) problems.push({ severity: 'note', message, origin: other.origin });
      }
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

/** Text that names no object goes to the release's only object, if that side of it is still empty. */
function vacant(slots: readonly Slot[], role: Role): Slot[] {
  const [only, second] = slots;
  if (!only?.existing || second || role === 'previous') return [];
  const isTaken =
    role === 'live' ? only.live || hasText(only.existing.live) : only.manifests[0] || hasManifest(only.existing);
  return isTaken ? [] : [only];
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
function schemasAmong(slots: readonly Slot[]): Map<Slot, Value> {
  const isCrd = ({ identity }: Slot): boolean => identity?.kind === 'CustomResourceDefinition';
  const others = slots.filter((slot) => !isCrd(slot));
  const usedKinds = new Set(others.map(({ identity }) => identity && kindKey(identity)));
  const files = new Set(others.flatMap(({ manifests }) => manifests.map(({ origin }) => origin.file)));
  const cameFirst = !others.some(({ existing }) => existing);
  function schemaOf({ existing, live, previous, manifests: [manifest] }: Slot): Value | undefined {
    if (previous || (live && manifest)) return undefined;
    if (existing) {
      const [text, second] = [
        existing.live,
        ...existing.steps.map((step) => ('body' in step ? step.body : undefined)),
      ].filter(hasText);
      const isWaiting = cameFirst && !live && !manifest && second === undefined;
      return isWaiting && usedKinds.has(kindDefinedBy(valueIfReadable(text))) ? text : undefined;
    }
    if (!manifest) return live?.text;
    const isAlone = !manifest.role && !files.has(manifest.origin.file);
    return isAlone && usedKinds.has(kindDefinedBy(manifest.value)) ? manifest.text : undefined;
  }
  const crds = others.length > 0 ? slots.filter(isCrd) : [];
  return new Map(crds.map((slot): [Slot, Value] => [slot, schemaOf(slot) ?? null]).filter(([, text]) => text));
}

/** One live object and one manifest were meant for each other, so their difference is a mistake and not a create. */
function joinIfOnlyTwo(slots: Slot[]): Slot[] {
  const [create, held, third] = slots;
  if (!create || !held || third || slots.some(({ existing, previous }) => existing || previous)) return slots;
  const isPair = !create.live && create.manifests.length === 1 && held.manifests.length === 0;
  return isPair ? [{ ...held, manifests: create.manifests }] : slots;
}

function fill(slot: Slot, problems: InputProblem[]): ReleaseObject {
  const { existing, live, previous, manifests } = slot;
  if (existing && !live && !previous && manifests.length === 0) return existing;
  const object = existing ?? { steps: [] };
  const [steps, origins] = [[...object.steps], [...(object.origins ?? [])]];
  origins[0] = live?.origin ?? origins[0];
  for (const [index, { text, origin, partOf }] of manifests.entries()) {
    const replaced = index === 0 ? manifestStep(object) : -1;
    const at = replaced === -1 ? steps.length : replaced;
    if (at >= MAX_STEPS) {
      problems.push({ severity: 'error', message: `This object is given more than ${MAX_STEPS} times.`, origin });
      break;
    }
    steps[at] = { ...steps[at], ...(partOf && { partOf }), body: text } as ReleaseStep;
    origins[at + 1] = origin;
  }
  const message =
    'This object is given again, so the manifests are applied one after the other. A live object needs its `managedFields`.';
  if (manifests[1]) problems.push({ severity: 'note', message, origin: manifests[1].origin });
  return {
    ...object,
    ...(live && { live: live.text }),
    ...(previous && { previous: previous.text }),
    ...(countReplaced(slot) > 0 && afterEdit(existing)),
    steps,
    origins,
  };
}
