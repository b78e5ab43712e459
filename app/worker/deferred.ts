// The modules of the core that the first example never calls. The build loads them later: see ../defer-modules.ts.
// Other modules may import only functions from these, and must not call them while they are themselves being loaded.

export * as argocdRequests from '../../core/clients/argocd/requests.ts';
export * as fluxRequests from '../../core/clients/flux/requests.ts';
export * as guessPrevious from '../../core/clients/guess-previous.ts';
export * as kubectlRequests from '../../core/clients/kubectl/requests.ts';
export * as pulumiRequests from '../../core/clients/pulumi/requests.ts';
export * as terraformRequests from '../../core/clients/terraform/requests.ts';
export * as asCompared from '../../core/cluster/builtin/as-compared.ts';
export * as crdResource from '../../core/cluster/custom/crd-resource.ts';
export * as inferredResource from '../../core/cluster/custom/inferred-resource.ts';
export * as otherVersions from '../../core/cluster/other-versions.ts';
export * as pastedError from '../../core/explain/findings/pasted-error.ts';
export * as refusalWording from '../../core/explain/findings/refusal-wording.ts';
export * as unknownNames from '../../core/explain/findings/unknown-names.ts';
export * as applyJsonPatch from '../../core/patch/apply-json-patch.ts';
export * as applyStrategicPatch from '../../core/patch/apply-strategic-patch.ts';
export * as diffJsonPatch from '../../core/patch/diff-json-patch.ts';
export * as mergePatch from '../../core/patch/merge-patch.ts';
export * as threeWayStrategic from '../../core/patch/three-way-strategic.ts';
export * as readErrors from '../../core/release/read-errors.ts';
export * as serverMessages from '../../core/release/server-messages.ts';
export * as wantedObjects from '../../core/release/wanted-objects.ts';
export * as closestName from '../../core/scenario/closest-name.ts';
export * as runBare from '../../core/scenario/run-bare.ts';
export * as bareSchema from '../../core/schema/bare-schema.ts';
export * as inferType from '../../core/schema/infer-type.ts';
export * as proposeUpdate from '../../core/server/propose-update.ts';
export * as scaleView from '../../core/server/scale-view.ts';
export * as buildPositions from '../../core/text/build-positions.ts';
export * as editText from '../../core/text/edit-text.ts';
export * as diffLines from '../../core/view/diff-lines.ts';
