// Which live objects a release needs, and how to get them.

import { clusterOf, findResource } from '../cluster/cluster.ts';
import { groupOf, type Identity, identify } from '../cluster/identity.ts';
import type { Type } from '../schema/type.ts';
import { valueIfReadable } from '../text/read-value.ts';
import { stringIn } from '../value/nested.ts';
import { type Failure, readErrors } from './read-errors.ts';
import { readObject } from './read-object.ts';
import type { Release } from './release.ts';

/** An error may not tell the API version, which is then ''. */
export interface WantedObject extends Identity {
  apiVersion: string;
}

/** Every object that a manifest, a previous manifest or an error names, and that has no live copy yet. */
export function wantedObjects({ objects, errors }: Release): WantedObject[] {
  const inManifests = objects.flatMap((object) => {
    const manifest = readObject(object).manifest ?? valueIfReadable(object.previous);
    const identity = identify(manifest);
    return identity?.name && !object.live ? { ...identity, apiVersion: stringIn(manifest, 'apiVersion') ?? '' } : [];
  });
  const given = objects.flatMap((object) => (!object.named && readObject(object).identity) || []);
  const inErrors = errors
    .flatMap(({ text }) => readErrors(text))
    .filter((failure) => failure.object.name && !given.some((identity) => isAbout(failure, identity)))
    .flatMap((failure) => kindsThatFit(failure).map((kind) => ({ ...namedBy(failure), ...kind })));
  return [...inManifests, ...inErrors];
}

/** What the error does not tell is empty. */
export function namedBy(failure: Failure): Identity {
  const [only, second] = kindsThatFit(failure);
  const { group = '', kind = '' } = (!second && only) || {};
  // The add-ons of EKS live there, and its errors do not say so.
  const { name = '', namespace = failure.manager === 'eks' ? 'kube-system' : '' } = failure.object;
  return { group, kind, namespace, name };
}

/** Whether nothing that an error says of its object speaks against this one. */
export function isAbout({ object }: Failure, identity: Identity): boolean {
  const agrees = (key: keyof Identity): boolean => !object[key] || !identity[key] || object[key] === identity[key];
  return (['group', 'kind', 'namespace', 'name'] as const).every(agrees);
}

/** The error's own kind. Without one, the few built-in kinds that have its fields, in its owners' API version. */
function kindsThatFit({ object, conflicts, fields }: Failure): Omit<WantedObject, 'namespace' | 'name'>[] {
  const named = object.apiVersion ?? conflicts.find(({ apiVersion }) => apiVersion)?.apiVersion ?? '';
  if (object.kind) return [{ apiVersion: named, group: object.group ?? groupOf(named), kind: object.kind }];
  const cluster = clusterOf();
  const paths = [...conflicts.map(({ path }) => path.slice(1)), ...fields];
  const fitting = Object.keys(cluster.catalog.kinds).flatMap((id) => {
    const [apiVersion = '', kind = ''] = id.split(' ');
    // Only controllers make a ReplicaSet, and hardly anyone makes a ReplicationController.
    if ((named && named !== apiVersion) || kind.startsWith('Replica') || paths.length === 0) return [];
    const type = findResource(cluster, kind, undefined, { apiVersion }).versions.get(apiVersion)?.type;
    return paths.every((path) => declares(type, path)) ? { apiVersion, group: groupOf(apiVersion), kind } : [];
  });
  return fitting.length > 4 ? [] : fitting;
}

/** Follows a printed path as far as its first list or free map. */
function declares(root: Type | undefined, path: string): boolean {
  let type = root;
  for (const name of path.replace(/\[.*/, '').split('.')) {
    if (!type?.map?.fields.size) break;
    type = type.map.fields.get(name)?.type;
  }
  return type !== undefined;
}

/** The command that prints the live object of a failure. What the error does not tell stands in capitals. */
export function getCommand(failure: Failure): string {
  // An error is anyone's text, and the command will be pasted into a shell.
  const plain = (word: string | undefined): string | undefined =>
    word && /^\w[\w.:@-]*$/.test(word) ? word : undefined;
  const kinds = kindsThatFit(failure).flatMap(
    ({ kind, group }) => plain(`${kind.toLowerCase()}${group && `.${group}`}`) ?? [],
  );
  const [name, namespace] = [plain(failure.object.name), plain(namedBy(failure).namespace)];
  const target =
    !name && failure.tool === 'kubectl'
      ? '--filename MANIFEST'
      : `${kinds.join(',') || 'KIND'} ${name ?? (kinds.length > 0 && !namespace ? '--all-namespaces' : 'NAME')}`;
  const flags = [namespace && `--namespace ${namespace}`, name && kinds.length > 1 && '--ignore-not-found'];
  return ['kubectl get', target, ...flags, '-o yaml --show-managed-fields'].filter(Boolean).join(' ');
}
