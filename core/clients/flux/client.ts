import { stringIn } from '../../value/nested.ts';
import type { Value } from '../../value/value.ts';
import { type Client, signOfEntry } from '../client.ts';
import { annotation, label } from '../exchange.ts';
import { HELM_CONTROLLER, ORIGIN_NAME, signOfHelm } from '../helm/chart.ts';
import { OPS, type PartOf } from '../ops.ts';

export const GROUP = 'kustomize.toolkit.fluxcd.io';
export const NAME = label(`${GROUP}/name`);
export const NAMESPACE = label(`${GROUP}/namespace`);

export const flux: Client = {
  name: 'Flux',
  managers: /^(kustomize|helm)-controller$/,

  whySkipped({ request: { body } }, live) {
    const excluding =
      settingOf([body, live], ['reconcile', 'disabled'], ['ssa', 'Ignore']) ??
      (live ? settingOf([body], ['ssa', 'IfNotPresent']) : undefined);
    return excluding && `Flux leaves it alone, because of ${excluding}.`;
  },
  recognise(live, latest, recorded) {
    if (latest ? latest.manager === HELM_CONTROLLER : !recorded && stringIn(live, ...ORIGIN_NAME))
      return signOfHelm(live, latest, HELM_CONTROLLER);
    const partOf = kustomizationOf(live);
    if (latest) return { op: 'flux-reconcile', ...signOfEntry(latest), partOf };
    const { manager } = OPS['flux-reconcile'];
    if (recorded || !partOf) return undefined;
    return { op: 'flux-reconcile', manager, partOf, evidence: "the live object has Flux's labels" };
  },
  leave(live) {
    const saving = settingOf([live], ['prune', 'disabled'], ['reconcile', 'disabled'], ['ssa', 'Ignore']);
    return saving
      ? { kept: true, why: `It has left the source, but ${saving} saves it.` }
      : { kept: false, why: 'It has left the source, so Flux deletes it if the Kustomization has `spec.prune`.' };
  },
};

export function kustomizationOf(object: Value | undefined): PartOf | undefined {
  const name = stringIn(object, ...NAME);
  return name ? { name, namespace: stringIn(object, ...NAMESPACE) } : undefined;
}

/** The first of the settings that one of the objects has, as a label or an annotation, quoted for a sentence. */
export function settingOf(
  objects: readonly (Value | undefined)[],
  ...settings: [string, string][]
): string | undefined {
  const found = settings.find(([key, value]) =>
    objects.some((object) =>
      [label, annotation].some(
        (at) => stringIn(object, ...at(`${GROUP}/${key}`))?.toLowerCase() === value.toLowerCase(),
      ),
    ),
  );
  return found && `\`${GROUP}/${found.join(': ')}\``;
}
