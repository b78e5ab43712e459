// What else people paste. These are looked for only in text that is not an object.

import { GET_COMMAND } from './read-object.ts';
import type { MistakeWording } from './text-mistakes.ts';

const LOOKALIKES: readonly (MistakeWording & { pattern: RegExp })[] = [
  {
    pattern: /^Name: +\S.*\r?\n(?:Namespace|Labels|Description|Roles|Priority|IsDefaultClass|CreationTimestamp): /m,
    code: 'describe-output',
    title: 'This is the output of `kubectl describe`',
    detail: `It is a summary for people, not the object. Get the object with ${GET_COMMAND}.`,
  },
  {
    pattern: /^(?:NAMESPACE +)?NAME {2,}[A-Z]/m,
    code: 'table-output',
    title: 'This is the table that `kubectl get` prints',
    detail: `Get the whole object with ${GET_COMMAND}.`,
  },
  {
    pattern: /^(?:[Ee]rror(?: from server \(\w+\))?: |Unable to connect|The connection to the server).*/m,
    code: 'error-text',
    title: 'The object could not be read',
    detail: 'This came in its place: $&',
  },
  {
    pattern: /^apiVersion: v[12]\r?\n(?:.*\n){0,30}?(?:appVersion|version): /m,
    code: 'unrendered',
    title: 'This is a chart’s `Chart.yaml`',
    detail: 'Render the chart with `helm template`, and give its output.',
  },
  {
    pattern: /^(?:```|(?:\S*[$%>#❯] )?(?:kubectl|helm|kustomize|oc|k|cat) \w|Warning: |Pulled: )/m,
    code: 'terminal-text',
    title: 'This line is not part of the object',
    detail: 'A command, a message or a Markdown fence was copied with it. Delete the line.',
  },
  {
    pattern: /^[ -]*\u00a0|^[^\n"'#:]*:\u00a0/m,
    code: 'no-break-space',
    title: 'This line has a no-break space',
    detail:
      'Text copied from a web page or a chat often does, and to YAML it is no space. Replace each with a plain one.',
  },
  {
    pattern: /^[ \t]*\/[/*] /m,
    code: 'json-comment',
    title: 'JSON cannot have comments',
    detail: 'Delete the comment.',
  },
];

export function findLookalike(text: string): { wording: MistakeWording; offset: number } | undefined {
  for (const { pattern, ...wording } of LOOKALIKES) {
    const match = pattern.exec(text);
    if (!match) continue;
    const detail = wording.detail.replace('$&', () => match[0].slice(0, 500));
    return { wording: { ...wording, detail }, offset: match.index };
  }
  return undefined;
}
