import { type Identity, identify } from '../cluster/identity.ts';
import { checkScenario } from '../scenario/check-scenario.ts';
import { nearestPosition, withLineFeeds } from '../text/position.ts';
import { readDocuments } from '../text/read-value.ts';
import { getIn, type Location } from '../value/nested.ts';
import type { Value } from '../value/value.ts';
import type { InputFile, InputProblem, Origin, ReleaseObject } from './release.ts';
import { splitFile } from './split-file.ts';

/** One object of a file, or a whole file that cannot be read. */
export interface FilePart {
  text: string;
  value: Value | undefined;
  identity: Identity | undefined;
  origin: Origin;
  role: InputFile['role'];
}

const LOOKS_LIVE = /^[ \t]*"?(?:managedFields|uid|resourceVersion)"?:|^Name: {2}/m;

export function partsOf({ name: file, text, role }: InputFile): FilePart[] {
  const { documents, error } = readDocuments(text);
  const parts = error ? [{ value: undefined, text, line: 0 }] : splitFile(withLineFeeds(text), documents);
  return parts.map(({ value, text, line }) => {
    const identity = identify(value);
    const guess = !identity && LOOKS_LIVE.test(text) ? 'live' : undefined;
    return { text, value, identity, origin: { file, line, verbatim: true }, role: role ?? guess };
  });
}

/** The scenarios of a scenario file, and what is wrong with the others. */
export function scenariosIn({ name: file, text }: InputFile): { objects: ReleaseObject[]; problems: InputProblem[] } {
  const objects: ReleaseObject[] = [];
  const problems: InputProblem[] = [];
  for (const document of readDocuments(text).documents) {
    const originOf = (location: Location): Origin => {
      const { line, style } = nearestPosition(document.positions, location);
      const isText = style === 'block-scalar' && typeof getIn(document.value, location) === 'string';
      return isText ? { file, line: line + 1, verbatim: true } : { file, line };
    };
    const { scenario, error } = checkScenario(document.value);
    if (error) {
      problems.push({ severity: 'error', message: error.message, origin: originOf(error.location) });
      continue;
    }
    const { version: _, ...object } = scenario;
    const origins = [['live'], ...scenario.steps.map((_step, index) => ['steps', index, 'body'])].map(originOf);
    objects.push({ ...object, origins });
  }
  return { objects, problems };
}
