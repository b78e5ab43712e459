import { goQuote } from '../value/go-format.ts';
import { getIn, type Location, listIn, mapIn, stringIn } from '../value/nested.ts';
import type { Value, ValueMap } from '../value/value.ts';
import { type Cause, fieldError, formatBadValue } from './refusal.ts';

const NAME = '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]';
const SUBDOMAIN = '[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*';
const IS_NAME = new RegExp(`^${NAME}$`);
const IS_SUBDOMAIN = new RegExp(`^${SUBDOMAIN}$`);
const ALPHANUMERIC_ENDS = 'and must start and end with an alphanumeric character';
const NAME_RULE = `must consist of alphanumeric characters, '-', '_' or '.', ${ALPHANUMERIC_ENDS} (e.g. 'MyName',  or 'my.name',  or '123-abc', regex used for validation is '${NAME}')`;
const SUBDOMAIN_RULE = `a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', ${ALPHANUMERIC_ENDS} (e.g. 'example.com', regex used for validation is '${SUBDOMAIN}')`;
const MAX_ANNOTATION_BYTES = 256 * 1024;

/** Checks the label and annotation keys, and the owner references, of the metadata at `location`. */
export function validateMetadata(metadata: Value | undefined, location: Location): Cause[] {
  const annotations = mapIn(metadata, 'annotations');
  const at = [...location, 'annotations'];
  return [
    ...validateKeys(mapIn(metadata, 'labels'), [...location, 'labels']),
    ...validateKeys(annotations, at, (key) => key.toLowerCase()),
    ...validateOwnerReferences(metadata, [...location, 'ownerReferences']),
    ...(annotationsFit(annotations)
      ? []
      : [fieldError('other', at, `Too long: may not be more than ${MAX_ANNOTATION_BYTES} bytes`)]),
  ];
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
function validateOwnerReferences(metadata: Value | undefined, location: Location): Cause[] {
  const references = listIn(metadata, 'ownerReferences') ?? [];
  const lost = references.flatMap((reference, index) =>
    ['apiVersion', 'kind', 'name', 'uid']
      .filter((key) => !stringIn(reference, key))
      .map((key) => ({
        ...fieldError(
          'required',
          [...location, key],
          `Invalid value: "": ${key === 'apiVersion' ? 'version ' : ''}must not be empty`,
        ),
        location: [...location, index, key],
      })),
  );
  const [first, second] = references
    .filter((reference) => getIn(reference, ['controller']))
    .map((it) => `${stringIn(it, 'kind')}/${stringIn(it, 'name')}`);
  const problem = `Only one reference can have Controller set to true. Found "true" in references for ${first} and ${second}`;
  return second
    ? [...lost, fieldError('one-of', location, `Invalid value: ${formatBadValue(references)}: ${problem}`)]
    : lost;
}

/** Checks the keys of labels, or of a selector. The message names the map; the cause points at the key. */
export function validateKeys(
  map: ValueMap | undefined,
  location: Location,
  fold = (key: string): string => key,
): Cause[] {
  return Object.keys(map ?? {}).flatMap((key) =>
    keyProblems(fold(key)).map((problem) => ({
      ...fieldError('malformed-key', location, `Invalid value: ${goQuote(key)}: ${problem}`),
      location: [...location, key],
    })),
  );
}

function keyProblems(key: string): string[] {
  const parts = key.split('/');
  if (parts.length > 2)
    return [`a qualified name ${NAME_RULE} with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')`];
  const name = parts.pop() ?? '';
  const [prefix] = parts;
  return [
    prefix === '' && 'prefix part must be non-empty',
    prefix && prefix.length > 253 && 'prefix part must be no more than 253 characters',
    prefix && !IS_SUBDOMAIN.test(prefix) && `prefix part ${SUBDOMAIN_RULE}`,
    name === '' && 'name part must be non-empty',
    name.length > 63 && 'name part must be no more than 63 characters',
    !IS_NAME.test(name) && `name part ${NAME_RULE}`,
  ].filter((problem): problem is string => Boolean(problem));
}

export function annotationsFit(annotations: ValueMap | undefined): boolean {
  const text = Object.entries(annotations ?? {})
    .flat(1)
    .join('');
  const extraBytes =
    (text.match(/[\u0080-\uffff]/g)?.length ?? 0) + (text.match(/[\u0800-\ud7ff\ue000-\uffff]/g)?.length ?? 0);
  return text.length + extraBytes <= MAX_ANNOTATION_BYTES;
}
