import { expect, test } from 'vitest';
import type { WriteOp } from '../clients/ops.ts';
import { readValue } from '../text/read-value.ts';
import type { Value } from '../value/value.ts';
import { configMap, input } from './inputs.fixture.ts';
import { findMistakes } from './mistakes.ts';

const live = input('live-deployment.yaml').text;
const manifest = input('applied-deployment.yaml').text;
const bare = input('live-without-managed-fields.yaml').text;
const describeOutput = 'Name:         storefront\nNamespace:    shop\nLabels:       a=b\n';

const mistakes = (live: Value | undefined, body: Value, op: WriteOp = 'apply') =>
  findMistakes({ version: 1, live, steps: [{ op, manager: 'a', body }] }, 1).map(
    ({ code, at, blocks }) => `${code} ${at.pane}:${at.line + 1}${blocks ? '' : ' warns'}`,
  );

test.each<[Value | undefined, Value, string]>([
  [bare, manifest, 'no-managed-fields live:3'],
  [readValue(bare), manifest, 'no-managed-fields live:3'],
  [manifest, live, 'swapped live:4'],
  [live, configMap('name: storefront'), 'different-objects applied:2'],
  [live, manifest.replace('  name: storefront', '  name: other'), 'different-objects applied:5'],
  [live, manifest.replace('replicas: 2', 'replicas: {{ .Values.replicas }}'), 'template applied:13'],
  [live, manifest.replace('  labels:', '  labels:\n    {{- include "labels" . | nindent 4 }}'), 'template applied:7'],
  [live, `{{- if .Values.enabled }}\n${manifest}{{- end }}`, 'template applied:1'],
  [
    live,
    manifest.replace('storefront:2.5.0', '{{ .Values.tag }}').replace('2.5.0', '{{ .Chart.Version }}'),
    'template applied:8 warns',
  ],
  [describeOutput, manifest, 'describe-output live:1'],
  [`${describeOutput}Annotations:  revision: 5\n`, manifest, 'describe-output live:1'],
  ['NAME         READY\nstorefront   4/4\n', manifest, 'table-output live:1'],
  [`$ kubectl get deploy -o yaml\n${live}`, manifest, 'terminal-text live:1'],
  [live, manifest.replace('  replicas', '\treplicas'), 'tab applied:13'],
  [live.replace('operation: Apply', 'operation: Aply'), manifest, 'broken-managed-fields live:14'],
  [live.replace('k:{"name":"app"}', 'k:{name}'), manifest, 'broken-managed-fields live:14'],
  [live, input('helm-template.yaml').text, 'several-documents applied:10'],
  [live, manifest.replace('kind: ', 'kind:\u00a0'), 'no-break-space applied:3'],
  [live, manifest.replace('  name', '\u00a0\u00a0name').replace(/ {2}labels:[\s\S]*/, ''), 'no-break-space applied:5'],
  [live, '{\n  // note\n  "kind": "A"\n}', 'json-comment applied:2'],
  [live, 'spec: {}', 'not-an-object applied:1'],
  [live, manifest.replace('kind:', 'knid:'), 'misspelled-key applied:3'],
  [live, manifest.replace('metadata:', 'metdata:'), 'misspelled-key applied:4'],
  [live, manifest.replace('replicas: 2', 'replicas:2'), 'syntax applied:13'],
  [undefined, configMap('name: a') + configMap('name: b'), 'missing-separator applied:4'],
  [undefined, 'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization', 'unrendered applied:2'],
  [undefined, 'apiVersion: v2\nname: shop\nversion: 1.0.0', 'unrendered applied:1'],
  ['Error from server (Forbidden): no', manifest, 'error-text live:1'],
  [undefined, configMap('name: a', 'data:\n  a: b\n  a: c'), 'repeated-key applied:6 warns'],
  [undefined, configMap('name: a', 'data:\n  a: b\n\t\n  c: d'), 'tab applied:6 warns'],
  [undefined, configMap('name: a', 'data:\n  a: "b\\/c"'), 'syntax applied:5 warns'],
])('mistake %# is found at its line', (live, body, expected) => expect(mistakes(live, body)).toEqual([expected]));

test.each([
  ['replicas: 2', 'replicas:2', 'A space must follow the colon'],
  ['kind: Deployment', 'kind: Deploymnet', 'The kind `Deploymnet` is misspelled'],
])('%j typed as %j is named in plain words', (meant, typed, title) => {
  const steps = [{ op: 'apply', manager: 'a', body: manifest.replace(meant, typed) }] as const;
  expect(findMistakes({ version: 1, live, steps }, 1)).toMatchObject([{ title }]);
});

test('sound input has none', () => {
  expect(mistakes(live, manifest)).toEqual([]);
  expect(mistakes(undefined, configMap('name: a', "data:\n  a: '\\/'\n  b: |\n    x\n    \t\n    -\t\\/"))).toEqual([]);
  expect(mistakes(live, 'spec: {replicas: 1}', 'merge-patch')).toEqual([]);
  expect(
    mistakes(configMap('name: a, managedFields: []'), configMap('name: a', 'data: {a: "{{ $labels.job }}"}')),
  ).toEqual([]);
});
