import { withMetadata } from '../../../core/cluster/system-metadata.ts';
import type { StepResult } from '../../../core/scenario/step-trace.ts';
import { equal } from '../../../core/value/compare.ts';
import { toGoJson } from '../../../core/value/json.ts';
import { getIn, listIn, withIn } from '../../../core/value/nested.ts';
import { isList, isMap, type Value, type ValueMap } from '../../../core/value/value.ts';
import { DROPPED, type Observation } from './observation.ts';
import { allInScope, causesOf, gistOf } from './refusal-scope.ts';

/** `discarded`: the server refused for a reason that is out of scope. */
export type Verdict = { kind: 'ok' | 'conflict' | 'rejected' } | { kind: 'discarded' | 'different'; detail: string };

export function compareAnswers(observation: Observation, result: StepResult): Verdict {
  const { step, after, refusal } = observation;
  const ours = result.outcome === 'ok' ? 'accepted' : result.message;
  const differs: Verdict = { kind: 'different', detail: `server: ${refusal ?? 'accepted'}\ncore: ${ours}` };
  if (refusal === undefined) {
    if (result.outcome !== 'ok') return differs;
    const detail = after && objectDifference(observation, after, result);
    return detail ? { kind: 'different', detail } : { kind: 'ok' };
  }
  if (refusal === DROPPED) return { kind: 'discarded', detail: refusal };
  if (result.outcome === 'conflict') return refusal.includes(result.message) ? { kind: 'conflict' } : differs;
  const causes = causesOf(refusal);
  if (causes.length === 0)
    return result.outcome === 'rejected' && sameRefusal(refusal, ours) ? { kind: 'rejected' } : differs;
  const named = new Set(causesOf(ours).map(gistOf));
  if (causes.some((cause) => named.has(gistOf(cause)))) return { kind: 'rejected' };
  return allInScope(causes, toGoJson('body' in step ? step.body : null))
    ? differs
    : { kind: 'discarded', detail: causes.join('\n') };
}

/** Refusals that name Go types or print Go values, and that list only the first fault which Go's map order meets. */
const LOOSELY_WORDED = [
  /must be a string|cannot (unmarshal|restore|convert)|unrecognized type|quantities must|quantity's suffix|parsing time|ParseInt|base64/,
  /declared merge key|types are not identical|expected a (map|slice)|unknown patch type|setElementOrder|retainKeys|no elements in any/,
  /failed to create typed patch object.*[[,]\w+=[^"\d]/s,
];
/** With no object, a scenario's patch does not say the name that the server misses. */
const NAMELESS = 'the object to patch is not found';

/** kubectl adds words around the server's, and Go lists some faults in a random order. */
function sameRefusal(theirs: string, ours: string): boolean {
  if (ours === NAMELESS) return theirs.endsWith('" not found');
  if (LOOSELY_WORDED.some((pattern) => pattern.test(theirs) && pattern.test(ours))) return true;
  const plain = (text: string): string =>
    text
      .replace(/patch: Invalid value: ".*?[^\\]": /s, 'patch: ')
      .replace(/0x[\da-f]+|^error when creating patch: |^ "" is invalid: /g, '');
  // Go stops at a map's first unknown field, in a random order, so its list of faults may be any part of the whole.
  const faults = (text: string): string[] => text.match(/(?<=\): |\n {2})\.\S*: .*/g) ?? [];
  if (theirs.includes('field not declared') && faults(theirs).some((fault) => faults(ours).includes(fault)))
    return true;
  return plain(ours)
    .split('\n')
    .every((line) => plain(theirs).includes(line.trim()));
}

function objectDifference(
  { straddled, step }: Observation,
  after: ValueMap,
  result: StepResult & { outcome: 'ok' },
): string | undefined {
  const managedFields = result.managedFields.length > 0 ? (result.managedFields as unknown as Value) : undefined;
  let ours = withMetadata(result.object as ValueMap, { managedFields });
  const allocated = (result.unknowns ?? [])
    .filter(({ reason }) => reason === 'allocated')
    .map(({ location }) => location);
  for (const location of [['metadata', 'uid'], ['metadata', 'resourceVersion'], ...allocated])
    ours = withIn(ours, location, getIn(after, location));
  const since = (straddled && 'time' in step && step.time) || undefined;
  return since
    ? firstDifference(withoutTimes(after, since), withoutTimes(ours, since), '')
    : firstDifference(after, ours, '');
}

/** With every time from `since` on made the same, and the entries, which are sorted by time, in a fixed order. */
function withoutTimes(object: ValueMap, since: string): Value {
  const text = toGoJson(object).replace(/\d{4}-[\d-]{5}T[\d:]{8}Z/g, (time) => (time >= since ? since : time));
  const masked = JSON.parse(text);
  return withMetadata(masked, {
    managedFields: listIn(masked, 'metadata', 'managedFields')?.toSorted((a, b) =>
      toGoJson(a).localeCompare(toGoJson(b)),
    ),
  });
}

export function firstDifference(theirs: Value | undefined, ours: Value | undefined, path: string): string | undefined {
  if (equal(theirs, ours)) return undefined;
  if ((isMap(theirs) && isMap(ours)) || (isList(theirs) && isList(ours) && theirs.length === ours.length)) {
    for (const key of Object.keys({ ...theirs, ...ours })) {
      const step = isList(theirs) ? Number(key) : key;
      const found = firstDifference(getIn(theirs, [step]), getIn(ours, [step]), `${path}.${key}`);
      if (found) return found;
    }
  }
  const print = (value: Value | undefined): string => (value === undefined ? 'absent' : toGoJson(value));
  return `at ${path}\nserver: ${print(theirs)}\ncore: ${print(ours)}`;
}
