import { describeIdentity } from '../cluster/identity.ts';
import { MANAGED_FIELDS } from '../cluster/managed-fields.ts';
import { formatElement } from '../fieldpath/path.ts';
import { runScenario } from '../scenario/run.ts';
import { groupsOf } from '../value/group-by.ts';
import { listIn, mapIn, stringIn } from '../value/nested.ts';
import { isMap, type Value } from '../value/value.ts';
import { type Plan, plan } from './plan.ts';
import { type Failure, printFailures, readErrors } from './read-errors.ts';
import { hasWork, readObject } from './read-object.ts';
import type { ErrorEvidence, InputProblem, Release, ReleaseObject } from './release.ts';
import { provesExistence, sameFailure } from './server-messages.ts';
import { getCommand, isAbout, namedBy } from './wanted-objects.ts';

/**
 * Gives each object the failures that are about it, from the newest error that has any. With no object at all, each
 * one that the errors name stands in the release without a text.
 */
export function shareErrors(given: Release): { release: Release; problems: InputProblem[] } {
  const errors = given.errors.map(({ name, text }) => ({
    origin: { file: name, line: 0 },
    failures: readErrors(text),
  }));
  const newest = errors.at(-1);
  if (!newest) return { release: given, problems: [] };
  const release = { ...given, evidence: evidenceIn(newest.failures) };
  if (!release.objects.some(hasWork)) {
    const objects = errors.flatMap(({ origin, failures }) =>
      groupsOf(failures, (failure) => (failure.object.name ? describeIdentity(namedBy(failure)) : failure)).map((own) =>
        withFailures({ steps: [], named: namedBy(own[0]), origins: [origin] }, own),
      ),
    );
    return { release: { ...release, objects }, problems: [] };
  }

  const shares = new Map<number, Failure[]>();
  const problems: InputProblem[] = [];
  const subjectsOf = subjectFinder(release);
  for (const { origin, failures } of errors) {
    const placed = failures.map((failure) => ({ failure, subjects: subjectsOf(failure) }));
    for (const object of placed.flatMap(({ subjects }) => subjects)) shares.set(object, []);
    for (const { failure, subjects } of placed) {
      for (const object of subjects) shares.get(object)?.push(failure);
      if (subjects.length === 0 && failures === newest.failures)
        problems.push({ severity: 'warning', message: describeUnplaced(failure), origin });
    }
  }
  // A scenario keeps the error that it came with.
  const objects = release.objects.map((object, index) =>
    object.version && !shares.has(index) ? object : withFailures(object, shares.get(index) ?? []),
  );
  return { release: { ...release, objects }, problems };
}

function evidenceIn(failures: readonly Failure[]): ErrorEvidence {
  const conflicts = failures.flatMap((failure) => failure.conflicts);
  const managersOf = (some: typeof conflicts): string[] => [...new Set(some.map(({ manager }) => manager))];
  return {
    tool: failures[0]?.tool,
    manager: failures.find(({ manager }) => manager)?.manager,
    partOf: failures.find(({ partOf }) => partOf)?.partOf,
    serverSide: failures.some(({ serverSide }) => serverSide),
    conflictsWith: managersOf(conflicts),
    conflictsWithApplier: managersOf(conflicts.filter(({ apiVersion }) => !apiVersion)),
  };
}

function withFailures(object: ReleaseObject, failures: readonly Failure[]): ReleaseObject {
  const error = printFailures(failures) || undefined;
  if (error === object.error) return object;
  const shown = { existed: failures.some(provesExistence), sentBare: failures.some(({ bare }) => bare) };
  const { changedSinceError: _, ...unchanged } = object;
  return { ...unchanged, error, ...shown };
}

function describeUnplaced(failure: Failure): string {
  if (!failure.object.name) return 'A failure in this error names no object, and fits none of those given.';
  const name = describeIdentity(namedBy(failure));
  return `This error names \`${name}\`, which was not given. Get it with \`${getCommand(failure)}\`.`;
}

/** Finds the objects that a failure is about: by name, then by who owns its fields, then by the prediction. */
function subjectFinder(release: Release): (failure: Failure) => number[] {
  const objects = release.objects.map(readObject);
  const predictions = new Map<number, Failure[]>();
  let planned: Plan | undefined;
  function predicted(object: number): Failure[] {
    planned ??= plan(release);
    const scenario = planned.objects[object]?.scenario;
    const failures =
      predictions.get(object) ??
      (scenario ? runScenario(scenario).steps : []).flatMap((step) =>
        step.outcome === 'ok' ? [] : readErrors(step.message),
      );
    predictions.set(object, failures);
    return failures;
  }

  return (failure) => {
    const named = [...objects.keys()].filter((index) => {
      const { identity } = objects[index] ?? {};
      return identity ? isAbout(failure, identity) : objects.length === 1;
    });
    if (named.length <= 1 && (failure.object.name || objects.length === 1)) return named;
    const owned = named.filter((index) => failure.conflicts.every((conflict) => owns(objects[index]?.live, conflict)));
    const agreeing = owned.filter((index) => predicted(index).some((other) => sameFailure(failure, other)));
    if (agreeing.length > 0 || failure.conflicts.length === 0) return agreeing;
    // One failure contradicts one prediction, however many objects it could be about.
    const sent = owned.filter((index) => release.objects[index]?.steps.length);
    return sent.length > 0 ? sent.slice(0, 1) : owned;
  };
}

function owns(live: Value | undefined, { manager, path }: Failure['conflicts'][number]): boolean {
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
