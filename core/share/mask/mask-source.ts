import { editValueOrText } from '../../text/edit-text.ts';
import type { Edit } from '../../text/edit-value.ts';
import { printYaml } from '../../text/print-yaml.ts';
import { readDocument, valueIfReadable } from '../../text/read-value.ts';
import { applySplices } from '../../text/splice.ts';
import { equal } from '../../value/compare.ts';
import { toGoJson } from '../../value/json.ts';
import type { Location } from '../../value/nested.ts';
import { isMap, type Value } from '../../value/value.ts';
import { maskComments } from './mask-comments.ts';
import type { SecretBook } from './secret-book.ts';
import { isCredentialName, type Leaf, leavesOf, type Subject } from './secret-slots.ts';

// Some tools keep their copy of the manifest compressed, where it cannot be searched.
const MANIFEST_COPY = /last-applied|\/(?:applied|original)$/;
const INLINE_MERGE = /<<:(?![\s[-]*\*)/;

/** Notes the secrets of an object or a patch, and collects its keys and names. */
export function noteSecrets(value: Value, subject: Subject, book: SecretBook, names: Set<string>): void {
  for (const leaf of leavesOf(value, subject, (name) => names.add(name))) {
    const manifest = manifestIn(leaf);
    if (manifest) noteSecrets(manifest, subject, book, names);
    else if (leaf.slot === 'base64' || leaf.slot === 'plain') book.mask(leaf.value, leaf.slot === 'base64');
  }
}

function manifestIn({ slot, value }: Leaf): Value | undefined {
  const manifest = slot === 'annotation' && /^\s*\{/.test(String(value)) ? valueIfReadable(value) : undefined;
  return isMap(manifest) ? manifest : undefined;
}

/** A value or readable text with its secrets masked, and where they were. Text keeps its layout. */
export function maskSource(
  source: Value,
  subject: Subject,
  book: SecretBook,
): { masked: Value; locations: Location[] } {
  const edits = editsFor(valueIfReadable(source) ?? null, subject, book);
  const edited = editValueOrText(typeof source === 'string' ? maskOverridden(source, subject, book) : source, edits);
  const masked = typeof edited === 'string' ? maskComments(edited, book) : edited;
  const locations = edits.map(({ location }) => location);
  return {
    masked,
    locations: masked === source || (masked === edited && edits.length > 0) ? locations : [...locations, []],
  };
}

function editsFor(value: Value, subject: Subject, book: SecretBook): Edit[] {
  return leavesOf(value, subject).flatMap((leaf) => {
    const masked = maskLeaf(leaf, subject, book);
    return masked === leaf.value ? [] : { location: leaf.location, value: masked };
  });
}

function maskLeaf(leaf: Leaf, subject: Subject, book: SecretBook): Value {
  const { slot, value, location } = leaf;
  if (slot === 'base64' || slot === 'plain' || (slot === 'variable' && book.has(value)))
    return book.mask(value, slot === 'base64');
  if (typeof value !== 'string') return value;
  const manifest = manifestIn(leaf);
  if (manifest) return maskManifestText(value, manifest, subject, book);
  const isOpaqueCopy = slot === 'annotation' && MANIFEST_COPY.test(String(location.at(-1)));
  if (isOpaqueCopy && (subject.isSecret || subject.hasCredentials || isCredentialName(value))) return book.mask(value);
  if (book.isEmpty) return value;
  // Elsewhere a plain word may be one of the API's own, such as `ClusterIP`, which decides the outcome.
  return book.maskCopies(value, (copy) => slot !== 'other' || (copy.length >= 8 && /[^a-z]/i.test(copy)));
}

/** kubectl compares its annotation as text, so one that it wrote must come out as it would write it. */
function maskManifestText(text: string, manifest: Value, subject: Subject, book: SecretBook): Value {
  if (text.trimEnd() !== toGoJson(manifest)) return maskSource(text, subject, book).masked;
  return toGoJson(maskSource(manifest, subject, book).masked) + text.slice(text.trimEnd().length);
}

/** What a repeated key or a merge overrides is not in the value, but it is in the text. */
function maskOverridden(text: string, subject: Subject, book: SecretBook): string {
  const document = readDocument(text);
  if (document && !book.isEmpty && INLINE_MERGE.test(text)) return printYaml(document.value, { keepOrder: true });
  const suspects = (document?.repeatedKeys ?? []).filter(({ location, overridden: { start, end } }) => {
    const hidden = text.slice(start, end);
    return (
      subject.isSecret || isCredentialName(hidden) || location.includes('env') || book.maskCopies(hidden) !== hidden
    );
  });
  if (!document || suspects.length === 0) return text;
  const splices = suspects.map(({ overridden }) => ({
    start: overridden.afterMark,
    end: overridden.end,
    text: ' masked',
  }));
  const masked = applySplices(text, splices);
  // An alias may have pointed into what is now gone.
  return equal(valueIfReadable(masked), document.value) ? masked : printYaml(document.value, { keepOrder: true });
}
