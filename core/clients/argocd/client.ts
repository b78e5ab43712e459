import { stringIn } from '../../value/nested.ts';
import type { Value } from '../../value/value.ts';
import { type Client, type Sign, signOfEntry } from '../client.ts';
import { annotation, listedIn } from '../exchange.ts';
import { HOOK_DELETE_POLICY as HELM_DELETE_POLICY, HOOK as HELM_HOOK, INSTANCE } from '../helm/chart.ts';
import { OPS, type PartOf } from '../ops.ts';

export const TRACKING_ID = annotation('argocd.argoproj.io/tracking-id');
export const SYNC_OPTIONS = annotation('argocd.argoproj.io/sync-options');
const HOOK = annotation('argocd.argoproj.io/hook');
const HOOK_DELETE_POLICY = annotation('argocd.argoproj.io/hook-delete-policy');

export const argoCd: Client = {
  name: 'Argo CD',
  managers: /^argocd-(application-)?controller$/,

  whySkipped: ({ request }) =>
    hookOf(request.body) === 'idle' ? 'It is a hook that Argo CD does not run on a sync.' : undefined,
  recognise(live, latest, recorded) {
    if (!latest && (recorded || !stringIn(live, ...TRACKING_ID))) return undefined;
    return {
      op: latest?.operation === 'Apply' ? 'argocd-sync-server-side' : 'argocd-sync',
      ...(latest ? signOfEntry(latest) : { evidence: "the live object has Argo CD's tracking id" }),
      manager: OPS['argocd-sync'].manager,
      partOf: applicationOf(live),
    };
  },
  settle: (objects) =>
    objects.map(({ manifest, sign }): Sign => {
      const serverSide = serverSideOption(manifest);
      if (serverSide === undefined) return sign;
      const evidence = `${sign.evidence}, and the manifest says \`ServerSideApply=${serverSide}\``;
      return { ...sign, op: serverSide ? 'argocd-sync-server-side' : 'argocd-sync', evidence };
    }),
  leave: (live) =>
    listedIn(live, SYNC_OPTIONS).includes('Prune=false')
      ? { kept: true, why: 'It has left Git, but the sync option `Prune=false` saves it.' }
      : { kept: false, why: 'It has left Git, so Argo CD deletes it when a sync prunes.' },
};

/** Argo CD 3 tracks an object by an annotation, and Argo CD 2 by a label. */
export function applicationOf(object: Value | undefined): PartOf | undefined {
  const [name = stringIn(object, ...INSTANCE), , place] = stringIn(object, ...TRACKING_ID)?.split(':') ?? [];
  return name ? { name, namespace: place?.split('/')[0] || stringIn(object, 'metadata', 'namespace') } : undefined;
}

export function serverSideOption(manifest: Value | undefined): boolean | undefined {
  const options = listedIn(manifest, SYNC_OPTIONS);
  return options.includes('ServerSideApply=false') ? false : options.includes('ServerSideApply=true') || undefined;
}

/** Helm's hooks for an install or an upgrade are Argo CD's too. */
export function hookOf(manifest: Value): 'idle' | 'recreated' | 'patched' | undefined {
  const own = listedIn(manifest, HOOK);
  const events = own.length > 0 ? own : listedIn(manifest, HELM_HOOK).filter((event) => event !== 'crd-install');
  if (events.length === 0) return undefined;
  if (!events.some((event) => /^((Pre|Post)?Sync|(pre|post)-(install|upgrade))$/.test(event))) return 'idle';
  const policies = [HOOK_DELETE_POLICY, HELM_DELETE_POLICY].flatMap((marker) => listedIn(manifest, marker));
  return policies.length === 0 || policies.some((policy) => /^(BeforeHookCreation|before-hook-creation)$/.test(policy))
    ? 'recreated'
    : 'patched';
}
