import { isPatch, isWrite } from '../clients/ops.ts';
import { isOpenApiDocument } from '../cluster/cluster.ts';
import { identify } from '../cluster/identity.ts';
import { printFailures, readErrors } from '../release/read-errors.ts';
import { mapSources, type Scenario, scenarioValue } from '../scenario/scenario.ts';
import { applySplices, editText, type Splice } from '../text/edit-text.ts';
import type { Edit } from '../text/edit-value.ts';
import { endOfLine, type Position } from '../text/position.ts';
import { printAfresh } from '../text/print-yaml.ts';
import { readDocument, readDocuments, valueIfReadable } from '../text/read-value.ts';
import { equal } from '../value/compare.ts';
import { getIn, type Location, listIn, mapIn, stringIn } from '../value/nested.ts';
import { isList, isMap, mapItems, mapValues, type Value } from '../value/value.ts';
import { namesCredential } from './harmless.ts';
import { type Masker, maskerFor, subjectOf } from './masker.ts';
import { placeOfObject, rewrite, rewriteElement, UNKNOWN_PLACE } from './places.ts';

export interface MaskOptions {
  /** Text that is no object cannot be masked by place, and is left out unless this is set. */
  keepUnreadable?: boolean;
  /** That of the whole release, so that the Secrets among its other objects count too. */
  masker?: Masker;
}

export interface MaskedScenario {
  scenario: Scenario;
  /** Each place that was masked, such as `live: .data.password` or `step 1: comments`. */
  masked: string[];
  /** Each text that could not be masked, such as `step 2`. */
  unreadable: string[];
}

const LEFT_OUT = '# This text was left out: it could not be read, so it could not be masked.\n';

/** Replaces all that is not plainly harmless with placeholders. Equal values stay equal, and different ones different. */
export function maskScenario(scenario: Scenario, options: MaskOptions = {}): MaskedScenario {
  const masker = options.masker ?? maskerFor([scenario]);
  const object = subjectOf(scenario);
  const fragments = new Set(
    scenario.steps.filter(isWrite).flatMap((step) => [isPatch(step.op) ? step.body : undefined, step.expect?.values]),
  );
  for (const crd of scenario.crds ?? []) if (isSchema(valueIfReadable(crd))) fragments.add(crd);
  const masked: string[] = [];
  const unreadable: string[] = [];
  const withSources = mapSources(scenario, (source, place) => {
    if (!isMaskable(source, Boolean(scenario.schema) || fragments.has(source))) {
      unreadable.push(place);
      return options.keepUnreadable ? source : LEFT_OUT;
    }
    if (masker.revealsAll) return source;
    const value = valueIfReadable(source) ?? null;
    const safe = masker.body(value, object);
    const edits = editsBetween(value, safe, []);
    masked.push(...edits.map(({ location }) => `${place}: ${describeLocation(location)}`));
    if (typeof source !== 'string') return safe;
    const edited = withoutOverridden(editText(source, edits), safe);
    const commented = maskComments(edited, masker, /^secret$/i.test(stringIn(object, 'kind') ?? ''));
    if (commented !== (edits.length > 0 ? edited : source)) masked.push(`${place}: comments or repeated keys`);
    return commented;
  });

  function maskRest(value: Value, key: string): Value {
    if (key === 'expect' && isMap(value)) return value;
    if (key === 'steps' && isList(value))
      return mapItems(value, (step) => (isMap(step) ? mapValues(step, maskRest) : step));
    if (value === undefined || masker.revealsAll || STRUCTURAL.has(key)) return value;
    const safe = maskKey(value, key, masker, object);
    if (safe !== value) masked.push(key);
    return safe;
  }
  return { scenario: mapValues(scenarioValue(withSources), maskRest) as unknown as Scenario, masked, unreadable };
}

/** The keys of a scenario and of a step that are documents, or that take only what the format lists. */
const STRUCTURAL = new Set(
  'version cluster schema crds live body previous op manager force subresource apiVersion time partOf namespace'.split(
    ' ',
  ),
);

function maskKey(value: Value, key: string, masker: Masker, object: Value | undefined): Value {
  // The other lines of a pasted log may hold passwords.
  if (key === 'error') return masker.message(printFailures(readErrors(String(value))));
  if (key === 'title' || key === 'about') return masker.freeText(String(value), 'words');
  if (key !== 'view' || !isMap(value)) return rewrite(value, { ...UNKNOWN_PLACE, name: key }, masker.scalar);
  let place = placeOfObject(object);
  return mapValues(value, (child, name) => {
    if (name !== 'field' || !isList(child)) return rewrite(child, UNKNOWN_PLACE, masker.scalar);
    return mapItems(child, (element) => {
      const [safe, below] = rewriteElement(String(element), place, masker.scalar);
      place = below;
      return safe;
    });
  });
}

/** Prose and `kubectl describe` output may parse as YAML, but nothing in them says what is secret. */
function isMaskable(source: Value, mayBeFragment: boolean): boolean {
  if (typeof source !== 'string') return true;
  const { documents, error } = readDocuments(source);
  const value = documents[0]?.value;
  if (error || documents.length > 1) return false;
  return value === undefined || mayBeFragment || identify(value) !== undefined;
}

function isSchema(value: Value | undefined): boolean {
  return (
    isOpenApiDocument(value) ||
    mapIn(value, 'spec', 'names') !== undefined ||
    listIn(value, 'spec', 'versions') !== undefined
  );
}

/** A masked value shares all that is unchanged with the original. */
function editsBetween(before: Value | undefined, after: Value, location: Location): Edit[] {
  if (before === after) return [];
  const keys = isList(after) ? [...after.keys()] : isMap(after) ? Object.keys(after) : [];
  if (keys.length === 0 || keys.some((key) => getIn(before, [key]) === undefined)) return [{ location, value: after }];
  return keys.flatMap((key) => editsBetween(getIn(before, [key]), getIn(after, [key]) ?? null, [...location, key]));
}

/** What a repeated key or a merge overrides is not in the value, but it is in the text. So is an anchor's name. */
function withoutOverridden(text: string, value: Value): string {
  const repeated = readDocument(text)?.repeatedKeys ?? [];
  const splices = repeated.map(({ overridden: { afterMark, end } }) => ({ start: afterMark, end, text: ' masked' }));
  const masked = applySplices(text, splices);
  const isSound = !/<<:(?![\s[-]*\*)/.test(text) && (masked === text || equal(valueIfReadable(masked), value));
  return isSound ? masked : printAfresh(value);
}

/** A comment stays only if it holds no value and speaks of no credential. The text can be read. */
function maskComments(text: string, masker: Masker, inSecret: boolean): string {
  if (!text.includes('#')) return text;
  const splices: Splice[] = [];
  let searched = 0;
  let isAfterCredential = false;

  function isHarmless(comment: string): boolean {
    if (/^# Source: [\w./-]+$/.test(comment)) return masker.text(comment) === comment;
    const words = comment.split(/[\s#]+/).filter(Boolean);
    const isSetting = /[:=]/.test(comment) || words.length < 2;
    const follows = isAfterCredential;
    isAfterCredential = words.some(namesCredential);
    if (isAfterCredential || (isSetting && (inSecret || follows))) return false;
    return masker.freeText(comment, isSetting || inSecret ? 'value' : 'words') === comment;
  }

  function searchUpTo(end: number): void {
    for (const { 0: comment, index } of text.slice(searched, end).matchAll(/(?<=^|[\s"'\]},])#.*/g)) {
      const start = searched + index;
      if (!isHarmless(comment)) splices.push({ start, end: start + comment.length, text: '# (left out)' });
    }
  }

  /** Comments stand between a key's colon, a value and the next key. */
  function visit(position: Position, key?: string | number): void {
    searchUpTo(position.start);
    searched = Math.max(searched, position.afterMark);
    const children = [...(position.entries ?? position.items?.entries() ?? [])];
    for (const [name, child] of children.sort(([, left], [, right]) => left.start - right.start)) visit(child, name);
    if (position.entries || position.items) return;
    searchUpTo(position.style === 'block-scalar' ? endOfLine(text, position.valueStart) : position.valueStart);
    if (key !== 'value')
      isAfterCredential = namesCredential(key === 'name' ? text.slice(position.valueStart, position.end) : String(key));
    searched = position.end;
  }

  const root = readDocuments(text).documents[0]?.positions;
  if (root) visit(root);
  searchUpTo(text.length);
  return applySplices(text, splices);
}

function describeLocation(location: Location): string {
  return location.map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`)).join('') || 'its keys';
}
