import { expect, test } from 'vitest';
import { classify } from '../../core/release/classify.ts';
import { BLANK } from '../store/workspace.ts';
import { placeObjects } from './place-objects.ts';

const manifest = (name, value = 'a') =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\ndata:\n  key: ${value}\n`;
const live = (name) => manifest(name).replace('metadata:', 'metadata:\n  uid: u');
const WIDGET = 'apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: one\n';
const CRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
spec:
  group: example.com
  names: {kind: Widget}
`;

/** Brings each `[pane, text]` in turn; without a pane, the text is an opened file. */
function bring(...arrivals) {
  const workspace = { ...BLANK };
  for (const [pane, text] of arrivals) {
    const files = [{ name: 'input', text, content: classify(text) }];
    Object.assign(workspace, placeObjects(files, pane && { pane }, workspace).change);
  }
  return workspace;
}

const pairs = ({ scenarios }) => scenarios.map(({ live: text, steps }) => [text?.trim(), steps[0]?.body.trim()]);
const pair = (...texts) => texts.map((text) => text?.trim());

test('files opened one after the other are paired', () => {
  expect(pairs(bring([undefined, manifest('a')], [undefined, live('a')]))).toEqual([pair(live('a'), manifest('a'))]);
});

test('a file about another object replaces a finished pair', () => {
  const workspace = bring(['live', live('a')], ['applied', manifest('a')], [undefined, live('b')]);
  expect(pairs(workspace)).toEqual([pair(live('b'), undefined)]);
});

test('one manifest takes its namesake’s place in a release, and the others stay', () => {
  const workspace = bring(['applied', `${manifest('a')}---\n${manifest('b')}`], [undefined, manifest('b', 'new')]);
  expect(pairs(workspace)).toEqual([pair(undefined, manifest('a')), pair(undefined, manifest('b', 'new'))]);
});

test.each([
  [
    'before',
    [
      ['applied', CRD],
      ['applied', WIDGET],
    ],
  ],
  [
    'after',
    [
      ['applied', WIDGET],
      ['live', CRD],
    ],
  ],
])('a CRD pasted %s its object becomes the schema', (_order, arrivals) => {
  const workspace = bring(...arrivals);
  expect(pairs(workspace)).toEqual([pair(undefined, WIDGET)]);
  expect(workspace.scenarios[0].crds).toEqual([CRD]);
});

test('text that is no object stays in the pane that it was pasted into', () => {
  expect(pairs(bring(['live', live('a')], ['applied', 'key: "open']))).toEqual([pair(live('a'), 'key: "open')]);
});
