import type { Plugin } from 'vite';

const COPY = '?embed';

const IN_PREACT: Readonly<Record<string, string>> = {
  react: 'preact/compat',
  'react/jsx-runtime': 'preact/compat/jsx-runtime',
  'react-dom/client': 'preact/compat/client',
};

/**
 * Gives the embedded view its own copy of every module, in which Preact stands in for React. It loads on other people's
 * pages, and react-dom alone would be a quarter of its bytes.
 */
export function embedOnPreact(): Plugin {
  return {
    name: 'embed-on-preact',
    apply: 'build',
    enforce: 'pre',
    async resolveId(source, importer) {
      if (!importer?.endsWith(COPY) && !source.endsWith('/start-embed.tsx')) return;
      const found = await this.resolve(IN_PREACT[source] ?? source, importer?.replace(COPY, ''));
      return found && !found.id.startsWith('\0') ? { ...found, id: found.id + COPY } : found;
    },
  };
}
