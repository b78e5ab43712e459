import { lazy, type ReactNode } from 'react';
import { isPatch, OPS, type Op, opsFor } from '../../core/clients/ops.ts';
import type { Subresource } from '../../core/cluster/resource.ts';
import { count } from '../../core/explain/phrases.ts';
import { Sender } from '../header/sender.tsx';
import { addStep, deleteStep, editStep, moveStep, openDialog } from '../store/edit.ts';
import { currentWorkspace, notifyFailure, useStore, write } from '../store/store.ts';
import { objectOf, stepOf, type TypedStep } from '../store/workspace.ts';
import { Icon } from '../ui/icon.tsx';
import { Lazily } from '../ui/lazily.tsx';
import { MenuItem, Popover } from '../ui/popover.tsx';
import { ask } from '../worker/client.ts';
import { Timeline } from './timeline.tsx';

const StepDialog = lazy(() => import('./step-dialog.tsx'));

/** The timeline, and how its selected step is sent. */
export function StepBar(): ReactNode {
  const workspace = useStore((state) => state.workspace);
  const { crds = [], schema, error } = objectOf(workspace);
  const crdCount = crds.length + workspace.release.crds.length;
  const step = stepOf(workspace);

  if (workspace.id === 0) return <div className="step-bar" />;
  return (
    <div className="step-bar">
      <div className="steps">
        <Timeline movable />
        <Popover label="Add a step" className="button quiet square" face={<Icon name="plus" />}>
          {opsFor(schema !== undefined).map((op) => (
            <MenuItem key={op} onChoose={() => addDraft(op).catch(notifyFailure)}>
              {OPS[op].label}
            </MenuItem>
          ))}
        </Popover>
      </div>
      <div className="step-controls">
        {error && (
          <button
            type="button"
            className="button quiet"
            aria-label="Remove the pasted error"
            title={error}
            onClick={removeErrors}
          >
            Pasted error <Icon name="close" />
          </button>
        )}
        {(schema || crdCount > 0) && (
          <button type="button" className="button" onClick={() => openDialog({ name: 'schema' })}>
            {schema ? 'Schema' : count(crdCount, 'CRD')}
          </button>
        )}
        {step && !('body' in step) && (
          <button type="button" className="button" onClick={() => openDialog({ name: 'schema', step: workspace.step })}>
            Edit the new schema
          </button>
        )}
        {step && <Sender />}
        <Popover label="More about this step" className="button quiet square" face={<Icon name="more" />}>
          <StepMenu />
        </Popover>
      </div>
      <Lazily>{workspace.dialog && <StepDialog key={workspace.id} {...workspace.dialog} />}</Lazily>
    </div>
  );
}

async function addDraft(op: Op): Promise<void> {
  const { object, step } = currentWorkspace();
  const drafted = await ask('draftStep', { object, step, op });
  addStep(drafted);
  if (!('body' in drafted)) openDialog({ name: 'schema', step: step + 1 });
}

function removeErrors(): void {
  const { release } = currentWorkspace();
  const objects = release.objects.map((object) => (object.error ? { ...object, error: undefined } : object));
  write({ release: { ...release, objects, errors: [] } }, 'edit');
}

/** The rarer settings of the selected step, and its place in the timeline. */
function StepMenu(): ReactNode {
  const workspace = useStore((state) => state.workspace);
  const { steps, schema } = objectOf(workspace);
  const step = stepOf(workspace);
  const number = workspace.step;
  return (
    <>
      {step && (
        <>
          <StepSettings step={step} bare={schema !== undefined} />
          <hr />
          <MenuItem disabled={number === 1} onChoose={() => moveStep(number, number - 1)}>
            Move earlier
          </MenuItem>
          <MenuItem disabled={number === steps.length} onChoose={() => moveStep(number, number + 1)}>
            Move later
          </MenuItem>
          <MenuItem onChoose={deleteStep}>
            <span className="error">Delete step {number}</span>
          </MenuItem>
          <hr />
        </>
      )}
      <MenuItem onChoose={() => openDialog({ name: 'schema' })}>
        {schema ? 'Edit the schema…' : 'Add or edit CRDs…'}
      </MenuItem>
    </>
  );
}

function StepSettings({ step, bare }: { step: TypedStep; bare: boolean }): ReactNode {
  return (
    <div className="step-settings stack">
      {'body' in step && !bare && (
        <>
          <label className="labelled">
            Subresource
            <select
              className="input"
              value={step.subresource ?? ''}
              onChange={({ target }) => editStep({ subresource: (target.value || undefined) as Subresource })}
            >
              <option value="">none</option>
              <option>status</option>
              <option>scale</option>
            </select>
          </label>
          {step.op && isPatch(step.op) && (
            <Setting label="API version" name="apiVersion" value={step.apiVersion} placeholder="the one last used" />
          )}
          <label className="labelled">
            Time (UTC)
            <input
              type="datetime-local"
              className="input"
              step={1}
              max="9999-12-31T23:59"
              value={step.time ? new Date(step.time).toISOString().slice(0, 19) : ''}
              onChange={({ target }) =>
                editStep({
                  time: target.value ? new Date(`${target.value}Z`).toISOString().replace('.000', '') : undefined,
                })
              }
            />
          </label>
        </>
      )}
      <Setting label="Note" name="about" value={step.about} placeholder="shown with the step" />
    </div>
  );
}

interface SettingProps {
  label: string;
  name: 'apiVersion' | 'about';
  value: string | undefined;
  placeholder: string;
}

function Setting({ label, name, value = '', placeholder }: SettingProps): ReactNode {
  return (
    <label className="labelled">
      {label}
      <input
        type="text"
        className="input"
        value={value}
        placeholder={placeholder}
        onChange={({ target }) => editStep({ [name]: target.value || undefined })}
      />
    </label>
  );
}
