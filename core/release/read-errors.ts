import { ARGOCD_ERRORS } from '../clients/argocd/errors.ts';
import { FLUX_ERRORS } from '../clients/flux/errors.ts';
import { HELM_ERRORS } from '../clients/helm/errors.ts';
import { KUBECTL_ERRORS } from '../clients/kubectl/errors.ts';
import type { PartOf, ToolName } from '../clients/ops.ts';
import { PULUMI_ERRORS } from '../clients/pulumi/errors.ts';
import { TERRAFORM_ERRORS } from '../clients/terraform/errors.ts';
import { groupOf, type Identity } from '../cluster/identity.ts';
import { endOfLine, startOfLine } from '../text/position.ts';
import { type Captures, readMessage, SERVER_MESSAGE, type ServerMessage } from './server-messages.ts';
import { withoutDecoration } from './terminal-text.ts';

/** What a pasted error says about one object. */
export interface Failure extends Pick<ServerMessage, 'code' | 'conflicts' | 'fields' | 'message'> {
  /** The program that printed it, for people. */
  source?: string;
  /** The client whose requests that program sends, and the manager that it sent them as. */
  tool?: ToolName;
  manager?: string;
  /** Only a server-side apply fails so. */
  serverSide: boolean;
  /** The tool sent this object as one bare apply, unlike the rest. */
  bare: boolean;
  partOf?: PartOf;
  /** The command that prints the manifests which that program sends. */
  render?: string;
  /** As far as the error names it. */
  object: Partial<Identity> & { apiVersion?: string };
  /** This failure alone, unwrapped, with no other line of the log. Reading it again gives the same data. */
  text: string;
}

/** How one program prints a failure. */
interface ErrorForm {
  source: string;
  tool?: ToolName;
  manager?: string;
  render?: string;
  /** Words that only this program prints. */
  sign: RegExp;
  /** It breaks lines at any space, to fit the terminal. */
  wrapsWords?: boolean;
  /** What it says before the server's message. Their groups are `Captures`. */
  wrappers: readonly RegExp[];
}

/** A program comes before those whose words it passes on. */
const FORMS: readonly ErrorForm[] = [
  {
    source: 'an Amazon EKS add-on',
    manager: 'eks',
    sign: /EKS [Aa]dd-?[Oo]n|ConfigurationConflict|resolve conflicts mode/,
    wrappers: [],
  },
  ...HELM_ERRORS,
  ...ARGOCD_ERRORS,
  ...PULUMI_ERRORS,
  ...TERRAFORM_ERRORS,
  ...FLUX_ERRORS,
  ...KUBECTL_ERRORS,
];

const ERROR_LINE =
  /^[ \t*]{0,40}(?:[Ee]rror(?: from server(?: \(\w+\))?)?:|FATA\[|E\d{4} \d|rpc error:|✗|.{0,200}level=(?:error|fatal)\b).*/m;
/** How far before the server's message a tool may name the object. */
const CONTEXT = 1500;
const PIECES = /\n| && /;
/** Each message costs a search of the text after it. A log with more of them only repeats itself. */
const MAX_MESSAGES = 2000;

/** Every failure in a text, once, however it was wrapped, boxed, escaped, coloured or repeated. None if it is no error. */
export function readErrors(pasted: string): Failure[] {
  const { text, form, sign } = unwrap(pasted);
  const failures = new Map<string, Failure>();
  function add(context: string, message: ServerMessage): void {
    const failure = failureOf(form, sign, oneLine(context), message);
    const { kind, namespace, name } = failure.object;
    const key = JSON.stringify([kind, namespace, name, failure.message]);
    if (!failures.has(key)) failures.set(key, failure);
  }

  const gaps: string[] = [];
  let done = 0;
  let allowance = MAX_MESSAGES;
  for (const { index } of text.matchAll(SERVER_MESSAGE)) {
    if (index < done) continue;
    if (--allowance < 0) break;
    const { messages, end } = readMessage(text, index);
    if (messages.length === 0) continue;
    for (const message of messages) add(text.slice(Math.max(done, index - CONTEXT), index), message);
    // The last line before it, or the last part of Helm's line, is the message's own context.
    gaps.push(...text.slice(done, index).split(PIECES).slice(0, -1).slice(-MAX_MESSAGES));
    done = end;
  }

  // A line that matches no known message is a failure too, if it names another object or nothing else was found.
  const named = new Set([...failures.values()].map(({ object }) => object.name));
  for (const line of [...gaps, ...text.slice(done).split(PIECES)]) {
    const { captures, end } = readWrappers(form, line.slice(0, CONTEXT));
    const rest = line.slice(end).trim();
    if (captures.name && !named.has(captures.name) && rest) add(line.slice(0, end), unknownMessage(rest));
  }
  const first = failures.size === 0 ? (ERROR_LINE.exec(text)?.index ?? (form && text.search(form.sign))) : undefined;
  if (first !== undefined && first !== -1)
    add('', unknownMessage(text.slice(startOfLine(text, first), endOfLine(text, first))));
  return [...failures.values()];
}

export function printFailures(failures: readonly Failure[]): string {
  return failures.map(({ text }) => `${text}\n`).join('\n');
}

function unknownMessage(words: string): ServerMessage {
  return { code: 'other', conflicts: [], fields: [], message: oneLine(words).slice(0, CONTEXT), captures: {} };
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

function unwrap(pasted: string): { text: string; form?: ErrorForm; sign?: string } {
  const plain = withoutDecoration(pasted).replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ').replace(/[“”]/g, '"');
  const unboxed = plain.replace(/^[ \t]*[│╷╵|] ?/gm, '');
  const words = unquote(unboxed).replace(/[^\S\n]+/g, ' ');
  const form = FORMS.find(({ sign }) => sign.test(words) || sign.test(words.replaceAll('\n', ' ')));
  const sign = form && (form.sign.exec(words) ?? form.sign.exec(words.replaceAll('\n', ' ')))?.[0];
  const isWrapped = form?.wrapsWords || /^[ \t]*│/m.test(plain);
  return {
    text: unquote(isWrapped ? unboxed.replace(/(?<=\S) *\n(?! *(?:\n|Error: |with \S+,|$)) */g, ' ') : unboxed),
    form,
    sign,
  };
}

/** Logs and Terraform quote the error, perhaps more than once. Each quoted error gets lines of its own. */
function unquote(text: string, depth = 0): string {
  if (depth === 3 || !text.includes('"')) return text;
  const lines = text.split('\n').map((line) => {
    if (line.search(SERVER_MESSAGE) === -1 && !line.includes('\\"')) return line;
    // The pieces at odd places stand between quotes. A copy that starts inside the quotes has escapes at even places.
    const pieces = line.split(/(?<=(?<!\\)(?:\\\\){0,8})"/);
    return pieces.reduce((unquoted, piece, index) => {
      const inner = piece.includes('\\') ? unquote(withoutEscapes(piece), depth + 1) : piece;
      const isError = inner.search(SERVER_MESSAGE) !== -1 && (index % 2 === 1 || piece.includes('\\"'));
      return isError
        ? `${unquoted.replace(/"$/, '')}\n${inner}\n`
        : unquoted + piece + (index < pieces.length - 1 ? '"' : '');
    }, '');
  });
  return lines.join('\n');
}

function withoutEscapes(quoted: string): string {
  return quoted.replace(/\\(?:u([\da-f]{4})|(["\\nt]))/g, (_escape, hex, char) =>
    hex ? String.fromCharCode(Number.parseInt(hex, 16)) : char === 'n' ? '\n' : char === 't' ? '\t' : char,
  );
}

/** What the last match of each wrapper says, its words, and where the last of them ends. */
function readWrappers(form: ErrorForm | undefined, text: string): { captures: Captures; words: string[]; end: number } {
  const matches = (form?.wrappers ?? []).flatMap((wrapper) => [...text.matchAll(wrapper)].slice(-1));
  const captured = matches.flatMap(({ groups = {} }) => Object.entries(groups).filter(([, value]) => value));
  return {
    captures: Object.fromEntries(captured),
    words: matches.sort((left, right) => left.index - right.index).map(([words]) => words.trim()),
    end: Math.max(0, ...matches.map(({ 0: words, index }) => index + words.length)),
  };
}

function failureOf(
  form: ErrorForm | undefined,
  sign: string | undefined,
  context: string,
  { captures: inMessage, ...message }: ServerMessage,
): Failure {
  const { captures, words } = readWrappers(form, `${context} ${message.message}`);
  const {
    manager = form?.manager,
    release,
    releaseNamespace,
    serverSide,
    bare,
    ...object
  } = { ...inMessage, ...captures };
  // The core group is printed as `/v1`.
  const apiVersion = object.apiVersion?.replace(/^\//, '');
  const said = [...words.filter((wrapper) => !message.message.includes(wrapper)), message.message].join(' ');
  return {
    ...message,
    source: form?.source,
    tool: form?.tool,
    render: form?.render,
    manager,
    serverSide: serverSide !== undefined || message.code === 'conflict',
    bare: bare !== undefined,
    partOf: release ? { name: release, namespace: releaseNamespace } : undefined,
    object: { ...object, ...(apiVersion && { apiVersion, group: groupOf(apiVersion) }) },
    text: form?.sign.test(said) || !sign ? said : `${sign} ${said}`,
  };
}
