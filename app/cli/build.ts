import { spawnSync } from 'node:child_process';
import { chmodSync, copyFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { defaultServerConditions, type Plugin, type UserConfig } from 'vite';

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

/** Each command, and the CEL library, is a chunk of its own. */
export const commandBuild: UserConfig = {
  publicDir: false,
  plugins: [launcher()],
  ssr: { noExternal: true, resolve: { conditions: ['on-demand', ...defaultServerConditions] } },
  build: {
    outDir: 'dist/cli',
    ssr: 'app/cli/main.ts',
    minify: true,
    license: { fileName: 'libraries.md' },
    rolldownOptions: { output: { format: 'cjs', entryFileNames: 'start.js', chunkFileNames: '[name]-[hash].js' } },
  },
};
