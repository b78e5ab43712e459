import type { FieldTable, MarkedDocument, StepView } from '../../core/explain/report.ts';
import { isField, type Path } from '../../core/fieldpath/path.ts';

export function pathOfField({ parents, elements }: FieldTable, field: number): Path {
  const path: string[] = [];
  for (let at = field; at >= 0; at = parents[at] ?? -1) path.unshift(elements[at] ?? '');
  return path;
}

/** -1 where no pane has the field. */
export function fieldAtPath({ parents, elements }: FieldTable, path: Path): number {
  let field = -1;
  for (const element of path) {
    const parent = field;
    field = elements.findIndex((candidate, index) => parents[index] === parent && candidate === element);
    if (field < 0) break;
  }
  return field;
}

/** A field's first line, or that of its first child, as for a list item. Failing both, that of its nearest ancestor. */
export function lineNearField({ parents }: FieldTable, { lineFields }: MarkedDocument, field: number): number {
  for (let wanted = field; wanted >= 0; wanted = parents[wanted] ?? -1) {
    const line = lineFields.findIndex((candidate) => candidate === wanted || parents[candidate] === wanted);
    if (line >= 0) return line;
  }
  return -1;
}

/** Whether a line's field is `whole`, or lies in it where `whole` is a list item, which has no line of its own. */
export function showsField({ parents, elements }: FieldTable, lineField: number, whole = -1): boolean {
  if (whole < 0 || lineField === whole) return whole >= 0;
  if (isField(elements[whole])) return false;
  let ancestor = lineField;
  while (ancestor >= 0 && ancestor !== whole) ancestor = parents[ancestor] ?? -1;
  return ancestor === whole;
}

/** The field with a step's worst news, or -1 if it has none. */
export function leadingField({ conflicts, findings, changes }: StepView): number {
  const candidates = [conflicts[0], findings.find(({ severity }) => severity !== 'note'), changes[0]];
  return candidates.find((news) => news?.field !== undefined && news.field >= 0)?.field ?? -1;
}
