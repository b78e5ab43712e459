import './object-list.css';
import { type ReactNode, useEffect, useState } from 'react';
import { count } from '../../core/explain/phrases.ts';
import { selectObject } from '../store/edit.ts';
import { useStore } from '../store/store.ts';
import { LongList } from '../ui/long-list.tsx';
import { VerdictIcon } from '../verdict/verdict.tsx';
import { ask } from '../worker/client.ts';
import type { Output } from '../worker/protocol.ts';

const ORDER = ['rejected', 'conflict', 'unknown', 'ok', 'ownership'];

/** Every object with the verdict of its last step, worst first. */
export default function ObjectList(): ReactNode {
  const release = useStore((state) => state.workspace.release);
  const selected = useStore((state) => state.workspace.object);
  const [summaries, setSummaries] = useState<Output<'summarise'>>([]);

  useEffect(() => {
    const stale = new AbortController();
    (async () => {
      const all: Output<'summarise'> = [];
      while (all.length < release.objects.length)
        all.push(...(await ask('summarise', { first: all.length }, stale.signal)));
      setSummaries(all);
    })();
    return () => stale.abort();
  }, [release]);

  const rows = summaries
    .slice(0, release.objects.length)
    .map((summary, object) => ({ ...summary, object }))
    .sort((left, right) => ORDER.indexOf(left.verdict.kind) - ORDER.indexOf(right.verdict.kind));
  return (
    <nav className="objects" aria-label="Objects">
      <h2 className="objects-head">{count(release.objects.length, 'object')}</h2>
      <LongList items={rows} keyOf={({ object }) => object}>
        {({ label, verdict, object }) => (
          <button
            type="button"
            className="object"
            aria-current={object === selected}
            onClick={() => selectObject(object)}
          >
            <b>{label}</b> <VerdictIcon kind={verdict.kind} />
          </button>
        )}
      </LongList>
    </nav>
  );
}
