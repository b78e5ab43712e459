import type { ReactNode } from 'react';
import { count } from '../../core/explain/phrases.ts';
import { placeholder } from '../../core/value/placeholder.ts';
import { CodeBlock } from '../ui/code-block.tsx';
import { LongList } from '../ui/long-list.tsx';
import type { Disclosure, Shared } from '../worker/share.ts';

interface Props {
  shared: Shared;
  disclosure: Disclosure;
  onChange: (disclosure: Disclosure) => void;
}

const LONGEST_SHOWN = 200;

/** Exactly what will leave: what a link holds, what is masked, and what is left out. */
export function Contents({ shared, disclosure, onChange }: Props): ReactNode {
  const { subject, parts, hasOthers, values, omitted, unreadable, differs, yaml } = shared;
  const { revealed, keepUnreadable } = disclosure;
  const shown = revealed === 'all' ? values.map(({ number }) => number) : revealed;
  const reveal = (number: number, wanted: boolean): void =>
    onChange({ ...disclosure, revealed: wanted ? [...shown, number] : shown.filter((other) => other !== number) });
  return (
    <dl className="share-contents">
      <dt>Holds</dt>
      <dd>
        <strong>{subject}</strong>
        {parts.length > 0 && `: ${new Intl.ListFormat('en').format(parts)}`}.
        {hasOthers && ' None of the other objects.'}
      </dd>
      <dt>{shown.length > 0 || revealed === 'all' ? <span className="error">Revealed</span> : 'Masked'}</dt>
      <dd>
        {values.length === 0 ? (
          <p>No value. Each is a name, an amount or a common word.</p>
        ) : (
          <p>{count(values.length, 'value')} that may be secret. Tick one to include it as it is.</p>
        )}
        <LongList items={values} page={5} className="share-values">
          {({ number, value }) => (
            <Choice checked={shown.includes(number)} onChange={(wanted) => reveal(number, wanted)}>
              <code className="muted">{placeholder(number)}</code>
              <code>{value.slice(0, LONGEST_SHOWN)}</code>
            </Choice>
          )}
        </LongList>
        {omitted.length > 0 && <p className="muted">Also cut down: {omitted.join('; ')}.</p>}
        {values.length + omitted.length > 0 && (
          <Choice
            checked={revealed === 'all'}
            onChange={(all) => onChange({ ...disclosure, revealed: all ? 'all' : [] })}
          >
            Include all the real values
          </Choice>
        )}
        {differs && <p className="warning">{differs}</p>}
      </dd>
      {unreadable.length > 0 && (
        <>
          <dt>{keepUnreadable ? <span className="error">As typed</span> : 'Left out'}</dt>
          <dd>
            <p>The text of {unreadable.join(', ')} is not an object that can be read, so it cannot be masked.</p>
            <Choice checked={keepUnreadable} onChange={(keeps) => onChange({ ...disclosure, keepUnreadable: keeps })}>
              Include it as it is
            </Choice>
          </dd>
        </>
      )}
      <dt>Text</dt>
      <dd>
        <details>
          <summary className="link">Show exactly what will leave</summary>
          <CodeBlock text={yaml} what="the scenario" />
        </details>
      </dd>
    </dl>
  );
}

function Choice(props: { checked: boolean; onChange: (checked: boolean) => void; children: ReactNode }): ReactNode {
  const { checked, onChange, children } = props;
  return (
    <label className="check">
      <input type="checkbox" checked={checked} onChange={({ target }) => onChange(target.checked)} />
      {children}
    </label>
  );
}
