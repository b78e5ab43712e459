import './step-bar.css';
import { lazy, type ReactNode } from 'react';
import { count } from '../../core/explain/phrases.ts';
import { openDialog, showOverview } from '../store/edit.ts';
import { useStore } from '../store/store.ts';
import { objectOf, stepOf } from '../store/workspace.ts';
import { Icon } from '../ui/icon.tsx';
import { Lazily } from '../ui/lazily.tsx';
import { Popover } from '../ui/popover.tsx';

const Timeline = lazy(async () => ({ default: (await import('./timeline.tsx')).Timeline }));
const AddStepMenu = lazy(async () => ({ default: (await import('./step-menus.tsx')).AddStepMenu }));
const MoreMenu = lazy(async () => ({ default: (await import('./step-menus.tsx')).MoreMenu }));

/** Where the panes stand: which object of a release, and which step of a history. One step of one object needs no bar. */
export function StepBar(): ReactNode {
  const objects = useStore(({ workspace }) => workspace.release.objects.length);
  const hasHistory = useStore(({ workspace }) => objectOf(workspace).steps.length > Math.min(workspace.step, 1));
  const label = useStore(({ workspace, result }) => (result?.object === workspace.object ? result.label : ''));
  if (objects === 1 && !hasHistory) return null;
  return (
    <div className="step-bar">
      {objects > 1 && (
        <nav className="breadcrumb" aria-label="Object">
          <button type="button" className="link" onClick={showOverview}>
            <Icon name="left" /> All {count(objects, 'object')}
          </button>
          <h2>{label}</h2>
        </nav>
      )}
      <Lazily>{hasHistory && <Timeline movable />}</Lazily>
    </div>
  );
}

/** The buttons beside the verdict. */
export function StepActions(): ReactNode {
  const workspace = useStore((state) => state.workspace);
  const { crds = [], schema } = objectOf(workspace);
  const crdCount = crds.length + workspace.release.crds.length;
  const step = stepOf(workspace);
  return (
    <div className="step-actions">
      {step && !('body' in step) ? (
        <button type="button" className="button" onClick={() => openDialog({ name: 'schema', step: workspace.step })}>
          Edit the new schema
        </button>
      ) : (
        (schema || crdCount > 0) && (
          <button type="button" className="button quiet" onClick={() => openDialog({ name: 'schema' })}>
            {schema ? 'Schema' : count(crdCount, 'CRD')}
          </button>
        )
      )}
      {!workspace.overview && (
        <Popover label="Add a step" className="button quiet square" face={<Icon name="plus" />}>
          <AddStepMenu />
        </Popover>
      )}
      <Popover label="More" className="button quiet square" face={<Icon name="more" />}>
        <MoreMenu />
      </Popover>
    </div>
  );
}
