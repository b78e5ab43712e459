import { fieldElement, isIndex, type Path } from '../../fieldpath/path.ts';
import type { Type } from '../../schema/type.ts';
import { groupsOf } from '../../value/group-by.ts';
import { isList, isMap, type Value } from '../../value/value.ts';
import { childType, nameItems } from '../facts/changes.ts';
import { copiesIn, ownersOf, type TypedValue } from '../facts/ownership.ts';
import { uniquePaths } from '../facts/paths.ts';
import { perSituation, type Situation } from '../facts/situation.ts';
import { nameFields, quoteValue } from '../name-fields.ts';
import { agree, sentences } from '../phrases.ts';
import { type DetailedFinding, remarksOn } from './finding.ts';

/** The items that share their key with another. */
export function duplicatesIn({ type, value }: TypedValue): Path[] {
  const found: Path[] = [];
  const path: string[] = [];
  function visit(type: Type, value: Value | undefined, element: string): void {
    path.push(element);
    if (isMap(value) && type.map?.atomic === false) {
      for (const key in value)
        if (typeof value[key] === 'object') visit(childType(type, key), value[key], fieldElement(key));
    } else if (isList(value) && type.list?.atomic === false) {
      const { elements, duplicates } = nameItems(type, value);
      for (const element of duplicates?.keys() ?? []) found.push([...path.slice(1), element]);
      for (const [position, element] of elements.entries())
        if (!duplicates?.has(element)) visit(type.list.item, value[position], element);
    }
    path.pop();
  }
  visit(type, value, '');
  return found;
}

/** Items that share a key: whether they stay, collapse into one, or are new. */
const findDuplicates = perSituation((situation): DetailedFinding[] => {
  const { live, merged, step, shows } = situation;
  const settled = shows === 'result' || shows === 'forced' ? merged : live;
  const items = uniquePaths([...duplicatesIn(live), ...(settled.value === live.value ? [] : duplicatesIn(settled))])
    .map((path) => ({ path, before: copiesIn(live, path).length, after: copiesIn(settled, path) }))
    .filter(({ after }) => after.length > 0);
  return groupsOf(items, ({ before, after }) => `${before > 1} ${after.length > 1}`).map((group) => {
    const [{ before, after, path }] = group;
    const paths = group.map((item) => item.path);
    const common = { paths, owners: ownersOf(live, path) };
    if (after.length === 1) {
      return {
        ...common,
        code: 'duplicates-collapse',
        severity: situation.applies ? 'warning' : 'note',
        title: `${shows === 'forced' ? 'Forcing would collapse' : 'This step collapses'} the ${agree(paths, `${before} `, '')}copies of ${nameFields(paths)} into one`,
        detail: sentences(
          situation.applies &&
            'Items with the same key are owned as one. An apply that names the key replaces every copy with its own, and that is a conflict with their owner even if it equals one of them.',
          `What remains${agree(paths, '', ' of the first')} is ${quoteValue(after[0])}.`,
        ),
        remarks: group.flatMap((item) => remarksOn('merged', [item.path], { note: `replaces ${item.before} copies` })),
        loss: `The other ${agree(paths, before > 2 ? 'copies' : 'copy', 'copies')} of ${nameFields(paths)} ${agree(paths, before > 2 ? 'go' : 'goes', 'go')}.`,
      };
    }
    return {
      ...common,
      code: before > 1 ? 'duplicates' : 'duplicates-added',
      severity: before > 1 ? 'note' : 'warning',
      title: `${nameFields(paths)} ${agree(paths, 'stands', 'stand')} in the list ${agree(paths, `${after.length} times`, 'more than once')}`,
      detail:
        'A create, update or patch may write items with the same key, and all copies are then owned as one. An apply keeps them as long as it does not name that key. One that does replaces them all.',
      goal: before > 1 && step && settled === merged ? 'cleared' : undefined,
    };
  });
});

export function findDuplicatesChanged(situation: Situation): DetailedFinding[] {
  const touchesItems = situation.changes.some(
    ({ kind, from, to }) => kind !== 'changed' || typeof (from ?? to) === 'object',
  );
  return touchesItems ? findDuplicates(situation).filter(({ code }) => code !== 'duplicates') : [];
}

export function findDuplicatesKept(situation: Situation): DetailedFinding[] {
  return findDuplicates(situation).filter(({ code }) => code === 'duplicates');
}

export function findReordered({ applies, changes, refusal }: Situation): DetailedFinding | undefined {
  const moved =
    applies && !refusal ? changes.filter(({ kind, path }) => kind === 'reordered' && !isIndex(path.at(-1))) : [];
  const paths = uniquePaths(moved.map(({ path }) => path.slice(0, -1)));
  if (paths.length === 0) return undefined;
  return {
    code: 'reordered',
    severity: moved.length === changes.length ? 'warning' : 'note',
    title: `The order of ${nameFields(paths)} changes`,
    detail:
      'Order has no owner, so it never conflicts: every apply puts its items in its own order. Two managers that list the same items differently flip the list back and forth.',
    paths,
    goal: 'cleared',
  };
}
