import { type CrdSchema, readCrdSchema, schemaOfKey } from '../../schema/crd-schema.ts';
import { equal } from '../../value/compare.ts';
import { goFloat, goQuote } from '../../value/go-format.ts';
import { toGoJson } from '../../value/json.ts';
import { type Location, listIn } from '../../value/nested.ts';
import { holdsPlaceholder } from '../../value/placeholder.ts';
import { getKey, isList, isMap, type Value, type ValueMap } from '../../value/value.ts';
import { type Cause, type CauseCode, formatBadValue, formatLocation } from '../refusal.ts';
import type { Unknown } from '../resource.ts';
import type { Paired } from './paired.ts';
import { formatTest } from './rules/formats.ts';
import { matches } from './rules/patterns.ts';

export interface Breach extends Cause {
  /** With such a breach in the object, the server evaluates no CEL rule. */
  blocksRules: boolean;
}

export const MASKED_VALUE = 'It reads a masked value.';

const alternatives = new WeakMap<ValueMap, CrdSchema>();

/** The schemas under `allOf`, `anyOf`, `oneOf` or `not`. */
export function alternativesOf({ source }: CrdSchema, junctor: string): CrdSchema[] {
  return [source[junctor] ?? []]
    .flat(1)
    .filter(isMap)
    .map((written) => {
      const schema = alternatives.get(written) ?? readCrdSchema(written);
      alternatives.set(written, schema);
      return schema;
    });
}

/** Holds a value against a CRD's OpenAPI schema, in the words of kube-openapi's pkg/validation/validate. */
export class SchemaChecker {
  readonly #minor: number;
  readonly #unknowns: Unknown[];
  /** A status is checked as a document of its own, so the messages leave out that many steps. */
  readonly #rootDepth: number;

  constructor(minor: number, unknowns: Unknown[], rootDepth: number) {
    this.#minor = minor;
    this.#unknowns = unknowns;
    this.#rootDepth = rootDepth;
  }

  check(schema: CrdSchema, place: Paired): Breach[] {
    const breaches = this.#checkHere(schema, place);
    return breaches.length > 0 && place.isExcused ? [] : breaches;
  }

  #checkHere(schema: CrdSchema, place: Paired): Breach[] {
    const { value } = place;
    const breaches = this.#checkType(schema, place);
    if (value === null) return [...breaches, ...this.#checkEnum(schema, place)];
    if (typeof value !== 'object' && holdsPlaceholder(value)) {
      if (VALUE_KEYWORDS.some((keyword) => keyword in schema.source)) this.#cannotTell(place, MASKED_VALUE);
      return breaches;
    }
    const { allOf, anyOf, oneOf, not, enum: allowed } = schema.source;
    if (allOf || anyOf || oneOf || not) breaches.push(...this.#checkJunctors(schema, place));
    if (typeof value === 'string') breaches.push(...this.#checkText(schema.source, place, value));
    if (typeof value === 'number' || typeof value === 'bigint')
      breaches.push(...this.#checkNumber(schema, place, value));
    if (allowed) breaches.push(...this.#checkEnum(schema, place));
    return typeof value === 'object' ? breaches.concat(this.#checkChildren(schema, place, value)) : breaches;
  }

  #checkType({ type, intOrString, nullable, source }: CrdSchema, place: Paired): Breach[] {
    const actual = jsonType(place.value);
    const expected = intOrString ? 'integer,string' : type;
    const fits = expected?.includes(actual) || (actual === 'integer' && type === 'number');
    if (!expected || fits || (actual === 'null' && nullable)) return [];
    const format = type === 'string' && typeof source.format === 'string' ? source.format : undefined;
    const isKnownFormat = format && formatTest(format, this.#minor);
    if (!isKnownFormat || actual === 'null') return [this.#wrongType(place, expected, actual)];
    // With a format, the server takes a list for a string, and names the Go type of anything else.
    const goType = { integer: 'int64', number: 'float64' }[actual] ?? '';
    return actual === 'array' ? [] : [this.#wrongType(place, format, goType)];
  }

  #wrongType(place: Paired, expected: string, actual: string, code: CauseCode = 'wrong-type'): Breach {
    const problem = `${this.#nameOf(place)} in body must be of type ${expected}: ${goQuote(actual)}`;
    return breach(code, place.location, `Invalid value: ${goQuote(actual)}: ${problem}`, true);
  }

  #checkEnum({ source }: CrdSchema, { value, location }: Paired): Breach[] {
    const allowed = listIn(source, 'enum') ?? [];
    // Go converts a number to each member's type before it compares.
    const matches = (member: Value): boolean =>
      equal(member, typeof value === 'number' && Number.isInteger(member) ? Math.trunc(value) : value);
    if (allowed.length === 0 || (value !== null && allowed.some(matches))) return [];
    const listed = allowed.map((member) => goQuote(typeof member === 'string' ? member : toGoJson(member)));
    const shown = value === null && this.#minor < 34 ? '"null"' : formatBadValue(value);
    return [
      breach('not-allowed', location, `Unsupported value: ${shown}: supported values: ${listed.join(', ')}`, true),
    ];
  }

  #checkText(source: ValueMap, place: Paired, text: string): Breach[] {
    const { maxLength, minLength, pattern, format } = source;
    const length = maxLength === undefined && minLength === undefined ? 0 : [...text].length;
    const breaches: Breach[] = [];
    if (length > Number(maxLength)) {
      const limit = this.#minor < 32 ? `longer than ${maxLength}` : `more than ${this.#count(maxLength, 'byte')}`;
      breaches.push(breach('too-long', place.location, `Too long: may not be ${limit}`, true));
    } else if (length < Number(minLength))
      breaches.push(this.#invalid('malformed', place, text, `should be at least ${minLength} chars long`));
    else if (typeof pattern === 'string' && matches(pattern, text) === false)
      breaches.push(this.#invalid('malformed', place, text, `should match '${pattern}'`));
    if (typeof format === 'string' && formatTest(format, this.#minor)?.(text) === false)
      breaches.push(this.#wrongType(place, format, text, 'malformed'));
    return breaches;
  }

  #checkNumber({ source, type }: CrdSchema, place: Paired, value: number | bigint): Breach[] {
    const isWhole = typeof value === 'bigint' || Number.isInteger(value);
    // Beside a whole number, Go cuts the fraction off a bound.
    const [most, least, factor] = [source.maximum, source.minimum, source.multipleOf].map((bound) =>
      isWhole ? Math.trunc(Number(bound)) : Number(bound),
    ) as [number, number, number];
    const show = (bound: number): string => (isWhole ? String(bound) : goFloat(bound));
    const times = factor < 1 ? (1 / factor) * Number(value) : Number(value) / factor;
    const problems = [
      factor > 0 && Math.abs(times - Math.round(times)) > 1e-9 * Math.abs(times) && `a multiple of ${show(factor)}`,
      source.exclusiveMinimum
        ? value <= least && `greater than ${show(least)}`
        : value < least && `greater than or equal to ${show(least)}`,
      source.exclusiveMaximum
        ? value >= most && `less than ${show(most)}`
        : value > most && `less than or equal to ${show(most)}`,
    ];
    const breaches = problems.flatMap((problem) =>
      problem ? this.#invalid('out-of-range', place, value, `should be ${problem}`) : [],
    );
    if (factor <= 0) {
      const problem = `factor MultipleOf declared for ${this.#nameOf(place)} must be positive: ${factor}`;
      breaches.push(breach('out-of-range', place.location, `Invalid value: ${factor}: ${problem}`));
    }
    if (
      this.#minor >= 36 &&
      type === 'integer' &&
      source.format === 'int32' &&
      (value >= 2 ** 31 || value < -(2 ** 31))
    ) {
      const problem = `Checked value must be of type integer with format int32 in ${this.#nameOf(place)}`;
      breaches.push(this.#unplaced('out-of-range', place, problem));
    }
    return breaches;
  }

  #checkChildren(schema: CrdSchema, place: Paired, value: ValueMap | readonly Value[]): Breach[] {
    const keys = isList(value) ? [...value.keys()] : Object.keys(value);
    const [noun, suffix] = isList(value) ? ['items', 'Items'] : ['properties', 'Properties'];
    const [least, most] = [schema.source[`min${suffix}`], schema.source[`max${suffix}`]];
    const breaches: Breach[] = [];
    if (keys.length < Number(least))
      breaches.push(this.#invalid('out-of-range', place, keys.length, `should have at least ${least} ${noun}`));
    if (keys.length > Number(most)) {
      const problem = `Too many: ${keys.length}: must have at most ${this.#count(most, 'item')}`;
      breaches.push(breach('too-long', place.location, problem, true));
    }
    for (const key of keys) {
      const below = typeof key === 'number' ? schema.items : schemaOfKey(schema, key);
      if (below) for (const found of this.check(below, place.under(key) as Paired)) breaches.push(found);
    }
    for (const key of isMap(value) ? schema.required : [])
      if (getKey(value as ValueMap, key) === undefined)
        breaches.push(breach('required', [...place.location, key], 'Required value', true));
    return breaches;
  }

  #checkJunctors(schema: CrdSchema, place: Paired): Breach[] {
    const tryAll = (junctor: string): Breach[][] =>
      alternativesOf(schema, junctor).map((alternative) => this.#checkHere(alternative, place));
    const passes = (results: Breach[][]): number => results.filter(({ length }) => length === 0).length;
    const [all, any, one] = [tryAll('allOf'), tryAll('anyOf'), tryAll('oneOf')];
    // The fields that the alternatives ask for are the sides of the clash.
    const complain = (junctor: string, problem: string): Breach => ({
      ...this.#unplaced('one-of', place, `${goQuote(this.#nameOf(place))} must ${problem}`),
      related: [...new Set(alternativesOf(schema, junctor).flatMap(({ required }) => required))]
        .filter((key) => place.under(key))
        .map((key) => [...place.location, key]),
    });
    const found = passes(one) === 0 ? 'none valid' : `${passes(one)} valid alternatives`;
    return [
      any.length > 0 &&
        passes(any) === 0 && [complain('anyOf', 'validate at least one schema (anyOf)'), ...(any[0] ?? [])],
      one.length > 0 &&
        passes(one) !== 1 && [
          complain('oneOf', `validate one and only one schema (oneOf). Found ${found}`),
          ...(passes(one) === 0 ? (one[0] ?? []) : []),
        ],
      passes(all) < all.length && [
        ...all.flat(),
        complain('allOf', `validate all the schemas (allOf)${passes(all) === 0 ? '. None validated' : ''}`),
      ],
      passes(tryAll('not')) > 0 && [complain('not', 'not validate the schema (not)')],
    ].flatMap((breaches) => breaches || []);
  }

  #invalid(code: CauseCode, place: Paired, shown: Value, problem: string): Breach {
    const value = typeof shown === 'number' && !Number.isInteger(shown) ? goFloat(shown) : formatBadValue(shown);
    return breach(code, place.location, `Invalid value: ${value}: ${this.#nameOf(place)} in body ${problem}`);
  }

  /** The server gives some errors no path of their own. */
  #unplaced(code: CauseCode, { location }: Paired, problem: string): Breach {
    return { ...breach(code, location.slice(0, this.#rootDepth), `Invalid value: "": ${problem}`), location };
  }

  #nameOf({ location }: Paired): string {
    return formatLocation(location.slice(this.#rootDepth));
  }

  #count(amount: Value | undefined, noun: string): string {
    return `${amount} ${noun}${amount === 1 && this.#minor >= 34 ? '' : 's'}`;
  }

  #cannotTell({ location }: Paired, detail: string): void {
    this.#unknowns.push({ location, reason: 'unchecked-rule', detail });
  }
}

const VALUE_KEYWORDS = 'enum pattern format minLength maxLength minimum maximum multipleOf oneOf anyOf not'.split(' ');

function breach(code: CauseCode, location: Location, problem: string, blocksRules = false): Breach {
  return {
    code,
    message: `${formatLocation(location) || '<nil>'}: ${problem}`,
    within: 'result',
    location,
    blocksRules,
  };
}

function jsonType(value: Value): string {
  if (value === null) return 'null';
  if (isList(value)) return 'array';
  return typeof value === 'bigint' || Number.isSafeInteger(value) ? 'integer' : typeof value;
}
