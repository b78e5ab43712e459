import { isWrite } from '../clients/ops.ts';
import { identify, kindDefinedBy, kindKey } from '../cluster/identity.ts';
import { sentences } from '../explain/phrases.ts';
import { runScenario, type StepResult } from '../scenario/run.ts';
import { type Scenario, sourcesOf } from '../scenario/scenario.ts';
import { valueIfReadable } from '../text/read-value.ts';
import { encodeLink } from './link.ts';
import { type MaskedScenario, type MaskOptions, maskScenario } from './mask-scenario.ts';

export interface LinkOptions extends MaskOptions {
  /** Where the site is. Without it, the link is only its fragment. */
  base?: string;
}

export interface MadeLink extends MaskedScenario {
  link: string;
  /** Set if masking changes the outcome of a step. The link tells its reader the same. */
  differs?: string;
}

/** A link that is safe to pass on: masked, and with only the CRD that the object needs. */
export function makeLink(scenario: Scenario, options: LinkOptions = {}): MadeLink {
  const shared = maskScenario(withNeededCrds(scenario), options);
  const differs = shared.masked.length > 0 ? compareOutcomes(scenario, shared.scenario) : undefined;
  if (differs) shared.scenario = { ...shared.scenario, about: sentences(differs, shared.scenario.about) };
  const link = (options.base ?? '').replace(/#.*/, '') + encodeLink(shared.scenario);
  return { ...shared, link, ...(differs && { differs }) };
}

const OUTCOMES = { ok: 'accepted', conflict: 'refused for a conflict', rejected: 'rejected' };

/** A placeholder is shorter than most values, and a rule of a CRD cannot read it. */
function compareOutcomes(real: Scenario, masked: Scenario): string | undefined {
  const [sent, read] = [runScenario(real).steps, runScenario(masked).steps];
  const gist = (result: StepResult | undefined): string =>
    result?.outcome === 'conflict'
      ? result.conflicts
          .map(({ manager }) => manager)
          .sort()
          .join()
      : `${result?.outcome}`;
  const index = sent.findIndex((result, at) => gist(result) !== gist(read[at]));
  const [senders, readers] = [sent[index]?.outcome, read[index]?.outcome];
  if (!senders || !readers) return undefined;
  const otherwise = senders === readers ? 'its conflicts are others' : `it is ${OUTCOMES[senders]}`;
  return `Masking changes the answer: step ${index + 1} is ${OUTCOMES[readers]} here, but with the real values ${otherwise}.`;
}

/** Drops the CRDs of other kinds. One that cannot be read may be needed, and stays. */
function withNeededCrds(scenario: Scenario): Scenario {
  const identities = sourcesOf(scenario).flatMap((source) => identify(valueIfReadable(source)) ?? []);
  const kinds = new Set(identities.map(kindKey));
  function trimmed<Part extends Pick<Scenario, 'crds'>>(part: Part): Part {
    const crds = part.crds?.filter((crd) => {
      const defined = kindDefinedBy(valueIfReadable(crd));
      return defined === undefined || kinds.has(defined);
    });
    return crds ? { ...part, crds } : part;
  }
  return {
    ...trimmed(scenario),
    steps: scenario.steps.map((step) => (isWrite(step) ? step : trimmed(step))),
  };
}
