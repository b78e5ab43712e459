import { pathOfField } from '../panes/field-table.ts';
import { selectPath } from './edit.ts';
import { useStore } from './store.ts';

export { selectStep } from './edit.ts';

/** Takes a field's number in the painted view, and keeps its path, which outlasts edits and steps. */
export function selectField(field: number): void {
  const table = useStore.getState().result?.painted.fields;
  if (table && field >= 0) selectPath(pathOfField(table, field));
}

export function pointAt(field: number | undefined): void {
  const pointed = field === -1 ? undefined : field;
  if (pointed !== useStore.getState().pointed) useStore.setState({ pointed });
}
