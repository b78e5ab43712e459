import './header.css';
import { lazy, type ReactNode, useEffect, useState } from 'react';
import { openAddress, openBlank, openFiles } from '../store/open-input.ts';
import { notifyFailure, redo, undo, useStore } from '../store/store.ts';
import { Icon, IconButton } from '../ui/icon.tsx';
import { Lazily } from '../ui/lazily.tsx';
import { MenuItem, Popover } from '../ui/popover.tsx';
import logo from './logo.svg';

const ShareDialog = lazy(() => import('../share/share-dialog.tsx'));

export function Header(): ReactNode {
  const canUndo = useStore((state) => state.past.length > 0);
  const canRedo = useStore((state) => state.future.length > 0);
  const [dialog, setDialog] = useState<'Share' | 'Embed'>();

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
        <label className="button quiet">
          Open files
          <input
            type="file"
            multiple
            className="visually-hidden"
            onChange={({ target }) => {
              openFiles([...(target.files ?? [])]);
              target.value = '';
            }}
          />
        </label>
        <Popover
          face={
            <>
              Examples <Icon name="down" />
            </>
          }
        >
          <ExampleList />
        </Popover>
      </div>
      <div className="header-output">
        <IconButton icon="undo" label="Undo" disabled={!canUndo} onClick={undo} />
        <IconButton icon="redo" label="Redo" disabled={!canRedo} onClick={redo} />
        {(['Share', 'Embed'] as const).map((name) => (
          <button key={name} type="button" className="button" onClick={() => setDialog(name)}>
            {name}
          </button>
        ))}
      </div>
      <Lazily>{dialog && <ShareDialog title={dialog} onClose={() => setDialog(undefined)} />}</Lazily>
    </header>
  );
}

function ExampleList(): ReactNode {
  const [examples, setExamples] = useState<{ name: string; title: string }[]>([]);
  useEffect(() => {
    fetch('examples/index.json')
      .then((response) => response.json())
      .then(setExamples, () => notifyFailure('The list of examples could not be loaded.'));
  }, []);

  return (
    <div className="example-list">
      {examples.map(({ name, title }) => (
        <MenuItem key={name} onChoose={() => openAddress(`#example=${name}`)}>
          {title}
        </MenuItem>
      ))}
    </div>
  );
}
