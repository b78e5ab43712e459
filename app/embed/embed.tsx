import './embed.css';
import { type ReactNode, useEffect } from 'react';
import { ForceToggle } from '../header/sender.tsx';
import { Legend } from '../panes/legend.tsx';
import { followResults, usePanes } from '../panes/pane-store.ts';
import { Panes } from '../panes/panes.tsx';
import { siteAddress } from '../share/site-address.ts';
import { selectObject, selectStep } from '../store/edit.ts';
import { useStore } from '../store/store.ts';
import { objectOf, openingPlace } from '../store/workspace.ts';
import { Timeline } from '../timeline/timeline.tsx';
import { Icon, IconButton } from '../ui/icon.tsx';
import { Sentence } from '../ui/sentence.tsx';
import { Narration, Verdict } from '../verdict/verdict.tsx';
import { useAnswer } from '../worker/use-answer.ts';

/** The read-only view for docs pages. It fills its frame, and tells the height at which its panes would not scroll. */
export function Embed({ onHeight }: { onHeight: (height: number) => void }): ReactNode {
  const view = usePanes((state) => state.view);
  const place = usePanes((state) => state.place);
  const failure = useStore(({ notice }) => (notice?.tone === 'error' ? notice.text : undefined));
  useEffect(followResults, []);
  useEffect(() => {
    const scroller = place && document.querySelector('.scroller');
    if (scroller) onHeight(innerHeight + scroller.scrollHeight - scroller.clientHeight);
  }, [place, onHeight]);

  return (
    <main className="embed">
      <h1 className="visually-hidden">SSA Explorer</h1>
      {view && <Stepper />}
      <Verdict />
      {failure && (
        <p className="embed-failure error" role="alert">
          <Sentence text={failure} />
        </p>
      )}
      {view && (
        <>
          <Narration />
          <Legend layout={view.layout} />
          <Panes view={view} />
          <Foot />
        </>
      )}
    </main>
  );
}

function Stepper(): ReactNode {
  const { release, object, step } = useStore(({ workspace }) => workspace);
  const { live, steps } = useStore(({ workspace }) => objectOf(workspace));
  return (
    <div className="embed-steps">
      {release.objects.length > 1 && (
        <select
          className="input"
          aria-label="Scenario"
          value={object}
          onChange={({ target }) => selectObject(Number(target.value))}
        >
          {[...release.objects.entries()].map(([number, { title }]) => (
            <option key={number} value={number}>
              {title ?? `Scenario ${number + 1}`}
            </option>
          ))}
        </select>
      )}
      <Timeline />
      <ForceToggle />
      {steps.length > 1 && (
        <span className="stepper">
          <IconButton
            icon="left"
            label="Previous step"
            disabled={step <= (live ? 0 : 1)}
            onClick={() => selectStep(step - 1)}
          />
          <IconButton
            icon="right"
            label="Next step"
            disabled={step >= steps.length}
            onClick={() => selectStep(step + 1)}
          />
        </span>
      )}
    </div>
  );
}

/** Until the reader changes the step or the field, the address that opened the view serves as the link. */
function Foot(): ReactNode {
  const address = useStore(({ workspace }) => {
    const opened = openingPlace(workspace.release, workspace.object);
    return workspace.step === opened.step && workspace.field === opened.field ? workspace.address : '';
  });
  return (
    <div className="embed-foot">
      <p className="muted">Select a line for its story.</p>
      {address ? <WayOut fragment={address} /> : <WayOutFromHere />}
    </div>
  );
}

function WayOutFromHere(): ReactNode {
  const field = useStore(({ workspace }) => workspace.field);
  // The reader already has all of this scenario, so the link masks nothing further.
  const { output, current } = useAnswer('link', { field });
  return <WayOut fragment={current ? output : undefined} />;
}

function WayOut({ fragment }: { fragment: string | undefined }): ReactNode {
  return (
    <a className="button quiet link" href={fragment && siteAddress() + fragment} target="_blank" rel="noreferrer">
      Open in the explorer <Icon name="external" />
    </a>
  );
}
