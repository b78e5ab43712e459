import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { readRelease } from '../../core/release/add-input.ts';
import { findMistakes, type Mistake } from '../../core/release/mistakes.ts';
import type { PlannedObject } from '../../core/release/plan.ts';
import type { InputFile, Release } from '../../core/release/release.ts';
import { decodeText } from '../../core/text/read-value.ts';
import { UnreadableText } from '../../core/text/text-error.ts';
import { MAX_SIZE, TOO_LARGE } from '../../core/value/limits.ts';
import type { CommandLine } from './arguments.ts';
import { fetchLive } from './fetch-live.ts';
import { located, printError } from './terminal.ts';

/** Throws if any of the input would be left out. */
export async function gatherRelease(commandLine: CommandLine): Promise<Release> {
  const { manager, force, namespace, fromCluster } = commandLine;
  let files = await readFiles(commandLine.files);
  if (fromCluster) {
    files = files.map((file) => ({ ...file, role: file.role ?? 'manifest' }));
    files.push(await fetchLive(files, commandLine));
  }
  const given = files.filter(({ text, role }) => text !== '' || role !== 'live');
  const { release, problems } = readRelease(given, { manager, force, namespace });
  for (const { severity, origin, message } of problems) if (severity !== 'error') printError(located(origin, message));
  const errors = problems.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) throw new Error(errors.map(({ origin, message }) => located(origin, message)).join('\n'));
  if (release.objects.length === 0) throw new Error('There is no object in the input.');
  return release;
}

/** Stops at the size limit, so that an endless pipe is refused too. Throws an error that names the file. */
async function readFiles(named: CommandLine['files']): Promise<InputFile[]> {
  const files: InputFile[] = [];
  let size = 0;

  async function read(path: string): Promise<string> {
    const chunks: Buffer[] = [];
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
      size += chunk.length;
      if (size > MAX_SIZE) throw new Error(TOO_LARGE);
      chunks.push(chunk);
    }
    return decodeText(Buffer.concat(chunks));
  }

  for (const { path: given, role } of named) {
    for (const path of await expand(given).catch(failureOf(given))) {
      const name = path === '-' ? '(standard input)' : path;
      files.push({ name, role, text: await read(path).catch(failureOf(name)) });
    }
  }
  return files;
}

/** A directory stands for the files that kubectl would read from it. */
async function expand(path: string): Promise<string[]> {
  if (path === '-' || !(await stat(path)).isDirectory()) return [path];
  const names = (await readdir(path)).filter((name) => /\.(?:ya?ml|json)$/.test(name));
  return names.sort().map((name) => join(path, name));
}

function failureOf(name: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    const reason =
      error instanceof UnreadableText ? error.error.message : getSystemErrorMap().get(error.errno ?? 0)?.[1];
    throw new Error(`${name}: ${reason ?? error.message}`);
  };
}

/** Prints each mistake in an object's input with its file and line, and gives those of the last step. */
export function reportMistakes({ scenario, origins, label }: PlannedObject): Mistake[] {
  const messages = new Set<string>();
  let mistakes: Mistake[] = [];
  for (let step = Math.min(1, scenario.steps.length); step <= scenario.steps.length; step++) {
    mistakes = findMistakes(scenario, step);
    for (const { at, title, detail } of mistakes) {
      const { file, line, verbatim } = origins[at.pane === 'live' ? 0 : step] ?? { file: label, line: 0 };
      messages.add(located({ file, line: verbatim ? line + at.line : line }, `${title}. ${detail}`));
    }
  }
  for (const message of messages) printError(message);
  return mistakes;
}
