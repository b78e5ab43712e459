import type { ReactNode } from 'react';
import { isPatch, OPS, type Op, opsFor } from '../../core/clients/ops.ts';
import type { Subresource } from '../../core/cluster/resource.ts';
import { withoutObject } from '../../core/release/edit-release.ts';
import { isSentWithRelease } from '../../core/release/release.ts';
import { editSender, openDialog } from '../store/edit.ts';
import { addStep, deleteStep, editStep, moveStep } from '../store/edit-steps.ts';
import { currentWorkspace, notifyFailure, notifyUndoable, useStore, write } from '../store/store.ts';
import { objectOf, openingPlace, stepOf, type TypedStep } from '../store/workspace.ts';
import { MenuItem } from '../ui/popover.tsx';
import { ask } from '../worker/client.ts';

export function AddStepMenu(): ReactNode {
  const bare = useStore(({ workspace }) => objectOf(workspace).schema !== undefined);
  return (
    <>
      {!bare && <MenuItem onChoose={() => addDraft(undefined)}>A manifest, sent by your tool</MenuItem>}
      {opsFor(bare)
        // The other tools are reached by adding a manifest, and then choosing the tool in the top bar.
        .filter((op) => (OPS[op].tool ?? 'kubectl') === 'kubectl')
        .map((op) => (
          <MenuItem key={op} onChoose={() => addDraft(op)}>
            {OPS[op].label}
          </MenuItem>
        ))}
      {!bare && <MenuItem onChoose={() => openDialog({ name: 'string-map' })}>Patch labels or annotations…</MenuItem>}
    </>
  );
}

function addDraft(op: Op | undefined): void {
  const { release, object, step } = currentWorkspace();
  ask('draftStep', { object, step, op }).then((drafted) => {
    if (currentWorkspace().release !== release) return;
    addStep(drafted);
    if (!('body' in drafted)) openDialog({ name: 'schema', step: step + 1 });
  }, notifyFailure);
}

/** The rarer settings of the selected step, and the rarer kinds of input. */
export function MoreMenu(): ReactNode {
  const workspace = useStore((state) => state.workspace);
  const { release, overview, step: number } = workspace;
  const { steps, schema } = objectOf(workspace);
  const step = stepOf(workspace);
  const { op, manager, version, namespace } = release.choices;
  const isRelease = release.objects.some((object) => object.steps.some(isSentWithRelease));
  return (
    <>
      {(step || isRelease) && (
        <>
          <div className="step-settings stack">
            {isRelease && (
              <Setting
                label="Namespace"
                placeholder="for manifests that name none"
                value={namespace}
                onType={(typed) => editSender({ namespace: typed })}
              />
            )}
            {step && <StepSettings step={step} bare={schema !== undefined} />}
          </div>
          <hr />
        </>
      )}
      <MenuItem onChoose={() => openDialog({ name: 'schema' })}>
        {schema ? 'Edit the schema…' : 'Add or edit CRDs…'}
      </MenuItem>
      {isRelease && <MenuItem onChoose={() => openDialog({ name: 'previous' })}>Add the previous manifests…</MenuItem>}
      {isRelease && (op ?? manager ?? version) !== undefined && (
        <MenuItem onChoose={recogniseAgain}>Recognise the tool and version again</MenuItem>
      )}
      {(release.errors.length > 0 || objectOf(workspace).error) && (
        <MenuItem onChoose={removeErrors}>Remove the pasted error</MenuItem>
      )}
      {!overview && (step || release.objects.length > 1) && <hr />}
      {step && steps.length > 1 && (
        <>
          <MenuItem disabled={number === 1} onChoose={() => moveStep(number, number - 1)}>
            Move earlier
          </MenuItem>
          <MenuItem disabled={number === steps.length} onChoose={() => moveStep(number, number + 1)}>
            Move later
          </MenuItem>
        </>
      )}
      {step && (
        <MenuItem onChoose={deleteStep}>
          <span className="error">Delete step {number}</span>
        </MenuItem>
      )}
      {!overview && release.objects.length > 1 && (
        <MenuItem onChoose={removeObject}>
          <span className="error">Leave this object out</span>
        </MenuItem>
      )}
    </>
  );
}

function recogniseAgain(): void {
  const { release } = currentWorkspace();
  const choices = { ...release.choices, op: undefined, manager: undefined, version: undefined };
  write({ release: { ...release, choices } }, 'edit');
}

function removeErrors(): void {
  const { release } = currentWorkspace();
  const objects = release.objects.map((object) => (object.error ? { ...object, error: undefined } : object));
  write({ release: { ...release, objects, errors: [] } }, 'edit');
}

function removeObject(): void {
  const release = withoutObject(currentWorkspace().release, currentWorkspace().object);
  write({ release, ...openingPlace(release, 0), overview: release.objects.length > 1 }, 'edit');
  notifyUndoable('The object is left out.');
}

function StepSettings({ step, bare }: { step: TypedStep; bare: boolean }): ReactNode {
  const op = useStore(({ workspace, result }) => step.op ?? result?.steps[workspace.step - 1]?.op);
  const subresource = useStore(({ workspace }) => (step.op ? undefined : workspace.release.choices.subresource));
  return (
    <>
      {'body' in step && op && !bare && (
        <>
          {OPS[op].subresources && (
            <label className="labelled">
              Subresource
              <select
                className="input"
                value={step.subresource ?? subresource ?? ''}
                onChange={({ target }) => editSender({ subresource: (target.value || undefined) as Subresource })}
              >
                <option value="">none</option>
                <option>status</option>
                <option>scale</option>
              </select>
            </label>
          )}
          {isPatch(op) && (
            <Setting
              label="API version"
              placeholder="the one last used"
              value={step.apiVersion}
              onType={(apiVersion) => editStep({ apiVersion })}
            />
          )}
          <label className="labelled">
            Time (UTC)
            <input
              type="datetime-local"
              className="input"
              step={1}
              max="9999-12-31T23:59"
              value={step.time ? new Date(step.time).toISOString().slice(0, 19) : ''}
              onChange={({ target: { value } }) =>
                editStep({ time: value ? new Date(`${value}Z`).toISOString().replace('.000', '') : undefined })
              }
            />
          </label>
        </>
      )}
      <Setting
        label="Note"
        placeholder="shown with the step"
        value={step.about}
        onType={(about) => editStep({ about })}
      />
    </>
  );
}

interface SettingProps {
  label: string;
  placeholder: string;
  value: string | undefined;
  onType: (value: string | undefined) => void;
}

function Setting({ label, placeholder, value = '', onType }: SettingProps): ReactNode {
  return (
    <label className="labelled">
      {label}
      <input
        type="text"
        className="input"
        value={value}
        placeholder={placeholder}
        onChange={({ target }) => onType(target.value || undefined)}
      />
    </label>
  );
}
