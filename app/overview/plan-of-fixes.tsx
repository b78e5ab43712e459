import { type ReactNode, useEffect, useState } from 'react';
import { count } from '../../core/explain/phrases.ts';
import type { PlanFix, PlanRemedies } from '../../core/explain/remedies/remedies-for-plan.ts';
import type { Release } from '../../core/release/release.ts';
import { SideEffects, takeRemedies } from '../details/remedies.tsx';
import { currentWorkspace, notifyFailure } from '../store/store.ts';
import { CodeBlock } from '../ui/code-block.tsx';
import { LongList } from '../ui/long-list.tsx';
import { Paragraph, Sentence } from '../ui/sentence.tsx';
import { ask } from '../worker/client.ts';

/** One plan for all the refused objects: for each cause, the fix that does the least harm. */
export function PlanOfFixes({ release, isCurrent }: { release: Release<string>; isCurrent: boolean }): ReactNode {
  const [plan, setPlan] = useState<PlanRemedies & { release: Release<string> }>();

  useEffect(() => {
    if (!isCurrent) return;
    const stale = new AbortController();
    ask('planOfFixes', undefined, stale.signal).then((remedies) => setPlan({ ...remedies, release }), notifyFailure);
    return () => stale.abort();
  }, [release, isCurrent]);

  const remedies = (plan?.fixes ?? [])
    .flatMap(({ objects }) => objects)
    .flatMap(({ index, remedy }) => (remedy ? [{ object: index, scenario: remedy.scenario }] : []));
  const tryAll = (): void =>
    takeRemedies(
      remedies,
      { object: currentWorkspace().object, step: 0 },
      `Tried the fixes on ${count(remedies.length, 'object')}.`,
    );

  return (
    <section className="plan stack" aria-label="Plan of fixes">
      <div className="plan-head">
        <h2>How to get it through</h2>
        {remedies.length > 0 && (
          <button
            type="button"
            className="button primary"
            title="Nothing is sent to a cluster."
            disabled={!isCurrent || plan?.release !== release}
            onClick={tryAll}
          >
            Try it here
          </button>
        )}
      </div>
      {plan ? (
        <LongList items={plan.fixes} page={10} className="plan-fixes">
          {(fix) => <RemedyItem {...fix} />}
        </LongList>
      ) : (
        <p className="muted">Trying fixes…</p>
      )}
      {plan?.advice && <Paragraph text={plan.advice} />}
      {plan?.next && <CodeBlock text={plan.next} what="the next command" />}
    </section>
  );
}

function RemedyItem({ cause, title, why, sideEffects, objects, edit, command }: PlanFix): ReactNode {
  return (
    <div className="stack">
      <div>
        <p className="muted">
          <Sentence text={cause} />
          {objects.length > 1 && ` · ${count(objects.length, 'object')}`}
        </p>
        <h3>
          <Sentence text={title} />
        </h3>
        <Paragraph text={why} />
        <SideEffects effects={sideEffects} />
      </div>
      {edit && <CodeBlock text={edit} what="the edit" isDiff />}
      {command && <CodeBlock text={command} what="the command" />}
    </div>
  );
}
