import { goQuote } from '../value/go-format.ts';
import { getIn, type Location, listIn, mapIn, stringIn } from '../value/nested.ts';
import type { Value, ValueMap } from '../value/value.ts';
import { areLongerThan, type FormatName, formatProblems } from './formats.ts';
import { type Cause, type CauseCode, fieldError, formatBadValue, tooLong } from './refusal.ts';

const MAX_ANNOTATION_BYTES = 256 * 1024;

/** Follows apimachinery's `ValidateObjectMetaAccessor`, apart from the name, whose format depends on the kind. */
export function validateMetadata(metadata: Value | undefined, location: Location, minor: number): Cause[] {
  const at = [...location, 'finalizers'];
  const finalizers = listIn(metadata, 'finalizers') ?? [];
  const clash = ['orphan', 'foregroundDeletion'].map((name) => finalizers.indexOf(name));
  const problem = `Invalid value: ${formatBadValue(finalizers)}: finalizer orphan and foregroundDeletion cannot be both set`;
  return [
    ...validateLabelsAndAnnotations(metadata, location, minor),
    ...validateOwnerReferences(metadata, [...location, 'ownerReferences'], minor),
    ...finalizers.flatMap((name, index) => malformed('malformed', at, index, `${name}`, 'qualifiedName')),
    ...(clash.includes(-1)
      ? []
      : [
          fieldError(
            'one-of',
            at,
            problem,
            clash.map((index) => [...at, index]),
          ),
        ]),
  ];
}

export function validateLabelsAndAnnotations(metadata: Value | undefined, location: Location, minor: number): Cause[] {
  const [labelsAt, annotationsAt] = [
    [...location, 'labels'],
    [...location, 'annotations'],
  ];
  const annotations = mapIn(metadata, 'annotations');
  return [
    ...Object.entries(mapIn(metadata, 'labels') ?? {}).flatMap(([key, value]) => [
      ...malformed('malformed-key', labelsAt, key, key, 'qualifiedName'),
      ...malformed('malformed', labelsAt, key, `${value ?? ''}`, 'labelValue'),
    ]),
    ...Object.keys(annotations ?? {}).flatMap((key) =>
      malformed('malformed-key', annotationsAt, key, key, 'qualifiedName', key.toLowerCase()),
    ),
    ...(annotationsFit(annotations)
      ? []
      : [fieldError('too-long', annotationsAt, tooLong(MAX_ANNOTATION_BYTES, minor))]),
  ];
}

/** The message names the map or the list, and the cause points at its member. */
function malformed(
  code: CauseCode,
  at: Location,
  member: string | number,
  text: string,
  format: FormatName,
  checked = text,
): Cause[] {
  return formatProblems(format, checked).map((problem) => ({
    ...fieldError(code, at, `Invalid value: ${goQuote(text)}: ${problem}`),
    location: [...at, member],
  }));
}

/** Only a delete starts a deletion, and once it has started, finalizers can only go. */
export function validateDeletion(metadata: Value | undefined, old: Value | undefined): Cause[] {
  const changed = ['deletionTimestamp', 'deletionGracePeriodSeconds'].filter(
    (key) => getIn(metadata, [key]) !== getIn(old, [key]),
  );
  const causes = changed.map((key) =>
    fieldError(
      'immutable',
      ['metadata', key],
      `Invalid value: ${formatBadValue(getIn(metadata, [key]) ?? null)}: field is immutable`,
    ),
  );
  if (!stringIn(old, 'deletionTimestamp')) return causes;
  const known = new Set(listIn(old, 'finalizers'));
  const added = [...new Set(listIn(metadata, 'finalizers'))].filter((name) => !known.has(name)).sort();
  const problem = `Forbidden: no new finalizers can be added if the object is being deleted, found new finalizers []string{${added.map(formatBadValue).join(', ')}}`;
  return added.length > 0 ? [fieldError('immutable', ['metadata', 'finalizers'], problem), ...causes] : causes;
}

/** The messages give no index. */
function validateOwnerReferences(metadata: Value | undefined, location: Location, minor: number): Cause[] {
  const references = listIn(metadata, 'ownerReferences') ?? [];
  const lost = references.flatMap((reference, index) =>
    ['apiVersion', 'kind', 'name', 'uid'].flatMap((key) => {
      const text = stringIn(reference, key) ?? '';
      if (key === 'apiVersion' ? /^([^/]*\/)?[^/]+$/.test(text) : text) return [];
      const subject = key === 'apiVersion' ? 'version ' : minor < 34 ? `${key} ` : '';
      const cause = fieldError(
        'required',
        [...location, key],
        `Invalid value: ${goQuote(text)}: ${subject}must not be empty`,
      );
      return [{ ...cause, location: [...location, index, key] }];
    }),
  );
  const [first = 0, ...others] = [...references.keys()].filter((index) => getIn(references, [index, 'controller']));
  const nameOf = (index: number): string => ['kind', 'name'].map((key) => stringIn(references, index, key)).join('/');
  const rivals = others.map((index) => {
    const problem = `Only one reference can have Controller set to true. Found "true" in references for ${nameOf(first)} and ${nameOf(index)}`;
    const cause = fieldError('one-of', location, `Invalid value: ${formatBadValue(references)}: ${problem}`, [
      [...location, first, 'controller'],
    ]);
    return { ...cause, location: [...location, index, 'controller'] };
  });
  return [...lost, ...rivals];
}

export function annotationsFit(annotations: ValueMap | undefined): boolean {
  return !areLongerThan(
    Object.entries(annotations ?? {})
      .flat(1)
      .map(String),
    MAX_ANNOTATION_BYTES,
  );
}
