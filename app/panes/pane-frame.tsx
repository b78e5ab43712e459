import type { ReactNode } from 'react';
import { OPS } from '../../core/clients/ops.ts';
import type { Pane, StepView } from '../../core/explain/report.ts';
import { type State, useStore } from '../store/store.ts';

export const PANES = ['live', 'applied', 'merged'] as const;
export const PANE_NAMES: Record<Pane, string> = { live: 'Live', applied: 'Applied', merged: 'Merged' };

const MERGED_SHOWS: Record<StepView['mergedShows'], string> = {
  result: 'what the server stores',
  forced: 'if forced',
  refused: 'refused, not stored',
  nothing: '',
};

function captionOf({ workspace, result }: State, pane: Pane): string {
  if (pane === 'merged') return MERGED_SHOWS[result?.painted.mergedShows ?? 'nothing'];
  if (pane === 'live') return workspace.step > 1 ? `after step ${workspace.step - 1}` : 'in the cluster now';
  const step = result?.steps[workspace.step - 1];
  return step ? `the ${OPS[step.op].body}` : '';
}

interface Props {
  pane: Pane;
  actions?: ReactNode;
  children: ReactNode;
}

export function PaneFrame({ pane, actions, children }: Props): ReactNode {
  const caption = useStore((state) => captionOf(state, pane));
  const preview = useStore(({ result }) => pane === 'merged' && result?.painted.mergedShows !== 'result');
  const stale = useStore(({ result }) => result?.painted !== result?.view);
  const name = PANE_NAMES[pane];
  return (
    <section
      className={`pane pane-${pane}`}
      aria-label={caption ? `${name} (${caption})` : name}
      data-stale={stale || undefined}
    >
      <div className="pane-head">
        <h2>{name}</h2>
        {caption && <span className={preview ? 'pill warning' : 'muted'}>{caption}</span>}
        {stale && pane === 'merged' && <span className="pill">stale</span>}
        <span className="pane-actions">{actions}</span>
      </div>
      {children}
    </section>
  );
}
