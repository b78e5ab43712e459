import './remedies.css';
import { type MouseEvent, type ReactNode, useState } from 'react';
import type { Remedy } from '../../core/explain/remedies/remedy.ts';
import type { Topic } from '../../core/explain/report.ts';
import { usePanes } from '../panes/pane-store.ts';
import { takeRemedy } from '../store/edit.ts';
import { CodeBlock } from '../ui/code-block.tsx';
import { Sentence } from '../ui/sentence.tsx';
import { useAnswer } from '../worker/use-answer.ts';

/** The remedies of a topic, the recommended one first. With `brief`, the others wait until they are asked for. */
export function Fixes({ topic, brief = false }: { topic: Topic; brief?: boolean }): ReactNode {
  const { output, failure, current } = useAnswer('remedies', { topic });
  const barTopic = usePanes(({ view }) => view?.topic);
  const [all, setAll] = useState(!brief);
  if (!output?.remedies.length) {
    return (
      <p className="muted">
        <Sentence text={failure ?? (output ? (output.whyNone ?? '') : 'Trying fixes…')} />
      </p>
    );
  }
  const others = output.remedies.length - 1;
  return (
    <ul className="remedies" aria-label="Fixes">
      {output.remedies.slice(0, all ? undefined : 1).map((remedy) => (
        <Fix
          key={remedy.code + remedy.title}
          remedy={remedy}
          current={current}
          inBar={topic === barTopic}
          brief={brief}
        />
      ))}
      {!all && others > 0 && (
        <li>
          <button type="button" className="link" onClick={() => setAll(true)}>
            {others} other {others === 1 ? 'fix' : 'fixes'}
          </button>
        </li>
      )}
    </ul>
  );
}

/** Makes a remedy's change here. One that was tried on earlier text would undo what has been typed since. */
export function FixButton({
  remedy,
  current,
  primary,
}: {
  remedy: Remedy;
  current: boolean;
  primary?: boolean;
}): ReactNode {
  function take({ currentTarget }: MouseEvent): void {
    // This button is about to go, with the problem that it solves.
    currentTarget.closest('.workbench')?.querySelector<HTMLElement>('.scroller')?.focus({ preventScroll: true });
    takeRemedy(remedy);
  }
  return (
    <button
      type="button"
      className={`button fix ${primary ? 'primary' : ''}`}
      title="Try it here. Nothing is sent to a cluster."
      disabled={!current}
      onClick={take}
    >
      <span>
        <Sentence text={remedy.title} />
      </span>
    </button>
  );
}

/** With `inBar`, the bar already says why it is recommended. */
function Fix({
  remedy,
  current,
  inBar,
  brief,
}: {
  remedy: Remedy;
  current: boolean;
  inBar: boolean;
  brief: boolean;
}): ReactNode {
  const { outcome, sideEffects, recommended, edit, command, setting, next, withheld } = remedy;
  const [open, setOpen] = useState(inBar && !brief && recommended !== undefined);
  return (
    <li className="remedy">
      <div className="inline">
        <FixButton remedy={remedy} current={current} />
        {recommended && <span className="pill ok">Recommended</span>}
        {(edit || command || setting || next || withheld) && (
          <button type="button" className="link" aria-expanded={open} onClick={() => setOpen(!open)}>
            How to do it
          </button>
        )}
      </div>
      <p>
        <Sentence text={outcome.replace(/\.?$/, '.')} /> {!inBar && recommended && <Sentence text={recommended} />}
      </p>
      <ul className="side-effects muted">
        {sideEffects.map((effect) => (
          <li key={effect}>
            <Sentence text={effect} />
          </li>
        ))}
      </ul>
      {open && (
        <div className="stack">
          {edit && <CodeBlock text={edit} what="the edit" render={tintDiff} />}
          {command && <CodeBlock text={command} what="the command" />}
          {withheld && (
            <p className="muted">
              <Sentence text={withheld} />
            </p>
          )}
          {setting && (
            <p>
              <strong>In {setting.tool}:</strong> <Sentence text={setting.advice} />
            </p>
          )}
          {next && <CodeBlock text={next} what="the next command" />}
        </div>
      )}
    </li>
  );
}

const DIFF_TONES: Record<string, string> = { '+': 'ok', '-': 'error', '@': 'muted' };

export function tintDiff(diff: string): ReactNode {
  return [...diff.matchAll(/.*\n?/g)].map(({ 0: line, index }) => (
    <span key={index} className={DIFF_TONES[line.charAt(0)]}>
      {line}
    </span>
  ));
}
