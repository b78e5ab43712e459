import { identify, kindDefinedBy, kindKey } from '../cluster/identity.ts';
import { type Scenario, sourcesOf } from '../scenario/scenario.ts';
import { valueIfReadable } from '../text/read-value.ts';
import { encodeLink } from './link.ts';
import { type MaskedScenario, type MaskOptions, maskScenario } from './mask-scenario.ts';

export interface LinkOptions extends MaskOptions {
  /** Where the site is. Without it, the link is only its fragment. */
  base?: string;
}

/** A link that is safe to pass on: masked, and with only the CRD that the object needs. */
export function makeLink(scenario: Scenario, options: LinkOptions = {}): MaskedScenario & { link: string } {
  const shared = maskScenario(withNeededCrds(scenario), options);
  return { ...shared, link: (options.base ?? '').replace(/#.*/, '') + encodeLink(shared.scenario) };
}

/** Drops the CRDs of other kinds. One that cannot be read may be needed, and stays. */
export function withNeededCrds(scenario: Scenario): Scenario {
  const identities = sourcesOf(scenario).flatMap((source) => identify(valueIfReadable(source)) ?? []);
  const kinds = new Set(identities.map(kindKey));
  function trimmed<Holder extends Pick<Scenario, 'crds'>>(holder: Holder): Holder {
    const crds = holder.crds?.filter((crd) => {
      const defined = kindDefinedBy(valueIfReadable(crd));
      return defined === undefined || kinds.has(defined);
    });
    return crds ? { ...holder, crds } : holder;
  }
  return {
    ...trimmed(scenario),
    steps: scenario.steps.map((step) => (step.op === 'change-schema' ? trimmed(step) : step)),
  };
}
