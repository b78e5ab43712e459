import type { ReactNode } from 'react';
import { LongList } from '../ui/long-list.tsx';
import type { Shared, ShareRequest } from '../worker/share.ts';

type Choices = Pick<ShareRequest, 'unmasked' | 'keepUnreadable'>;

interface Props {
  shared: Shared;
  choices: Choices;
  onChoose: (choices: Choices) => void;
}

/** What a link holds, what was masked, and what was left out. */
export function Contents({
  shared: { subject, parts, hasOthers, masked, unreadable },
  choices,
  onChoose,
}: Props): ReactNode {
  function choice(name: keyof Choices, label: string): ReactNode {
    return (
      <label className="check">
        <input
          type="checkbox"
          checked={choices[name]}
          onChange={({ target }) => onChoose({ ...choices, [name]: target.checked })}
        />
        {label}
      </label>
    );
  }

  return (
    <dl className="share-contents">
      <dt>Holds</dt>
      <dd>
        <strong>{subject}</strong>: {new Intl.ListFormat('en').format(parts)}.
        {hasOthers && ' None of the other objects.'}
      </dd>
      <dt>{choices.unmasked ? <span className="error">Not masked</span> : 'Masked'}</dt>
      <dd>
        {masked.length === 0 && 'Nothing. No Secret values or credential-like environment variables were found.'}
        <LongList items={masked} page={6}>
          {(place) => <code>{place}</code>}
        </LongList>
        {masked.length > 0 && choice('unmasked', 'Include the real values')}
      </dd>
      {unreadable.length > 0 && (
        <>
          <dt>{choices.keepUnreadable || choices.unmasked ? <span className="error">As typed</span> : 'Left out'}</dt>
          <dd>
            <p>The text of {unreadable.join(', ')} does not parse, so it cannot be masked.</p>
            {!choices.unmasked && choice('keepUnreadable', 'Include it as it is')}
          </dd>
        </>
      )}
    </dl>
  );
}
