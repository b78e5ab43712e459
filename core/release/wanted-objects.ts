// Which live objects a release needs, and how to get them.

import { clusterOf, findResource } from '../cluster/cluster.ts';
import { groupOf, type Identity, identify } from '../cluster/identity.ts';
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

/** The error's own kind. Without one, the built-in kinds that have its fields in the API version of their owners. */
function kindsThatFit({ object, conflicts }: Failure): Omit<WantedObject, 'namespace' | 'name'>[] {
  const apiVersion = object.apiVersion ?? conflicts.find((conflict) => conflict.apiVersion)?.apiVersion ?? '';
  if (object.kind) return [{ apiVersion, group: object.group ?? groupOf(apiVersion), kind: object.kind }];
  const cluster = clusterOf();
  const kinds = Object.keys(cluster.catalog.kinds).flatMap((id) =>
    id.startsWith(`${apiVersion} `) ? id.slice(apiVersion.length + 1) : [],
  );
  const fitting = kinds.filter((kind) => {
    const type = findResource(cluster, kind, undefined, { apiVersion }).versions.get(apiVersion)?.type;
    return conflicts.every(({ path }) => {
      const [top = '', inner] = path.slice(1).split(/[.[]/, 2);
      const within = type?.map?.fields.get(top)?.type.map?.fields;
      return type?.map?.fields.has(top) && (!inner || !within?.size || within.has(inner));
    });
  });
  return fitting.length > 4 ? [] : fitting.map((kind) => ({ apiVersion, group: groupOf(apiVersion), kind }));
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
