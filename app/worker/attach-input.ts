import { type Identity, identify, kindDefinedBy, kindKey } from '../../core/cluster/identity.ts';
import type { Candidate } from '../../core/release/intake-types.ts';
import { assignFailures } from '../../core/release/pasted-error.ts';
import { valueIfReadable } from '../../core/text/read-value.ts';
import { stringIn } from '../../core/value/nested.ts';
import type { TypedScenario, Workspace } from '../store/workspace.ts';
import type { Placement } from './placement.ts';

export function identityOf({ live, steps }: TypedScenario): Identity | undefined {
  const bodies = steps.map((step) => ('body' in step ? step.body : undefined));
  return identify(valueIfReadable([live, ...bodies].find((text) => identify(valueIfReadable(text)))));
}

/** Gives each object the part of an "Apply failed" text that is about it. */
export function attachError(text: string, { scenarios }: Workspace): Placement {
  const errors =
    scenarios.length === 1
      ? [text]
      : assignFailures(
          text,
          scenarios.map(({ live }) => valueIfReadable(live)),
        );
  if (!errors.some(Boolean)) return { problems: ['This error is about none of the live objects.'] };
  return {
    change: {
      scenarios: scenarios.map((scenario, index) => (errors[index] ? { ...scenario, error: errors[index] } : scenario)),
    },
    inPlace: true,
    done: 'That is an error message. The fields that it names are marked.',
  };
}

/** Gives each object the CRD of its kind. Undefined if no object is of such a kind. */
export function attachCrds(candidates: readonly Candidate[], workspace: Workspace): Placement | undefined {
  const crds = new Map(candidates.map((candidate) => [kindDefinedBy(candidate.value), candidate]));
  const used = new Set<string | undefined>();
  const scenarios = workspace.scenarios.map((scenario) => {
    const identity = identityOf(scenario);
    const crd = identity && crds.get(kindKey(identity));
    if (!crd) return scenario;
    used.add(stringIn(crd.value, 'spec', 'names', 'kind'));
    const others = scenario.crds?.filter((text) => kindDefinedBy(valueIfReadable(text)) !== kindKey(identity)) ?? [];
    return { ...scenario, crds: [...others, crd.origin.text] };
  });
  if (used.size === 0) return undefined;
  return {
    change: { scenarios },
    inPlace: true,
    done: `That is a CRD. It is now the schema of ${[...used].join(', ')}.`,
  };
}
