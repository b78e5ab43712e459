import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openSync } from 'node:fs';
import type { Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { groupOf, inGroup, itemsOf } from '../../core/cluster/identity.ts';
import { readVersion } from '../../core/cluster/versions.ts';
import { parseJson } from '../../core/value/json.ts';
import { stringIn } from '../../core/value/nested.ts';
import type { Value } from '../../core/value/value.ts';
import type { CommandLine } from './arguments.ts';
import { endProgress, maskMessage, printError } from './terminal.ts';

/** kubectl may print some objects, and fail on others. */
export interface KubectlAnswer {
  output: string;
  /** Its message, masked. Absent if it succeeded. */
  failure?: string;
}

/** A kind that the cluster serves, in the version that it prefers. */
export interface ServedKind {
  group: string;
  apiVersion: string;
  kind: string;
  plural: string;
  namespaced: boolean;
}

/** None of these can write. */
type ReadingCommand = 'get' | 'api-resources' | 'config view';

export const AS_JSON = ['--output=json', '--show-managed-fields', '--ignore-not-found'];
const MOST_AT_ONCE = 4;

/** The user's own kubectl, with their kubeconfig. It is given names only, and never a value. */
export class Kubectl {
  readonly #flags: readonly string[];
  readonly #input: 'inherit' | 'ignore' | number;

  constructor({ context, files }: CommandLine) {
    this.#flags = context === undefined ? [] : [`--context=${context}`];
    this.#input = files.some(({ path }) => path === '-') ? openTerminal() : 'inherit';
  }

  /** Its prompts, warnings and errors reach the user as they come. With `quiet`, they are only given back. */
  async run(command: ReadingCommand, args: readonly string[], { quiet = false } = {}): Promise<KubectlAnswer> {
    const child = spawn('kubectl', [...command.split(' '), ...this.#flags, ...args], {
      stdio: [this.#input, 'pipe', 'pipe'],
    });
    const [stdout, stderr] = [child.stdout as Socket, child.stderr as Socket];
    let said = '';
    stderr.setEncoding('utf8').on('data', (chunk: string) => {
      said += chunk;
      if (!quiet) passOn(said, said.length - chunk.length);
    });
    const saidAll = once(stderr, 'close');
    const [output, [status]] = await Promise.all([
      text(stdout),
      once(child, 'exit').catch((error: NodeJS.ErrnoException) => {
        throw error.code === 'ENOENT' ? new Error('--from-cluster needs kubectl, which is not on the PATH.') : error;
      }),
    ]);
    // A browser that a login has started may keep the pipe open long after kubectl is gone.
    await Promise.race([saidAll, setTimeout(500, undefined, { ref: false })]);
    stderr.unref();
    return status === 0 ? { output } : { output, failure: maskMessage(said).trim() || `kubectl ${command} failed` };
  }

  /** Ask this first and alone, so that kubectl asks for a login only once. Throws if there is no answer. */
  async serverVersion(): Promise<string | undefined> {
    endProgress();
    const { output, failure } = await this.run('get', ['--raw=/version']);
    if (failure) throw new Error('kubectl could not reach the cluster.');
    return readVersion(stringIn(parseJson(output), 'gitVersion') ?? '');
  }

  /** Undefined where the server has nothing at that path, or will not show it. */
  async getPath(path: string): Promise<Value | undefined> {
    const { output, failure } = await this.run('get', [`--raw=${path}`], { quiet: true });
    return failure ? undefined : parseJson(output);
  }

  async contextNamespace(): Promise<string | undefined> {
    const args = ['--minify', '--output=jsonpath={.contexts[0].context.namespace}'];
    return (await this.run('config view', args, { quiet: true })).output.trim() || undefined;
  }

  /** A broken aggregated API fails the command, which still lists all the others. */
  async servedKinds(...flags: string[]): Promise<ServedKind[]> {
    const { output, failure } = await this.run('api-resources', ['--no-headers', ...flags]);
    if (failure && output.trim() === '') throw new Error('kubectl could not list the kinds that the cluster serves.');
    return output
      .trim()
      .split('\n')
      .map((row) => {
        // NAME, perhaps SHORTNAMES, APIVERSION, NAMESPACED and KIND.
        const cells = row.trim().split(/\s+/);
        const [apiVersion = '', namespaced, kind = ''] = cells.slice(-3);
        return {
          group: groupOf(apiVersion),
          apiVersion,
          kind,
          plural: `${cells[0]}`,
          namespaced: namespaced === 'true',
        };
      });
  }

  /** Many users may not read CRDs. An answer then goes on from what the objects' own owners show. */
  async crdsOf(kinds: readonly ServedKind[]): Promise<readonly Value[]> {
    if (kinds.length === 0) return [];
    const names = kinds.map(({ plural, group }) => `customresourcedefinitions/${inGroup(plural, group)}`);
    const answer = await this.run('get', [...AS_JSON, ...names], { quiet: true });
    if (answer.failure) printError(`Going on without a CRD. ${answer.failure}`);
    return objectsIn(answer);
  }
}

/** How kubectl starts an error, a warning or a line of its log. These may quote the server's answer. */
const OWN_MESSAGE = /\b(?:error: |Error from server|Warning: |Unable to connect|[EWIF]\d{4} \d)/;

/** Prints what is new on kubectl's standard error. Before its first message stands a login's prompt, with its code. */
function passOn(said: string, printed: number): void {
  const own = said.search(OWN_MESSAGE);
  const promptEnd = own === -1 ? said.length : Math.max(own, printed);
  process.stderr.write(said.slice(printed, promptEnd) + maskMessage(said.slice(promptEnd)));
}

/** Standard input has been read to its end, so a login's prompt needs the terminal itself, if there is one. */
function openTerminal(): number | 'ignore' {
  try {
    return openSync('/dev/tty', 'r');
  } catch {
    return 'ignore';
  }
}

export function objectsIn({ output }: KubectlAnswer): readonly Value[] {
  const value = output.trim() === '' ? undefined : parseJson(output);
  return value === undefined ? [] : (itemsOf(value) ?? [value]);
}

export function apiPathOf(apiVersion: string): string {
  return `/${groupOf(apiVersion) ? 'apis' : 'api'}/${apiVersion}`;
}

/** `Promise.all` of a mapping, with only a few kubectl processes at a time. */
export async function mapFew<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const queue = items.entries();
  await Promise.all(
    Array.from({ length: MOST_AT_ONCE }, async () => {
      for (const [index, item] of queue) results[index] = await work(item);
    }),
  );
  return results;
}
