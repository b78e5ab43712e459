import { getIn, type Location, listIn } from '../../value/nested.ts';
import { isEmptyMap, isList, isMap, type Value, type ValueList, type ValueMap } from '../../value/value.ts';
import { type Cause, type CauseCode, formatBadValue, formatLocation } from '../refusal.ts';
import type { PendingWrite } from '../resource.ts';

/** Keys and indexes, or keys joined by dots. The empty path is the struct itself. */
export type RelativePath = string | Location;

/** Dotted paths come from the rules and the catalog, so there are only so many. */
const splitPaths = new Map<string, Location>();

export function stepsOf(path: RelativePath): Location {
  if (typeof path !== 'string') return path;
  let steps = splitPaths.get(path);
  if (!steps) {
    steps = path ? path.split('.') : [];
    splitPaths.set(path, steps);
  }
  return steps;
}

/** Validation prints the key of a map in brackets, so such a step is given as `[key]`. An empty step is skipped. */
export const printPath = (path: Location): string =>
  formatLocation(path.filter((step) => step !== '')).replaceAll('.[', '[');

export const invalid = (value: Value | undefined, detail: string): string =>
  `Invalid value: ${formatBadValue(value ?? null)}${detail && `: ${detail}`}`;
export const duplicate = (value: Value | undefined): string => `Duplicate value: ${formatBadValue(value ?? null)}`;
export const forbidden = (detail: string): string => `Forbidden: ${detail}`;
export const unsupported = (value: Value | undefined, values: readonly string[]): string =>
  `Unsupported value: ${formatBadValue(value ?? '')}: supported values: "${values.join('", "')}"`;
export const required = (detail?: string): string => (detail ? `Required value: ${detail}` : 'Required value');

/** The write that is being validated. */
export interface Validation extends PendingWrite {
  causes: Cause[];
  /** While it is set, every field that a site reads is noted here. */
  reads?: Location[];
}

interface Details {
  /** The other side of a clash. */
  related?: readonly RelativePath[];
  /** The path that the server prints, where that is not the field's own. */
  shown?: RelativePath;
}

/** A struct within an object that is being validated. */
export class Site {
  readonly write: Validation;
  readonly value: ValueMap;
  /** Its paths go on from those of the site above it, and are spelled out only when a rule asks. */
  private readonly above: Site | undefined;
  private readonly steps: Location;
  private readonly shownSteps: Location;

  constructor(write: Validation, value: ValueMap, steps: Location, shown: Location = steps, above?: Site) {
    this.write = write;
    this.value = value;
    this.steps = steps;
    this.shownSteps = shown;
    this.above = above;
  }

  get location(): Location {
    return this.above ? this.above.location.concat(this.steps) : this.steps;
  }

  /** The location as the server prints it. */
  get shown(): Location {
    return this.above ? this.above.shown.concat(this.shownSteps) : this.shownSteps;
  }

  /** A null is Go's nil, and so no value. */
  get(path: RelativePath): Value | undefined {
    this.write.reads?.push([...this.location, ...stepsOf(path)]);
    return getIn(this.value, stepsOf(path)) ?? undefined;
  }

  /** A field that is left out is Go's zero value. */
  text(path: RelativePath): string {
    return `${this.get(path) ?? ''}`;
  }

  number(path: RelativePath): number {
    return Number(this.get(path) ?? 0);
  }

  list(path: RelativePath): ValueList {
    return listIn(this.get(path)) ?? [];
  }

  /** Of the cluster's version. */
  get minor(): number {
    return this.write.cluster.minor;
  }

  /** The whole object. */
  get root(): Site {
    return new Site(this.write, this.write.object, []);
  }

  /** Whether a complaint has been made at or below a path. The structs below a struct are checked before it. */
  isRefusedAt(path: RelativePath): boolean {
    const place = [...this.location, ...stepsOf(path)];
    return this.write.causes.some(({ location }) => place.every((step, depth) => location[depth] === step));
  }

  /** What the stored object has at the same place. */
  getOld(path: RelativePath): Value | undefined {
    return getIn(this.write.old, [...this.location, ...stepsOf(path)]) ?? undefined;
  }

  /** Whether a field holds a struct, or anything but a zero value. */
  has(path: RelativePath): boolean {
    const value = this.get(path);
    return isList(value) ? value.length > 0 : Boolean(value);
  }

  isEmpty(path: RelativePath): boolean {
    const value = this.get(path);
    return isMap(value) ? isEmptyMap(value) : !this.has(path);
  }

  at(path: RelativePath, shown: RelativePath = path): Site {
    const steps = stepsOf(path);
    const value = getIn(this.value, steps);
    return new Site(this.write, isMap(value) ? value : {}, steps, stepsOf(shown), this);
  }

  /** The structs of a list. */
  items(path: RelativePath): Site[] {
    const steps = stepsOf(path);
    return (listIn(getIn(this.value, steps)) ?? []).map((_, index) => this.at([...steps, index]));
  }

  complain(code: CauseCode, path: RelativePath, complaint: string, { related, shown = path }: Details = {}): void {
    const locate = (relative: RelativePath): Location => [...this.location, ...stepsOf(relative)];
    this.write.causes.push({
      code,
      message: `${printPath([...this.shown, ...stepsOf(shown)])}: ${complaint}`,
      within: 'result',
      location: locate(path),
      ...(related?.length && { related: related.map(locate) }),
    });
  }
}
