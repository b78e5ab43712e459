import './details.css';
import {
  type ComponentType,
  type CSSProperties,
  type ReactNode,
  useDeferredValue,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import type { Topic } from '../../core/explain/report.ts';
import type { StepView } from '../../core/view/view-step.ts';
import { type Drawer, usePanes } from '../panes/pane-store.ts';
import { Icon } from '../ui/icon.tsx';
import { Paragraph } from '../ui/sentence.tsx';
import { Splitter } from '../ui/splitter.tsx';
import { useAnswer } from '../worker/use-answer.ts';
import { AllRemedies, Changes, Findings } from './lists.tsx';
import { Owners } from './owners.tsx';
import { Patch } from './patch.tsx';
import { RemedyButton } from './remedies.tsx';

const PANELS: Record<Drawer, ComponentType<{ view: StepView }>> = {
  Fixes: AllRemedies,
  Changes,
  Findings,
  Owners,
  Patch,
};

/** The bar under the panes, with the recommended fix, and the drawer that it opens. */
export default function Details({ view: latest }: { view: StepView }): ReactNode {
  // The panes are painted first.
  const view = useDeferredValue(latest);
  const place = usePanes((state) => state.place);
  const drawer = usePanes(
    ({ drawer, editing }) => drawer ?? (editing.live || editing.applied ? 'closed' : drawerFor(view)),
  );
  const [top, setTop] = useState(55);
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (drawer && place) panel.current?.scrollTo({ top: 0 });
  }, [drawer, place]);
  const Panel = drawer === 'closed' ? undefined : PANELS[drawer];
  const counts: Partial<Record<Drawer, number>> = { Changes: view.changeCount, Findings: view.findings.length };
  const isEmpty = view.layout.lineCount === 0;
  const offered: Partial<Record<Drawer, boolean>> = {
    Fixes: view.topic !== undefined,
    Findings: !isEmpty || view.findings.length > 0,
  };
  const names = (Object.keys(PANELS) as Drawer[]).filter((name) => name === drawer || (offered[name] ?? !isEmpty));

  function toggle(name: Drawer): void {
    usePanes.setState({ drawer: name === drawer ? 'closed' : name });
    // On a phone the drawer opens below the edge of the screen.
    if (name !== drawer) requestAnimationFrame(() => panel.current?.scrollIntoView({ block: 'nearest' }));
  }

  return (
    <>
      {Panel && <Splitter horizontal label="Height of the panes" percent={top} min={20} max={80} onChange={setTop} />}
      <div className="details-body" style={Panel && ({ '--height': `${100 - top}cqh` } as CSSProperties)}>
        <div className="bar">
          <div className="bar-news">
            {view.topic && view.unreadable.length === 0 ? (
              <Recommended
                key={place}
                topic={view.topic}
                about={view.findings.find(({ topic }) => topic === view.topic)?.title}
              />
            ) : (
              drawer !== 'Findings' && <Hint view={view} />
            )}
          </div>
          <div className="bar-tabs">
            {names.map((name) => (
              <button key={name} type="button" aria-expanded={name === drawer} onClick={() => toggle(name)}>
                {name === 'Fixes' ? 'How to fix' : name}{' '}
                {Boolean(counts[name]) && (
                  <span className={`pill ${name === 'Findings' ? view.findings[0]?.severity : ''}`}>
                    {counts[name]}
                  </span>
                )}
              </button>
            ))}
          </div>
        </div>
        {Panel && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
          <section ref={panel} className="panel" aria-label={drawer} tabIndex={0}>
            <Panel key={place} view={view} />
          </section>
        )}
      </div>
    </>
  );
}

/** Findings opens by itself for an error that no row or line shows. */
function drawerFor({ findings: [worst], layout, unreadable }: StepView): Drawer | 'closed' {
  const hasNoRow = worst?.severity === 'error' && !layout.strip.some(({ news }) => news === 'conflict');
  return (hasNoRow && unreadable.length === 0) || (worst && layout.lineCount === 0 && !worst.at)
    ? 'Findings'
    : 'closed';
}

/** `about` is the title of the finding that the remedy is for. A refusal needs none, since the verdict names it. */
function Recommended({ topic, about }: { topic: Topic; about?: string }): ReactNode {
  const { output, failure, current } = useAnswer('remedies', { topic });
  const remedy = output?.remedies[0];
  if (!remedy) {
    return (
      <Paragraph
        className="muted"
        text={failure ?? (output ? [about && `${about}.`, output.whyNone].join(' ') : 'Trying fixes…')}
      />
    );
  }
  return (
    <>
      <strong>{remedy.recommended ? 'Recommended' : 'A way out'}</strong>
      <RemedyButton remedy={remedy} current={current} primary />
      <Paragraph
        className="muted"
        text={[about && `${about}.`, remedy.recommended ?? `${remedy.outcome}.`].join(' ')}
      />
    </>
  );
}

function Hint({ view: { findings, layout } }: { view: StepView }): ReactNode {
  const [worst] = findings;
  if (worst && worst.severity !== 'note' && !worst.at) {
    return (
      <>
        <Icon name={worst.severity} />
        <Paragraph text={worst.title} />
      </>
    );
  }
  return (
    layout.lineCount > 0 && <p className="muted">Select any line to see who set it, and why it ends up as it does.</p>
  );
}
