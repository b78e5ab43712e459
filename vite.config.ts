import react from '@vitejs/plugin-react';
import { defaultClientConditions, defineConfig, type UserConfig } from 'vite';
import { commandBuild } from './app/cli/build.ts';
import { deferModules } from './app/defer-modules.ts';
import { emitNotices } from './app/emit-notices.ts';

const site: UserConfig = {
  base: './',
  resolve: { conditions: ['on-demand', ...defaultClientConditions] },
  plugins: [react(), emitNotices()],
  worker: {
    format: 'es',
    plugins: () => [deferModules(), emitNotices()],
    // The diff library does not declare that its unused parts can be left out.
    rolldownOptions: { treeshake: { moduleSideEffects: (id) => !/\/node_modules\/diff\//.test(id) } },
  },
  // Monaco is one large chunk, loaded after the first result.
  build: { outDir: 'dist/site', chunkSizeWarningLimit: 3500 },
};

const core: UserConfig = {
  publicDir: false,
  build: {
    outDir: 'dist/core',
    minify: false,
    license: { fileName: 'libraries.md' },
    lib: { entry: 'core/index.ts', formats: ['es'], fileName: 'index' },
  },
};

const element: UserConfig = {
  publicDir: false,
  build: {
    outDir: 'dist/site',
    emptyOutDir: false,
    lib: {
      entry: 'app/element/ssa-explorer.ts',
      formats: ['iife'],
      name: 'ssaExplorer',
      fileName: () => 'ssa-explorer.js',
    },
  },
};

const targets: Record<string, UserConfig> = { element, core, cli: commandBuild };

export default defineConfig(({ mode }) => targets[mode] ?? site);
