// The API server's words inside a pasted error. This is the one place where a cause has to be told from its message.

import { endOfLine, startOfLine } from '../text/position.ts';
import { groupBy, groupsOf } from '../value/group-by.ts';

/** A conflict that an error names. An EKS add-on does not say with whom, so its manager is ''. */
export interface PastedConflict {
  manager: string;
  subresource?: string;
  /** The server names it only for an owner by update. */
  apiVersion?: string;
  /** As the server prints it. */
  path: string;
}

export type FailureCode = 'conflict' | 'other' | (typeof CAUSES)[number][0];

/** What the patterns of an error can tell. `release` is Helm's. Of the last two, only that they match counts. */
export type Captures = Partial<
  Record<
    | 'apiVersion'
    | 'group'
    | 'kind'
    | 'namespace'
    | 'name'
    | 'manager'
    | 'release'
    | 'releaseNamespace'
    | 'serverSide'
    | 'bare',
    string
  >
>;

export interface ServerMessage {
  code: FailureCode;
  conflicts: PastedConflict[];
  /** The fields that a refusal names, as the server prints them, without a leading dot. */
  fields: string[];
  /** The server's words. */
  message: string;
  captures: Captures;
}

/** The first match counts. */
const CAUSES = [
  ['not-in-release', /invalid ownership metadata/],
  ['denied', /admission webhook .* denied|ValidatingAdmissionPolicy|violates PodSecurity|exceeded quota/],
  [
    'old-version',
    /invalid group\/version|failed to prune fields|to proper version|object at version|conversion webhook/,
  ],
  ['managed-fields', /managedFields must be nil/],
  ['live-duplicate', /(?:typedLive|live resource|(?:typed|convert) live object).*duplicate entries/],
  ['old-schema', /(?:typedLive|typedConfig|typed value from \w+ resource).*not declared in schema/],
  ['duplicate-key', /duplicate entries for key/],
  ['unknown-field', /field not declared in schema|unknown field/],
  ['missing-key', /omits (?:all )?key field/],
  ['wrong-type', /: expected \S+(?: \([^)]*\))?, got |cannot unmarshal|must be of type/],
  ['stored-version', /status\.storedVersions/],
  [
    'immutable',
    /is immutable|may not change once set|updates to statefulset spec|may not change fields|cannot change roleRef/,
  ],
  ['too-long', /: Too long/],
  ['duplicate-value', /: Duplicate value/],
  ['one-of', /may not be specified when|may not specify more than|may not have more than one/],
  ['required', /: Required value/],
  ['malformed', /regex used for validation|should match '/],
  ['invalid', /is invalid/],
  ['stale', /the object has been modified/],
  ['unknown-kind', /no matches for kind/],
  ['forbidden', /is forbidden/],
  ['not-found', /not found$/],
  ['exists', /already exists$/],
] as const;

const CONFLICTS = /Apply failed with (?<count>\d+) conflicts?:|conflicts? with "/;
const ADD_ON_CONFLICTS = /Conflicts found when trying to apply\./;
const INVALID = /\b(?<kind>[A-Z]\w{0,63})(?:\.(?<group>[\w.-]{1,253}))? "(?<name>[^"\s]{1,253})" is invalid/;
/** How a refusal starts. */
const REFUSALS = [
  INVALID,
  /\b(?<kind>[A-Z]\w{0,63}) "(?<name>[^"\s]{1,253})" in namespace "(?<namespace>[^"\s]{0,63})" exists and cannot be imported/,
  /failed to create typed (?:patch|live) object(?: \((?<namespace>[^\s/]{0,63})\/(?<name>[^\s;]{1,253}); (?<apiVersion>[^\s,]{1,300}), Kind=(?<kind>\w+)\))?/,
  /(?:typed(?:Live|Config)|typed value from \w+ resource): /,
  /(?<![^\s"])\.[a-z]\S{0,999}: (?:field not declared|duplicate entries|element \d+: associative list|expected \S+ ?(?:\(|got))/,
  /metadata\.managedFields must be nil/,
  /admission webhook "[^"\s]{1,253}" denied/,
  /Operation cannot be fulfilled on \S{1,300} "(?<name>[^"\s]{1,253})"/,
  /(?<![^\s"])[a-z][a-z\d.-]{1,300}s?(?<!namespaces) "(?<name>[^"\s]{1,253})" (?:is forbidden|already exists)/,
  /(?<=\(NotFound\): )[a-z][a-z\d.-]{1,300}(?<!namespaces) "(?<name>[^"\s]{1,253})" not found/,
  /failed to (?:prune fields|convert \w+ object)|request to convert CR|conversion webhook for/,
  /no matches for kind "(?<kind>\w+)" in version "(?<apiVersion>[^"\s]{1,300})"/,
  /\b(?<kind>[A-Z]\w{0,63}) in version "\w+" cannot be handled as/,
].map((start) => spaced(start, 'y'));

/** Any space of a message may have become a line break. */
function spaced({ source }: RegExp, flags: string): RegExp {
  return new RegExp(source.replaceAll(' ?', '\\s{0,40}').replaceAll(' ', '\\s{1,40}'), flags);
}

function anyOf(starts: readonly RegExp[]): RegExp {
  return spaced(new RegExp(starts.map(({ source }) => source.replace(/\(\?<\w+>/g, '(?:')).join('|')), 'g');
}

/** Where a message of the server's starts. */
export const SERVER_MESSAGE = anyOf([CONFLICTS, ADD_ON_CONFLICTS, ...REFUSALS]);
const CONFLICTS_HERE = spaced(CONFLICTS, 'y');
const NEXT_OBJECT = anyOf([/ && /, /Apply failed with/, INVALID]);

// Repeats are bounded, since one of many megabytes would overflow the stack.
const QUOTED = String.raw`"((?:[^"\\\n]|\\.){0,9999})"`;
const OWNER = String.raw`conflicts?\s+with\s+${QUOTED}(?:\s+with\s+subresource\s+${QUOTED})?(?:\s+using\s+([^\s:]+))?(?:\s+at\s+\S+Z)?:`;
// Outside brackets, a path ends at white space. What follows it may be the rest of a log line.
const PATH = String.raw`(?<=\s)(\.[\w$](?:[^\s["]|\[(?:[^[\]"\n]|"(?:[^"\\\n]|\\.){0,9999}"){0,999}\]){0,9999})(?<![.,:;'\x60)])`;
const OWNER_OR_PATH = new RegExp(
  String.raw`${OWNER}|${PATH}|Apply\s+failed\s+with|\n\s*\n(?!\s*(?:[-*.]|conflict))`,
  'g',
);
const ADD_ON_CONFLICT = new RegExp(String.raw`\s+([A-Z]\w+)(?:\.([\w.-]+))?\s+([\w.:-]+)\s+-\s+${PATH}`, 'y');
const FIELD =
  /(?<=[\s[,])\.?([a-z][\w.[\]/="-]{0,999}): (?:Invalid value|Required value|Forbidden|Duplicate value|Too long|Too many|Unsupported value|Not found|field not declared|duplicate entries|element \d+|expected )/g;
const LONGEST_MESSAGE = 20_000;

interface ReadMessage {
  /** One for each object. None where the words only look like a message. */
  messages: ServerMessage[];
  end: number;
}

/** Reads the message at a match of `SERVER_MESSAGE`. */
export function readMessage(text: string, start: number): ReadMessage {
  const matchAt = (pattern: RegExp): RegExpExecArray | null => execAt(pattern, text, start);
  const conflicts = matchAt(CONFLICTS_HERE);
  if (conflicts) {
    const { count } = conflicts.groups ?? {};
    return readConflicts(text, count ? start + conflicts[0].length : start, Number(count ?? Infinity));
  }
  const refusal = REFUSALS.map(matchAt).find(Boolean);
  return refusal ? readRefusal(text, refusal) : readAddOnConflicts(text, start);
}

function execAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  const match = pattern.exec(text);
  pattern.lastIndex = 0;
  return match;
}

function readConflicts(text: string, start: number, count: number): ReadMessage {
  const conflicts: PastedConflict[] = [];
  let owner: Omit<PastedConflict, 'path'> | undefined;
  let before = 0;
  let end = start;
  while (conflicts.length < count) {
    const match = execAt(OWNER_OR_PATH, text, end);
    const [words = '', manager, subresource, apiVersion, path] = match ?? [];
    // Each owner is followed by a path.
    if (manager !== undefined && (!owner || conflicts.length > before)) {
      before = conflicts.length;
      owner = {
        manager: manager.replace(/\\(["\\])/g, '$1'),
        ...(subresource && { subresource }),
        ...(apiVersion && { apiVersion }),
      };
    } else if (owner && path) conflicts.push({ ...owner, path });
    else break;
    end = (match?.index ?? 0) + words.length;
  }
  // A copy that is cut off after its first words is an error all the same.
  const isError = conflicts.length > 0 || count !== Infinity;
  return {
    messages: isError
      ? [{ code: 'conflict', conflicts, fields: [], message: printConflicts(conflicts), captures: {} }]
      : [],
    end,
  };
}

/** Printed afresh, so that no line of a log between the conflicts comes along. */
function printConflicts(conflicts: readonly PastedConflict[]): string {
  const ownerOf = ({ manager, subresource, apiVersion }: PastedConflict): string =>
    `${JSON.stringify(manager)}${subresource ? ` with subresource "${subresource}"` : ''}${apiVersion ? ` using ${apiVersion}` : ''}:`;
  const [only, second] = conflicts;
  if (only && !second) return `Apply failed with 1 conflict: conflict with ${ownerOf(only)} ${only.path}`;
  const lines = groupsOf(conflicts, ownerOf).flatMap((group) => [
    `conflicts with ${ownerOf(group[0])}`,
    ...group.map(({ path }) => `- ${path}`),
  ]);
  return `Apply failed with ${conflicts.length} conflicts: ${lines.join('\n')}`;
}

/** EKS lists `KIND NAME - PATH` for every object of the add-on. */
function readAddOnConflicts(text: string, start: number): ReadMessage {
  const heading = 'Conflicts found when trying to apply. Will not continue due to resolve conflicts mode. Conflicts:';
  const rows: RegExpExecArray[] = [];
  let end = start + (/^[\s\S]{0,200}?mode\.\s+Conflicts:/.exec(text.slice(start, start + 300))?.[0].length ?? 1);
  for (let row = execAt(ADD_ON_CONFLICT, text, end); row; row = execAt(ADD_ON_CONFLICT, text, end)) {
    rows.push(row);
    end += row[0].length;
  }
  const messages = groupsOf(rows, ([, kind, , name]) => `${kind} ${name}`).map((own): ServerMessage => {
    const [, kind, group = '', name] = own[0];
    const paths = [...new Set(own.map((row) => row[4] ?? ''))];
    return {
      code: 'conflict',
      conflicts: paths.map((path) => ({ manager: '', path })),
      fields: [],
      message: [heading, ...paths.map((path) => `${kind}${group && `.${group}`} ${name} - ${path}`)].join('\n'),
      captures: { kind, group, name },
    };
  });
  return { messages, end };
}

function readRefusal(text: string, { 0: opening, index: start, groups = {} }: RegExpExecArray): ReadMessage {
  const end = endOfRefusal(text.slice(0, start + LONGEST_MESSAGE), start, start + opening.length);
  const message = text
    .slice(start, end)
    .replace(/\s+/g, ' ')
    .replace(/(?:,error when \w+ "[^"]*":| \(retried \d+ times\)\.?|[ ,])*$/, '');
  const [code = 'other'] = CAUSES.find(([, words]) => words.test(message)) ?? [];
  const fields = [...new Set([...` ${message}`.matchAll(FIELD)].map(([, field = '']) => field))];
  const captures = Object.fromEntries(Object.entries(groups).filter(([, value]) => value));
  return { messages: [{ code, conflicts: [], fields, message, captures }], end };
}

/** A refusal goes on over its list of causes, and over the indented lines into which YAML or a tool has folded it. */
function endOfRefusal(text: string, start: number, from: number): number {
  const indentOf = (line: string): number => line.search(/\S/);
  const indent = indentOf(text.slice(startOfLine(text, start), from));
  let end = endOfLine(text, from);
  for (; end < text.length; end = endOfLine(text, end + 1)) {
    const line = text.slice(end + 1, endOfLine(text, end + 1));
    const isFolded = indentOf(line) >= Math.max(indent, 1) && !/^\s*(?:\w+: |with \S+,)/.test(line);
    if (!isFolded && !line.startsWith('* ')) break;
  }
  return execAt(NEXT_OBJECT, text.slice(0, end), from)?.index ?? end;
}

type Gist = Pick<ServerMessage, 'code' | 'conflicts' | 'fields'>;

/** The conflicts of the first that the second lacks. An add-on's conflict is with any manager. */
export function conflictsNotIn(left: readonly PastedConflict[], right: readonly PastedConflict[]): PastedConflict[] {
  const byPath = groupBy(right, ({ path }) => path);
  return left.filter(({ manager, subresource, path }) => {
    const isSame = (other: PastedConflict): boolean =>
      !manager || !other.manager || (other.manager === manager && other.subresource === subresource);
    return !byPath.get(path)?.some(isSame);
  });
}

/** Whether two messages tell of the same fault. The words around it differ among versions and tools. */
export function sameFailure(left: Gist, right: Gist): boolean {
  if (left.code === 'conflict' || right.code === 'conflict') {
    const differing = [
      ...conflictsNotIn(left.conflicts, right.conflicts),
      ...conflictsNotIn(right.conflicts, left.conflicts),
    ];
    return left.code === right.code && differing.length === 0;
  }
  if (left.fields.length === 0 || right.fields.length === 0) return left.code === right.code;
  return left.fields.some((field) => right.fields.includes(field));
}

/** Only an object that exists can fail in these ways. */
export function provesExistence({ code }: Gist): boolean {
  return ['conflict', 'immutable', 'not-in-release', 'stored-version', 'stale', 'exists', 'live-duplicate'].includes(
    code,
  );
}
