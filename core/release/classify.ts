import { identify, itemsOf, kindDefinedBy, liveness } from '../cluster/identity.ts';
import { readDocuments } from '../text/read-value.ts';
import { isMap, type Value } from '../value/value.ts';
import { isPastedError } from './pasted-error.ts';

/** `live`, `manifest` and `crd` are one object; `objects` is several, or a `List`. `other` is YAML of no known kind. */
export type Content =
  'blank' | 'link' | 'error' | 'scenario' | 'crd' | 'live' | 'manifest' | 'objects' | 'other' | 'unreadable';

const LINK = /^(?:[a-z]+:\/\/[^\s#]*)?#(?:v\d+\.[\w\r\n-]*|example=[\w.-]+)$/;

/** What a file or a paste holds. */
export function classify(text: string): Content {
  if (LINK.test(text.trim())) return 'link';
  const { documents, error } = readDocuments(text);
  const values = documents.map(({ value }) => value);
  if (!error && values.some(isScenario)) return 'scenario';
  // An object's status may quote such an error, and the API's own answer is a `Status`.
  if (isPastedError(text) && !/^[ \t-]*"?kind"?: *"?(?!Status\b)\w/m.test(text) && !values.some(isObject))
    return 'error';
  if (error) return 'unreadable';
  const [first] = values;
  if (first === undefined) return 'blank';
  if (values.length > 1 || itemsOf(first)) return 'objects';
  if (kindDefinedBy(first)) return 'crd';
  if (!identify(first)) return 'other';
  return liveness(first) > 0 ? 'live' : 'manifest';
}

function isScenario(value: Value): boolean {
  return (
    isMap(value) &&
    !value.kind &&
    !value.apiVersion &&
    ('steps' in value || ('version' in value && ('live' in value || Number.isInteger(value.version))))
  );
}

function isObject(value: Value): boolean {
  return (identify(value)?.kind ?? 'Status') !== 'Status';
}
