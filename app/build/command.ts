import { spawnSync } from 'node:child_process';
import { chmodSync, copyFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Plugin, UserConfig } from 'vite';
import { deferModules, type Loading, VALUE_RULES } from './defer-modules.ts';

/** The functions that these runs call are compiled ahead. */
const WARM_UPS = [
  ['run', 'e2e/inputs/live-list.yaml', 'e2e/inputs/helm-template.yaml'],
  ['run', '--diff', 'public/examples/invalid-together.yaml'],
];

const SAVE_CACHES = `const chunks = require(process.argv[1]);
  process.on('exit', () => chunks.forEach(({ script }, cache) => fs.writeFileSync(cache, script.createCachedData())));`;

function launcher(): Plugin {
  return {
    name: 'launcher',
    writeBundle({ dir = '' }) {
      const main = resolve(dir, 'main.js');
      copyFileSync('app/cli/launch.cjs', main);
      chmodSync(main, 0o755);
      writeFileSync(join(dir, 'package.json'), '{"type": "commonjs"}\n');
      for (const args of WARM_UPS) {
        const { stdout, stderr } = spawnSync(process.execPath, ['-e', SAVE_CACHES, main, ...args]);
        if (stdout.length === 0) throw new Error(`The built command does not run: ${stderr}`);
      }
    },
  };
}

const BY_REQUIRING: Loading = {
  getterOf(chunk, id) {
    this.emitFile({ type: 'chunk', id, fileName: `${chunk}.js`, preserveSignature: 'allow-extension' });
    return `(exports => () => exports ??= require('./${chunk}.js'))()`;
  },
};

/** Each command, and each library for a CRD's rules, is a chunk of its own. */
export const commandBuild: UserConfig = {
  publicDir: false,
  plugins: [deferModules(VALUE_RULES, BY_REQUIRING), launcher()],
  ssr: { noExternal: true },
  build: {
    outDir: 'dist/cli',
    ssr: 'app/cli/main.ts',
    minify: true,
    license: { fileName: 'libraries.md' },
    rolldownOptions: {
      external: Object.keys(VALUE_RULES).map((chunk) => `./${chunk}.js`),
      makeAbsoluteExternalsRelative: false,
      output: { format: 'cjs', entryFileNames: 'start.js', chunkFileNames: '[name]-[hash].js' },
    },
  },
};
