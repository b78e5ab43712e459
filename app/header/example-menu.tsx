import './example-menu.css';
import { type ReactNode, useEffect, useState } from 'react';
import { forgetEarlierDrafts, ownDrafts } from '../store/drafts.ts';
import { openAddress } from '../store/open-input.ts';
import { currentWorkspace, notifyFailure, show } from '../store/store.ts';
import { MenuItem } from '../ui/popover.tsx';

/** The examples, and the tab's earlier work, which Back and Forward may no longer reach. */
export default function ExampleMenu(): ReactNode {
  const [examples, setExamples] = useState<{ name: string; title: string }[]>([]);
  const earlier = ownDrafts().filter(({ id }) => id !== currentWorkspace().id);
  useEffect(() => {
    fetch('examples/index.json')
      .then((response) => response.json())
      .then(setExamples, () => notifyFailure('The list of examples could not be loaded.'));
  }, []);

  return (
    <div className="example-menu">
      {earlier.length > 0 && (
        <section aria-label="Earlier work">
          <h2>Your earlier work in this tab</h2>
          {earlier.map((draft) => (
            <MenuItem key={draft.id} onChoose={() => show(draft)}>
              {draft.label ?? 'Untitled'}
              <time className="muted">{new Date(draft.id).toLocaleTimeString(undefined, { timeStyle: 'short' })}</time>
            </MenuItem>
          ))}
          <MenuItem onChoose={forgetEarlierDrafts}>
            <span className="error">Forget earlier work</span>
          </MenuItem>
          <hr />
        </section>
      )}
      {examples.map(({ name, title }) => (
        <MenuItem key={name} onChoose={() => openAddress(`#example=${name}`)}>
          {title}
        </MenuItem>
      ))}
    </div>
  );
}
