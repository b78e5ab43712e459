import { stringIn } from '../../value/nested.ts';
import { type Advice, nameOr } from '../client.ts';
import { ORIGIN_NAME, ORIGIN_NAMESPACE } from '../helm/chart.ts';
import { kustomizationOf } from './client.ts';

const reconcile = (kind: string, name?: string, namespace?: string): string =>
  `flux reconcile ${kind} ${nameOr('NAME', name)} --namespace ${nameOr('NAMESPACE', namespace)} --with-source`;

export const fluxAdvice: Advice = {
  on: {
    force:
      'Flux always forces conflicts. Not `spec.force` or `kustomize.toolkit.fluxcd.io/force`: those recreate the object when an immutable field changes.',
    edit: "Make the edit in the Kustomization's source, or with its `spec.patches`.",
    migrate:
      "Flux does this for kubectl's entries and `before-first-apply`, unless the object is annotated `kustomize.toolkit.fluxcd.io/ssa: Merge`.",
    recreate:
      'Delete the object, and Flux creates it again. With `kustomize.toolkit.fluxcd.io/force: enabled` it would do both by itself, whenever the server refuses a change.',
  },
  command: ({ sent }) => reconcile('kustomization', kustomizationOf(sent)?.name, kustomizationOf(sent)?.namespace),
};

export const helmControllerAdvice: Advice = {
  on: {
    force: "Flux's helm-controller forces conflicts whenever it applies server-side.",
    edit: "Make the edit in the HelmRelease's `spec.values`, or with its `spec.postRenderers`.",
    recreate: 'Delete the object, and have the HelmRelease upgraded again.',
  },
  // Without `--force`, a HelmRelease that has not changed is not upgraded.
  command: ({ sent }) =>
    `${reconcile('helmrelease', stringIn(sent, ...ORIGIN_NAME), stringIn(sent, ...ORIGIN_NAMESPACE))} --force`,
};
