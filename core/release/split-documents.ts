import { isInCrdsFolder } from '../clients/helm/chart.ts';
import { itemsOf } from '../cluster/identity.ts';
import { editText } from '../text/edit-text.ts';
import type { KnownDocument, ParsedDocument } from '../text/parse-documents.ts';
import { OLD_BREAK } from '../text/parse-events.ts';
import { lineCounter } from '../text/position.ts';
import { printAfresh } from '../text/print-yaml.ts';
import { valueIfReadable } from '../text/read-value.ts';
import { equal } from '../value/compare.ts';
import { mapIn, stringIn } from '../value/nested.ts';
import { isList, isMap, type Value, type ValueList } from '../value/value.ts';

/** A document, an item of a `List` or the object of a watch event, with a text of its own. */
export interface ObjectText extends KnownDocument {
  text: string;
  /** Counted from 0. */
  line: number;
  /** Its text is a copy of the lines from there on, though perhaps indented less. */
  verbatim: boolean;
}

export function splitDocuments(text: string, documents: readonly ParsedDocument[]): ObjectText[] {
  const sources = [...text.matchAll(/^# Source: .*\n/gm)];
  let next = 0;
  return documents.flatMap(({ value, isJson, mayRepeatKeys, start, end, line }) => {
    while ((sources[next]?.index ?? end) < end) next++;
    // Helm prints a file of `crds/` as it is, with its own `---`, so only what comes before that has the line.
    const { 0: source = '', index = end } = sources[next - 1] ?? {};
    const carried = index < start && isInCrdsFolder(source) ? source : '';
    const own =
      documents.length === 1
        ? { text, line: 0 }
        : { text: carried + text.slice(start, end), line: line - Number(carried !== '') };
    return objectsIn({ value, isJson, mayRepeatKeys, ...own, verbatim: true });
  });
}

function objectsIn(whole: ObjectText): ObjectText[] {
  const { value } = whole;
  const event = stringIn(value, 'kind') ? undefined : stringIn(value, 'type');
  const watched = event && mapIn(value, 'object');
  if (watched) return event === 'ADDED' || event === 'MODIFIED' ? [printed(whole, watched)] : [];
  const items = itemsOf(value);
  if (!items) return [whole];
  return (cutItems(whole, items) ?? items.map((item) => printed(whole, item))).flatMap((item) =>
    objectsIn(withKindInText(value, item)),
  );
}

function printed({ isJson, line }: ObjectText, value: Value): ObjectText {
  return { value, isJson, mayRepeatKeys: false, text: printAfresh(value, isJson), line, verbatim: false };
}

/**
 * The items' own lines, where each starts a line at the same depth. That takes no positions, which cost as much as
 * parsing. Undefined for any other layout, and where an alias may point into another item.
 */
function cutItems(whole: ObjectText, items: ValueList): ObjectText[] | undefined {
  const { text, isJson } = whole;
  if (!isJson && (/(?:: |- |[[{,] ?)&\w/.test(text) || text.search(OLD_BREAK) !== -1)) return undefined;
  const key = isList(whole.value)
    ? ''
    : isJson
      ? String.raw`[ \t]*"items": ?\[\r?\n`
      : String.raw`items:.*\r?\n(?: *#.*\r?\n)*`;
  const mark = isJson ? String.raw`\{` : String.raw`-(?=\s)`;
  const first = new RegExp(String.raw`^(${key})([ \t]${isJson ? '+' : '*'})${mark}`, 'm').exec(text);
  if (!first) return undefined;
  const [, heading = '', indent = ''] = first;
  const from = first.index + heading.length;
  const body = text.slice(from);
  const after = body.search(new RegExp(String.raw`^(?!${indent}[ \t${isJson ? '{}' : '-'}]|[ \t]*(?:#|\r?$))`, 'm'));
  const lines = after === -1 ? body : body.slice(0, after);
  const starts = [...lines.matchAll(new RegExp(`^${indent}${mark}`, 'gm'))].map(({ index }) => index);
  if (starts.length !== items.length) return undefined;

  const lineAt = lineCounter(text, whole.line);
  const cut = items.map((value, index): ObjectText => {
    const own = lines.slice(starts[index], starts[index + 1]);
    const bare = isJson ? `${own.slice(0, own.lastIndexOf('}') + 1)}\n` : own.replace('-', ' ');
    const depth = /^([ \t]*)[^\s#]/m.exec(bare)?.[1]?.length ?? 0;
    const dedented = depth > 0 ? bare.replace(new RegExp(String.raw`(^|\n)[ \t]{1,${depth}}`, 'g'), '$1') : bare;
    return { ...whole, value, text: dedented, line: lineAt(from + (starts[index] ?? 0)) };
  });
  // Only the end of the last item was guessed.
  return equal(valueIfReadable(cut.at(-1)?.text), items.at(-1)) ? cut : undefined;
}

/** The API's own lists, such as `DeploymentList`, name the kind once for all items. */
export function withKindOf(list: Value | undefined, item: Value): Value {
  const [apiVersion, kind] = [stringIn(list, 'apiVersion'), stringIn(list, 'kind')?.replace(/List$/, '')];
  return apiVersion && kind && isMap(item) && !item.kind && !item.apiVersion ? { apiVersion, kind, ...item } : item;
}

function withKindInText(list: Value, item: ObjectText): ObjectText {
  const value = withKindOf(list, item.value);
  if (value === item.value) return item;
  const edits = ['apiVersion', 'kind'].map((key) => ({ location: [key], value: stringIn(value, key) }));
  return item.isJson ? printed(item, value) : { ...item, value, text: editText(item.text, edits) };
}
