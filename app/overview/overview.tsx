import './overview.css';
import { type ReactNode, useEffect } from 'react';
import { create } from 'zustand';
import { isSentWithRelease, type Release } from '../../core/release/release.ts';
import { notifyFailure, useStore, write } from '../store/store.ts';
import { openingPlace } from '../store/workspace.ts';
import { StepActions } from '../timeline/step-bar.tsx';
import { CodeBlock } from '../ui/code-block.tsx';
import { Grounds, VerdictLine } from '../verdict/verdict.tsx';
import { ask } from '../worker/client.ts';
import type { ReleaseOverview } from '../worker/overview-methods.ts';
import { type ObjectFilter, ObjectGroups } from './object-groups.tsx';
import { PlanOfFixes } from './plan-of-fixes.tsx';
import { SurveyGrid } from './survey-grid.tsx';

interface OverviewState {
  /** Which work the other fields belong to. */
  opening?: number;
  /** It stays on the screen while that of an edited release is made. */
  shown?: ReleaseOverview & { release: Release<string> };
  checked: number;
  filter: ObjectFilter;
}

/** Kept outside the component, so that the filters survive a visit to one object. */
const useOverview = create<OverviewState>(() => ({ checked: 0, filter: {} }));

async function refresh(release: Release<string>, opening: number, signal: AbortSignal): Promise<void> {
  if (useOverview.getState().opening !== opening) useOverview.setState({ opening, shown: undefined, filter: {} });
  let reply: ReleaseOverview | number = 0;
  while (typeof reply === 'number') {
    useOverview.setState({ checked: reply });
    reply = await ask('overview', undefined, signal);
  }
  const isNew = useOverview.getState().shown?.release !== release;
  useOverview.setState({ shown: { ...reply, release } });
  // Share is about one object, and the worst is the one that people ask about.
  if (isNew && !signal.aborted) write(openingPlace(release, reply.groups[0]?.items[0]?.object ?? 0), 'quiet');
}

/** A whole release, worst news first, or a survey of the owners where nothing is sent. */
export default function Overview(): ReactNode {
  const release = useStore(({ workspace }) => workspace.release);
  const opening = useStore(({ workspace }) => workspace.opening);
  const shown = useOverview((state) => (state.opening === opening ? state.shown : undefined));
  const checked = useOverview((state) => state.checked);
  const filter = useOverview((state) => state.filter);
  const isCurrent = shown?.release === release;

  useEffect(() => {
    const stale = new AbortController();
    refresh(release, opening, stale.signal).catch(notifyFailure);
    return () => stale.abort();
  }, [release, opening]);

  return (
    <>
      <div className="headline">
        <VerdictLine verdict={shown?.verdict} />
        <StepActions />
        {!shown?.survey && <Grounds />}
      </div>
      <div className="overview" aria-busy={!isCurrent}>
        {!isCurrent && checked > 0 && (
          <progress aria-label="Objects checked" max={release.objects.length} value={checked} />
        )}
        {shown && (
          <>
            <div className="overview-main">
              {shown.survey && <SurveyGrid {...shown.survey} filter={filter} onFilter={setFilter} />}
              {release.objects.every(({ live }) => !live) &&
                release.objects.some(({ steps }) => steps.some(isSentWithRelease)) && <NoLiveObjects />}
              <ObjectGroups {...shown} filter={filter} onFilter={setFilter} />
            </div>
            {shown.groups.some(({ harm }) => harm === 'refused') && (
              <PlanOfFixes release={shown.release} isCurrent={isCurrent} />
            )}
          </>
        )}
      </div>
    </>
  );
}

function NoLiveObjects(): ReactNode {
  return (
    <div className="no-live stack">
      <p>
        <strong>If these objects are in a cluster already, paste them anywhere on this page.</strong> Without them, each
        counts as new.
      </p>
      <CodeBlock what="the command" text="kubectl get -f MANIFESTS -o yaml --show-managed-fields --ignore-not-found" />
    </div>
  );
}

function setFilter(change: ObjectFilter): void {
  useOverview.setState(({ filter }) => ({ filter: { ...filter, ...change } }));
}
