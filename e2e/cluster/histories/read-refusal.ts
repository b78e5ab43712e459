/** One complaint of a failed validation, in the parts of apimachinery's `field.Error`. */
export interface Complaint {
  text: string;
  /** The path and the type of error. */
  head: string;
  /** The value, if one is quoted, and the detail. */
  rest: string;
}

/** A failed validation: the kind and name of the object, and what is wrong with it. */
export interface Invalid {
  object: string;
  complaints: Complaint[];
}

const TYPES = 'Required value|Invalid value|Duplicate value|Forbidden|Unsupported value|Not found|Too long|Too many';
const PATH = String.raw`(?:[^\s,[]|\[[^\]\n]*\]|(?<=topologyKey), )*`;
const HEAD = `${PATH}: (?:${TYPES}|Internal error)`;
const BETWEEN_COMPLAINTS = new RegExp(String.raw`(?:(?<!topologyKey), |\n\* )(?=${HEAD})`);
const INVALID = /^(?:The )?(\w+)\S* (".*?") is invalid: (\n\* )?(.*)/s;

/** What kubectl prints around the server's message, and its own. */
const KUBECTL_WORDS = [
  /^(error|Error from server( \(\w+\))?): /,
  /^error when (creating|applying patch:.*?\nfor: "STDIN": error when patching) "STDIN": /s,
  /\nPlease review the fields above--.*/s,
  /\n$/,
];

export function withoutKubectlWords(output: string): string {
  const message = KUBECTL_WORDS.reduce((text, words) => text.replace(words, ''), output);
  // kubectl prints the three objects from which it could not make a patch.
  return message
    .replace(/^creating patch with:.*\nfor::? /s, 'error when creating patch: ')
    .replace(/^The request is invalid: /, ' "" is invalid: ');
}

/** Any other refusal gives nothing. */
export function readInvalid(message: string): Invalid | undefined {
  const [, kind, name, bulleted, list] = INVALID.exec(message) ?? [];
  if (list === undefined) return undefined;
  const bracketed = !bulleted && !message.startsWith('The ') && list.startsWith('[') && list.endsWith(']');
  const complaints = (bracketed ? list.slice(1, -1) : list).split(BETWEEN_COMPLAINTS).map((text) => {
    const head = new RegExp(`^${HEAD}`).exec(text)?.[0] ?? '';
    return { text, head, rest: text.slice(head.length) };
  });
  return { object: `${kind} ${name}`, complaints };
}

/** Splits what follows a complaint's head at the first colon that is in no quotes or brackets. */
function valueAndDetail(rest: string): [value: string, detail: string] {
  let depth = 0;
  for (const { 0: token, index } of rest.matchAll(/"(?:[^"\\]|\\.)*"|[[({]|[\])}]|(?<!^): /g)) {
    if (token === ': ' && depth === 0) return [rest.slice(2, index), rest.slice(index)];
    depth += '[({'.includes(token) ? 1 : '])}'.includes(token) ? -1 : 0;
  }
  return [rest.slice(2), ''];
}

/** A struct, a list, a map or no value, as JSON with Go's field names. Before 1.34, those and times in Go's own syntax. */
const GO_VALUE = /^([[{(]|\w+\.\w+[{(]|map\[|"?null"?$|<nil>$|\d{4}-\S+ \S+ \+0000 UTC$)/;
/** The server adds a diff of its Go structs to a few complaints. */
const GO_DIFF = /\n.*/s;

/** Whether the core's complaint is the server's, word for word, apart from a Go value or a diff that the server prints. */
export function sameComplaint(server: Complaint, core: Complaint): boolean {
  if (server.head !== core.head) return false;
  const words = server.rest.replace(GO_DIFF, '');
  if (server.rest === core.rest || words === core.rest) return true;
  const [value, detail] = valueAndDetail(words);
  return server.head.endsWith(' value') && GO_VALUE.test(value) && valueAndDetail(core.rest)[1] === detail;
}
