/** How one piece of plain data differs from another: it is replaced whole, or some of its keys change. */
export type Delta = { value: unknown } | { changed: [key: string, delta: Delta][]; removed: string[] };

type Data = Record<string, unknown>;

/** Undefined if the two are equal. Parts that they share are not looked into, so an edit of one text is cheap. */
export function deltaOf(before: unknown, after: unknown): Delta | undefined {
  if (before === after) return undefined;
  if (!isData(before) || !isData(after) || Array.isArray(before) !== Array.isArray(after)) return { value: after };
  const changed = Object.keys(after).flatMap((key): [string, Delta][] => {
    const delta = Object.hasOwn(before, key) ? deltaOf(before[key], after[key]) : { value: after[key] };
    return delta ? [[key, delta]] : [];
  });
  const removed = Object.keys(before).filter((key) => !Object.hasOwn(after, key));
  return changed.length + removed.length > 0 ? { changed, removed } : undefined;
}

/** Every part that the delta does not touch keeps its identity. */
export function withDelta<T>(before: T, delta: Delta | undefined): T {
  if (!delta) return before;
  if ('value' in delta) return delta.value as T;
  const parts = new Map(Object.entries(before as Data));
  for (const key of delta.removed) parts.delete(key);
  for (const [key, part] of delta.changed) parts.set(key, withDelta(parts.get(key), part));
  return (Array.isArray(before) ? [...parts.values()] : Object.fromEntries(parts)) as T;
}

function isData(value: unknown): value is Data {
  return typeof value === 'object' && value !== null;
}
