import type { ReactNode } from 'react';
import { CopyButton } from './copy-button.tsx';
import { withWholeFlags } from './sentence.tsx';

/** Laying out more than this would stall the page. Copying still gives all of it. */
const LONGEST_SHOWN = 20_000;

interface Props {
  text: string;
  /** "the command": names the copy button. */
  what: string;
  render?: (shown: string) => ReactNode;
}

export function CodeBlock({ text, what, render = withWholeFlags }: Props): ReactNode {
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
