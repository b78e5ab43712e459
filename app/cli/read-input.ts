import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { intake } from '../../core/release/intake.ts';
import type { InputFile, IntakeObject } from '../../core/release/intake-types.ts';
import { findMistakes, type Mistake } from '../../core/release/mistakes.ts';
import { decodeText } from '../../core/text/read-value.ts';
import { UnreadableText } from '../../core/text/text-error.ts';
import { MAX_SIZE, TOO_LARGE } from '../../core/value/limits.ts';
import type { CommandLine } from './arguments.ts';
import { fetchLive } from './fetch-live.ts';
import { located, printError } from './terminal.ts';

/** One scenario for each object of the input. Throws if any of the input would be left out. */
export async function gatherObjects(options: CommandLine): Promise<IntakeObject[]> {
  let files = await readFiles(options.files);
  if (options.fromCluster) {
    files = files.map((file) => ({ ...file, role: file.role ?? 'manifest' }));
    files.push(await fetchLive(files, options));
  }
  const { objects, problems } = intake(
    files.filter(({ text, role }) => text !== '' || role !== 'live'),
    options,
  );
  for (const { severity, origin, message } of problems) if (severity === 'note') printError(located(origin, message));
  const errors = problems.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) throw new Error(errors.map(({ origin, message }) => located(origin, message)).join('\n'));
  if (objects.length === 0) throw new Error('There is no object in the input.');
  return objects;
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
export function reportMistakes({ scenario, origins, label }: IntakeObject): Mistake[] {
  // Lines count in the text of the file, which lacks what was added for Helm.
  const steps = scenario.steps.map((step, index) =>
    'body' in step ? { ...step, body: origins[index + 1]?.text ?? step.body } : step,
  );
  const messages = new Set<string>();
  let mistakes: Mistake[] = [];
  for (let step = Math.min(1, steps.length); step <= steps.length; step++) {
    mistakes = findMistakes({ ...scenario, steps }, step);
    for (const { at, title, detail } of mistakes) {
      const { file, line, text } = origins[at.pane === 'live' ? 0 : step] ?? { file: label, line: 0 };
      messages.add(located({ file, line: text === undefined ? line : line + at.line }, `${title}. ${detail}`));
    }
  }
  for (const message of messages) printError(message);
  return mistakes;
}
