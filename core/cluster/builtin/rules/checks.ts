import { equal } from '../../../value/compare.ts';
import { toGoJson } from '../../../value/json.ts';
import { getIn, type Location, listIn, mapIn } from '../../../value/nested.ts';
import { isEmptyMap, isList, isMap, type Value } from '../../../value/value.ts';
import type { CauseCode } from '../../refusal.ts';
import { sameAmount } from '../quantity.ts';
import { duplicate, forbidden, invalid, type RelativePath, required, Site, stepsOf } from '../site.ts';
import type { Check, Test } from './rules.ts';

/** The words after the path, given the field's value. */
export type Wording = string | ((value: Value | undefined, site: Site) => string);

export const is =
  (path: string, ...values: (Value | undefined)[]): Test =>
  (site) =>
    values.includes(site.get(path));
export const isNot =
  (path: string, ...values: (Value | undefined)[]): Test =>
  (site) =>
    !values.includes(site.get(path));
export const has =
  (...paths: string[]): Test =>
  (site) =>
    paths.every((path) => site.has(path));
export const invalidBecause =
  (detail: string): Wording =>
  (value) =>
    invalid(value, detail);
export const IMMUTABLE = invalidBecause('field is immutable');

function word(wording: Wording, site: Site, path: string): string {
  return typeof wording === 'string'
    ? wording
    : wording(site.get(path) ?? (typeof site.getOld(path) === 'string' ? '' : undefined), site);
}

export function when(test: Test, ...checks: Check[]): Check {
  return (site) => {
    if (test(site)) for (const check of checks) check(site);
  };
}

export function within(path: string, ...checks: Check[]): Check {
  return (site) => {
    const held = isList(site.get(path)) ? site.items(path) : site.has(path) ? [site.at(path)] : [];
    for (const inner of held) for (const check of checks) check(inner);
  };
}

/** For a check on a list's item whose complaint names only the list or, with `up`, something above it. */
export function withoutIndex(check: Check, up = 0): Check {
  return ({ write, value, location, shown }) => check(new Site(write, value, location, shown.slice(0, -1 - up)));
}

export function refuse(code: CauseCode, path: string, wording: Wording, shown = path): Check {
  return (site) => site.complain(code, path, word(wording, site, path), { shown });
}

/** A field that must be there. */
export function needs(path: string, wording: Wording = required(), shown = path): Check {
  return when((site) => !site.has(path) && site.get(path) !== 0, refuse('required', path, wording, shown));
}

/** A field that cannot stand beside `other`, when `test` holds. By default that is whenever `other` is set. */
export function excludes(path: string, other: string, wording: Wording, test: Test = has(other), shown = path): Check {
  return (site) => {
    if (site.get(path) === undefined || !test(site)) return;
    site.complain('one-of', path, word(wording, site, path), { related: [other], shown });
  };
}

/** Each member after the first that is set gets the complaint, under its own name unless `shownAs` has another, or none. */
export function firstOnly(
  members: readonly string[],
  detail: string,
  shownAs: Record<string, string | false> = {},
): Check {
  return (site) => {
    const [first = '', ...others] = members.filter((member) => site.get(member) !== undefined);
    for (const member of others) {
      const shown = shownAs[member] ?? member;
      if (shown) site.complain('one-of', member, forbidden(detail), { related: [first], shown });
    }
  };
}

/** One complaint, at `shown`, when several members are set. */
export function atMostOne(members: readonly string[], wording: Wording, shown = ''): Check {
  return (site) => {
    const [first, second] = members.filter((member) => site.get(member) !== undefined);
    if (first && second) site.complain('one-of', second, word(wording, site, shown), { related: [first], shown });
  };
}

interface Uniqueness {
  /** What the items are told apart by, if not the field itself. No value exempts an item. */
  identity?(item: Site): Value | undefined;
  /** The path below the item that the complaint names, if not the field. */
  shown?: string;
  /** The item's own path in the complaint, if not its place. No path exempts it. */
  shownItem?(item: Location): Location | undefined;
  wording?(identity: Value, item: Site): string;
}

/** No two items of the lists share a value of `field`, or, if it is empty, are the same. */
export function unique(lists: string | readonly RelativePath[], field: string, options: Uniqueness = {}): Check {
  const { identity, shown = field, shownItem = (item) => item, wording = duplicate } = options;
  return (site) => {
    const seen = new Map<string, (string | number)[]>();
    for (const list of typeof lists === 'string' ? [lists] : lists) {
      for (const index of listIn(site.value, ...stepsOf(list))?.keys() ?? []) {
        const item = [...stepsOf(list), index];
        const path = [...item, ...stepsOf(field)];
        const key = identity ? identity(site.at(item)) : site.get(path) || undefined;
        const shownPath = key === undefined ? undefined : shownItem(item);
        if (key === undefined || !shownPath) continue;
        const first = seen.get(toGoJson(key));
        if (!first) seen.set(toGoJson(key), path);
        else
          site.complain('duplicate-value', path, wording(key, site.at(item)), {
            related: [first],
            shown: [...shownPath, ...stepsOf(shown)],
          });
      }
    }
  };
}

const isBlank = (value: Value | undefined): boolean => value === null || (isList(value) && value.length === 0);

/** Equality as validation sees it: quantities compare by amount, and an empty list is no list. */
export function sameMeaning(left: Value | undefined, right: Value | undefined, key = ''): boolean {
  if (equal(left, right) || (isBlank(left) && isBlank(right))) return true;
  if (isList(left) && isList(right))
    return left.length === right.length && left.every((item, index) => sameMeaning(item, right[index]));
  if (!isMap(left) || !isMap(right))
    return /^(sizeLimit|divisor|maximumVolumeSize)$/.test(key) && sameAmount(left, right);
  const amounts = /^(limits|requests|overhead|capacity)$/.test(key) && !isEmptyMap(left);
  return Object.keys({ ...left, ...right }).every(
    (name) => sameMeaning(left[name], right[name], name) || (amounts && sameAmount(left[name], right[name])),
  );
}

export const changed =
  (path: string): Test =>
  (site) =>
    !sameMeaning(site.get(path), site.getOld(path), `${stepsOf(path).at(-1)}`);
export const had =
  (path: string): Test =>
  (site) =>
    site.getOld(path) !== undefined;

/** A few comparisons tell a map, a list or bytes that the request left empty, and no default filled, from none. */
export function spellsEmpty(path: string): Test {
  const isEmpty = (sent: Value | undefined, held: Value | undefined, isStruct: boolean): boolean => {
    if (isList(sent))
      return sent.length === 0
        ? isBlank(held ?? null)
        : sent.some((item, index) => isEmpty(item, getIn(held, [index]), true));
    if (!isMap(sent)) return false;
    return isEmptyMap(sent)
      ? !isStruct && isEmptyMap(mapIn(held) ?? {})
      : Object.entries(sent).some(([key, child]) =>
          key === 'caBundle' ? child === '' : isEmpty(child, getIn(held, [key]), key !== 'matchLabels'),
        );
  };
  return (site) => isEmpty(getIn(site.write.requested, [...site.location, ...stepsOf(path)]), site.get(path), false);
}

export function immutable(path: string, wording: Wording = IMMUTABLE, shown = path): Check {
  return when(changed(path), refuse('immutable', path, wording, shown));
}

/** A counter that is lost counts as zero. */
export function neverDecreases(path: string, detail: string): Check {
  const falls: Test = (site) => Number(site.get(path) ?? 0) < Number(site.getOld(path) ?? 0);
  return when(
    falls,
    refuse('immutable', path, (value) => invalid(value ?? 0, detail)),
  );
}

export function strictlyImmutable(path: string, wording: Wording): Check {
  return when(
    (site) => changed(path)(site) || (!site.has(path) && spellsEmpty(path)(site)),
    refuse('immutable', path, wording),
  );
}

/** One complaint about a whole struct, which points at the first field that changed and may not. */
export function immutableExcept(path: string, mutable: readonly string[], wording: Wording, shown = path): Check {
  return (site) => {
    const keys = Object.keys({ ...(site.getOld(path) as object), ...site.at(path).value });
    const [first, ...others] = keys
      .filter((key) => !mutable.includes(key))
      .map((key) => `${path}.${key}`)
      .filter((field) => changed(field)(site));
    if (first) site.complain('immutable', first, word(wording, site, path), { shown, related: others });
  };
}
