import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

/**
 * Puts the licence files of each bundled package in the site's `notices`. Vite's own `build.license` misses what only
 * a worker imports, and the notices for what Monaco itself bundles.
 */
export function emitNotices(): Plugin {
  return {
    name: 'emit-notices',
    generateBundle(_options, bundle) {
      const modules = Object.values(bundle).flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
      const packages = new Set(
        modules.flatMap((id) => /^[^\0]*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(id)?.[0] ?? []),
      );
      for (const folder of packages) {
        const files = readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice|thirdparty)/i.test(file));
        const source = files.map((file) => readFileSync(join(folder, file), 'utf8')).join('\n');
        this.emitFile({ type: 'asset', fileName: `notices/${folder.split('/node_modules/').at(-1)}.txt`, source });
      }
    },
  };
}
