// The dialogs that take text. It is held in the workspace, so it stays with its work through Back and a reload.

import { type ReactNode, useEffect, useState } from 'react';
import { withObject } from '../../core/release/edit-release.ts';
import type { InputFile } from '../../core/release/release.ts';
import { openDialog } from '../store/edit.ts';
import { addStep, editStep } from '../store/edit-steps.ts';
import { bring } from '../store/open-input.ts';
import { currentWorkspace, notifyFailure, write } from '../store/store.ts';
import { type OpenDialog, objectOf } from '../store/workspace.ts';
import { CodeBlock } from '../ui/code-block.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { FileButton } from '../ui/file-button.tsx';
import { ask } from '../worker/client.ts';
import { useAnswer } from '../worker/use-answer.ts';

const close = (): void => openDialog(undefined);

export default function TextDialog(dialog: OpenDialog): ReactNode {
  const Shown = { schema: SchemaDialog, previous: PreviousDialog, 'string-map': StringMapDialog }[dialog.name];
  return <Shown {...dialog} />;
}

function textBox(name: string, value: string | undefined): object {
  function onChange({ target }: { target: { value: string } }): void {
    const { dialog } = currentWorkspace();
    if (dialog) openDialog({ ...dialog, typed: { ...dialog.typed, [name]: target.value } });
  }
  return { className: 'input code', spellCheck: false, value: value ?? '', disabled: value === undefined, onChange };
}

/** Without `onConfirm`, there is nothing to confirm yet. */
function Buttons(props: { label: string; onConfirm: false | (() => void); children?: ReactNode }): ReactNode {
  const { label, onConfirm, children } = props;
  return (
    <div className="inline">
      <button type="button" className="button primary" disabled={!onConfirm} onClick={onConfirm || undefined}>
        {label}
      </button>
      {children}
      <button type="button" className="button" onClick={close}>
        Cancel
      </button>
    </div>
  );
}

function SchemaDialog({ step = 0, typed }: OpenDialog): ReactNode {
  const { object } = currentWorkspace();
  const bare = objectOf(currentWorkspace()).schema !== undefined;
  const [saved, setSaved] = useState<string>();
  const [failure, setFailure] = useState<string>();
  const text = typed?.schema ?? saved;
  const report = (error: Error): void => setFailure(error.message);

  useEffect(() => {
    ask('printSchema', { object, step }).then(setSaved, (error: Error) => setFailure(error.message));
  }, [object, step]);

  async function save(): Promise<void> {
    const { release } = currentWorkspace();
    const change = await ask('readSchema', { text: text ?? '', bare });
    if (currentWorkspace().release !== release) return;
    close();
    // CRDs are the release's, unless they came with this object's scenario alone.
    const isOwn = bare || (release.crds.length === 0 && objectOf(currentWorkspace()).crds !== undefined);
    const shared = { ...withObject(release, object, { crds: undefined }), crds: change.crds ?? [] };
    if (step > 0) editStep(change);
    else write({ release: isOwn ? withObject(release, object, change) : shared }, 'edit');
  }

  return (
    <Dialog title={bare ? 'Schema' : 'CRDs and OpenAPI documents'} guarded={typed !== undefined} onClose={close}>
      {!bare && (
        <>
          <p className="muted">
            A custom resource needs its CRD. For a Kubernetes version that is not in the list, give the cluster’s own
            OpenAPI document. Either can also be opened as a file.
          </p>
          <CodeBlock what="the command for a CRD" text="kubectl get crd PLURAL.GROUP -o yaml" />
          <CodeBlock what="the command for OpenAPI" text="kubectl get --raw /openapi/v3/apis/apps/v1" />
        </>
      )}
      <textarea aria-label="Schema YAML" rows={9} {...textBox('schema', text)} />
      {failure && (
        <p className="error" role="alert">
          {failure}
        </p>
      )}
      <Buttons label="Save" onConfirm={text !== undefined && (() => save().catch(report))} />
    </Dialog>
  );
}

function PreviousDialog({ typed }: OpenDialog): ReactNode {
  const text = typed?.previous ?? '';

  function add(files: readonly (File | InputFile)[]): void {
    bring({ files, role: 'previous' }).then((isTaken) => isTaken && close(), notifyFailure);
  }

  return (
    <Dialog title="The manifests that are now deployed" guarded={text !== ''} onClose={close}>
      <p className="muted">
        They tell which objects this release deletes, and which fields a client-side Helm upgrade removes.
      </p>
      <CodeBlock what="the command" text="helm get manifest RELEASE --namespace NAMESPACE" />
      <textarea aria-label="Previous manifests" rows={9} {...textBox('previous', text)} />
      <Buttons label="Add" onConfirm={text.trim() !== '' && (() => add([{ name: 'The previous manifests', text }]))}>
        <FileButton label="Choose a file" onChoose={add} />
      </Buttons>
    </Dialog>
  );
}

/** Makes a JSON Patch step that touches only the keys in which two maps differ, as Terraform does. */
function StringMapDialog({ typed }: OpenDialog): ReactNode {
  const { prefix = '/metadata/labels', manager = 'Terraform', before = '', after = '' } = typed ?? {};
  const { output: body, failure, current } = useAnswer('stringMapPatch', { prefix, before, after });

  function add(): void {
    close();
    addStep({ op: 'json-patch', manager, body: body ?? '' });
  }

  return (
    <Dialog title="Patch a map key by key" guarded={Boolean(before || after)} onClose={close}>
      <p className="muted">
        Give the keys that you manage, before and after. The patch touches only those that differ, so keys that others
        manage survive.
      </p>
      <div className="halves">
        <label className="labelled">
          Path of the map
          <input type="text" {...textBox('prefix', prefix)} />
        </label>
        <label className="labelled">
          Sent by
          <input type="text" {...textBox('manager', manager)} />
        </label>
        <label className="labelled">
          Old keys
          <textarea rows={5} placeholder="team: web" {...textBox('before', before)} />
        </label>
        <label className="labelled">
          New keys
          <textarea rows={5} placeholder="team: shop" {...textBox('after', after)} />
        </label>
      </div>
      {failure && <p className="error">{failure}</p>}
      {body && <CodeBlock text={body} what="the patch" />}
      <Buttons label="Add as a step" onConfirm={Boolean(body) && current && add} />
    </Dialog>
  );
}
