import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';

const LIST = new URL('worker/deferred.ts', import.meta.url);
const LOADER = fileURLToPath(new URL('worker/load-on-demand.ts', import.meta.url));
const STAND_IN = '\0stand-in:';

/**
 * Keeps the modules that worker/deferred.ts lists out of the worker's first chunk. Their importers get stand-ins that
 * call the real functions once those are loaded, so that the core needs no `await` and no knowledge of chunks.
 */
export function deferModules(): Plugin {
  const listed = [...readFileSync(LIST, 'utf8').matchAll(/^export \* as (\w+) from '(.+)'/gm)];
  const names = new Map(listed.map(([, name, path = '']) => [fileURLToPath(new URL(path, LIST)), name]));
  const isDeferred = (path: string): boolean => names.has(path) || path === fileURLToPath(LIST);
  return {
    name: 'defer-modules',
    enforce: 'pre',
    resolveId(source, importer) {
      if (!importer || !source.startsWith('.') || isDeferred(resolve(importer))) return;
      const path = resolve(dirname(importer), source);
      return names.has(path) ? STAND_IN + path : undefined;
    },
    load(id) {
      if (!id.startsWith(STAND_IN)) return;
      const path = id.slice(STAND_IN.length);
      const functions = [...readFileSync(path, 'utf8').matchAll(/^export function\*? (\w+)/gm)].map(([, name]) => name);
      return [
        `import { deferred } from ${JSON.stringify(LOADER)};`,
        ...functions.map(
          (name) => `export const ${name} = (...given) => deferred().${names.get(path)}.${name}(...given);`,
        ),
      ].join('\n');
    },
  };
}
