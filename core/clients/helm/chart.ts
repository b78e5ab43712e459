// What marks an object as Helm's, and as which part of a chart.

import { fieldPath } from '../../fieldpath/path.ts';
import { groupBy, groupsOf } from '../../value/group-by.ts';
import { getIn, stringIn } from '../../value/nested.ts';
import type { Value } from '../../value/value.ts';
import { type ObjectEvidence, type SeenOwner, type Sign, signOfEntry } from '../client.ts';
import { annotation, label } from '../exchange.ts';
import type { PartOf } from '../ops.ts';

export const MANAGED_BY = label('app.kubernetes.io/managed-by');
export const RELEASE_NAME = annotation('meta.helm.sh/release-name');
export const RELEASE_NAMESPACE = annotation('meta.helm.sh/release-namespace');
export const HOOK = annotation('helm.sh/hook');
export const HOOK_DELETE_POLICY = annotation('helm.sh/hook-delete-policy');
/** By convention, a chart sets this to the Helm release's name. */
export const INSTANCE = label('app.kubernetes.io/instance');

/** Flux's controller for charts, which uses Helm as a library, and the labels that name its HelmRelease. */
export const HELM_CONTROLLER = 'helm-controller';
export const ORIGIN_NAME = label('helm.toolkit.fluxcd.io/name');
export const ORIGIN_NAMESPACE = label('helm.toolkit.fluxcd.io/namespace');

/** The file that a manifest was rendered from, such as `shop/templates/web.yaml`. The line stands above the object. */
function templateOf(text: string | undefined): string | undefined {
  return /^(?:[^\S\n]*\n|(?:#|---)[^\n]*\n){0,20}?# Source: (\S+\/\S+)/.exec(text ?? '')?.[1];
}

export function isFromChart({ source, manifest }: ObjectEvidence): boolean {
  return templateOf(source) !== undefined || stringIn(manifest, ...HOOK) !== undefined;
}

export function isInCrdsFolder(text: string | undefined): boolean {
  return /^([^/]+\/(charts\/[^/]+\/)*)?crds\//.test(templateOf(text) ?? '');
}

export function helmReleaseOf(live: Value | undefined): PartOf | undefined {
  const name = stringIn(live, ...RELEASE_NAME);
  return name ? { name, namespace: stringIn(live, ...RELEASE_NAMESPACE) } : undefined;
}

/** Those that write Helm's annotations by hand, copy or restore them, or are recognised as themselves. */
const NO_LIBRARY = /^(kubectl|before-first-apply|helm-controller|kustomize-controller|argocd)|velero|restore|backup/;

/** A program that uses Helm as a library, such as Fleet, writes Helm's annotations under its own name. */
export function isByHelmLibrary({ manager, fields }: SeenOwner, live: Value): boolean {
  const isCopy = getIn(live, ['metadata', 'ownerReferences']) !== undefined;
  return getIn(fields, fieldPath(...RELEASE_NAME)) !== undefined && !isCopy && !NO_LIBRARY.test(manager);
}

/** A Helm release keeps the method of its last revision, which shows in the operation of Helm's last entry. */
export function signOfHelm(live: Value, latest: SeenOwner | undefined, manager: string): Sign | undefined {
  const partOf = helmReleaseOf(live);
  if (!latest && !partOf) return undefined;
  return {
    op: latest?.operation === 'Update' ? 'helm-upgrade' : 'helm-upgrade-server-side',
    ...(latest ? signOfEntry(latest) : { manager, evidence: "the live object has Helm's annotations" }),
    partOf,
  };
}

/** The objects of one chart are one Helm release, and are all sent in one way, whatever a single one shows. */
export function settleCharts(objects: readonly (ObjectEvidence & { sign: Sign })[]): Sign[] {
  const chartOf = ({ source, sign }: (typeof objects)[number]): string =>
    templateOf(source)?.split('/')[0] ?? `/${sign.partOf?.name}`;
  const usual = new Map(
    [...groupBy(objects, chartOf)].map(([chart, members]) => {
      const names = members.flatMap(({ live }) => helmReleaseOf(live) ?? []);
      const [commonest] = groupsOf(names, ({ name, namespace }) => `${namespace}/${name}`).sort(
        (left, right) => right.length - left.length,
      );
      const latest = members.reduce((left, right) =>
        (right.sign.seconds ?? 0) > (left.sign.seconds ?? 0) ? right : left,
      );
      return [chart, { ...latest.sign, partOf: commonest?.[0] ?? latest.sign.partOf }];
    }),
  );
  return objects.map((object) => {
    const sign = usual.get(chartOf(object)) as Sign;
    return { ...sign, partOf: namedByManifest(object, sign.partOf) ?? sign.partOf };
  });
}

/** The Helm release that a manifest's own label names, where the chart is seen to follow that convention. */
function namedByManifest({ live, manifest }: ObjectEvidence, usual: PartOf | undefined): PartOf | undefined {
  const name = stringIn(manifest, ...INSTANCE);
  // `helm template` prints this where it is given no name.
  if (!name || name === 'release-name') return undefined;
  const own = helmReleaseOf(live);
  if (own?.name === name) return usual?.name === name ? usual : own;
  return !usual || (own && own.name === stringIn(live, ...INSTANCE)) ? { ...usual, name } : undefined;
}
