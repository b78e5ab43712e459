import './code-block.css';
import type { ReactNode } from 'react';
import { CopyButton } from './copy-button.tsx';
import { withWholeWords } from './sentence.tsx';

/** Laying out more than this would stall the page. Copying still gives all of it. */
const LONGEST_SHOWN = 20_000;

interface Props {
  text: string;
  /** "the command": names the copy button. */
  what: string;
  isDiff?: boolean;
}

export function CodeBlock({ text, what, isDiff }: Props): ReactNode {
  const render = isDiff ? tintDiff : withWholeWords;
  return (
    <div className="code-block">
      <pre>
        {render(text.slice(0, LONGEST_SHOWN).trimEnd())}
        {text.length > LONGEST_SHOWN && <span className="muted">{'\n'}… Copy it to get the rest.</span>}
      </pre>
      <CopyButton text={text} label={`Copy ${what}`} />
    </div>
  );
}

const DIFF_TONES: Record<string, string> = { '+': 'ok', '-': 'error', '@': 'muted' };

function tintDiff(diff: string): ReactNode {
  return [...diff.matchAll(/.*\n?/g)].map(({ 0: line, index }) => (
    <span key={index} className={DIFF_TONES[line.charAt(0)]}>
      {line}
    </span>
  ));
}
