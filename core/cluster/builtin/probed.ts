import { isList, isMap, type Value } from '../../value/value.ts';
import { areLongerThan, FLAWS, type FlawName } from '../formats.ts';
import { type CauseCode, formatBadValue } from '../refusal.ts';
import { type FieldFacts, innermostType } from './catalog.ts';
import { PROBED } from './kinds.ts';
import { amountOf } from './quantity.ts';
import { printPath, type RelativePath, Site, stepsOf } from './site.ts';

/** What real servers refused when each field was left out, or given bad values. `npm run schemas` writes it. */
export interface Probed {
  /** By minor version and the struct of a kind, the name of its place. */
  roots: Record<string, Record<string, string>>;
  /** Kinds and versions share the places and the formats that are the same. */
  places: Record<string, Place>;
  formats: Record<string, Condition[]>;
}

/** A struct at one place in a kind. The same struct may be checked otherwise, or not at all, elsewhere. */
export interface Place<Format = string, Inner = string> {
  required?: Requirement[];
  values?: ValueRule<Format>[];
  below?: Record<string, Inner>;
}

/** The path in a complaint: `up` steps above the struct, then `path`. In it, `[0]` is any index and `*` any key. */
export interface ShownPath {
  up?: number;
  path?: string;
}

/** The server complains when all of `unset` are unset, provided that all of `given` are set. */
export interface Requirement extends ShownPath {
  unset: string[];
  given?: string[];
  complaint: string;
}

/** Without `path`, the complaint names the field, or its item. */
export interface ValueRule<Format = string> extends ShownPath {
  field: string;
  /** What is checked, if not the value, or each value of a list or a map. */
  of?: 'keys' | 'length' | 'amounts';
  format: Format;
}

/** One complaint, and the values that get it. In it, `%q` is the value as the server quotes it, and `%s` its bare text. */
export interface Condition {
  complaint: string;
  flaw?: FlawName;
  allowed?: string[];
  /** In bytes. */
  longest?: number;
  min?: number;
  max?: number;
  /** The zero value that gets it. The other tests never see one. */
  blank?: '' | 0;
}

/** A version that was not probed is taken to be like the last one before it that was. */
export function rootPlace(minor: number, struct: string): Place | undefined {
  const isEarlier = ([other]: [string, unknown]): boolean => Number(other) <= minor;
  return placeNamed(Object.entries(PROBED.roots).findLast(isEarlier)?.[1][struct]);
}

export function placeBelow(place: Place | undefined, field: string): Place | undefined {
  return placeNamed(place?.below?.[field]);
}

function placeNamed(name: string | undefined): Place | undefined {
  return name === undefined ? undefined : PROBED.places[name];
}

export function isUnmet({ unset, given }: Requirement, fields: Record<string, FieldFacts>, site: Site): boolean {
  const isSet = (key: string): boolean => site.has(key) || (site.get(key) !== undefined && isPointer(fields[key]));
  return !unset.some(isSet) && (given?.every(isSet) ?? true);
}

/** A pointer is set even when it points at a zero value. */
function isPointer({ type = '', keepsZero, absent }: Partial<FieldFacts> = {}): boolean {
  return keepsZero === true && (absent === undefined || (absent === null && type === innermostType(type)));
}

export function complainOf(requirement: Requirement, site: Site): void {
  const { unset, given, complaint } = requirement;
  complainAt(site, 'required', unset.length === 1 ? unset : [], requirement, fillIn(complaint, site.value), given);
}

/** The probe also hears about a neighbour that took its default from the probed field. That has a rule of its own. */
export function isEcho({ field, path, format }: ValueRule, place: Place | undefined): boolean {
  const named = path?.split(/[.[]/)[0] ?? field;
  return named !== field && Boolean(place?.values?.some((other) => other.field === named && other.format === format));
}

export function checkValues(site: Site, rule: ValueRule): void {
  const conditions = PROBED.formats[rule.format] ?? [];
  const held = site.get(rule.field) ?? '';
  if (isMap(held))
    for (const key in held) checkValue(site, rule, conditions, rule.of === 'keys' ? key : (held[key] ?? ''), key);
  else if (isList(held) && !rule.of)
    for (const [index, item] of held.entries()) checkValue(site, rule, conditions, item, index);
  else checkValue(site, rule, conditions, held);
}

function checkValue(
  site: Site,
  rule: ValueRule,
  conditions: readonly Condition[],
  value: Value,
  member?: string | number,
): void {
  const measure = rule.of === 'amounts' ? Number(amountOf(value)) / 1e9 : isList(value) ? value.length : value;
  for (const condition of conditions) {
    const fault = faultOf(condition, measure);
    if (!fault) continue;
    const code = rule.of === 'keys' ? 'malformed-key' : rule.of === 'length' ? 'too-long' : fault;
    const path = rule.path ?? rule.field + (typeof member === 'number' ? '[0]' : '');
    complainAt(
      site,
      code,
      stepsOf(rule.field).concat(member ?? []),
      { up: rule.up, path },
      fillIn(condition.complaint, value),
    );
  }
}

function faultOf({ flaw, allowed, longest, min, max, blank }: Condition, value: Value): CauseCode | undefined {
  if (typeof value !== 'string') {
    const outside = value === 0 ? blank === 0 : Number(value) < (min ?? -Infinity) || Number(value) > (max ?? Infinity);
    return outside ? 'out-of-range' : undefined;
  }
  if (value === '') return blank === '' ? (allowed ? 'not-allowed' : 'required') : undefined;
  if (allowed) return allowed.includes(value) ? undefined : 'not-allowed';
  if (longest) return areLongerThan([value], longest) ? 'too-long' : undefined;
  return flaw && FLAWS[flaw](value) ? 'malformed' : undefined;
}

function fillIn(complaint: string, value: Value): string {
  return complaint.replace(/%[qs]/g, (mark) =>
    mark === '%q' ? formatBadValue(value) : `${isList(value) ? value.length : value}`,
  );
}

function complainAt(
  site: Site,
  code: CauseCode,
  field: readonly (string | number)[],
  { up = 0, path = '' }: ShownPath,
  complaint: string,
  related: readonly RelativePath[] = [],
): void {
  const kept = site.shown.length - up;
  const indexes = printPath([...site.shown.slice(kept), ...field]).match(/\[\d+]/g) ?? [];
  const shown = path.replace(/\[0]|\*/g, (mark) => (mark === '*' ? `${field.at(-1)}` : (indexes.shift() ?? mark)));
  const anchor = new Site(site.write, site.value, site.location, site.shown.slice(0, kept));
  anchor.complain(code, field, complaint, { shown: [shown], related });
}
