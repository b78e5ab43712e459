import { isOpenApiDocument } from '../cluster/cluster.ts';
import { type Scenario, sourcesOf } from '../scenario/scenario.ts';
import { applySplices } from '../text/edit-text.ts';
import { readDocuments, valueIfReadable } from '../text/read-value.ts';
import { stringIn } from '../value/nested.ts';
import { numericPlaceholder } from '../value/placeholder.ts';
import { isList, isMap, mapItems, type Value } from '../value/value.ts';
import { type Doubt, doubtsIn, isCredential, isHarmless, looksGenerated, RUN, type Scrutiny } from './harmless.ts';
import {
  type ExposedPlace,
  type MaskableScalar,
  placeOfObject,
  type Rewriter,
  rewrite,
  rewriteJsonPatch,
} from './places.ts';
import { SecretBook } from './secret-book.ts';

export interface MaskerOptions {
  /** The numbers of the placeholders whose values the user has chosen to show. */
  revealed?: readonly number[] | 'all';
}

/** Masks what is made from these scenarios. They are read when the first text that may hold a secret comes by. */
export function maskerFor(scenarios: readonly Scenario[], options: MaskerOptions = {}): Masker {
  return new Masker(scenarios, options);
}

const PROSE_KEYS = new Set(['message', 'serverMessage', 'sentence', 'title', 'detail', 'outcome', 'story', 'why']);

const QUOTED = String.raw`"(?:[^"\\\n]|\\.){0,9999}"`;
/** A value that the server quotes; a manager, an API version or a path; any other word. */
const MESSAGE_PART = new RegExp(
  String.raw`(?<=value: )(${QUOTED}|[^\s:]{1,9999})|((?<=with )${QUOTED}|[a-z\d.-]{1,253}/v\d\w{0,9}|(?<=[-:] )\.[^\s"]{1,9999})|[^\s"]{1,9999}`,
  'g',
);

export class Masker {
  readonly #scenarios: readonly Scenario[];
  readonly #revealed: MaskerOptions['revealed'];
  #book: SecretBook | undefined;
  /** The words of names, keys and other fixed fields, in lower case. They leave in any case. */
  readonly #publicRuns = new Set<string>();
  readonly #doubts: Record<Scrutiny, Map<string, readonly Doubt[]>> = {
    value: new Map(),
    words: new Map(),
    name: new Map(),
  };

  constructor(scenarios: readonly Scenario[], { revealed }: MaskerOptions) {
    this.#scenarios = scenarios;
    this.#revealed = revealed;
  }

  get revealsAll(): boolean {
    return this.#revealed === 'all';
  }

  get book(): SecretBook {
    return this.#book ?? this.#readInput();
  }

  /** The project's own prose, in which users' values stand in backticks or quotes. */
  sentence = (sentence: string): string => {
    // Without a quotation, only a word that is no plain one could come from a value.
    const isPlain = !/["'`]/.test(sentence) && sentence.split(/\s+/).every(isPlainWord);
    return isPlain || this.revealsAll ? sentence : this.book.maskCopies(sentence, 'sentence');
  };

  /** Anything else that is, or holds, a part of the input. */
  text = (text: string): string => (this.revealsAll ? text : this.book.maskCopies(text, 'output'));

  /** An error of another program, word by word. It may quote values that the input does not hold. */
  message = (text: string): string =>
    text.replace(MESSAGE_PART, (part, value, name) =>
      name ? this.book.maskCopies(part, 'fixed') : this.freeText(part, value ? 'value' : 'name'),
    );

  /** Plain data for a program. The objects in it are masked as they are in a link. */
  value = (data: Value, key = ''): Value => {
    if (this.revealsAll) return data;
    if (typeof data === 'string') return (PROSE_KEYS.has(key) ? this.sentence : this.text)(data);
    if (isList(data)) return mapItems(data, (item) => this.value(item, key));
    if (!isMap(data)) return data;
    if (key === 'object' || (data.apiVersion && data.kind && data.metadata)) return this.body(data);
    return Object.fromEntries(Object.entries(data).map(([name, child]) => [this.text(name), this.value(child, name)]));
  };

  /** An object, or a patch of `object`. */
  body(body: Value, object: Value | undefined = body): Value {
    return rewriteBody(body, object, this.scalar);
  }

  /** Text that is no part of an object, and so was not read with the input: a title, a comment, an error. */
  freeText(text: string, scrutiny: Scrutiny, name = ''): string {
    const { book } = this;
    const splices = this.#doubtsIn(text, scrutiny, name).map(({ start, end, certain }) => ({
      start,
      end,
      text: book.mask(text.slice(start, end), certain),
    }));
    // A certain secret is masked even where it looks harmless.
    let copied = 0;
    const between = [...splices, { start: text.length, end: text.length }].map(({ start, end }) => {
      const gap = { start: copied, end: start, text: book.maskCopies(text.slice(copied, start), 'free') };
      copied = end;
      return gap;
    });
    return applySplices(text, [...splices, ...between.filter(({ start, end }) => end > start)]);
  }

  /** One string, number or key of an object. */
  scalar = (value: MaskableScalar, { exposure, name }: ExposedPlace): MaskableScalar => {
    const { book } = this;
    const text = String(value);
    if (exposure === 'fixed' && typeof value !== 'string') return value;
    if (exposure === 'base64' && typeof value === 'string') return book.maskBase64(text);
    if (exposure === 'fixed' && !isFreeText(text)) return book.maskCopies(text, 'fixed');
    const masked =
      exposure === 'secret' || exposure === 'base64'
        ? book.mask(text, true)
        : this.freeText(text, exposure === 'free' ? 'value' : 'name', exposure === 'fixed' ? '' : name);
    if (masked === text) return value;
    // A number stays a number, so that it is still refused where text is expected.
    return typeof value === 'string' ? masked : numericPlaceholder(book.numberOf(text));
  };

  #doubtsIn(text: string, scrutiny: Scrutiny, name: string): readonly Doubt[] {
    if (isCredential(name, text)) return [{ start: 0, end: text.length, certain: true }];
    // The live object, its manifest and kubectl's copy of that mostly hold the same texts.
    const known = this.#doubts[scrutiny];
    const doubts = known.get(text) ?? doubtsIn(text, scrutiny, this.#isPublic);
    known.set(text, doubts);
    return doubts;
  }

  readonly #isPublic = (run: string): boolean => this.#publicRuns.has(run);

  #readInput(): SecretBook {
    const book = new SecretBook(this.#isPublic, this.#revealed);
    this.#book = book;
    const fixed = new Set<string>();
    const free: [text: string, scrutiny: Scrutiny, name: string][] = [];
    const collector: Rewriter = (value, { exposure, name }) => {
      if (exposure === 'fixed') {
        if (typeof value === 'string') fixed.add(value);
      } else if (exposure === 'base64') book.maskBase64(String(value));
      else if (exposure === 'secret') book.mask(String(value), true);
      else free.push([String(value), exposure === 'free' ? 'value' : 'name', name]);
      return value;
    };
    // The objects of a release share their CRDs.
    const seen = new Set<Value>();
    for (const scenario of this.#scenarios) {
      const object = subjectOf(scenario);
      for (const source of sourcesOf(scenario).filter((each) => !seen.has(each) && seen.add(each))) {
        const { documents, error } =
          typeof source === 'string' ? readDocuments(source) : { documents: [{ value: source }] };
        for (const { value } of documents) rewriteBody(value, object, collector);
        if (error) free.push([String(source), 'value', '']);
      }
    }
    for (const text of fixed) {
      if (isFreeText(text)) free.push([text, 'name', '']);
      else
        for (const run of text.length > LONGEST_NAME ? [] : (text.match(RUN) ?? []))
          if (looksGenerated(run)) book.mask(run, true);
          else this.#publicRuns.add(run.toLowerCase());
    }
    for (const [text, scrutiny, name] of free)
      for (const { start, end, certain } of this.#doubtsIn(text, scrutiny, name))
        book.mask(text.slice(start, end), certain);
    return book;
  }
}

/** Longer text in a fixed field is a certificate or a description. */
const LONGEST_NAME = 320;

/** What no name, image, enum or path has: a query, a setting or a login. */
function isFreeText(text: string): boolean {
  return /\?\w+=|:\/\/[^\s/]*@|^\S+:[^\s@]+@(?!sha256:)/.test(text.slice(0, LONGEST_NAME));
}

function isPlainWord(word: string): boolean {
  return (
    /^[A-Z]?[a-z]{1,10}[.,:;]?$|^\d{1,4}[.,:;]?$/.test(word) &&
    isHarmless(word.replace(/\W$/, ''), 'words', () => false)
  );
}

/** The first of a scenario's documents that names a kind. Its patches are for that kind. */
export function subjectOf(scenario: Scenario): Value | undefined {
  return [scenario.live, ...scenario.steps.map((step) => ('body' in step ? step.body : undefined))]
    .map(valueIfReadable)
    .find((value) => stringIn(value, 'kind'));
}

function rewriteBody(body: Value, object: Value | undefined, rewriter: Rewriter): Value {
  if (isOpenApiDocument(body)) return body;
  const place = placeOfObject(stringIn(body, 'kind') ? body : object);
  return isList(body) ? rewriteJsonPatch(body, place, rewriter) : rewrite(body, place, rewriter);
}
