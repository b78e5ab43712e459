import { describeIdentity, identify, kindDefinedBy, kindKey, liveness } from '../cluster/identity.ts';
import { MAX_STEPS } from '../scenario/check-scenario.ts';
import { KUBECTL } from '../server/last-applied.ts';
import { editText } from '../text/edit-text.ts';
import { valueIfReadable } from '../text/read-value.ts';
import { bestApplier, defaultOp } from './default-manager.ts';
import { releaseOf, withHelmMetadata } from './helm-metadata.ts';
import type { Candidate, Intake, IntakeOptions, IntakeProblem } from './intake-types.ts';
import { type Pair, pairObjects } from './pair-objects.ts';

/** Makes a scenario of each live object with its manifests. */
export function addPairs(
  candidates: readonly Candidate[],
  options: IntakeOptions,
  { objects, problems }: Intake,
): void {
  const pairs = pairObjects(candidates, options.namespace);
  // A release applies its CRDs first, so a manifest's CRD overrides the live one.
  const crds = new Map(
    candidates
      .toSorted((left, right) => liveness(right.value) - liveness(left.value))
      .map(({ value, origin }) => [kindDefinedBy(value), origin.text]),
  );
  const appliers = pairs.map(({ live, manifests }) => options.manager ?? bestApplier(live?.value, manifests[0]?.value));
  const releases = pairs.map(({ live }) => releaseOf(live?.value));
  // New objects of a release go with the rest of it.
  const [usualApplier = KUBECTL, usualRelease] = [
    commonest(appliers),
    releases.find((release, index) => release && appliers[index]),
  ];
  for (const [index, pair] of pairs.entries()) {
    const { live, manifests } = pair;
    const { identity, origin } = (live?.identity ? live : (manifests[0] ?? live)) as Candidate;
    const crd = identity && crds.get(kindKey(identity));
    const manager = appliers[index] ?? (live ? KUBECTL : usualApplier);
    const steps = manifests.slice(0, MAX_STEPS).map(({ origin: { text } }) => ({
      op: defaultOp(manager),
      manager,
      ...(options.force && { force: true }),
      body: withHelmMetadata(
        live ? text : inNamespace(text, options.namespace),
        manager,
        releases[index] ?? usualRelease,
      ),
    }));
    objects.push({
      scenario: { version: 1, ...(crd && { crds: [crd] }), ...(live && { live: live.origin.text }), steps },
      label: identity ? describeIdentity(identity) : origin.file,
      origins: [live?.origin, ...manifests.map((manifest) => manifest.origin)],
    });
    problems.push(...repetitionIn(pair));
  }
}

/** A new object has no live one to take its namespace from. */
function inNamespace(manifest: string, namespace: string | undefined): string {
  if (!namespace || identify(valueIfReadable(manifest))?.namespace !== '') return manifest;
  return editText(manifest, [{ location: ['metadata', 'namespace'], value: namespace }]);
}

function repetitionIn({ manifests }: Pair): IntakeProblem[] {
  const [second, excess] = [manifests[1], manifests[MAX_STEPS]];
  if (excess)
    return [
      { severity: 'error', message: `This object is given more than ${MAX_STEPS} times.`, origin: excess.origin },
    ];
  const message =
    'This object is given again, so the manifests are applied one after the other. A live object needs its `managedFields`.';
  return second ? [{ severity: 'note', message, origin: second.origin }] : [];
}

function commonest(names: readonly (string | undefined)[]): string | undefined {
  const counts = new Map<string, number>();
  for (const name of names) if (name !== undefined) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].sort((left, right) => right[1] - left[1])[0]?.[0];
}
