import { VOCABULARY } from './vocabulary.ts';

/**
 * How much a text must prove. A `value` must be made of known words and small numbers. `words`, as in prose and keys,
 * need only read like language. A `name` may also have the short hashes of generated names and image tags.
 */
export type Scrutiny = 'value' | 'words' | 'name';

/** Whether a run of letters and digits, in lower case, leaves with the input's names and keys anyway. */
export type IsPublic = (run: string) => boolean;

/** A part of a text that may not leave. It is `certain` if a name such as `password` stands before it. */
export interface Doubt {
  start: number;
  end: number;
  certain: boolean;
}

export const RUN = /[\p{L}\p{N}]+/gu;
const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|./gs;

const CREDENTIAL =
  /passw|passphrase|secret|token|credential|connection_?string|(?:pass|pwd|key)$|(?:^|_)(?:pass|pwd|pw|keys?|auth|authorization|bearer|creds?|dsn|salt|pat|pin|otp|psk|cookie|seed)(?:_|\d|$)/;
const ABOUT_A_CREDENTIAL =
  /^(?:keys?|bypass)$|^existing_|(?:topology|label|cache|sort|routing|partition)_key$|_(?:names?|namespace|refs?|file|path|dir|type|mode|method|policy|provider|store|backend|enabled|required|length|size|bytes|seconds|ttl|timeout|interval|period|duration|expiry|port|host|header|url|endpoint|format|algorithm|version)$/;

/** Whether what is set under this name is a credential, however harmless it looks. */
export function namesCredential(name: string): boolean {
  if (!/pass|pw|secret|token|cred|key|auth|conn|bearer|dsn|salt|pat|pin|otp|psk|cookie|seed/i.test(name)) return false;
  const snake = name.replace(/(?<=[a-z])(?=[A-Z])|[^a-zA-Z\d]+/g, '_').toLowerCase();
  return CREDENTIAL.test(snake) && !ABOUT_A_CREDENTIAL.test(snake.replace(/^_/, ''));
}

let lexicon: { words: Set<string>; pairs: Set<string> } | undefined;

function readLexicon(): NonNullable<typeof lexicon> {
  const pairs = new Set<string>();
  for (let at = 0; at < VOCABULARY.length; at++) pairs.add(VOCABULARY.slice(at, at + 2));
  return { words: new Set(VOCABULARY.split(/\s/)), pairs };
}

const ENDINGS = ['s', 'es', 'ies', 'ed', 'ied', 'ing', 'er', 'ers', 'ly'];

function isInVocabulary(word: string): boolean {
  if (word.length > 20) return false;
  lexicon ??= readLexicon();
  const { words } = lexicon;
  if (words.has(word)) return true;
  return ENDINGS.some((ending) => {
    const stem = word.length > ending.length + 2 && word.endsWith(ending) && word.slice(0, -ending.length);
    return stem && [stem, `${stem}e`, `${stem}y`, stem.replace(/(.)\1$/, '$1')].some((form) => words.has(form));
  });
}

/** Known words without a gap, as in `storefront`. */
function isCompound(word: string): boolean {
  for (let at = 3; at <= word.length - 3 && word.length <= 32; at++)
    if (isInVocabulary(word.slice(0, at)) && (isInVocabulary(word.slice(at)) || isCompound(word.slice(at))))
      return true;
  return false;
}

/** Letters in an order that the vocabulary has too. Few random strings are. */
function isPronounceable(word: string): boolean {
  if (word.length > 16 || !/[aeiouy]/.test(word) || /[^aeiouy]{4}/.test(word.replace(/[tcsp]h|ck|ng/g, 'c')))
    return false;
  lexicon ??= readLexicon();
  // A long word may have one seam between two consonants, as `runbook` has.
  let seams = word.length >= 7 ? 1 : 0;
  for (let at = 0; at + 2 <= word.length; at++) {
    const pair = word.slice(at, at + 2);
    if (!lexicon.pairs.has(pair) && (seams-- === 0 || /[aeiouyjqxz]/.test(pair))) return false;
  }
  return true;
}

/** `maxRetries`, `HTTP2`: words that each pass, with at most one small number among them. */
function isMadeOf(run: string, accepts: (word: string) => boolean): boolean {
  const pieces = run.length > 48 ? [] : (run.match(PIECE) ?? []);
  const words = pieces.filter((piece) => !/^\d/.test(piece));
  if (words.length === 0 || run.replace(/\D/g, '').length > 2 || pieces.length > words.length + 1) return false;
  return words.join('').length >= 3 * words.length && words.every((word) => accepts(word.toLowerCase()));
}

export function isKnownWord(run: string, isPublic: IsPublic = () => false): boolean {
  const isKnown = (word: string): boolean => isPublic(word) || isInVocabulary(word) || isCompound(word);
  return isKnown(run.toLowerCase()) || isMadeOf(run, isKnown);
}

export function readsAsWord(run: string): boolean {
  return isMadeOf(
    run,
    (word) => isInVocabulary(word) || isCompound(word) || (word.length > 2 && isPronounceable(word.replace(/s$/, ''))),
  );
}

/** Too mixed, or too long, for any name that a person or Kubernetes would make. */
export function looksGenerated(run: string): boolean {
  if (run.length < 10 || !/[A-Z]/.test(run) || !/[a-z]/.test(run)) return false;
  const changes = run.match(PIECE)?.length ?? 0;
  return (changes * 3 > run.length || /\d/.test(run)) && changes > 2 && !readsAsWord(run.replace(/\d+$/, ''));
}

/** Times, addresses, versions, and amounts with a unit. */
const MEASURE =
  /\b(?:\d{4}-\d\d-\d\d(?:T[\d:.]{5,18}(?:Z|[-+][\d:]{4,5})?)?|v?\d{1,4}(?:\.\d{1,3}){1,3}|v\d{1,2}(?:(?:alpha|beta)\d)?|(?:\d{1,5}(?:ms|[smhdw]|[KMGT]i?B?|[kmg]b?)){1,3}|\d{1,4}0{3,9}|Xm[sx]\d{1,5}[kmgKMG])\b/g;
const LOGIN = /(?::|^\/\/)[^@]*@(?!sha256:)/;
const HOST_OR_PATH =
  /^(?:\.{0,2}\/|[\w+-]+:\/\/)|^[\w.-]+\.(?:[a-z]{2,3}|local|internal|yaml|json|conf|toml)(?:[:/]|$)/;
const ODD_PUNCTUATION = /[^\p{L}\p{N}\-_./:,=[\]{}()]/gu;
/** How many characters of a value may be small numbers and abbreviations, as in `eu-west-1a`. */
const ALLOWANCE: Record<Scrutiny, number> = { value: 8, words: 12, name: 16 };
const LONGEST_VALUE = 2000;

/** For text without white space. */
export function isHarmless(text: string, asked: Scrutiny, isPublic: IsPublic): boolean {
  if (text.length > LONGEST_VALUE || LOGIN.test(text) || /masked-value-\d/.test(text)) return false;
  for (const [, name = ''] of text.matchAll(/\b(\w+)[=:>](?=[^\s,})\]])/g)) if (namesCredential(name)) return false;
  const scrutiny = asked === 'value' && HOST_OR_PATH.test(text) ? 'words' : asked;
  const rest = text.replace(/@sha256:[\da-f]{64}$/, '').replace(MEASURE, '-');
  let unexplained = 0;
  for (const { 0: run, index } of rest.matchAll(RUN)) {
    if (/^\d+$/.test(run)) {
      if (run.length <= 5) unexplained += run.length;
      else if ((run.length > 13 || Number(run) % 1024 !== 0) && !isPublic(run)) return false;
    } else if (run.length > 2 && (isKnownWord(run, isPublic) || (scrutiny !== 'value' && readsAsWord(run)))) continue;
    else if (/^(?:[A-Z]?[a-z\d]{1,3}|[A-Z\d]{1,3})$/.test(run)) unexplained += run.length;
    else if (scrutiny === 'name' && index > 0 && /^[a-z\d]{1,10}$/.test(run)) unexplained += run.length;
    else return false;
  }
  if (unexplained > 2) unexplained += 4 * (rest.match(ODD_PUNCTUATION)?.length ?? 0);
  return unexplained <= ALLOWANCE[scrutiny];
}

const SEGMENT = /[^\s"'`]+/g;
const SETTING = /^([{[(,]?(?:-D|--?)?)([a-zA-Z_][\w./-]{0,200})(?:=|:(?!\/\/))/;
const SWITCH = /^(?:true|false|yes|no|on|off|null|none|enabled|disabled|[|>]-?|\$[({]\w+[)}])[,;]?$/i;

/** Whether the name that a text is set under makes all of it secret. */
export function isCredential(name: string, text: string): boolean {
  return namesCredential(name) && text.trim() !== '' && !SWITCH.test(text);
}

/** The parts of free text that are not plainly harmless. */
export function doubtsIn(text: string, scrutiny: Scrutiny, isPublic: IsPublic): Doubt[] {
  const doubts: Doubt[] = [];
  const segments = new RegExp(SEGMENT);
  // The segment before this one, if this may be its value: `--password`, or `"password"` and its colon.
  let label = '';
  for (let match = segments.exec(text); match; match = segments.exec(text)) {
    const { 0: segment, index } = match;
    if (/^[\W_]{1,4}$/.test(segment) && !/[^\0-~]/.test(segment)) continue;
    const [whole = '', , key = ''] = SETTING.exec(segment) ?? [];
    const labelled = label !== '' && namesCredential(label);
    const lead = !labelled && whole && isName(key, isPublic) ? whole.length : 0;
    const [start, value] = [index + lead, segment.slice(lead)];
    if (value && !SWITCH.test(value) && (labelled || (lead > 0 && namesCredential(key)))) {
      segments.lastIndex = endOfCredential(text, start);
      doubts.push({ start, end: segments.lastIndex, certain: true });
      label = '';
      continue;
    }
    const after = text.slice(segments.lastIndex, segments.lastIndex + 4);
    const isKey = /^(?:\\?["'] ?:| =)/.test(after) || (lead === 0 && segment.startsWith('--'));
    if (value && !isHarmless(value, isKey && scrutiny === 'value' ? 'words' : scrutiny, isPublic))
      doubts.push({ start, end: segments.lastIndex, certain: LOGIN.test(value.slice(0, LONGEST_VALUE)) });
    // Configuration also sets a value after a bare word, as in `requirepass x`. Prose does not.
    const labelsNext = value === '' || isKey || (scrutiny === 'value' && lead === 0);
    label = labelsNext && !/^\s*\n/.test(after) && segment.length < 200 ? segment : '';
  }
  return doubts;
}

/** The start of a random password may look like a key too, but has no word in it. */
function isName(key: string, isPublic: IsPublic): boolean {
  const isWord = (run: string): boolean => run.length > 2 && (readsAsWord(run) || isKnownWord(run, isPublic));
  return (key.length <= 3 || (key.match(RUN) ?? []).some(isWord)) && isHarmless(key, 'words', isPublic);
}

/** A credential may hold spaces, so it runs to its closing quote, to the next flag, or to the end of the line. */
function endOfCredential(text: string, start: number): number {
  const quote = /["']/.exec(text.charAt(start - 1))?.[0];
  const end = new RegExp(quote ? `(?<!\\\\)${quote}|\\r?\\n|$` : ' --?[a-zA-Z]|\\r?\\n|$', 'g');
  end.lastIndex = start + 1;
  return end.exec(text)?.index ?? text.length;
}
