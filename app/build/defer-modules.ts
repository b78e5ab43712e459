import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Plugin, Rolldown } from 'vite';

/** Modules of the core that load together, by the name of their chunk. Other modules may import only their functions. */
export type Chunks = Readonly<Record<string, readonly string[]>>;

/** These bring the libraries that only some CRDs have a use for. */
export const VALUE_RULES: Chunks = {
  cel: ['cluster/custom/rules/cel.ts'],
  formats: ['cluster/custom/rules/formats.ts'],
  patterns: ['cluster/custom/rules/patterns.ts'],
};

export interface Loading {
  imports?: string;
  /** The source of a function that returns the exports of the module `id`. */
  getterOf(this: Rolldown.PluginContext, chunk: string, id: string): string;
}

const GETTERS = '\0deferred';
const CHUNK = '\0deferred:';
const STAND_IN = '\0stand-in:';

/**
 * Keeps modules out of the first chunk. Their importers get stand-ins that fetch the real function when it is called, so
 * that the core needs no `await` and no knowledge of chunks.
 */
export function deferModules(chunks: Chunks, { imports = '', getterOf }: Loading): Plugin {
  const pathsOf = (chunk: string): string[] => (chunks[chunk] ?? []).map((path) => resolve('core', path));
  const chunkOf = new Map(Object.keys(chunks).flatMap((chunk) => pathsOf(chunk).map((path) => [path, chunk])));
  const aliasOf = (path: string): string => `module${[...chunkOf.keys()].indexOf(path)}`;
  return {
    name: 'defer-modules',
    enforce: 'pre',
    resolveId(source, importer) {
      if (source.startsWith(GETTERS)) return source;
      if (!importer || !source.startsWith('.')) return;
      const path = resolve(dirname(importer), source);
      return chunkOf.has(path) && chunkOf.get(path) !== chunkOf.get(resolve(importer)) ? STAND_IN + path : undefined;
    },
    load(id) {
      if (id === GETTERS) {
        const getters = Object.keys(chunks).map((chunk) => `${chunk} = ${getterOf.call(this, chunk, CHUNK + chunk)}`);
        return `${imports} export const ${getters};`;
      }
      if (id.startsWith(CHUNK))
        return pathsOf(id.slice(CHUNK.length))
          .map((path) => `export * as ${aliasOf(path)} from ${JSON.stringify(path)};`)
          .join('');
      if (!id.startsWith(STAND_IN)) return;
      const path = id.slice(STAND_IN.length);
      const standIns = [...readFileSync(path, 'utf8').matchAll(/^export function\*? (\w+)/gm)].map(
        ([, name]) => `${name} = (...given) => get().${aliasOf(path)}.${name}(...given)`,
      );
      return `import { ${chunkOf.get(path)} as get } from ${JSON.stringify(GETTERS)}; export const ${standIns};`;
    },
  };
}
