import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import type { InputFile } from '../../core/release/intake-types.ts';
import { decodeText } from '../../core/text/read-value.ts';
import { UnreadableText } from '../../core/text/text-error.ts';
import { MAX_SIZE, TOO_LARGE } from '../../core/value/limits.ts';
import type { Options } from './parse-arguments.ts';

/** Stops at the size limit, so that an endless pipe is refused too. Throws an error that names the file. */
export async function readFiles(named: Options['files']): Promise<InputFile[]> {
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
