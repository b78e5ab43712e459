import { fromBase64, fromUtf8 } from './bytes.ts';
import { isList, isMap, type Value } from './value.ts';

// Twelve bytes, so that its base64 is the same whatever follows.
const WORD = 'masked-value';
const WORD_IN_BASE64 = 'bWFza2VkLXZhbHVl';
// A number stays a number, so that it is still refused where text is expected.
const NUMBERS = '900900900';

/** It says only which values are equal: they are numbered as they are met. */
export function placeholder(number: number): string {
  return `${WORD}-${number}`;
}

export function numericPlaceholder(number: number): number {
  return Number(NUMBERS) * 1e6 + number;
}

const PLACEHOLDER = new RegExp(`${WORD}-\\d|${WORD_IN_BASE64}|${NUMBERS}\\d{6}`);

/** The numbers of the placeholders in a text, in rising order. */
export function placeholdersIn(text: string): number[] {
  const forms = new RegExp(`${WORD}-(\\d+)|${WORD_IN_BASE64}([A-Za-z\\d+/=]+)|${NUMBERS}(\\d{6})`, 'g');
  const numbers = [...text.matchAll(forms)].map(([, plain, encoded = '', numeric]) =>
    Math.abs(Number(plain ?? numeric ?? fromUtf8(fromBase64(encoded) ?? new Uint8Array()))),
  );
  return [...new Set(numbers)].filter(Boolean).sort((left, right) => left - right);
}

/** Whether a value, or any text, has something masked in it, and so must not be written to a cluster. */
export function holdsPlaceholder(value: Value | undefined): boolean {
  if (isList(value)) return value.some(holdsPlaceholder);
  return isMap(value) ? Object.values(value).some(holdsPlaceholder) : PLACEHOLDER.test(String(value));
}
