import './story.css';
import { type ReactNode, useEffect, useRef } from 'react';
import type { Path } from '../../core/fieldpath/path.ts';
import { PANE_NAMES } from '../../core/view/layout.ts';
import type { Story as FieldStory } from '../../core/view/story.ts';
import { Remedies } from '../details/remedies.tsx';
import { selectStep } from '../store/edit.ts';
import { IconButton } from '../ui/icon.tsx';
import { LongList } from '../ui/long-list.tsx';
import { OwnerName } from '../ui/owner-name.tsx';
import { Paragraph, Sentence } from '../ui/sentence.tsx';
import { useAnswer } from '../worker/use-answer.ts';
import { CellText } from './cell.tsx';
import { selectRow, usePanes } from './pane-store.ts';

/** Who owns the selected field, why it ends up as it does, its values, and what to do about it. */
export default function Story({ path, withRemedies }: { path: Path; withRemedies: boolean }): ReactNode {
  const { output: story, failure } = useAnswer('story', { path });
  const frame = useRef<HTMLElement>(null);
  const unreadable = usePanes(({ view }) => Boolean(view?.unreadable.length));
  const title = story?.title;

  // It comes into sight as it grows, for as long as its row stays there too.
  useEffect(() => {
    const element = frame.current;
    if (!title || !element || !document.hasFocus()) return;
    const observer = new ResizeObserver(() => {
      if (element.matches(':focus-within') || document.activeElement?.closest('.text-pane')) return;
      element.scrollIntoView({ block: 'nearest' });
      document.querySelector('[data-selected]')?.scrollIntoView({ block: 'nearest' });
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [title]);

  function close(): void {
    frame.current?.closest('.sheet')?.querySelector<HTMLElement>('.cells')?.focus({ preventScroll: true });
    selectRow(undefined);
  }

  if (unreadable) return <p className="story muted">This line is explained once the text can be read again.</p>;
  if (!story) return failure && <p className="story error">{failure}</p>;
  return (
    <section ref={frame} className="story" aria-label="Field">
      <IconButton icon="close" label="Close the explanation" onClick={close} />
      <h3>
        <code>{story.title}</code>
      </h3>
      <div className="story-parts">
        <div className="stack">
          <p aria-live="polite">
            <Sentence text={story.reason} />
          </p>
          <Owners owners={story.owners} />
          <Paragraph className="muted" text={[story.merges, story.unknown].filter(Boolean).join(' ')} />
          {story.history.length > 1 && (
            <LongList items={story.history} page={6} className="muted">
              {({ step, sentence }) => (
                <>
                  <button type="button" className="link" onClick={() => selectStep(step)}>
                    Step {step}
                  </button>{' '}
                  <Sentence text={sentence} />
                </>
              )}
            </LongList>
          )}
        </div>
        {story.values.length > 0 && <Values values={story.values} />}
        {withRemedies && story.topic && <Remedies key={story.topic} topic={story.topic} brief />}
      </div>
    </section>
  );
}

function Values({ values }: Pick<FieldStory, 'values'>): ReactNode {
  return (
    <dl className="story-values">
      {values.map(({ pane, lines, more }) => (
        <div key={pane} data-tone={values.length > 1 ? (pane === 'live' ? 'removed' : 'added') : undefined}>
          <dt>{PANE_NAMES[pane]}</dt>
          <dd>
            {lines.map((cell) => (
              <CellText key={cell.line} cell={cell} />
            ))}
            {lines.length === 0 && <span className="muted">does not have it</span>}
            {more > 0 && <span className="muted">and {more} more lines that differ</span>}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Owners({ owners: { live, merged } }: Pick<FieldStory, 'owners'>): ReactNode {
  const shows = usePanes(({ view }) => view?.layout.mergedShows);
  const decided = shows === 'result' || shows === 'forced';
  const condition = shows === 'forced' ? ' if forced' : '';
  const gaining = decided ? merged.filter((owner) => !live.some(({ id }) => id === owner.id)) : [];
  return (
    <ul className="story-owners">
      {[...live, ...gaining].map((owner) => {
        const loses = decided && !merged.some(({ id }) => id === owner.id);
        const fate = gaining.includes(owner)
          ? `gains it${condition}`
          : `owns it${loses ? `, and loses it${condition}` : ''}`;
        return (
          <li key={owner.id} title={[owner.operation, owner.time].filter(Boolean).join(', ')}>
            <OwnerName {...owner} /> {fate}
          </li>
        );
      })}
    </ul>
  );
}
