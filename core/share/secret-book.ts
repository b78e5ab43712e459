import { fromBase64, fromUtf8, toBase64, toUtf8 } from '../value/bytes.ts';
import { toGoJson } from '../value/json.ts';
import { placeholder, placeholdersIn } from '../value/placeholder.ts';
import { type IsPublic, isHarmless, isKnownWord, RUN, readsAsWord } from './harmless.ts';

/**
 * Where copies are looked for. A `fixed` field loses only what is surely secret and could be no name. `free` text has
 * been judged already, and loses every certain secret as well. `output` loses all that the input lost, and so does a
 * `sentence`, except for plain words outside its quotations, which are its own.
 */
export type Context = 'fixed' | 'free' | 'output' | 'sentence';

interface Copy {
  text: string;
  /** Where its first run of letters and digits starts. */
  offset: number;
  secret: Secret;
  inBase64: boolean;
}

interface Secret {
  number: number;
  text: string;
  /** It stands in a Secret, or under a name such as `password`. Otherwise it only could not be shown to be harmless. */
  certain: boolean;
  /** It could as well be a name or an amount. Worked out when first needed. */
  plain?: boolean;
  /** Base64 with line breaks means the same bytes, but an apply compares it as text. */
  spellings?: string[];
}

/** Escapes are matched too, so that the `n` of `\n` is not taken for a word's first letter. */
const ESCAPE_OR_RUN = /\\+(?:u[\da-f]{4}|[nrt])|([\p{L}\p{N}]+)/gu;
const SHORTEST_COPY = 4;
const COMMONPLACE = /^(?:true|false|null|none)$/i;

/** The masked values of one input. Each has one placeholder, however it is spelled, so equal values stay equal. */
export class SecretBook {
  readonly #secrets = new Map<string, Secret>();
  /** By their first run of letters and digits, the longest first. */
  readonly #copies = new Map<string, Copy[]>();
  /** Their copies are listed only once some are looked for. */
  #unlisted: Secret[] = [];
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
    if (this.#secrets.size === 0) return text;
    for (const secret of this.#unlisted.splice(0)) this.#listCopies(secret);
    let [masked, copied] = ['', 0];
    for (const { 1: run, index } of text.matchAll(ESCAPE_OR_RUN)) {
      if (run === undefined || index < copied) continue;
      const copy = this.#copies
        .get(run)
        ?.find(
          (candidate) =>
            index - candidate.offset >= copied &&
            text.startsWith(candidate.text, index - candidate.offset) &&
            this.#counts(candidate, context, text, index - candidate.offset),
        );
      if (!copy) continue;
      const stand = placeholder(copy.secret.number);
      masked += text.slice(copied, index - copy.offset) + (copy.inBase64 ? encode(stand) : stand);
      copied = index - copy.offset + copy.text.length;
    }
    return masked + text.slice(copied);
  }

  #isRevealed({ number }: Secret): boolean {
    return this.#revealed === 'all' || this.#revealed.has(number);
  }

  #note(text: string, certain: boolean): Secret {
    const secret = this.#secrets.get(text) ?? { number: this.#secrets.size + 1, text, certain };
    if (!this.#secrets.has(text) || (certain && !secret.certain)) this.#unlisted.push(secret);
    secret.certain ||= certain;
    this.#secrets.set(text, secret);
    return secret;
  }

  /** Printing quotes, escapes and folds a value, so its lines and its telling words are looked for too. */
  #listCopies(secret: Secret): void {
    if (this.#isRevealed(secret)) return;
    const { text, certain } = secret;
    const lines = text.split('\n').map((line) => line.trim());
    const words = (text.match(RUN) ?? []).filter((run) => !isKnownWord(run) && !/^\d{1,5}$/.test(run));
    const chunks = text.split(/[\s"'\\]+/).filter((chunk) => chunk.length >= 8 && isRandom(chunk));
    const parts = [...lines.filter((line) => line.length >= 16), ...chunks, ...words].filter(
      (part) => part.length >= SHORTEST_COPY && (!this.#isPublic(part.toLowerCase()) || (certain && isRandom(part))),
    );
    // kubectl's copy of a manifest is JSON, which YAML may then put in single quotes.
    const printed = [text.trim(), ...parts].flatMap((part) => [part, toGoJson(part).slice(1, -1)]);
    for (const part of new Set(printed.flatMap((part) => [part, part.replaceAll("'", "''")])))
      this.#listCopy(part, secret, false);
    if (!certain) return;
    const encoded = [encode(text), ...(secret.spellings ?? []).slice(1).flatMap((spelling) => spelling.split(/\s+/))];
    for (const part of encoded) this.#listCopy(part, secret, true);
  }

  #listCopy(text: string, secret: Secret, inBase64: boolean): void {
    const runs = new RegExp(ESCAPE_OR_RUN);
    let first = runs.exec(text);
    while (first && first[1] === undefined) first = runs.exec(text);
    if (!first) return;
    const copies = this.#copies.get(first[0]) ?? [];
    if (copies.some((copy) => copy.text === text && copy.secret.certain >= secret.certain)) return;
    const place = copies.findIndex((copy) => copy.text.length <= text.length);
    copies.splice(place === -1 ? copies.length : place, 0, { text, offset: first.index, secret, inBase64 });
    this.#copies.set(first[0], copies);
  }

  #counts({ text: copy, secret, inBase64 }: Copy, context: Context, text: string, start: number): boolean {
    const [before, after] = [text.slice(Math.max(0, start - 40), start), text.charAt(start + copy.length)];
    if (/masked-(?:value-)?$/.test(before) || text.startsWith('masked-value-', start)) return false;
    if ((context === 'fixed' || context === 'free') && !secret.certain) return false;
    if (copy.length >= 8 && (inBase64 || (copy === secret.text ? !this.#isPlain(secret) : isRandom(copy)))) return true;
    if (context === 'fixed' || /[\p{L}\p{N}]/u.test(after)) return false;
    if (context === 'free') return copy.length >= SHORTEST_COPY && !COMMONPLACE.test(copy) && !/[-.]/.test(after);
    const isWholeValue = /(?:^|["'`=]|: |- )$/.test(before) && /^(?:$|[\s"'`,}\]\\])/.test(after);
    if (copy.length < SHORTEST_COPY || COMMONPLACE.test(copy) || this.#isPublic(copy.toLowerCase()))
      return isWholeValue && !NAMING.test(before) && (context === 'output' || before !== '');
    const isProse =
      /(?:^|[^:] )$/.test(before) && /^[ .,;]?$/.test(after) && readsAsWord(copy) && !isQuoted(text, start);
    return context === 'output' || !isProse;
  }

  #isPlain(secret: Secret): boolean {
    secret.plain ??=
      secret.text.split(' ').every((word) => isHarmless(word, 'words', () => false)) && !secret.text.includes(' ');
    return secret.plain;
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
