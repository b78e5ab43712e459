import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { configMap, crd, input } from '../release/inputs.fixture.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { decodeLink, encodeLink } from './link.ts';
import { makeLink } from './make-link.ts';

const linkTo = (json: string) => `#v1.${deflateRawSync(json).toString('base64url')}`;
const contentOf = (link: string) =>
  inflateRawSync(Buffer.from(/#v1\.([\w-]+)/.exec(link)?.[1] ?? '', 'base64url')).toString();

const scenario: Scenario = {
  version: 1,
  view: { step: 1, field: ['f:data', 'f:a'] },
  steps: [
    { op: 'apply', manager: 'é', body: `# note\n${configMap('name: a')}` },
    { op: 'merge-patch', manager: 'b', body: { big: 9007199254740993n } },
  ],
};

test('a published link keeps working, from any host', () => {
  const published =
    '#v1.VY1NCsIwEIWvEsZthdYfJLN17daNdTG10xq0k9CGioQcyHN4MWMVwd1733vwBRi5H4wVwCKD0fANMMDg2U2gMXytAQ_QYE2eIBEkOMZsugxpCWDTFci56z3NHQm13CfyfKRa2fqe8kyJ9VwKObP_6FCNRSkXIzWqrZXGtDtypXTs6S1CFYQ6RkWxFIjZ19Jx3_LckT-d_1zVTxWgMi2gzvNNofVivdqscq2XMR7jCw';
  for (const link of [
    published,
    `https://example.com/tools/ssa/?embed${published}`,
    ` ${published.replace(/.{60}/g, '$&\n')} `,
  ])
    expect(decodeLink(link)).toEqual({ kind: 'scenario', scenario });
});

test('a link is raw deflate of JSON, in base64url', () => {
  expect(contentOf(encodeLink(scenario))).toContain('"body":{"big":9007199254740993}');
  expect(decodeLink(linkTo('{"version":1,"steps":[]}'))).toEqual({
    kind: 'scenario',
    scenario: { version: 1, steps: [] },
  });
});

test('a link cut off anywhere says so', () => {
  const link = encodeLink(scenario);
  for (let length = 3; length < link.lastIndexOf('.'); length++)
    expect(decodeLink(link.slice(0, length)), `at ${length}`).toMatchObject({ error: { code: 'cut-off' } });
});

test.each(
  [
    ['newer', '#v2.anything'],
    ['newer', linkTo('{"version":2}')],
    ['invalid', linkTo('{"version":1,"steps":[{}]}')],
    ['too-large', linkTo(' '.repeat(200 * 1024 * 1024))],
    ['too-large', linkTo(`{"version":1,"live":${'['.repeat(9000)}${']'.repeat(9000)}}`)],
  ].map(([code, link]) => ({ code, link })),
)('a link that is $code says so', ({ code, link = '' }) => expect(decodeLink(link)).toMatchObject({ error: { code } }));

test('examples have links too, and other text is none', () => {
  expect(decodeLink('https://example.com/#example=first-apply')).toEqual({ kind: 'example', name: 'first-apply' });
  expect(decodeLink('#section')).toBeUndefined();
});

test('a selection that points nowhere is dropped', () => {
  expect(decodeLink(linkTo('{"version":1,"view":{"step":7,"field":["k:{"]}}'))).toEqual({
    kind: 'scenario',
    scenario: { version: 1, view: {}, steps: [] },
  });
});

test('a link for others holds no secret, and only the CRD that it needs', () => {
  const { link } = makeLink(
    { version: 1, live: input('live-secret.yaml').text, steps: [] },
    { base: 'https://example.com/#old' },
  );
  expect(link).toMatch(/^https:\/\/example.com\/#v1\./);
  expect(contentOf(link)).not.toMatch(/made-up-token|bWFkZS11cC10/);
  const widget = {
    version: 1,
    crds: [crd('Gadget'), crd('Widget')],
    live: 'apiVersion: example.com/v1\nkind: Widget',
    steps: [],
  } as const;
  expect(makeLink(widget).scenario.crds).toEqual([crd('Widget')]);
});

test('a link with any one character changed is said to be damaged, or still opens the same scenario', () => {
  const link = encodeLink(scenario);
  for (let at = 4; at < link.length; at++) {
    for (const other of 'Aa0_') {
      const decoded = decodeLink(link.slice(0, at) + other + link.slice(at + 1));
      if (decoded.kind === 'error') expect(decoded.error.code).toBe('cut-off');
      else expect(decoded).toEqual({ kind: 'scenario', scenario });
    }
  }
});

test('a link opens with the punctuation of a sentence around it', () => {
  const link = `https://example.com/${encodeLink(scenario)}`;
  for (const text of [`${link}.`, `<${link}>`, `(${link}),`, link.replace(/.{41}/g, '$&\n')])
    expect(decodeLink(text)).toEqual({ kind: 'scenario', scenario });
  expect(decodeLink('<https://example.com/#example=first-apply>.')).toEqual({ kind: 'example', name: 'first-apply' });
});

test('where masking changes the outcome, the sender and the reader are told', () => {
  const annotated = (size) => ({
    version: 1,
    steps: [{ op: 'apply', manager: 'a', body: configMap(`name: a, annotations: {blob: ${'Zq7x'.repeat(size)}}`) }],
  });
  expect(makeLink(annotated(10)).differs).toBeUndefined();
  const { link, differs } = makeLink(annotated(70_000));
  expect(differs).toMatch(/step 1 is accepted here, but with the real values it is rejected/);
  expect(decodeLink(link).scenario.about).toBe(differs);
});
