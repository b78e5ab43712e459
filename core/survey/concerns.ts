import type { Cluster } from '../cluster/cluster.ts';
import type { Entry, Owner } from '../cluster/managed-fields.ts';
import type { Resource } from '../cluster/resource.ts';
import { knownManager } from '../explain/facts/known-managers.ts';
import { type OwnedValue, ownersOf, partsOf } from '../explain/facts/ownership.ts';
import { duplicatesIn } from '../explain/findings/lists.ts';
import { nameFields } from '../explain/name-fields.ts';
import { nameOwners } from '../explain/name-owners.ts';
import { agree, code, listOf } from '../explain/phrases.ts';
import { difference, type FieldSet, hasPath, nodeAt, setOf, unionOf } from '../fieldpath/field-set.ts';
import { fieldPath, type Path } from '../fieldpath/path.ts';
import { LAST_APPLIED } from '../server/last-applied.ts';
import { groupsOf } from '../value/group-by.ts';
import { stringIn } from '../value/nested.ts';

// One export shows who owns a field now, and not who had it before. So nothing here says that managers fight.

/** Worst first. */
export const CONCERNS = {
  'manual-edit': {
    title: 'Manual edits on objects that a tool deploys',
    detail:
      'Where the manifest sets the same field, the next deploy conflicts or undoes the edit. Elsewhere the edit stays, and a fresh install lacks it.',
  },
  'client-side-leftover': {
    title: 'Leftovers from before server-side apply',
    detail: 'While the old entry stands, its fields are not deleted when they leave the manifest, and can conflict.',
  },
  'gone-version': {
    title: 'Owners on record in API versions that are gone',
    detail:
      'For a custom resource, the server refuses every apply. For a built-in kind, the next write forgets what those managers own.',
  },
  'two-deployers': {
    title: 'Two deployers on one object',
    detail: 'If both are still in use, each can overwrite or block the other. If one is not, what only it set stays.',
  },
  duplicates: {
    title: 'Lists with duplicates',
    detail:
      'The server refuses an apply that holds both copies. One that holds a single copy replaces them all, which conflicts with their owner.',
  },
} as const;

export type ConcernCode = keyof typeof CONCERNS;

/** Something about one object's owners that deserves a look. */
export interface Concern {
  code: ConcernCode;
  managers: readonly string[];
  /** How many fields it is about, or 0 if it is about whole entries. */
  fields: number;
  sentence: string;
}

export function concernsOf(live: OwnedValue, resource: Resource, cluster: Cluster): Concern[] {
  const { entries } = live;
  const isGone = ({ apiVersion }: Entry): boolean =>
    !resource.versions.has(apiVersion) && apiVersion !== stringIn(live.value, 'apiVersion');
  const gone = resource.origin === 'built-in' ? entries.filter(isGone) : [];
  const applier = applierOf(entries);
  const leftovers = applier ? entries.filter((entry) => precedes(entry, applier)) : [];
  const deployers = entries.filter((entry) => toolOf(entry) && !leftovers.includes(entry));
  return [
    ...manualEdits(entries, applier ?? deployers[0], [...deployers, ...leftovers]),
    ...(applier ? leftovers.map((entry) => leftover(entry, applier)) : []),
    ...goneVersions(gone, `which Kubernetes ${cluster.version} does not serve`),
    ...twoDeployers(deployers),
    ...duplicates(live),
  ];
}

/** The deployment tool that wrote an entry. A client-side apply under a name of its own shows by its annotation. */
export function toolOf({ manager, operation, subresource, fields }: Entry): string | undefined {
  if (subresource) return undefined;
  const known = knownManager({ manager });
  // A tool may have several names, but Flux's Helm controller deploys independently of the rest of Flux.
  if (known?.role === 'deployer') return manager === 'helm-controller' ? manager : (known.about ?? manager);
  const isKubectl =
    operation === 'Apply'
      ? manager === 'kubectl'
      : manager === 'kubectl-client-side-apply' || (!known && hasPath(fields, fieldPath(...LAST_APPLIED)));
  return isKubectl ? 'kubectl' : undefined;
}

/** Who deploys the object by server-side apply: a known tool, else the applier with an unknown name that owns most. */
export function applierOf(entries: readonly Entry[]): Entry | undefined {
  const applies = entries.filter(({ operation, subresource }) => operation === 'Apply' && !subresource);
  const tools = applies.filter(toolOf);
  if (tools.length > 0) return tools.at(-1);
  if (entries.some((entry) => toolOf(entry) && toolOf(entry) !== 'kubectl')) return undefined;
  const unknown = applies.filter((entry) => !knownManager(entry));
  return unknown.length < 2
    ? unknown[0]
    : unknown.toSorted((left, right) => partsOf(right.fields).length - partsOf(left.fields).length)[0];
}

/** Whether an entry records how the object was deployed before `applier` took it on. */
function precedes(entry: Entry, applier: Entry): boolean {
  if (entry.operation !== 'Update' || entry.subresource) return false;
  const tool = toolOf(entry);
  return entry.manager === 'before-first-apply' || tool === 'kubectl' || (!!tool && tool === toolOf(applier));
}

/** `kubectl rollout restart` writes this, and changes no setting. */
const RESTART = fieldPath('spec', 'template', 'metadata', 'annotations', 'kubectl.kubernetes.io/restartedAt');
const NO_SETTING = setOf([RESTART, RESTART.slice(0, -1)]);

function manualEdits(entries: readonly Entry[], deployer: Entry | undefined, tools: readonly Entry[]): Concern[] {
  if (!deployer) return [];
  const edits = entries.filter(
    (entry) => knownManager(entry)?.role === 'person' && entry.subresource !== 'status' && !tools.includes(entry),
  );
  return groupsOf(edits, ({ manager }) => manager).flatMap((own) => {
    const fields = unionOf(own.map((entry) => entry.fields));
    const paths = partsBeyond(difference(fields, NO_SETTING), deployer);
    if (paths.length === 0) return [];
    const sentence = `${nameOwners(own)} set ${nameFields(paths)}${on(own[0])}; ${nameOwners([deployer])} deploys it.`;
    return { code: 'manual-edit', managers: [own[0].manager, deployer.manager], fields: paths.length, sentence };
  });
}

function leftover(entry: Entry, applier: Entry): Concern {
  const paths = partsBeyond(entry.fields, applier);
  const what = paths.length > 0 ? nameFields(paths) : 'fields';
  return {
    code: 'client-side-leftover',
    managers: [entry.manager, applier.manager],
    fields: paths.length,
    sentence: `${nameOwners([entry], applier)} still owns ${what}, ${paths.length > 0 ? 'unlike' : 'together with'} ${nameOwners([applier])}, which applies on the server.`,
  };
}

/** The parts of a set that another entry does not own. */
function partsBeyond(fields: FieldSet, other: Entry): Path[] {
  return partsOf(difference(fields, other.fields), (item) => nodeAt(other.fields, item) !== undefined);
}

export function goneVersions(gone: readonly Pick<Owner, 'manager' | 'apiVersion'>[], why: string): Concern[] {
  return groupsOf(gone, ({ apiVersion }) => apiVersion).map((owners) => {
    const managers = [...new Set(owners.map(({ manager }) => manager))];
    const sentence = `${listOf(managers, code)} ${agree(managers, 'is', 'are')} on record in ${code(owners[0].apiVersion)}, ${why}.`;
    return { code: 'gone-version', managers, fields: 0, sentence };
  });
}

function twoDeployers(deployers: readonly Entry[]): Concern[] {
  const tools = groupsOf(deployers, toolOf).map(([first]) => first);
  if (tools.length < 2) return [];
  const sentence = `${listOf(tools, (entry) => nameOwners([entry]) + on(entry), tools.length)} have each deployed it.`;
  return [{ code: 'two-deployers', managers: tools.map(({ manager }) => manager), fields: 0, sentence }];
}

function duplicates(live: OwnedValue): Concern[] {
  const paths = duplicatesIn(live);
  if (paths.length === 0) return [];
  const owners = [...new Set(paths.flatMap((path) => ownersOf(live, path)))];
  const owned = owners.length > 0 ? `, owned by ${nameOwners(owners)}` : '';
  return [
    {
      code: 'duplicates',
      managers: [...new Set(owners.map(({ manager }) => manager))],
      fields: paths.length,
      sentence: `${nameFields(paths)} ${agree(paths, 'stands', 'stand')} in the list more than once${owned}.`,
    },
  ];
}

function on({ time }: Owner): string {
  const day = /^\d{4}-\d\d-\d\d/.exec(time ?? '');
  return day ? ` (${day[0]})` : '';
}
