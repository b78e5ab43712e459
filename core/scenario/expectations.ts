import { isWrite } from '../clients/ops.ts';
import type { Entry } from '../cluster/managed-fields.ts';
import { hasPath } from '../fieldpath/field-set.ts';
import { formatElement, indexElement } from '../fieldpath/path.ts';
import { pathAt } from '../merge/locate.ts';
import { type Type, typeOfElement } from '../schema/type.ts';
import { valueIfReadable } from '../text/read-value.ts';
import { equal, sortStrings } from '../value/compare.ts';
import { getIn, type Location } from '../value/nested.ts';
import { isList, isMap, type Value } from '../value/value.ts';
import type { StepTrace } from './run.ts';

/** Something that a step expects and does not get. */
export interface Miss {
  /** `outcome`, `owners of .spec.replicas` or `value of .spec.replicas`. */
  what: string;
  expected: Value;
  /** Absent where the field is. */
  actual: Value | undefined;
}

/** Checks a step's `expect`. Owners and values are those that the step leaves, also when it is refused. */
export function missesOf({ step, type, after: { stored }, result }: StepTrace): Miss[] {
  if (!isWrite(step) || !step.expect) return [];
  const { outcome = result.outcome, owners = {}, values = {} } = step.expect;
  const expectedValues = valueIfReadable(values);
  const locationOf = (printed: string): Location | undefined =>
    findPrinted(type, stored?.object, /^[.[]/.test(printed) ? printed : `.${printed}`);
  const checks: Miss[] = [
    { what: 'outcome', expected: outcome, actual: result.outcome },
    ...Object.entries(owners).map(([printed, managers]) => {
      const location = locationOf(printed);
      const actual = location ? managersOf(stored?.entries ?? [], type, stored?.object, location) : [];
      return { what: `owners of ${printed}`, expected: sortStrings([managers].flat()), actual };
    }),
    ...(isMap(expectedValues)
      ? Object.entries(expectedValues).map(([printed, expected]) => {
          const location = locationOf(printed);
          return { what: `value of ${printed}`, expected, actual: location && getIn(stored?.object, location) };
        })
      : [{ what: 'values', expected: 'a map from paths to values', actual: values }]),
  ];
  return checks.filter(({ expected, actual }) => !equal(expected, actual ?? null));
}

/** A printed path cannot be parsed, since names hold dots, so the object's own fields are printed and compared. */
function findPrinted(type: Type | undefined, value: Value | undefined, printed: string): Location | undefined {
  if (printed === '') return [];
  for (const key of isList(value) ? value.keys() : isMap(value) ? Object.keys(value) : []) {
    const [element = ''] = pathAt(type, value, [key]);
    const spellings = [element, ...(typeof key === 'number' ? [indexElement(key)] : [])].map(formatElement);
    const spelling = spellings.find((start) => printed.startsWith(start));
    const rest =
      spelling && findPrinted(typeOfElement(type, element), getIn(value, [key]), printed.slice(spelling.length));
    if (rest) return [key, ...rest];
  }
  return undefined;
}

/** What is inside an atomic list or map belongs to the owners of the whole. */
function managersOf(entries: readonly Entry[], type: Type, object: Value | undefined, location: Location): string[] {
  const path = pathAt(type, object, location);
  let depth = 0;
  for (let at: Type | undefined = type; depth < path.length; at = typeOfElement(at, path[depth++] ?? '')) {
    const shape = typeof location[depth] === 'number' ? at?.list : at?.map;
    if (shape?.atomic) break;
  }
  const owners = entries.filter(({ fields }) => hasPath(fields, path.slice(0, depth)));
  return sortStrings([...new Set(owners.map(({ manager }) => manager))]);
}
