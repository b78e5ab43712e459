import { lazy, type ReactNode, useEffect, useState } from 'react';
import { notifyFailure } from '../store/store.ts';
import { Lazily } from '../ui/lazily.tsx';
import { Legend } from './legend.tsx';
import type { Tools } from './pane.tsx';
import { followResults, usePanes } from './pane-store.ts';
import { Panes } from './panes.tsx';

const Details = lazy(() => import('../details/details.tsx'));

/** One object at one step: the legend, the panes, and the bar with the recommended fix and the details. */
export function Workbench(): ReactNode {
  const view = usePanes((state) => state.view);
  const ready = view !== undefined;
  const [tools, setTools] = useState<Tools>();
  useEffect(followResults, []);
  // Nothing that the first rows can do without is fetched before they are on the screen.
  useEffect(() => {
    if (ready) requestAnimationFrame(() => setTimeout(() => import('./pane-tools.tsx').then(setTools, notifyFailure)));
  }, [ready]);

  return (
    <div className="workbench">
      {view && (
        <>
          <Legend layout={view.layout} />
          <Panes view={view} tools={tools ?? {}} />
          <section className="details" aria-label="Details">
            <Lazily>{tools && <Details view={view} />}</Lazily>
          </section>
        </>
      )}
    </div>
  );
}
