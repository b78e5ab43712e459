// The mistakes that one text shows by itself.

import { identify, itemsOf } from '../cluster/identity.ts';
import { closestName } from '../scenario/closest-name.ts';
import type { ParsedDocument } from '../text/parse-documents.ts';
import { endOfLine, lineCounter, nearestPosition, type Position, startOfLine } from '../text/position.ts';
import { printYaml } from '../text/print-yaml.ts';
import { readDocuments } from '../text/read-value.ts';
import type { TextError, TextErrorCode } from '../text/text-error.ts';
import type { Location } from '../value/nested.ts';
import { isMap, type Value } from '../value/value.ts';
import { findLookalike } from './lookalikes.ts';
import type { InputProblem, Origin } from './release.ts';

export type MistakeCode =
  | TextErrorCode
  | 'not-an-object'
  | 'describe-output'
  | 'table-output'
  | 'terminal-text'
  | 'no-break-space'
  | 'json-comment'
  | 'template'
  | 'unrendered'
  | 'error-text'
  | 'misspelled-key'
  | 'missing-separator'
  | 'live-missing'
  | 'repeated-key'
  | 'swapped'
  | 'different-objects'
  | 'no-managed-fields'
  | 'broken-managed-fields';

type Pane = 'live' | 'applied';

export interface Mistake {
  code: MistakeCode;
  severity: 'error' | 'warning';
  /** The cause, and then the way out. Code stands in backticks. */
  title: string;
  detail: string;
  /** Whether it leaves nothing to predict from. */
  blocks: boolean;
  /** Counted from 0, in the text as typed, or in a value as `printYaml` prints it. */
  at: { pane: Pane; line: number; column?: number };
}

export type MistakeWording = Pick<Mistake, 'code' | 'title' | 'detail'>;

export interface MistakePane {
  pane: Pane;
  /** A value, or text that can be read. */
  source: Value | undefined;
}

export function mistakeAt({ pane, source = null }: MistakePane, location: Location, wording: MistakeWording): Mistake {
  const root = readDocuments(typeof source === 'string' ? source : printYaml(source)).documents[0]?.positions;
  return blocking(wording, { pane, line: root ? nearestPosition(root, location).line : 0 });
}

export function blocking(wording: MistakeWording, at: Mistake['at']): Mistake {
  return { ...wording, severity: 'error', blocks: true, at };
}

/** A mistake as a message with its place in a file. `origin` is that of the text that it is in. */
export function locateMistake({ severity, title, detail, at }: Mistake, origin: Origin | undefined): InputProblem {
  const located = origin?.verbatim ? { ...origin, line: origin.line + at.line } : origin;
  return { severity, message: `${title}. ${detail}`, origin: located };
}

const MAX_REPEATED_KEYS = 20;

const TEMPLATE: MistakeWording = {
  code: 'template',
  title: 'This is a template that has not been rendered',
  detail: 'Use the output of `helm template`, or of whichever tool fills in the `{{ }}`.',
};

const KUSTOMIZATION: MistakeWording = {
  code: 'unrendered',
  title: 'This tells Kustomize what to render, and is not sent to a cluster',
  detail: 'Use the output of `kubectl kustomize`.',
};

const MISSING_SEPARATOR: MistakeWording = {
  code: 'missing-separator',
  title: 'A second object starts here, with no `---` before it',
  detail: 'kubectl would read the two as one, and keep the last of each key. Put a line of `---` between them.',
};

const ROOT_KEYS = ['apiVersion', 'kind', 'metadata'];

const ERROR_TITLES: Record<Exclude<TextErrorCode, 'syntax'>, string> = {
  tab: 'A tab is used for indentation',
  encoding: 'The text is in another encoding',
  'too-large': 'The input is too large',
  'too-deep': 'The input is nested too deeply',
  'several-documents': 'There are several objects where one is expected',
};

const SEVERAL: MistakeWording = {
  code: 'several-documents',
  title: ERROR_TITLES['several-documents'],
  detail: 'Keep one of them here, or open the text as a file to check them all.',
};

/** A patch, or a value of a bare schema, need not be an object. */
export function findTextMistakes(source: Value | undefined, pane: Pane, mustBeObject: boolean): Mistake[] {
  if (typeof source !== 'string') return source && mustBeObject ? checkObject(source, source, pane) : [];
  const { documents, error } = readDocuments(source);
  const [document, second] = documents;
  if (error) return [explainError(source, error, pane)];
  if (!document) return [];
  if (second) return [blocking(SEVERAL, { pane, line: second.line })];
  const wrong = mustBeObject ? checkObject(document.value, source, pane) : [];
  return wrong.length > 0
    ? wrong
    : [
        ...templateInStrings(source, pane),
        ...refusedByKubectl(source, document, pane),
        ...repeatedKeysIn(document, pane),
      ];
}

function explainError(text: string, { code, message, start, line, column }: TextError, pane: Pane): Mistake {
  // An editor shows only the title on the line, so there the parser's own words are the title.
  const words =
    code === 'syntax'
      ? { title: message.replace(/\.$/, ''), detail: 'The text cannot be read until that is mended.' }
      : { title: ERROR_TITLES[code], detail: message };
  const asParsed = blocking({ code, ...words }, { pane, line, column });
  if (code !== 'syntax' && code !== 'tab') return asParsed;
  // A quoted `{{` is ordinary text. The parser stops at an unquoted one, or soon after.
  const action = text.slice(0, endOfLine(text, start)).search(/^[^\n"'#]*\{\{/m);
  const isNear =
    action !== -1 &&
    (text.slice(startOfLine(text, start), endOfLine(text, start)).includes('{{') || /^ *\{\{/m.test(text));
  if (isNear) return blocking(TEMPLATE, { pane, line: lineCounter(text)(action) });
  return lookalikeIn(text, pane) ?? asParsed;
}

function lookalikeIn(text: string, pane: Pane): Mistake | undefined {
  const found = findLookalike(text);
  return found && blocking(found.wording, { pane, line: lineCounter(text)(found.offset) });
}

function checkObject(value: Value, source: Value, pane: Pane): Mistake[] {
  if (itemsOf(value)) return [mistakeAt({ pane, source }, ['items'], SEVERAL)];
  const keys = isMap(value) ? Object.keys(value) : [];
  for (const meant of ROOT_KEYS.filter((key) => !keys.includes(key))) {
    // With its colon, even `kind` is long enough for two letters to be swapped.
    const typed = closestName(
      `${meant}:`,
      keys.map((key) => `${key}:`),
    )?.slice(0, -1);
    const wording: MistakeWording = {
      code: 'misspelled-key',
      title: `The key \`${typed}\` is misspelled`,
      detail: `Write \`${meant}\`.`,
    };
    if (typed && !typed.includes('\u00a0')) return [mistakeAt({ pane, source }, [typed], wording)];
  }
  if (identify(value)?.group === 'kustomize.config.k8s.io')
    return [mistakeAt({ pane, source }, ['kind'], KUSTOMIZATION)];
  // Lines indented with no-break spaces parse, as keys of the root.
  if (identify(value) && !keys.some((key) => key.startsWith('\u00a0'))) return [];
  const missing = isMap(value)
    ? ['apiVersion', 'kind'].filter((key) => typeof value[key] !== 'string' || !value[key])
    : [];
  const detail = `${missing.length > 0 ? `It has no \`${missing.join('` and no `')}\`. ` : ''}Give the whole object, from its first line.`;
  const wording: MistakeWording = { code: 'not-an-object', title: 'This is not a Kubernetes object', detail };
  return [(typeof source === 'string' && lookalikeIn(source, pane)) || mistakeAt({ pane, source }, [], wording)];
}

/** Other `{{ }}` in a string is usually meant for a program in the cluster, such as Prometheus. */
function templateInStrings(text: string, pane: Pane): Mistake[] {
  const offset = text.search(/\{\{-? *\$?\.(?:Values|Release|Chart)\./);
  if (offset === -1 || pane === 'live' || /(?:^|\s)#/.test(text.slice(startOfLine(text, offset), offset))) return [];
  const title = 'This may be a template that has not been rendered';
  return [{ ...TEMPLATE, title, severity: 'warning', blocks: false, at: { pane, line: lineCounter(text)(offset) } }];
}

/** What YAML allows and go-yaml's scanner does not, with the style of the value in which that is so. */
const NOT_FOR_KUBECTL: readonly { pattern: RegExp; within: Position['style']; code: MistakeCode; what: string }[] = [
  { pattern: /^ *\t(?=[ \t]*(?:#|\r?$))|^[ -]*-\t/gm, within: 'block', code: 'tab', what: 'tab' },
  { pattern: /(?<!\\)\\(?:\/|u[dD][89abAB])/g, within: 'quoted', code: 'syntax', what: 'escape' },
];
const MAX_SUSPECTS = 100;

function refusedByKubectl(text: string, document: ParsedDocument, pane: Pane): Mistake[] {
  if (pane === 'live' || document.isJson) return [];
  return NOT_FOR_KUBECTL.flatMap(({ pattern, within, code, what }): Mistake[] => {
    const offsets = Array.from(text.matchAll(pattern), ({ 0: found, index }) => index + found.length - 1);
    const offset = offsets.slice(0, MAX_SUSPECTS).find((at) => {
      const { style, valueStart } = valueAround(document.positions, at);
      return style === within && text[valueStart] !== "'";
    });
    if (offset === undefined) return [];
    const title = `kubectl and Helm may refuse the ${what} on this line`;
    const detail = `YAML allows it, but their parser is stricter. ${code === 'tab' ? 'Use spaces' : 'Write the character itself'}.`;
    return [{ code, severity: 'warning', title, detail, blocks: false, at: { pane, line: lineCounter(text)(offset) } }];
  });
}

function valueAround(position: Position, offset: number): Position {
  const children = position.items ?? [...(position.entries?.values() ?? [])];
  const child = children.find(({ valueStart, end }) => valueStart <= offset && offset < end);
  return child ? valueAround(child, offset) : position;
}

function repeatedKeysIn({ repeatedKeys }: ParsedDocument, pane: Pane): Mistake[] {
  const atRoot = repeatedKeys.filter(({ location }) => location.length === 1);
  if (atRoot[0] && ROOT_KEYS.every((key) => atRoot.some(({ location }) => location[0] === key)))
    return [blocking(MISSING_SEPARATOR, { pane, line: atRoot[0].line })];
  return repeatedKeys.slice(0, MAX_REPEATED_KEYS).map(({ location, overridden, line }) => ({
    code: 'repeated-key',
    severity: 'warning',
    title: `The key \`${location.at(-1)}\` is repeated`,
    detail: `kubectl silently keeps the last one, so the one ${countLines(line - overridden.line)} has no effect. Delete one of them.`,
    blocks: false,
    at: { pane, line },
  }));
}

function countLines(distance: number): string {
  return distance === 0 ? 'before it' : `${distance} ${distance === 1 ? 'line' : 'lines'} above`;
}
