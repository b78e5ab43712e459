import { objectOf } from '../../core/explain/facts/analyse.ts';
import { count } from '../../core/explain/phrases.ts';
import type { Path } from '../../core/fieldpath/path.ts';
import { printScenarios } from '../../core/scenario/scenario.ts';
import { encodeLink } from '../../core/share/link.ts';
import { makeLink, withNeededCrds } from '../../core/share/make-link.ts';
import { markdownReport } from '../../core/share/markdown-report.ts';
import type { Place } from '../store/workspace.ts';
import { allScenarios, analysisOf, scenarioAt } from './mirror.ts';

export interface ShareRequest extends Place {
  field?: Path;
  site: string;
  /** The user asked for secrets to stay in. */
  unmasked: boolean;
  /** The user asked for text that cannot be masked to stay in. */
  keepUnreadable: boolean;
}

export interface Shared {
  fragment: string;
  yaml: string;
  markdown: string;
  /** "Deployment shop/storefront". */
  subject: string;
  name: string;
  parts: readonly string[];
  hasOthers: boolean;
  masked: readonly string[];
  unreadable: readonly string[];
}

/** The selected object in each form that is meant for others. */
export function share({ object, step, field, site, unmasked, keepUnreadable }: ShareRequest): Shared {
  const selected = { ...scenarioAt(object), view: { step, field } };
  const safe = makeLink(selected, { keepUnreadable });
  const scenario = unmasked ? withNeededCrds(selected) : safe.scenario;
  const { kind, name } = objectOf(analysisOf(object));
  const { live, steps, error, crds = [] } = scenario;
  return {
    fragment: unmasked ? encodeLink(scenario) : safe.link,
    yaml: printScenarios([scenario]),
    markdown: markdownReport(selected, step, site + safe.link),
    subject: kind ? `${kind} ${name ?? ''}` : 'This scenario',
    name: name || 'scenario',
    parts: [
      live && 'the live object',
      steps.length > 0 && count(steps.length, 'step'),
      crds.length > 0 && count(crds.length, 'CRD'),
      error && 'the pasted error',
      'the selection',
    ].filter((part): part is string => Boolean(part)),
    hasOthers: allScenarios().length > 1,
    masked: safe.masked,
    unreadable: safe.unreadable,
  };
}
