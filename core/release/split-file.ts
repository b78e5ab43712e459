import { itemsOf } from '../cluster/identity.ts';
import { editText } from '../text/edit-text.ts';
import type { ParsedDocument } from '../text/parse-documents.ts';
import { childPosition, type Position, startOfLine } from '../text/position.ts';
import { printYaml } from '../text/print-yaml.ts';
import { valueIfReadable } from '../text/read-value.ts';
import { equal } from '../value/compare.ts';
import { stringIn } from '../value/nested.ts';
import { isList, isMap, type Value } from '../value/value.ts';

/** A document, or an item of a `List`, with its own text and the line, from 0, on which that starts. */
export interface Part {
  value: Value;
  text: string;
  line: number;
}

export function splitFile(text: string, documents: readonly ParsedDocument[]): Part[] {
  return documents.flatMap((document) => {
    const { value, start, end, line } = document;
    if (itemsOf(value)) return splitList(text, value, document.positions);
    return documents.length === 1 ? { value, text, line: 0 } : { value, text: text.slice(start, end), line };
  });
}

function splitList(text: string, list: Value, position: Position): Part[] {
  const itemsPosition = isList(list) ? position : childPosition(position, 'items');
  return (itemsOf(list) ?? []).flatMap((value, index) => {
    const own = itemsPosition && childPosition(itemsPosition, index);
    if (itemsOf(value)) return splitList(text, value, own ?? { ...position, entries: undefined, items: undefined });
    const lifted = own && lift(text, own);
    // An alias may point into another item.
    const standsAlone = lifted && (!/[\s[{,]\*\w/.test(lifted) || equal(valueIfReadable(lifted), value));
    const part = {
      value,
      text: standsAlone ? lifted : printYaml(value, { keepOrder: true }),
      line: (own ?? position).line,
    };
    return withKindOf(list, part);
  });
}

/** An item's text without its dash and indentation. */
function lift(text: string, { start, valueStart, end, line, lastLine, style }: Position): string {
  if (style !== 'block' && line === lastLine) return `${text.slice(valueStart, end)}\n`;
  const indent = valueStart - startOfLine(text, valueStart);
  const from = style === 'block' ? startOfLine(text, start) : valueStart;
  // The rest of a block's last line is a comment, and blank lines after it may belong to a `|+` scalar.
  const rest = style === 'block' ? (/^.*(?:\r?\n)*/.exec(text.slice(end))?.[0] ?? '') : '\n';
  const item = (text.slice(from, end) + rest).replace(/^( *)-/, '$1 ');
  return item.replace(new RegExp(`(?<=^|\n) {1,${Math.max(indent, 1)}}`, 'g'), '');
}

/** The API's own lists, such as `DeploymentList`, name the kind once for all items. */
function withKindOf(list: Value, part: Part): Part {
  const [apiVersion, kind] = [stringIn(list, 'apiVersion'), stringIn(list, 'kind')?.slice(0, -'List'.length)];
  if (!apiVersion || !kind || !isMap(part.value) || part.value.kind || part.value.apiVersion) return part;
  const text = editText(
    part.text,
    Object.entries({ apiVersion, kind }).map(([key, value]) => ({ location: [key], value })),
  );
  return { ...part, text, value: { ...part.value, apiVersion, kind } };
}
