import { getIn, mapIn, stringIn } from '../value/nested.ts';
import { isList, type Value, type ValueList } from '../value/value.ts';

/** The core group is empty: `v1` has none. */
export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));
}

/** As the server's messages print it: `apps/v1, Kind=Deployment`. */
export function groupVersionKind(object: Value): string {
  const apiVersion = stringIn(object, 'apiVersion') ?? '';
  return `${apiVersion.includes('/') ? '' : '/'}${apiVersion}, Kind=${stringIn(object, 'kind') ?? ''}`;
}

/** `deployments.apps`, or `Deployment.apps`. */
export function inGroup(name: string, group: string): string {
  return group ? `${name}.${group}` : name;
}

export interface Identity {
  group: string;
  kind: string;
  /** Empty where the object has none. */
  namespace: string;
  name: string;
}

/** Undefined for a value that is not a Kubernetes object. */
export function identify(value: Value | undefined): Identity | undefined {
  const [apiVersion, kind] = [stringIn(value, 'apiVersion'), stringIn(value, 'kind')];
  if (!apiVersion || !kind) return undefined;
  const [namespace = '', name = ''] = [stringIn(value, 'metadata', 'namespace'), stringIn(value, 'metadata', 'name')];
  return { group: groupOf(apiVersion), kind, namespace, name };
}

/** `Deployment shop/storefront`. */
export function describeIdentity({ kind, namespace, name }: Identity): string {
  return `${kind} ${namespace && `${namespace}/`}${name}`.trim();
}

export function kindKey({ group, kind }: Pick<Identity, 'group' | 'kind'>): string {
  return `${group}/${kind}`;
}

/** The `kindKey` of the objects that a CustomResourceDefinition defines. Undefined for anything else. */
export function kindDefinedBy(value: Value | undefined): string | undefined {
  const identity = identify(value);
  if (identity?.kind !== 'CustomResourceDefinition' || identity.group !== 'apiextensions.k8s.io') return undefined;
  return kindKey({
    group: stringIn(value, 'spec', 'group') ?? '',
    kind: stringIn(value, 'spec', 'names', 'kind') ?? '',
  });
}

/** 2 with `managedFields`, 1 with other metadata that only a server writes, and 0 for a manifest. */
export function liveness(value: Value | undefined): number {
  const metadata = mapIn(value, 'metadata');
  if (metadata?.managedFields) return 2;
  return metadata?.uid || metadata?.resourceVersion || metadata?.creationTimestamp ? 1 : 0;
}

/** The items of a `List`, or of the bare list of objects that `jq .items` prints. */
export function itemsOf(value: Value | undefined): ValueList | undefined {
  if (isList(value)) return value.length > 0 && value.every(identify) ? value : undefined;
  const items = stringIn(value, 'kind')?.endsWith('List') ? getIn(value, ['items']) : undefined;
  return items === null ? [] : isList(items) ? items : undefined;
}
