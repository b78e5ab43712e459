import type { ReactNode } from 'react';
import type { Exported } from '../../core/explain/report.ts';
import type { StepView } from '../../core/view/view-step.ts';
import { openDialog } from '../store/edit.ts';
import { CodeBlock } from '../ui/code-block.tsx';
import { CopyButton } from '../ui/copy-button.tsx';
import { Paragraph } from '../ui/sentence.tsx';
import { useAnswer } from '../worker/use-answer.ts';

/** The change from Live to Merged, in forms that other tools take. */
export function Patch({ view }: { view: StepView }): ReactNode {
  const { output, failure } = useAnswer('patches', {});
  const maker = (
    <button type="button" className="button" onClick={() => openDialog({ name: 'string-map' })}>
      Patch labels or annotations…
    </button>
  );
  if (view.unreadable.length > 0) return <p className="empty">There is no patch until the text can be read again.</p>;
  if (!output || 'none' in output) {
    return (
      <div className="empty inline">
        {failure ?? output?.none} {maker}
      </div>
    );
  }
  return (
    <>
      {view.layout.mergedShows === 'forced' && (
        <p className="panel-note">The server refuses this step. These are the changes if forced.</p>
      )}
      <div className="patches">
        <div className="stack">
          <div className="inline">
            <h3>JSON Patch</h3>
            {output.command.text && (
              <CopyButton look="plain" label="Copy as kubectl patch" text={output.command.text} />
            )}
          </div>
          <ExportedText exported={output.jsonPatch} what="the JSON Patch" />
          <p>{maker}</p>
        </div>
        <div className="stack">
          <div className="inline">
            <h3>Unified diff of the text of Live</h3>
          </div>
          <CodeBlock text={output.unifiedDiff} what="the diff" isDiff />
        </div>
      </div>
    </>
  );
}

/** Text that is meant for a cluster, or why it is withheld. */
export function ExportedText({ exported, what }: { exported: Exported; what: string }): ReactNode {
  if (exported.text !== undefined) return <CodeBlock text={exported.text} what={what} />;
  return <Paragraph className="muted" text={exported.withheld} />;
}
