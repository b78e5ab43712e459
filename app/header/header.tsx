import './header.css';
import { lazy, type ReactNode, useState } from 'react';
import { openBlank, openFiles } from '../store/open-input.ts';
import { redo, undo, useStore } from '../store/store.ts';
import { FileButton } from '../ui/file-button.tsx';
import { Icon, IconButton } from '../ui/icon.tsx';
import { Lazily } from '../ui/lazily.tsx';
import { Popover } from '../ui/popover.tsx';
import logo from './logo.svg';
import { Sender } from './sender.tsx';

const ExampleMenu = lazy(() => import('./example-menu.tsx'));
const ShareDialog = lazy(() => import('../share/share-dialog.tsx'));

export function Header(): ReactNode {
  const canUndo = useStore((state) => state.past.length > 0);
  const canRedo = useStore((state) => state.future.length > 0);
  const id = useStore(({ workspace }) => workspace.id);
  const [sharing, setSharing] = useState(false);

  return (
    <header className="header">
      <h1>
        <img src={logo} alt="" width={20} height={20} />
        SSA Explorer
      </h1>
      <div className="header-input">
        <button type="button" className="button primary" onClick={openBlank}>
          Paste your own
        </button>
        <FileButton label="Open files" className="quiet" onChoose={openFiles} />
        <Popover
          face={
            <>
              Examples <Icon name="down" />
            </>
          }
        >
          <ExampleMenu />
        </Popover>
      </div>
      <Sender />
      <div className="header-output">
        <IconButton icon="undo" label="Undo" disabled={!canUndo} onClick={undo} />
        <IconButton icon="redo" label="Redo" disabled={!canRedo} onClick={redo} />
        <button type="button" className="button" onClick={() => setSharing(true)}>
          Share
        </button>
      </div>
      {/* What the user chose to reveal of one piece of work must not hold for another, as after Back. */}
      <Lazily>{sharing && <ShareDialog key={id} onClose={() => setSharing(false)} />}</Lazily>
    </header>
  );
}
