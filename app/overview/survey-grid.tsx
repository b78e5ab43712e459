import { type CSSProperties, type ReactNode, useState } from 'react';
import { count } from '../../core/explain/phrases.ts';
import { selectObject } from '../store/edit.ts';
import { OwnerName, ownerStyle } from '../ui/owner-name.tsx';
import { Sentence } from '../ui/sentence.tsx';
import type { SurveyView } from '../worker/overview-methods.ts';
import type { Filtering } from './object-groups.tsx';

/** So many managers show at first, so that what deserves a look stays in sight. */
const FIRST_MANAGERS = 10;

/** Managers against kinds. A cell counts the objects in which the manager owns fields, and leads to them. */
export function SurveyGrid(props: SurveyView & Filtering): ReactNode {
  const { kinds, managers, palette, filter, onFilter } = props;
  const [all, setAll] = useState(false);

  function choose(manager: string, kind: string, [only, second]: readonly number[]): void {
    const isChosen = filter.manager === manager && filter.kind === kind;
    if (only !== undefined && second === undefined) selectObject(only);
    else onFilter(isChosen ? { manager: '', kind: '' } : { manager, kind });
  }

  if (managers.length === 0) return null;
  return (
    <section className="survey" aria-label="Managers and kinds">
      <table>
        <thead>
          <tr>
            <th scope="col">Objects in which each manager owns fields</th>
            {kinds.map(({ kind, objects }) => (
              <th key={kind} scope="col">
                {kind.replace(/(?<=[a-z])(?=[A-Z])/g, '\u200b')}
                <p className="muted">{objects}</p>
              </th>
            ))}
            <th scope="col">Fields</th>
            <th scope="col">Last write</th>
            <th scope="col">What it is</th>
          </tr>
        </thead>
        <tbody>
          {managers
            .slice(0, all ? undefined : FIRST_MANAGERS)
            .map(({ manager, about, fields, lastWrite, kinds: own }) => (
              <tr key={manager} className="owner" style={ownerStyle(palette.indexOf(manager))}>
                <th scope="row">
                  <OwnerName label={manager} colour={palette.indexOf(manager)} />
                </th>
                {kinds.map(({ kind, objects: total }) => {
                  const cell = own.find((each) => each.kind === kind);
                  const label =
                    cell && `${manager}: ${count(cell.fields, 'field')} in ${cell.objects.length} of ${total} ${kind}`;
                  return (
                    <td key={kind}>
                      {cell && (
                        <button
                          type="button"
                          aria-label={label}
                          title={label}
                          aria-pressed={filter.manager === manager && filter.kind === kind}
                          style={{ '--share': cell.objects.length / total } as CSSProperties}
                          onClick={() => choose(manager, kind, cell.objects)}
                        >
                          {cell.objects.length}
                        </button>
                      )}
                    </td>
                  );
                })}
                <td className="muted">{fields.toLocaleString('en')}</td>
                <td className="muted">{lastWrite?.slice(0, 10)}</td>
                <td className="muted">
                  <Sentence text={about ?? ''} />
                </td>
              </tr>
            ))}
        </tbody>
      </table>
      {!all && managers.length > FIRST_MANAGERS && (
        <button type="button" className="link" onClick={() => setAll(true)}>
          {count(managers.length - FIRST_MANAGERS, 'more manager')}
        </button>
      )}
    </section>
  );
}
