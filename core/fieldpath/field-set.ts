import { copyMap, isMap, keysOf, LARGE, recordKeys, type Value } from '../value/value.ts';
import {
  indexElement,
  keyElement,
  type Path,
  type PathElement,
  PLAIN_KEY,
  parseElement,
  sortElements,
  valueElement,
} from './path.ts';

/**
 * A set of paths, as a tree in FieldsV1's own shape, so that writing it out costs nothing. A node is in the set when it
 * is `LEAF` or has the key `.`. The empty set is `undefined`. Sets are never changed once built, and share structure.
 */
export type FieldSet = FieldNode | undefined;
export interface FieldNode {
  readonly [element: PathElement]: FieldNode;
}
/** A node that is still being built. */
export type DraftNode = Record<PathElement, FieldNode>;

export const SELF = '.';
/** The only node without keys: a member with nothing below it. */
export const LEAF: FieldNode = Object.freeze({});

export function isMember(node: FieldSet): boolean {
  return node === LEAF || node?.[SELF] !== undefined;
}

/** Finishes a node from the children found for it, if any. Their `elements` spare a large node from being listed. */
export function finishNode(
  children: DraftNode | undefined,
  member: boolean,
  elements?: readonly PathElement[],
): FieldSet {
  if (!children) return member ? LEAF : undefined;
  if (member) children[SELF] = LEAF;
  if (elements && elements.length >= LARGE) recordKeys(children, member ? [...elements, SELF] : elements);
  return children;
}

export function childElements(node: FieldSet): PathElement[] {
  return Object.keys(node ?? LEAF).filter((element) => element !== SELF);
}

/** The part of a set at and below a path. */
export function nodeAt(set: FieldSet, path: Path): FieldSet {
  let node = set;
  for (const element of path) node = node?.[element];
  return node;
}

export function hasPath(set: FieldSet, path: Path): boolean {
  return isMember(nodeAt(set, path));
}

export function setOf(paths: Iterable<Path>): FieldSet {
  let root: DraftNode | undefined;
  for (const path of paths) {
    root ??= {};
    let node = root;
    for (const element of path.slice(0, -1)) {
      const child = node[element];
      if (child === undefined || child === LEAF) node[element] = child ? { [SELF]: LEAF } : {};
      node = node[element] as DraftNode;
    }
    const last = path.at(-1) ?? SELF;
    const existing = node[last];
    node[last] = finishNode(existing === LEAF ? undefined : existing, true) as FieldNode;
  }
  return root;
}

/** Every path, in the order of the server's messages: a node's members first, then what lies below them. */
export function pathsOf(set: FieldSet): Path[] {
  const paths: Path[] = [];
  const visit = (node: FieldSet, path: Path): void => {
    const elements = sortElements(childElements(node));
    for (const element of elements) if (isMember(node?.[element])) paths.push([...path, element]);
    for (const element of elements) if (node?.[element] !== LEAF) visit(node?.[element], [...path, element]);
  };
  visit(set, []);
  return paths;
}

export function union(left: FieldSet, right: FieldSet): FieldSet {
  if (!left || left === right) return right;
  if (!right) return left;
  if (left === LEAF) return isMember(right) ? right : { [SELF]: LEAF, ...right };
  if (right === LEAF) return union(right, left);
  let merged: DraftNode | undefined;
  for (const element of keysOf(right)) {
    const existing = left[element];
    const child = union(existing, right[element]) as FieldNode;
    if (child === existing) continue;
    merged ??= copyMap(left) as DraftNode;
    merged[element] = child;
  }
  return merged ?? left;
}

/** Halves are joined, since adding set after set would copy the growing union each time. */
export function unionOf(sets: readonly FieldSet[]): FieldSet {
  const half = sets.length >> 1;
  return half === 0 ? sets[0] : union(unionOf(sets.slice(0, half)), unionOf(sets.slice(half)));
}

export function intersection(left: FieldSet, right: FieldSet): FieldSet {
  if (!left || !right) return undefined;
  if (left === right) return left;
  let children: DraftNode | undefined;
  for (const element of left === LEAF || right === LEAF ? [] : keysOfSmaller(left, right)) {
    const child = element === SELF ? undefined : intersection(left[element], right[element]);
    if (!child) continue;
    children ??= {};
    children[element] = child;
  }
  return finishNode(children, isMember(left) && isMember(right));
}

/** Listing keys is what costs, so the other node's are listed only if this one has many. */
function keysOfSmaller(node: FieldNode, other: FieldNode): readonly PathElement[] {
  const keys = keysOf(node);
  const others = keys.length > 32 ? keysOf(other) : keys;
  return others.length < keys.length ? others : keys;
}

export function isSubset(part: FieldSet, whole: FieldSet): boolean {
  if (!part || part === whole) return true;
  if (!whole || part === LEAF) return isMember(whole);
  for (const element of keysOf(part))
    if (element === SELF ? !isMember(whole) : !isSubset(part[element], whole[element])) return false;
  return true;
}

export function difference(left: FieldSet, right: FieldSet): FieldSet {
  return subtract(left, right, false);
}

/** `left` without the paths of `right` and everything below them. */
export function withoutSubtrees(left: FieldSet, right: FieldSet): FieldSet {
  return subtract(left, right, true);
}

function subtract(left: FieldSet, right: FieldSet, wholeSubtrees: boolean): FieldSet {
  if (!left || !right) return left;
  if (left === right || (wholeSubtrees && isMember(right))) return undefined;
  const member = isMember(left) && !isMember(right);
  if (left === LEAF) return member ? LEAF : undefined;
  if (right === LEAF && !isMember(left)) return left;
  // Nothing is built until something changes.
  const kept: PathElement[] = [];
  let children = member === isMember(left) ? undefined : ({} as DraftNode);
  for (const element of keysOf(left)) {
    if (element === SELF) continue;
    const before = left[element];
    const taken = right[element];
    const child = taken ? subtract(before, taken, wholeSubtrees) : before;
    if (child !== before) children ??= copyMap(left, kept) as DraftNode;
    if (!child) continue;
    kept.push(element);
    if (children) children[element] = child;
  }
  if (!children) return left;
  return finishNode(kept.length > 0 ? children : undefined, member, kept);
}

export function symmetricDifference(left: FieldSet, right: FieldSet): FieldSet {
  return union(difference(left, right), difference(right, left));
}

export type FieldsV1 = FieldNode;

export function toFieldsV1(set: FieldSet): FieldsV1 {
  return set ?? LEAF;
}

/** Reads FieldsV1, respelling each key as the server would. Throws a SyntaxError on anything malformed. */
export function fromFieldsV1(fields: Value): FieldSet {
  return readChildren(fields);
}

function readChildren(fields: Value): DraftNode | undefined {
  if (fields === null) return undefined;
  if (!isMap(fields)) throw new SyntaxError('every value in fieldsV1 must be a map');
  let children: DraftNode | undefined;
  for (const key in fields) {
    // The server skips kinds of element that a later version might add.
    if (key === SELF || (key[1] === ':' && !'fkvi'.includes(key.charAt(0)))) continue;
    const content = fields[key] ?? null;
    const below = readChildren(content);
    children ??= {};
    children[respell(key)] = finishNode(below, !below || (isMap(content) && SELF in content)) as FieldNode;
  }
  return children;
}

function respell(key: string): PathElement {
  if (key.startsWith('f:') || PLAIN_KEY.test(key)) return key;
  const parsed = parseElement(key);
  if (parsed.kind === 'key') return keyElement(parsed.key);
  if (parsed.kind === 'value') return valueElement(parsed.value);
  return parsed.kind === 'index' ? indexElement(parsed.index) : key;
}
