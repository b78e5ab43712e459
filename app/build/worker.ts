import { resolve } from 'node:path';
import type { UserConfig } from 'vite';
import { type Chunks, deferModules, type Loading, VALUE_RULES } from './defer-modules.ts';
import { emitNotices } from './emit-notices.ts';
import { splitKinds } from './split-kinds.ts';

/** What a server-side apply of a built-in kind never calls. Each chunk that an answer needs costs it a round trip. */
const SELDOM_NEEDED: Chunks = {
  tools: ['argocd', 'flux', 'pulumi', 'terraform'].map((tool) => `clients/${tool}/requests.ts`),
  updates: [
    'clients/guess-previous.ts',
    'clients/kubectl/requests.ts',
    'cluster/builtin/as-compared.ts',
    'patch/apply-json-patch.ts',
    'patch/apply-strategic-patch.ts',
    'patch/merge-patch.ts',
    'patch/three-way-strategic.ts',
    'server/propose-update.ts',
    'server/scale-view.ts',
    'view/place-operations.ts',
  ],
  custom: [
    'cluster/custom/crd-resource.ts',
    'cluster/custom/inferred-resource.ts',
    'scenario/run-bare.ts',
    'schema/bare-schema.ts',
    'schema/infer-type.ts',
  ],
  openapi: ['cluster/builtin/openapi.ts'],
  refusals: [
    'explain/findings/refusal.ts',
    'explain/findings/refusal-wording.ts',
    'explain/findings/unknown-names.ts',
    'scenario/closest-name.ts',
  ],
  input: [
    'cluster/guess-version.ts',
    'explain/findings/pasted-error.ts',
    'release/read-errors.ts',
    'release/server-messages.ts',
    'release/wanted-objects.ts',
  ],
  mistakes: ['release/lookalikes.ts', 'text/build-positions.ts', 'text/edit-text.ts'],
  lines: ['view/diff-lines.ts'],
};

const BY_FETCHING: Loading = {
  imports: `import { onDemand, preloaded } from ${JSON.stringify(resolve('app/worker/load-on-demand.ts'))};`,
  getterOf: (chunk, id) =>
    `${chunk in VALUE_RULES ? 'onDemand' : 'preloaded'}(() => import(${JSON.stringify(id)})).get`,
};

export const workerBuild: UserConfig['worker'] = {
  format: 'es',
  plugins: () => [deferModules({ ...SELDOM_NEEDED, ...VALUE_RULES }, BY_FETCHING), splitKinds(), emitNotices()],
  rolldownOptions: {
    checks: { bundlerTimings: false },
    // Neither the core nor the diff library declares that its unused modules can be left out.
    treeshake: { moduleSideEffects: (id) => !id.startsWith(resolve('core')) && !id.includes('/node_modules/diff/') },
    // GitHub Pages does not serve a file whose name starts with an underscore.
    output: { chunkFileNames: ({ name }) => `assets/${name.replace(/^_/, '')}-[hash].js` },
  },
};
