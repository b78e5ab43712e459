import { createReadStream, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import type { IgnoreFinding } from '../../core/explain/verdict.ts';
import { readRelease } from '../../core/release/add-input.ts';
import { findMistakes } from '../../core/release/mistakes.ts';
import { type Plan, type PlannedObject, plan } from '../../core/release/plan.ts';
import { EMPTY_RELEASE, type InputFile, type InputProblem, type Release } from '../../core/release/release.ts';
import { locateMistake } from '../../core/release/text-mistakes.ts';
import type { Scenario } from '../../core/scenario/scenario.ts';
import { type Masker, maskerFor } from '../../core/share/masker.ts';
import { decodeText } from '../../core/text/read-value.ts';
import { UnreadableText } from '../../core/text/text-error.ts';
import { MAX_SIZE, TOO_LARGE } from '../../core/value/limits.ts';
import type { CommandLine } from './arguments.ts';
import { InputError, maskErrorsWith, printError } from './terminal.ts';

export interface Input {
  release: Release;
  plan: Plan;
  /** Everything that is printed goes through it. */
  masker: Masker;
}

/** The files, and with `--from-cluster` what they need from there. Throws if any of the input would be left out. */
export async function gatherInput(commandLine: CommandLine): Promise<Input> {
  const { choices, fromCluster, masking } = commandLine;
  let files = await readFiles(commandLine.files);
  if (files.length === 0) return { release: EMPTY_RELEASE, plan: plan(EMPTY_RELEASE), masker: maskerFor([]) };
  if (fromCluster) files = files.map((file) => ({ ...file, role: file.role ?? 'manifest' }));

  // A message about text that is turned down may quote it.
  const typed = files.map(({ text }): Scenario => ({ version: 1, live: text, steps: [] }));
  maskErrorsWith(maskerFor(typed, masking));
  let { release, problems } = readRelease(files, choices);
  if (fromCluster) {
    stopAtErrors(problems);
    const fetched = await (await import('./fetch-live.ts')).withCluster(release, commandLine);
    [release, problems] = [fetched.release, [...problems, ...fetched.problems]];
  }
  const planned = plan(release);
  const all = [...problems, ...planned.problems];
  // A report ends with the plan's notes.
  const isReported = commandLine.command === 'run' && ['text', 'markdown'].includes(commandLine.format);
  const told = isReported ? [...problems, ...planned.problems.filter(({ severity }) => severity !== 'note')] : all;
  for (const { severity, message, origin } of told) if (severity !== 'error') printError(message, origin);
  stopAtErrors(all);
  if (release.objects.length === 0) throw new Error('There is no object in the input.');

  const scenarios = planned.objects.map(({ scenario }) => scenario);
  const masker = maskerFor(scenarios, masking);
  maskErrorsWith(masker);
  return { release, plan: planned, masker };
}

function stopAtErrors(problems: readonly InputProblem[]): void {
  const errors = problems.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) throw new InputError(...errors.slice(0, 100));
}

/** Stops at the size limit, so that an endless pipe is refused too. */
async function readFiles(named: CommandLine['files']): Promise<InputFile[]> {
  const files: InputFile[] = [];
  let size = 0;
  for (const { path: given, role } of named) {
    for (const path of filesAt(given)) {
      const chunks: Buffer[] = [];
      try {
        for await (const chunk of bytesOf(path)) {
          size += chunk.length;
          if (size > MAX_SIZE) throw new Error(TOO_LARGE);
          chunks.push(chunk);
        }
        files.push({ name: nameOf(path), role, text: decodeText(Buffer.concat(chunks)) });
      } catch (error) {
        throw failureOf(path, error);
      }
    }
  }
  return files;
}

export function bytesOf(path: string): AsyncIterableIterator<Buffer> {
  return (path === '-' ? process.stdin : createReadStream(path, { highWaterMark: 2 ** 18 }))[Symbol.asyncIterator]();
}

export function nameOf(path: string): string {
  return path === '-' ? '(standard input)' : path;
}

/** An error that names the file. */
export function failureOf(path: string, error: unknown): Error {
  if (error instanceof InputError) return error;
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  const reason = error instanceof UnreadableText ? error.error.message : getSystemErrorMap().get(errno)?.[1];
  return new InputError({ message: `${nameOf(path)}: ${reason ?? message}` });
}

const RENDERERS = [
  { file: /^(?:kustomization\.ya?ml|Kustomization)$/, what: 'a kustomization', command: 'kubectl kustomize' },
  { file: /^Chart\.yaml$/, what: 'a Helm chart', command: 'helm template RELEASE --dry-run=server --is-upgrade' },
];

/** A directory stands for the files that kubectl would read from it. */
export function filesAt(path: string): string[] {
  try {
    if (path === '-' || !statSync(path).isDirectory()) return [path];
    const entries = readdirSync(path, { withFileTypes: true });
    const renderer = RENDERERS.find(({ file }) => entries.some(({ name }) => file.test(name)));
    if (renderer)
      throw new Error(
        `This is ${renderer.what}. Render it first: \`${renderer.command} ${path} | ssa-explorer run -\`.`,
      );
    const names = entries.filter((entry) => !entry.isDirectory() && /\.(?:ya?ml|json)$/.test(entry.name));
    const hasSubfolders = entries.some((entry) => entry.isDirectory() && !entry.name.startsWith('.'));
    const unread = hasSubfolders ? ' Its subfolders are not read: name each of them.' : '';
    if (names.length === 0) throw new Error(`This folder has no .yaml, .yml or .json file.${unread}`);
    if (unread) printError(`${path}:${unread}`);
    return names.map(({ name }) => join(path, name)).sort();
  } catch (error) {
    throw failureOf(path, error);
  }
}

/** Prints each mistake in an object's input with its file and line. */
export function reportMistakes({ scenario, origins, label }: PlannedObject, ignores?: IgnoreFinding): void {
  const printed = new Set<string>();
  for (let step = Math.min(1, scenario.steps.length); step <= scenario.steps.length; step++) {
    for (const mistake of findMistakes(scenario, step)) {
      if (!mistake.blocks && ignores?.(mistake.code)) continue;
      const start = origins[mistake.at.pane === 'live' ? 0 : step] ?? { file: label, line: 0 };
      const { message, origin } = locateMistake(mistake, start);
      const key = JSON.stringify([origin, mistake.title]);
      if (!printed.has(key)) printError(message, origin);
      printed.add(key);
    }
  }
}
