/** In bytes for a file and in characters for text, also after expanding aliases or inflating a link. */
export const MAX_SIZE = 32 * 1024 * 1024;
export const MAX_DEPTH = 500;

export const TOO_LARGE = 'The input is larger than the limit of 32 MiB.';
export const TOO_DEEP = `The input is nested deeper than the limit of ${MAX_DEPTH} levels.`;

/** The limit that a value is past, as a message. It stops early, so shared and circular structure are safe. */
export function excessOf(root: unknown, maxDepth = MAX_DEPTH): string | undefined {
  let size = 0;
  function visit(value: unknown, depth: number): string | undefined {
    size += typeof value === 'string' ? value.length + 1 : 1;
    if (size > MAX_SIZE) return TOO_LARGE;
    if (typeof value === 'number' && !Number.isFinite(value)) return `JSON has no number ${value}.`;
    if (typeof value !== 'object' || value === null) return undefined;
    if (depth >= maxDepth) return TOO_DEEP;
    for (const child of Array.isArray(value) ? value : Object.values(value)) {
      const excess = visit(child, depth + 1);
      if (excess) return excess;
    }
    return undefined;
  }
  return visit(root, 0);
}
