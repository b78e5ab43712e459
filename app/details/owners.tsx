import './owners.css';
import { type ReactNode, useState } from 'react';
import { count } from '../../core/explain/phrases.ts';
import type { NamedOwner } from '../../core/explain/report.ts';
import type { TitledPath } from '../../core/view/owners-view.ts';
import type { StepView } from '../../core/view/view-step.ts';
import { selectPath, selectStep } from '../store/edit.ts';
import { useStore } from '../store/store.ts';
import { Dialog } from '../ui/dialog.tsx';
import { LongList } from '../ui/long-list.tsx';
import { OwnerName, OwnerSymbol, ownerStyle } from '../ui/owner-name.tsx';
import { Sentence } from '../ui/sentence.tsx';
import { useAnswer } from '../worker/use-answer.ts';
import { FieldLink } from './lists.tsx';
import { ExportedText } from './patch.tsx';

/** Who had each field at each step of a history, what each owner gains and loses in this one, and what it owns. */
export function Owners({ view: { layout, unreadable } }: { view: StepView }): ReactNode {
  const { output: handovers = [], failure } = useAnswer('handovers', {});
  const hasHistory = useStore(({ result }) => (result?.steps.length ?? 0) > 1);
  const [shown, setShown] = useState<NamedOwner>();
  if (failure || layout.owners.length === 0)
    return <p className="empty">{failure ?? 'There are no owners to show.'}</p>;
  const byOwner = new Map(handovers.map((handover) => [handover.ownerId, handover]));
  const owners = layout.owners.toSorted((left, right) => Number(byOwner.has(right.id)) - Number(byOwner.has(left.id)));
  const condition = layout.mergedShows === 'forced' ? ' if forced' : '';

  return (
    <>
      {hasHistory && <OwnersOverTime />}
      <LongList items={owners} className="problems">
        {(owner) => (
          <div className="problem">
            <div className="inline owner-head">
              <OwnerName {...owner} />
              <span className="muted">owns {count(owner.fieldCount.live, 'field')} in Live</span>
              <button
                type="button"
                className="link"
                aria-label={`Manifest of ${owner.label}`}
                disabled={unreadable.length > 0}
                onClick={() => setShown(owner)}
              >
                Manifest
              </button>
            </div>
            <div>
              <Paths paths={byOwner.get(owner.id)?.gained} label={<span className="pill ok">gains{condition}</span>} />
              <Paths paths={byOwner.get(owner.id)?.lost} label={<span className="pill error">loses{condition}</span>} />
              {!byOwner.has(owner.id) && <span className="muted">No change</span>}
            </div>
          </div>
        )}
      </LongList>
      {shown && <OwnedManifest owner={shown} onClose={() => setShown(undefined)} />}
    </>
  );
}

function Paths({ paths = [], label }: { paths?: readonly TitledPath[]; label: ReactNode }): ReactNode {
  return (
    <LongList items={paths} page={12} className="paths">
      {(path) => (
        <>
          {label} <FieldLink {...path} />
        </>
      )}
    </LongList>
  );
}

function OwnedManifest({ owner, onClose }: { owner: NamedOwner; onClose: () => void }): ReactNode {
  const { output, failure } = useAnswer('ownedManifest', { owner: owner.id });
  return (
    <Dialog title={`What ${owner.label} owns ${output?.when ?? ''}`} onClose={onClose}>
      {output ? <ExportedText exported={output.manifest} what="the manifest" /> : failure}
    </Dialog>
  );
}

/** The grid holds this many steps around the selected one, and this many histories. */
const MOST_STEPS = 24;
const MOST_ROWS = 50;

/** Fields against steps. An owner is named where it takes over, and its colour runs on for as long as it stays. */
function OwnersOverTime(): ReactNode {
  const { output } = useAnswer('ownersOverTime', {});
  const steps = useStore(({ result }) => result?.steps) ?? [];
  const selected = useStore(({ workspace }) => workspace.step);
  if (!output?.rows.length) return null;
  const hasStart = output.rows.some(({ cells }) => cells[0]?.owners.length);
  const first = Math.max(hasStart ? 0 : 1, Math.min(selected - MOST_STEPS / 2, steps.length + 1 - MOST_STEPS));
  const columns = Array.from({ length: Math.min(MOST_STEPS, steps.length + 1 - first) }, (_, index) => first + index);

  return (
    <div className="over-time">
      <table>
        <thead>
          <tr>
            <th scope="col">Owners over time</th>
            {columns.map((step) => (
              <th key={step} scope="col" aria-current={step === selected ? 'step' : undefined}>
                {step === 0 ? 'Start' : `${step} ${steps[step - 1]?.manager ?? 'new schema'}`}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {output.rows.slice(0, MOST_ROWS).map(({ path, names, cells }) => (
            <tr key={path.join()}>
              <th scope="row">
                <Sentence text={names} />
              </th>
              {columns.map((step) => {
                const { owners: held = [], refused } = cells[step] ?? {};
                const owners = held.flatMap((owner) => output.owners[owner] ?? []);
                const labels = owners.map(({ label }) => label).join(', ');
                const before = (step > first && cells[step - 1]?.owners) || [];
                const newcomers = held.flatMap((owner) =>
                  before.includes(owner) ? [] : (output.owners[owner]?.label ?? []),
                );
                const continues = `${before}` === `${held}`;
                return (
                  <td key={step} data-continues={continues || undefined}>
                    <button
                      type="button"
                      className={owners.length > 0 ? 'owner' : undefined}
                      style={ownerStyle(owners[0]?.colour)}
                      aria-label={`Step ${step}: ${labels || 'no owner'}${refused ? ', conflict' : ''}`}
                      title={labels}
                      onClick={() => {
                        selectStep(step);
                        selectPath(path);
                      }}
                    >
                      {!continues && owners.map(({ id, colour }) => <OwnerSymbol key={id} colour={colour} />)}
                      {newcomers.length > 0 && (newcomers.length < held.length ? 'with ' : '') + newcomers.join(', ')}
                      {refused && <span className="pill error">conflict</span>}
                    </button>
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
      {output.rows.length > MOST_ROWS && (
        <p className="muted hint">
          {output.rows.length - MOST_ROWS} groups of fields that change hands less often are left out.
        </p>
      )}
    </div>
  );
}
