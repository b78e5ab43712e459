import './legend.css';
import { type KeyboardEvent, type ReactNode, useEffect } from 'react';
import { count } from '../../core/explain/phrases.ts';
import type { Layout, OwnerInLegend } from '../../core/view/layout.ts';
import { useStore } from '../store/store.ts';
import { Icon } from '../ui/icon.tsx';
import { OwnerSymbol, ownerStyle } from '../ui/owner-name.tsx';
import { changeUnfolding, goToStop, selectedRow, selectRow, stopsIn, usePanes } from './pane-store.ts';

/** The line above the panes: who the owners are, and the ways to move about. */
export function Legend({ layout }: { layout: Layout }): ReactNode {
  const isolated = usePanes(({ unfolding }) => unfolding.owner);
  const toggle = (owner: string): void => changeUnfolding({ owner: isolated === owner ? undefined : owner });
  useKeys();

  return (
    <div className="legend-line">
      <fieldset className="legend" aria-label="Owners">
        <span className="muted">{layout.owners.length > 0 ? 'Set by' : 'Whoever set a field will be named here.'}</span>
        {layout.owners.map((owner) => (
          <button
            key={owner.id}
            type="button"
            className="owner"
            style={ownerStyle(owner.colour)}
            aria-pressed={isolated === owner.id}
            title={`${describeCount(owner, layout)} Click to pick them out.`}
            onClick={() => toggle(owner.id)}
          >
            <OwnerSymbol colour={owner.colour} />
            {owner.label}
          </button>
        ))}
        {layout.hasUnowned && (
          <button
            type="button"
            aria-pressed={isolated === ''}
            title="Fields that no manager owns, such as the server’s defaults. Click to pick them out."
            onClick={() => toggle('')}
          >
            <OwnerSymbol />
            no owner
          </button>
        )}
      </fieldset>
      {layout.lineCount > 0 && (
        <div className="ways">
          <Search />
          <Stepper />
          <fieldset className="segments" aria-label="Lines to show">
            {[false, true].map((all) => (
              <button
                key={`${all}`}
                type="button"
                aria-pressed={layout.all === all}
                onClick={() => changeUnfolding({ all, opened: [] })}
              >
                {all ? 'All' : 'What matters'}
              </button>
            ))}
          </fieldset>
        </div>
      )}
    </div>
  );
}

function describeCount({ fieldCount: { live, merged } }: OwnerInLegend, { mergedShows }: Layout): string {
  const now = `Owns ${count(live, 'field')} now`;
  if (mergedShows === 'nothing' || mergedShows === 'refused' || live === merged) return `${now}.`;
  return `${now}, and ${merged} ${mergedShows === 'forced' ? 'if this step is forced' : 'after this step'}.`;
}

function Search(): ReactNode {
  const search = usePanes(({ unfolding }) => unfolding.search ?? '');

  function onKeyDown({ key, shiftKey }: KeyboardEvent): void {
    if (key === 'Enter') goToStop(shiftKey ? -1 : 1);
    if (key === 'Escape') changeUnfolding({ search: '' });
  }

  return (
    <label className="search" title="Find a field or value, also in folded lines (/)">
      <input
        type="text"
        aria-label="Find in the panes"
        placeholder="Find"
        spellCheck={false}
        autoCapitalize="off"
        value={search}
        onChange={({ target }) => changeUnfolding({ search: target.value })}
        onKeyDown={onKeyDown}
      />
      <Icon name="search" />
    </label>
  );
}

function Stepper(): ReactNode {
  const field = useStore(({ workspace }) => workspace.field);
  const position = usePanes((state) => stopsIn(state).indexOf(selectedRow(state, field)?.line ?? -1) + 1);
  const total = usePanes((state) => stopsIn(state).length);
  const searching = usePanes(({ unfolding }) => Boolean(unfolding.search) || unfolding.owner !== undefined);
  if (total === 0 && !searching) return null;
  const what = searching ? 'match' : 'conflict or change';
  return (
    <span className="stops">
      <span className="muted" aria-live="polite">
        {position > 0 ? `${position} of ${total}` : `${total.toLocaleString('en')} ${searching ? 'found' : 'to see'}`}
      </span>
      {([-1, 1] as const).map((direction) => (
        <button
          key={direction}
          type="button"
          className="button quiet square"
          aria-label={`${direction < 0 ? 'Previous' : 'Next'} ${what}`}
          title={direction < 0 ? `Previous ${what} (P)` : `Next ${what} (N)`}
          disabled={total === 0}
          onClick={() => goToStop(direction)}
        >
          <Icon name={direction < 0 ? 'up' : 'down'} />
        </button>
      ))}
    </span>
  );
}

const KEYS: Record<string, () => void> = {
  n: () => goToStop(1),
  p: () => goToStop(-1),
  '/': () => document.querySelector<HTMLElement>('.search input')?.focus(),
  Escape: () => selectRow(undefined),
};

/** They work wherever a key would not be text. The browser's own search would miss what is folded. */
function useKeys(): void {
  useEffect(() => {
    function onKeyDown(event: globalThis.KeyboardEvent): void {
      const { key, ctrlKey, metaKey, altKey, target } = event;
      const inPanes = (target as Element).closest('.cells') !== null;
      const action = ctrlKey || metaKey ? key === 'f' && inPanes && KEYS['/'] : !altKey && KEYS[key];
      if (
        !action ||
        (target as Element).closest('input[type="text"], input[type="search"], select, textarea, .editor, dialog')
      )
        return;
      if (document.querySelector(':popover-open')) return;
      event.preventDefault();
      action();
    }
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
}
