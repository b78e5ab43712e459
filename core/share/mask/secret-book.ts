import { fromBase64, fromUtf8, toBase64, toUtf8 } from '../../value/bytes.ts';
import { numericPlaceholder, placeholder } from '../../value/placeholder.ts';
import type { Leaf } from './secret-slots.ts';

/** Copies shorter than this are found only as whole words. */
const PREFIX = 6;
const WORD = /[^\s"'`,;=:()[\]{}#]+/g;

/** The secrets of one scenario. Each has one placeholder, however it is spelled, so equal values stay equal. */
export class SecretBook {
  /** By the base64 of the secret's bytes. */
  private readonly numbers = new Map<string, number>();
  private readonly spellings = new Map<string, string[]>();
  private readonly copies = new Map<string, string>();
  private readonly lengthsByPrefix = new Map<string, number[]>();

  get isEmpty(): boolean {
    return this.numbers.size === 0;
  }

  has(value: Leaf['value']): boolean {
    return this.numbers.has(encode(String(value)));
  }

  /** The placeholder of a secret, which is noted if it is new. */
  mask(value: Leaf['value'], isBase64 = false): string | number {
    const text = String(value);
    const bytes = isBase64 && typeof value === 'string' ? decodeStrictly(text) : undefined;
    const key = bytes ? toBase64(bytes) : encode(text);
    const number = this.numbers.get(key) ?? this.note(key, bytes ? fromUtf8(bytes) : text);
    if (typeof value !== 'string') return numericPlaceholder(number);
    // A placeholder is not base64, so a value that the server refuses is still refused.
    if (!bytes) return placeholder(number);
    return encode(placeholder(number)) + '\n'.repeat(this.spellingOf(key, text));
  }

  private note(key: string, plain: string): number {
    const number = this.numbers.size + 1;
    this.numbers.set(key, number);
    const lines = plain.includes('\n') ? plain.split('\n').filter((line) => line.length >= 16) : [];
    for (const copy of [plain, plain.trim(), ...lines]) this.noteCopy(copy, placeholder(number));
    this.noteCopy(key, encode(placeholder(number)));
    return number;
  }

  private noteCopy(copy: string, masked: string): void {
    if (!this.copies.has(copy)) this.copies.set(copy, masked);
    const lengths = this.lengthsByPrefix.get(copy.slice(0, PREFIX)) ?? [];
    if (copy.length >= PREFIX && !lengths.includes(copy.length))
      this.lengthsByPrefix.set(
        copy.slice(0, PREFIX),
        [...lengths, copy.length].sort((left, right) => right - left),
      );
  }

  /** Base64 with line breaks means the same bytes, but an apply compares it as text. */
  private spellingOf(key: string, text: string): number {
    const known = this.spellings.get(key) ?? [key];
    if (!known.includes(text)) this.spellings.set(key, [...known, text]);
    return (this.spellings.get(key) ?? known).indexOf(text);
  }

  /** A secret that is also a name or a key cannot be hidden, and masking its copies would only point at it. */
  forgetCopiesIn(name: string): void {
    for (const word of name.split(/\W/)) this.copies.delete(word);
    this.maskCopies(name, (copy) => !this.copies.delete(copy));
  }

  /** Replaces each copy of a secret that `accepts` lets through. */
  maskCopies(text: string, accepts: (copy: string) => boolean = () => true): string {
    let masked = '';
    let copied = 0;
    for (let at = 0; at + PREFIX <= text.length; at++) {
      const candidates = this.lengthsByPrefix
        .get(text.slice(at, at + PREFIX))
        ?.map((length) => text.slice(at, at + length));
      const copy = candidates?.find((candidate) => this.copies.has(candidate) && accepts(candidate));
      if (copy === undefined) continue;
      masked += text.slice(copied, at) + this.copies.get(copy);
      copied = at + copy.length;
      at = copied - 1;
    }
    return masked + text.slice(copied);
  }

  /** `maskCopies` for comments and titles, where even a short secret is replaced. */
  maskProse(text: string): string {
    return this.maskCopies(text).replace(WORD, (word) => (word.length < PREFIX && this.copies.get(word)) || word);
  }
}

function encode(text: string): string {
  return toBase64(toUtf8(text));
}

/** As the server does: padding is required, and only line breaks are skipped. */
function decodeStrictly(base64: string): Uint8Array | undefined {
  const compact = base64.replace(/[\r\n]/g, '');
  return compact !== '' && compact.length % 4 === 0 && !/\s/.test(compact) ? fromBase64(compact) : undefined;
}
