import type { ResourceVersion } from '../cluster/resource.ts';
import { annotationsFit } from '../cluster/validate-metadata.ts';
import { difference, type FieldSet, hasPath } from '../fieldpath/field-set.ts';
import { compare } from '../merge/compare.ts';
import { fieldsOf } from '../merge/fields-of.ts';
import { validate } from '../merge/validate.ts';
import { parseJson, toGoJson } from '../value/json.ts';
import { mapIn, stringIn, withIn } from '../value/nested.ts';
import { isMap, mapValues, type Value, type ValueMap } from '../value/value.ts';
import type { Conflict } from './write-trace.ts';

/** Where client-side apply keeps the last manifest. */
export const LAST_APPLIED = ['metadata', 'annotations', 'kubectl.kubernetes.io/last-applied-configuration'] as const;

/** The server treats the last-applied annotation specially for this manager alone. */
export const KUBECTL = 'kubectl';

/** Absent if there is no annotation, or it is not a JSON object. */
export function lastAppliedOf(object: Value | undefined): ValueMap | undefined {
  try {
    const manifest = parseJson(stringIn(object, ...LAST_APPLIED) ?? '');
    return isMap(manifest) ? manifest : undefined;
  } catch {
    return undefined;
  }
}

/** Annotations as `Unstructured.GetAnnotations` reads them. A null is an empty string; before 1.33 it loses them all. */
export function withPlainAnnotations(manifest: ValueMap, absent: ValueMap | undefined, minor: number): ValueMap {
  const given = mapIn(manifest, 'metadata', 'annotations');
  const isReadable = given && (minor >= 33 || !Object.values(given).includes(null));
  return withIn(manifest, ['metadata', 'annotations'], isReadable ? mapValues(given, (text) => text ?? '') : absent);
}

/** The manifest's annotations must be plain. */
export function lastAppliedText(manifest: ValueMap): string {
  return `${toGoJson(withIn(manifest, LAST_APPLIED, undefined))}\n`;
}

/** Updates an existing annotation to the manifest, so that client-side apply still works (lastappliedupdater.go). */
export function refreshLastApplied(object: ValueMap, manifest: ValueMap, minor: number): ValueMap {
  if (!stringIn(withPlainAnnotations(object, undefined, minor), ...LAST_APPLIED)) return object;
  const refreshed = withIn(object, LAST_APPLIED, lastAppliedText(withPlainAnnotations(manifest, undefined, minor)));
  return annotationsFit(mapIn(refreshed, 'metadata', 'annotations'))
    ? refreshed
    : withIn(object, LAST_APPLIED, undefined);
}

/** kubectl may take a field that still has the value of the last client-side apply (lastappliedmanager.go). */
export function unexcusedConflicts(
  conflicts: readonly Conflict[],
  version: ResourceVersion,
  live: ValueMap,
): readonly Conflict[] {
  const excused = conflicts.length > 0 ? unchangedSinceLastApplied(version, live) : undefined;
  return conflicts.filter(({ path }) => !hasPath(excused, path));
}

function unchangedSinceLastApplied({ type, apiVersion }: ResourceVersion, live: ValueMap): FieldSet {
  const last = lastAppliedOf(live);
  if (last?.apiVersion !== apiVersion || validate(type, last).length > 0 || validate(type, live).length > 0)
    return undefined;
  const { changed, removed } = compare(type, last, live);
  return difference(difference(fieldsOf(type, last), changed), removed);
}
