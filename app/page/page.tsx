import './page.css';
import { lazy, type ReactNode, useEffect, useState } from 'react';
import { Header } from '../header/header.tsx';
import { Workbench } from '../panes/workbench.tsx';
import { openFiles } from '../store/open-input.ts';
import { notify, useStore } from '../store/store.ts';
import { StepActions, StepBar } from '../timeline/step-bar.tsx';
import { Icon, IconButton } from '../ui/icon.tsx';
import { Lazily } from '../ui/lazily.tsx';
import { Paragraph } from '../ui/sentence.tsx';
import { Grounds, Narration, Verdict } from '../verdict/verdict.tsx';

const Overview = lazy(() => import('../overview/overview.tsx'));
const TextDialog = lazy(() => import('./text-dialog.tsx'));

export function Page(): ReactNode {
  const overview = useStore(({ workspace }) => workspace.overview);
  const isFirstVisit = useStore(({ workspace }) => workspace.isExample && !workspace.address);
  const dialog = useStore(({ workspace }) => workspace.dialog);
  const id = useStore(({ workspace }) => workspace.id);
  return (
    <div className="page">
      <Header />
      <main>
        {isFirstVisit && (
          <p className="welcome">
            <strong>See what a deploy will do to a Kubernetes object, and who set each field.</strong> Below is an
            example. What you paste stays in this browser.
          </p>
        )}
        {overview ? (
          <Lazily key="overview">
            <Overview />
          </Lazily>
        ) : (
          <>
            <StepBar />
            <div className="headline">
              <Verdict />
              <StepActions />
              <Narration />
              <Grounds />
            </div>
            <Workbench />
          </>
        )}
        <Toast />
      </main>
      <Lazily>{dialog && <TextDialog key={id} {...dialog} />}</Lazily>
      <DropZone />
    </div>
  );
}

const INFO_MS = 8000;

/** What just happened. Bad news stays until it is dismissed, or the user goes on working. */
function Toast(): ReactNode {
  const notice = useStore((state) => state.notice);

  useEffect(() => {
    const timer = notice?.tone === 'info' ? setTimeout(notify, INFO_MS, undefined) : undefined;
    return () => clearTimeout(timer);
  }, [notice]);

  if (!notice) return null;
  return (
    <div className="toast" role="alert">
      <Icon name={notice.tone === 'error' ? 'error' : 'ok'} />
      <Paragraph text={notice.text} />
      {notice.action && (
        <button type="button" className="button quiet link" onClick={notice.action.run}>
          {notice.action.label}
        </button>
      )}
      <IconButton icon="close" label="Dismiss" onClick={() => notify(undefined)} />
    </div>
  );
}

/** Takes files that are dropped anywhere on the page. Their content says where they belong. */
function DropZone(): ReactNode {
  const [over, setOver] = useState(false);

  useEffect(() => {
    function onDrag(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      setOver(event.type === 'dragover' || (event.type === 'dragleave' && event.relatedTarget !== null));
      if (event.type === 'drop') openFiles([...event.dataTransfer.files]);
    }
    const mounted = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, onDrag, { capture: true, signal: mounted.signal });
    }
    return () => mounted.abort();
  }, []);

  return over && <div className="drop-zone">Drop live objects, manifests, CRDs or a scenario</div>;
}
