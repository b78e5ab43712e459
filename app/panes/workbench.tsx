import { lazy, type ReactNode, useEffect, useState } from 'react';
import { Lazily } from '../ui/lazily.tsx';
import { Legend } from './legend.tsx';
import { followResults, usePanes } from './pane-store.ts';
import { Panes } from './panes.tsx';
import { TextPane } from './text-pane.tsx';

const Details = lazy(() => import('../details/details.tsx'));

/** One object at one step: the legend, the panes, and the bar with the recommended fix and the details. */
export function Workbench(): ReactNode {
  const view = usePanes((state) => state.view);
  const ready = view !== undefined;
  const [painted, setPainted] = useState(false);
  useEffect(followResults, []);
  // Nothing that the first rows can do without is fetched before they are on the screen.
  useEffect(() => {
    if (ready) requestAnimationFrame(() => setTimeout(setPainted, 0, true));
  }, [ready]);

  return (
    <div className="workbench">
      {view && (
        <>
          <Legend layout={view.layout} />
          <Panes view={view} Editor={TextPane} />
          <section className="details" aria-label="Details">
            <Lazily>{painted && <Details view={view} />}</Lazily>
          </section>
        </>
      )}
    </div>
  );
}
