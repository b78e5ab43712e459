import type { ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { isWriteOp, OPS, opsFor, type WriteOp } from '../../core/clients/ops.ts';
import { isComparedVersion, VERSIONS } from '../../core/cluster/versions.ts';
import { isSentWithRelease } from '../../core/release/release.ts';
import { editSender } from '../store/edit.ts';
import { currentWorkspace, type State, useStore } from '../store/store.ts';
import { objectOf, stepOf } from '../store/workspace.ts';
import { Icon } from '../ui/icon.tsx';
import { MenuItem, Popover } from '../ui/popover.tsx';
import type { Sending } from '../worker/methods.ts';

/** How the selected step is sent. A choice shows at once, and what is left to the evidence follows with the result. */
function sendingOf({ workspace, result }: State): Partial<Sending> {
  const { release, overview } = workspace;
  const step = stepOf(workspace);
  if (overview ? !release.objects.some(({ steps }) => steps.some(isSentWithRelease)) : !step) return {};
  if (step?.op !== undefined) return step;
  const { op, manager, force } = release.choices;
  const planned = (step && result?.object === workspace.object && result.steps[workspace.step - 1]) || result?.sender;
  return { op: op ?? planned?.op, manager: manager ?? planned?.manager, force: step?.force ?? force };
}

/** "Sent by Helm as helm to 1.34", as a row of controls. */
export function Sender(): ReactNode {
  const { op, manager = '' } = useStore(useShallow(sendingOf));
  const bare = useStore(({ workspace }) => objectOf(workspace).schema !== undefined);
  const version = useStore(({ workspace, result }) => workspace.release.choices.version ?? result?.version);
  const sends = op !== undefined && isWriteOp(op);
  return (
    <div className="sender">
      {sends && (
        <>
          <OpChoice op={op} bare={bare} />
          <ManagerChoice manager={manager} />
        </>
      )}
      {version && !bare && <VersionChoice version={version} word={sends ? 'to' : 'Kubernetes'} />}
      <ForceToggle />
    </div>
  );
}

function OpChoice({ op, bare }: { op: WriteOp; bare: boolean }): ReactNode {
  const ops = opsFor(bare).filter(isWriteOp);
  const labelOf = (name: WriteOp): string => OPS[name].label;

  /** Another tool writes under its own name. */
  function choose(next: WriteOp): void {
    const { tool, manager } = OPS[next];
    if (!tool || manager === OPS[op].manager) editSender({ op: next });
    else editSender({ op: next, manager: stepOf(currentWorkspace())?.op ? manager : undefined });
  }

  return (
    <div className="control">
      <label htmlFor="sent-by">Sent by</label>
      <select id="sent-by" className="input" value={op} onChange={({ target }) => choose(target.value as WriteOp)}>
        <Options label="A tool" values={ops.filter((name) => OPS[name].tool)} labelOf={labelOf} />
        <Options label="One bare request" values={ops.filter((name) => !OPS[name].tool)} labelOf={labelOf} />
      </select>
    </div>
  );
}

function ManagerChoice({ manager }: { manager: string }): ReactNode {
  return (
    <div className="control manager" title="The name under which the server records who set each field">
      <span aria-hidden>as</span>
      <input
        type="text"
        className="input"
        aria-label="Manager"
        value={manager}
        spellCheck={false}
        autoCapitalize="off"
        autoComplete="off"
        onChange={({ target }) => editSender({ manager: target.value })}
      />
      <Popover label="Known names" className="button quiet square" face={<Icon name="down" />}>
        <KnownManagers />
      </Popover>
    </div>
  );
}

function KnownManagers(): ReactNode {
  const managers = useStore((state) => state.result?.managers);
  const op = useStore((state) => sendingOf(state).op);
  return [...new Set([...(managers ?? []), OPS[op ?? 'apply'].manager])].map((manager) => (
    <MenuItem key={manager} onChoose={() => editSender({ manager })}>
      {manager}
    </MenuItem>
  ));
}

function VersionChoice({ version, word }: { version: string; word: string }): ReactNode {
  const reason = useStore(({ result }) => result?.versionReason.replaceAll('`', ''));
  const newestFirst = VERSIONS.toReversed();
  return (
    <div className="control">
      <span aria-hidden>{word}</span>
      <select
        className="input"
        aria-label="Kubernetes version"
        title={reason || 'The cluster’s version of Kubernetes'}
        value={version}
        onChange={({ target }) => editSender({ version: target.value })}
      >
        <Options label="From published schemas" values={newestFirst.filter((each) => !isComparedVersion(each))} />
        <Options label="Compared with a server" values={newestFirst.filter(isComparedVersion)} />
      </select>
    </div>
  );
}

interface OptionsProps<Name extends string> {
  label: string;
  values: readonly Name[];
  labelOf?: (value: Name) => string;
}

function Options<Name extends string>({ label, values, labelOf = String }: OptionsProps<Name>): ReactNode {
  return (
    values.length > 0 && (
      <optgroup label={label}>
        {values.map((value) => (
          <option key={value} value={value}>
            {labelOf(value)}
          </option>
        ))}
      </optgroup>
    )
  );
}

export function ForceToggle(): ReactNode {
  const { op, force = false } = useStore(useShallow(sendingOf));
  const forces = op && OPS[op].force;
  const always = forces === 'always';
  return (
    forces && (
      <label
        className="check"
        title={always ? 'This tool always forces' : 'Take the conflicting fields from their owners'}
      >
        <input
          type="checkbox"
          checked={force || always}
          disabled={always}
          onChange={({ target }) => editSender({ force: target.checked })}
        />
        Force
      </label>
    )
  );
}
