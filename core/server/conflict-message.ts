import type { Owner } from '../cluster/managed-fields.ts';
import { formatPath, type Path } from '../fieldpath/path.ts';
import { goFloat, goQuote } from '../value/go-format.ts';
import type { Conflict } from './write-trace.ts';

/** The server reads an owner's keys back as floats, so it prints a million as `1e+06`. */
export function conflictPath(path: Path): string {
  const printed = formatPath(path);
  if (!/=-?\d{7}/.test(printed)) return printed;
  return printed.replace(/"(?:[^"\\]|\\.)*"|(?<==)(-?\d{7,})(?=[,\]])/g, (text, digits) =>
    digits ? goFloat(Number(digits)) : text,
  );
}

/** `conflicts` are grouped by owner. */
export function conflictMessage(conflicts: readonly Conflict[]): string {
  const paths = conflicts.map(({ path }) => conflictPath(path));
  const [first] = conflicts;
  if (first && conflicts.length === 1)
    return `Apply failed with 1 conflict: conflict with ${nameOwner(first.owner)}: ${paths[0]}`;
  const lines = conflicts.map(({ owner }, index) => {
    const heading = owner === conflicts[index - 1]?.owner ? '' : `conflicts with ${nameOwner(owner)}:\n`;
    return `${heading}- ${paths[index]}`;
  });
  return `Apply failed with ${conflicts.length} conflicts: ${lines.join('\n')}`;
}

function nameOwner({ manager, subresource, operation, apiVersion }: Owner): string {
  const through = subresource ? ` with subresource ${goQuote(subresource)}` : '';
  return `${goQuote(manager)}${through}${operation === 'Update' && apiVersion ? ` using ${apiVersion}` : ''}`;
}
