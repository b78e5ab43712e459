import './verdict.css';
import type { ReactNode } from 'react';
import { PANE_NAMES } from '../../core/view/layout.ts';
import { revealLine } from '../panes/pane-store.ts';
import { type Result, useStore } from '../store/store.ts';
import { objectOf, stepOf } from '../store/workspace.ts';
import { Icon, type IconName } from '../ui/icon.tsx';
import { Sentence } from '../ui/sentence.tsx';

type VerdictKind = Result['verdict']['kind'];

const VERDICTS: Record<VerdictKind, { icon: IconName; word: string }> = {
  rejected: { icon: 'error', word: 'rejected' },
  conflict: { icon: 'error', word: 'conflict' },
  unknown: { icon: 'warning', word: 'no prediction' },
  ok: { icon: 'ok', word: 'applies' },
  ownership: { icon: 'note', word: 'live only' },
};

export function VerdictIcon({ kind }: { kind: VerdictKind | undefined }): ReactNode {
  if (!kind) return <span className="icon" />;
  return (
    <>
      <Icon name={VERDICTS[kind].icon} />
      <span className="visually-hidden">{VERDICTS[kind].word}</span>
    </>
  );
}

export function Verdict(): ReactNode {
  const kind = useStore((state) => state.result?.verdict.kind);
  const sentence = useStore((state) => state.result?.verdict.sentence);
  const stale = useStore(({ result }) => result?.stale);
  const at = useStore(({ result }) => result?.mistakeAt);
  const busy = useStore((state) => state.busy);
  return (
    <div className="verdict" data-kind={kind}>
      {kind && <Icon name={VERDICTS[kind].icon} />}
      <p role="status">
        {sentence && <Sentence text={sentence} />}
        {at && (
          <>
            {' '}
            <button type="button" className="link" onClick={() => revealLine(at.pane, at.line)}>
              See {PANE_NAMES[at.pane]}, line {at.line + 1}.
            </button>
          </>
        )}
        {stale && <span className="muted"> The panes show the last result, which is stale.</span>}
      </p>
      {busy && <div className="progress" role="progressbar" aria-label="Working" />}
    </div>
  );
}

/** What a scenario's author says about it, and about the selected step. */
export function Narration(): ReactNode {
  const title = useStore(({ workspace }) => objectOf(workspace).title);
  const about = useStore(({ workspace }) => objectOf(workspace).about);
  const aboutStep = useStore(({ workspace }) => stepOf(workspace)?.about);
  const step = useStore(({ workspace }) => workspace.step);
  if (!title && !about && !aboutStep) return null;
  return (
    <div className="narration">
      {(title || about) && (
        <p>
          {title && <strong>{title}</strong>} {about && <Sentence text={about} />}
        </p>
      )}
      {aboutStep && (
        <p>
          <strong>Step {step}</strong> <Sentence text={aboutStep} />
        </p>
      )}
    </div>
  );
}
