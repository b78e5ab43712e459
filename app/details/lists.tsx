import { type ReactNode, useState } from 'react';
import type { Topic } from '../../core/explain/report.ts';
import type { Path } from '../../core/fieldpath/path.ts';
import { groupBy } from '../../core/value/group-by.ts';
import { PANE_NAMES } from '../../core/view/layout.ts';
import type { PlacedFinding, StepView } from '../../core/view/view-step.ts';
import { revealLine } from '../panes/pane-store.ts';
import { selectPath } from '../store/edit.ts';
import { CodeBlock } from '../ui/code-block.tsx';
import { Icon } from '../ui/icon.tsx';
import { LongList } from '../ui/long-list.tsx';
import { OwnerSymbol } from '../ui/owner-name.tsx';
import { Paragraph, Sentence } from '../ui/sentence.tsx';
import { useAnswer } from '../worker/use-answer.ts';
import { Remedies } from './remedies.tsx';

// The drawer's lists: what is wrong with the fixes for it, and what changes.

const UNREADABLE = <p className="empty">This waits until the text can be read again.</p>;

/** The fixes for the whole step, and then for each owner's conflicts. */
export function AllRemedies({ view }: { view: StepView }): ReactNode {
  const { output: lists } = useAnswer('lists', {});
  if (view.unreadable.length > 0) return UNREADABLE;
  if (!view.topic) return <p className="empty">There is nothing to fix.</p>;
  const topics = [...groupBy(lists?.conflicts ?? [], ({ topic }) => topic)];
  const finding = view.findings.find(({ topic }) => topic === view.topic);

  return (
    <>
      <div className="problem">
        <div>
          <h3>{finding ? <Sentence text={finding.title} /> : 'To get this step through'}</h3>
          <p className="muted hint">
            Each fix was run before it was offered. A click tries it here, not in your cluster.
          </p>
        </div>
        <Remedies topic={view.topic} />
      </div>
      <LongList items={topics} page={20} className="problems">
        {([topic, conflicts], position) => (
          <div className="problem">
            <LongList items={conflicts} page={5} className="stack">
              {({ at, path, ownerId, story }) => (
                <div className="conflict">
                  <FieldLink path={at} title={path} />
                  <p className="muted hint">
                    <OwnerSymbol colour={view.layout.owners.find(({ id }) => id === ownerId)?.colour} />{' '}
                    <Sentence text={story} />
                  </p>
                </div>
              )}
            </LongList>
            {topics.length > 1 && <RemediesOnRequest topic={topic} position={position} />}
          </div>
        )}
      </LongList>
      {lists?.serverMessage && (
        <div className="problem">
          <h3>The server’s message</h3>
          <CodeBlock text={lists.serverMessage} what="the server’s message" />
        </div>
      )}
    </>
  );
}

/** Each fix costs a run of the scenario, so those further down a list are tried on request. */
const TRIED_UNASKED = 5;

function RemediesOnRequest({ topic, position }: { topic: Topic; position: number }): ReactNode {
  const [asked, setAsked] = useState(false);
  if (asked || position < TRIED_UNASKED) return <Remedies topic={topic} />;
  return (
    <p>
      <button type="button" className="button" onClick={() => setAsked(true)}>
        Find fixes
      </button>
    </p>
  );
}

export function Findings({ view: { findings } }: { view: StepView }): ReactNode {
  if (findings.length === 0) return <p className="empty">Nothing to warn of.</p>;
  return (
    <LongList items={findings} page={20} className="problems">
      {(finding, position) => (
        <div className="problem">
          <div className="finding-text">
            <Icon name={finding.severity} />
            <h3>
              <span className="visually-hidden">{finding.severity}: </span>
              <Sentence text={finding.title} />
            </h3>
            <Paragraph className="muted" text={finding.detail} /> <Whereabouts finding={finding} />
          </div>
          {finding.topic && <RemediesOnRequest topic={finding.topic} position={position} />}
        </div>
      )}
    </LongList>
  );
}

function Whereabouts({ finding: { path, at } }: { finding: PlacedFinding }): ReactNode {
  if (!at && !path?.length) return null;
  return (
    <button type="button" className="link" onClick={() => (at ? revealLine(at.pane, at.line) : selectPath(path))}>
      {at ? `${PANE_NAMES[at.pane]}, line ${at.line + 1}` : 'Show'}
    </button>
  );
}

const TONES = { added: 'ok', changed: 'warning', removed: 'error', reordered: '' };

export function Changes({ view }: { view: StepView }): ReactNode {
  const { output: lists, failure } = useAnswer('lists', {});
  const shows = view.layout.mergedShows;
  if (view.unreadable.length > 0) return UNREADABLE;
  if (view.changeCount === 0)
    return <p className="empty">{shows === 'nothing' ? 'There is no result to compare.' : 'No value changes.'}</p>;
  if (!lists) return <p className="empty">{failure}</p>;
  return (
    <>
      {shows !== 'result' && (
        <p className="panel-note">
          The server refuses this step. {shows === 'forced' ? 'Forcing it would make' : 'It asks for'} these changes.
        </p>
      )}
      <LongList items={lists.changes} className="changes">
        {({ at, path, kind, from, to }) => (
          <>
            <span className={`pill ${TONES[kind]}`}>{kind}</span> <FieldLink path={at} title={path} />{' '}
            <code>
              {from !== undefined && <span className="muted">{from}</span>}
              {from !== undefined && to !== undefined && ' → '}
              {to}
            </code>
          </>
        )}
      </LongList>
    </>
  );
}

/** A path that leads to its row in the panes. */
export function FieldLink({ path, title }: { path: Path; title: string }): ReactNode {
  return (
    <button type="button" className="field-link" title="Show in the panes" onClick={() => selectPath([...path])}>
      {title.split(/(?<=\])|(?=\.\w+[.[])/).flatMap((part, index) => [part, <wbr key={`${index + part}`} />])}
    </button>
  );
}
