import { type SpawnOptions, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { build } from 'vite';
import { afterAll, onTestFinished } from 'vitest';

export const CHECKOUT = join(import.meta.dirname, '../..');
export const INPUTS = join(CHECKOUT, 'e2e/inputs');

/** A folder that is removed after the file's tests. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'ssa-explorer-test-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Builds the command beside a site of one page, and gives its path. */
export async function buildCommand(folder: string) {
  await build({ mode: 'cli', logLevel: 'error', build: { outDir: join(folder, 'cli'), emptyOutDir: true } });
  mkdirSync(join(folder, 'site'));
  writeFileSync(join(folder, 'site/index.html'), 'the page');
  writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
  return join(folder, 'cli/main.js');
}

export function runIn(command: string, args: string[], input: string | Buffer = '', env: NodeJS.ProcessEnv = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [command, ...args], {
    cwd: INPUTS,
    input,
    env: { ...process.env, ...env },
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  return { status, stdout, stderr };
}

export const jsonLines = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** An environment whose kubectl reaches a test server. `as` is a user to act as, and `namespace` is the context's. */
export function clusterEnv(kubeconfig: string, folder: string, { as = '', namespace = '', current = true } = {}) {
  const config = JSON.parse(readFileSync(kubeconfig, 'utf8'));
  Object.assign(config.users[0].user, { as });
  Object.assign(config.contexts[0].context, { namespace });
  const KUBECONFIG = join(mkdtempSync(join(folder, 'kubeconfig-')), 'config');
  writeFileSync(KUBECONFIG, JSON.stringify(current ? config : { ...config, 'current-context': '' }), { mode: 0o600 });
  return { KUBECONFIG, HOME: folder, PATH: [process.env.KUBEBUILDER_ASSETS, process.env.PATH].join(delimiter) };
}

/** Starts a command that serves the page until the test ends, and gives the address that it prints. */
export async function serve(command: string, args: string[], options: SpawnOptions = {}) {
  const child = spawn(process.execPath, [command, ...args], {
    cwd: INPUTS,
    ...options,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void child.kill());
  const [line] = await once(createInterface(child.stdout), 'line');
  return { child, address: new URL(/http\S+/.exec(line)?.[0] ?? '') };
}

export function fetchHandoff(address: URL) {
  return fetch(new URL('handoff', address), { headers: { authorization: `Bearer ${address.hash.split('=')[1]}` } });
}

export function readDoc(page: string) {
  return readFileSync(join(CHECKOUT, 'docs', page), 'utf8');
}

export function codeBlocks(page: string, language: string) {
  return [...readDoc(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map(
    ([, code = '']) => code,
  );
}

/** The command lines of the manual that need a cluster, or those that do not. */
export function documentedCommands(needsCluster: boolean) {
  const lines = codeBlocks('command.md', 'sh').flatMap((block) => block.trim().split('\n'));
  return lines.filter((line) => /kubectl|--from-cluster/.test(line) === needsCluster);
}

/** Runs a line of shell in the checkout. A command that serves the page counts as a success once it does. */
export async function runLine(command: string, line: string, env: NodeJS.ProcessEnv = {}, cwd = CHECKOUT) {
  const script = `ssa_explorer() { "${process.execPath}" "${command}" "$@"; }\n${line.replaceAll('ssa-explorer', 'ssa_explorer')}`;
  const child = spawn('bash', ['-c', script], {
    cwd,
    env: { ...process.env, ...env, BROWSER: 'none' },
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const exit = once(child, 'exit');
  for await (const output of createInterface(child.stdout)) {
    if (!output.startsWith('SSA Explorer is at')) continue;
    process.kill(-Number(child.pid));
    return 0;
  }
  return (await exit)[0];
}

export function documentedStatus(line: string) {
  return Number(/# exits (\d)$/.exec(line)?.[1] ?? 0);
}
