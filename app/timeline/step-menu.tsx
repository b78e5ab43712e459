import type { ReactNode } from 'react';
import type { Subresource } from '../../core/cluster/resource.ts';
import { deleteStep, editStep, moveStep } from '../store/edit-scenario.ts';
import { useStore } from '../store/store.ts';
import { scenarioOf, stepOf, type TypedStep } from '../store/workspace.ts';
import { MenuItem } from '../ui/popover.tsx';

/** The rarer settings of the selected step, and its place in the timeline. */
export function StepMenu({ onEditSchema }: { onEditSchema: () => void }): ReactNode {
  const workspace = useStore((state) => state.workspace);
  const { steps, schema } = scenarioOf(workspace);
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
      <MenuItem onChoose={onEditSchema}>{schema ? 'Edit the schema…' : 'Add or edit CRDs…'}</MenuItem>
    </>
  );
}

function StepSettings({ step, bare }: { step: TypedStep; bare: boolean }): ReactNode {
  return (
    <div className="step-settings stack">
      {step.op !== 'change-schema' && !bare && (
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
          {step.op.endsWith('-patch') && (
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
