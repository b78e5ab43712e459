import { parseArgs } from 'node:util';
import { OPS, type WriteOp } from '../../core/clients/ops.ts';
import { readVersion, VERSIONS } from '../../core/cluster/versions.ts';
import { FINDING_CODES, type FindingCode } from '../../core/explain/report.ts';
import type { Choices, InputFile } from '../../core/release/release.ts';
import type { MaskerOptions } from '../../core/share/masker.ts';

/** The page is here unless the port is taken, so a link with no `--base` opens for anyone who runs the command. */
export const USUAL_PORT = 7345;

/** The ops whose body is a manifest. */
const SENDERS = (Object.keys(OPS) as WriteOp[]).filter((op) => OPS[op].body === 'manifest');

export const HELP = `See who owns each field of a Kubernetes object, and what your tool's next deploy will do to it.

Usage:
  ssa-explorer [FILE...]          open the page on these files
  ssa-explorer run FILE...        say what is refused, deleted or changed, and how to fix it
  ssa-explorer owners [FILE...]   say who owns what, in one object, a dump, a namespace or a cluster
  ssa-explorer link FILE...       print a link for each object

Files are told apart by content: live objects, manifests, CRDs, scenarios and your tool's error message.
A directory stands for its .yaml, .yml and .json files, and - for standard input.

Input:
      --live FILE                read FILE as live objects
  -f, --filename FILE            read FILE as manifests
      --previous FILE            the manifests now deployed, as helm get manifest prints them
      --from-cluster             get the live objects and all else that is needed with your kubectl, read-only
      --context NAME             the kubeconfig context for --from-cluster
  -n, --namespace NAME           the namespace of manifests that name none; owners: the one to survey

How it is sent (default: as the input shows):
      --send-as OP               ${SENDERS.join(', ').replace(/(.{50,}?,) /g, `$1\n${' '.repeat(33)}`)}
      --field-manager NAME       who writes
      --force-conflicts          take the fields that conflict
      --subresource NAME         send to status or scale
      --kubernetes-version 1.NN  the server's version, from ${VERSIONS[0]} to ${VERSIONS.at(-1)}

Output:
  -o, --output FORMAT            run, owners: text, json, markdown or svg
      --json                     the same as -o json
      --diff                     run: also print the lines that matter, with their owners
      --commands                 run: also print the fixes as commands, and for one object every fix
      --fail-on warning          run: exit 1 for what applies but does harm
      --ignore CODE[:OBJECT]     run: leave out a finding, everywhere or for KIND/[NAMESPACE/]NAME
      --clean-up MANAGER         owners: print patches that take MANAGER out of the record
      --show-secrets             mask nothing, and withhold no command
      --base URL                 link: where the site is (default: http://127.0.0.1:${USUAL_PORT}/)
      --port NUMBER              page: the port (default: ${USUAL_PORT}, or a free one)
      --no-open                  page: print the address, and start no browser
  -h, --help                     print this help
      --version                  print the version

Exit status of run: 0 if all goes through, 1 if something is refused or not as expected, 2 if the input gives no answer.

Examples:
  kubectl get deploy web -o yaml --show-managed-fields | ssa-explorer - next.yaml
  helm template web ./chart --dry-run=server --is-upgrade | ssa-explorer run --from-cluster -
  ssa-explorer run --from-cluster --send-as flux-reconcile --diff manifests/
  ssa-explorer owners --from-cluster --namespace shop

Without --dry-run=server and --is-upgrade, helm template renders a chart as for a first install on an empty cluster.`;

const FORMATS = ['text', 'json', 'markdown', 'svg'] as const;

export interface CommandLine {
  command: 'run' | 'owners' | 'link' | 'page' | 'help' | 'version';
  files: { path: string; role?: InputFile['role'] }[];
  choices: Choices;
  fromCluster: boolean;
  context?: string;
  format: (typeof FORMATS)[number];
  diff: boolean;
  commands: boolean;
  failOnWarning: boolean;
  ignored: readonly IgnoredFinding[];
  cleanUp?: string;
  masking: MaskerOptions;
  base: string;
  port?: number;
  open: boolean;
}

/** What is absent matches every object. */
interface IgnoredFinding {
  code: FindingCode;
  kind?: string;
  namespace?: string;
  name?: string;
}

const FLAGS = {
  live: { type: 'string', multiple: true },
  filename: { type: 'string', multiple: true, short: 'f' },
  previous: { type: 'string', multiple: true },
  'from-cluster': { type: 'boolean' },
  context: { type: 'string' },
  namespace: { type: 'string', short: 'n' },
  'send-as': { type: 'string' },
  'field-manager': { type: 'string' },
  'force-conflicts': { type: 'boolean' },
  subresource: { type: 'string' },
  'kubernetes-version': { type: 'string' },
  output: { type: 'string', short: 'o' },
  json: { type: 'boolean' },
  diff: { type: 'boolean' },
  commands: { type: 'boolean' },
  'fail-on': { type: 'string' },
  ignore: { type: 'string', multiple: true },
  'clean-up': { type: 'string' },
  'show-secrets': { type: 'boolean' },
  base: { type: 'string' },
  port: { type: 'string' },
  'no-open': { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean' },
} as const;

type Flag = keyof typeof FLAGS;
type ParsedFlags = ReturnType<typeof parseArgs<{ options: typeof FLAGS; allowPositionals: true }>>;

const SENDING: Flag[] = ['previous', 'send-as', 'field-manager', 'force-conflicts', 'subresource'];

/** The flags that not every command takes. */
const OWN_FLAGS: Record<'run' | 'owners' | 'link' | 'page', readonly Flag[]> = {
  run: [...SENDING, 'output', 'json', 'diff', 'commands', 'fail-on', 'ignore'],
  owners: ['output', 'json', 'clean-up'],
  link: [...SENDING, 'base'],
  page: [...SENDING, 'port', 'no-open'],
};

/** Throws an error for the user to read. */
export function parseArguments(args: string[]): CommandLine {
  const { values, positionals } = parseFlags(args);
  const [first] = positionals;
  const command = first === 'run' || first === 'owners' || first === 'link' ? first : 'page';
  const withRole = (paths: string[] = [], role?: InputFile['role']): CommandLine['files'] =>
    paths.map((path) => ({ path, role }));
  const commandLine: CommandLine = {
    command: values.help ? 'help' : values.version ? 'version' : command,
    files: [
      ...withRole(values.live, 'live'),
      ...withRole(positionals.slice(command === 'page' ? 0 : 1)),
      ...withRole(values.filename, 'manifest'),
      ...withRole(values.previous, 'previous'),
    ],
    choices: {
      op: oneOf('send-as', values['send-as'], SENDERS),
      manager: values['field-manager'],
      force: values['force-conflicts'],
      subresource: oneOf('subresource', values.subresource, ['status', 'scale'] as const),
      version: oneOf(
        'kubernetes-version',
        values['kubernetes-version']?.replace(/.+/, (text) => readVersion(text) ?? text),
        VERSIONS,
      ),
      namespace: values.namespace,
    },
    fromCluster: values['from-cluster'] === true,
    context: values.context,
    format: oneOf('output', values.output, FORMATS) ?? (values.json ? 'json' : 'text'),
    diff: values.diff === true,
    commands: values.commands === true,
    failOnWarning: oneOf('fail-on', values['fail-on'], ['warning', 'error']) === 'warning',
    ignored: (values.ignore ?? []).flatMap((list) => list.split(',')).map(readIgnored),
    cleanUp: values['clean-up'],
    masking: { revealed: values['show-secrets'] ? 'all' : undefined },
    base: values.base ?? `http://127.0.0.1:${USUAL_PORT}/`,
    port: values.port === undefined ? undefined : Number(values.port),
    open: !values['no-open'],
  };
  if (commandLine.command === command) checkCombination(command, commandLine, values);
  return commandLine;
}

function checkCombination(
  command: keyof typeof OWN_FLAGS,
  { files, choices, fromCluster, context, format, cleanUp, base, port }: CommandLine,
  values: ParsedFlags['values'],
): void {
  for (const flag of Object.values(OWN_FLAGS).flat())
    if (flag in values && !OWN_FLAGS[command].includes(flag))
      throw misuse(`--${flag} is not for ${command === 'page' ? 'opening the page' : `"${command}"`}`);
  const needsFiles = command === 'owners' ? !fromCluster : command !== 'page' || fromCluster;
  if (files.length === 0 && needsFiles) throw misuse('Name a file, or - for standard input');
  if (files.filter(({ path }) => path === '-').length > 1) throw misuse('Standard input can be read only once');
  if (context !== undefined && !fromCluster) throw misuse('--context needs --from-cluster');
  if (values.json && format !== 'json') throw misuse(`--json and -o ${format} contradict each other`);
  if (cleanUp !== undefined && format !== 'text' && format !== 'json') throw misuse('--clean-up prints text or JSON');
  if (choices.subresource && choices.op && !OPS[choices.op].subresources)
    throw misuse(`--send-as ${choices.op} cannot send to a subresource`);
  if (!URL.canParse(base)) throw misuse('--base needs a whole URL, such as https://example.com/');
  if (port !== undefined && !(Number.isInteger(port) && port >= 0 && port < 2 ** 16))
    throw misuse('--port needs a number up to 65535');
}

function oneOf<Word extends string>(flag: Flag, given: string | undefined, words: readonly Word[]): Word | undefined {
  const word = words.find((each) => each === given);
  if (given !== undefined && !word) throw misuse(`--${flag} takes one of ${words.join(', ')}`);
  return word;
}

/** A name may hold a colon, as those of roles do, and never a slash. */
function readIgnored(text: string): IgnoredFinding {
  const [, given, kind, namespace, name] = /^([^:]*)(?::([^/]+)\/(?:([^/]+)\/)?([^/]+))?$/.exec(text) ?? [];
  if (given === undefined) throw misuse('--ignore takes CODE, CODE:KIND/NAME or CODE:KIND/NAMESPACE/NAME');
  return { code: oneOf('ignore', given, FINDING_CODES) as FindingCode, kind, namespace, name };
}

function parseFlags(args: string[]): ParsedFlags {
  try {
    return parseArgs({ args, options: FLAGS, allowPositionals: true });
  } catch (error) {
    // Node's later sentences are about positional arguments that start with a dash.
    throw misuse((error as Error).message.replace(/\.\s[\s\S]*/, ''));
  }
}

function misuse(problem: string): Error {
  return new Error(`${problem}. See ssa-explorer --help.`);
}
