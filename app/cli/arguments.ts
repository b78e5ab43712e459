import { parseArgs } from 'node:util';
import type { Side } from '../../core/release/release.ts';

/** The page is here unless the port is taken, so a link with no `--base` opens for anyone who runs the command. */
export const USUAL_PORT = 7345;

export const HELP = `See who owns each field of a Kubernetes object, and what a server-side apply will do to it.

Usage:
  ssa-explorer [FILE...]       open the page on these files
  ssa-explorer run FILE...     print the verdict, conflicts, findings and remedies
  ssa-explorer link FILE...    print a link for each object, with secrets masked

Files are told apart by content: live objects, manifests, CRDs, scenarios and "Apply failed" errors.
A directory stands for its .yaml, .yml and .json files, and - for standard input.

CommandLine:
      --live FILE            read FILE as live objects
  -f, --filename FILE        read FILE as manifests
      --field-manager NAME   who applies (default: the applier that best matches, else kubectl)
      --force-conflicts      take the fields that conflict
      --from-cluster         get the live objects and their CRDs with your kubectl, read-only
      --context NAME         the kubeconfig context for --from-cluster
  -n, --namespace NAME       the namespace of manifests that name none
      --commands             run: also print each remedy's kubectl command
      --json                 run: print the library's result, unmasked, one line an object
      --base URL             link: where the site is (default: http://127.0.0.1:${USUAL_PORT}/)
      --port NUMBER          page: the port (default: ${USUAL_PORT}, or a free one)
      --no-open              page: print the address, and start no browser
  -h, --help                 print this help
      --version              print the version

Exit status of run: 0 if everything applies, 1 on a conflict or a rejection, 2 on unusable input.

Examples:
  kubectl get deploy web -o yaml --show-managed-fields | ssa-explorer - next.yaml
  ssa-explorer --from-cluster next.yaml
  helm template web ./chart | ssa-explorer run --from-cluster --field-manager helm -
  ssa-explorer link --base https://example.com/ssa/ live.yaml next.yaml`;

export interface CommandLine {
  command: 'run' | 'link' | 'page';
  files: { path: string; role?: Side }[];
  manager?: string;
  force?: boolean;
  fromCluster?: boolean;
  context?: string;
  namespace?: string;
  json?: boolean;
  commands?: boolean;
  base?: string;
  port?: number;
  open: boolean;
  help?: boolean;
  version?: boolean;
}

const FLAGS = {
  live: { type: 'string', multiple: true },
  filename: { type: 'string', multiple: true, short: 'f' },
  'field-manager': { type: 'string' },
  'force-conflicts': { type: 'boolean' },
  'from-cluster': { type: 'boolean' },
  context: { type: 'string' },
  namespace: { type: 'string', short: 'n' },
  json: { type: 'boolean' },
  commands: { type: 'boolean' },
  base: { type: 'string' },
  port: { type: 'string' },
  'no-open': { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean' },
} as const;

const ONLY_FOR = { json: 'run', commands: 'run', base: 'link', port: 'page', 'no-open': 'page' } as const;

/** Throws an error for the user to read. */
export function parseArguments(args: string[]): CommandLine {
  const { values, positionals } = parseFlags(args);
  const [first] = positionals;
  const command = first === 'run' || first === 'link' ? first : 'page';
  const files = [
    ...(values.live ?? []).map((path) => ({ path, role: 'live' as const })),
    ...positionals.slice(command === 'page' ? 0 : 1).map((path) => ({ path })),
    ...(values.filename ?? []).map((path) => ({ path, role: 'manifest' as const })),
  ];
  const { context, namespace, json, commands, base, help, version, 'from-cluster': fromCluster } = values;
  const port = values.port === undefined ? undefined : Number(values.port);
  const options = {
    command,
    files,
    fromCluster,
    context,
    namespace,
    json,
    commands,
    base,
    port,
    help,
    version,
  } as const;
  if (!help && !version) {
    for (const [flag, owner] of Object.entries(ONLY_FOR))
      if (flag in values && owner !== command)
        throw misuse(`--${flag} is only for ${owner === 'page' ? 'opening the page' : `"${owner}"`}`);
    if (files.length === 0 && (command !== 'page' || fromCluster)) throw misuse('Name a file, or - for standard input');
    if (files.filter(({ path }) => path === '-').length > 1) throw misuse('Standard input can be read only once');
    if (context !== undefined && !fromCluster) throw misuse('--context needs --from-cluster');
    if (base !== undefined && !URL.canParse(base))
      throw misuse('--base needs a whole URL, such as https://example.com/');
    if (port !== undefined && !(Number.isInteger(port) && port >= 0 && port < 2 ** 16))
      throw misuse('--port needs a number up to 65535');
  }
  return { ...options, manager: values['field-manager'], force: values['force-conflicts'], open: !values['no-open'] };
}

function parseFlags(args: string[]): ReturnType<typeof parseArgs<{ options: typeof FLAGS; allowPositionals: true }>> {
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
