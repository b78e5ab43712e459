import { objectOf } from '../../core/explain/facts/analyse.ts';
import { count } from '../../core/explain/phrases.ts';
import type { Path } from '../../core/fieldpath/path.ts';
import type { StepPlace } from '../../core/release/release.ts';
import { printScenarios, type Scenario } from '../../core/scenario/scenario.ts';
import { makeLink } from '../../core/share/make-link.ts';
import { type MaskerOptions, maskerFor } from '../../core/share/masker.ts';
import { markdownReport } from '../../core/share/report/markdown.ts';
import { judgeObject, reportOn } from '../../core/share/report/report.ts';
import { drawPicture } from '../../core/view/picture.ts';
import { allScenarios, analysisOf, plannedAt } from './mirror.ts';

/** What the user has chosen to let out. */
export interface Disclosure extends Required<MaskerOptions> {
  /** Text that cannot be masked stays in. */
  keepUnreadable: boolean;
}

export interface ShareRequest extends StepPlace, Disclosure {
  field?: Path;
  site: string;
  /** A picture is drawn only when it is in sight. `auto` follows the reader's setting. */
  pictureTheme?: 'auto' | 'light' | 'dark';
}

export interface Shared {
  fragment: string;
  /** All that the link holds, as a scenario file. */
  yaml: string;
  markdown: string;
  picture?: string;
  /** "Deployment storefront". */
  subject: string;
  name: string;
  parts: readonly string[];
  hasOthers: boolean;
  /** The values that are masked unless revealed. */
  values: readonly { number: number; value: string }[];
  /** What is left out and cannot be revealed alone, such as a comment. */
  omitted: readonly string[];
  unreadable: readonly string[];
  differs?: string;
}

/** The selected object in each form that is meant for others. */
export function share({ object, step, field, site, revealed, keepUnreadable, pictureTheme }: ShareRequest): Shared {
  const planned = plannedAt(object);
  // The scenario alone would show a create.
  if (planned.fate === 'missing' && planned.scenario.steps.length > 0 && !planned.scenario.error)
    throw new Error(`${planned.label} cannot be shared without its live object. ${planned.why}`);
  const selected: Scenario = { ...planned.scenario, view: { step, field } };
  const strict = maskerFor(allScenarios());
  const safest = makeLink(selected, { masker: strict });
  const isStrict = revealed !== 'all' && revealed.length === 0 && !keepUnreadable;
  const masker = isStrict ? strict : maskerFor(allScenarios(), { revealed });
  const { link, scenario, differs } = isStrict ? safest : makeLink(selected, { masker, keepUnreadable });
  const analysis = analysisOf(object);
  const { kind, name } = objectOf(analysis);
  const { live, steps, error, crds = [] } = scenario;
  const report = reportOn([judgeObject(planned, { step }, analysis)], { masker, everyFix: true });
  const theme = pictureTheme === 'auto' ? undefined : pictureTheme;
  return {
    fragment: link,
    yaml: printScenarios([scenario]),
    markdown: markdownReport(report, { link: site + link }),
    picture: pictureTheme && drawPicture([{ analysis, step }], { masker, theme }),
    subject: kind ? `${kind} ${name ?? ''}` : 'This scenario',
    name: name || 'scenario',
    parts: [
      live && 'the live object',
      steps.length > 0 && count(steps.length, 'step'),
      crds.length > 0 && count(crds.length, 'CRD'),
      error && 'the pasted error',
    ].filter((part): part is string => Boolean(part)),
    hasOthers: allScenarios().length > 1,
    values: strict.book.valuesIn(printScenarios([safest.scenario])),
    omitted: safest.masked.filter((place) => /comments|^error$/.test(place)),
    unreadable: safest.unreadable,
    differs,
  };
}
