import { fieldName, isField, type Path } from '../../fieldpath/path.ts';

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.every((element, depth) => path[depth] === element);
}

/** From the outermost to the path itself. */
export function prefixesOf(path: Path): Path[] {
  return path.map((_, depth) => path.slice(0, depth + 1));
}

/** The name of the field at a position of a path. It is empty for a list item. */
export function nameAt(path: Path, position: number): string {
  const element = path.at(position) ?? '';
  return isField(element) ? fieldName(element) : '';
}

/** A key for maps and sets of paths. */
export function pathKey(path: Path): string {
  return path.join('\0');
}

export function pathsIn(items: readonly { path: Path }[]): Path[] {
  return items.map(({ path }) => path);
}

export function uniquePaths(paths: readonly Path[]): Path[] {
  return [...new Map(paths.map((path) => [pathKey(path), path])).values()];
}
