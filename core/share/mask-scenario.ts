import { mapSources, type Scenario, scenarioValue, sourcesOf } from '../scenario/scenario.ts';
import { readDocuments, valueIfReadable } from '../text/read-value.ts';
import { type Location, stringIn } from '../value/nested.ts';
import { isList, isMap, type Value } from '../value/value.ts';
import { maskSource, noteSecrets } from './mask/mask-source.ts';
import { SecretBook } from './mask/secret-book.ts';
import type { Subject } from './mask/secret-slots.ts';

export interface MaskOptions {
  /** Text that does not parse cannot be masked, and is left out unless this is set. */
  keepUnreadable?: boolean;
}

export interface MaskedScenario {
  scenario: Scenario;
  /** Each place that was masked, such as `live: .data.password` or `step 1: comments`. */
  masked: string[];
  /** Each text that could not be masked, such as `step 2`. */
  unreadable: string[];
}

const LEFT_OUT = '# This text was left out: it could not be read, so its secrets could not be masked.\n';

/** Replaces secrets with placeholders. Equal values stay equal and different ones different, so the outcome holds. */
export function maskScenario(scenario: Scenario, options: MaskOptions = {}): MaskedScenario {
  const book = new SecretBook();
  const subject = noteAll(scenario, book);
  const masked: string[] = [];
  const unreadable: string[] = [];
  const withSources = mapSources(scenario, (source, place) => {
    if (!isMaskable(source, Boolean(scenario.schema))) {
      unreadable.push(place);
      return options.keepUnreadable ? book.maskCopies(String(source)) : LEFT_OUT;
    }
    const result = maskSource(source, subject, book);
    for (const location of result.locations) masked.push(`${place}: ${describeLocation(location)}`);
    return result.masked;
  });
  const maskText = (value: Value, key: string): Value => {
    if (isList(value)) return key === 'crds' ? value : value.map((item) => maskText(item, key));
    if (STRUCTURAL.has(key)) return value;
    if (isMap(value))
      return Object.fromEntries(Object.entries(value).map(([name, child]) => [name, maskText(child, name)]));
    const result = typeof value === 'string' ? book.maskCopies(value) : value;
    if (result !== value) masked.push(key);
    return result;
  };
  return { scenario: maskText(scenarioValue(withSources), '') as unknown as Scenario, masked, unreadable };
}

/** The keys of a scenario that are not free text. */
const STRUCTURAL = new Set(['live', 'body', 'schema', 'view', 'op', 'manager', 'subresource', 'apiVersion', 'time']);

function noteAll(scenario: Scenario, book: SecretBook): Subject {
  const values = sourcesOf(scenario).map((source) => valueIfReadable(source) ?? null);
  const kinds = values
    .flatMap((value) => stringIn(value, 'kind') ?? [])
    .filter((kind) => kind !== 'CustomResourceDefinition');
  const isSecret = kinds.length === 0 ? !scenario.schema : kinds.some((kind) => /^secret$/i.test(kind));
  const names = new Set<string>();
  for (const value of values) noteSecrets(value, { isSecret, hasCredentials: false }, book, names);
  const subject = { isSecret, hasCredentials: !book.isEmpty };
  for (const value of values.filter(isList)) noteSecrets(value, subject, book, names);
  if (!book.isEmpty) for (const name of names) book.forgetCopiesIn(name);
  return subject;
}

/** Prose and `kubectl describe` output may parse as YAML, but nothing in them says what is secret. */
function isMaskable(source: Value, isBare: boolean): boolean {
  if (typeof source !== 'string') return true;
  const { documents, error } = readDocuments(source);
  const value = documents[0]?.value;
  if (error || documents.length > 1) return false;
  return value === undefined || isBare || isList(value) || (isMap(value) && !('Name' in value));
}

function describeLocation(location: Location): string {
  return (
    location.map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`)).join('') || 'comments or repeated keys'
  );
}
