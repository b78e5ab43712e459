import react from '@vitejs/plugin-react';
import { defineConfig, type UserConfig } from 'vite';
import { commandBuild } from './app/build/command.ts';
import { embedOnPreact } from './app/build/embed-on-preact.ts';
import { emitNotices } from './app/build/emit-notices.ts';
import { workerBuild } from './app/build/worker.ts';

const site: UserConfig = {
  base: './',
  plugins: [react(), embedOnPreact(), emitNotices()],
  worker: workerBuild,
  build: {
    outDir: 'dist/site',
    // Monaco is one large chunk, loaded after the first result.
    chunkSizeWarningLimit: 3500,
    modulePreload: { polyfill: false },
    // It would report the worker's whole build as a slow plugin.
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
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
