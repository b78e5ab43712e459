import { OPS } from '../clients/ops.ts';
import { valueIn } from '../explain/facts/ownership.ts';
import { pathKey, startsWith } from '../explain/facts/paths.ts';
import type { Situation } from '../explain/facts/situation.ts';
import { refusingConflicts } from '../explain/facts/situation.ts';
import type { DetailedFinding } from '../explain/findings/finding.ts';
import { labelOwner } from '../explain/name-owners.ts';
import { listOf } from '../explain/phrases.ts';
import type { Pane } from '../explain/report.ts';
import { fieldPath, type Path, type PathElement } from '../fieldpath/path.ts';
import { pathAt } from '../merge/locate.ts';
import { LAST_APPLIED } from '../server/last-applied.ts';
import { groupsOf } from '../value/group-by.ts';
import { mapIn } from '../value/nested.ts';
import type { Cell } from './layout.ts';

/** What is to be said at a field and below it, beyond its values and owners. */
export interface RemarkTree extends Partial<Record<Pane, Pick<Cell, 'note' | 'error' | 'unknown' | 'byTool'>>> {
  news?: 'conflict' | 'change';
  conflict?: boolean;
  /** Its changes are bookkeeping, and stay folded. */
  quiet?: boolean;
  children?: Map<PathElement, RemarkTree>;
}

/** A field has one note and one error in each pane: the first that is given. */
export function remarksOf(situation: Situation, findings: readonly DetailedFinding[]): RemarkTree {
  const root: RemarkTree = {};
  function at(path: Path): RemarkTree {
    let node = root;
    for (const element of path) {
      node.children ??= new Map();
      if (!node.children.has(element)) node.children.set(element, {});
      node = node.children.get(element) as RemarkTree;
    }
    return node;
  }
  function say(path: Path, pane: Pane, remark: NonNullable<RemarkTree[Pane]>): RemarkTree {
    const node = at(path);
    node[pane] = { ...remark, ...node[pane] };
    return node;
  }

  for (const conflict of refusingConflicts(situation))
    Object.assign(at(conflict.at), { news: 'conflict', conflict: true });
  for (const { code, severity, paths, remarks = [] } of findings) {
    for (const { pane, path, mark } of remarks) {
      if (mark.error) say(nearestPresent(situation, path), pane, { error: mark.error }).news = 'conflict';
      if (mark.note) say(path, pane, { note: mark.note }).news ??= 'change';
      if (mark.named && pane === 'live') say(path, pane, { note: 'named in the error' }).news ??= 'change';
      // A missing CRD puts most of an object in doubt, which its finding says once.
      if (mark.uncertain && code !== 'no-crd') say(path, pane, { unknown: mark.uncertain });
    }
    if (severity !== 'note') for (const path of paths) at(path).news ??= 'change';
  }
  for (const group of situation.shows === 'refused' ? [] : groupsOf(situation.conflicts, ({ at }) => pathKey(at))) {
    const note = `taken from ${listOf(group, ({ owner }) => labelOwner(owner))}`;
    say(group[0].at, 'merged', { note }).news ??= 'change';
  }
  const { trace, manifest } = situation;
  // A Secret's `data` changes by way of `stringData`, which stands on another row.
  for (const { path } of mapIn(manifest.value, 'stringData') ? situation.changes : []) {
    if (startsWith(path, fieldPath('data'))) at([...fieldPath('stringData'), ...path.slice(1)]).news ??= 'change';
  }
  for (const location of trace && manifest.value !== undefined ? trace.added : []) {
    const note = `added by ${(trace && OPS[trace.step.op].tool) ?? 'the tool'}`;
    say(pathAt(manifest.type, manifest.value, location), 'applied', { note, byTool: true });
  }
  at(fieldPath(...LAST_APPLIED)).quiet = true;
  return root;
}

/** The path, or its nearest parent that some pane has. A missing required field is marked there. */
export function nearestPresent(situation: Situation, path: Path): Path {
  const { live, manifest, merged } = situation;
  const present = [live, manifest, merged].some((side) => valueIn(side, path) !== undefined);
  return present || path.length <= 1 ? path : nearestPresent(situation, path.slice(0, -1));
}
