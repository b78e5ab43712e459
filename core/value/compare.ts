import { getKey, type Value, type ValueList, type ValueMap } from './value.ts';

export function equal(left: Value | undefined, right: Value | undefined): boolean {
  if (left === right) return true;
  if (typeof left !== 'object' || typeof right !== 'object') return equalAcrossNumberTypes(left, right);
  if (left === null || right === null) return false;
  if (Array.isArray(left)) return Array.isArray(right) && equalLists(left, right);
  return !Array.isArray(right) && equalMaps(left as ValueMap, right as ValueMap);
}

function equalAcrossNumberTypes(left: Value | undefined, right: Value | undefined): boolean {
  if (typeof left === 'bigint') return Number(left) === right;
  return typeof right === 'bigint' && Number(right) === left;
}

function equalLists(left: ValueList, right: ValueList): boolean {
  if (left.length !== right.length) return false;
  for (let index = 0; index < left.length; index++) if (!equal(left[index], right[index])) return false;
  return true;
}

function equalMaps(left: ValueMap, right: ValueMap): boolean {
  let unmatched = 0;
  for (const key in left) {
    if (!equal(left[key], getKey(right, key))) return false;
    unmatched++;
  }
  for (const _ in right) unmatched--;
  return unmatched === 0;
}

/** Go compares UTF-8 bytes, which is code point order. JavaScript's `<` differs from it for surrogate pairs. */
export function compareStrings(left: string, right: string): number {
  let index = 0;
  while (index < left.length && left.charCodeAt(index) === right.charCodeAt(index)) index++;
  return (left.codePointAt(index) ?? -1) - (right.codePointAt(index) ?? -1);
}

export function sortStrings(strings: readonly string[]): string[] {
  // The engine's own order is the same until a surrogate turns up, and much faster.
  return strings.toSorted(strings.some((text) => /[\ud800-\udfff]/.test(text)) ? compareStrings : undefined);
}

export function sortedEntries(map: ValueMap): [string, Value][] {
  return Object.entries(map).sort(([left], [right]) => compareStrings(left, right));
}
