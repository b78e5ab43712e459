import './verdict.css';
import type { ReactNode } from 'react';
import { isComparedVersion } from '../../core/cluster/versions.ts';
import type { Verdict as VerdictData } from '../../core/explain/report.ts';
import { isSentWithRelease } from '../../core/release/release.ts';
import { PANE_NAMES } from '../../core/view/layout.ts';
import { revealLine } from '../panes/pane-store.ts';
import { openDialog } from '../store/edit.ts';
import { useStore } from '../store/store.ts';
import { objectOf, stepOf } from '../store/workspace.ts';
import { Icon, type IconName } from '../ui/icon.tsx';
import { Paragraph, Sentence } from '../ui/sentence.tsx';

type Outcome = Pick<VerdictData, 'kind' | 'harm'>;

const LOOKS: Record<VerdictData['kind'], { icon: IconName; word: string }> = {
  rejected: { icon: 'error', word: 'rejected' },
  conflict: { icon: 'error', word: 'conflict' },
  unknown: { icon: 'warning', word: 'no prediction' },
  ok: { icon: 'ok', word: 'applies' },
  ownership: { icon: 'note', word: 'live only' },
};

function lookOf({ kind, harm }: Outcome): { icon: IconName; word: string } {
  return kind === 'ok' && harm === 'harmful' ? { icon: 'warning', word: 'applies, with a warning' } : LOOKS[kind];
}

export function VerdictIcon({ verdict }: { verdict: Outcome | undefined }): ReactNode {
  if (!verdict) return <span className="icon" />;
  return (
    <>
      <Icon name={lookOf(verdict).icon} />
      <span className="visually-hidden">{lookOf(verdict).word}</span>
    </>
  );
}

/** The selected step's verdict, with a link to the mistake that allows none. */
export function Verdict(): ReactNode {
  const verdict = useStore(({ result }) => result?.verdict);
  const at = useStore(({ result }) => result?.mistake);
  return (
    <VerdictLine verdict={verdict}>
      {at && (
        <button type="button" className="link" onClick={() => revealLine(at.pane, at.line)}>
          See {PANE_NAMES[at.pane]}, line {at.line + 1}
        </button>
      )}
    </VerdictLine>
  );
}

export function VerdictLine({ verdict, children }: { verdict?: VerdictData; children?: ReactNode }): ReactNode {
  const busy = useStore((state) => state.busy);
  return (
    <div className="verdict">
      {verdict && <Icon name={lookOf(verdict).icon} />}
      <p role="status">
        {verdict && <Sentence text={verdict.sentence} />} {children}
      </p>
      {busy && <progress aria-label="Working" />}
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
          {title && <strong>{title}</strong>} <span>{about && <Sentence text={about} />}</span>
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

const MOST_CAUTIONS = 4;

/** What the answer rests on: the tool and version that were recognised, and cautions about the input as a whole. */
export function Grounds(): ReactNode {
  const result = useStore((state) => state.result);
  const overview = useStore(({ workspace }) => workspace.overview);
  const isRecognised = useStore(({ workspace }) => overview || isSentWithRelease(stepOf(workspace)));
  const showsAll = useStore(({ workspace }) => overview || workspace.release.objects.length === 1);
  const lacksPrevious = useStore(({ workspace }) => workspace.release.objects.every(({ previous }) => !previous));
  if (!result) return null;
  const { recognised, version, problems, verdict, why } = result;
  const isPredicted = version && (overview || (verdict.kind !== 'ownership' && verdict.kind !== 'unknown'));
  const line = [
    isRecognised && recognised,
    isPredicted && !isComparedVersion(version) && `Answers for ${version} were not compared with a server.`,
  ].filter(Boolean);
  const cautions = showsAll ? problems : why ? [{ severity: 'warning', message: why }] : [];
  return (
    <div className="narration">
      {line.length > 0 && <Paragraph text={line.join(' ')} />}
      {cautions.slice(0, MOST_CAUTIONS).map(({ severity, message }) => (
        <p key={message} className={severity}>
          <Sentence text={message} /> {/* A plan's only note is on what the previous manifests would tell. */}
          {severity === 'note' && lacksPrevious && (
            <button type="button" className="link" onClick={() => openDialog({ name: 'previous' })}>
              Add them
            </button>
          )}
        </p>
      ))}
      {cautions.length > MOST_CAUTIONS && <p>And {cautions.length - MOST_CAUTIONS} more.</p>}
    </div>
  );
}
