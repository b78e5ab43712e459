import { type MouseEvent, memo, type ReactNode, useState } from 'react';
import type { Remedy } from '../../core/explain/remedies/remedy.ts';
import type { Topic } from '../../core/explain/report.ts';
import { takeRemedy } from '../store/edit.ts';
import { CodeBlock } from '../ui/code-block.tsx';
import { Icon } from '../ui/icon.tsx';
import { Sentence } from '../ui/sentence.tsx';
import { useAnswer } from '../worker/use-answer.ts';
import { ExportedText } from './exported.tsx';

/** Each fix costs a run of the scenario, so those further down the list are tried on request. */
const TRIED_UNASKED = 5;

export function Remedies({ topic, position }: { topic: Topic; position: number }): ReactNode {
  const [asked, setAsked] = useState(false);
  if (asked || position < TRIED_UNASKED) return <TriedRemedies topic={topic} />;
  return (
    <p>
      <button type="button" className="button" onClick={() => setAsked(true)}>
        Find fixes
      </button>
    </p>
  );
}

function TriedRemedies({ topic }: { topic: Topic }): ReactNode {
  const { output, failure, current } = useAnswer('remedies', { topic });
  if (!output?.remedies.length) {
    return (
      <p className="muted">
        <Sentence text={failure ?? (output ? (output.whyNone ?? '') : 'Trying fixes…')} />
      </p>
    );
  }
  return (
    // A fix that was tried on earlier text would undo what has been typed since.
    <fieldset disabled={!current}>
      <ul className="remedies" aria-label="Fixes">
        {output.remedies.map((remedy) => (
          <RemedyRow key={remedy.code + remedy.title} remedy={remedy} />
        ))}
      </ul>
    </fieldset>
  );
}

const RemedyRow = memo(function RemedyRow({ remedy }: { remedy: Remedy }): ReactNode {
  const { title, outcome, sideEffects } = remedy;
  const [open, setOpen] = useState(false);

  function tryIt({ currentTarget }: MouseEvent): void {
    // This button is about to go, with the problem that it solves.
    currentTarget.closest<HTMLElement>('[role="tabpanel"]')?.focus();
    takeRemedy(remedy);
  }

  return (
    <li className="remedy">
      <button type="button" className="remedy-try" title="Make this change here" onClick={tryIt}>
        <Sentence text={title} />
      </button>
      <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>
          <span>
            <Sentence text={outcome} />
            {!open && sideEffects.length > 0 && (
              <span className="muted">
                {' · '}
                <Sentence text={sideEffects.join(' ')} />
              </span>
            )}
          </span>
          <span className="remedy-more">
            Details <Icon name="down" />
          </span>
        </summary>
        {open && <Particulars remedy={remedy} />}
      </details>
    </li>
  );
});

function Particulars({ remedy: { sideEffects, command, withheld, setting } }: { remedy: Remedy }): ReactNode {
  return (
    <div className="remedy-particulars stack">
      <ul>
        {sideEffects.map((effect) => (
          <li key={effect}>
            <Sentence text={effect} />
          </li>
        ))}
      </ul>
      {setting && (
        <p>
          <strong>In {setting.tool}:</strong> <Sentence text={setting.advice} />
        </p>
      )}
      {command && <CodeBlock text={command} what="the command" />}
      {withheld && <ExportedText exported={{ withheld }} what="the command" />}
    </div>
  );
}
