import { withMetadata } from '../../../core/cluster/system-metadata.ts';
import type { StepResult } from '../../../core/scenario/run.ts';
import { equal } from '../../../core/value/compare.ts';
import { toGoJson } from '../../../core/value/json.ts';
import { getIn, listIn, mapIn, withIn } from '../../../core/value/nested.ts';
import { isList, isMap, type Value, type ValueMap } from '../../../core/value/value.ts';
import { type Invalid, readInvalid, sameComplaint, withoutKubectlWords } from './read-refusal.ts';
import { LOOSELY_WORDED, OUT_OF_SCOPE, type Reason } from './reasons.ts';
import type { Observation } from './referee.ts';

/** How the core's answer to a step compares with the server's. */
export interface Comparison {
  /** `discarded`: the server refused only for reasons that are out of scope. */
  kind: 'ok' | 'conflict' | 'rejected' | 'discarded' | 'different';
  /** The names of the reasons that excuse what is not the same. */
  reasons?: readonly string[];
  detail?: string;
}

export function compareAnswers(observation: Observation, result: StepResult): Comparison {
  const { step, after, refusal } = observation;
  const ours = result.outcome === 'ok' ? 'accepted' : result.message;
  const differs: Comparison = { kind: 'different', detail: `server: ${refusal ?? 'accepted'}\ncore: ${ours}` };
  if (refusal === undefined) {
    if (result.outcome !== 'ok') return differs;
    const detail = after && objectDifference(observation, after, result);
    return detail ? { kind: 'different', detail } : { kind: 'ok' };
  }
  const theirs = step.op.startsWith('kubectl') ? withoutKubectlWords(refusal) : refusal;
  if (theirs.startsWith('Apply failed with'))
    return result.outcome === 'conflict' && theirs === ours ? { kind: 'conflict' } : differs;
  const invalid = readInvalid(theirs);
  if (invalid) return compareInvalid(invalid, result) ?? differs;
  const excuse = reasonFor(theirs);
  if (excuse) return { kind: 'discarded', reasons: [excuse.name] };
  return (result.outcome === 'rejected' && compareMessages(theirs, ours)) || differs;
}

function reasonFor(complaint: string): Reason | undefined {
  return OUT_OF_SCOPE.find(({ pattern }) => pattern.test(complaint));
}

/** The complaints must be the same ones, in any order, since Go walks a map at random. */
function compareInvalid(theirs: Invalid, result: StepResult): Comparison | undefined {
  const ours = result.outcome === 'ok' ? { ...theirs, complaints: [] } : readInvalid(result.message);
  const missed = theirs.complaints.filter((server) => !ours?.complaints.some((core) => sameComplaint(server, core)));
  const excuses = missed.map(({ text }) => reasonFor(text));
  const reasons = [...new Set(excuses.map((excuse) => `${excuse?.name}`))];
  if (ours?.object !== theirs.object) return undefined;
  const added = ours.complaints.filter((core) => !theirs.complaints.some((server) => sameComplaint(server, core)));
  const faults = [
    ...missed.flatMap(({ text }, index) => (excuses[index] ? [] : [`only the server: ${text}`])),
    ...added.map(({ text }) => `only the core: ${text}`),
  ];
  if (faults.length > 0 && excuses.some((excuse) => excuse?.stopsEarly)) return { kind: 'discarded', reasons };
  if (faults.length > 0) return { kind: 'different', detail: faults.join('\n') };
  if (missed.length === 0) return { kind: 'rejected' };
  return { kind: missed.length < theirs.complaints.length ? 'rejected' : 'discarded', reasons };
}

function compareMessages(theirs: string, ours: string): Comparison | undefined {
  const [server, core] = [linesOf(theirs), linesOf(ours)];
  if (equal(server, core)) return { kind: 'rejected' };
  // Go stops at a map's first unknown field, in a random order, so its faults may be any part of the whole.
  if (theirs.includes('field not declared in schema') && server.every((line) => core.includes(line)))
    return { kind: 'rejected', reasons: ["the first unknown field in Go's map order"] };
  const family = LOOSELY_WORDED.find(({ pattern }) => pattern.test(theirs) && pattern.test(ours));
  return family && { kind: 'rejected', reasons: [family.name] };
}

/** A message's faults, sorted, without the addresses and the whole patch that the server prints. */
function linesOf(message: string): string[] {
  return message
    .replace(/(?<=patch: Invalid value: )"(?:[^"\\]|\\.)*"/, '"..."')
    .replace(/0x[\da-f]+/g, '0x')
    .split(/(?:^|: )errors:\n {2}|(?<=\)): |: (?=\.)|\n {2}/)
    .filter(Boolean)
    .sort();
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

/**
 * With every time from `since` on made the same, and the entries, which are sorted by time, in a fixed order. Whether an
 * entry without a time gets one also hangs on that order.
 */
function withoutTimes(object: ValueMap, since: string): Value {
  const text = toGoJson(object).replace(/\d{4}-[\d-]{5}T[\d:]{8}Z/g, (time) => (time >= since ? since : time));
  const masked = JSON.parse(text);
  return withMetadata(masked, {
    managedFields: listIn(masked, 'metadata', 'managedFields')
      ?.map((entry) => ({ time: since, ...mapIn(entry) }))
      .sort((a, b) => toGoJson(a).localeCompare(toGoJson(b))),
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
