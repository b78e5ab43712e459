// What the page's panes have and the embed's lack. It loads after the first rows are shown.

import type { ReactNode } from 'react';
import type { Pane } from '../../core/explain/report.ts';
import { PANE_NAMES } from '../../core/view/layout.ts';
import type { StepView } from '../../core/view/view-step.ts';
import { currentWorkspace } from '../store/store.ts';
import { typedText } from '../store/workspace.ts';
import { CopyButton } from '../ui/copy-button.tsx';
import { Splitter } from '../ui/splitter.tsx';
import { ask } from '../worker/client.ts';
import { usePanes } from './pane-store.ts';

export { TextPane } from './text-pane.tsx';

interface ActionsProps {
  pane: Pane;
  view: StepView;
  showsText: boolean;
  onEdit: (() => void) | undefined;
  onLeave: () => void;
}

export function PaneActions({
  pane,
  view: { layout, unreadable },
  showsText,
  onEdit,
  onLeave,
}: ActionsProps): ReactNode {
  const typing = usePanes(({ editing }) => showsText && pane !== 'merged' && editing[pane] !== undefined);
  const name = PANE_NAMES[pane];
  const aside = pane === 'applied' ? layout.aside : undefined;
  return (
    <span className="pane-actions">
      {onEdit && (typing || !showsText) && (
        <button
          type="button"
          className={`button pane-edit ${typing ? 'primary' : 'quiet link'}`}
          aria-label={typing ? `Done editing ${name}` : `Edit ${name}`}
          onClick={typing ? onLeave : onEdit}
        >
          {typing ? 'Done' : 'Edit'}
        </button>
      )}
      {(layout.filled[pane] || aside || unreadable.includes(pane)) && (
        <CopyButton label={`Copy ${name}`} text={() => textOf(pane, aside)} />
      )}
    </span>
  );
}

/** An input as it was typed, and a result as the server stores it. */
async function textOf(pane: Pane, aside: string | undefined): Promise<string> {
  const workspace = currentWorkspace();
  const typed = pane === 'merged' ? undefined : typedText(workspace, pane);
  if (typed !== undefined || pane === 'applied') return typed ?? aside ?? '';
  const stored = await ask('storedText', { object: workspace.object, step: workspace.step, pane });
  if (stored.text === undefined) throw new Error(stored.withheld);
  return stored.text;
}

/** Where Live and Applied end, in percent. */
type Edges = readonly [number, number];

const NARROWEST_PERCENT = 15;

export function PaneSplitters({ edges, onChange }: { edges: Edges; onChange: (edges: Edges) => void }): ReactNode {
  return ['Live', 'Applied'].map((name, index) => (
    <Splitter
      key={name}
      label={`Width of ${name}`}
      percent={edges[index] as number}
      min={(edges[index - 1] ?? 0) + NARROWEST_PERCENT}
      max={(edges[index + 1] ?? 100) - NARROWEST_PERCENT}
      onChange={(edge) => onChange(index === 0 ? [edge, edges[1]] : [edges[0], edge])}
    />
  ));
}
