// What a terminal, a CI log or a chat puts around the text that people copy from it.

import { lineCounter } from '../text/position.ts';

// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code starts with the escape character
const COLOUR = /\x1b\[[\d;?]*[A-Za-z]/g;
// GitHub Actions, also as `gh run view --log` prints it; GitLab, with its stream's name; Jenkins; `kubectl logs`.
const TIMESTAMP =
  /^(?:[^\t\n]{1,200}\t[^\t\n]{1,200}\t)?\ufeff?\[?(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?\]?(?: \d\d[OE][ +]| |(?=\r?$))/gm;
const QUOTE_MARK = /^>(?: |(?=\r?$))/gm;

/** The text without colour codes, and without a timestamp or quote mark before each line. Every line keeps its number. */
export function withoutDecoration(text: string): string {
  let plain = text.includes('\x1b') ? text.replace(COLOUR, '') : text;
  for (const prefix of [QUOTE_MARK, TIMESTAMP]) {
    const lines = plain
      .slice(0, 20_000)
      .split('\n', 40)
      .filter((line) => line.trim());
    const prefixed = lines.filter((line) => line.search(prefix) === 0);
    if (prefixed.length * 2 > lines.length) plain = plain.replace(prefix, '');
  }
  return plain;
}

/** Lines of a file that stand together. The first is counted from 0. */
export interface Passage {
  text: string;
  line: number;
}

export interface Passages {
  /** Those that hold objects, or try to. */
  objects: Passage[];
  /** All other lines, which may hold an error. */
  rest: string;
}

// Each is at the margin, where no value of an object can be.
const FENCE = /```.*|~~~.*/;
const PROMPT =
  /(?:(?:\([\w.-]+\) )?(?:PS [^\n>]*>|[A-Z]:\\[^\n>]*>|\[[^\n\]]*@[^\n\]]*\][$#]|[\w.-]+@[\w.-]+[: ][^\n$#%]{0,200}[$#%]|(?:[~/]\S* ?|\w+-[\d.]+)?[$%❯➜λ›]|>|\++)(?: +\S| *(?=\r?$))|(?:Run )?(?:kubectl|helm|kustomize|oc|k|cat|flux|argocd) [\w-])(?:.*\\\r?\n)*.*/;
const LOG_LINE =
  /(?:Warning: |WARNING: |Pulled: |Digest: |[Ee]rror(?::| from server)|[IWE]\d{4} \d|\w+\.go:\d+: |(?:time=\S+ )?level=\w+ |\[debug\] |Release "|Saving \d+ charts|Downloading |Deleting outdated|Hang tight|\.\.\.Successfully|Update Complete|Post job cleanup|shell: \/|##\[(?:group\]Run[\s\S]{0,5000}?##\[endgroup)?).*/;
const HELM_HEADING = /(?:HOOKS|MANIFEST|NOTES|(?:USER-SUPPLIED|COMPUTED) VALUES):\r?$/;
const BOUNDARY = new RegExp(
  `^\ufeff?(?:${[FENCE, PROMPT, LOG_LINE, HELM_HEADING].map(({ source }) => source).join('|')})\\r?\\n?`,
  'gm',
);
const NAMES_AN_OBJECT =
  /^\ufeff?[ \t\u00a0-]*"?(?:apiVersion|kind|metadata|steps)"? ?:|^[ \t]*[{[].*\b(?:kind|steps|version)"? ?:/m;

const CONTINUES = /^(?:\r?\n){0,99}(?: +[\w"'-]|- |(?!apiVersion|kind: \w+\r?\napiVersion)[a-z]\w*:)/;

/** Cuts text at prompts, Markdown fences, log lines and the headings of Helm's `--dry-run`. Clean text stays whole. */
export function passagesOf(text: string): Passages {
  const objects: Passage[] = [];
  const lineAt = lineCounter(text);
  let rest = '';
  let start = 0;
  let isProse = false;
  /** Where the last passage starts, while nothing shows that its last object has ended. */
  let openFrom: number | undefined;
  for (const { 0: boundary, index } of [...text.matchAll(BOUNDARY), { 0: '', index: text.length }]) {
    const passage = text.slice(start, index);
    if (openFrom !== undefined && CONTINUES.test(passage)) {
      // A line in the midst of an object is a mistake in it. Cutting there would hide the rest of the object.
      objects.push({ line: objects.pop()?.line ?? 0, text: text.slice(openFrom) });
      break;
    }
    if (!isProse && NAMES_AN_OBJECT.test(passage)) {
      objects.push({ text: passage, line: lineAt(start) });
      openFrom = passage.trimEnd().endsWith('\n---') ? undefined : start;
    } else {
      rest += passage;
      if (passage.trim()) openFrom = undefined;
    }
    rest += boundary;
    start = index + boundary.length;
    const isHeading = HELM_HEADING.test(boundary.trimEnd());
    if (isHeading || FENCE.test(boundary)) openFrom = undefined;
    // Helm's values and notes are any text at all, commands and manifests included.
    if (isHeading) isProse = !/^(?:HOOKS|MANIFEST)/.test(boundary);
  }
  return { objects: objects.flatMap(splitAppendedExports), rest };
}

/** `kubectl get -o yaml >> FILE` writes no `---`, and starts each object with its `apiVersion`. */
function splitAppendedExports(passage: Passage): Passage[] {
  const { text, line } = passage;
  const lineAt = lineCounter(text, line);
  const passages: Passage[] = [];
  let start = 0;
  let open: number | undefined;
  for (const { 0: mark, index } of text.matchAll(/^(?:---|apiVersion: )/gm)) {
    if (mark !== '---' && open !== undefined && /^ +(?:managedFields|uid):/m.test(text.slice(open, index))) {
      passages.push({ text: text.slice(start, index), line: lineAt(start) });
      start = index;
    }
    open = mark === '---' ? undefined : index;
  }
  return [...passages, { text: text.slice(start), line: lineAt(start) }];
}
