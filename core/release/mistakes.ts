import { isPatch, isWrite, OPS } from '../clients/ops.ts';
import { describeIdentity, type Identity, identify, itemsOf, kindKey, liveness } from '../cluster/identity.ts';
import { MANAGED_FIELDS, readEntries } from '../cluster/managed-fields.ts';
import { Refusal } from '../cluster/refusal.ts';
import type { Scenario, WriteStep } from '../scenario/scenario.ts';
import type { ParsedDocument } from '../text/parse-documents.ts';
import { endOfLine, lineCounter, nearestPosition, startOfLine } from '../text/position.ts';
import { printYamlLines } from '../text/print-yaml.ts';
import { readDocument, readDocuments, valueIfReadable } from '../text/read-value.ts';
import type { TextError, TextErrorCode } from '../text/text-error.ts';
import { getIn, type Location } from '../value/nested.ts';
import { isMap, type Value } from '../value/value.ts';

export type MistakeCode =
  | TextErrorCode
  | 'not-an-object'
  | 'describe-output'
  | 'table-output'
  | 'terminal-text'
  | 'no-break-space'
  | 'json-comment'
  | 'template'
  | 'repeated-key'
  | 'swapped'
  | 'different-objects'
  | 'no-managed-fields'
  | 'broken-managed-fields';

export interface Mistake {
  code: MistakeCode;
  severity: 'error' | 'warning';
  /** The cause, and then the way out. Code stands in backticks. */
  title: string;
  detail: string;
  /** Whether it leaves nothing to predict from. */
  blocks: boolean;
  /** Counted from 0, in the text as typed, or in a value as `printYaml` prints it. */
  at: { pane: 'live' | 'applied'; line: number; column?: number };
}

type Wording = Pick<Mistake, 'code' | 'title' | 'detail'>;

interface MistakePane {
  pane: Mistake['at']['pane'];
  /** A value, or text that can be read. */
  source: Value | undefined;
}

function mistakeAt({ pane, source = null }: MistakePane, location: Location, wording: Wording): Mistake {
  const root = (typeof source === 'string' ? readDocument(source) : printYamlLines(source))?.positions;
  return blocking(wording, { pane, line: root ? nearestPosition(root, location).line : 0 });
}

function blocking(wording: Wording, at: Mistake['at']): Mistake {
  return { ...wording, severity: 'error', blocks: true, at };
}

/** The usual mistakes in a step's input, each with its cause and the way out. Step 0 is the live object alone. */
export function findMistakes(scenario: Scenario, stepNumber: number): Mistake[] {
  const step = scenario.steps[stepNumber - 1];
  const write = isWrite(step) ? step : undefined;
  const isKubernetes = !scenario.schema;
  const isWhole = isKubernetes && !(write && isPatch(write.op));
  const inText = [
    ...findTextMistakes(scenario.live, 'live', isKubernetes),
    ...findTextMistakes(write?.body, 'applied', isWhole),
  ];
  const live = valueIfReadable(scenario.live);
  if (!isKubernetes || !identify(live) || inText.some(({ blocks, at }) => blocks && at.pane === 'live')) return inText;
  const pane: MistakePane = { pane: 'live', source: scenario.live };
  const mismatch = write && isWhole ? compareSides(live, write, pane) : undefined;
  return [mismatch ?? checkOwners(live, pane) ?? [], inText].flat();
}

function compareSides(live: Value | undefined, step: WriteStep, livePane: MistakePane): Mistake | undefined {
  const body = valueIfReadable(step.body);
  const [held, sent] = [identify(live), identify(body)];
  if (!held || !sent || step.subresource === 'scale') return undefined;
  if (OPS[step.op].body === 'manifest' && liveness(body) > liveness(live) && liveness(live) === 0) {
    return mistakeAt(livePane, ['metadata'], {
      code: 'swapped',
      title: 'The live object and the manifest look swapped',
      detail: 'The manifest has metadata that only a server writes, and the live object has none. Swap them.',
    });
  }
  const location = differenceOf(held, sent);
  if (!location) return undefined;
  return mistakeAt({ pane: 'applied', source: step.body }, location, {
    code: 'different-objects',
    title: 'These are two different objects',
    detail: `The live object is \`${describeIdentity(held)}\` and the manifest is for \`${describeIdentity(sent)}\`${
      held.group === sent.group ? '' : ', in another API group'
    }. Get the live object that the manifest names, or leave it out to see a create.`,
  });
}

function differenceOf(held: Identity, sent: Identity): string[] | undefined {
  if (kindKey(held) !== kindKey(sent)) return [held.kind === sent.kind ? 'apiVersion' : 'kind'];
  if (sent.name && held.name !== sent.name) return ['metadata', 'name'];
  return held.namespace && sent.namespace && held.namespace !== sent.namespace ? ['metadata', 'namespace'] : undefined;
}

// Reading the entries of a large object is too slow to repeat for each step and keystroke.
const soundOwners = new WeakSet<object>();

function checkOwners(live: Value | undefined, pane: MistakePane): Mistake | undefined {
  const managedFields = getIn(live, MANAGED_FIELDS) ?? undefined;
  if (managedFields === undefined) {
    return mistakeAt(pane, ['metadata'], {
      code: 'no-managed-fields',
      title: 'The live object has no `managedFields`',
      detail: `Without them nobody can tell who owns a field. kubectl hides them unless asked: get the object again with ${GET_COMMAND}. If it really has none, write \`managedFields: []\` under \`metadata\`.`,
    });
  }
  if (!isMap(live) || soundOwners.has(live)) return undefined;
  try {
    readEntries(managedFields);
    soundOwners.add(live);
    return undefined;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return mistakeAt(pane, error.causes[0]?.location ?? MANAGED_FIELDS, {
      code: 'broken-managed-fields',
      title: 'The live object’s `managedFields` are broken',
      detail: `The server would say: ${error.message}. They were probably cut or edited: get the object again with ${GET_COMMAND}.`,
    });
  }
}

type Pane = Mistake['at']['pane'];

const GET_COMMAND = '`kubectl get KIND NAME -o yaml --show-managed-fields`';
const MAX_REPEATED_KEYS = 20;

/** What else people paste. These are looked for only in text that is not an object. */
const LOOKALIKES: readonly (Wording & { pattern: RegExp })[] = [
  {
    pattern: /^Name: +\S.*\r?\n(?:Namespace|Labels|Description|Roles|Priority|IsDefaultClass|CreationTimestamp): /m,
    code: 'describe-output',
    title: 'This is the output of `kubectl describe`',
    detail: `It is a summary for people, not the object. Get the object with ${GET_COMMAND}.`,
  },
  {
    pattern: /^(?:NAMESPACE +)?NAME {2,}[A-Z]/m,
    code: 'table-output',
    title: 'This is the table that `kubectl get` prints',
    detail: `Get the whole object with ${GET_COMMAND}.`,
  },
  {
    pattern: /^(?:```|(?:\S*[$%>#❯] )?(?:kubectl|helm|kustomize|oc|k|cat) \w|Warning: |Pulled: )/m,
    code: 'terminal-text',
    title: 'This line is not part of the object',
    detail: 'A command, a message or a Markdown fence was copied with it. Delete the line.',
  },
  {
    pattern: /^[ -]*\u00a0|^[^\n"'#:]*:\u00a0/m,
    code: 'no-break-space',
    title: 'This line has a no-break space',
    detail:
      'Text copied from a web page or a chat often does, and to YAML it is no space. Replace each with a plain one.',
  },
  {
    pattern: /^[ \t]*\/[/*] /m,
    code: 'json-comment',
    title: 'JSON cannot have comments',
    detail: 'Delete the comment.',
  },
];

const TEMPLATE: Wording = {
  code: 'template',
  title: 'This is a template that has not been rendered',
  detail: 'Use the output of `helm template`, or of whichever tool fills in the `{{ }}`.',
};

const ERROR_TITLES: Record<TextErrorCode, string> = {
  syntax: 'The text cannot be read',
  tab: 'A tab is used for indentation',
  encoding: 'The text is in another encoding',
  'too-large': 'The input is too large',
  'too-deep': 'The input is nested too deeply',
  'several-documents': 'There are several objects where one is expected',
};

/** Mistakes that one pane shows by itself. A patch, or a value of a bare schema, need not be an object. */
export function findTextMistakes(source: Value | undefined, pane: Pane, mustBeObject: boolean): Mistake[] {
  if (typeof source !== 'string') return source && mustBeObject ? checkObject(source, source, pane) : [];
  const { documents, error } = readDocuments(source);
  const [document, second] = documents;
  if (error) return [explainError(source, error, pane)];
  if (!document) return [];
  if (second) return [blocking(several(), { pane, line: second.line })];
  const wrong = mustBeObject ? checkObject(document.value, source, pane) : [];
  return wrong.length > 0 ? wrong : [...templateInStrings(source, pane), ...repeatedKeysIn(document, pane)];
}

function several(): Wording {
  const detail = 'Keep one of them here, or open the text as a file to check them all.';
  return { code: 'several-documents', title: ERROR_TITLES['several-documents'], detail };
}

function explainError(text: string, { code, message, start, line, column }: TextError, pane: Pane): Mistake {
  const asParsed = blocking({ code, title: ERROR_TITLES[code], detail: message }, { pane, line, column });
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
  for (const { pattern, ...wording } of LOOKALIKES) {
    const offset = text.search(pattern);
    if (offset !== -1) return blocking(wording, { pane, line: lineCounter(text)(offset) });
  }
  return undefined;
}

function checkObject(value: Value, source: Value, pane: Pane): Mistake[] {
  if (itemsOf(value)) return [mistakeAt({ pane, source }, ['items'], several())];
  // Lines indented with no-break spaces parse, as keys of the root.
  if (identify(value) && !Object.keys(value ?? {}).some((key) => key.startsWith('\u00a0'))) return [];
  const missing = isMap(value)
    ? ['apiVersion', 'kind'].filter((key) => typeof value[key] !== 'string' || !value[key])
    : [];
  const detail = `${missing.length > 0 ? `It has no \`${missing.join('` and no `')}\`. ` : ''}Give the whole object, from its first line.`;
  const wording: Wording = { code: 'not-an-object', title: 'This is not a Kubernetes object', detail };
  return [(typeof source === 'string' && lookalikeIn(source, pane)) || mistakeAt({ pane, source }, [], wording)];
}

/** Other `{{ }}` in a string is usually meant for a program in the cluster, such as Prometheus. */
function templateInStrings(text: string, pane: Pane): Mistake[] {
  const offset = text.search(/\{\{-? *\$?\.(?:Values|Release|Chart)\./);
  if (offset === -1 || pane === 'live' || /(?:^|\s)#/.test(text.slice(startOfLine(text, offset), offset))) return [];
  const title = 'This may be a template that has not been rendered';
  return [{ ...TEMPLATE, title, severity: 'warning', blocks: false, at: { pane, line: lineCounter(text)(offset) } }];
}

function repeatedKeysIn({ repeatedKeys }: ParsedDocument, pane: Pane): Mistake[] {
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
