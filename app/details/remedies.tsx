import './remedies.css';
import { type MouseEvent, type ReactNode, useState } from 'react';
import { count } from '../../core/explain/phrases.ts';
import type { Remedy } from '../../core/explain/remedies/remedy.ts';
import type { Topic } from '../../core/explain/report.ts';
import type { StepPlace } from '../../core/release/release.ts';
import { usePanes } from '../panes/pane-store.ts';
import { currentWorkspace, notifyFailure, notifyUndoable, write } from '../store/store.ts';
import { CodeBlock } from '../ui/code-block.tsx';
import { Paragraph, Sentence } from '../ui/sentence.tsx';
import { ask } from '../worker/client.ts';
import { withDelta } from '../worker/delta.ts';
import type { MethodInput } from '../worker/protocol.ts';
import { useAnswer } from '../worker/use-answer.ts';

/** The remedies of a topic, the recommended one first. With `brief`, the others wait until they are asked for. */
export function Remedies({ topic, brief = false }: { topic: Topic; brief?: boolean }): ReactNode {
  const { output, failure, current } = useAnswer('remedies', { topic });
  const barTopic = usePanes(({ view }) => view?.topic);
  const [all, setAll] = useState(!brief);
  if (!output?.remedies.length) {
    return <Paragraph className="muted" text={failure ?? (output ? (output.whyNone ?? '') : 'Trying fixes…')} />;
  }
  const others = output.remedies.length - 1;
  return (
    <ul className="remedies" aria-label="Fixes">
      {output.remedies.slice(0, all ? undefined : 1).map((remedy) => (
        <RemedyItem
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
            {count(others, 'other fix', 'other fixes')}
          </button>
        </li>
      )}
    </ul>
  );
}

interface ButtonProps {
  remedy: Remedy;
  /** It was tried on the text as it is now. One that was not would undo what has been typed since. */
  current: boolean;
  primary?: boolean;
}

/** Makes a remedy's change on the page. */
export function RemedyButton({ remedy, current, primary }: ButtonProps): ReactNode {
  function take({ currentTarget }: MouseEvent): void {
    // This button is about to go, with the problem that it solves.
    currentTarget.closest('.workbench')?.querySelector<HTMLElement>('.scroller')?.focus({ preventScroll: true });
    const { title, outcome, scenario } = remedy;
    const { object } = currentWorkspace();
    const step = scenario.view?.step ?? scenario.steps.length;
    takeRemedies([{ object, scenario }], { object, step }, `${title}: ${outcome}`);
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
function RemedyItem({ remedy, current, inBar, brief }: ButtonProps & { inBar: boolean; brief: boolean }): ReactNode {
  const { outcome, sideEffects, recommended, edit, command, setting, next, withheld } = remedy;
  const [open, setOpen] = useState(inBar && !brief && recommended !== undefined);
  return (
    <li className="remedy">
      <div className="inline">
        <RemedyButton remedy={remedy} current={current} />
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
      <SideEffects effects={sideEffects} />
      {open && (
        <div className="stack">
          {edit && <CodeBlock text={edit} what="the edit" isDiff />}
          {command && <CodeBlock text={command} what="the command" />}
          {withheld && <Paragraph className="muted" text={withheld} />}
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

export function SideEffects({ effects }: { effects: readonly string[] }): ReactNode {
  return (
    <ul className="side-effects muted">
      {effects.map((effect) => (
        <li key={effect}>
          <Sentence text={effect} />
        </li>
      ))}
    </ul>
  );
}

export function takeRemedies(remedies: MethodInput<'takeRemedies'>['remedies'], place: StepPlace, done: string): void {
  const { release } = currentWorkspace();
  ask('takeRemedies', { remedies }).then((delta) => {
    // A fix that was tried on earlier text would undo what has been typed since.
    if (currentWorkspace().release !== release) return;
    write({ release: withDelta(release, delta), ...place }, 'edit');
    notifyUndoable(done);
  }, notifyFailure);
}
