import './embed.css';
import { type CSSProperties, type ReactNode, useState } from 'react';
import type { Pane } from '../../core/explain/report.ts';
import { ForceToggle } from '../header/sender.tsx';
import { Legend } from '../panes/legend.tsx';
import { PaneBody } from '../panes/pane-body.tsx';
import { PANES, PaneFrame } from '../panes/pane-frame.tsx';
import { Panes } from '../panes/panes.tsx';
import { selectStep } from '../store/edit.ts';
import { type State, useStore } from '../store/store.ts';
import { objectOf } from '../store/workspace.ts';
import { Timeline } from '../timeline/timeline.tsx';
import { IconButton } from '../ui/icon.tsx';
import { Sentence } from '../ui/sentence.tsx';
import { Narration, Verdict } from '../verdict/verdict.tsx';
import { EmbedFoot } from './embed-foot.tsx';

/** The compact, read-only view for docs pages. */
export function Embed(): ReactNode {
  const ready = useStore((state) => state.result !== undefined);
  const failure = useStore(({ notice }) => (notice?.tone === 'error' ? notice.text : undefined));
  const lines = useStore(longestPane);
  // The frame only grows, so that the page around it does not jump from step to step.
  const [tallest, setTallest] = useState(0);
  if (lines > tallest) setTallest(lines);

  return (
    <main className="embed" style={{ '--lines': tallest } as CSSProperties}>
      <h1 className="visually-hidden">SSA Explorer</h1>
      {ready && <Stepper />}
      <Verdict />
      {failure && (
        <p className="embed-failure error" role="alert">
          <Sentence text={failure} />
        </p>
      )}
      {ready && (
        <>
          <Narration />
          <Legend />
          <Panes Pane={EmbedPane} />
          <EmbedFoot />
        </>
      )}
    </main>
  );
}

function longestPane({ result }: State): number {
  const lengths = PANES.map((pane) => {
    const { lineMarks = [], managedFields: { first, last } = { first: 0, last: 0 } } =
      result?.painted.panes[pane] ?? {};
    return lineMarks.length - (last - first);
  });
  return Math.max(...lengths);
}

function Stepper(): ReactNode {
  const step = useStore(({ workspace }) => workspace.step);
  const first = useStore(({ workspace }) => (objectOf(workspace).live ? 0 : 1));
  const last = useStore(({ workspace }) => objectOf(workspace).steps.length);
  return (
    <div className="step-bar">
      <Timeline />
      <ForceToggle />
      {last > 1 && (
        <span className="stepper">
          <IconButton icon="left" label="Previous step" disabled={step <= first} onClick={() => selectStep(step - 1)} />
          <IconButton icon="right" label="Next step" disabled={step >= last} onClick={() => selectStep(step + 1)} />
        </span>
      )}
    </div>
  );
}

const NOTHING: Record<Pane, string> = { live: 'No object yet', applied: 'Nothing is sent', merged: 'No result' };

function EmbedPane({ pane }: { pane: Pane }): ReactNode {
  const text = useStore((state) => state.result?.painted.panes[pane].text ?? '');
  return (
    <PaneFrame pane={pane}>
      {text ? (
        <PaneBody pane={pane} label={`${pane} YAML`} text={text} roomy />
      ) : (
        <p className="embed-nothing">{NOTHING[pane]}</p>
      )}
    </PaneFrame>
  );
}
