import { fromBase64, fromUtf8, toBase64, toUtf8 } from '../value/bytes.ts';
import { toGoJson } from '../value/json.ts';
import { placeholder, placeholdersIn } from '../value/placeholder.ts';
import { type IsPublic, isHarmless, isKnownWord, RUN, readsAsWord } from './harmless.ts';

/**
 * What kind of text is searched for copies, which decides which of them are masked.
 * - `fixed`, a field such as a name: only certain secrets that could not be a name.
 * - `free`, text whose own words have been judged: certain secrets.
 * - `output`: all that is masked in the input.
 * - `sentence`: the same, except for plain words outside its quotations, which are the project's own.
 */
export type Context = 'fixed' | 'free' | 'output' | 'sentence';

/** A text that gives a secret away: all of it or a part, as it may be printed. */
interface Copy {
  secret: Secret;
  inBase64: boolean;
}

/** Where a copy lies around its first run of letters and digits. */
interface Extent {
  offset: number;
  length: number;
}

interface Secret {
  number: number;
  text: string;
  /** It stands in a Secret, or under a name such as `password`. Otherwise it only could not be shown to be harmless. */
  certain: boolean;
  /** Base64 with line breaks means the same bytes, but an apply compares it as text. */
  spellings?: string[];
}

/** Escapes are matched too, so that the `n` of `\n` is not taken for a word's first letter. */
const ESCAPE_OR_RUN = /\\+(?:u[\da-f]{4}|[nrt])|([\p{L}\p{N}]+)/gu;
const FIRST_RUN = /^((?:\\+(?:u[\da-f]{4}|[nrt])|[^\p{L}\p{N}]){0,999})([\p{L}\p{N}]+)/u;
const SHORTEST_COPY = 4;
const COMMONPLACE = /^(?:true|false|null|none)$/i;

/** The masked values of one input. Each has one placeholder, however it is spelled, so equal values stay equal. */
export class SecretBook {
  readonly #secrets = new Map<string, Secret>();
  readonly #copies = new Map<string, Copy>();
  /** By the run with which copies start, the longest first. */
  readonly #extents = new Map<string, Extent[]>();
  /** Their copies are listed only once some are looked for. */
  readonly #unlisted: Secret[] = [];
  readonly #isPublic: IsPublic;
  readonly #revealed: ReadonlySet<number> | 'all';

  constructor(isPublic: IsPublic, revealed: readonly number[] | 'all' = []) {
    this.#isPublic = isPublic;
    this.#revealed = revealed === 'all' ? revealed : new Set(revealed);
  }

  numberOf(text: string): number {
    return this.#note(text, false).number;
  }

  /** What each placeholder in a masked text stands for. */
  valuesIn(masked: string): { number: number; value: string }[] {
    const texts = [...this.#secrets.keys()];
    return placeholdersIn(masked).flatMap((number) => {
      const value = texts[number - 1];
      return value === undefined ? [] : [{ number, value }];
    });
  }

  /** The placeholder of a text, which is noted if it is new. */
  mask(text: string, certain: boolean): string {
    const secret = this.#note(text, certain);
    return this.#isRevealed(secret) ? text : placeholder(secret.number);
  }

  maskBase64(text: string): string {
    const compact = text.replace(/[\r\n]/g, '');
    // As the server does: padding is required, and only line breaks are skipped.
    const bytes = compact.length % 4 === 0 && !/\s/.test(compact) && compact ? fromBase64(compact) : undefined;
    // A placeholder is not base64, so a value that the server refuses is still refused.
    if (!bytes) return this.mask(text, true);
    const decoded = fromUtf8(bytes);
    const secret = this.#note(decoded.includes('\ufffd') ? compact : decoded, true);
    secret.spellings ??= [compact];
    if (!secret.spellings.includes(text)) secret.spellings.push(text);
    if (this.#isRevealed(secret)) return text;
    return encode(placeholder(secret.number)) + '\n'.repeat(secret.spellings.indexOf(text));
  }

  maskCopies(text: string, context: Context): string {
    for (const secret of this.#unlisted.splice(0)) if (!this.#isRevealed(secret)) this.#listCopies(secret);
    if (this.#copies.size === 0) return text;
    let [masked, copied] = ['', 0];
    for (const { 1: run, index } of text.matchAll(ESCAPE_OR_RUN)) {
      if (run === undefined || index < copied) continue;
      for (const { offset, length } of this.#extents.get(run) ?? []) {
        const [start, end] = [index - offset, index - offset + length];
        const copy = start >= copied ? this.#copies.get(text.slice(start, end)) : undefined;
        if (!copy || !this.#givesAway(copy, context, text, start, end)) continue;
        const stand = placeholder(copy.secret.number);
        masked += text.slice(copied, start) + (copy.inBase64 ? encode(stand) : stand);
        copied = end;
        break;
      }
    }
    return masked + text.slice(copied);
  }

  #isRevealed({ number }: Secret): boolean {
    return this.#revealed === 'all' || this.#revealed.has(number);
  }

  #note(text: string, certain: boolean): Secret {
    const known = this.#secrets.get(text);
    const secret = known ?? { number: this.#secrets.size + 1, text, certain };
    if (!known) this.#secrets.set(text, secret);
    if (!known || (certain && !known.certain)) this.#unlisted.push(secret);
    secret.certain ||= certain;
    return secret;
  }

  #listCopies(secret: Secret): void {
    const { text, certain, spellings = [] } = secret;
    // A doubtful value is one word. A certain one may be folded over lines, or used again in part.
    for (const part of [text.trim(), ...(certain ? this.#tellingParts(text) : [])]) {
      this.#listCopy(part, secret, false);
      if (/^[\w./=-]*$/.test(part)) continue;
      // kubectl's copy of a manifest is JSON, which YAML may then put in single quotes.
      const inJson = toGoJson(part).slice(1, -1);
      for (const form of new Set([part.replaceAll("'", "''"), inJson, inJson.replaceAll("'", "''")]))
        this.#listCopy(form, secret, false);
    }
    if (!certain) return;
    for (const form of [encode(text), ...spellings.flatMap((spelling) => spelling.split(/\s+/))])
      this.#listCopy(form, secret, true);
  }

  #tellingParts(text: string): string[] {
    const lines = text.split('\n').map((line) => line.trim());
    const chunks = text.split(/[\s"'\\]+/).filter((chunk) => chunk.length >= 8 && chunk !== text && isRandom(chunk));
    const words = (text.match(RUN) ?? []).filter((run) => !/^\d{1,5}$/.test(run) && !isKnownWord(run));
    return [...lines.filter((line) => line.length >= 16 && line !== text), ...chunks, ...words].filter(
      (part) => part.length >= SHORTEST_COPY && (!this.#isPublic(part.toLowerCase()) || isRandom(part)),
    );
  }

  #listCopy(text: string, secret: Secret, inBase64: boolean): void {
    const known = this.#copies.get(text)?.secret;
    // A secret's own placeholder goes before that of another, of which it is a part.
    if (!known || (secret.certain && (!known.certain || secret.text === text)))
      this.#copies.set(text, { secret, inBase64 });
    const first = known ? null : FIRST_RUN.exec(text);
    if (!first) return;
    const { 1: before = '', 2: run = '' } = first;
    const extent = { offset: before.length, length: text.length };
    const extents = this.#extents.get(run);
    if (!extents) this.#extents.set(run, [extent]);
    else if (!extents.some(({ offset, length }) => offset === extent.offset && length === extent.length)) {
      extents.push(extent);
      extents.sort((left, right) => right.length - left.length);
    }
  }

  #givesAway({ secret, inBase64 }: Copy, context: Context, text: string, start: number, end: number): boolean {
    const [before, copy, after] = [
      text.slice(Math.max(0, start - 40), start),
      text.slice(start, end),
      text.charAt(end),
    ];
    const isInPlaceholder = /masked-(?:value-)?$/.test(before) || text.startsWith('masked-value-', start);
    if (isInPlaceholder || (!secret.certain && (context === 'fixed' || context === 'free'))) return false;
    if (copy.length >= 8 && (inBase64 || /\s/.test(copy) || isRandom(copy))) return true;

    // The rest could as well be a name, an amount or a word of a sentence, so where it stands decides.
    if (context === 'fixed' || /[\p{L}\p{N}]/u.test(after)) return false;
    const isTrivial = copy.length < SHORTEST_COPY || COMMONPLACE.test(copy);
    if (context === 'free') return !isTrivial && !/[-.]/.test(after);
    if (isTrivial || this.#isPublic(copy.toLowerCase())) {
      const isWholeValue = /(?:^|["'`=]|: |- )$/.test(before) && /^[\s"'`,}\]\\]?$/.test(after);
      return isWholeValue && !NAMING.test(before) && (context === 'output' || before !== '');
    }
    const standsAsWord = /(?:^|[^:] )$/.test(before) && /^[ .,;]?$/.test(after) && readsAsWord(copy);
    return context === 'output' || !standsAsWord || isQuoted(text, start);
  }
}

/** What follows one of these is a name, whatever secret it happens to equal. */
const NAMING = /\b(?:name|namespace|kind|image|manager|replicas|type)"?(?:: |[:=])"?$/;

function isRandom(text: string): boolean {
  return !isHarmless(text, 'words', () => false);
}

function isQuoted(text: string, offset: number): boolean {
  const before = text.slice(Math.max(0, offset - 2000), offset);
  return ['`', '"'].some((quote) => before.split(quote).length % 2 === 0);
}

function encode(text: string): string {
  return toBase64(toUtf8(text));
}
