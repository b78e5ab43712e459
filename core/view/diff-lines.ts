import { diffArrays } from 'diff';
import { alignLists, type Pairing } from '../patch/align-lists.ts';

type Texts = readonly string[];

/** The search for the shortest diff is quadratic in its length, so past this many edits lines pair up by content. */
const MOST_EDITS = 400;

/** Of the lines that differ, `a: 1` stands beside `a: 2` and `--b=1` beside `--b=2`. The rest pair up in order. */
export function diffLines(before: Texts, after: Texts): Pairing[] {
  const headsOf = (lines: Texts): string[] => lines.map((line) => line.split(/[:=]/, 1)[0] as string);
  return diff(before, after, (removed, added) => diff(headsOf(removed), headsOf(added), pairInOrder));
}

function diff(before: Texts, after: Texts, pairReplaced: typeof pairInOrder): Pairing[] {
  const parts = diffArrays([...before], [...after], { maxEditLength: MOST_EDITS });
  if (!parts) return alignLists(before, after, true);
  let [from, to] = [0, 0];
  return parts.flatMap(({ added, removed, value }, position) => {
    if (removed && parts[position + 1]?.added) return [];
    const replaced = added && parts[position - 1]?.removed ? parts[position - 1]?.value : undefined;
    const pairings = replaced ? pairReplaced(replaced, value) : pairInOrder(added ? [] : value, removed ? [] : value);
    const [firstBefore, firstAfter] = [from, to];
    from += replaced?.length ?? (added ? 0 : value.length);
    to += removed ? 0 : value.length;
    return pairings.map(({ before, after }) => ({
      before: before === undefined ? undefined : firstBefore + before,
      after: after === undefined ? undefined : firstAfter + after,
    }));
  });
}

function pairInOrder(before: Texts, after: Texts): Pairing[] {
  return Array.from({ length: Math.max(before.length, after.length) }, (_, at) => ({
    before: at < before.length ? at : undefined,
    after: at < after.length ? at : undefined,
  }));
}
