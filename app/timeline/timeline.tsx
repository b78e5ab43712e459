import './timeline.css';
import { type ReactNode, useEffect, useRef } from 'react';
import { OPS } from '../../core/clients/ops.ts';
import { selectStep } from '../store/edit.ts';
import { moveStep } from '../store/edit-steps.ts';
import { useStore } from '../store/store.ts';
import { objectOf } from '../store/workspace.ts';
import { VerdictIcon } from '../verdict/verdict.tsx';

const DRAGGED_STEP = 'application/x-ssa-step';

/** The live object and each step, with how it ends. With `movable`, steps can be dragged to another place. */
export function Timeline({ movable }: { movable?: boolean }): ReactNode {
  const steps = useStore(({ result }) => result?.steps) ?? [];
  const hasLive = useStore(({ workspace }) => Boolean(objectOf(workspace).live));
  const selected = useStore(({ workspace }) => workspace.step);
  const verdicts = useStore(({ result }) => result?.verdicts);
  const list = useRef<HTMLOListElement>(null);

  useEffect(() => {
    const item = list.current?.querySelector<HTMLElement>(`[data-step="${selected}"]`);
    // Not scrollIntoView, which would also scroll a page that embeds this one.
    if (item) list.current?.scrollTo({ left: item.offsetLeft - (list.current.clientWidth - item.clientWidth) / 2 });
  }, [selected]);

  const entries = steps.map((step, index) => ({ step, number: index + 1 }));
  return (
    <ol ref={list} className="timeline" aria-label="Steps" data-crowded={steps.length > 4 || undefined}>
      {(hasLive || selected === 0) && (
        <li data-step={0}>
          <button type="button" aria-current={selected === 0 && 'step'} onClick={() => selectStep(0)}>
            Start
          </button>
        </li>
      )}
      {entries.map(({ step, number }) => (
        <li key={number} data-step={number}>
          <button
            type="button"
            aria-current={selected === number && 'step'}
            title={`${step.manager ? `${step.manager}: ` : ''}${OPS[step.op].label}`}
            draggable={movable}
            onClick={() => selectStep(number)}
            onDragStart={({ dataTransfer }) => dataTransfer.setData(DRAGGED_STEP, String(number))}
            onDragOver={(event) => event.dataTransfer.types.includes(DRAGGED_STEP) && event.preventDefault()}
            onDrop={({ dataTransfer }) => moveStep(Number(dataTransfer.getData(DRAGGED_STEP)), number)}
          >
            <span className="muted">{number}</span> {step.manager && <b>{step.manager}</b>}{' '}
            <span className="muted op">
              {OPS[step.op].short}
              {step.subresource && ` /${step.subresource}`}
              {step.force && ', forced'}
            </span>{' '}
            <VerdictIcon verdict={verdicts?.[number]} />
          </button>
        </li>
      ))}
    </ol>
  );
}
