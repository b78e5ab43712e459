import type { ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { isWriteOp, OPS, opsFor, type WriteOp } from '../../core/clients/ops.ts';
import { usePanes } from '../panes/pane-store.ts';
import { editSender } from '../store/edit.ts';
import { type State, useStore } from '../store/store.ts';
import { objectOf, stepOf } from '../store/workspace.ts';
import { Icon } from '../ui/icon.tsx';
import { MenuItem, Popover } from '../ui/popover.tsx';
import type { Sending } from '../worker/methods.ts';

/** How the selected step is sent. A choice shows at once, and what is left to the evidence follows with the result. */
function sendingOf({ workspace, result }: State): Partial<Sending> {
  const step = stepOf(workspace);
  if (step?.op !== undefined) return step;
  const { op, manager, force } = workspace.release.choices;
  const planned = (result?.object === workspace.object && step && result.steps[workspace.step - 1]) || result?.sender;
  return { op: op ?? planned?.op, manager: manager ?? planned?.manager, force: step?.force ?? force };
}

export function Sender(): ReactNode {
  const { op, manager } = useStore(useShallow(sendingOf));
  const bare = useStore(({ workspace }) => objectOf(workspace).schema !== undefined);
  if (!op || !isWriteOp(op)) return null;
  return (
    <>
      <div className="control manager">
        <label htmlFor="manager">Manager</label>
        <input
          id="manager"
          type="text"
          className="input"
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
      <div className="control">
        <label htmlFor="send-as">Send as</label>
        <select
          id="send-as"
          className="input"
          value={op}
          onChange={({ target }) => editSender({ op: target.value as WriteOp })}
        >
          {opsFor(bare)
            .filter(isWriteOp)
            .map((name) => (
              <option key={name} value={name}>
                {OPS[name].label}
              </option>
            ))}
        </select>
      </div>
      <ForceToggle />
    </>
  );
}

function KnownManagers(): ReactNode {
  const owners = usePanes(({ view }) => view?.layout.owners);
  const names = new Set([...(owners ?? []).map(({ manager }) => manager), 'kubectl']);
  return [...names].map((manager) => (
    <MenuItem key={manager} onChoose={() => editSender({ manager })}>
      {manager}
    </MenuItem>
  ));
}

export function ForceToggle(): ReactNode {
  const { op, force = false } = useStore(useShallow(sendingOf));
  return (
    op &&
    OPS[op].force === 'optional' && (
      <label className="check" title="Take the conflicting fields from their owners">
        <input type="checkbox" checked={force} onChange={({ target }) => editSender({ force: target.checked })} />
        Force
      </label>
    )
  );
}
