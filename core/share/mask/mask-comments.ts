import { endOfLine, type Position } from '../../text/position.ts';
import { readDocuments } from '../../text/read-value.ts';
import { applySplices, type Splice } from '../../text/splice.ts';
import { placeholder } from '../../value/placeholder.ts';
import type { SecretBook } from './secret-book.ts';
import { isCredentialName } from './secret-slots.ts';

const SETTING = /^(#[\s#-]*["']?([\w.-]+)["']?(?:: +|=))(\S+)(?=\s*$)/;

/** Masks secrets that comments repeat, and credentials that are commented out. The text can be read. */
export function maskComments(text: string, book: SecretBook): string {
  if (!text.includes('#')) return text;
  const splices: Splice[] = [];
  let lastName = '';
  let searched = 0;

  function maskComment(comment: string): string {
    const [, lead, key = '', value = ''] = SETTING.exec(comment) ?? [];
    const isCredential = lead !== undefined && isCredentialName(key === 'value' ? lastName : key);
    if (key === 'name') lastName = value;
    return isCredential ? lead + placeholder(0) : book.maskProse(comment);
  }

  function searchUpTo(end: number): void {
    for (const { 0: comment, index } of text.slice(searched, end).matchAll(/(?<=^|[\s"'\]},])#.*/g)) {
      const start = searched + index;
      splices.push({ start, end: start + comment.length, text: maskComment(comment) });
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
    if (key === 'name') lastName = text.slice(position.valueStart, position.end);
    searched = position.end;
  }

  const root = readDocuments(text).documents[0]?.positions;
  if (root) visit(root);
  searchUpTo(text.length);
  return applySplices(text, splices);
}
