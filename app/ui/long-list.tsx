import { type ReactNode, useState } from 'react';

interface Props<T> {
  items: readonly T[];
  /** How many to add at a time. */
  page?: number;
  className?: string;
  children: (item: T, position: number) => ReactNode;
}

/** A list that may have thousands of items, of which the page holds only those asked for. */
export function LongList<T>({ items, page = 100, className, children }: Props<T>): ReactNode {
  const [limit, setLimit] = useState(page);
  return (
    <ul className={className}>
      {[...items.slice(0, limit).entries()].map(([position, item]) => (
        <li key={position}>{children(item, position)}</li>
      ))}
      {items.length > limit && (
        <li>
          <button type="button" className="link" onClick={() => setLimit(limit + page)}>
            Show more ({(items.length - limit).toLocaleString('en')} left)
          </button>
        </li>
      )}
    </ul>
  );
}
