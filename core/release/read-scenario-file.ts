import { describeIdentity, identify } from '../cluster/identity.ts';
import { checkScenario } from '../scenario/check-scenario.ts';
import type { Scenario } from '../scenario/scenario.ts';
import type { ParsedDocument } from '../text/parse-documents.ts';
import { nearestPosition } from '../text/position.ts';
import { valueIfReadable } from '../text/read-value.ts';
import { getIn, type Location } from '../value/nested.ts';
import type { IntakeObject, IntakeProblem, Origin } from './intake-types.ts';

/** One document of a scenario file. */
export function readScenarioDocument(file: string, document: ParsedDocument): IntakeObject | IntakeProblem {
  function originOf(location: Location): Origin {
    const { line, style } = nearestPosition(document.positions, location);
    const text = getIn(document.value, location);
    return style === 'block-scalar' && typeof text === 'string' ? { file, line: line + 1, text } : { file, line };
  }
  const { scenario, error } = checkScenario(document.value);
  if (error) return { severity: 'error', message: error.message, origin: originOf(error.location) };
  const origins = [['live'], ...scenario.steps.map((_step, index) => ['steps', index, 'body'])].map(originOf);
  return { scenario, label: labelOf(scenario) ?? file, origins };
}

/** A scenario's title, or else the name of its object. */
function labelOf({ title, live, steps }: Scenario): string | undefined {
  if (title) return title;
  const [first] = steps;
  const identity =
    identify(valueIfReadable(live)) ?? identify(valueIfReadable(first && 'body' in first ? first.body : undefined));
  return identity && describeIdentity(identity);
}
