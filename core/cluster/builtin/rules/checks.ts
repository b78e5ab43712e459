import { equal } from '../../../value/compare.ts';
import { toGoJson } from '../../../value/json.ts';
import { getIn, type Location, listIn, mapIn } from '../../../value/nested.ts';
import { isEmptyMap, isList, isMap, type Value } from '../../../value/value.ts';
import { type FormatName, formatProblems } from '../../formats.ts';
import type { CauseCode } from '../../refusal.ts';
import { sameAmount } from '../quantity.ts';
import { duplicate, forbidden, invalid, type RelativePath, required, Site, stepsOf } from '../site.ts';
import type { Check, StructRules, Test } from './rules.ts';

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
/** Set, if only to a zero value, as a Go pointer can be. */
export const given = (path: string): Test => isNot(path, undefined);
export const not =
  (test: Test): Test =>
  (site) =>
    !test(site);
export const all =
  (...tests: Test[]): Test =>
  (site) =>
    tests.every((test) => test(site));
export const since =
  (minor: number): Test =>
  (site) =>
    site.minor >= minor;
export const before = (minor: number): Test => not(since(minor));
export const isNew: Test = (site) => !site.write.old;
/** Both numbers are there, and the first is the greater. */
export const exceeds =
  (path: string, limit: string): Test =>
  (site) =>
    Number(site.get(path)) > Number(site.get(limit));

/** `absent` is what the server prints for a field that is left out. */
export const invalidBecause =
  (detail: string, absent?: Value): Wording =>
  (value) =>
    invalid(value ?? absent, detail);
/** The complaint quotes the struct, not its field. */
export const invalidStruct =
  (detail: string): Wording =>
  (_, site) =>
    invalid(site.value, detail);
export const IMMUTABLE = invalidBecause('field is immutable');

function word(wording: Wording, site: Site, path: string): string {
  if (typeof wording === 'string') return wording;
  return wording(site.get(path) ?? (typeof site.getOld(path) === 'string' ? '' : undefined), site);
}

/** Runs the checks if the test holds. The fields that the test read are the other side of their complaints. */
export function when(test: Test, ...checks: Check[]): Check {
  return (site) => {
    if (!test(site)) return;
    const { write } = site;
    const known = write.causes.length;
    for (const check of checks) check(site);
    if (write.causes.length === known) return;
    const reads: Location[] = [];
    test(new Site({ ...write, reads }, site.value, site.location));
    const present = reads.filter((location) => getIn(write.object, location) !== undefined);
    for (const cause of write.causes.slice(known)) {
      const others = new Map([...(cause.related ?? []), ...present].map((location) => [toGoJson(location), location]));
      others.delete(toGoJson(cause.location));
      if (others.size > 0) cause.related = [...others.values()];
    }
  };
}

export function within(path: string, ...checks: Check[]): Check {
  return (site) => {
    const held = isList(site.get(path)) ? site.items(path) : site.has(path) ? [site.at(path)] : [];
    for (const inner of held) for (const check of checks) check(inner);
  };
}

/** For a check on a list's item whose complaint names only the list. */
export function withoutIndex(check: Check): Check {
  return ({ write, value, location, shown }) => check(new Site(write, value, location, shown.slice(0, -1)));
}

export function refuse(code: CauseCode, path: string, wording: Wording, shown = path): Check {
  return (site) => site.complain(code, path, word(wording, site, path), { shown });
}

/** A field that must be there. */
export function needs(path: string, wording: Wording = required(), shown = path): Check {
  return when((site) => !site.has(path) && site.get(path) !== 0, refuse('required', path, wording, shown));
}

/** A field that cannot be set while `test` holds. */
export function excludes(path: string, test: Test, wording: Wording, shown = path): Check {
  return when(all(given(path), test), refuse('one-of', path, wording, shown));
}

/** A value that does not go with those that `test` reads. */
export function clashes(path: string, test: Test, wording: Wording, shown = path): Check {
  return when(test, refuse('mismatch', path, wording, shown));
}

export function between(
  path: string,
  least: number,
  most: number,
  detail = `must be between ${least} and ${most}, inclusive`,
): Check {
  const isOutside: Test = (site) => Number(site.get(path)) < least || Number(site.get(path)) > most;
  return when(isOutside, refuse('out-of-range', path, invalidBecause(detail)));
}

/** The server's words about a text, with the part that it quotes if that is not the whole. `false` is no problem. */
export type Problem = string | { part: string; words: string } | false;

export const problemsOfPart = (format: FormatName, part: string): Problem[] =>
  formatProblems(format, part).map((words) => ({ part, words }));

/** What is wrong with a text: a format by name, or a function that says. */
type Problems = FormatName | ((text: string, site: Site) => readonly Problem[]);

/** Checks a text, or each text of a list. An empty one that stands alone is passed over, unless `blanks` is set. */
export function wellFormed(path: string, problems: Problems, { shown = path, blanks = false } = {}): Check {
  return (site) => {
    const held = site.get(path);
    for (const [index, item] of (isList(held) ? held : held || (blanks && held === '') ? [held] : []).entries()) {
      const within = isList(held) ? [index] : [];
      const found = typeof problems === 'string' ? formatProblems(problems, `${item}`) : problems(`${item}`, site);
      for (const problem of found)
        if (problem)
          site.complain(
            'malformed',
            [...stepsOf(path), ...within],
            typeof problem === 'string' ? invalid(item, problem) : invalid(problem.part, problem.words),
            { shown: [...stepsOf(shown), ...within] },
          );
    }
  };
}

/** Only the first member that is set is checked. The others are refused, under their own names or those in `shownAs`, where an empty one exempts. */
export function union(
  members: readonly string[],
  detail: string,
  shownAs: Record<string, string> = {},
): Required<Pick<StructRules, 'checks' | 'ignores'>> {
  const present = (site: Site): string[] => members.filter((member) => (site.value[member] ?? null) !== null);
  const firstOnly: Check = (site) => {
    const [first = '', ...others] = present(site);
    for (const member of others.filter((it) => shownAs[it] !== ''))
      site.complain('one-of', member, forbidden(detail), { related: [first], shown: shownAs[member] ?? member });
  };
  return { checks: [firstOnly], ignores: (site, field) => shownAs[field] !== '' && present(site).indexOf(field) > 0 };
}

/** For `ignores`: each of these fields is looked at only while its test holds. */
export function unless(looksAt: Record<string, Test>): NonNullable<StructRules['ignores']> {
  return (site, field) => Object.hasOwn(looksAt, field) && !looksAt[field]?.(site);
}

/** One complaint, at `shown`, when several members are set. */
export function atMostOne(members: readonly string[], wording: Wording, shown = ''): Check {
  return (site) => {
    const [first, second] = members.filter((member) => site.get(member) !== undefined);
    if (first && second) site.complain('one-of', second, word(wording, site, shown), { related: [first], shown });
  };
}

interface Uniqueness {
  /** Two items that leave the field empty are duplicates too. */
  blanks?: boolean;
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
  const { identity, blanks, shown = field, shownItem = (item) => item, wording = duplicate } = options;
  return (site) => {
    const seen = new Map<string, (string | number)[]>();
    for (const list of typeof lists === 'string' ? [lists] : lists) {
      for (const index of listIn(site.value, ...stepsOf(list))?.keys() ?? []) {
        const item = [...stepsOf(list), index];
        const path = [...item, ...stepsOf(field)];
        const key = identity ? identity(site.at(item)) : blanks ? (site.get(path) ?? '') : site.get(path) || undefined;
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

const isNoBytes = (value: Value | undefined): boolean => value === null || value === '';

/** Equality as validation sees it: quantities compare by amount, and an empty list is no list. */
export function sameMeaning(left: Value | undefined, right: Value | undefined, key = ''): boolean {
  if (equal(left, right) || (isBlank(left) && isBlank(right))) return true;
  if (isList(left) && isList(right))
    return left.length === right.length && left.every((item, index) => sameMeaning(item, right[index]));
  if (!isMap(left) || !isMap(right))
    return /^(sizeLimit|divisor|maximumVolumeSize)$/.test(key) && sameAmount(left, right);
  const amounts = /^(limits|requests|overhead|capacity)$/.test(key) && !isEmptyMap(left);
  return Object.keys({ ...left, ...right }).every(
    (name) =>
      sameMeaning(left[name], right[name], name) ||
      (/^(data|binaryData)$/.test(key) && isNoBytes(left[name]) && isNoBytes(right[name])) ||
      (amounts && sameAmount(left[name], right[name])),
  );
}

export const changed =
  (path: string): Test =>
  (site) =>
    !sameMeaning(site.get(path) ?? null, site.getOld(path) ?? null, `${stepsOf(path).at(-1)}`);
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

/** `absent` is what a counter that is left out counts as. */
export function neverDecreases(path: string, detail: string, absent = 0): Check {
  const falls: Test = (site) => Number(site.get(path) ?? absent) < Number(site.getOld(path) ?? absent);
  return when(
    falls,
    refuse('immutable', path, (value) => invalid(value ?? 0, detail)),
  );
}

/** Compared by Go's `reflect.DeepEqual`, to which nil and empty differ. */
export function strictlyImmutable(path: string, wording: Wording): Check {
  return when(
    (site) => !equal(site.get(path), site.getOld(path)) || (!site.has(path) && spellsEmpty(path)(site)),
    refuse('immutable', path, wording),
  );
}

/** One complaint about a whole struct, which points at the first field that changed and may not. */
export function immutableExcept(
  path: string,
  mutable: readonly string[] | ((site: Site) => string[]),
  wording: Wording,
  shown = path,
): Check {
  return (site) => {
    const keys = Object.keys({ ...(site.getOld(path) as object), ...site.at(path).value });
    const [first, ...others] = keys
      .filter((key) => !(typeof mutable === 'function' ? mutable(site) : mutable).includes(key))
      .map((key) => `${path}.${key}`)
      .filter((field) => changed(field)(site));
    if (first) site.complain('immutable', first, word(wording, site, path), { shown, related: others });
  };
}
