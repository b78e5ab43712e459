import { identify } from '../cluster/identity.ts';
import { MANAGED_FIELDS } from '../cluster/managed-fields.ts';
import { formatElement } from '../fieldpath/path.ts';
import { listIn, mapIn, stringIn } from '../value/nested.ts';
import { isMap, type Value } from '../value/value.ts';

/** A conflict that an error text names. */
export interface PastedConflict {
  manager: string;
  subresource?: string;
  /** As the server prints it. */
  path: string;
}

const FAILURE = /Apply\sfailed\swith\s\d+\sconflicts?:/;
// Repeats are bounded, since one of many megabytes would overflow the stack.
const QUOTED = String.raw`"((?:[^"\\\n]|\\.){0,9999})"`;
const OWNER = String.raw`conflicts? with ${QUOTED}(?: with subresource ${QUOTED})?(?: using [^\s:]+)?(?: at \S+Z)?:`;
// Outside brackets, a path ends at white space. What follows it may be the rest of a log line.
const PATH = String.raw`(?<=[-:] )(\.(?:[^\s["]|\[(?:[^[\]"\n]|"(?:[^"\\\n]|\\.){0,9999}"){0,999}\]){1,9999})`;
const OWNER_OR_PATH = new RegExp(`${OWNER}|${PATH}`, 'g');

export function isPastedError(text: string): boolean {
  return FAILURE.test(text);
}

/** Reads "Apply failed with…" as kubectl or Helm prints it, also on one line or escaped within a log. */
export function readPastedError(text: string): PastedConflict[] {
  const conflicts: PastedConflict[] = [];
  let owner: Omit<PastedConflict, 'path'> | undefined;
  for (const [, manager, subresource, path] of unescaped(text.replaceAll('\u00a0', ' ')).matchAll(OWNER_OR_PATH)) {
    if (manager !== undefined)
      owner = { manager: manager.replace(/\\(["\\])/g, '$1'), ...(subresource && { subresource }) };
    else if (owner && path) conflicts.push({ ...owner, path });
  }
  return conflicts;
}

/** One text for each object that failed. Helm names the object before the failure, on the same line. */
export function splitFailures(text: string): string[] {
  const failures: string[] = [];
  for (const line of text.split(/(?<=\n)|(?<= && )/)) {
    if (isPastedError(line)) failures.push(line);
    else if (failures.length > 0) failures[failures.length - 1] += line;
  }
  return failures;
}

function unescaped(text: string): string {
  if (!/conflicts? with \\"/.test(text)) return text;
  return text.replace(/\\(["\\n])/g, (_escape, char) => (char === 'n' ? '\n' : char));
}

/** Shares out the failures in a pasted error among several live objects: the part of the text about each. */
export function assignFailures(text: string, lives: readonly (Value | undefined)[]): string[] {
  const failures = splitFailures(text).map((failure) => ({
    failure,
    named: /applying\sobject\s(?:[^\s/]*\/)?(\S+)\s\S+,\sKind=(\w+)/.exec(failure),
    conflicts: readPastedError(failure),
  }));
  return lives.map((live) => {
    const identity = identify(live);
    const own = failures.find(({ named, conflicts }) => {
      if (named) return named[1] === identity?.name && named[2] === identity?.kind;
      return conflicts.length > 0 && conflicts.every(({ manager, path }) => owns(live, manager, path));
    });
    return own?.failure ?? '';
  });
}

function owns(live: Value | undefined, manager: string, path: string): boolean {
  const entries = listIn(live, ...MANAGED_FIELDS) ?? [];
  try {
    return entries.some((entry) => stringIn(entry, 'manager') === manager && holds(mapIn(entry, 'fieldsV1'), path));
  } catch (error) {
    // A broken entry owns nothing. `findMistakes` reports it.
    if (error instanceof SyntaxError) return false;
    throw error;
  }
}

/** A printed path cannot be parsed, since names hold dots, so the fields are printed and compared with it. */
function holds(fields: Value | undefined, path: string): boolean {
  if (path === '' || !isMap(fields)) return path === '';
  return Object.keys(fields).some((key) => {
    const printed = key !== '.' && formatElement(key);
    return printed && path.startsWith(printed) && holds(fields[key], path.slice(printed.length));
  });
}
