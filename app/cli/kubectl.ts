import { execFile } from 'node:child_process';
import { itemsOf } from '../../core/cluster/identity.ts';
import { readValue } from '../../core/text/read-value.ts';
import { MAX_SIZE } from '../../core/value/limits.ts';
import type { Value } from '../../core/value/value.ts';

/** kubectl may print some objects, and fail on others. */
export interface Answer {
  output: string;
  /** Empty if it succeeded. */
  errors: string[];
}

/** Runs one of the two read-only commands that are needed, with the user's own kubectl and kubeconfig. */
export function kubectl(verb: 'get' | 'api-resources', args: readonly string[], input = ''): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const child = execFile('kubectl', [verb, ...args], { maxBuffer: MAX_SIZE }, (error, output, stderr) => {
      if (error?.code === 'ENOENT') reject(new Error('--from-cluster needs kubectl, which is not on the PATH.'));
      else if (typeof error?.code === 'string') reject(new Error(`kubectl ${verb}: ${error.message}`));
      else resolve({ output, errors: error ? (stderr.trim() || error.message).split(/\r?\n/) : [] });
    });
    // If kubectl ends before it has read this, its own message says why.
    child.stdin?.on('error', () => {}).end(input);
  });
}

export function objectsIn({ output }: Answer): readonly Value[] {
  const value = readValue(output);
  return value === undefined ? [] : (itemsOf(value) ?? [value]);
}
