import { spawnSync } from 'node:child_process';
import { chmodSync, copyFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { defaultServerConditions, type Plugin, type UserConfig } from 'vite';

/** The functions that these runs call are compiled ahead. */
const WARM_UPS = [
  ['run', 'e2e/inputs/live-list.yaml', 'e2e/inputs/helm-template.yaml'],
  ['run', '--diff', 'public/examples/autoscaler.yaml'],
];

const SAVE_CACHE = `const script = require(process.argv[1]);
  process.on('exit', () => fs.writeFileSync(path.join(process.argv[1], '../bundle.js.cache'), script.createCachedData()));`;

function launcher(): Plugin {
  return {
    name: 'launcher',
    writeBundle({ dir = '' }) {
      const main = resolve(dir, 'main.js');
      copyFileSync('app/cli/launch.cjs', main);
      chmodSync(main, 0o755);
      writeFileSync(join(dir, 'package.json'), '{"type": "commonjs"}\n');
      for (const args of WARM_UPS) {
        const { stdout, stderr } = spawnSync(process.execPath, ['-e', SAVE_CACHE, main, ...args]);
        if (stdout.length === 0) throw new Error(`The built command does not run: ${stderr}`);
      }
    },
  };
}

/** One script, in which each command's modules, and the CEL library, run only when they are imported. */
export const commandBuild: UserConfig = {
  publicDir: false,
  plugins: [launcher()],
  ssr: { noExternal: true, resolve: { conditions: ['on-demand', ...defaultServerConditions] } },
  build: {
    outDir: 'dist/cli',
    ssr: 'app/cli/main.ts',
    license: { fileName: 'libraries.md' },
    rolldownOptions: { output: { format: 'cjs', codeSplitting: false, entryFileNames: 'bundle.js' } },
  },
};
