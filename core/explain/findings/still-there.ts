import { OPS } from '../../clients/ops.ts';
import type { Entry } from '../../cluster/managed-fields.ts';
import { childElements, intersection, nodeAt, setOf, withoutSubtrees } from '../../fieldpath/field-set.ts';
import { fieldElement, fieldName, fieldPath, isField, type Path } from '../../fieldpath/path.ts';
import { equal } from '../../value/compare.ts';
import { groupsOf } from '../../value/group-by.ts';
import { BOOKKEEPING, replicasPath } from '../effects.ts';
import { isBlank } from '../facts/changes.ts';
import { leftOut } from '../facts/last-manifest.ts';
import { defaultsAmong, leavesOf, ownersOf, typeAt, valueIn } from '../facts/ownership.ts';
import { nameAt, pathKey, pathsIn, startsWith, uniquePaths } from '../facts/paths.ts';
import { freshInstall, isWriter, type Situation } from '../facts/situation.ts';
import { type Standing, standingOf } from '../facts/standing.ts';
import { nameFields, shortPath, showValue } from '../name-fields.ts';
import { introduce, labelOwner, nameOwners } from '../name-owners.ts';
import { agree, code, itOrThem, sentences } from '../phrases.ts';
import { type DetailedFinding, MOST_NAMED, remarksOn } from './finding.ts';
import { survives } from './kept.ts';

/** What tools and the server note down in the ordinary course of things. */
const ROUTINE = setOf([
  fieldPath('status'),
  ...BOOKKEEPING,
  fieldPath('metadata', 'finalizers'),
  fieldPath('metadata', 'ownerReferences'),
  fieldPath('metadata', 'annotations', 'kubernetes.io/change-cause'),
  fieldPath('metadata', 'annotations', 'deployment.kubernetes.io/revision'),
  fieldPath('spec', 'template', 'metadata', 'annotations', 'kubectl.kubernetes.io/restartedAt'),
]);

interface Remnant {
  path: Path;
  owner: Entry;
  role: Standing['role'];
}

/** "Why is it still there?": live fields that the manifest lacks, and that no default or controller accounts for. */
export function findStillThere(situation: Situation): DetailedFinding[] {
  const { merged, live, step, refusal, resource, trace, type } = situation;
  if (!step || OPS[step.op].body !== 'manifest' || step.subresource || !resource) return [];
  if (refusal || live.value === undefined || trace?.skipped) return [];
  // A bare request that sets only a status or some labels is not meant as the whole object.
  if (!hasBody(situation) && (!situation.tool || !withoutSubtrees(situation.claimed(), ROUTINE))) return [];
  const candidates = [
    ...merged.entries.flatMap((owner) =>
      remnantsOf(situation, owner, leftOut(situation, withoutSubtrees(owner.fields, ROUTINE))),
    ),
    ...(situation.applies ? [] : live.entries).flatMap((owner) =>
      remnantsOf(situation, owner, keysLeftIn(situation, owner)),
    ),
  ];
  const distinct = [...new Map(candidates.map((remnant) => [pathKey(remnant.path), remnant])).values()];
  const defaults = new Set(defaultsAmong(resource, merged, pathsIn(distinct)));
  const isTended = (path: Path): boolean =>
    ownersOf(merged, path).some((owner) => standingOf(situation, owner).role === 'controller');
  const unexplained = distinct.filter(
    ({ path }) => !defaults.has(path) && survives(situation, path) && !isTended(path),
  );
  // A manifest that could not create the object is only a part of it, and says nothing about the rest.
  const fresh = unexplained.length > 0 ? freshInstall(situation) : undefined;
  if (fresh === undefined) return [];
  const remnants = unexplained.filter(
    ({ path }) => !equal(valueIn({ type, value: fresh }, path), valueIn(merged, path)),
  );
  return groupsOf(withoutFollowers(situation, remnants), ({ role }) => role).map((group) =>
    describeRemnants(situation, group),
  );
}

function hasBody({ claimed }: Situation): boolean {
  return childElements(claimed()).some((element) => !/^(status|metadata)$/.test(fieldName(element)));
}

/** A patch merges even an atomic map, such as a Service's selector, so keys stay that the record does not name. */
function keysLeftIn({ claimed, merged, manifest }: Situation, { fields }: Entry): Path[] {
  return leavesOf(intersection(fields, claimed())).flatMap((path) => {
    const map = typeAt(merged.type, path).map?.atomic ? valueIn(merged, path) : undefined;
    const keys = Object.keys(map ?? {}).map((key) => [...path, fieldElement(key)]);
    return keys.filter((key) => valueIn(manifest, key) === undefined);
  });
}

/** Each takes a decoding of the object, so only this many are tested. */
const MOST_TESTED = 20;

/** Leaves out the defaults that only follow from another remnant, as `externalTrafficPolicy` does from `type`. */
function withoutFollowers({ resource, merged }: Situation, remnants: readonly Remnant[]): Remnant[] {
  const followers: Path[] = [];
  for (const { path } of remnants.length > 1 ? remnants.slice(0, MOST_TESTED) : [])
    if (defaultsAmong(resource, merged, [...followers, path]).length > followers.length) followers.push(path);
  return remnants.filter(({ path }) => !followers.includes(path));
}

function remnantsOf(situation: Situation, owner: Entry, paths: readonly Path[]): Remnant[] {
  const { prior, merged } = situation;
  if (owner.subresource === 'status') return [];
  if (situation.applies && isWriter(situation, owner)) return [];
  // A program that applies a few fields of its own means to have them.
  const appliesItsOwn = owner.operation === 'Apply' && !intersection(owner.fields, situation.claimed());
  if (appliesItsOwn && !owner.manager.startsWith('kubectl')) return [];
  const { role } = standingOf(situation, owner);
  if (role === 'controller' || (role === 'unknown' && owner.operation === 'Apply')) return [];
  // A manifest without `replicas` leaves the number to others on purpose. None at all is still worth a word.
  const isScaling = (path: Path): boolean => equal(path, replicasPath(situation)) && valueIn(merged, path) !== 0;
  return paths
    .filter((path) => !isBlank(valueIn(merged, path)) && !nodeAt(prior, path) && !isScaling(path))
    .map((path) => ({ path, owner, role }));
}

/** `affinity`, in place of the one field deep inside it. Keys that a user chose, such as labels, keep their names. */
function outermost(situation: Situation, path: Path): Path {
  const { merged, manifest, type } = situation;
  const parent = path.slice(0, -1);
  const isWrapper =
    isField(parent.at(-1)) &&
    parent.length > 1 &&
    typeAt(type, parent).map?.fields.has(nameAt(path, -1)) &&
    Object.keys(valueIn(merged, parent) ?? {}).length === 1;
  return isWrapper && typeof valueIn(merged, path) === 'object' && valueIn(manifest, parent) === undefined
    ? outermost(situation, parent)
    : path;
}

function describeRemnants(situation: Situation, remnants: readonly [Remnant, ...Remnant[]]): DetailedFinding {
  const { merged, writer } = situation;
  const [{ role, owner }] = remnants;
  const paths = uniquePaths(remnants.map(({ path }) => outermost(situation, path)));
  const [first = []] = paths;
  const owners = [...new Set(remnants.map((remnant) => remnant.owner))];
  const [it, who, value] = [itOrThem(paths), nameOwners(owners, writer), valueIn(merged, first)];
  const subject =
    paths.length === 1 && typeof value !== 'object' && !String(value).includes('\n')
      ? code(`${shortPath(first)}: ${showValue(value)}`)
      : nameFields(paths);
  const rule = situation.applies
    ? 'An apply deletes only what the same manager applied before.'
    : 'A client-side update deletes only what the last manifest had.';
  const origin = {
    person: `Someone set ${it} by hand, and no release has taken ${it} back.`,
    predecessor: `${agree(paths, 'It is', 'They are')} left from how this object was written before.`,
    deployer: `Another tool, or a restore, wrote this object with ${it}.`,
    unknown: `If ${who} looks after ${it}, all is well.`,
    controller: '',
  }[role];
  // Whoever created a custom resource also owns its defaults, which only its CRD can tell from the rest.
  const mayBeDefaults = situation.resource?.origin === 'inferred' && role !== 'person' && owner.operation === 'Update';
  return {
    code: role === 'person' ? 'manual-edit' : role === 'unknown' ? 'set-by-others' : 'left-behind',
    severity: mayBeDefaults || isMinor(situation, remnants[0], paths) ? 'note' : 'warning',
    title: `${subject}, set by ${who}, ${agree(paths, 'stays', 'stay')} although not in your manifest`,
    detail: sentences(
      origin,
      rule,
      paths.length > 3 && `In all: ${nameFields(paths, MOST_NAMED)}.`,
      mayBeDefaults && 'Without the CRD, defaults cannot be told from the rest.',
      role !== 'person' && introduce(owners),
    ),
    paths,
    owners,
    remarks: remnants.flatMap((remnant) =>
      remarksOn('merged', [remnant.path], { note: `kept by ${labelOwner(remnant.owner)}` }),
    ),
    goal: 'gone',
    inVerdict: !mayBeDefaults,
  };
}

/** Whether what stays is likely enough to be meant, or harmless, that it should not stop a release. */
function isMinor(situation: Situation, { role, owner }: Remnant, paths: readonly Path[]): boolean {
  const { tool, type } = situation;
  // What has a default today may be an earlier one, such as `imagePullPolicy` from an image that was `latest`.
  if (role === 'predecessor')
    return paths.every((path) => valueIn({ type, value: freshInstall(situation) }, path) !== undefined);
  const isPeer = role === 'deployer' && owner.operation === 'Apply' && !tool;
  // A manifest with nothing but metadata ships an empty object for others to fill in.
  const isFilledIn = role === 'person' && !hasBody(situation);
  return role === 'unknown' || isPeer || isFilledIn || paths.every((path) => startsWith(path, fieldPath('metadata')));
}
